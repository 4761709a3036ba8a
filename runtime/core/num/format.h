// Numbers as text. Each takes a plain number.
#pragma once

#include <cstdlib>
#include <string>

#include "runtime/heap/value.h"

namespace katachi {

struct Str;

Str* number_to_str(Value number);         // .Str
std::string number_source(Value number);  // .raku

// Of a small Int, with its sign.
inline size_t decimal_length(int64_t n) {
  size_t length = n < 0 ? 2 : 1;
  for (uint64_t bound = 10; static_cast<uint64_t>(std::abs(n)) >= bound; bound *= 10) ++length;
  return length;
}

}  // namespace katachi
