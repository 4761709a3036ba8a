// Arithmetic on Rats whose parts fit a word, as nearly all do. Each gives a hole unless its operands are such Rats or
// small Ints, and its result is such a Rat.
#pragma once

#include <optional>

#include "runtime/heap/value.h"

namespace katachi {

// `sign` is 1 to add and -1 to subtract.
Value add_small_fractions(Value a, Value b, int sign);
Value multiply_small_fractions(Value a, Value b);
Value divide_small_fractions(Value a, Value b);

// -1, 0 or 1; empty for other operands.
std::optional<int> compare_small_fractions(Value a, Value b);

}  // namespace katachi
