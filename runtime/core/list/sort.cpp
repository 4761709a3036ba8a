// Ordering: sort, min, max and their kin. Roast: S32-list/sort.t, S32-list/minmax.t
#include <algorithm>
#include <cmath>
#include <numeric>

#include "runtime/core/any/compare.h"
#include "runtime/core/hash/hash.h"
#include "runtime/core/list/operands.h"
#include "runtime/core/list/range.h"

namespace katachi {
namespace {

// What a user's routine stands for: with two parameters it compares, and with one it gives the key to compare by.
class Ordering {
 public:
  explicit Ordering(std::optional<Value> by) {
    if (!by) return;
    const auto* code = try_as<Code>(*by);
    const uint32_t count = count_of(*by);
    const bool compares = count == Signature::kUnbounded ? code->info->signature->min_positional != 1 : count >= 2;
    (compares ? comparator_ : key_) = *by;
  }

  bool has_key() const { return !key_.is_hole(); }
  bool has_comparator() const { return !comparator_.is_hole(); }
  Value key_of(Value item) const { return has_key() ? call(key_, {item}) : item; }

  int compare(Value a, Value b) const {
    if (!has_comparator())
      return a.is_small_int() && b.is_small_int() ? sign(a.as_small_int() - b.as_small_int()) : compare_values(a, b);
    const Value order = call(comparator_, {a, b}).bare();
    if (order.is_small_int()) return sign(order.as_small_int());
    if (const auto* boxed = try_as<BoxedInt>(order)) return sign(int64_t{boxed->small});
    return sign(to_double(order));
  }

 private:
  static int sign(auto number) { return int{number > 0} - int{number < 0}; }

