// The proleptic Gregorian calendar. A day count is a Modified Julian Day.
#pragma once

#include <cstdint>

namespace katachi {

struct CivilDate {
  int64_t year;
  int64_t month;
  int64_t day;
};

// So that a day count fits a small Int.
constexpr int64_t kMaxYear = 5'999'999'999'999'999;
constexpr int64_t kPosixEpochDay = 40587;
constexpr int64_t kSecondsPerDay = 86400;

bool is_leap_year(int64_t year);
int64_t days_in_month(int64_t year, int64_t month);
int64_t day_count_of(CivilDate date);
CivilDate date_of(int64_t day_count);
// Monday is 1.
int64_t day_of_week(int64_t day_count);

}  // namespace katachi
