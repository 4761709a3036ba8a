// Folding a list into one value. Roast: S32-list/reduce.t, produce.t, join.t, S03-metaops/reduce.t
#include "runtime/core/list/reduce.h"

#include <algorithm>

#include "runtime/core/any/junction.h"
#include "runtime/core/list/binary_call.h"
#include "runtime/core/list/map.h"
#include "runtime/core/list/operands.h"
#include "runtime/core/list/zip.h"
#include "runtime/dispatch/multi.h"
#include "runtime/meta/notes.h"

namespace katachi {
namespace {

Value apply(Value op, std::span<const Value> operands) {
  return call(op, Arguments{operands.data(), call_shape(operands.size())});
}

// An operator may give one operand a meaning of its own, as `[~] 5` does.
Value reduce_one(Value op, Value item) {
  const auto* code = try_as<Code>(op);
  const bool takes_one = code != nullptr && code->info->is_built_in() && code->info->signature->min_positional <= 1 &&
                         code->info->dispatcher == nullptr;
  return takes_one ? call(op, {item}) : item;
}

// Combines `total` with as many more items as `op` takes. Gives Value::end() if there are none, or on `last`.
Value fold_step(Value op, Value total, Iterator* items, bool is_reversed) {
  const uint32_t count = count_of(op);
  std::array<Value, 2> pair{total, items->pull(is_reversed ? want_for_calls(op) : Want::Value)};
  if (pair[1].is_end()) return pair[1];
  Value result = Value::hole();
  if (count <= 2 || count == Signature::kUnbounded) [[likely]] {
    if (is_reversed) std::swap(pair[0], pair[1]);
    result = try_call_binary(op, pair[0], pair[1]);
  } else {
    List* group = make_list(pair);
    for (Value item; group->size < count && !(item = items->pull(Want::Value)).is_end();) append_element(group, item);
    if (is_reversed) group = collect(iterate_reversed(group));
    result = try_call(op, {group->elements, call_shape(group->size)}, flags_for(Want::Value));
  }
  if (!result.is_unwinding()) return result;
  if (unwinding_for(UnwindKind::Last)) return Value::end();
  return unwinding_for(UnwindKind::Next) ? total : or_throw(result);
}

Iterator* in_folding_order(Value op, Iterator* items, Associativity associativity) {
  if (associativity != Associativity::Right) return items;
  return iterate_reversed(collect(require_finite(items, "reduce"), want_for_calls(op)));
}

struct Producer : Adapter {
  HeapValue op;
  HeapValue total;  // a hole before the first item
  Field<List> seen;
  Count associativity_index;

  Value next_total() {
    const auto associativity = static_cast<Associativity>(int64_t{associativity_index});
    const bool folds = associativity <= Associativity::Right;
    if (folds && !total.get().is_hole()) {
      return fold_step(op.get(), total.get(), source.get(), associativity == Associativity::Right);
    }
    const Value item = source->pull(Want::Value);
    if (folds || item.is_end()) return item;
    append_element(seen.get(), item);
    if (associativity == Associativity::List) return reduce(op.get(), associativity, iterate_list(seen.get()));
    return make_bool(seen->size == 1 || (truthy(total.get()) && truthy(apply(op.get(), seen->reified().last(2)))));
  }

