// Z, X and roundrobin. Roast: S03-metaops/zip.t, S03-metaops/cross.t, S32-container/roundrobin.t
#include "runtime/core/list/zip.h"

#include <algorithm>

#include "runtime/core/hash/hash.h"
#include "runtime/core/list/binary_call.h"
#include "runtime/core/list/map.h"
#include "runtime/core/list/operands.h"
#include "runtime/core/list/reduce.h"

namespace katachi {
namespace {

Value combine_two(Value op, Value left, Value right) {
  if (op.is_hole()) return make_list(std::array{left, right});
  return op.is("infix:<=>>"_op) ? make_pair(left, right) : call_binary(op, left, right);
}

Value combine(Value op, std::span<const Value> tuple) {
  if (op.is_hole()) return make_list(tuple);
  return reduce(op, associativity_of(op), iterate_list(make_list(tuple)));
}

// In a zip, a list that ends in * goes on with its last element.
struct Extended : Adapter {
  HeapValue last;
  Count is_extending;

  Value pull(Want want) {
    if (is_extending != 0) return last.get();
    const Value item = source->pull(want);
    if (has_core_shape(item, CoreType::Whatever)) {
      is_extending = 1;
    } else {
      last.set(this, item);
    }
    return last.get();
  }
};

Iterator* iterate_for_zip(Value operand) {
  const List* list = as_plain_list(operand);
  const bool extends = list != nullptr && list->size > 1 && has_core_shape(list->reified().back(), CoreType::Whatever);
  return extends ? make_adapter<Extended>(iterate_argument(operand)) : iterate_argument(operand);
}

struct Zip : Iterator {
  Field<List> sources;  // null at the end
  HeapValue op;

  Value pull(Want /*want*/) {
    if (!sources) return Value::end();
    if (sources->size == 2) {
      const Value left = sources->elements[0].as<Iterator>()->pull(want_for_argument(op.get(), 0));
      const Value right =
          left.is_end() ? left : sources->elements[1].as<Iterator>()->pull(want_for_argument(op.get(), 1));
      if (!right.is_end()) return combine_two(op.get(), left, right);
      sources.set(this, nullptr);
      return Value::end();
    }
    ValueList tuple;
    for (const Value source : sources->reified()) {
      tuple.push_back(source.as<Iterator>()->pull(want_for_calls(op.get())));
      if (!tuple.back().is_end()) continue;
      sources.set(this, nullptr);
      return Value::end();
    }
    return combine(op.get(), tuple);
  }
  bool is_lazy() const {
    return sources &&
           std::ranges::all_of(sources->reified(), [](Value source) { return source.as<Iterator>()->is_lazy(); });
  }
};

struct Cross : Iterator {
  Field<List> lists;  // null at the end
  Field<ValueBuffer> positions;
  HeapValue op;
  Count has_started;

  List* list(int64_t i) const { return lists->elements[i].as<List>(); }

  bool advance() {
    if (has_started == 0) {
      has_started = 1;
      return std::ranges::all_of(lists->reified(), [](Value each) { return reify_up_to(each.as<List>(), 1); });
    }
    for (int64_t i = lists->size - 1; i >= 0; --i) {
      const int64_t next = positions->get(i).as_small_int() + 1;
      const bool carries = !reify_up_to(list(i), next + 1);
      positions->set(i, Value::small_int(carries ? 0 : next));
      if (!carries) return true;
    }
    return false;
  }

  Value pull(Want /*want*/) {
    if (lists && !advance()) lists.set(this, nullptr);
    if (!lists) return Value::end();
    const Want want = want_for_calls(op.get());
    const auto element = [&](int64_t i) { return element_at(list(i), positions->get(i).as_small_int(), want); };
    ValueList tuple;
    for (int64_t i = 0; i < lists->size; ++i) tuple.push_back(element(i));
    return combine(op.get(), tuple);
  }
  bool is_lazy() const {
    return lists && std::ranges::any_of(lists->reified(), [](Value each) { return iterator_of(each)->is_lazy(); });
  }
};

// The usual case, which needs to keep only the second list.
struct CrossOfTwo : Adapter {
  Field<List> second;
  HeapValue op;
  HeapValue left;  // a hole before the first
  Count position;

