#pragma once

#include "runtime/heap/value.h"

namespace katachi {

// `item xx count`, as a Seq. A thunk is a Code that is called for each repetition.
Value repeat(Value item_or_thunk, bool is_thunk, Value count);

}  // namespace katachi
