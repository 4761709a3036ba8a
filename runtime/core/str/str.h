// Strings are arrays of graphemes (NFG): one byte each where all are below 256, otherwise 32 bits each, with a negative
// number standing for a cluster that has no code point of its own. A long substring shares its parent's storage.
//
// A short string keeps its graphemes in its own cell. A wide string may happen to hold only narrow graphemes.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "runtime/object/shape.h"

namespace katachi {

using Grapheme = int32_t;

struct Str : Object {
  static constexpr Repr kRepr = Repr::Str;

  HeapValue storage;  // keeps `data` alive
  const void* data;
  uint32_t length : 31;
  uint32_t is_wide : 1;
  mutable uint32_t hash;  // 0 until computed

  size_t size() const { return length; }
  std::string_view narrow() const { return {static_cast<const char*>(data), size()}; }
  std::span<const Grapheme> wide() const { return {static_cast<const Grapheme*>(data), size()}; }
  Grapheme at(size_t index) const { return is_wide ? wide()[index] : static_cast<uint8_t>(narrow()[index]); }
};

// `utf8` must be well formed.
Str* make_str(std::string_view utf8);
// For bytes from outside the program. Throws if they are malformed.
Str* decode_utf8(std::string_view bytes);
std::string to_utf8(const Str* text);
void append_utf8(std::string& out, const Str* text);

// Seeded for each process. Equal strings hash alike, whatever their width.
uint32_t str_hash(const Str* text);
bool str_equal(const Str* a, const Str* b);
// By code point: negative, zero or positive.
int str_compare(const Str* a, const Str* b);

// The range must lie within the text. The result is a plain Str, whatever the type of `text`.
Str* substring(Str* text, size_t from, size_t count);
inline Str* plain_str(Str* text) { return substring(text, 0, text->size()); }
// Gives a new instance of another type, with the same representation, the graphemes of `source`.
void share_text(Str* target, const Str* source);

constexpr size_t kNotFound = std::string_view::npos;
size_t str_find(const Str* text, const Str* needle, size_t from);
bool str_matches_at(const Str* text, const Str* needle, size_t position);

// Interpolation: stringifies each value and joins them.
Str* concatenate(std::span<const Value> parts);
// The same, but a Junction among the parts gives a Junction of strings.
Value interpolate_values(std::span<const Value> parts);
Str* join_strings(Str* separator, std::span<const Value> parts);
// An operand of ~ or an interpolated value, as its .Stringy.
Str* to_stringy(Value value);
// infix:<~>. Adding to either end of its result again and again takes amortised constant time for each grapheme.
Str* str_append(Str* left, Str* right);

}  // namespace katachi
