// Roast: S02-types/instants-and-durations.t
#include "runtime/core/time/instant.h"

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <ctime>

#include "runtime/control/errors.h"
#include "runtime/core/io/output.h"
#include "runtime/core/list/list.h"
#include "runtime/core/num/arithmetic.h"
#include "runtime/core/num/rational.h"
#include "runtime/dispatch/call.h"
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

List* to_posix(Value self) {
  const auto [seconds, is_leap_second] = posix_time_of(self);
  return make_list(std::array{seconds, make_bool(is_leap_second)});
}

timespec wall_clock() noexcept {
  timespec time{};
  clock_gettime(CLOCK_REALTIME, &time);
  return time;
}

const timespec kStartTime = wall_clock();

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

Value sleep_timer(std::optional<Value> duration) {
  sleep_for(duration);
  return make_time(CoreType::Duration, make_int(0));
}

bool sleep_until(Value moment) {
  const Value rest = subtract_numbers(decont(call_method("Instant"_sym, {moment})), current_instant());
  sleep_for(rest);
  return to_double(rest) >= 0;
}

Value from_posix(Value /*type*/, Value posix, bool is_leap_second) { return instant_from_posix(posix, is_leap_second); }
Value from_nanoseconds(Value /*type*/, Value count) {
  return instant_from_posix(make_rat({to_int(count), make_int(kNanosecondsPerSecond)}), false);
}
Value nanoseconds(Value self) { return to_int(multiply_numbers(to_numeric(self), make_int(kNanosecondsPerSecond))); }
Value itself(Value self) { return self; }
void refuse_new(Value type) { throw_typed("X::Cannot::New", {{"class", type}}); }

Value new_duration(Value /*type*/, std::optional<Value> seconds) {
  return make_time(CoreType::Duration, seconds.value_or(make_int(0)));
}

std::string seconds_text(Value self) { return to_utf8(to_str(to_numeric(self))); }
std::string instant_text(Value self) { return "Instant:" + seconds_text(self); }
std::string instant_source(Value self) {
  const auto [seconds, is_leap_second] = posix_time_of(self);
  return "Instant.from-posix(" + to_utf8(to_raku(seconds)) + (is_leap_second ? ",True)" : ")");
}
std::string duration_source(Value self) { return "Duration.new(" + to_utf8(to_raku(to_numeric(self))) + ")"; }

constexpr Row kInstantMethods[] = {
    {"new", "(Instant: |)", native<refuse_new>},
    {"from-posix", "(Instant: Cool:D $posix, $prefer-leap-second?)", native<from_posix>},
    {"from-posix-nanos", "(Instant: Int:D $nanoseconds)", native<from_nanoseconds>},
    {"to-nanos", "(Instant:D:)", native<nanoseconds>},
    {"Instant", "(Instant:)", native<itself>},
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
    {"now", "()", native<current_instant>},
    {"sleep-timer", "($seconds?)", native<sleep_timer>},
    {"sleep-until", "($moment)", native<sleep_until>},
    {"time", "()", native<posix_time>},
    {"sleep", "($seconds?)", native<sleep_for>},
};
const SubTable kSubTable{kSubs};

constexpr TermRow kTerms[] = {{"$*INIT-INSTANT", [] { return instant_at(kStartTime.tv_sec, kStartTime.tv_nsec); }}};
const TermTable kTermTable{kTerms};

}  // namespace

Value make_time(CoreType type, Value seconds) {
  const Value scale = make_int(kNanosecondsPerSecond);
  if (const double rough = to_double(seconds); !std::isfinite(rough)) return box_fraction(approximate(rough, 0), type);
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

Value instant_at(int64_t posix_seconds, int64_t nanoseconds) {
  return instant_from_posix(
      add_numbers(make_int(posix_seconds), make_rat({make_int(nanoseconds), make_int(kNanosecondsPerSecond)})), false);
}

Value current_instant() {
  const timespec time = wall_clock();
  return instant_at(time.tv_sec, time.tv_nsec);
}

bool follows_leap_second(Value posix) {
  return posix.is_small_int() && std::ranges::binary_search(kLeapSeconds, posix.as_small_int());
}

Value instant_from_posix(Value posix, bool is_leap_second) {
  const double seconds = std::floor(to_double(posix)) - (is_leap_second ? 1 : 0);
  const int64_t leaps =
      std::ranges::count_if(kLeapSeconds, [&](int64_t leap) { return static_cast<double>(leap) <= seconds; });
  return make_time(CoreType::Instant, add_numbers(to_real(posix), make_int(kInitialOffset + leaps)));
}

PosixTime posix_time_of(Value instant) {
  const double seconds = to_double(round_to_int(to_numeric(instant), Rounding::Floor));
  int64_t offset = kInitialOffset;
  bool is_leap_second = false;
  for (const int64_t leap : kLeapSeconds) {
    is_leap_second |= seconds == static_cast<double>(leap + offset);
    if (seconds > static_cast<double>(leap + offset)) ++offset;
  }
  return {subtract_numbers(to_numeric(instant), make_int(offset)), is_leap_second};
}

}  // namespace katachi
