// Reading keys and values from what a hash is given. Roast: S02-types/hash.t
#include <algorithm>

#include "runtime/core/hash/hash.h"
#include "runtime/core/list/operands.h"

namespace katachi {

void for_each_entry(Value source, const std::function<void(Value key, Value value)>& visit) {
  Value pending_key = Value::hole();
  int64_t seen = 0;
  const auto take = [&](Value item) {
    ++seen;
    if (!pending_key.is_hole()) {
      visit(std::exchange(pending_key, Value::hole()), item);
    } else if (const auto* pair = try_as<Pair>(item)) {
      visit(pair->key.get(), fetch(pair->value.get()));
    } else if (auto* other = item.is_item() ? nullptr : try_as<Hash>(item)) {
      hash_for_each(other, [&](Value key, Value stored) { visit(key, fetch(stored)); });
    } else if (!item.is_item() && repr_of(item) == Repr::QuantHash) {
      for_each_entry(to_list(item), visit);
    } else if (repr_of(item) == Repr::Failure) {
      sink(item);
      pending_key = item;
    } else {
      pending_key = item;
    }
  };
  source = decont(source);
  if (List* list = as_plain_list(source); list != nullptr && !list->rest) {
    for (int64_t i = 0; i < list->size; ++i) take(reified_element(list, i, Want::Value));
  } else if (is_flattenable(source) && repr_of(source) != Repr::Hash) {
    for_each_value(require_finite(iterator_of(source), "initialize a hash with"), take);
  } else {
    take(source);
  }
  if (pending_key.is_hole()) return;
  throw_typed("X::Hash::Store::OddNumber", {{"found", make_int(seen)}, {"last", pending_key}});
}

Hash* make_hash_from(Value source) {
  const List* list = as_plain_list(source);
  const auto is_nested = [](Value word) { return is_flattenable(word) && repr_of(word) != Repr::Hash; };
  const bool flattens =
      list != nullptr && list->descriptor == nullptr && std::ranges::any_of(list->reified(), is_nested);
  return make_hash_of_entries(flattens ? make_seq(flatten(iterator_of(source))) : source);
}

}  // namespace katachi
