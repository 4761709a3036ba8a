// Roast: S02-types/instants-and-durations.t
#include "runtime/core/num/time.h"

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <ctime>

#include "runtime/control/errors.h"
#include "runtime/core/io/output.h"
#include "runtime/core/list/list.h"
#include "runtime/core/num/arithmetic.h"
#include "runtime/core/num/rational.h"
#include "runtime/dispatch/native.h"

namespace katachi {
namespace {

constexpr int64_t kNanosecondsPerSecond = 1'000'000'000;

// An Instant counts atomic seconds. They ran this far ahead of UTC in 1972, and one more from each of these POSIX
// times.
constexpr int64_t kInitialOffset = 10;
constexpr int64_t kLeapSeconds[] = {78796800,  94694400,   126230400,  157766400,  189302400,  220924800, 252460800,
                                    283996800, 315532800,  362793600,  394329600,  425865600,  489024000, 567993600,
                                    631152000, 662688000,  709948800,  741484800,  773020800,  820454400, 867715200,
                                    915148800, 1136073600, 1230768000, 1341100800, 1435708800, 1483228800};

bool is_instant(Value value) { return has_core_shape(value, CoreType::Instant); }

Value instant_from_posix(Value posix) {
  const double seconds = to_double(posix);
  const int64_t leaps =
      std::ranges::count_if(kLeapSeconds, [&](int64_t leap) { return static_cast<double>(leap) <= seconds; });
  return make_time(CoreType::Instant, add_numbers(to_real(posix), make_int(kInitialOffset + leaps)));
}

// The POSIX time, and whether the instant is in a leap second.
List* to_posix(Value self) {
  const double seconds = to_double(self);
  int64_t offset = kInitialOffset;
  bool is_leaping = false;
  for (const int64_t leap : kLeapSeconds) {
    if (seconds >= static_cast<double>(leap + offset + 1)) {
      ++offset;
    } else {
      is_leaping |= seconds >= static_cast<double>(leap + offset);
    }
  }
  return make_list(std::array{subtract_numbers(to_numeric(self), make_int(offset)), make_bool(is_leaping)});
}

timespec wall_clock() {
  timespec time{};
  clock_gettime(CLOCK_REALTIME, &time);
  return time;
}

Value now() {
  const timespec time = wall_clock();
  return instant_from_posix(
      make_rat({make_int(time.tv_sec * kNanosecondsPerSecond + time.tv_nsec), make_int(kNanosecondsPerSecond)}));
}

int64_t posix_time() { return wall_clock().tv_sec; }

void sleep_for(std::optional<Value> duration) {
  constexpr double kForever = 1e15;
  const bool is_endless = !duration || has_core_shape(*duration, CoreType::Whatever);
  const double seconds = is_endless ? kForever : std::min(to_double(*duration), kForever);
  if (!(seconds > 0)) return;
  flush_or_throw();
  timespec rest{static_cast<time_t>(seconds), static_cast<int64_t>(std::fmod(seconds, 1) * kNanosecondsPerSecond)};
  while (nanosleep(&rest, &rest) != 0 && errno == EINTR) {
  }
}

Value from_posix(Value /*type*/, Value posix) { return instant_from_posix(posix); }
Value new_duration(Value /*type*/, std::optional<Value> seconds) {
  return make_time(CoreType::Duration, seconds.value_or(make_int(0)));
}

std::string seconds_text(Value self) { return to_utf8(to_str(to_numeric(self))); }
std::string instant_text(Value self) { return "Instant:" + seconds_text(self); }
std::string instant_source(Value self) {
  return "Instant.from-posix(" + to_utf8(to_raku(to_posix(self)->reified()[0])) + ")";
}
std::string duration_source(Value self) { return "Duration.new(" + to_utf8(to_raku(to_numeric(self))) + ")"; }

constexpr Row kInstantMethods[] = {
    {"from-posix", "(Instant: Cool:D $posix)", native<from_posix>},
    {"to-posix", "(Instant:D:)", native<to_posix>},
    {"tai", "(Instant:D:)", native<to_numeric>},
    {"Str", "(Instant:D:)", native<instant_text>},
    {"raku", "(Instant:D:)", native<instant_source>},
};
const MethodTable kInstantTable{CoreType::Instant, kInstantMethods};

constexpr Row kDurationMethods[] = {
    {"new", "(Duration: Cool:D $seconds?)", native<new_duration>},
    {"tai", "(Duration:D:)", native<to_numeric>},
    {"raku", "(Duration:D:)", native<duration_source>},
};
const MethodTable kDurationTable{CoreType::Duration, kDurationMethods};

constexpr Row kSubs[] = {
    {"now", "()", native<now>},
    {"time", "()", native<posix_time>},
    {"sleep", "($seconds?)", native<sleep_for>},
};
const SubTable kSubTable{kSubs};

}  // namespace

Value make_time(CoreType type, Value seconds) {
  const Value scale = make_int(kNanosecondsPerSecond);
  return make_rat({to_int(multiply_numbers(to_real(seconds), scale)), scale}, type);
}

Value time_sum(Value a, Value b, Value sum) {
  if (is_instant(a) && is_instant(b)) {
    throw_message(
        "Adding two Instant values has no meaning.\nDid you mean to subtract?  Perhaps you need to convert to .Numeric "
        "first?");
  }
  return make_time(is_instant(a) || is_instant(b) ? CoreType::Instant : CoreType::Duration, sum);
}

Value time_difference(Value a, Value b, Value difference) {
  return make_time(is_instant(a) && !is_instant(b) ? CoreType::Instant : CoreType::Duration, difference);
}

}  // namespace katachi
