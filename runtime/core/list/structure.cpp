// deepmap, nodemap, duckmap and tree. Roast: S32-list/deepmap.t, duckmap.t, S03-metaops/hyper.t
#include "runtime/core/list/structure.h"

#include <algorithm>

#include "runtime/core/any/junction.h"
#include "runtime/core/hash/hash.h"
#include "runtime/core/list/map.h"
#include "runtime/core/list/operands.h"
#include "runtime/core/list/subscript_target.h"

namespace katachi {
namespace {

bool is_table(Value value) { return repr_of(value) == Repr::Hash || repr_of(value) == Repr::QuantHash; }

// `transform` gives a hole to leave an element out, and Value::end() to stop.
template <class Transform>
List* map_elements(Value list, Want want, bool slips, Transform transform) {
  List* results = make_list({});
  Iterator* items = require_finite(iterator_of(list), "map the structure of");
  if (const List* known = as_plain_list(list)) reserve_elements(results, known->size);
  for (Value item, result; !(item = items->pull(want)).is_end() && !(result = transform(item)).is_end();) {
    if (result.is_hole()) continue;
    if (slips && result.is_pointer()) {
      append_slipping(results, result);
    } else {
      append_element(results, result);
    }
  }
  return results;
}

Value run_block(Value block, Value item) { return call_as_loop_body(block, {&item, 1}, Want::Value); }

Value node_map(Value self, Value block) {
  const auto transform = [block](Value item) { return run_block(block, item); };
  if (is_table(self)) return map_structure(self, want_for_calls(block), transform);
  return map_elements(self, want_for_calls(block), false, transform);
}

Value duck_map(Value self, Value block) {
  return map_structure(self, Want::Value, [block](Value item) {
    const Value result = try_call(block, {&item, call_shape(1)}, kOnTrial);
    if (result.is_unwinding()) return loop_exit();
    if (result != Value::rejected()) return result;
    return is_flattenable(decont(item)) ? duck_map(decont(item), block) : item;
  });
}

// Itemises the Iterables at each level, for as many levels as there are steps. A step is a Callable, or * for none.
Value tree(Value self, std::span<const Value> steps, int64_t depth) {
  check_stack_depth();
  if (!is_flattenable(self.bare()) || depth <= 0) return self;
  List* children = make_list({});
  for_each_value(require_finite(iterator_of(self), "make a tree of"), [&](Value child) {
    append_element(children, tree(child.bare(), steps.empty() ? steps : steps.subspan(1), depth - 1));
  });
  if (!steps.empty()) return call(steps[0], {steps.size() == 1 ? self : Value(make_seq_of(children))});
  return Value(make_seq_of(children)).item();
}

Value tree_of(Value self, List* given) {
  const std::span<const Value> steps = reify_all(given);
  if (steps.empty() || repr_of(steps[0]) != Repr::Code)
    return tree(self, {}, steps.empty() ? kEndless : count_argument(steps[0]));
  return tree(self, steps, std::ssize(steps));
}

constexpr Row kMethods[] = {
    {"tree", "(Any: *@steps)", native<tree_of>},
    {"deepmap", "(Any: &block)", native<deep_map>},
    {"nodemap", "(Any: &block)", native<node_map>},
    {"duckmap", "(Any: &block)", native<duck_map>},
};
const MethodTable kMethodTable{CoreType::Any, kMethods};

Value call_on_operand(Value block, Value operand, Callee method) {
  return call_method(method.code->info->name, {operand, block});
}

constexpr Row kSubs[] = {
    {"deepmap", "(&block, $operand)", native<call_on_operand>},
    {"nodemap", "(&block, $operand)", native<call_on_operand>},
    {"duckmap", "(&block, $operand)", native<call_on_operand>},
};
const SubTable kSubTable{kSubs};

}  // namespace

Value like_container(Value model, List* values) {
  const auto* list = try_as<List>(model);
  if (list == nullptr || list->descriptor == nullptr) return values;
  Type* type = list->descriptor->type;
  const auto fits = [type](Value value) { return type_accepts(type, decont(value)); };
  if (type != nullptr && !std::ranges::all_of(values->reified(), fits)) return values;
  List* array = make_array(type != nullptr ? list->descriptor : plain_descriptor());
  move_into_array(array, values);
  return array;
}

Value table_like(Value model, List* pairs) {
  if (const auto* weights = try_as<QuantHash>(model)) {
    return make_quant_hash(weights->kind(), weigh_items(type_of(model), iterate_list(pairs)));
  }
  const auto* hash = try_as<Hash>(model);
  if (hash == nullptr) return pairs->size == 1 ? pairs->elements[0] : pairs->size == 0 ? nil() : make_hash_from(pairs);
  if (hash->descriptor == nullptr) return call_method("Map"_sym, {pairs});
  const Type* type = hash->descriptor->type;
  const auto fits = [type](Value pair) { return type_accepts(type, decont(pair.as<Pair>()->value.get())); };
  const bool keeps_type = type != nullptr && std::ranges::all_of(pairs->reified(), fits);
  Hash* results = keeps_type ? make_hash(hash->descriptor) : make_hash_like(hash);
  hash_store(results, pairs);
  return results;
}

Value map_structure(Value container, Want want, const std::function<Value(Value)>& transform) {
  check_stack_depth();
  if (!is_table(container) && repr_of(container) != Repr::Pair) {
    return like_container(container, map_elements(container, want, true, std::cref(transform)));
  }
  const SubscriptTarget table(Brackets::Associative, container);
  return table_like(container, map_elements(table.all_keys(), Want::Value, false, [&](Value key) -> Value {
                      const Value result = transform(table.at(key, want));
                      return result.is_marker()               ? result
                             : fetch(result).is(empty_slip()) ? Value::hole()
                                                              : make_pair(key, fetch(result));
                    }));
}

Value deep_map(Value container, Value block) {
  if (const auto* junction = try_as<Junction>(container)) {
    return map_junction(junction, [block](Value value) { return deep_map(value, block); });
  }
  const auto transform = [block](Value item) {
    const Value inner = item.is_pointer() ? decont(item) : item;
    return is_flattenable(inner) ? deep_map(inner, block).item() : run_block(block, item);
  };
  if (is_table(container)) return map_structure(container, want_for_calls(block), transform);
  check_stack_depth();
  return like_container(container, map_elements(container, want_for_calls(block), true, transform));
}

}  // namespace katachi
