// The built-in methods that are open-coded. The row says which one a method is; its name is never looked at. The
// invocant's shape has been guarded.
#include "jit/opt/translator.h"

namespace katachi::jit::opt {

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
  if (is_int && which == Primitive::Floor) return invocant;
  if (is_int && which == Primitive::Abs) {
    Node* value = int_operand(invocant);
    Node* zero = a_.constant(Value::small_int(0));
    return a_.select(a_.compare(Condition::Less, value, zero), checked_int(Opcode::CheckedSubtract, zero, value),
                     value);
  }
  Node* number = num_operand(invocant, is_int ? kSeenInt : kSeenNum | ((seen & kSeenObject) != 0 ? kSeenBoxedNum : 0));
  if (which == Primitive::ToNum || !a_.is_reachable()) return number;
  if (which != Primitive::Floor) return unary(which == Primitive::Abs ? Opcode::NumAbs : Opcode::NumSqrt, number);
  require(a_.compare(Condition::Less, unary(Opcode::NumAbs, number),
                     a_.number(static_cast<double>(Value::kMaxSmallInt / 2))));
  return a_.retag(a_.emit(Opcode::NumToInt, Rep::Int64, {unary(Opcode::NumFloor, number)}));
}

Node* Translator::primitive(const Instruction& instruction, Primitive which, const Nodes& arguments) {
  if (instruction.op != ir::Op::CallMethod || !instruction.datum<CallSite>()->shape->names.empty() ||
      gives_up(instruction))
    return nullptr;
  Node* invocant = arguments[0];
  const Shape* shape = a_.known_shape(invocant);
  if (shape == nullptr) return nullptr;
  switch (which) {
    case Primitive::Defined: return arguments.size() == 1 ? a_.bit(shape->repr != Repr::TypeObject) : nullptr;
    case Primitive::Abs:
    case Primitive::Sqrt:
    case Primitive::Floor:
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
    default: return nullptr;
  }
}

// A Slip must be flattened, and a lazy array refuses; the method knows how.
Node* Translator::push(Node* array, Node* value) {
  complete_list_size(array);
  require_type(value, kAnyValue);
  require(a_.compare(Condition::NotEqual, a_.shape_id_of(value), a_.address(core_shape(CoreType::Slip))));
  return call_op(ops::push, {array, value}, a_.word(0), nullptr, true);
}

}  // namespace katachi::jit::opt
