// Drawing on several lists at once. `op` combines each tuple, or is a hole to leave it a List.
#pragma once

#include "runtime/core/list/seq.h"

namespace katachi {

Seq* zip(std::span<const Value> lists, Value op);
Seq* cross(std::span<const Value> lists, Value op);
// Whether `op` is Z or X, or was made by one of them as a meta-operator.
bool draws_on_lists(Value op);

}  // namespace katachi
