// Making Ranges and iterating them. Roast: S02-types/range.t, S03-operators/range.t
#include "runtime/core/list/range.h"

#include <cmath>

#include "runtime/core/any/compare.h"
#include "runtime/core/list/operands.h"
#include "runtime/core/num/arithmetic.h"
#include "runtime/core/num/integer.h"
#include "runtime/core/num/step.h"

namespace katachi {
namespace {

struct IntegerRange : Iterator {
  Count next;
  Count remaining;
  Count step;

  Value pull(Want /*want*/) {
    if (remaining == 0) return Value::end();
    const int64_t value = next;
    next = value + step;
    remaining -= 1;
    return Value::small_int(value);
  }
  void push_all(List* target, Want want) {
    reserve_elements(target, remaining);
    while (remaining > 0) append_element(target, pull(want));
  }
  void sink_all() { remaining = 0; }
  int64_t count_only() const { return remaining; }
};

struct SuccessorRange : Iterator {
  HeapValue next;
  Field<const Range> range;
  Count has_no_end;

  Value pull(Want /*want*/) {
    const Value value = next.get();
    if (has_no_end == 0 && compare_values(value, range->max.get()) >= (range->excludes_max() ? 0 : 1)) {
      return Value::end();
    }
    next.set(this, value.is_small_int() ? make_int(value.as_small_int() + 1) : increment(value));
    return value;
  }
  bool is_lazy() const { return is_infinite(range.get()); }
};

// Between strings of one length, each position counts on its own, from its first character to its last.
struct Odometer : Iterator {
  Field<Str> first;
  Field<Str> last;
  Field<ValueBuffer> current;  // code points; null at the end

  Value pull(Want /*want*/) {
    if (!current) return Value::end();
    ValueList characters;
    for (size_t i = 0; i < first->size(); ++i) characters.push_back(call_method("chr"_sym, {current->get(i)}));
    advance();
    return concatenate(characters);
  }
  void advance() {
    for (size_t i = first->size(); i-- > 0;) {
      const int64_t at = current->get(i).as_small_int();
      const bool carries = at == last->at(i);
      current->set(i, Value::small_int(carries ? first->at(i) : at + (at < last->at(i) ? 1 : -1)));
      if (!carries) return;
    }
    current.set(this, nullptr);
  }
};

struct StringSuccessors : Iterator {
  HeapValue next;
  Field<Str> last;

  Value pull(Want /*want*/) {
    const Value value = next.get();
    if (value.is_end()) return value;
    const Str* text = value.as<Str>();
    if (text->size() > last->size() || str_compare(text, last.get()) > 0) return Value::end();
    next.set(this, str_equal(text, last.get()) ? Value::end() : increment(value));
    return value;
  }
};

struct WithoutString : Adapter {
  Field<Str> unwanted;

