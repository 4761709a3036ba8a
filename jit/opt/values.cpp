// The assembler's knowledge of values: their tags, shapes and boxes.
#include "jit/opt/assembler.h"
#include "runtime/core/num/number.h"

namespace katachi::jit::opt {
namespace {

// Older facts are rarely asked for, and the search is linear.
constexpr int kMaxFactsSearched = 200;

// Itemising a value changes nothing else about it.
template <class NodePointer>
NodePointer identity_of(NodePointer value) {
  while (value->op == Opcode::Item || value->op == Opcode::Bare) value = value->inputs[0];
  return value;
}

Types with_either_itemisation(Types types) { return (types & (kBare | kItem)) != 0 ? types | kBare | kItem : types; }

uint64_t box_num(uint64_t bits) { return make_boxed_num(std::bit_cast<double>(bits)).bits(); }

uint64_t box_complex(uint64_t re, uint64_t im) {
  return make_complex(std::bit_cast<double>(re), std::bit_cast<double>(im)).bits();
}

}  // namespace

Types types_of_value(Value value) {
  if (value.is_object()) return (value.is_item() ? kItem : kBare) | (is_nil(value) ? kMayBeNil : 0);
  return value.is_small_int() ? kInt : value.is_inline_num() ? kNum : value.is_container() ? kContainer : kMarker;
}

Kind Kind::merged_with(Kind other) const {
  if (rep == Rep::None || other.rep == Rep::None) return rep == Rep::None ? other : *this;
  if (rep == other.rep) return {rep, static_cast<Types>(types | other.types), is_bool && other.is_bool};
  const auto is_num = [](Kind kind) {
    return kind.rep == Rep::Float64 || (kind.rep == Rep::Tagged && kind.types == kNum);
  };
  if (is_num(*this) && is_num(other)) return {Rep::Float64, kNum | kBare | kItem};
  if (is_bool && other.is_bool) return {Rep::Bit, kBare | kItem, true};
  return {Rep::Tagged, static_cast<Types>(types | other.types)};
}

Kind Assembler::kind_of(const Node* value) const {
  const std::optional<Value> known = constant_value(value);
  if (value->rep == Rep::Bit || (known && (known->is(make_bool(true)) || known->is(make_bool(false))))) {
    return {Rep::Bit, kBare | kItem, true};
  }
  if (known && has_core_shape(*known, CoreType::Complex)) return {Rep::Complex, kBare | kItem};
  return {value->rep, types_of(value)};
}

Node* Assembler::convert(Node* value, Rep rep) {
  if (value->rep == rep) return value;
  const std::optional<Value> known = constant_value(value);
  if (rep == Rep::Bit && known) return bit(known->is(make_bool(true)));
  if (rep == Rep::Complex && known) {
    return emit(Opcode::Complex, rep, {number(known->as<Complex>()->re), number(known->as<Complex>()->im)});
  }
  return rep == Rep::Float64 ? decode_num(value) : tagged(value);
}

template <class Visit>
void Assembler::for_each_fact(const Node* value, Visit visit) const {
  const Node* identity = identity_of(value);
  int budget = kMaxFactsSearched;
  for (const Fact* fact = path_.facts; fact != nullptr && budget-- > 0; fact = fact->earlier) {
    if (identity_of(fact->node) == identity) visit(*fact);
  }
}

Types Assembler::types_of(const Node* value) const {
  switch (value->rep) {
    case Rep::Int64: return kInt | kBare | kItem;
    case Rep::Float64: return kNum | kBare | kItem;
    case Rep::Bit:
    case Rep::Complex: return kBare | kItem;
    default: break;
  }
  Types types = value->types;
  if (value->is_constant()) return types;
  for_each_fact(
      value, [&](const Fact& fact) { types &= fact.node == value ? fact.types : with_either_itemisation(fact.types); });
  return (types & (kBare | kItem)) == 0 ? types & ~kMayBeNil : types;
}

const Shape* Assembler::known_shape(const Node* value) const {
  const Types types = types_of(value);
  if (value->rep == Rep::Int64 || types == kInt) return core_shape(CoreType::Int);
  if (value->rep == Rep::Float64 || types == kNum) return core_shape(CoreType::Num);
  if (value->rep == Rep::Bit) return core_shape(CoreType::Bool);
  if (value->rep == Rep::Complex) return core_shape(CoreType::Complex);
  // A mixin changes an object's shape, but never a container's or an immortal one's.
  if (const auto known = constant_value(value); known && known->is_pointer()) {
    if (known->is_container() || known->as<Cell>()->gc_state == GcState::Immortal) return shape_of(*known);
  }
  const Shape* shape = nullptr;
  for_each_fact(value, [&](const Fact& fact) {
    if (shape == nullptr && fact.era == path_.era) shape = fact.shape;
  });
  return shape;
}

const Type* Assembler::known_class(const Node* value) const {
  const Type* type = nullptr;
  for_each_fact(value, [&](const Fact& fact) {
    if (type == nullptr) type = fact.shape ? fact.shape->type : fact.base_class;
  });
  return type;
}

void Assembler::learn(const Node* value, Types types, const Shape* shape, const Type* base_class) {
  if (shape != nullptr && shape != shape_of(nil())) types &= ~kMayBeNil;
  if (shape == nullptr && base_class == nullptr && (types_of(value) & ~types) == 0) return;
  const uint32_t depth = path_.facts ? path_.facts->depth + 1 : 1;
  path_.facts = &facts_.emplace_back(Fact{value, types, shape, base_class, path_.era, depth, path_.facts});
}

Node* Assembler::is_any_of(Node* value, Types types) {
  const Types possible = types_of(value) & ~kMayBeNil;
  if ((possible & ~types) == 0 || (possible & types) == 0) return bit((possible & types) != 0);
  if (value->rep != Rep::Tagged) value = tagged(value);
  Node* tested = (types & (kBare | kItem)) == kBare ? value : identity_of(value);
  const auto low_bits_are = [&](uint64_t mask, uint64_t bits) {
    return equal(binary(Opcode::And, tested, static_cast<int64_t>(mask)), static_cast<int64_t>(bits));
  };
  switch (types & ~kMayBeNil) {
    case kInt: return low_bits_are(Value::kKindMask, 0);
    case kNum: return low_bits_are(Value::kKindMask, Value::kNumTag);
    case kBare | kItem: return low_bits_are(Value::kKindMask, Value::kObjectTag);
    case kBare: return low_bits_are(Value::kTagMask, Value::kObjectTag);
    case kContainer: return low_bits_are(Value::kTagMask, Value::kContainerTag);
    case kMarker: return low_bits_are(Value::kTagMask, Value::kMarkerTag);
    default: return negate(low_bits_are(Value::kKindMask, Value::kContainerTag));
  }
}

Node* Assembler::is_not_nil(Node* value) {
  if ((types_of(value) & kMayBeNil) == 0) return bit(true);
  return compare(Condition::NotEqual, binary(Opcode::Or, identity_of(value), Value::kItemBit), constant(nil().item()));
}

Node* Assembler::address_of(Node* value) {
  value = identity_of(tagged(value));
  if (const auto known = constant_value(value)) return address(known->as<Cell>());
  if (value->op == Opcode::Retype && value->inputs[0]->op == Opcode::Add &&
      value->inputs[0]->inputs[0]->op == Opcode::Allocate) {
    return value->inputs[0]->inputs[0];
  }
  return binary(Opcode::And, value, ~static_cast<int64_t>(Value::kTagMask));
}

Node* Assembler::shape_id_of_object(Node* object) {
  const Shape* shape = known_shape(object);
  return shape ? address(shape) : load(address_of(object), offsetof(Cell, shape_id), Memory::ShapeId);
}

Node* Assembler::shape_id_of(Node* value) {
  if (const Shape* shape = known_shape(value)) return address(shape);
  return choose(
      is_any_of(value, kObject), [&] { return shape_id_of_object(value); },
      [&] {
        return select(is_any_of(value, kInt), address(core_shape(CoreType::Int)), address(core_shape(CoreType::Num)));
      });
}

Node* Assembler::object_has_flag(Node* object, uint16_t flags) {
  if (const Shape* shape = known_shape(object)) return bit((shape->flags() & flags) != 0);
  return negate(equal(binary(Opcode::And, load(address_of(object), offsetof(Cell, flags), Memory::Flags), flags), 0));
}

Node* Assembler::has_flag(Node* value, uint16_t flags) {
  if (known_shape(value) != nullptr) return object_has_flag(value, flags);
  return choose(is_any_of(value, kObject), [&] { return object_has_flag(value, flags); }, [&] { return bit(false); });
}

Node* Assembler::with_itemisation(Node* value, bool is_item) {
  const Types types = types_of(value);
  const Types unwanted = is_item ? kBare : kItem;
  // An unboxed number is not iterable, so nothing can tell whether it is an item.
  if (value->rep != Rep::Tagged || (types & unwanted) == 0) return value;
  if (const auto known = constant_value(value)) return constant(is_item ? known->item() : known->bare());
  Node* node =
      emit(is_item ? Opcode::Item : Opcode::Bare, Rep::Tagged, {identity_of(value)}, (types & ~kObject) == 0 ? 1 : 0);
  node->types = with_either_itemisation(types) & ~unwanted;
  return node;
}

Node* Assembler::decode_num(Node* inline_num) {
  if (const auto known = constant_value(inline_num)) return number(known->as_inline_num());
  Node* biased = binary(Opcode::RotateLeft, identity_of(inline_num), 64 - Value::kNumRotation);
  return emit(Opcode::Bitcast, Rep::Float64, {binary(Opcode::Subtract, biased, static_cast<int64_t>(Value::kNumBias))});
}

Node* Assembler::encode_num(Node* number) {
  Node* biased =
      binary(Opcode::Add, emit(Opcode::Bitcast, Rep::Int64, {number}), static_cast<int64_t>(Value::kNumBias));
  return as_value(binary(Opcode::RotateLeft, biased, Value::kNumRotation), kAnything & ~kMayBeNil);
}

Node* Assembler::tagged(Node* value) {
  const auto bits_of = [&](Node* number) { return emit(Opcode::Bitcast, Rep::Int64, {number}); };
  const auto rarely = [&](auto* function, Node* argument) {
    mark_cold();
    return call_leaf(reinterpret_cast<const void*>(function), {argument}, kBare);
  };
  switch (value->rep) {
    case Rep::Bit: return select(value, constant(make_bool(true)), constant(make_bool(false)));
    case Rep::Complex:
      return call_leaf(reinterpret_cast<const void*>(box_complex),
                       {bits_of(value->inputs[0]), bits_of(value->inputs[1])}, kBare);
    case Rep::Int64: {
      Node* small = retag(value);
      return choose(
          compare(Condition::Equal, untag(small), value), [&] { return small; },
          [&] { return rarely(make_big_int, value); });
    }
    case Rep::Float64: {
      Node* encoded = encode_num(value);
      return choose(
          is_any_of(encoded, kNum), [&] { return as_value(encoded, kNum); },
          [&] { return rarely(box_num, bits_of(value)); });
    }
    default: return value;
  }
}

Node* Assembler::allocate(const Shape* shape, size_t words, uint64_t tag) {
  Node* cell = emit(Opcode::Allocate, Rep::Int64, {}, static_cast<int64_t>(words * 8));
  cell->bits = shape->header;
  path_.newest = cell;
  Node* value =
      as_value(binary(Opcode::Add, cell, static_cast<int64_t>(tag)), tag == Value::kObjectTag ? kBare : kContainer);
  learn(value, kAnything, shape);
  return value;
}

void Assembler::store_reference(Node* owner, Node* base, size_t offset, Memory memory, Node* value) {
  store(base, offset, memory, value);
  const Types types = types_of(value);
  const std::optional<Value> known = constant_value(value);
  const bool is_old = known && known->is_pointer() && known->as<Cell>()->gc_state != GcState::Young;
  const bool is_bool = value->op == Opcode::Select && known_shape(value->inputs[1]) == core_shape(CoreType::Bool);
  if (owner == path_.newest || (types & (kObject | kContainer)) == 0 || is_old || is_bool) return;
  Node* field = binary(Opcode::Add, base, static_cast<int64_t>(offset));
  emit(Opcode::WriteBarrier, Rep::None, {owner, field, value}, (types & (kInt | kNum | kMarker)) == 0 ? 1 : 0);
}

}  // namespace katachi::jit::opt
