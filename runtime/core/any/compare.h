// Comparing any two values. Each takes values or containers, and may run Raku code.
#pragma once

#include "runtime/heap/value.h"

namespace katachi {

struct Str;

// `cmp`: negative, zero or positive.
int compare_values(Value a, Value b);
bool is_identical(Value a, Value b);  // ===
bool is_eqv(Value a, Value b);
// The text of .WHICH.
Str* which_of(Value value);

}  // namespace katachi
