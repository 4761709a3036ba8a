// The least and the greatest of a list. Roast: S32-list/minmax.t, S29-any/minpairs-maxpairs.t
#include <cmath>
#include <functional>

#include <algorithm>
#include "runtime/core/hash/hash.h"
#include "runtime/core/list/ordering.h"
#include "runtime/core/list/range.h"
#include "runtime/core/list/report.h"
#include "runtime/heap/stack.h"

namespace katachi {
namespace {

// The least (kSign is -1) or the greatest of the defined values seen so far; the first of equals.
template <int kSign>
struct Extreme {
  Value item = Value::hole();
  Value key = Value::hole();

  void consider(const Ordering& ordering, Value candidate, Value candidate_key) {
    if (!item.is_hole() && ordering.compare(candidate_key, key) * kSign <= 0) return;
    item = candidate;
    key = candidate_key;
  }
  Value result() const { return item.is_hole() ? make_num(-kSign * HUGE_VAL) : item; }
};

std::optional<Value> routine_of(std::optional<Value> by, Arguments arguments) {
  const Value named = arguments.named("by"_sym);
  return by || named.is_hole() ? by : decont(named);
}

// Every Pair of `self` whose value is the extreme one.
template <int kSign>
List* extreme_entries(Value self, const Ordering& ordering) {
  List* best = make_list({});
  Value best_key = Value::hole();
  Iterator* pairs = require_finite(iterator_of(call_method("pairs"_sym, {self})), kSign < 0 ? ".min" : ".max");
  for_each_value(pairs, [&](Value pair) {
    if (repr_of(pair) != Repr::Pair) {
      throw_typed("X::TypeCheck",
                  {{"operation", "pairs"_sym->str}, {"got", pair}, {"expected", type_object(CoreType::Pair)}});
    }
    const Value value = fetch(pair.as<Pair>()->value.get());
    if (is_type_object(value)) return;
    const Value key = ordering.key_of(value);
    const int order = best_key.is_hole() ? 1 : ordering.compare(key, best_key) * kSign;
    if (order > 0) best = make_list({});
    if (order > 0) best_key = key;
    if (order >= 0) append_element(best, pair);
  });
  return best;
}

template <int kSign>
List* reported_extremes(Value self, const Ordering& ordering, Report report) {
  List* results = make_list({});
  for (const Value entry : extreme_entries<kSign>(self, ordering)->reified()) {
    const Value key = entry.as<Pair>()->key.get();
    if (report == Report::KeyValue) append_element(results, key);
    const Value value = decont(entry.as<Pair>()->value.get());
    append_element(results, report == Report::KeyValue ? value : reported(report, key, value));
  }
  return results;
}

template <int kSign>
Value extreme(Value self, std::optional<Value> by, Arguments arguments) {
  const Ordering ordering(routine_of(by, arguments));
  const ReportAdverb asked = read_report(arguments, kSign < 0 ? "min" : "max", {"by"_sym});
  if (asked.is_on) return reported_extremes<kSign>(self, ordering, asked.report);
  Extreme<kSign> best;
  Value failure = Value::hole();
  for_each_value(require_finite(iterator_of(self), kSign < 0 ? ".min" : ".max"), [&](Value item) {
    // A lone Failure is passed on, but it cannot be compared.
    if (!failure.is_hole()) sink(failure);
    if (repr_of(item) == Repr::Failure) failure = item.bare();
    if (!is_type_object(item) && failure.is_hole()) best.consider(ordering, item, ordering.key_of(item));
  });
  return failure.is_hole() ? best.result() : failure;
}

// Visits a low and a high candidate for each item.
void for_each_bound(Value items, const std::function<void(Value, Value)>& visit) {
  check_stack_depth();
  for_each_value(require_finite(iterator_of(items), ".minmax"), [&](Value item) {
    if (const auto* range = try_as<Range>(item)) {
      visit(range->min.get(), range->max.get());
    } else if (repr_of(item) == Repr::List) {
      for_each_bound(item, visit);
    } else if (!is_type_object(item)) {
      visit(item, item);
    }
  });
}

Value minmax(Value self, std::optional<Value> by, Arguments arguments) {
  operands_of(arguments, 0, {"by"});
  const Ordering ordering(routine_of(by, arguments));
  Extreme<-1> least;
  Extreme<1> greatest;
  for_each_bound(self, [&](Value low, Value high) {
    const Value key = ordering.key_of(low);
    least.consider(ordering, low, key);
    greatest.consider(ordering, high, high == low ? key : ordering.key_of(high));
  });
  return make_range(least.result(), greatest.result(), 0);
}

template <Value (*kMethod)(Value, std::optional<Value>, Arguments)>
Value over_operands(Arguments arguments, Callee self) {
  const Value list = list_of_operands(arguments.positional());
  if (repr_of(list) != Repr::Range || kMethod == minmax) return kMethod(list, std::nullopt, arguments);
  return call_method(self.code->info->name, arguments);
}

// Ints, or Nums, are compared with no list made of them.
template <int kSign>
Value extreme_of_operands(Code* code, const Value* arguments, const CallShape* shape, CallFlags flags) {
  const std::span<const Value> operands(arguments, shape->positional);
  const auto is_ordered_num = [](Value operand) {
    return operand.is_inline_num() && !std::isnan(operand.as_inline_num());
  };
  if (!operands.empty() && shape->names.empty()) {
    if (std::ranges::all_of(operands, &Value::is_small_int)) {
      return *std::ranges::max_element(operands, {}, [](Value operand) { return operand.as_small_int() * kSign; });
    }
    if (std::ranges::all_of(operands, is_ordered_num)) {
      return *std::ranges::max_element(operands, {}, [](Value operand) { return operand.as_inline_num() * kSign; });
    }
  }
  return native<over_operands<extreme<kSign>>>(code, arguments, shape, flags);
}

template <int kSign>
Seq* extreme_pairs(Value self) {
  return make_seq_of(extreme_entries<kSign>(self, Ordering(std::nullopt)));
}

constexpr Row kMethods[] = {
    {"min", "(Any: &by?, *%)", native<extreme<-1>>},  {"max", "(Any: &by?, *%)", native<extreme<1>>},
    {"minmax", "(Any: &by?, *%)", native<minmax>},    {"minpairs", "(Any:)", native<extreme_pairs<-1>>},
    {"maxpairs", "(Any:)", native<extreme_pairs<1>>},
};
const MethodTable kMethodTable{CoreType::Any, kMethods};

constexpr Row kSubs[] = {
    {"min", "(|)", extreme_of_operands<-1>, Primitive::Least},
    {"max", "(|)", extreme_of_operands<1>, Primitive::Greatest},
    {"minmax", "(|)", native<over_operands<minmax>>},
    {"infix:<minmax>", "(|)", native<over_operands<minmax>>},
};
const SubTable kSubTable{kSubs};

}  // namespace
}  // namespace katachi
