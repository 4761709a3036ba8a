// Strings are arrays of graphemes (NFG): one byte each where all are below 256, otherwise 32 bits each, with a negative
// number standing for a cluster that has no code point of its own. A long substring shares its parent's storage.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "runtime/object/shape.h"

namespace katachi {

struct Str : Object {
  static constexpr Repr kRepr = Repr::Str;

  HeapValue storage;  // keeps `data` alive
  const void* data;
  uint32_t length : 31;
  uint32_t is_wide : 1;
  mutable uint32_t hash;  // 0 until computed
};

// `utf8` must be well formed.
Str* make_str(std::string_view utf8);
std::string to_utf8(const Str* text);

// Seeded for each process. Equal strings hash alike, whatever their width.
uint32_t str_hash(const Str* text);
bool str_equal(const Str* a, const Str* b);

// Interpolation: stringifies each value and joins them.
Str* concatenate(std::span<const Value> parts);

}  // namespace katachi