  Value pull(Want /*want*/) {
    if (!total.get().is_end()) total.set(this, next_total());
    return total.get();
  }
};

Value sum(Value self) {
  Value total = Value::small_int(0);
  for_each_value(require_finite(iterator_of(self), ".sum"),
                 [&](Value item) { total = both_small(total, item) ? int_add(total, item) : add_values(total, item); });
  return total;
}

// With :wrap, as native arithmetic would.
Value native_sum(Value self, bool wraps) {
  const Value total = sum(self);
  if (!wraps || repr_of(total) != Repr::Int) return total;
  const Value half = int_shift(make_int(1), 63);
  return int_subtract(int_modulo(int_add(total, half), int_shift(half, 1)), half);
}

Value join_parts(Str* separator, const List* parts) {
  const std::span<const Value> words = parts->reified();
  const auto junction = std::ranges::find_if(words, [](Value word) { return try_as<Junction>(word) != nullptr; });
  if (junction == words.end()) return join_strings(separator, words);
  return map_junction(junction->as<Junction>(), [&](Value choice) {
    List* chosen = make_list(words);
    chosen->storage->set(junction - words.begin(), choice);
    return join_parts(separator, chosen);
  });
}

Value join(Value self, Str* separator) {
  if (separator == nullptr) separator = ""_sym->str;
  List* list = as_plain_list(self);
  const auto is_bare = [](Value word) { return !word.is_hole() && !word.is_container(); };
  if (list != nullptr && !list->rest && std::ranges::all_of(list->reified(), is_bare))
    return join_parts(separator, list);
  List* parts = make_list({});
  if (list != nullptr) {
    const bool is_finite = reify_unless_lazy(list);
    const Value absent = is_defined(default_element(list)) ? default_element(list) : Value(""_sym->str);
    for (int64_t i = 0; i < list->size; ++i)
      append_element(parts, list->elements[i].is_hole() ? absent : fetch(list->elements[i]));
    if (!is_finite) append_element(parts, "..."_sym->str);
  } else if (Iterator* items = iterator_of(self); items->is_lazy()) {
    return "..."_sym->str;
  } else {
    items->push_all(parts, Want::Value);
  }
  return join_parts(separator, parts);
}

Value join_flattened(Str* separator, List* values) { return join(values, separator); }
Value reduce_with(Value self, Value op) {
  return is_type_object(self) ? nil() : reduce(op, associativity_of(op), iterator_of(self));
}
Seq* produce_with(Value self, Value op) { return make_seq(produce(op, associativity_of(op), iterator_of(self))); }

constexpr Row kMethods[] = {
    {"sum", "(Any:)", native<sum>},
    {"join", "(Any: Str() $separator?)", native<join>},
    {"reduce", "(Any: &with)", native<reduce_with>},
    {"produce", "(Any: &with)", native<produce_with>},
};
const MethodTable kMethodTable{CoreType::Any, kMethods};

constexpr Row kNativeArrayMethods[] = {{"sum", "(Positional:D: :$wrap)", native<native_sum>}};
const MethodTable kNativeArrayTable{CoreType::NativeArray, kNativeArrayMethods};

constexpr Row kSubs[] = {
    {"sum", "(|)", forward_operands},
    {"join", "(Str() $separator?, *@values)", native<join_flattened>},
    {"reduce", "(&with, |)", forward_operands_after_first},
    {"produce", "(&with, |)", forward_operands_after_first},
};
const SubTable kSubTable{kSubs};

}  // namespace

std::optional<Associativity> associativity_named(std::string_view name) {
  constexpr std::array<std::string_view, 4> kNames{"left", "right", "chain", "list"};
  const auto* found = std::ranges::find(kNames, name);
  return found == kNames.end() ? std::nullopt : std::optional(static_cast<Associativity>(found - kNames.begin()));
}

Associativity associativity_of(Value op) {
  const auto* code = try_as<Code>(op);
  if (code == nullptr) return Associativity::Left;
  if (!code->info->is_built_in())
    return associativity_named(notes_of(code->info).associativity).value_or(Associativity::Left);
  if (code == "infix:<**>"_op) return Associativity::Right;
  if (!code->info->name->text.starts_with("infix:")) return Associativity::Left;
  const auto is_variadic = [](const CodeInfo* info) {
    return info->signature->max_positional == Signature::kUnbounded;
  };
  const auto takes_none = [](const CodeInfo* info) { return info->signature->min_positional == 0; };
  const CodeInfo* const own = code->info;
  const auto candidates =
      own->dispatcher ? std::span<const CodeInfo* const>(own->dispatcher->candidates) : std::span(&own, 1);
  if (std::ranges::any_of(candidates, is_variadic)) return Associativity::List;
  // Only a chaining operator is true of one operand that is itself false.
  const bool chains = std::ranges::any_of(candidates, takes_none) && call(op, {make_bool(false)}) == make_bool(true);
  return chains ? Associativity::Chain : Associativity::Left;
}

Value reduce(Value op, Associativity associativity, Iterator* items) {
  if (associativity == Associativity::List) {
    List* operands = make_list({});
    // `[Z] @rows` zips the rows, though each is an item.
    const bool opens_items = draws_on_lists(op);
    for_each_value(require_finite(items, "reduce"),
                   [&](Value item) { append_element(operands, opens_items ? item.bare() : item); });
    return apply(op, operands->reified());
  }
  items = in_folding_order(op, items, associativity);
  const Want want = want_for_calls(op);
  Value total = items->pull(associativity == Associativity::Chain ? want : Want::Value);
  if (associativity == Associativity::Chain) {
    for (Value next; !total.is_end() && !(next = items->pull(want)).is_end(); total = next) {
      if (!truthy(call_binary(op, total, next))) return make_bool(false);
    }
    return make_bool(true);
  }
  if (total.is_end()) return apply(op, {});
  bool is_alone = true;
  for (Value next; !(next = fold_step(op, total, items, associativity == Associativity::Right)).is_end();
       total = next) {
    is_alone = false;
  }
  return is_alone ? reduce_one(op, total) : total;
}

Iterator* produce(Value op, Associativity associativity, Iterator* items) {
  auto* producer = make_adapter<Producer>(in_folding_order(op, items, associativity));
  producer->op.set(producer, op);
  producer->total.set(producer, Value::hole());
  producer->seen.set(producer, make_list({}));
  producer->associativity_index = static_cast<int64_t>(associativity);
  return producer;
}

}  // namespace katachi
