// Making Sets, Bags and Mixes, and coercing to them. Roast: S02-types/set.t, bag.t, mix.t, quanthash.t
#include "runtime/core/list/operands.h"
#include "runtime/core/list/zip.h"
#include "runtime/core/set/quant_hash.h"

namespace katachi {
namespace {

QuantHash* instance_holding(Value type, Dictionary* elements, Arguments arguments) {
  if (type_of(type)->core != CoreType::None) return make_quant_hash(quant_hash_kind(type_of(type)), elements);
  auto* made = new_instance<QuantHash>(type, arguments);
  made->elements.set(made, elements);
  return made;
}

// With no operands it has no contents yet, so that `my %h is Set = ...` can give it some.
QuantHash* new_from_items(Value type, Arguments arguments) {
  const std::span<const Value> operands = arguments.positional().subspan(1);
  if (operands.empty()) return new_instance<QuantHash>(type, arguments);
  return instance_holding(type, count_items(type_of(type), iterator_of(list_of_operands(operands))), arguments);
}

QuantHash* new_from_pairs(Value type, Arguments arguments) {
  List* pairs = slurp_arguments(arguments.positional().subspan(1), Slurp::Flatten, true);
  return instance_holding(type, weigh_items(type_of(type), iterate_list(pairs)), arguments);
}

QuantHash* store(QuantHash* self, Arguments arguments) {
  const std::span<const Value> operands = operands_of(arguments, 1, {"INITIALIZE"});
  if (self->elements && !self->kind().is_mutable) throw_typed("X::Assignment::RO", {{"value", self}});
  // Two arguments are the elements and their weights.
  const bool has_weights = operands.size() == 2;
  Iterator* items = has_weights ? consume(zip(operands, "infix:<=>>"_op)) : iterate_arguments(operands);
  self->elements.set(self, weigh_items(type_of(self), items));
  self->summary.set(self, nullptr);
  return self;
}

QuantHash* clone(QuantHash* self) {
  auto* copy = static_cast<QuantHash*>(heap::clone(self));
  copy->elements.set(copy, self->table()->clone());
  return copy;
}

QuantHash* coerced(QuantHashKind kind, Value value) {
  auto* source = try_as<QuantHash>(value);
  if (source != nullptr && is_subtype(type_of(value), quant_hash_type(kind))) return source;
  Dictionary* elements = elements_as(kind, value);
  const bool is_shared = source != nullptr && elements == source->table();
  return make_quant_hash(kind,
                         is_shared && (kind.is_mutable || source->kind().is_mutable) ? elements->clone() : elements);
}

template <Weights kWeights, bool kIsMutable>
QuantHash* coerce_to(Value self) {
  return coerced({kWeights, kIsMutable}, self);
}

// .Setty, .Baggy and .Mixy keep the invocant's mutability.
template <Weights kWeights>
Value coerce_keeping_mutability(Value self) {
  const QuantHashKind kind{kWeights, quant_hash_kind(type_of(self)).is_mutable};
  return is_type_object(self) ? quant_hash_type(kind)->object : coerced(kind, self);
}

template <Weights kWeights>
QuantHash* of_items(List* items) {
  return make_quant_hash({kWeights, false}, count_items(quant_hash_type({kWeights, false}), iterate_list(items)));
}

constexpr Row kMethods[] = {
    {"new", "(QuantHash: |)", native<new_from_items>},
    {"new-from-pairs", "(QuantHash: |)", native<new_from_pairs>},
    {"STORE", "(QuantHash:D: |)", native<store>},
    {"clone", "(QuantHash:D:)", native<clone>},
    {"Setty", "(QuantHash:)", native<coerce_keeping_mutability<Weights::Set>>},
    {"Baggy", "(QuantHash:)", native<coerce_keeping_mutability<Weights::Bag>>},
    {"Mixy", "(QuantHash:)", native<coerce_keeping_mutability<Weights::Mix>>},
};
const MethodTable kMethodTable{CoreType::QuantHash, kMethods};

constexpr Row kCoercions[] = {
    {"Set", "(Any:)", native<coerce_to<Weights::Set, false>>},
    {"SetHash", "(Any:)", native<coerce_to<Weights::Set, true>>},
    {"Bag", "(Any:)", native<coerce_to<Weights::Bag, false>>},
    {"BagHash", "(Any:)", native<coerce_to<Weights::Bag, true>>},
    {"Mix", "(Any:)", native<coerce_to<Weights::Mix, false>>},
    {"MixHash", "(Any:)", native<coerce_to<Weights::Mix, true>>},
};
const MethodTable kCoercionTable{CoreType::Any, kCoercions};

constexpr Row kSubs[] = {
    {"set", "(*@items)", native<of_items<Weights::Set>>},
    {"bag", "(*@items)", native<of_items<Weights::Bag>>},
    {"mix", "(*@items)", native<of_items<Weights::Mix>>},
};
const SubTable kSubTable{kSubs};

constexpr TermRow kTerms[] = {{"∅", [] { return Value(of_items<Weights::Set>(make_list({}))); }}};
const TermTable kTermTable{kTerms};

}  // namespace
}  // namespace katachi
