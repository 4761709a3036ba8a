// The elements and weights of Sets, Bags and Mixes, one at a time or as lists.
// Roast: S02-types/set.t, sethash.t, bag.t, baghash.t, mix.t, mixhash.t, set-iterator.t
#include "runtime/core/hash/hash.h"
#include "runtime/core/hash/view.h"
#include "runtime/core/list/operands.h"
#include "runtime/core/num/integer.h"
#include "runtime/core/set/quant_hash.h"

namespace katachi {
namespace {

// Visits the elements that were there when it was made, less those deleted since.
struct WeightCursor : Object {
  Field<QuantHash> owner;
  Field<Dictionary> table;  // which assigning to the whole of the owner leaves as it is
  Field<ValueBuffer> entries;
  Count position;
  Count end;
  Count hash;  // of the last element

  static WeightCursor* make(QuantHash* owner) {
    auto* cursor = katachi::make<WeightCursor>(CoreType::Internal);
    cursor->owner.set(cursor, owner);
    cursor->table.set(cursor, owner->table());
    cursor->entries.set(cursor, owner->table()->entries.get());
    cursor->position = owner->table()->first;
    cursor->end = owner->table()->used;
    return cursor;
  }

  bool next(Value& element, Value& weight) {
    while (position < end) {
      const DictionaryKey key = Dictionary::key_in(entries.get(), position, KeyKind::Identity);
      const int64_t now = table->current_position(entries.get(), position, KeyKind::Identity);
      position += 1;
      if (now == Dictionary::kMissing) continue;
      weight = table->value_at(now).get();
      element = key.value;
      hash = key.hash;
      return true;
    }
    return false;
  }

  Value value(Value element, Value weight, Want want) const {
    const QuantHashKind kind = owner->kind();
    if (want != Want::Place || !kind.is_mutable || owner->table() != table.get())
      return shown_weight(kind.weights, weight);
    return weight_place(owner.get(), {element, static_cast<uint32_t>(int64_t{hash}), KeyKind::Identity}, weight);
  }
  int64_t count_only() const { return table->count_from(entries.get(), position, end); }
};

template <View kView>
Iterator* iterate(QuantHash* self) {
  return iterate_view<kView>(WeightCursor::make(self));
}

template <View kView>
Seq* view(QuantHash* self) {
  return make_seq(iterate<kView>(self));
}

struct RepeatedKeys : Iterator {
  Field<WeightCursor> cursor;
  HeapValue element;
  Count remaining;