  Value pull(Want want) const {
    const Value item = source->pull(want);
    return !item.is_end() && str_equal(item.as<Str>(), unwanted.get()) ? source->pull(want) : item;
  }
};

Iterator* without(Iterator* source, Str* unwanted) {
  auto* rest = make_adapter<WithoutString>(source);
  rest->unwanted.set(rest, unwanted);
  return rest;
}

Iterator* iterate_string_range(const Range* range, Str* min, Str* max) {
  if (str_compare(min, max) > 0) return iterate_list(make_list({}));
  Iterator* strings = iterate_strings(min, max);
  if (range->excludes_min()) strings = without(strings, min);
  return range->excludes_max() ? without(strings, max) : strings;
}

Value endpoint(Value value, double for_whatever) {
  value = decont(value);
  if (value.is_small_int()) return value;
  if (has_core_shape(value, CoreType::Whatever)) return make_num(for_whatever);
  const Repr repr = repr_of(value);
  if (repr == Repr::Range || repr == Repr::Seq || repr == Repr::Complex) {
    throw_typed("X::Range::InvalidArg", {{"got", value}});
  }
  if (repr == Repr::Failure) sink(value);
  return repr == Repr::List || repr == Repr::Hash || repr == Repr::Match ? to_numeric(value) : value;
}

template <int kExcludes>
Range* range_operator(Value min, Value max) {
  return make_range(min, max, kExcludes);
}

Range* up_to(Value limit) {
  return make_range(Value::small_int(0), limit.is_small_int() ? limit : to_numeric(limit), kExcludesMax);
}

Range* new_range(Value /*type*/, Value min, Value max, bool excludes_min, bool excludes_max) {
  return make_range(min, max, (excludes_min ? kExcludesMin : 0) | (excludes_max ? kExcludesMax : 0));
}

constexpr Row kSubs[] = {
    {"infix:<..>", "($min, $max)", native<range_operator<0>>, Primitive::Range},
    {"infix:<^..>", "($min, $max)", native<range_operator<kExcludesMin>>, Primitive::RangeExcludeMin},
    {"infix:<..^>", "($min, $max)", native<range_operator<kExcludesMax>>, Primitive::RangeExcludeMax},
    {"infix:<^..^>", "($min, $max)", native<range_operator<kExcludesMin | kExcludesMax>>, Primitive::RangeExcludeBoth},
    {"prefix:<^>", "($limit)", native<up_to>, Primitive::UpTo},
};
const SubTable kSubTable{kSubs};

constexpr Row kMethods[] = {{"new", "(Range: $min, $max, :$excludes-min, :$excludes-max)", native<new_range>}};
const MethodTable kMethodTable{CoreType::Range, kMethods};

}  // namespace

Range* make_range(Value min, Value max, int excludes) {
  min = endpoint(min, -HUGE_VAL);
  max = endpoint(max, HUGE_VAL);
  if (!max.is_small_int() && is_a(min, CoreType::Real) && !is_a(max, CoreType::Real) && !is_infinity(min)) {
    max = to_numeric(max);
  }
  auto* range = make<Range>(CoreType::Range);
  range->min.set(range, min);
  range->max.set(range, max);
  range->excludes = excludes;
  return range;
}

Value range_arithmetic(char op, Value a, Value b) {
  if (repr_of(b) == Repr::Range && (op == '+' || op == '*')) std::swap(a, b);
  const auto* range = try_as<Range>(a);
  if (range == nullptr || is_type_object(b) || !is_a(b, CoreType::Real)) return Value::hole();
  const auto apply = op == '+'   ? add_numbers
                     : op == '-' ? subtract_numbers
                     : op == '*' ? multiply_numbers
                                 : divide_numbers;
  // A copy keeps any roles that are mixed in.
  auto* result = static_cast<Range*>(heap::clone(range));
  result->min.set(result, apply(range->min.get(), b));
  result->max.set(result, apply(range->max.get(), b));
  return result;
}

bool is_infinity(Value value) {
  return !is_type_object(value) && repr_of(value) == Repr::Num && std::isinf(to_double(value));
}

bool is_infinite(const Range* range) { return is_infinity(range->max.get()) || is_infinity(range->min.get()); }

std::optional<IntegerSpan> integer_span(const Range* range) {
  Value min = range->min.get();
  Value max = range->max.get();
  bool excludes_max = range->excludes_max();
  if (!both_small(min, max)) {
    min = number_within(min);
    const Value limit = number_within(max);
    if (min.is_hole() || limit.is_hole() || repr_of(limit) == Repr::Complex || !std::isfinite(to_double(limit)))
      return std::nullopt;
    max = round_to_int(limit, Rounding::Floor);
    excludes_max &= numbers_equal(max, limit);
  }
  if (!both_small(min, max)) return std::nullopt;
  const int64_t first = min.as_small_int() + (range->excludes_min() ? 1 : 0);
  const int64_t count = std::max<int64_t>(0, max.as_small_int() - first + (excludes_max ? 0 : 1));
  return Value::fits_small_int(count) ? std::optional(IntegerSpan{first, count}) : std::nullopt;
}

Iterator* iterate_integers(IntegerSpan span, int64_t step) {
  auto* integers = make_iterator<IntegerRange>();
  integers->next = span.first;
  integers->remaining = span.count;
  integers->step = step;
  return integers;
}

Iterator* iterate_strings(Str* first, Str* last) {
  if (first->size() != last->size()) {
    auto* successors = make_iterator<StringSuccessors>();
    successors->next.set(successors, first);
    successors->last.set(successors, last);
    return successors;
  }
  ValueBuffer* current = ValueBuffer::make(first->size());
  for (size_t i = 0; i < first->size(); ++i) {
    if (first->at(i) < 0 || last->at(i) < 0) throw_not_implemented("A range of strings with combining characters");
    current->set(i, Value::small_int(first->at(i)));
  }
  auto* odometer = make_iterator<Odometer>();
  odometer->first.set(odometer, first);
  odometer->last.set(odometer, last);
  odometer->current.set(odometer, current);
  return odometer;
}

Iterator* iterate_range(const Range* range) {
  if (const std::optional<IntegerSpan> span = integer_span(range)) return iterate_integers(*span, 1);
  const Value min = range->min.get();
  const Value max = range->max.get();
  if (has_core_shape(min, CoreType::Str) && !is_infinity(max)) {
    return iterate_string_range(range, min.as<Str>(), to_str(max));
  }
  if (is_infinity(min) && to_double(min) > 0) return iterate_list(make_list({}));
  const Value number = number_within(min);
  const Value first = !number.is_hole() && repr_of(number) == Repr::Int ? number : min;
  auto* successors = make_iterator<SuccessorRange>();
  successors->next.set(successors, range->excludes_min() ? increment(first) : first);
  successors->range.set(successors, range);
  successors->has_no_end = is_infinity(max) && to_double(max) > 0 && !is_infinity(min) ? 1 : 0;
  return successors;
}

}  // namespace katachi
