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

Value current_instant();
Value instant_at(int64_t posix_seconds, int64_t nanoseconds);
// A leap second has the POSIX time of the second after it.
Value instant_from_posix(Value posix, bool is_leap_second);
struct PosixTime {
  Value seconds;
  bool is_leap_second;
};
PosixTime posix_time_of(Value instant);
bool follows_leap_second(Value posix);

}  // namespace katachi
