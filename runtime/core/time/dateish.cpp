// Dateish: the methods that Date and DateTime share, and their arithmetic.
// Roast: S32-temporal/calendar.t, DateTime-Instant-Duration.t
#include "runtime/core/time/dateish.h"

#include <algorithm>

#include "runtime/core/any/construct.h"
#include "runtime/core/any/failure.h"
#include "runtime/core/any/forward.h"
#include "runtime/core/hash/hash.h"
#include "runtime/core/list/iterator.h"
#include "runtime/core/num/arithmetic.h"
#include "runtime/core/num/integer.h"
#include "runtime/core/str/text_parameter.h"
#include "runtime/core/time/iso8601.h"
#include "runtime/dispatch/call.h"

namespace katachi {
namespace {

using enum TimeUnit;

// A user's own class may do the role, with accessors of these names.
CivilDate date_in(Value self) {
  if (is_dateish(self)) return self.as<Dateish>()->date();
  if (!has_own_method(self, "year"_sym))
    throw_not_implemented("Dateish in a class without year, month and day methods");
  return checked_date(call_method("year"_sym, {self}), call_method("month"_sym, {self}),
                      call_method("day"_sym, {self}));
}

int64_t year_of(Value self) { return date_in(self).year; }
int64_t month_of(Value self) { return date_in(self).month; }
int64_t day_of(Value self) { return date_in(self).day; }
int64_t day_count(Value self) { return day_count_of(date_in(self)); }
int64_t weekday(Value self) { return day_of_week(day_count(self)); }
int64_t weekday_of_month(Value self) { return (day_of(self) - 1) / 7 + 1; }
int64_t day_of_year(Value self) { return day_count(self) - day_count_of({year_of(self), 1, 1}) + 1; }
bool is_leap(Value self) { return is_leap_year(year_of(self)); }
int64_t month_length(Value self) { return days_in_month(year_of(self), month_of(self)); }
int64_t year_length(Value self, std::optional<int64_t> year) {
  return is_leap_year(year ? *year : year_of(self)) ? 366 : 365;
}
int64_t length_of_month(Value /*type*/, int64_t year, Value month) {
  return days_in_month(year, checked_field("Month", month, 1, 12));
}

// A week belongs to the year that its Thursday is in.
int64_t thursday_of(Value self) { return day_count(self) - weekday(self) + 4; }
int64_t week_year(Value self) { return date_of(thursday_of(self)).year; }
int64_t week_number(Value self) { return (thursday_of(self) - day_count_of({week_year(self), 1, 1})) / 7 + 1; }
List* week(Value self) { return make_list(std::array{make_int(week_year(self)), make_int(week_number(self))}); }

Value formatter(Value self) {
  const bool has_one = is_dateish(self) && self.as<Dateish>()->formatter.get().is_object();
  return has_one ? self.as<Dateish>()->formatter.get() : type_object(CoreType::Callable);
}

// The method's name is its layout, such as dd-mm-yyyy.
std::string laid_out(Value self, std::optional<Text> separator, Callee callee) {
  const CivilDate date = date_in(self);
  const std::string& layout = callee.code->info->name->text;
  std::string text;
  for (size_t at = 0; at < layout.size(); at += layout[at] == 'y' ? 5 : 3) {
    if (at != 0) text += separator ? to_utf8(*separator) : "-";
    text += layout[at] == 'y' ? year_text(date.year) : two_digits(layout[at] == 'm' ? date.month : date.day);
  }
  return text;
}

Value move_once(Value self, const Str* name, Value amount) {
  const std::optional<TimeUnit> unit = find_time_unit(to_utf8(name));
  if (!unit || (*unit < Day && repr_of(self) == Repr::Date)) {
    throw_message(fmt::format("Cannot use '{} {}' as a unit on a {}", to_utf8(to_str(amount)), to_utf8(name),
                              type_of(self)->name->text));
  }
  if (const auto* time = try_as<DateTime>(self)) return moved(time, *unit, amount);
  Date* date = copy_of(self.as<Date>());
  date->set_date(moved(date->date(), *unit, amount));
  return date;
}

template <int kSign>
Value move(Value self, List* steps, Arguments arguments) {
  const auto by = [&](const Str* name, Value amount) {
    self = move_once(self, name, multiply_numbers(decont(amount), make_int(kSign)));
  };
  const std::vector<Symbol*>& names = arguments.shape->names;
  if (names.size() > 1) {
    throw_message(
        "More than one time unit supplied.  Please provide these as a List of\nPairs to indicate order of application "
        "if this is intended.");
  }
  if (names.empty() && reify_all(steps).empty()) throw_message("No time unit supplied");
  for (const Value step : reify_all(steps))
    for_each_entry(decont(step), [&](Value name, Value amount) { by(to_str(name), amount); });
  if (!names.empty()) by(names[0]->str, arguments.named(names[0]));
  return self;
}

constexpr Row kMethods[] = {
    {"year", "(Dateish:D:)", native<year_of>},
    {"month", "(Dateish:D:)", native<month_of>},
    {"day", "(Dateish:D:)", native<day_of>},
    {"day-of-month", "(Dateish:D:)", native<day_of>},
    {"daycount", "(Dateish:D:)", native<day_count>},
    {"day-of-week", "(Dateish:D:)", native<weekday>},
    {"weekday-of-month", "(Dateish:D:)", native<weekday_of_month>},
    {"day-of-year", "(Dateish:D:)", native<day_of_year>},
    {"is-leap-year", "(Dateish:D:)", native<is_leap>},
    {"days-in-month", "(Dateish:D:)", native<month_length>},
    {"days-in-month", "(Dateish: Int() $year, $month)", native<length_of_month>},
    {"days-in-year", "(Dateish: Int() $year?)", native<year_length>},
    {"week", "(Dateish:D:)", native<week>},
    {"week-year", "(Dateish:D:)", native<week_year>},
    {"week-number", "(Dateish:D:)", native<week_number>},
    {"formatter", "(Dateish:D:)", native<formatter>},
    {"yyyy-mm-dd", "(Dateish:D: $separator?)", native<laid_out>},
    {"mm-dd-yyyy", "(Dateish:D: $separator?)", native<laid_out>},
    {"dd-mm-yyyy", "(Dateish:D: $separator?)", native<laid_out>},
    {"yyyy-mm", "(Dateish:D: $separator?)", native<laid_out>},
    {"mm-dd", "(Dateish:D: $separator?)", native<laid_out>},
    {"gist", "(Dateish:D:)", native<to_str>},
};
const MethodTable kMethodTable{CoreType::Dateish, kMethods};

constexpr Row kMoves[] = {{"later", "(Dateish:D: *@steps, *%)", native<move<1>>},
                          {"earlier", "(Dateish:D: *@steps, *%)", native<move<-1>>}};
const MethodTable kMoveTables[] = {{CoreType::Date, kMoves}, {CoreType::DateTime, kMoves}};

int64_t checked_year(Value year) { return checked_field("Year", year, -kMaxYear, kMaxYear); }

Date* days_later(const Date* date, Value days) {
  Date* later = copy_of(date);
  later->set_date(moved(date->date(), Day, days));
  return later;
}

}  // namespace

void Dateish::set_date(CivilDate date) {
  year = date.year;
  month = date.month;
  day = date.day;
}

Dateish* new_dateish(Value type, Arguments arguments) {
  auto* made = instantiate<Dateish>(type, arguments);
  const Value formatter = NamedArguments(arguments).take("formatter"_sym);
  if (!formatter.is_hole() && !is_type_object(formatter)) made->formatter.set(made, formatter);
  return made;
}

int64_t checked_field(std::string_view what, Value given, int64_t lowest, int64_t highest) {
  const Value field = to_int(given);
  if (field.is_small_int() && field.as_small_int() >= lowest && field.as_small_int() <= highest)
    return field.as_small_int();
  throw_exception(range_error(what, field, fmt::format("{}..{}", lowest, highest)));
}

CivilDate checked_date(Value year, Value month, Value day) {
  CivilDate date{checked_year(year), checked_field("Month", month, 1, 12), 0};
  const int64_t length = days_in_month(date.year, date.month);
  if (repr_of(decont(day)) == Repr::Code) day = call(day, {make_int(length)});
  date.day = has_core_shape(decont(day), CoreType::Whatever) ? length : checked_field("Day", day, 1, length);
  return date;
}

CivilDate checked_date_of(Value day_count) {
  return date_of(checked_field("Day count", day_count, -kMaxYear * 365, kMaxYear * 365));
}

std::optional<TimeUnit> find_time_unit(std::string_view name) {
  constexpr std::array<std::string_view, 7> kNames{"second", "minute", "hour", "day", "week", "month", "year"};
  if (name.ends_with('s')) name.remove_suffix(1);
  const auto* found = std::ranges::find(kNames, name);
  return found == kNames.end() ? std::nullopt : std::optional(static_cast<TimeUnit>(found - kNames.begin()));
}

CivilDate moved(CivilDate date, TimeUnit unit, Value amount) {
  const Value count = int_multiply(to_int(amount), make_int(unit == Week ? 7 : unit == Year ? 12 : 1));
  if (unit <= Week) return checked_date_of(int_add(make_int(day_count_of(date)), count));
  const Value months = int_add(make_int(date.year * 12 + date.month - 1), count);
  const int64_t year = checked_year(int_divide(months, make_int(12)));
  const int64_t month = floor_modulo(months.as_small_int(), 12) + 1;
  return {year, month, std::min(date.day, days_in_month(year, month))};
}

CivilDate truncated(CivilDate date, TimeUnit unit) {
  if (unit == Week) return date_of(day_count_of(date) - day_of_week(day_count_of(date)) + 1);
  return {date.year, unit == Year ? 1 : date.month, unit >= Month ? 1 : date.day};
}

Value add_to_dateish(Value a, Value b) {
  if (!is_dateish(a)) std::swap(a, b);
  if (const auto* date = try_as<Date>(a)) return is_a(b, CoreType::Int) ? days_later(date, b) : Value::hole();
  return has_core_shape(b, CoreType::Duration) ? moved(a.as<DateTime>(), Second, to_numeric(b)) : Value::hole();
}

Value subtract_from_dateish(Value a, Value b) {
  if (repr_of(a) == Repr::DateTime && repr_of(b) == Repr::DateTime) {
    return subtract_numbers(instant_of(a.as<DateTime>()), instant_of(b.as<DateTime>()));
  }
  return is_a(b, CoreType::Int) || has_core_shape(b, CoreType::Duration) ? add_to_dateish(a, negate_number(b))
                                                                         : Value::hole();
}

}  // namespace katachi
