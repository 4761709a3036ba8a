// Instant and Duration: seconds as a Rat, to the nanosecond.
#pragma once

#include "runtime/core/num/number.h"

namespace katachi {

inline bool is_time(Value value) {
  return has_core_shape(value, CoreType::Instant) || has_core_shape(value, CoreType::Duration);
}

// `type` is Instant or Duration.
Value make_time(CoreType type, Value seconds);
// Each gives the plain result of the operation the type that its operands call for.
Value time_sum(Value a, Value b, Value sum);
Value time_difference(Value a, Value b, Value difference);

}  // namespace katachi