  Value pull(Want /*want*/) {
    if (left.get().is_marker() || !reify_up_to(second.get(), position + 1)) {
      if (left.get().is_end() || !reify_up_to(second.get(), 1)) return Value::end();
      left.set(this, source->pull(want_for_argument(op.get(), 0)));
      if (left.get().is_end()) return Value::end();
      position = 0;
    }
    position += 1;
    return combine_two(op.get(), left.get(),
                       reified_element(second.get(), position - 1, want_for_argument(op.get(), 1)));
  }
  bool is_lazy() const { return source->is_lazy() || (second->rest && second->rest->is_lazy()); }
};

// It is read again and again, and must not change if its array is assigned to meanwhile.
List* factor_of(Value operand, Want want) {
  const List* list = as_plain_list(operand);
  const bool is_array = list != nullptr && list->descriptor != nullptr && !operand.is_item();
  return is_array && !list->rest ? collect(iterator_of(operand), want) : elements_of_operand(operand);
}

struct RoundRobin : Iterator {
  Field<List> sources;

  Value pull(Want /*want*/) {
    List* tuple = make_list({});
    for (int64_t i = 0; i < sources->size;) {
      if (const Value item = sources->elements[i].as<Iterator>()->pull(Want::Value); item.is_end()) {
        replace_elements(sources.get(), i, 1, {});
      } else {
        append_element(tuple, item);
        ++i;
      }
    }
    return tuple->size == 0 ? Value::end() : tuple;
  }
  bool is_lazy() const {
    return std::ranges::any_of(sources->reified(), [](Value source) { return source.as<Iterator>()->is_lazy(); });
  }
};

// A lone list holds the lists to draw on.
std::span<const Value> lists_among(std::span<const Value> operands) {
  if (operands.size() != 1 || !is_flattenable(operands[0])) return operands;
  List* lists = make_list({});
  for_each_value(require_finite(iterator_of(operands[0]), "zip or cross"),
                 [&](Value each) { append_element(lists, each.bare()); });
  return lists->reified();
}

List* iterators_over(std::span<const Value> operands, Iterator* (*iterate)(Value)) {
  List* sources = make_list({});
  for (const Value operand : operands) append_element(sources, iterate(operand));
  return sources;
}

template <Seq* (*kCombine)(std::span<const Value>, Value)>
Seq* with_operands(std::optional<Value> op, Arguments arguments) {
  return kCombine(operands_of(arguments, 0, {"with"}), op.value_or(Value::hole()));
}

Value round_robin(bool slips, Arguments arguments) {
  auto* rounds = make_iterator<RoundRobin>();
  const List* lists =
      collect(require_finite(iterator_of(list_of_operands(operands_of(arguments, 0, {"slip"}))), "roundrobin"));
  rounds->sources.set(rounds, iterators_over(lists->reified(), iterate_argument));
  return make_seq(slips ? map_iterator(rounds, "prefix:<|>"_op) : rounds);
}

constexpr Row kSubs[] = {
    {"zip", "(:&with, |)", native<with_operands<zip>>},     {"infix:<Z>", "(:&with, |)", native<with_operands<zip>>},
    {"cross", "(:&with, |)", native<with_operands<cross>>}, {"infix:<X>", "(:&with, |)", native<with_operands<cross>>},
    {"roundrobin", "(:$slip, |)", native<round_robin>},
};
const SubTable kSubTable{kSubs};

}  // namespace

Seq* zip(std::span<const Value> lists, Value op) {
  auto* tuples = make_iterator<Zip>();
  List* sources = iterators_over(lists_among(lists), iterate_for_zip);
  tuples->sources.set(tuples, sources->size == 0 ? nullptr : sources);
  tuples->op.set(tuples, op);
  return make_seq(tuples);
}

Seq* cross(std::span<const Value> lists, Value op) {
  lists = lists_among(lists);
  if (lists.size() == 2) {
    // The second is cached first, in case both are one Seq.
    List* second = factor_of(lists[1], want_for_argument(op, 1));
    auto* pairs = make_adapter<CrossOfTwo>(is_flattenable(lists[0]) ? iterator_of(lists[0])
                                                                    : iterate_list(elements_of_operand(lists[0])));
    pairs->second.set(pairs, second);
    pairs->op.set(pairs, op);
    pairs->left.set(pairs, Value::hole());
    return make_seq(pairs);
  }
  List* factors = make_list({});
  for (const Value operand : lists) append_element(factors, factor_of(operand, want_for_calls(op)));
  auto* tuples = make_iterator<Cross>();
  tuples->lists.set(tuples, factors->size == 0 ? nullptr : factors);
  tuples->positions.set(tuples, ValueBuffer::make(factors->size));
  tuples->op.set(tuples, op);
  return make_seq(tuples);
}

}  // namespace katachi
