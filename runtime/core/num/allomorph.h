// IntStr, RatStr, NumStr and ComplexStr: a Str that is also a number, as <42> gives.
#pragma once

#include "runtime/core/str/str.h"

namespace katachi {

struct Allomorph : Str {
  HeapValue number;  // plain
};

// `number` is plain.
Value make_allomorph(Value number, const Str* text);
// `val`: an allomorph if the text is a number, and else the text.
Value allomorph_or_str(Str* text);

}  // namespace katachi
