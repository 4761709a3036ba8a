// Date.
// Roast: S32-temporal/Date.t
#include "runtime/core/any/forward.h"
#include "runtime/core/any/identity.h"
#include "runtime/core/str/text_parameter.h"
#include "runtime/core/time/dateish.h"
#include "runtime/core/time/iso8601.h"
#include "runtime/dispatch/call.h"

namespace katachi {
namespace {

Dateish* make_date(Value type, CivilDate date, Arguments arguments) {
  if (type_of(type)->core != CoreType::None) {
    NamedArguments options(arguments);
    for (const Symbol* name : {"year"_sym, "month"_sym, "day"_sym, "formatter"_sym}) options.take(name);
    options.reject_rest();
  }
  Dateish* made = new_dateish(type, arguments);
  made->set_date(date);
  return made;
}

Dateish* from_fields(Value type, Value year, Value month, Value day, Arguments arguments) {
  return make_date(type, checked_date(year, month, day), arguments);
}

Dateish* from_names(Value type, std::optional<Value> year, std::optional<Value> month, std::optional<Value> day,
                    Arguments arguments) {
  if (!year)
    throw_message(fmt::format("Cannot call {}.new with no {}", type_of(type)->name->text,
                              arguments.shape->names.empty() ? "parameters" : "year"));
  return from_fields(type, *year, month.value_or(make_int(1)), day.value_or(make_int(1)), arguments);
}

Dateish* from_text(Value type, Str* text, Arguments arguments) {
  const std::string ascii = iso_text(text);
  std::string_view rest = ascii;
  if (const std::optional<CivilDate> date = read_iso_date(rest); date && rest.empty())
    return make_date(type, *date, arguments);
  throw_typed("X::Temporal::InvalidFormat", {{"invalid-str", plain_str(text)}, {"format", make_str("yyyy-mm-dd")}});
}

Dateish* from_dateish(Value type, Value other, Arguments arguments) {
  const auto field = [other](Symbol* name) { return call_method(name, {other}); };
  return from_fields(type, field("year"_sym), field("month"_sym), field("day"_sym), arguments);
}

Dateish* from_instant(Value type, Value instant, Arguments arguments) {
  return make_date(type, date_time_at(instant)->date(), arguments);
}
Dateish* from_day_count(Value type, Value count, Arguments arguments) {
  return make_date(type, checked_date_of(count), arguments);
}
Dateish* today(Value type, Arguments arguments) { return make_date(type, current_date_time()->date(), arguments); }

Date* on_date(const Date* model, CivilDate date) {
  Date* copy = copy_of(model);
  copy->set_date(date);
  return copy;
}

Date* clone(Date* self, std::optional<Value> year, std::optional<Value> month, std::optional<Value> day,
            std::optional<Value> formatter) {
  Date* copy = on_date(self, checked_date(year.value_or(make_int(self->year)), month.value_or(make_int(self->month)),
                                          day.value_or(make_int(self->day))));
  if (formatter) copy->formatter.set(copy, is_type_object(*formatter) ? Value::small_int(0) : *formatter);
  return copy;
}

template <int kDays>
Date* step(Date* self) {
  return on_date(self, date_of(self->day_count() + kDays));
}

Date* first_in_month(Date* self) { return on_date(self, {self->year, self->month, 1}); }
Date* last_in_month(Date* self) {
  return on_date(self, {self->year, self->month, days_in_month(self->year, self->month)});
}

Date* truncated_to(Date* self, Text name) {
  const std::optional<TimeUnit> unit = find_time_unit(to_utf8(name));
  if (!unit || *unit < TimeUnit::Day)
    throw_message(fmt::format("Cannot truncate {} object to '{}'", type_of(self)->name->text, to_utf8(name)));
  return on_date(self, truncated(self->date(), *unit));
}

Str* as_str(Date* self) {
  return self->formatter.get().is_object() ? to_str(call(self->formatter.get(), {self}))
                                           : make_str(iso_date(self->date()));
}

std::string as_source(Date* self) {
  const auto [year, month, day] = self->date();
  return fmt::format("{}.new({},{},{})", type_of(self)->name->text, year, month, day);
}

int64_t day_count(Date* self) { return self->day_count(); }
Value which(Date* self) { return identity_by_value(self, std::to_string(self->day_count())); }
bool accepts(Date* self, Value topic) {
  return is_dateish(topic) && topic.as<Dateish>()->day_count() == self->day_count();
}
Value itself(Value self) { return self; }

Value as_date_time(Value self) {
  return is_type_object(self) ? type_object(CoreType::DateTime)
                              : call_method("new"_sym, {type_object(CoreType::DateTime), self});
}

constexpr Row kMethods[] = {
    {"new", "(Date: $year, $month, $day, *%)", native<from_fields>},
    {"new", "(Date: :$year, :$month, :$day, *%)", native<from_names>},
    {"new", "(Date: Str:D $text, *%)", native<from_text>},
    {"new", "(Date: Dateish:D $date, *%)", native<from_dateish>},
    {"new", "(Date: Instant:D $instant, *%)", native<from_instant>},
    {"bless", "(Date: :$year, :$month, :$day, *%)", native<from_names>},
    {"new-from-daycount", "(Date: $count, *%)", native<from_day_count>},
    {"today", "(Date: *%)", native<today>},
    {"clone", "(Date:D: :$year, :$month, :$day, :$formatter)", native<clone>},
    {"succ", "(Date:D:)", native<step<1>>},
    {"pred", "(Date:D:)", native<step<-1>>},
    {"first-date-in-month", "(Date:D:)", native<first_in_month>},
    {"last-date-in-month", "(Date:D:)", native<last_in_month>},
    {"truncated-to", "(Date:D: Cool:D $unit)", native<truncated_to>},
    {"Str", "(Date:D:)", native<as_str>},
    {"raku", "(Date:D:)", native<as_source>},
    {"Int", "(Date:D:)", native<day_count>},
    {"Real", "(Date:D:)", native<day_count>},
    {"Numeric", "(Date:D:)", native<day_count>},
    {"WHICH", "(Date:D:)", native<which>},
    {"ACCEPTS", "(Date:D: $topic)", native<accepts>},
    {"Date", "(Date:)", native<itself>},
    {"DateTime", "(Date:)", native<as_date_time>},
};
const MethodTable kMethodTable{CoreType::Date, kMethods};

Value as_date(Value self) {
  return is_type_object(self) ? type_object(CoreType::Date)
                              : call_method("new"_sym, {type_object(CoreType::Date), self});
}

constexpr Row kToDate[] = {{"Date", "(Any:)", native<as_date>}};
const MethodTable kToDateTables[] = {{CoreType::Str, kToDate}, {CoreType::DateTime, kToDate}};

constexpr Row kStrMethods[] = {{"DateTime", "(Str:)", native<as_date_time>}};
const MethodTable kStrTable{CoreType::Str, kStrMethods};

constexpr Row kInstantMethods[] = {{"Date", "(Instant:D:)", native<as_date>},
                                   {"DateTime", "(Instant:D:)", native<as_date_time>}};
const MethodTable kInstantTable{CoreType::Instant, kInstantMethods};

}  // namespace
}  // namespace katachi
