// Allocating, slicing, hashing, comparing and searching strings.
#include "runtime/core/str/str.h"

#include <sys/auxv.h>
#include <xxhash.h>

#include <algorithm>

#include "runtime/control/errors.h"
#include "runtime/core/str/grapheme.h"
#include "runtime/core/str/storage.h"

namespace katachi {
namespace {

constexpr size_t kNarrowCount = 256;

bool fits_narrow(std::span<const Grapheme> graphemes) {
  return std::ranges::all_of(graphemes, [](Grapheme g) { return static_cast<uint32_t>(g) < kNarrowCount; });
}

Str* copy_narrow(std::string_view latin1) {
  Str* text = allocate_str(latin1.size(), false);
  std::ranges::copy(latin1, static_cast<char*>(const_cast<void*>(text->data)));
  return text;
}

uint64_t hash_seed() {
  // The kernel gives each process 16 random bytes; the C library takes its stack canary from them, so mix them.
  static const uint64_t seed = XXH3_64bits(reinterpret_cast<const void*>(getauxval(AT_RANDOM)), 16);
  return seed;
}

uint64_t hash_bytes(const void* bytes, size_t count) { return XXH3_64bits_withSeed(bytes, count, hash_seed()); }

uint64_t hash_wide(std::span<const Grapheme> graphemes) {
  if (!fits_narrow(graphemes)) return hash_bytes(graphemes.data(), graphemes.size_bytes());
  const std::string narrowed(graphemes.begin(), graphemes.end());
  return hash_bytes(narrowed.data(), narrowed.size());
}

}  // namespace

void throw_str_too_long(size_t length) {
  throw_message(fmt::format("A string of {} characters is too long; the limit is {}", length, kMaxStrLength));
}

Str* allocate_str(size_t length, bool is_wide, Spare spare) {
  check_str_length(length);
  const size_t bytes = bytes_for(length, is_wide);
  Str* text = nullptr;
  if (bytes <= kMaxInlineTextBytes) [[likely]] {
    text = make<Str>(CoreType::Str, (bytes + 7) / 8);
    text->storage.set(text, text);
    text->data = text + 1;
  } else {
    const size_t extra = sizeof(TextBuffer) - sizeof(ByteBuffer) + bytes_for(spare.before + spare.after, is_wide);
    auto* buffer = static_cast<TextBuffer*>(ByteBuffer::make(bytes + extra));
    buffer->begin = reinterpret_cast<char*>(buffer + 1) + bytes_for(spare.before, is_wide);
    buffer->end = buffer->begin + bytes;
    text = make<Str>(CoreType::Str);
    text->storage.set(text, buffer);
    text->data = buffer->begin;
  }
  text->length = length;
  text->is_wide = is_wide;
  return text;
}

void share_text(Str* target, const Str* source) {
  target->storage.set(target, source->storage.get());
  target->data = source->data;
  target->length = source->length;
  target->is_wide = source->is_wide;
}

Str* view_of(const Str* text, size_t from, size_t length) {
  Str* view = make<Str>(CoreType::Str);
  share_text(view, text);
  view->data = static_cast<const char*>(text->data) + bytes_for(from, text->is_wide);
  view->length = length;
  return view;
}

Str* make_narrow_str(std::string_view latin1) {
  if (latin1.size() > 1) return copy_narrow(latin1);
  static std::array<Str*, kNarrowCount + 1> shortest;
  Str*& known = shortest[latin1.empty() ? kNarrowCount : static_cast<uint8_t>(latin1[0])];
  if (known == nullptr) known = heap::pin(copy_narrow(latin1));
  return known;
}

Str* make_wide_str(std::span<const Grapheme> graphemes) {
  if (fits_narrow(graphemes)) return make_narrow_str(std::string(graphemes.begin(), graphemes.end()));
  Str* text = allocate_str(graphemes.size(), true);
  std::ranges::copy(graphemes, static_cast<Grapheme*>(const_cast<void*>(text->data)));
  return text;
}

Str* substring(Str* text, size_t from, size_t count) {
  if (count == text->size() && text->shape() == core_shape(CoreType::Str)) return text;
  if (bytes_for(count, text->is_wide) > kMaxInlineTextBytes) return view_of(text, from, count);
  return text->is_wide ? make_wide_str(text->wide().subspan(from, count))
                       : make_narrow_str(text->narrow().substr(from, count));
}

uint32_t str_hash(const Str* text) {
  if (text->hash == 0) {
    const uint64_t hash = text->is_wide ? hash_wide(text->wide()) : hash_bytes(text->data, text->size());
    text->hash = std::max<uint32_t>(1, hash);
  }
  return text->hash;
}

bool str_matches_at(const Str* text, const Str* needle, size_t position) {
  if (position > text->size() || needle->size() > text->size() - position) return false;
  if (!text->is_wide && !needle->is_wide) return text->narrow().substr(position).starts_with(needle->narrow());
  for (size_t i = 0; i < needle->size(); ++i) {
    if (text->at(position + i) != needle->at(i)) return false;
  }
  return true;
}

bool str_equal(const Str* a, const Str* b) { return a == b || (a->size() == b->size() && str_matches_at(a, b, 0)); }

int str_compare(const Str* a, const Str* b) {
  if (!a->is_wide && !b->is_wide) return a->narrow().compare(b->narrow());
  for (size_t i = 0; i < std::min(a->size(), b->size()); ++i) {
    if (a->at(i) == b->at(i)) continue;
    CodePoints left;
    CodePoints right;
    append_code_points(left, a->at(i));
    append_code_points(right, b->at(i));
    return left.compare(right);
  }
  return static_cast<int>(a->size()) - static_cast<int>(b->size());
}

size_t str_find(const Str* text, const Str* needle, size_t from) {
  if (from > text->size()) return kNotFound;
  if (!text->is_wide && !needle->is_wide) {
    const std::string_view whole = text->narrow();
    if (needle->size() <= 2) return whole.find(needle->narrow(), from);
    const void* found = memmem(whole.data() + from, whole.size() - from, needle->data, needle->size());
    return found ? static_cast<const char*>(found) - whole.data() : kNotFound;
  }
  for (; from + needle->size() <= text->size(); ++from) {
    if (str_matches_at(text, needle, from)) return from;
  }
  return kNotFound;
}

}  // namespace katachi
