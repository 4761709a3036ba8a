// The weights of Sets, Bags and Mixes: reading them from other values, and changing them.
#include "runtime/core/set/quant_hash.h"

#include <cmath>

#include "runtime/core/any/failure.h"
#include "runtime/core/hash/hash.h"
#include "runtime/core/list/operands.h"
#include "runtime/core/num/arithmetic.h"
#include "runtime/core/num/integer.h"

namespace katachi {

struct WeightSummary : Object {
  HeapValue total;
  Count hash;
};

namespace {

constexpr Value kOne = Value::small_int(1);
constexpr Value kZero = Value::small_int(0);

// If so many items all differ, room is made for the rest at once, up to a limit in case they do not.
constexpr int64_t kSampledItems = 128;
constexpr int64_t kMaxReserved = 1 << 16;

bool is_allowed(Weights weights, Value weight) {
  if (weight.is_small_int()) return weights == Weights::Mix ? weight != kZero : weight.as_small_int() > 0;
  const std::partial_ordering sign = compare_reals(weight, kZero);
  return weights == Weights::Mix ? sign != 0 : sign > 0;
}

Value as_weight(Weights weights, Value given) {
  given = decont(given);
  if (weights == Weights::Set) return truthy(given) ? kOne : kZero;
  if (given.is_small_int()) return given;
  if (weights == Weights::Bag) return to_int(given);
  const Value real = to_real(given);
  if (repr_of(real) == Repr::Num && !std::isfinite(to_double(real))) {
    throw_typed("X::OutOfRange", {{"what", "Value"_sym->str}, {"got", real}, {"range", make_str("-Inf^..^Inf")}});
  }
  return real;
}

// As the type takes it, if that is such as Set[Int].
DictionaryKey checked_key(const Type* type, Value element) {
  element = decont(element);
  Type* wanted = type->core == CoreType::None ? descriptor_for(type)->type : nullptr;
  if (wanted == nullptr) return identity_key(element);
  if (!type_accepts(wanted, element)) {
    throw_typed("X::TypeCheck::Binding", {{"got", element}, {"expected", wanted->object}});
  }
  return identity_key(wanted->kind == TypeKind::Coercion ? throw_if_failure(decont(coerce(wanted->base, element)))
                                                         : element);
}

void add_weight(Dictionary* elements, Weights weights, const DictionaryKey& key, Value weight) {
  if (!is_allowed(weights, weight)) return;
  const int64_t position = elements->find(key);
  if (position == Dictionary::kMissing) {
    elements->add(key, weight);
  } else if (weights != Weights::Set) {
    const Value sum = add_values(elements->value_at(position).get(), weight);
    return is_allowed(weights, sum) ? elements->set_value(position, sum) : elements->erase(position);
  }
}

template <class Add>
Dictionary* gather_elements(Type* type, Iterator* items, Add add) {
  if (items->is_lazy()) throw_typed("X::Cannot::Lazy", {{"action", "coerce"_sym->str}, {"what", type->name->str}});
  Dictionary* elements = Dictionary::make(0);
  const Weights weights = quant_hash_kind(type).weights;
  const int64_t count = items->count_only();
  int64_t seen = 0;
  for_each_value(items, [&](Value item) {
    add(elements, weights, item);
    ++seen;
    if (seen == kSampledItems && elements->size == seen && count > seen)
      elements->reserve(std::min(count, kMaxReserved));
  });
  return elements;
}

Dictionary* narrowed(const Dictionary* source, Weights weights) {
  Dictionary* elements = Dictionary::make(source->size);
  source->for_each([&](const DictionaryKey& key, Value weight) {
    if (!is_allowed(weights, weight)) return;
    if (const Value kept = as_weight(weights, weight); is_allowed(weights, kept)) elements->add(key, kept);
  });
  return elements;
}

Value sum_of_weights(const Dictionary* elements) {
  Value total = kZero;
  elements->for_each([&](const DictionaryKey& /*key*/, Value weight) { total = add_values(total, weight); });
  return total;
}

const WeightSummary* summary_of(QuantHash* self) {
  if (self->summary) return self->summary.get();
  uint32_t hash = 0;
  self->table()->for_each([&](const DictionaryKey& key, Value weight) {
    hash += combine_hashes(key.hash, static_cast<uint32_t>(std::bit_cast<uint64_t>(to_double(weight)) >> 32));
  });
  auto* summary = make<WeightSummary>(CoreType::Internal);
  summary->total.set(summary, sum_of_weights(self->table()));
  summary->hash = hash;
  self->summary.set(self, summary);
  return summary;
}

struct WeightPlace : VirtualContainer {
  Field<QuantHash> owner;
  HeapValue element;
  Count hash;
  HeapValue when_absent;  // so that a Pair of the owner's outlives its entry

