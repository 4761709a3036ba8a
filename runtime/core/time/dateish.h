// Date and DateTime, and what they share.
#pragma once

#include <optional>
#include <string>

#include "runtime/core/time/calendar.h"
#include "runtime/dispatch/code.h"

namespace katachi {

struct Dateish : Object {
  Count year;
  Count month;
  Count day;
  HeapValue formatter;  // 0 if it has none

  CivilDate date() const { return {year, month, day}; }
  int64_t day_count() const { return day_count_of(date()); }
  void set_date(CivilDate date);
};

struct Date : Dateish {
  static constexpr Repr kRepr = Repr::Date;
};

struct DateTime : Dateish {
  static constexpr Repr kRepr = Repr::DateTime;

  Count hour;
  Count minute;
  HeapValue second;  // an Int or a Rat
  Count timezone;    // seconds east of UTC
};

inline bool is_dateish(Value value) { return repr_of(value) == Repr::Date || repr_of(value) == Repr::DateTime; }

// Of the same class, with the same attributes and formatter.
template <class T>
T* copy_of(const T* original) {
  return static_cast<T*>(heap::clone(original));
}

// Of the class of `type`, with the :formatter among the arguments.
Dateish* new_dateish(Value type, Arguments arguments);
// Throws X::OutOfRange.
int64_t checked_field(std::string_view what, Value given, int64_t lowest, int64_t highest);
// `day` may be Whatever for the month's last, or code that is given its length.
CivilDate checked_date(Value year, Value month, Value day);
CivilDate checked_date_of(Value day_count);

enum class TimeUnit : uint8_t { Second, Minute, Hour, Day, Week, Month, Year };
// By its singular or plural name.
std::optional<TimeUnit> find_time_unit(std::string_view name);
// The unit is a day or longer. A day that the month lacks becomes its last.
CivilDate moved(CivilDate date, TimeUnit unit, Value amount);
CivilDate truncated(CivilDate date, TimeUnit unit);
DateTime* moved(const DateTime* time, TimeUnit unit, Value amount);

DateTime* current_date_time();
DateTime* date_time_at(Value instant);
Value instant_of(const DateTime* time);

// What + and - give for a Date or a DateTime, or a hole where they act on numbers.
Value add_to_dateish(Value a, Value b);
Value subtract_from_dateish(Value a, Value b);

}  // namespace katachi
