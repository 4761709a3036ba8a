// DateTime: a day and a time of day, at a fixed offset from UTC.
// Roast: S32-temporal/DateTime.t, local.t, juliandate.t
#include <ctime>

#include "runtime/control/dynamics.h"
#include "runtime/core/any/failure.h"
#include "runtime/core/any/forward.h"
#include "runtime/core/any/identity.h"
#include "runtime/core/num/arithmetic.h"
#include "runtime/core/num/rational.h"
#include "runtime/core/str/text_parameter.h"
#include "runtime/core/time/dateish.h"
#include "runtime/core/time/instant.h"
#include "runtime/core/time/iso8601.h"
#include "runtime/dispatch/call.h"

namespace katachi {
namespace {

constexpr int64_t kMinute = 60;
constexpr int64_t kHour = 3600;

int64_t whole_second(DateTime* self) { return to_int64(self->second.get()); }

// Of the start of its minute.
Value posix_minute(const DateTime* time) {
  return int_add(int_multiply(make_int(time->day_count() - kPosixEpochDay), make_int(kSecondsPerDay)),
                 make_int(time->hour * kHour + time->minute * kMinute - time->timezone));
}

Value next_minute(const DateTime* time) { return int_add(posix_minute(time), make_int(kMinute)); }

int64_t checked_offset(Value given) { return checked_field("Timezone", given, -INT32_MAX, INT32_MAX); }
int64_t local_offset() { return checked_offset(find_dynamic("$*TZ"_sym)); }

// Keeps the time zone. In a leap second `posix` is that of the second after it.
DateTime* set_posix(DateTime* time, Value posix, bool is_leap_second) {
  const Value whole = to_int(round_to_int(posix, Rounding::Floor));
  const Value local = int_add(whole, make_int(time->timezone - (is_leap_second ? 1 : 0)));
  time->set_date(checked_date_of(int_add(int_divide(local, make_int(kSecondsPerDay)), make_int(kPosixEpochDay))));
  const int64_t seconds = int_modulo(local, make_int(kSecondsPerDay)).as_small_int();
  time->hour = seconds / kHour;
  time->minute = seconds / kMinute % kMinute;
  time->second.set(time,
                   add_numbers(subtract_numbers(posix, whole), make_int(seconds % kMinute + (is_leap_second ? 1 : 0))));
  return time;
}

DateTime* set_instant(DateTime* time, Value instant) {
  const auto [posix, is_leap_second] = posix_time_of(instant);
  return set_posix(time, posix, is_leap_second);
}

void set_time(DateTime* time, Value hour, Value minute, Value given_second) {
  time->hour = checked_field("Hour", hour, 0, 23);
  time->minute = checked_field("Minute", minute, 0, 59);
  const Value second = to_real(given_second);
  time->second.set(time, second);
  if (!(to_double(second) >= 0 && compare_reals(second, make_int(kMinute + 1)) < 0))
    throw_exception(range_error("Second", second, "^61"));
  if (whole_second(time) < kMinute) return;
  const Value next = next_minute(time);
  if (int_sign(int_modulo(next, make_int(kSecondsPerDay))) != 0)
    throw_exception(range_error("Second", second, "0..^60", "a leap second can occur only at 23:59"));
  if (!follows_leap_second(next)) {
    throw_exception(range_error(
        "Second", second, "0..^60",
        "There is no leap second on UTC " +
            iso_date(date_of(int_divide(next, make_int(kSecondsPerDay)).as_small_int() + kPosixEpochDay - 1))));
  }
}

DateTime* new_date_time(Value type, Arguments arguments, int64_t default_offset = 0) {
  NamedArguments options(arguments);
  const Value offset = options.take("timezone"_sym);
  if (type_of(type)->core != CoreType::None && !arguments.shape->names.empty()) {
    for (const char* name : {"year", "month", "day", "date", "hour", "minute", "second", "formatter"})
      options.take(intern(name));
    options.reject_rest();
  }
  auto* time = static_cast<DateTime*>(new_dateish(type, arguments));
  time->timezone = offset.is_hole() ? default_offset : checked_offset(offset);
  return time;
}

DateTime* from_fields(Value type, Value year, Value month, Value day, Value hour, Value minute, Value second,
                      Arguments arguments) {
  DateTime* time = new_date_time(type, arguments);
  time->set_date(checked_date(year, month, day));
  set_time(time, hour, minute, second);
  return time;
}

// Those fields that are not named stay as they are.
DateTime* set_named_fields(DateTime* time, Arguments arguments) {
  NamedArguments options(arguments);
  const auto field = [&](Symbol* name, Value otherwise) {
    return options.take(name).is_hole() ? otherwise : options.take(name);
  };
  time->set_date(checked_date(field("year"_sym, make_int(time->year)), field("month"_sym, make_int(time->month)),
                              field("day"_sym, make_int(time->day))));
  set_time(time, field("hour"_sym, make_int(time->hour)), field("minute"_sym, make_int(time->minute)),
           field("second"_sym, time->second.get()));
  return time;
}

DateTime* from_date(Value type, Date* date, Arguments arguments) {
  DateTime* time = new_date_time(type, arguments);
  time->set_date(date->date());
  return set_named_fields(time, arguments);
}

DateTime* from_names(Value type, Date* date, std::optional<Value> year, Arguments arguments) {
  if (date != nullptr) return from_date(type, date, arguments);
  if (!year)
    throw_message(fmt::format("Cannot call {}.new with no {}", type_of(type)->name->text,
                              arguments.shape->names.empty() ? "parameters" : "year"));
  DateTime* time = new_date_time(type, arguments);
  time->set_date({0, 1, 1});
  return set_named_fields(time, arguments);
}

DateTime* from_number(Value type, Value number, Arguments arguments) {
  if (!arguments.named("year"_sym).is_hole())
    throw_message("DateTime.new takes either a time or the fields of one, not both");
  DateTime* time = new_date_time(type, arguments);
  return has_core_shape(number, CoreType::Instant) ? set_instant(time, number)
                                                   : set_posix(time, to_real(number), false);
}

DateTime* from_text(Value type, Str* text, Arguments arguments) {
  const std::string ascii = iso_text(text);
  std::string_view rest = ascii;
  const std::optional<CivilDate> date = read_iso_date(rest);
  const std::optional<IsoTime> clock = read_iso_time(rest);
  if (!date || !clock) {
    throw_typed("X::Temporal::InvalidFormat",
                {{"invalid-str", plain_str(text)},
                 {"target", make_str("DateTime")},
                 {"format", make_str("an ISO 8601 timestamp (yyyy-mm-ddThh:mm:ssZ or yyyy-mm-ddThh:mm:ss+01:00)")}});
  }
  const auto [hour, minute, second, offset] = *clock;
  DateTime* time = new_date_time(type, arguments, offset.value_or(0));
  if (offset && !arguments.named("timezone"_sym).is_hole() && (ascii.back() | ' ') != 'z')
    throw_typed("X::DateTime::TimezoneClash");
  time->set_date(*date);
  set_time(time, make_int(hour), make_int(minute), second);
  return time;
}

DateTime* now(Value type, Arguments arguments) {
  return set_instant(new_date_time(type, arguments, local_offset()), current_instant());
}

DateTime* clone(DateTime* self, std::optional<Value> offset, std::optional<Value> formatter, Arguments arguments) {
  DateTime* copy = copy_of(self);
  if (offset) copy->timezone = checked_offset(*offset);
  if (formatter) copy->formatter.set(copy, is_type_object(*formatter) ? Value::small_int(0) : *formatter);
  return set_named_fields(copy, arguments);
}

DateTime* in_timezone(DateTime* self, Value offset) {
  DateTime* copy = copy_of(self);
  copy->timezone = checked_offset(offset);
  return set_posix(copy, add_numbers(posix_minute(self), self->second.get()), whole_second(self) == kMinute);
}

DateTime* in_utc(DateTime* self) { return in_timezone(self, make_int(0)); }
DateTime* in_local_time(DateTime* self) { return in_timezone(self, make_int(local_offset())); }

DateTime* truncated_to(DateTime* self, Text name) {
  const std::optional<TimeUnit> unit = find_time_unit(to_utf8(name));
  if (!unit) throw_message(fmt::format("Cannot truncate {} object to '{}'", type_of(self)->name->text, to_utf8(name)));
  DateTime* copy = copy_of(self);
  copy->second.set(copy, make_int(unit == TimeUnit::Second ? whole_second(self) : 0));
  if (*unit >= TimeUnit::Hour) copy->minute = 0;
  if (*unit >= TimeUnit::Day) copy->hour = 0;
  copy->set_date(truncated(self->date(), *unit));
  return copy;
}

int64_t hour_of(DateTime* self) { return self->hour; }
int64_t minute_of(DateTime* self) { return self->minute; }
Value second_of(DateTime* self) { return self->second.get(); }
int64_t offset_of(DateTime* self) { return self->timezone; }

template <int64_t kUnit>
Value offset_in(DateTime* self) {
  return make_rat({make_int(self->timezone), make_int(kUnit)});
}

Value posix(DateTime* self, std::optional<bool> ignores_zone, bool is_real) {
  const Value second = is_real ? self->second.get() : make_int(whole_second(self));
  return add_numbers(int_add(posix_minute(self), make_int(ignores_zone == true ? int64_t{self->timezone} : 0)), second);
}

Value day_fraction(DateTime* self) {
  const bool has_leap_second =
      follows_leap_second(int_multiply(make_int(self->day_count() + 1 - kPosixEpochDay), make_int(kSecondsPerDay)));
  return divide_numbers(add_numbers(make_int(self->hour * kHour + self->minute * kMinute), self->second.get()),
                        make_int(kSecondsPerDay + (has_leap_second ? 1 : 0)));
}

Value modified_julian_date(DateTime* self) {
  return add_numbers(make_int(in_utc(self)->day_count()), day_fraction(in_utc(self)));
}
Value julian_date(DateTime* self) {
  return add_numbers(modified_julian_date(self), make_rat({make_int(4'800'001), make_int(2)}));
}
std::string clock_text(DateTime* self) {
  return two_digits(self->hour) + ":" + two_digits(self->minute) + ":" + two_digits(whole_second(self));
}

std::string iso_date_time(DateTime* self) {
  constexpr int64_t kMicroseconds = 1'000'000;
  std::string text = iso_date(self->date()) + "T" + clock_text(self);
  if (const Value rest = subtract_numbers(self->second.get(), make_int(whole_second(self))); truthy(rest)) {
    const int64_t rounded = to_int64(round_to_int(multiply_numbers(rest, make_int(kMicroseconds)), Rounding::Round));
    text += fmt::format(".{:06}", std::min(rounded, kMicroseconds - 1));
  }
  const int64_t offset = std::abs(self->timezone);
  if (offset == 0) return text + "Z";
  return fmt::format("{}{}{:02}:{:02}", text, self->timezone < 0 ? '-' : '+', offset / kHour,
                     offset / kMinute % kMinute);
}

Str* as_str(DateTime* self) {
  return self->formatter.get().is_object() ? to_str(call(self->formatter.get(), {self}))
                                           : make_str(iso_date_time(self));
}

std::string as_source(DateTime* self) {
  const auto [year, month, day] = self->date();
  const std::string zone = self->timezone == 0 ? "" : fmt::format(",:timezone({})", int64_t{self->timezone});
  return fmt::format("{}.new({},{},{},{},{},{}{})", type_of(self)->name->text, year, month, day, hour_of(self),
                     minute_of(self), to_utf8(to_str(self->second.get())), zone);
}

Value as_instant(DateTime* self) { return instant_of(self); }
Value which(DateTime* self) { return identity_by_value(self, as_source(self)); }
bool accepts(DateTime* self, Value topic) { return repr_of(topic) == Repr::DateTime && numbers_equal(self, topic); }
Value itself(Value self) { return self; }

constexpr Row kMethods[] = {
    {"new", "(DateTime: $year, $month, $day, $hour, $minute, $second, *%)", native<from_fields>},
    {"new", "(DateTime: Date:D :$date, :$year, *%)", native<from_names>},
    {"new", "(DateTime: Date:D $date, *%)", native<from_date>},
    {"new", "(DateTime: Numeric:D $posix, *%)", native<from_number>},
    {"new", "(DateTime: IntStr:D $posix, *%)", native<from_number>},
    {"new", "(DateTime: RatStr:D $posix, *%)", native<from_number>},
    {"new", "(DateTime: Str:D $text, *%)", native<from_text>},
    {"bless", "(DateTime: Date:D :$date, :$year, *%)", native<from_names>},
    {"now", "(DateTime: *%)", native<now>},
    {"clone", "(DateTime:D: :$timezone, :$formatter, *%)", native<clone>},
    {"in-timezone", "(DateTime:D: Cool:D $offset)", native<in_timezone>},
    {"utc", "(DateTime:D:)", native<in_utc>},
    {"local", "(DateTime:D:)", native<in_local_time>},
    {"truncated-to", "(DateTime:D: Cool:D $unit)", native<truncated_to>},
    {"hour", "(DateTime:D:)", native<hour_of>},
    {"minute", "(DateTime:D:)", native<minute_of>},
    {"second", "(DateTime:D:)", native<second_of>},
    {"whole-second", "(DateTime:D:)", native<whole_second>},
    {"timezone", "(DateTime:D:)", native<offset_of>},
    {"offset", "(DateTime:D:)", native<offset_of>},
    {"offset-in-minutes", "(DateTime:D:)", native<offset_in<kMinute>>},
    {"offset-in-hours", "(DateTime:D:)", native<offset_in<kHour>>},
    {"posix", "(DateTime:D: $ignore-timezone?, :$real)", native<posix>},
    {"day-fraction", "(DateTime:D:)", native<day_fraction>},
    {"modified-julian-date", "(DateTime:D:)", native<modified_julian_date>},
    {"julian-date", "(DateTime:D:)", native<julian_date>},
    {"hh-mm-ss", "(DateTime:D:)", native<clock_text>},
    {"Str", "(DateTime:D:)", native<as_str>},
    {"raku", "(DateTime:D:)", native<as_source>},
    {"Instant", "(DateTime:D:)", native<as_instant>},
    {"Numeric", "(DateTime:D:)", native<as_instant>},
    {"Real", "(DateTime:D:)", native<as_instant>},
    {"WHICH", "(DateTime:D:)", native<which>},
    {"ACCEPTS", "(DateTime:D: $topic)", native<accepts>},
    {"DateTime", "(DateTime:)", native<itself>},
};
const MethodTable kMethodTable{CoreType::DateTime, kMethods};

Value system_offset() {
  const time_t now = time(nullptr);
  tm local{};
  localtime_r(&now, &local);
  return make_scalar(plain_descriptor(), make_int(local.tm_gmtoff));
}

constexpr TermRow kTerms[] = {{"$*TZ", system_offset}};
const TermTable kTermTable{kTerms};

}  // namespace

// Seconds are those of an atomic clock, so leap seconds count. Longer units move the hands of a wall clock.
DateTime* moved(const DateTime* time, TimeUnit unit, Value amount) {
  DateTime* copy = copy_of(time);
  if (unit == TimeUnit::Second) return set_instant(copy, add_numbers(instant_of(time), amount));
  if (unit < TimeUnit::Day) {
    set_posix(
        copy,
        int_add(posix_minute(time), int_multiply(to_int(amount), make_int(unit == TimeUnit::Hour ? kHour : kMinute))),
        false);
    copy->second.set(copy, time->second.get());
  } else {
    copy->set_date(moved(time->date(), unit, amount));
  }
  if (whole_second(copy) == kMinute && !follows_leap_second(next_minute(copy))) {
    copy->second.set(copy, subtract_numbers(copy->second.get(), make_int(1)));
  }
  return copy;
}

DateTime* date_time_at(Value instant) { return set_instant(make<DateTime>(CoreType::DateTime), instant); }
DateTime* current_date_time() { return in_local_time(date_time_at(current_instant())); }

Value instant_of(const DateTime* time) {
  return instant_from_posix(add_numbers(posix_minute(time), time->second.get()),
                            to_int64(time->second.get()) == kMinute);
}

}  // namespace katachi