  DictionaryKey key() const { return {element.get(), static_cast<uint32_t>(int64_t{hash}), KeyKind::Identity}; }
  Value fetch() const {
    const Value weight = weight_in(owner->table(), key());
    return shown_weight(owner->kind().weights, weight == kZero ? when_absent.get() : weight).item();
  }
  void store(Value weight) {
    when_absent.set(this, kZero);
    quant_hash_put(owner.get(), element.get(), weight);
  }
};

}  // namespace

QuantHashKind quant_hash_kind(const Type* type) {
  for (const Type* ancestor : type->mro) {
    if (ancestor->core < CoreType::Set || ancestor->core > CoreType::MixHash) continue;
    const int index = static_cast<int>(ancestor->core) - static_cast<int>(CoreType::Set);
    return {static_cast<Weights>(index / 2), index % 2 != 0};
  }
  throw_not_implemented(fmt::format("A class such as {}, which does QuantHash by itself,", type->name->text));
}

Type* quant_hash_type(QuantHashKind kind) {
  return core_type(static_cast<CoreType>(static_cast<int>(CoreType::Set) + static_cast<int>(kind.weights) * 2 +
                                         (kind.is_mutable ? 1 : 0)));
}

QuantHash* make_quant_hash(QuantHashKind kind, Dictionary* elements) {
  // There is one empty Set, one empty Bag and one empty Mix.
  static std::array<QuantHash*, 3> empties;
  QuantHash** shared = elements->size == 0 && !kind.is_mutable ? &empties[static_cast<size_t>(kind.weights)] : nullptr;
  if (shared != nullptr && *shared != nullptr) return *shared;
  auto* made = make<QuantHash>(quant_hash_type(kind)->core);
  made->elements.set(made, elements);
  return shared != nullptr ? *shared = heap::pin(made) : made;
}

Value weight_in(const Dictionary* elements, const DictionaryKey& key) {
  const int64_t position = elements->find(key);
  return position == Dictionary::kMissing ? kZero : elements->value_at(position).get();
}

void set_weight(Dictionary* elements, Weights weights, const DictionaryKey& key, Value weight) {
  const bool stays = is_allowed(weights, weight);
  if (const int64_t position = elements->find(key); position != Dictionary::kMissing) {
    return stays ? elements->set_value(position, weight) : elements->erase(position);
  }
  if (stays) elements->add(key, weight);
}

Value shown_weight(Weights weights, Value weight) {
  return weights == Weights::Set ? make_bool(weight != kZero) : weight;
}

Value total_weight(QuantHash* self) {
  if (self->kind().weights == Weights::Set) return make_int(self->size());
  return self->kind().is_mutable ? sum_of_weights(self->table()) : summary_of(self)->total.get();
}

Dictionary* count_items(Type* type, Iterator* items) {
  return gather_elements(type, items, [type](Dictionary* elements, Weights weights, Value item) {
    add_weight(elements, weights, checked_key(type, item), kOne);
  });
}

Dictionary* weigh_items(Type* type, Iterator* items) {
  return gather_elements(type, items, [type](Dictionary* elements, Weights weights, Value item) {
    const auto* pair = try_as<Pair>(item);
    const Value weight = pair ? as_weight(weights, pair->value.get()) : kOne;
    add_weight(elements, weights, checked_key(type, pair ? pair->key.get() : item), weight);
  });
}

Dictionary* elements_as(QuantHashKind kind, Value value) {
  const Weights weights = kind.weights;
  value = decont(value);
  if (const auto* source = try_as<QuantHash>(value)) {
    return source->kind().weights <= weights ? source->table() : narrowed(source->table(), weights);
  }
  if (repr_of(value) == Repr::Failure) sink(value);
  // An Array's elements are items, so there is nothing in it to flatten.
  Iterator* items = iterator_of(value);
  return weigh_items(quant_hash_type(kind), has_flag(value, kPlainArray) ? items : flatten(items));
}

DictionaryKey key_to_find(const QuantHash* self, Value element) {
  const Type* type = type_of(self);
  const Type* wanted = type->core == CoreType::None ? descriptor_for(type)->type : nullptr;
  return wanted != nullptr && wanted->kind == TypeKind::Coercion ? checked_key(type, element)
                                                                 : identity_key(decont(element));
}

Value weight_place(QuantHash* self, const DictionaryKey& key, Value when_absent) {
  auto* place = make_virtual_container<WeightPlace>();
  place->owner.set(place, self);
  place->element.set(place, key.value);
  place->hash = key.hash;
  place->when_absent.set(place, when_absent);
  return place;
}

Value quant_hash_at(QuantHash* self, Value element, Want want) {
  const QuantHashKind kind = self->kind();
  const DictionaryKey key = key_to_find(self, element);
  if (want == Want::Place && kind.is_mutable) return weight_place(self, key, kZero);
  return shown_weight(kind.weights, weight_in(self->table(), key));
}

Value quant_hash_put(QuantHash* self, Value element, Value weight) {
  const QuantHashKind kind = self->kind();
  if (!kind.is_mutable) throw_typed("X::Assignment::RO", {{"value", self}});
  const DictionaryKey key = checked_key(type_of(self), element);
  weight = as_weight(kind.weights, weight);
  set_weight(table_for_changing(self, "ASSIGN-KEY"), kind.weights, key, weight);
  return shown_weight(kind.weights, is_allowed(kind.weights, weight) ? weight : kZero);
}

Value quant_hash_delete(QuantHash* self, Value element) {
  if (!self->kind().is_mutable && self->kind().weights != Weights::Set)
    throw_typed("X::Assignment::RO", {{"value", self}});
  Dictionary* elements = table_for_changing(self, "DELETE-KEY");
  const DictionaryKey key = key_to_find(self, element);
  const Value weight = weight_in(elements, key);
  set_weight(elements, Weights::Set, key, kZero);
  return shown_weight(self->kind().weights, weight);
}

Dictionary* table_for_changing(QuantHash* self, std::string_view method) {
  if (!self->kind().is_mutable) {
    throw_typed("X::Immutable", {{"typename", type_of(self)->name->str}, {"method", make_str(method)}});
  }
  if (!self->elements) self->elements.set(self, Dictionary::make(0));
  return self->elements.get();
}

bool have_same_weights(const Dictionary* a, const Dictionary* b) {
  return a->size == b->size && a->all_of([b](const DictionaryKey& key, Value weight) {
    const Value other = weight_in(b, key);
    return other == weight || numbers_equal(other, weight);
  });
}

uint32_t hash_of_elements(QuantHash* self) { return static_cast<uint32_t>(int64_t{summary_of(self)->hash}); }

}  // namespace katachi
