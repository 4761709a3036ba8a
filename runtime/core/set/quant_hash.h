// Set, Bag, Mix and their mutable forms are one structure: a dictionary from elements, compared as === does, to their
// weights. A Set's weights are all 1, a Bag's are positive Ints, and a Mix's are any Real but 0. An element whose
// weight would be anything else is absent.
#pragma once

#include "runtime/core/hash/dictionary.h"
#include "runtime/dispatch/code.h"

namespace katachi {

struct Iterator;

// Each can hold whatever an earlier one can.
enum class Weights : uint8_t { Set, Bag, Mix };

struct QuantHashKind {
  Weights weights;
  bool is_mutable;
};
// Of one of the six types or of an heir.
QuantHashKind quant_hash_kind(const Type* type);
Type* quant_hash_type(QuantHashKind kind);

struct QuantHash : Object {
  static constexpr Repr kRepr = Repr::QuantHash;

  Field<Dictionary> elements;           // null until the first contents are given
  Field<struct WeightSummary> summary;  // of an immutable one; null until it is needed

  QuantHashKind kind() const { return quant_hash_kind(shape()->type); }
  Dictionary* table() const { return elements ? elements.get() : Dictionary::empty(); }
  int64_t size() const { return table()->size; }
};

QuantHash* make_quant_hash(QuantHashKind kind, Dictionary* elements);

// 0 if it is absent.
Value weight_in(const Dictionary* elements, const DictionaryKey& key);
// Removes the element if `weight`, a plain Real, is not one that `weights` allows.
void set_weight(Dictionary* elements, Weights weights, const DictionaryKey& key, Value weight);
// A weight as Raku code sees it: a Set's is a Bool.
Value shown_weight(Weights weights, Value weight);
Value total_weight(QuantHash* self);

// Each item counts once, Pairs too.
Dictionary* count_items(Type* type, Iterator* items);
// A Pair gives its key the weight of its value; any other item counts once.
Dictionary* weigh_items(Type* type, Iterator* items);
// As .Set, .Bag and .Mix read a value. The result may be the value's own table, which must then not be changed.
Dictionary* elements_as(QuantHashKind kind, Value value);
inline Dictionary* elements_as(Weights weights, Value value) { return elements_as({weights, false}, value); }

// The element as a type such as Set[Int()] coerces it.
DictionaryKey key_to_find(const QuantHash* self, Value element);
// AT-KEY, ASSIGN-KEY and DELETE-KEY.
Value quant_hash_at(QuantHash* self, Value element, Want want);
Value quant_hash_put(QuantHash* self, Value element, Value weight);
Value quant_hash_delete(QuantHash* self, Value element);
// A container that reads and writes the weight of an element of a mutable one.
Value weight_place(QuantHash* self, const DictionaryKey& key, Value when_absent);
// Throws X::Immutable for `method` unless it is mutable.
Dictionary* table_for_changing(QuantHash* self, std::string_view method);

// The same elements with equal weights.
bool have_same_weights(const Dictionary* a, const Dictionary* b);
// Equal for immutable ones with the same elements, in any order.
uint32_t hash_of_elements(QuantHash* self);

}  // namespace katachi
