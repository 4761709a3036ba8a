// Where the graphemes of a Str live. For the code that makes strings.
#pragma once

#include <cstring>

#include "runtime/core/str/str.h"
#include "runtime/heap/buffer.h"

namespace katachi {

// Up to this many bytes live in the Str's own cell, which then still comes from an inline size class.
constexpr size_t kMaxInlineTextBytes = heap::kMaxInlineBytes - sizeof(Str);
constexpr size_t kMaxStrLength = INT32_MAX;

// Bytes outside [begin, end) belong to no string, so a string that reaches either edge may grow into them.
struct TextBuffer : ByteBuffer {
  char* begin;
  char* end;

  size_t room_before() { return begin - reinterpret_cast<char*>(this + 1); }
  size_t room_after() { return data<char>() + int64_t{capacity} - end; }
};

// Graphemes to leave room for.
struct Spare {
  size_t before = 0;
  size_t after = 0;
};

constexpr size_t bytes_for(size_t length, bool is_wide) { return is_wide ? length * sizeof(Grapheme) : length; }

[[noreturn]] void throw_str_too_long(size_t length);
inline void check_str_length(size_t length) {
  if (length > kMaxStrLength) throw_str_too_long(length);
}

// A string for the caller to fill. Throws if it is too long.
Str* allocate_str(size_t length, bool is_wide, Spare spare = {});
// A string of the same width that shares `length` graphemes of the storage of `text`, starting at `from`.
Str* view_of(const Str* text, size_t from, size_t length);

constexpr size_t kNarrowCount = 256;
// Each string of one narrow grapheme, and then the empty one; null until it is first made.
extern std::array<Str*, kNarrowCount + 1> shortest_strs;
Str* copy_narrow_str(std::string_view latin1);

// The graphemes must be in normal form already.
inline Str* make_narrow_str(std::string_view latin1) {
  Str* known =
      latin1.size() > 1 ? nullptr : shortest_strs[latin1.empty() ? kNarrowCount : static_cast<uint8_t>(latin1[0])];
  return known ? known : copy_narrow_str(latin1);
}
Str* make_wide_str(std::span<const Grapheme> graphemes);

// Of a string that is being filled.
inline char* narrow_bytes(Str* text) { return static_cast<char*>(const_cast<void*>(text->data)); }

// Most pieces of text are a few bytes long, for which calling memcpy costs more than the copy.
inline void copy_bytes(char* target, const char* source, size_t count) {
  const auto copy_both_ends = [&]<size_t kSize>(std::integral_constant<size_t, kSize>) {
    std::memcpy(target, source, kSize);
    std::memcpy(target + count - kSize, source + count - kSize, kSize);
  };
  if (count > 16) {
    std::memcpy(target, source, count);
  } else if (count >= 8) {
    copy_both_ends(std::integral_constant<size_t, 8>{});
  } else if (count >= 4) {
    copy_both_ends(std::integral_constant<size_t, 4>{});
  } else if (count != 0) {
    target[count / 2] = source[count / 2];
    copy_both_ends(std::integral_constant<size_t, 1>{});
  }
}

// `target` is at least as wide as `source`.
inline void copy_graphemes(Str* target, size_t position, const Str* source) {
  char* out = narrow_bytes(target) + bytes_for(position, target->is_wide);
  if (target->is_wide == source->is_wide) {
    copy_bytes(out, static_cast<const char*>(source->data), bytes_for(source->size(), source->is_wide));
  } else {
    for (size_t i = 0; i < source->size(); ++i) reinterpret_cast<Grapheme*>(out)[i] = source->at(i);
  }
}

}  // namespace katachi
