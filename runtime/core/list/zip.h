// Drawing on several lists at once. `op` combines each tuple, or is a hole to leave it a List.
#pragma once

#include "runtime/core/list/seq.h"

namespace katachi {

Seq* zip(std::span<const Value> lists, Value op);
Seq* cross(std::span<const Value> lists, Value op);

}  // namespace katachi
