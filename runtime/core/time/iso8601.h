// Dates and times as text, in the forms of ISO 8601.
#pragma once

#include <optional>
#include <string>

#include "runtime/core/str/str.h"
#include "runtime/core/time/calendar.h"

namespace katachi {

// The date at the start of `text`, which is advanced past it.
std::optional<CivilDate> read_iso_date(std::string_view& text);
inline std::string two_digits(int64_t n) { return {static_cast<char>('0' + n / 10), static_cast<char>('0' + n % 10)}; }
std::string iso_date(CivilDate date);
// With its digits in ASCII.
std::string iso_text(const Str* text);

std::string year_text(int64_t year);

struct IsoTime {
  int64_t hour = 0;
  int64_t minute = 0;
  Value second = Value::small_int(0);
  std::optional<int64_t> offset;
};
// All that follows a date, from its T on. Nothing at all is midnight.
std::optional<IsoTime> read_iso_time(std::string_view text);

}  // namespace katachi
