// std::chrono knows years only up to 32767, so dates are moved into one 400-year cycle, after which the calendar
// repeats.
#include "runtime/core/time/calendar.h"

#include <chrono>

#include "runtime/core/num/number.h"

namespace katachi {
namespace {

namespace chrono = std::chrono;

constexpr int64_t kCycleYears = 400;
constexpr int64_t kCycleDays = 146097;

chrono::year year_in_cycle(int64_t year) { return chrono::year(static_cast<int>(floor_modulo(year, kCycleYears))); }

}  // namespace

bool is_leap_year(int64_t year) { return year_in_cycle(year).is_leap(); }

int64_t days_in_month(int64_t year, int64_t month) {
  return static_cast<unsigned>((year_in_cycle(year) / static_cast<int>(month) / chrono::last).day());
}

int64_t day_count_of(CivilDate date) {
  const chrono::sys_days day = year_in_cycle(date.year) / static_cast<int>(date.month) / static_cast<int>(date.day);
  return floor_divide(date.year, kCycleYears) * kCycleDays + day.time_since_epoch().count() + kPosixEpochDay;
}

CivilDate date_of(int64_t day_count) {
  const int64_t days = day_count - kPosixEpochDay;
  const chrono::year_month_day date{chrono::sys_days(chrono::days(floor_modulo(days, kCycleDays)))};
  return {floor_divide(days, kCycleDays) * kCycleYears + static_cast<int>(date.year()),
          static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day())};
}

int64_t day_of_week(int64_t day_count) { return floor_modulo(day_count + 2, 7) + 1; }

}  // namespace katachi
