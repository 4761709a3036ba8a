// The built-in methods that are open-coded. The row says which one a method is; its name is never looked at. The
// invocant's shape has been guarded.
#include "jit/opt/translator.h"

#include "runtime/core/hash/hash.h"
#include "runtime/core/list/list.h"

namespace katachi::jit::opt {
namespace {

uint64_t are_equal(const Str* a, const Str* b) { return str_equal(a, b) ? 1 : 0; }

}  // namespace

Node* Translator::number_primitive(Primitive which, Node* invocant, uint8_t seen) {
  const Shape* shape = a_.known_shape(invocant);
  const auto unary = [&](Opcode op, Node* operand) { return a_.emit(op, Rep::Float64, {operand}); };
  if (shape == core_shape(CoreType::Complex) && which == Primitive::Abs) {
    const Node* z = complex_operand(invocant);
    const auto square = [&](size_t part) { return num_arithmetic(ir::Op::Multiply, z->inputs[part], z->inputs[part]); };
    return unary(Opcode::NumSqrt, num_arithmetic(ir::Op::Add, square(0), square(1)));
  }
  const bool is_int = shape == core_shape(CoreType::Int);
  if ((!is_int && shape != core_shape(CoreType::Num)) || (is_int && (seen & kSeenObject) != 0)) return nullptr;
  if (is_int && (which == Primitive::Floor || which == Primitive::ToInt)) return invocant;
  if (is_int && which == Primitive::Abs) {
    Node* value = int_operand(invocant);
    Node* zero = a_.constant(Value::small_int(0));
    return a_.select(a_.compare(Condition::Less, value, zero), checked_int(Opcode::CheckedSubtract, zero, value),
                     value);
  }
  Node* number = num_operand(invocant, is_int ? kSeenInt : kSeenNum | ((seen & kSeenObject) != 0 ? kSeenBoxedNum : 0));
  if (which == Primitive::ToNum || !a_.is_reachable()) return number;
  if (which == Primitive::Abs || which == Primitive::Sqrt)
    return unary(which == Primitive::Abs ? Opcode::NumAbs : Opcode::NumSqrt, number);
  require(a_.compare(Condition::Less, unary(Opcode::NumAbs, number),
                     a_.number(static_cast<double>(Value::kMaxSmallInt >> 1))));
  return a_.retag(
      a_.emit(Opcode::NumToInt, Rep::Int64, {which == Primitive::Floor ? unary(Opcode::NumFloor, number) : number}));
}

Node* Translator::primitive(const Instruction& instruction, Primitive which, const Nodes& arguments) {
  if (!instruction.datum<CallSite>()->shape->names.empty() || gives_up(instruction)) return nullptr;
  if (instruction.op != ir::Op::CallMethod) return operator_primitive(instruction, which, arguments);
  Node* invocant = arguments[0];
  const Shape* shape = a_.known_shape(invocant);
  if (shape == nullptr) return nullptr;
  switch (which) {
    case Primitive::Defined: return arguments.size() == 1 ? a_.bit(shape->repr != Repr::TypeObject) : nullptr;
    case Primitive::Abs:
    case Primitive::Sqrt:
    case Primitive::Floor:
    case Primitive::ToInt:
    case Primitive::ToNum:
      return arguments.size() == 1 ? number_primitive(which, invocant, kinds_of(invocant, instruction.profile.seen_a))
                                   : nullptr;
    case Primitive::NewComplex: {
      if (arguments.size() != 3 || shape != shape_of(type_object(CoreType::Complex))) return nullptr;
      Node* re = num_operand(arguments[1], kinds_of(arguments[1], kSeenNum | kSeenInt));
      return a_.emit(Opcode::Complex, Rep::Complex,
                     {re, num_operand(arguments[2], kinds_of(arguments[2], kSeenNum | kSeenInt))});
    }
    case Primitive::Elems:
    case Primitive::End: {
      if (arguments.size() != 1 || (shape->flags() & kPlainList) == 0) return nullptr;
      Node* size = complete_list_size(invocant);
      return which == Primitive::Elems
                 ? size
                 : a_.as_value(a_.binary(Opcode::Add, size, a_.constant(Value::small_int(-1))), kInt);
    }
    case Primitive::Push:
      return arguments.size() == 2 && (shape->flags() & kPlainArray) != 0 ? push(invocant, arguments[1]) : nullptr;
    case Primitive::Pop: return arguments.size() == 1 && (shape->flags() & kPlainArray) != 0 ? pop(invocant) : nullptr;
    case Primitive::Chars:
      if (arguments.size() != 1 || shape != core_shape(CoreType::Str)) return nullptr;
      return a_.retag(
          a_.binary(Opcode::And, a_.load(a_.address_of(invocant), kLengthOffset, Memory::Fixed), INT32_MAX));
    case Primitive::PairKey:
    case Primitive::PairValue: {
      if (arguments.size() != 1 || shape != core_shape(CoreType::Pair) || instruction.mode != kCallForValue)
        return nullptr;
      const size_t offset = which == Primitive::PairKey ? offsetof(Pair, key) : offsetof(Pair, value);
      return contents(a_.load(a_.address_of(invocant), offset, Memory::Word, Rep::Tagged), kSeenContainer);
    }
    default: return nullptr;
  }
}

// Where the operands are of other types, these call the routine without leaving machine code.
Node* Translator::operator_primitive(const Instruction& instruction, Primitive which, const Nodes& arguments) {
  const bool compares_text = which == Primitive::TextEqual || which == Primitive::TextNotEqual;
  const std::optional<Value> routine = constant_value(get(frame_->unit.function.inputs(instruction)[0]));
  if (arguments.size() != 2 || !routine || (!compares_text && which != Primitive::Identical)) return nullptr;
  Cases cases;
  attempt(cases, [&] {
    if (!compares_text) return a_.compare(Condition::Equal, int_operand(arguments[0]), int_operand(arguments[1]));
    Node* is_same = same_text(arguments[0], arguments[1]);
    return which == Primitive::TextEqual ? is_same : a_.negate(is_same);
  });
  if (a_.is_reachable()) a_.go_to(cases.done, {call_unknown(instruction, a_.address(routine->as<Code>()), arguments)});
  return a_.bind_one(cases.done);
}

// Most strings that differ do so in length or in their first byte.
Node* Translator::same_text(Node* a, Node* b) {
  std::array<Node*, 2> lengths{};
  std::array<Node*, 2> first_bytes{};
  for (Node* text : {a, b}) require_shape(require_type(text, kObject), core_shape(CoreType::Str));
  const std::array texts{a_.address_of(a), a_.address_of(b)};
  for (size_t i = 0; i < 2; ++i)
    lengths[i] = a_.binary(Opcode::And, a_.load(texts[i], kLengthOffset, Memory::Fixed), INT32_MAX);
  Join differ;
  Join done;
  a_.unless(a_.compare(Condition::Equal, lengths[0], lengths[1]), differ);
  Join are_same;
  a_.unless(a_.both(a_.compare(Condition::NotEqual, texts[0], texts[1]), a_.negate(a_.equal(lengths[0], 0))), are_same);
  for (size_t i = 0; i < 2; ++i)
    first_bytes[i] = a_.load(a_.load(texts[i], offsetof(Str, data), Memory::Fixed), 0, Memory::FixedByte);
  a_.unless(a_.compare(Condition::Equal, first_bytes[0], first_bytes[1]), differ);
  a_.go_to(done,
           {a_.negate(a_.equal(a_.call_leaf(reinterpret_cast<void*>(are_equal), {texts[0], texts[1]}, kAnything), 0))});
  for (Join* outcome : {&differ, &are_same}) {
    a_.bind(*outcome);
    a_.go_to(done, {a_.bit(outcome == &are_same)});
  }
  return a_.bind_one(done);
}

// A Slip must be flattened, and a lazy array refuses; the method knows how.
Node* Translator::push(Node* array, Node* value) {
  Node* size = complete_list_size(array);
  value = require_type(a_.tagged(value), kAnyValue);
  require(a_.compare(Condition::NotEqual, a_.shape_id_of(value), a_.address(core_shape(CoreType::Slip))));
  Join needs_more;
  Join done;
  Node* list = a_.address_of(array);
  Node* held = a_.load(list, offsetof(List, storage), Memory::ListField, Rep::Tagged, kBare);
  a_.unless(a_.both(a_.negate(a_.equal(held, 0)), a_.is_not_nil(value)), needs_more);
  Node* storage = a_.address_of(held);
  Node* capacity = a_.load(storage, offsetof(ValueBuffer, capacity), Memory::Word);
  Node* end = a_.binary(Opcode::Add, storage,
                        a_.binary(Opcode::Add, a_.binary(Opcode::ShiftLeft, capacity, 1), sizeof(ValueBuffer)));
  Node* place = unchecked_element_address(array, size);
  a_.unless(a_.compare(Condition::Below, place, end), needs_more);
  a_.store_reference(storage, place, 0, Memory::Element, a_.item(value));
  a_.store(list, offsetof(List, size), Memory::ListField,
           a_.binary(Opcode::Add, size, a_.constant(Value::small_int(1))));
  a_.go_to(done);
  a_.bind(needs_more);
  a_.mark_cold();
  call_op(ops::push, {array, value}, a_.word(0), nullptr, true);
  a_.go_to(done);
  a_.bind(done);
  return a_.bare(array);
}

Node* Translator::pop(Node* array) {
  Node* size = complete_list_size(array);
  require(a_.negate(a_.equal(size, 0)));
  Node* last = a_.binary(Opcode::Subtract, size, a_.constant(Value::small_int(1)));
  Node* place = unchecked_element_address(array, last);
  Node* value = require_type(a_.load(place, 0, Memory::Element, Rep::Tagged), kAnyValue);
  a_.store(place, 0, Memory::Element, a_.word(0));
  a_.store(a_.address_of(array), offsetof(List, size), Memory::ListField, last);
  return value;
}

}  // namespace katachi::jit::opt
