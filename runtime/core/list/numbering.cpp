// A list's elements with their positions as keys. Roast: S32-array/kv.t, pairs.t, keys_values.t, S32-hash/invert.t
#include "runtime/core/hash/hash.h"
#include "runtime/core/list/operands.h"
#include "runtime/core/list/range.h"
#include "runtime/core/list/shaped.h"

namespace katachi {
namespace {

enum class Numbering : uint8_t { Keys, KeysAndValues, Pairs, Antipairs };

template <Numbering kNumbering>
struct Numbered : Adapter {
  Field<Iterator> keys;  // null if they are the positions
  Count position;
  HeapValue pending;  // the value that follows a key; 0 if there is none
  Count has_pending;

  Value pull(Want want) {
    if (has_pending != 0) {
      has_pending = 0;
      return want == Want::Place ? pending.get() : fetch(pending.get());
    }
    // A Pair holds its element's container, whatever is wanted of the Pair itself.
    const Value item = source->pull(kNumbering == Numbering::Pairs           ? Want::Place
                                    : kNumbering == Numbering::KeysAndValues ? want
                                                                             : Want::Value);
    if (item.is_end()) return item;
    const Value key = keys ? keys->pull(Want::Value) : Value::small_int(position);
    position += 1;
    if (kNumbering == Numbering::Pairs) return make_pair(key, item);
    if (kNumbering == Numbering::Antipairs) return make_pair(item, key);
    if (kNumbering == Numbering::KeysAndValues) {
      pending.set(this, item);
      has_pending = 1;
    }
    return key;
  }
};

struct Inverter : Adapter {
  Field<Iterator> values;
  HeapValue key;

  Value pull(Want /*want*/) {
    Value value = values ? values->pull(Want::Value) : Value::end();
    while (value.is_end()) {
      const Value item = source->pull(Want::Value);
      if (item.is_end()) return item;
      const auto* pair = try_as<Pair>(item);
      if (pair == nullptr) {
        throw_typed("X::TypeCheck",
                    {{"operation", "invert"_sym->str}, {"got", item}, {"expected", type_object(CoreType::Pair)}});
      }
      key.set(this, pair->key.get());
      values.set(this, iterate_argument(decont(pair->value.get())));
      value = values->pull(Want::Value);
    }
    return make_pair(value, key.get());
  }
};

template <Numbering kNumbering>
Value numbered(Value self) {
  if (is_type_object(self)) return make_list({});
  Iterator* items = iterator_of(self);
  if (const int64_t count = kNumbering == Numbering::Keys ? items->count_only() : -1; count >= 0) {
    return make_seq(iterate_integers({0, count}, 1));
  }
  auto* numbering = make_adapter<Numbered<kNumbering>>(items);
  if (List* rows = as_rows(self)) numbering->keys.set(numbering, iterate_leaf_indices(rows));
  return make_seq(numbering);
}

Value values(Value self) {
  if (is_type_object(self)) return make_list({});
  if (auto* seq = try_as<Seq>(self)) return make_list_from(consume(seq));
  return repr_of(self) == Repr::List ? Value(make_seq(iterator_of(self))) : to_list(self);
}

Value invert(Value self) {
  return is_type_object(self) ? Value(make_list({})) : make_seq(make_adapter<Inverter>(iterator_of(self)));
}

constexpr Row kMethods[] = {
    {"keys", "(Any:)", native<numbered<Numbering::Keys>>},
    {"kv", "(Any:)", native<numbered<Numbering::KeysAndValues>>},
    {"pairs", "(Any:)", native<numbered<Numbering::Pairs>>},
    {"antipairs", "(Any:)", native<numbered<Numbering::Antipairs>>},
    {"values", "(Any:)", native<values>},
    {"invert", "(Any:)", native<invert>},
};
const MethodTable kMethodTable{CoreType::Any, kMethods};

constexpr Row kSubs[] = {
    {"keys", "($list)", forward_to_method, Primitive::Forward},
    {"kv", "($list)", forward_to_method, Primitive::Forward},
    {"pairs", "($list)", forward_to_method, Primitive::Forward},
    {"values", "($list)", forward_to_method, Primitive::Forward},
};
const SubTable kSubTable{kSubs};

}  // namespace
}  // namespace katachi
