// What a Range can tell without being iterated. Roast: S02-types/range.t, S03-operators/range-basic.t
#include <cmath>

#include <algorithm>
#include "runtime/core/any/compare.h"
#include "runtime/core/list/operands.h"
#include "runtime/core/list/range.h"
#include "runtime/core/list/report.h"
#include "runtime/core/list/subscript.h"
#include "runtime/core/num/arithmetic.h"
#include "runtime/core/num/random.h"

namespace katachi {
namespace {

Value min(Range* self) { return self->min.get(); }
Value max(Range* self) { return self->max.get(); }
bool excludes_min(Range* self) { return self->excludes_min(); }
bool excludes_max(Range* self) { return self->excludes_max(); }
List* bounds(Range* self) { return make_list(std::array{min(self), max(self)}); }
bool is_int(Range* self) { return repr_of(min(self)) == Repr::Int && repr_of(max(self)) == Repr::Int; }
bool is_real(Value value) { return !is_type_object(value) && is_a(value, CoreType::Real); }
Value first_integer(Range* self) { return add_values(min(self), make_int(self->excludes_min() ? 1 : 0)); }
Value last_integer(Range* self) { return add_values(max(self), make_int(self->excludes_max() ? -1 : 0)); }
List* as_list(Range* self) { return make_list_from(iterate_range(self)); }

Value integer_count(Range* self) {
  const Value count = add_values(subtract_numbers(last_integer(self), first_integer(self)), make_int(1));
  return compare_values(count, make_int(0)) < 0 ? make_int(0) : count;
}

Value elems(Range* self) {
  if (is_int(self)) return integer_count(self);
  if (is_infinite(self)) {
    return compare_values(min(self), max(self)) > 0 ? make_int(0) : make_failure(lazy_error(".elems"));
  }
  const std::optional<IntegerSpan> span = integer_span(self);
  return make_int(span ? span->count : int64_t{collect(iterate_range(self))->size});
}

Value numeric(Range* self) {
  return is_infinite(self) && compare_values(min(self), max(self)) <= 0 ? make_num(HUGE_VAL) : elems(self);
}

bool is_not_empty(Range* self) { return !iterate_range(self)->pull(Want::Value).is_end(); }

bool has_int_bounds(Range* self) {
  return is_real(min(self)) && is_real(max(self)) && !is_infinite(self) &&
         numbers_equal(round_to_int(to_real(min(self)), Rounding::Floor), min(self));
}

List* int_bounds(Range* self) {
  if (!has_int_bounds(self)) throw_message("Cannot determine integer bounds");
  const Value floor = round_to_int(to_real(max(self)), Rounding::Floor);
  const bool is_cut = self->excludes_max() && numbers_equal(floor, max(self));
  const Value first = round_to_int(first_integer(self), Rounding::Floor);
  return make_list(std::array{first, add_values(floor, make_int(is_cut ? -1 : 0))});
}

Value sum(Range* self) {
  if (is_infinite(self)) return add_values(min(self), max(self));
  if (!has_int_bounds(self)) return call_method("sum"_sym, {as_list(self)});
  const std::span<const Value> ends = int_bounds(self)->reified();
  const Value twice = multiply_numbers(integer_count(make_range(ends[0], ends[1], 0)), add_values(ends[0], ends[1]));
  return call("infix:<div>"_op, {twice, make_int(2)});
}

bool assign_int_bounds(Range* self, Raw first, Raw last) {
  if (!has_int_bounds(self)) return false;
  assign_to_places(std::array{first.value, last.value}, int_bounds(self));
  return true;
}

List* minmax(Range* self) {
  if (is_int(self)) return int_bounds(self);
  if (self->excludes != 0) throw_message("Cannot return minmax on Range with excluded ends");
  return bounds(self);
}

Value at_position(Range* self, int64_t index) {
  if (index < 0) return make_failure(index_error(make_int(index)));
  if (repr_of(min(self)) != Repr::Int || !is_real(max(self))) return element_at(as_list(self), index, Want::Value);
  const Value element = add_values(first_integer(self), make_int(index));
  return compare_values(element, max(self)) < (self->excludes_max() ? 0 : 1) ? element : nil();
}

bool has_position(Range* self, int64_t index) { return index >= 0 && !is_nil(at_position(self, index)); }

Value reverse(Range* self) {
  const std::optional<IntegerSpan> span = integer_span(self);
  if (is_infinite(self) && !is_not_empty(self)) return make_seq_of(make_list({}));
  if (repr_of(max(self)) == Repr::Int && is_infinity(min(self)) && to_double(min(self)) < 0) {
    return call("infix:<...>"_op,
                {make_list(std::array{last_integer(self), add_values(last_integer(self), make_int(-1))}), whatever()});
  }
  if (!span) return call_method("reverse"_sym, {as_list(self)});
  return make_seq(iterate_integers({span->first + span->count - 1, span->count}, -1));
}

// The value as a Real, or a hole if it is none.
Value as_real(Value value) {
  if (!value.is_object()) return value;
  if (is_type_object(value) || (!is_a(value, CoreType::Cool) && !is_a(value, CoreType::Numeric))) return Value::hole();
  const Value number = decont(call_method("Numeric"_sym, {value}));
  if (!is_defined(number)) return Value::hole();
  const auto* complex = try_as<Complex>(number);
  if (complex == nullptr) return number;
  constexpr double kTolerance = 1e-15;
  return std::abs(complex->im) < kTolerance ? make_num(complex->re) : Value::hole();
}

// How `value` lies to one end of the range. A numeric range compares numbers, and one of strings compares strings.
std::partial_ordering order_to_end(Range* self, Value value, Value end) {
  if (is_real(min(self)) && is_real(max(self))) {
    const Value number = as_real(value);
    if (!number.is_hole()) return compare_reals(number, end);
    if (is_a(value, CoreType::Cool)) return std::partial_ordering::unordered;
  }
  const bool compares_text = has_core_shape(min(self), CoreType::Str) && !is_infinity(end);
  return (compares_text ? str_compare(to_str(value), to_str(end)) : compare_values(value, end)) <=> 0;
}

bool accepts(Range* self, Value topic) {
  if (is_type_object(topic)) return false;
  const auto* inner = try_as<Range>(topic);
  const Value low = inner ? inner->min.get() : topic;
  const std::partial_ordering from_min = order_to_end(self, low, min(self));
  const std::partial_ordering to_max = order_to_end(self, inner ? inner->max.get() : topic, max(self));
  // Only the whole line holds a range between NaNs.
  if (inner != nullptr && is_real(low) && from_min == std::partial_ordering::unordered) {
    return to_double(min(self)) == -HUGE_VAL && to_double(max(self)) == HUGE_VAL;
  }
  const bool may_equal_min = !self->excludes_min() || (inner != nullptr && inner->excludes_min());
  const bool may_equal_max = !self->excludes_max() || (inner != nullptr && inner->excludes_max());
  return (may_equal_min ? from_min >= 0 : from_min > 0) && (may_equal_max ? to_max <= 0 : to_max < 0);
}

std::string joined_ends(Range* self, const std::string& from, const std::string& to) {
  return from + (self->excludes_min() ? "^" : "") + ".." + (self->excludes_max() ? "^" : "") + to;
}

std::string source_text(Range* self) {
  if (min(self) == make_int(0) && self->excludes == kExcludesMax && is_int(self))
    return "^" + to_utf8(to_raku(max(self)));
  return joined_ends(self, to_utf8(to_raku(min(self))), to_utf8(to_raku(max(self))));
}

Value as_str(Range* self) {
  if (!is_infinite(self)) return to_str(as_list(self));
  const auto show = [](Value end) { return is_infinity(end) ? "*" : to_utf8(to_str(end)); };
  return make_str(joined_ends(self, show(min(self)), show(max(self))));
}

Value random_within(Range* self) {
  if (!is_real(min(self)) || !is_real(max(self)))
    return failure_saying("Can only get a random value on Real values, did you mean .pick?");
  const double from = to_double(min(self));
  const double to = to_double(max(self));
  if (is_infinite(self) || !(from < to))
    return failure_saying("Can only get a random value from a finite range that is not empty");
  while (true) {
    const double number = from + random_unit() * (to - from);
    const bool is_excluded = (self->excludes_min() && number == from) || (self->excludes_max() && number == to);
    if (!is_excluded) return make_num(number);
    if (self->excludes_min() && self->excludes_max() && std::nextafter(from, to) == to) {
      return failure_saying("No number lies between the ends of this range");
    }
  }
}

// With a routine to compare by, it is the elements that count and not the ends.
Value by_elements(Range* self, Arguments arguments, Callee method) {
  ArgumentBuilder builder;
  builder.add(as_list(self));
  builder.add_all(arguments, 1);
  return call_method(method.code->info->name, builder.finish());
}

template <bool kIsMax>
Value reported_end(Range* self, Arguments arguments, Callee method) {
  if (arguments.shape->positional > 1 || !arguments.named("by"_sym).is_hole())
    return by_elements(self, arguments, method);
  const ReportAdverb asked = read_report(arguments, kIsMax ? "max" : "min");
  const Value end = kIsMax ? max(self) : min(self);
  if (!asked.is_on) return end;
  return reported(asked.report, kIsMax ? add_values(numeric(self), make_int(-1)) : make_int(0), end);
}

Value last_element(Range* self) {
  if (!is_int(self)) return call_method("tail"_sym, {make_seq(iterate_range(self))});
  return is_not_empty(self) ? last_integer(self) : nil();
}

Value last_elements(Range* self, Value count) {
  const std::optional<IntegerSpan> span = integer_span(self);
  if (!span) return call_method("tail"_sym, {make_seq(iterate_range(self)), count});
  const int64_t kept = std::clamp<int64_t>(count_argument(count, make_int(span->count)), 0, span->count);
  return make_seq(iterate_integers({span->first + span->count - kept, kept}, 1));
}

bool in_range(Range* self, Value got, Str* what) {
  if (accepts(self, got)) return true;
  throw_typed("X::OutOfRange",
              {{"what", what ? what : "Value"_sym->str}, {"got", to_raku(got)}, {"range", to_gist(self)}});
}

Capture* as_capture(Range* self) {
  ArgumentBuilder builder;
  for (Symbol* name : {"min"_sym, "max"_sym, "excludes-min"_sym, "excludes-max"_sym, "infinite"_sym, "is-int"_sym}) {
    builder.add_named(name, call_method(name, {self}));
  }
  return Capture::from(builder.finish());
}

[[noreturn]] Value refuse_assignment(Range* self) { throw_typed("X::Assignment::RO", {{"value", self}}); }

constexpr Row kMethods[] = {
    {"min", "(Range:D:)", native<min>},
    {"max", "(Range:D:)", native<max>},
    {"min", "(Range:D: |)", native<reported_end<false>>},
    {"max", "(Range:D: |)", native<reported_end<true>>},
    {"minmax", "(Range:D: |)", native<by_elements>},
    {"excludes-min", "(Range:D:)", native<excludes_min>},
    {"excludes-max", "(Range:D:)", native<excludes_max>},
    {"bounds", "(Range:D:)", native<bounds>},
    {"int-bounds", "(Range:D:)", native<int_bounds>},
    {"int-bounds", "(Range:D: $first is rw, $last is rw)", native<assign_int_bounds>},
    {"minmax", "(Range:D:)", native<minmax>},
    {"is-int", "(Range:D:)", native<is_int>},
    {"infinite", "(Range:D:)", native<is_infinite>},
    {"is-lazy", "(Range:D:)", native<is_infinite>},
    {"elems", "(Range:D:)", native<elems>},
    {"Numeric", "(Range:D:)", native<numeric>},
    {"Bool", "(Range:D:)", native<is_not_empty>},
    {"sum", "(Range:D:)", native<sum>},
    {"list", "(Range:D:)", native<as_list>},
    {"iterator", "(Range:D:)", native<iterate_range>},
    {"tail", "(Range:D:)", native<last_element>},
    {"tail", "(Range:D: $count)", native<last_elements>},
    {"reverse", "(Range:D:)", native<reverse>},
    {"AT-POS", "(Range:D: Int() $index)", native<at_position>},
    {"EXISTS-POS", "(Range:D: Int() $index)", native<has_position>},
    {"ACCEPTS", "(Range:D: $topic)", native<accepts>},
    {"Str", "(Range:D:)", native<as_str>},
    {"gist", "(Range:D:)", native<source_text>},
    {"raku", "(Range:D:)", native<source_text>},
    {"in-range", "(Range:D: $got, Str() $what?)", native<in_range>},
    {"Capture", "(Range:D:)", native<as_capture>},
    {"ASSIGN-POS", "(Range:D: |)", native<refuse_assignment>},
    {"rand", "(Range:D:)", native<random_within>},
};
const MethodTable kMethodTable{CoreType::Range, kMethods};

}  // namespace
}  // namespace katachi
