// Numbers as text. Each takes a plain number.
#pragma once

#include <string>

#include "runtime/heap/value.h"

namespace katachi {

struct Str;

Str* number_to_str(Value number);         // .Str
std::string number_source(Value number);  // .raku

}  // namespace katachi