  Value pull(Want /*want*/) {
    if (remaining == 0) {
      Value key = Value::hole();
      Value weight = Value::hole();
      if (!cursor->next(key, weight)) return Value::end();
      element.set(this, key);
      remaining = count_argument(weight);
    }
    remaining -= 1;
    return element.get();
  }
};

Value keys_by_weight(QuantHash* self) {
  if (self->kind().weights == Weights::Mix) {
    return failure_saying(fmt::format(".kxxv is not supported on a {}", type_of(self)->name->text));
  }
  auto* keys = make_iterator<RepeatedKeys>();
  keys->cursor.set(keys, WeightCursor::make(self));
  return make_seq(keys);
}

List* as_list(QuantHash* self) { return collect(iterate<View::Pairs>(self)); }
int64_t elems(QuantHash* self) { return self->size(); }
bool is_not_empty(QuantHash* self) { return self->size() != 0; }
Value as_int(QuantHash* self) { return to_int(total_weight(self)); }
double as_num(QuantHash* self) { return to_double(total_weight(self)); }
bool has_key(QuantHash* self, Value element) {
  return self->table()->find(key_to_find(self, element)) != Dictionary::kMissing;
}

Value weight_type(Value self) {
  const Weights weights = quant_hash_kind(type_of(self)).weights;
  if (weights == Weights::Bag) return find_core_symbol("UInt"_sym).value_or(nil());
  return type_object(weights == Weights::Set ? CoreType::Bool : CoreType::Real);
}

Value key_type(Value self) {
  const Type* type = descriptor_for(type_of(self))->type;
  return type ? type->object : type_object(CoreType::Mu);
}

Value default_weight(Value self) { return shown_weight(quant_hash_kind(type_of(self)).weights, make_int(0)); }

template <bool kIsTyped>
Hash* as_hash(QuantHash* self) {
  const Descriptor types{.type = kIsTyped ? type_of(weight_type(self)) : nullptr, .key_type = core_type(CoreType::Any)};
  Hash* hash = make_hash(descriptor_for(hash_type_for(&types)));
  hash_store(hash, as_list(self));
  return hash;
}

Value by_way_of_map(QuantHash* self, Callee method) {
  return call_method(method.code->info->name, {call_method("Map"_sym, {as_list(self)})});
}

bool accepts(QuantHash* self, Value topic) {
  return have_same_weights(self->table(), elements_as(self->kind().weights, topic));
}

[[noreturn]] Value refuse_binding(QuantHash* self) { throw_typed("X::Bind", {{"target", type_of(self)->name->str}}); }

constexpr Row kMethods[] = {
    {"elems", "(QuantHash:D:)", native<elems>},
    {"total", "(QuantHash:D:)", native<total_weight>},
    {"Numeric", "(QuantHash:D:)", native<total_weight>},
    {"Real", "(QuantHash:D:)", native<total_weight>},
    {"Int", "(QuantHash:D:)", native<as_int>},
    {"Num", "(QuantHash:D:)", native<as_num>},
    {"Bool", "(QuantHash:D:)", native<is_not_empty>},
    {"AT-KEY", "(QuantHash:D: Mu $element)", native<quant_hash_at>},
    {"EXISTS-KEY", "(QuantHash:D: Mu $element)", native<has_key>},
    {"ASSIGN-KEY", "(QuantHash:D: Mu $element, Mu $weight)", native<quant_hash_put>},
    {"DELETE-KEY", "(QuantHash:D: Mu $element)", native<quant_hash_delete>},
    {"BIND-KEY", "(QuantHash:D: |)", native<refuse_binding>},
    {"iterator", "(QuantHash:D:)", native<iterate<View::Pairs>>},
    {"list", "(QuantHash:D:)", native<as_list>},
    {"keys", "(QuantHash:D:)", native<view<View::Keys>>},
    {"values", "(QuantHash:D:)", native<view<View::Values>>},
    {"kv", "(QuantHash:D:)", native<view<View::KeysAndValues>>},
    {"pairs", "(QuantHash:D:)", native<view<View::Pairs>>},
    {"antipairs", "(QuantHash:D:)", native<view<View::Antipairs>>},
    {"hash", "(QuantHash:D:)", native<as_hash<true>>},
    {"Hash", "(QuantHash:D:)", native<as_hash<false>>},
    {"Capture", "(QuantHash:D:)", native<by_way_of_map>},
    {"ACCEPTS", "(QuantHash:D: $topic)", native<accepts>},
    {"of", "(QuantHash:)", native<weight_type>},
    {"keyof", "(QuantHash:)", native<key_type>},
    {"default", "(QuantHash:)", native<default_weight>},
    {"fmt", "(QuantHash:D: Str() $format?, Str() $separator?)", native<format_entries>},
};
const MethodTable kMethodTable{CoreType::QuantHash, kMethods};

// All of a Set's weights are the same.
Value all_pairs(Value self) { return call_method("pairs"_sym, {self}); }

constexpr Row kSettyMethods[] = {{"minpairs", "(Setty:D:)", native<all_pairs>},
                                 {"maxpairs", "(Setty:D:)", native<all_pairs>}};
const MethodTable kSettyTable{CoreType::Setty, kSettyMethods};

constexpr Row kBaggyMethods[] = {{"kxxv", "(Baggy:D:)", native<keys_by_weight>}};
const MethodTable kBaggyTable{CoreType::Baggy, kBaggyMethods};

template <int kChange>
void change_each(QuantHash* self, Value elements) {
  for_each_value(require_finite(iterator_of(elements), "add or remove"), [self](Value element) {
    const Value weight = weight_in(self->table(), identity_key(element));
    const bool is_set = self->kind().weights == Weights::Set;
    quant_hash_put(self, element, is_set ? make_bool(kChange > 0) : add_values(weight, make_int(kChange)));
  });
}

constexpr Row kSetHashMethods[] = {
    {"set", "(SetHash:D: $elements)", native<change_each<1>>},
    {"unset", "(SetHash:D: $elements)", native<change_each<-1>>},
};
const MethodTable kSetHashTable{CoreType::SetHash, kSetHashMethods};

constexpr Row kBagHashMethods[] = {
    {"add", "(BagHash:D: $elements)", native<change_each<1>>},
    {"remove", "(BagHash:D: $elements)", native<change_each<-1>>},
};
const MethodTable kBagHashTable{CoreType::BagHash, kBagHashMethods};

}  // namespace
}  // namespace katachi
