// The set operators. Each reads its operands as the widest kind among them, and keeps the first one's mutability.
// Roast: S03-operators/set_*.t
#include <algorithm>

#include "runtime/core/any/compare.h"
#include "runtime/core/any/failure.h"
#include "runtime/core/any/junction.h"
#include "runtime/core/any/operator_entry.h"
#include "runtime/core/hash/hash.h"
#include "runtime/core/list/operands.h"
#include "runtime/core/list/range.h"
#include "runtime/core/num/arithmetic.h"
#include "runtime/core/num/integer.h"
#include "runtime/core/set/quant_hash.h"

namespace katachi {
namespace {

constexpr Value kZero = Value::small_int(0);

bool is_less(Value a, Value b) {
  return a.is_small_int() && b.is_small_int() ? a.as_small_int() < b.as_small_int() : compare_reals(a, b) < 0;
}

Weights widest(std::span<const Value> operands, Weights least) {
  for (const Value operand : operands) {
    if (const auto* known = try_as<QuantHash>(fetch(operand))) least = std::max(least, known->kind().weights);
  }
  return least;
}

// Each of these makes a new table from those of its operands, of which there is at least one.
using Tables = std::span<const Value>;

// `combine` gives the weight of an element of a later table, from its weight so far, which may be 0.
template <Value (*kCombine)(Value, Value)>
Dictionary* merged(Tables tables, Weights weights) {
  Dictionary* result = tables[0].as<Dictionary>()->clone();
  for (const Value table : tables.subspan(1)) {
    table.as<Dictionary>()->for_each([&](const DictionaryKey& key, Value weight) {
      const int64_t position = result->find(key);
      const Value combined =
          kCombine(position == Dictionary::kMissing ? kZero : result->value_at(position).get(), weight);
      if (position == Dictionary::kMissing && is_less(kZero, combined)) {
        result->add(key, combined);
      } else {
        set_weight(result, weights, key, combined);
      }
    });
  }
  return result;
}

// Only the elements of all the tables, with their weights combined.
template <Value (*kCombine)(Value, Value)>
Dictionary* shared(Tables tables, Weights /*weights*/) {
  const auto size_of = [](Value table) -> int64_t { return table.as<Dictionary>()->size; };
  const Value smallest = *std::ranges::min_element(tables, {}, size_of);
  Dictionary* result = Dictionary::make(size_of(smallest) / 2);
  smallest.as<Dictionary>()->for_each([&](const DictionaryKey& key, Value own_weight) {
    Value combined = Value::hole();
    for (const Value table : tables) {
      const Value weight = table == smallest ? own_weight : weight_in(table.as<Dictionary>(), key);
      if (weight == kZero) return;
      combined = combined.is_hole() ? weight : kCombine(combined, weight);
    }
    result->add(key, combined);
  });
  return result;
}

Value greater_weight(Value so_far, Value weight) {
  return so_far == kZero || is_less(so_far, weight) ? weight : so_far;
}
Value subtract_weights(Value a, Value b) { return both_small(a, b) ? int_subtract(a, b) : subtract_numbers(a, b); }
Value lesser_weight(Value a, Value b) { return is_less(b, a) ? b : a; }

Dictionary* difference(Tables tables, Weights weights) {
  if (weights == Weights::Mix) return merged<subtract_numbers>(tables, weights);
  Dictionary* result = Dictionary::make(tables[0].as<Dictionary>()->size / 2);
  tables[0].as<Dictionary>()->for_each([&](const DictionaryKey& key, Value weight) {
    for (const Value table : tables.subspan(1)) {
      if (const Value taken = weight_in(table.as<Dictionary>(), key); taken != kZero) {
        weight = subtract_weights(weight, taken);
      }
    }
    if (is_less(kZero, weight)) result->add(key, weight);
  });
  return result;
}

// An element's weight is by how much its greatest exceeds its second greatest.
Dictionary* symmetric_difference(Tables tables, Weights /*weights*/) {
  if (tables.size() == 1) return tables[0].as<Dictionary>()->clone();
  Dictionary* result = Dictionary::make(tables[0].as<Dictionary>()->size);
  for (size_t owner = 0; owner < tables.size(); ++owner) {
    tables[owner].as<Dictionary>()->for_each([&](const DictionaryKey& key, Value first) {
      Value second = Value::hole();
      for (size_t other = 0; other < tables.size(); ++other) {
        if (other == owner) continue;
        Value weight = weight_in(tables[other].as<Dictionary>(), key);
        // It was dealt with as an element of the first table that has it.
        if (other < owner && weight != kZero) return;
        if (is_less(first, weight)) std::swap(first, weight);
        if (second.is_hole() || is_less(second, weight)) second = weight;
      }
      if (is_less(second, first)) result->add(key, subtract_weights(first, second));
    });
  }
  return result;
}

// When the result is mutable, given that the first operand is.
enum class Mutable : uint8_t { Always, WithSeveral, WithOnlyQuantHashes };

template <Dictionary* (*kCompute)(Tables, Weights), Weights kLeast, Mutable kMutable>
Value combination(Arguments arguments, Callee self) {
  const std::span<const Value> operands = operands_of(arguments);
  if (const Value threaded = autothread_junctions(self.code, arguments); !threaded.is_hole()) return threaded;
  // Roast has (+), alone, take even the type object Mix as a reason to give a Mix.
  const auto is_mixy = [](Value operand) { return is_a(fetch(operand), CoreType::Mixy); };
  const bool adds_mixes = kCompute == merged<add_values> && std::ranges::any_of(operands, is_mixy);
  const Weights weights = adds_mixes ? Weights::Mix : widest(operands, kLeast);
  if (operands.empty()) return make_quant_hash({weights, false}, Dictionary::make(0));
  const auto* first = try_as<QuantHash>(fetch(operands[0]));
  ValueList tables;
  for (const Value operand : operands) {
    // Roast has a long difference start from a Set, whatever comes later.
    const bool starts_difference = kCompute == difference && operands.size() > 2 && tables.empty() && first == nullptr;
    tables.push_back(elements_as(starts_difference ? Weights::Set : weights, operand));
  }
  bool is_mutable = first != nullptr && first->kind().is_mutable;
  if (kMutable == Mutable::WithSeveral) is_mutable &= operands.size() > 1;
  if (kMutable == Mutable::WithOnlyQuantHashes && weights == Weights::Set) {
    is_mutable &= repr_of(fetch(operands.back())) == Repr::QuantHash;
  }
  Dictionary* elements = kCompute(tables, weights);
  const bool keeps_class = first != nullptr && type_of(first)->core == CoreType::None &&
                           type_of(first)->parameter == nullptr && first->kind().weights == weights &&
                           first->kind().is_mutable == is_mutable;
  if (!keeps_class) return make_quant_hash({weights, is_mutable}, elements);
  auto* heir = static_cast<QuantHash*>(heap::clone(first));
  heir->elements.set(heir, elements);
  heir->summary.set(heir, nullptr);
  return heir;
}

bool is_within(const Dictionary* a, const Dictionary* b, Weights weights) {
  if (weights != Weights::Mix && a->size > b->size) return false;
  if (!a->all_of([b](const DictionaryKey& key, Value weight) { return !is_less(weight_in(b, key), weight); }))
    return false;
  return weights != Weights::Mix ||
         b->all_of([a](const DictionaryKey& key, Value weight) { return !is_less(weight, weight_in(a, key)); });
}

enum class Relation : uint8_t { Subset, ProperSubset, Equal };

template <Relation kRelation>
bool relates(Value a, Value b) {
  const Weights weights = widest(std::array{a, b}, Weights::Set);
  const Dictionary* left = elements_as(weights, a);
  const Dictionary* right = elements_as(weights, b);
  if (kRelation == Relation::Equal) return have_same_weights(left, right);
  return is_within(left, right, weights) && (kRelation == Relation::Subset || !have_same_weights(left, right));
}

bool is_in_hash(Value element, Hash* hash) {
  const Type* key_type = hash->descriptor ? hash->descriptor->key_type : nullptr;
  if (key_type != nullptr ? !type_accepts(key_type, element) : !has_core_shape(element, CoreType::Str)) return false;
  const Value stored = hash_lookup(hash, element);
  return !stored.is_hole() && truthy(stored);
}

bool is_element(Value element, Value collection) {
  throw_if_failure(element);
  if (auto* hash = try_as<Hash>(collection)) return is_in_hash(element, hash);
  if (const auto* range = try_as<Range>(collection);
      range != nullptr && repr_of(range->min.get()) == Repr::Int && is_a(range->max.get(), CoreType::Real)) {
    return type_of(element)->core == CoreType::Int && smartmatch(element, collection);
  }
  if (const auto* known = try_as<QuantHash>(collection))
    return weight_in(known->table(), identity_key(element)) != kZero;
  if (!is_flattenable(collection)) {
    return elements_as(Weights::Set, collection)->find(identity_key(element)) != Dictionary::kMissing;
  }
  Iterator* items = require_finite(iterator_of(collection), "(elem)");
  for (Value item; !(item = items->pull(Want::Value)).is_end();) {
    if (item == element || (!(item.is_small_int() && element.is_small_int()) && is_identical(item, element)))
      return true;
  }
  return false;
}

template <bool (*kTest)(Value, Value)>
bool reversed(Value a, Value b) {
  return kTest(b, a);
}

constexpr Row kOperators[] = {
    {"infix:<(|)>", "(|)", native<combination<merged<greater_weight>, Weights::Set, Mutable::Always>>},
    {"infix:<(&)>", "(|)", native<combination<shared<lesser_weight>, Weights::Set, Mutable::Always>>},
    {"infix:<(-)>", "(|)", native<combination<difference, Weights::Set, Mutable::WithSeveral>>},
    {"infix:<(^)>", "(|)", native<combination<symmetric_difference, Weights::Set, Mutable::WithOnlyQuantHashes>>},
    {"infix:<(+)>", "(|)", native<combination<merged<add_values>, Weights::Bag, Mutable::WithSeveral>>},
    {"infix:<(.)>", "(|)", native<combination<shared<multiply_numbers>, Weights::Bag, Mutable::Always>>},
    {"infix:<(elem)>", "($a?, $b?)", infix<is_element, kChaining>},
    {"infix:<(cont)>", "($a?, $b?)", infix<reversed<is_element>, kChaining>},
    {"infix:<(<=)>", "($a?, $b?)", infix<relates<Relation::Subset>, kChaining>},
    {"infix:<(>=)>", "($a?, $b?)", infix<reversed<relates<Relation::Subset>>, kChaining>},
    {"infix:<(<)>", "($a?, $b?)", infix<relates<Relation::ProperSubset>, kChaining>},
    {"infix:<(>)>", "($a?, $b?)", infix<reversed<relates<Relation::ProperSubset>>, kChaining>},
    {"infix:<(==)>", "($a?, $b?)", infix<relates<Relation::Equal>, kChaining>},
};
const SubTable kOperatorTable{kOperators};

}  // namespace
}  // namespace katachi
