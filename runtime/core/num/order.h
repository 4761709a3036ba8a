#pragma once

#include "runtime/heap/value.h"

namespace katachi {

// Less, Same or More, by the sign of `comparison`.
Value make_order(int comparison);

}  // namespace katachi
