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
// The graphemes must be in normal form already.
Str* make_narrow_str(std::string_view latin1);
Str* make_wide_str(std::span<const Grapheme> graphemes);

// `target` is at least as wide as `source`.
inline void copy_graphemes(Str* target, size_t position, const Str* source) {
  char* out = static_cast<char*>(const_cast<void*>(target->data)) + bytes_for(position, target->is_wide);
  if (target->is_wide == source->is_wide) {
    std::memcpy(out, source->data, bytes_for(source->size(), source->is_wide));
  } else {
    for (size_t i = 0; i < source->size(); ++i) reinterpret_cast<Grapheme*>(out)[i] = source->at(i);
  }
}

}  // namespace katachi
