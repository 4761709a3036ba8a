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

bool fits_narrow(std::span<const Grapheme> graphemes) {
  return std::ranges::all_of(graphemes, [](Grapheme g) { return static_cast<uint32_t>(g) < kNarrowCount; });
}

Str* copy_narrow(std::string_view latin1) {
  Str* text = allocate_str(latin1.size(), false);
  copy_bytes(narrow_bytes(text), latin1.data(), latin1.size());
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

// Scanning for the first character beats memmem until the text is long enough to repay its tables; past that, memmem
// also keeps the time linear.
constexpr size_t kMaxScannedText = 64;
constexpr size_t kMaxScannedNeedle = 4;

size_t find_bytes(std::string_view text, std::string_view needle, size_t from) {
  if (needle.size() == 1) return text.find(needle[0], from);
  if (needle.size() <= 2 || text.size() - from <= kMaxScannedText) return text.find(needle, from);
  const void* found = memmem(text.data() + from, text.size() - from, needle.data(), needle.size());
  return found ? static_cast<const char*>(found) - text.data() : kNotFound;
}

size_t find_in_wide(std::span<const Grapheme> text, const Str* needle, size_t from) {
  if (const size_t size = needle->size(); size <= kMaxScannedNeedle) {
    for (const Grapheme first = needle->at(0); from + size <= text.size(); ++from) {
      if (text[from] != first) continue;
      size_t same = 1;
      while (same < size && text[from + same] == needle->at(same)) ++same;
      if (same == size) return from;
    }
    return kNotFound;
  }
  std::vector<Grapheme> widened(needle->size());
  for (size_t i = 0; i < widened.size(); ++i) widened[i] = needle->at(i);
  const auto bytes = [](std::span<const Grapheme> all) {
    return std::string_view(reinterpret_cast<const char*>(all.data()), all.size_bytes());
  };
  for (size_t at = from * sizeof(Grapheme); (at = find_bytes(bytes(text), bytes(widened), at)) != kNotFound; ++at) {
    if (at % sizeof(Grapheme) == 0) return at / sizeof(Grapheme);
  }
  return kNotFound;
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

constinit std::array<Str*, kNarrowCount + 1> shortest_strs{};

Str* copy_narrow_str(std::string_view latin1) {
  if (latin1.size() > 1) return copy_narrow(latin1);
  return shortest_strs[latin1.empty() ? kNarrowCount : static_cast<uint8_t>(latin1[0])] =
             heap::pin(copy_narrow(latin1));
}

Str* make_wide_str(std::span<const Grapheme> graphemes) {
  const bool is_wide = !fits_narrow(graphemes);
  if (!is_wide && graphemes.size() <= 1) return make_narrow_str(std::string(graphemes.begin(), graphemes.end()));
  Str* text = allocate_str(graphemes.size(), is_wide);
  void* data = const_cast<void*>(text->data);
  is_wide ? void(std::ranges::copy(graphemes, static_cast<Grapheme*>(data)))
          : void(std::ranges::copy(graphemes, static_cast<uint8_t*>(data)));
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
  if (text->is_wide && needle->is_wide)
    return std::ranges::equal(text->wide().subspan(position, needle->size()), needle->wide());
  for (size_t i = 0; i < needle->size(); ++i) {
    if (text->at(position + i) != needle->at(i)) return false;
  }
  return true;
}

bool str_equal(const Str* a, const Str* b) {
  if (a == b || a->size() != b->size()) return a == b;
  return a->size() == 0 || (a->at(0) == b->at(0) && str_matches_at(a, b, 0));
}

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
  if (from > text->size() || needle->size() > text->size() - from) return kNotFound;
  if (text->is_wide) return needle->size() == 0 ? from : find_in_wide(text->wide(), needle, from);
  if (!needle->is_wide) return find_bytes(text->narrow(), needle->narrow(), from);
  if (!fits_narrow(needle->wide())) return kNotFound;
  return find_bytes(text->narrow(), std::string(needle->wide().begin(), needle->wide().end()), from);
}

}  // namespace katachi
