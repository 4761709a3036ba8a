// What ++ and -- store. An undefined value counts from 0; any other gives its .succ or .pred. May run Raku code.
#pragma once

#include "runtime/heap/value.h"

namespace katachi {

Value increment(Value value);
Value decrement(Value value);
// What postfix ++ and -- give for a place that held `value`.
Value before_step(Value value);

}  // namespace katachi