  Value key_ = Value::hole();
  Value comparator_ = Value::hole();
};

// The standard sorts may read out of bounds when a comparison contradicts itself, as a user's can.
template <class IsAfter>
void merge_sort(std::span<size_t> order, size_t* scratch, IsAfter& is_after) {
  if (order.size() < 2) return;
  const size_t half = order.size() / 2;
  merge_sort(order.first(half), scratch, is_after);
  merge_sort(order.subspan(half), scratch, is_after);
  std::copy_n(order.begin(), half, scratch);
  size_t right = half;
  for (size_t left = 0, out = 0; left < half; ++out) {
    order[out] = right < order.size() && is_after(scratch[left], order[right]) ? order[right++] : scratch[left++];
  }
}

std::vector<size_t> sorted_order(std::span<const Value> keys, const Ordering& ordering) {
  std::vector<size_t> order(keys.size());
  if (!ordering.has_comparator() && std::ranges::all_of(keys, &Value::is_small_int)) {
    std::vector<std::pair<int64_t, size_t>> numbered(keys.size());
    for (size_t i = 0; i < keys.size(); ++i) numbered[i] = {keys[i].as_small_int(), i};
    std::ranges::sort(numbered);
    std::ranges::transform(numbered, order.begin(), &std::pair<int64_t, size_t>::second);
    return order;
  }
  std::iota(order.begin(), order.end(), 0);
  std::vector<size_t> scratch(keys.size() / 2);
  auto is_after = [&](size_t a, size_t b) { return ordering.compare(keys[a], keys[b]) > 0; };
  merge_sort(order, scratch.data(), is_after);
  return order;
}

Seq* sort(Value self, std::optional<Value> by) {
  const Ordering ordering(by);
  List* items = collect(require_finite(iterator_of(self), "sort"));
  if (!by && std::ranges::all_of(items->reified(), &Value::is_small_int)) {
    // A small Int orders as its word does, and needs no write barrier.
    auto* words = reinterpret_cast<int64_t*>(const_cast<Value*>(items->elements));
    std::sort(words, words + items->size);
    return make_seq_of(items);
  }
  List* keys = items;
  if (ordering.has_key() && items->size > 1) {
    keys = make_list({});
    reserve_elements(keys, items->size);
    for (const Value item : items->reified()) append_element(keys, ordering.key_of(item));
  }
  List* sorted = make_list({});
  reserve_elements(sorted, items->size);
  for (const size_t index : sorted_order(keys->reified(), ordering)) append_element(sorted, items->elements[index]);
  return make_seq_of(sorted);
}

Value sort_operands(Code* code, const Value* arguments, const CallShape* shape, CallFlags flags) {
  const bool has_routine = shape->positional > 0 && !arguments[0].is_container() && repr_of(arguments[0]) == Repr::Code;
  return (has_routine ? forward_operands_after_first : forward_operands)(code, arguments, shape, flags);
}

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
  Value result() const { return item.is_hole() ? make_num(-kSign * HUGE_VAL) : item.bare(); }
};

template <int kSign>
Value extreme(Value self, std::optional<Value> by) {
  const Ordering ordering(by);
  Extreme<kSign> best;
  for_each_value(require_finite(iterator_of(self), kSign < 0 ? ".min" : ".max"), [&](Value item) {
    if (!is_type_object(item)) best.consider(ordering, item, ordering.key_of(item));
  });
  return best.result();
}

void for_each_bound(Value items, const std::function<void(Value)>& visit) {
  for_each_value(require_finite(iterator_of(items), ".minmax"), [&](Value item) {
    if (const auto* range = try_as<Range>(item)) {
      visit(range->min.get());
      visit(range->max.get());
    } else if (repr_of(item) == Repr::List) {
      for_each_bound(item, visit);
    } else if (!is_type_object(item)) {
      visit(item);
    }
  });
}

Value minmax(Value self, std::optional<Value> by) {
  const Ordering ordering(by);
  Extreme<-1> least;
  Extreme<1> greatest;
  for_each_bound(self, [&](Value item) {
    const Value key = ordering.key_of(item);
    least.consider(ordering, item, key);
    greatest.consider(ordering, item, key);
  });
  return make_range(least.result(), greatest.result(), 0);
}

template <Value (*kMethod)(Value, std::optional<Value>)>
Value over_operands(std::optional<Value> by, Arguments arguments) {
  return kMethod(list_of_operands(operands_of(arguments, 0, {"by"})), by);
}

template <int kSign>
Seq* extreme_pairs(Value self) {
  List* best = make_list({});
  for_each_value(require_finite(iterator_of(call_method("pairs"_sym, {self})), "find the extremes of"),
                 [&](Value item) {
                   const Value value = fetch(item.as<Pair>()->value.get());
                   if (is_type_object(value)) return;
                   const int order =
                       best->size == 0 ? 0 : compare_values(value, best->elements[0].as<Pair>()->value.get()) * kSign;
                   if (order > 0) best = make_list({});
                   if (order >= 0) append_element(best, item);
                 });
  return make_seq_of(best);
}

constexpr Row kMethods[] = {
    {"sort", "(Any: &by?)", native<sort>},
    {"min", "(Any: &by?)", native<extreme<-1>>},
    {"max", "(Any: &by?)", native<extreme<1>>},
    {"minmax", "(Any: &by?)", native<minmax>},
    {"minpairs", "(Any:)", native<extreme_pairs<-1>>},
    {"maxpairs", "(Any:)", native<extreme_pairs<1>>},
};
const MethodTable kMethodTable{CoreType::Any, kMethods};

constexpr Row kSubs[] = {
    {"sort", "(|)", sort_operands},
    {"min", "(:&by, |)", native<over_operands<extreme<-1>>>},
    {"max", "(:&by, |)", native<over_operands<extreme<1>>>},
    {"minmax", "(:&by, |)", native<over_operands<minmax>>},
    {"infix:<minmax>", "(:&by, |)", native<over_operands<minmax>>},
};
const SubTable kSubTable{kSubs};

}  // namespace
}  // namespace katachi
