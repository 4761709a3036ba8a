// The translator's arithmetic. An Int stays in its tagged form, where machine overflow is Int overflow; a Num is an
// unboxed double, and a Complex a pair of them.
#include "jit/interp/arithmetic.h"

#include "jit/opt/translator.h"

namespace katachi::jit::opt {
namespace {

using ir::Op;

constexpr uint8_t kInts = kSeenInt | kSeenIntObject;
constexpr uint8_t kNums = kSeenNum | kSeenBoxedNum;

Condition condition_for(Op op) { return static_cast<Condition>(static_cast<int>(op) - static_cast<int>(Op::Less)); }
static_assert(static_cast<int>(Op::NotEqual) - static_cast<int>(Op::Less) == static_cast<int>(Condition::NotEqual));

bool has_complex_path(Op op) { return op == Op::Add || op == Op::Subtract || op == Op::Multiply; }

// The minimum of two Bools is a Bool, so only plain Ints will do there.
uint8_t ints_for(Op op) { return op == Op::Min || op == Op::Max ? uint8_t{kSeenInt} : kInts; }

// Whether every pair of these kinds has an attempt.
bool is_covered(Op op, uint8_t seen) {
  if (seen == kSeenComplex) return has_complex_path(op);
  return (op != Op::Divide && (seen & ~ints_for(op)) == 0) || (has_num_path(op) && (seen & ~(kSeenInt | kNums)) == 0);
}

}  // namespace

// What is known of an operand overrides the profile.
uint8_t Translator::kinds_of(Node* value, uint8_t seen) const {
  const Types types = a_.types_of(value);
  if (value->rep == Rep::Int64 || types == kInt) return kSeenInt;
  if (value->rep == Rep::Float64 || types == kNum) return kSeenNum;
  return value->rep == Rep::Complex ? uint8_t{kSeenComplex} : value->rep == Rep::Bit ? uint8_t{kSeenIntObject} : seen;
}

Node* Translator::int_operand(Node* value, uint8_t seen) {
  if (value->rep == Rep::Int64) {
    Node* small = a_.retag(value);
    require(a_.compare(Condition::Equal, a_.untag(small), value));
    return small;
  }
  if ((seen & kSeenIntObject) == 0) return require_type(value, kInt);
  if (value->rep == Rep::Bit)
    return a_.select(value, a_.constant(Value::small_int(1)), a_.constant(Value::small_int(0)));
  const std::optional<Value> known = constant_value(value);
  if (known && seen_as_number(*known) == kSeenIntObject)
    return a_.constant(Value::small_int(known->as<BoxedInt>()->small));
  value = a_.tagged(value);
  return a_.choose(
      a_.is_any_of(value, kInt), [&] { return require_type(value, kInt); },
      [&] {
        Node* shape = a_.shape_id_of_object(require_type(value, kObject));
        require(a_.equal(a_.load(shape, offsetof(Shape, repr), Memory::FixedByte), static_cast<int64_t>(Repr::Int)));
        require(a_.equal(a_.load(a_.address_of(value), offsetof(BoxedInt, limbs), Memory::Fixed), 0));
        return a_.load(a_.address_of(value), offsetof(BoxedInt, small), Memory::Fixed, Rep::Tagged, kInt);
      });
}

Node* Translator::num_operand(Node* value, uint8_t seen) {
  if (value->rep == Rep::Float64) return value;
  Cases cases;
  if ((seen & kSeenNum) != 0) attempt(cases, [&] { return a_.decode_num(require_type(value, kNum)); });
  if ((seen & kSeenInt) != 0) {
    attempt(cases, [&] {
      Node* integer = value->rep == Rep::Int64 ? value : a_.untag(require_type(value, kInt));
      return integer->is_constant() ? a_.number(static_cast<double>(integer->imm))
                                    : a_.emit(Opcode::IntToNum, Rep::Float64, {integer});
    });
  }
  if ((seen & kSeenBoxedNum) != 0) {
    attempt(cases, [&] {
      require_shape(require_type(value, kObject), core_shape(CoreType::Num));
      return a_.load(a_.address_of(value), offsetof(BoxedNum, value), Memory::Fixed, Rep::Float64);
    });
  }
  require(a_.bit(false));
  return a_.bind_one(cases.done);
}

Node* Translator::complex_operand(Node* value) {
  if (a_.kind_of(value).rep == Rep::Complex) return a_.convert(value, Rep::Complex);
  require_shape(value, core_shape(CoreType::Complex));
  const auto part = [&](size_t offset) { return a_.load(a_.address_of(value), offset, Memory::Fixed, Rep::Float64); };
  return a_.emit(Opcode::Complex, Rep::Complex, {part(offsetof(Complex, re)), part(offsetof(Complex, im))});
}

Node* Translator::checked_int(Opcode op, Node* a, Node* b) {
  Node* result = a_.emit(op, Rep::Tagged, {a, b});
  result->types = kInt;
  require(a_.negate(a_.emit(Opcode::Overflowed, Rep::Bit, {result})));
  return result;
}

Node* Translator::int_division(Op op, Node* a, Node* b) {
  Node* dividend = a_.untag(a);
  Node* divisor = a_.untag(b);
  Node* zero = a_.word(0);
  require(a_.compare(Condition::NotEqual, divisor, zero));
  Node* remainder = a_.emit(Opcode::Remainder, Rep::Int64, {dividend, divisor});
  if (op == Op::Divisible) return a_.equal(remainder, 0);
  // The machine rounds towards zero, and Raku down.
  Node* rounded_up = divisor->is_constant() && divisor->imm > 0
                         ? a_.compare(Condition::Less, remainder, zero)
                         : a_.both(a_.compare(Condition::NotEqual, remainder, zero),
                                   a_.compare(Condition::Less, a_.binary(Opcode::Xor, remainder, divisor), zero));
  if (op == Op::Modulo) return a_.retag(a_.binary(Opcode::Add, remainder, a_.select(rounded_up, divisor, zero)));
  Node* quotient = a_.binary(Opcode::Subtract, a_.emit(Opcode::Quotient, Rep::Int64, {dividend, divisor}),
                             a_.select(rounded_up, a_.word(1), zero));
  if (divisor->is_constant() && divisor->imm != -1) return a_.retag(quotient);
  return checked_int(Opcode::CheckedMultiply, quotient, a_.constant(Value::small_int(1)));
}

Node* Translator::int_arithmetic(Op op, Node* a, Node* b) {
  if (op == Op::ShiftLeft || op == Op::ShiftRight)
    require(a_.compare(Condition::Below, b, a_.constant(Value::small_int(kMaxInlineShift + 1))));
  switch (op) {
    case Op::Add: return checked_int(Opcode::CheckedAdd, a, b);
    case Op::Subtract: return checked_int(Opcode::CheckedSubtract, a, b);
    case Op::Multiply:
      return a->is_constant() ? checked_int(Opcode::CheckedMultiply, a_.untag(a), b)
                              : checked_int(Opcode::CheckedMultiply, a, a_.untag(b));
    case Op::IntDivide:
    case Op::Modulo:
    case Op::Divisible: return int_division(op, a, b);
    case Op::Min:
    case Op::Max: return a_.select(a_.compare(op == Op::Min ? Condition::Less : Condition::Greater, a, b), a, b);
    case Op::BitAnd: return a_.as_value(a_.binary(Opcode::And, a, b), kInt);
    case Op::BitOr: return a_.as_value(a_.binary(Opcode::Or, a, b), kInt);
    case Op::BitXor: return a_.as_value(a_.binary(Opcode::Xor, a, b), kInt);
    case Op::ShiftLeft:
      return checked_int(Opcode::CheckedMultiply, a, a_.binary(Opcode::ShiftLeft, a_.word(1), a_.untag(b)));
    case Op::ShiftRight: return a_.retag(a_.binary(Opcode::ShiftRight, a_.untag(a), a_.untag(b)));
    default: return a_.compare(condition_for(op), a, b);
  }
}

Node* Translator::num_arithmetic(Op op, Node* a, Node* b) {
  if (!a_.is_reachable()) return a;
  if (is_comparison(op)) return a_.compare(condition_for(op), a, b);
  if (op == Op::Divide) require(a_.compare(Condition::NotEqual, b, a_.number(0)));
  const Opcode opcode = op == Op::Add        ? Opcode::NumAdd
                        : op == Op::Subtract ? Opcode::NumSubtract
                        : op == Op::Multiply ? Opcode::NumMultiply
                                             : Opcode::NumDivide;
  return a_.emit(opcode, Rep::Float64, {a, b});
}

Node* Translator::complex_arithmetic(Op op, Node* a, Node* b) {
  const auto parts = [&](Op combine, size_t of_a, size_t of_b) {
    return num_arithmetic(combine, a->inputs[of_a], b->inputs[of_b]);
  };
  if (op != Op::Multiply) return a_.emit(Opcode::Complex, Rep::Complex, {parts(op, 0, 0), parts(op, 1, 1)});
  Node* re = num_arithmetic(Op::Subtract, parts(op, 0, 0), parts(op, 1, 1));
  return a_.emit(Opcode::Complex, Rep::Complex, {re, num_arithmetic(Op::Add, parts(op, 1, 0), parts(op, 0, 1))});
}

Node* Translator::arithmetic(const Instruction& instruction) {
  const Op op = instruction.op;
  Node* a = get(instruction.a);
  Node* b = get(instruction.b);
  const uint8_t of_a = kinds_of(a, instruction.profile.seen_a);
  const uint8_t of_b = kinds_of(b, instruction.profile.seen_b);
  const auto both_may_be = [&](uint8_t kinds) { return (of_a & kinds) != 0 && (of_b & kinds) != 0; };
  Cases cases;
  if (op != Op::Divide && both_may_be(ints_for(op))) {
    attempt(cases, [&] {
      Node* left = int_operand(a, of_a & ints_for(op));
      return int_arithmetic(op, left, int_operand(b, of_b & ints_for(op)));
    });
  }
  if (has_num_path(op) && ((of_a | of_b) & kNums) != 0 && both_may_be(kSeenInt | kNums)) {
    attempt(cases, [&] {
      if (both_may_be(kSeenInt)) require(a_.negate(a_.both(is_an_int(a), is_an_int(b))));
      Node* left = num_operand(a, of_a);
      return num_arithmetic(op, left, num_operand(b, of_b));
    });
  }
  if (has_complex_path(op) && both_may_be(kSeenComplex)) {
    attempt(cases, [&] {
      Node* left = complex_operand(a);
      return complex_arithmetic(op, left, complex_operand(b));
    });
  }
  return finish(cases, instruction, !is_covered(op, of_a | of_b));
}

Node* Translator::is_an_int(Node* value) { return value->rep == Rep::Int64 ? a_.bit(true) : a_.is_any_of(value, kInt); }

Node* Translator::negation(const Instruction& instruction) {
  Node* value = get(instruction.a);
  const uint8_t kinds = kinds_of(value, instruction.profile.seen_a);
  Cases cases;
  if ((kinds & kSeenInt) != 0) {
    attempt(cases,
            [&] { return checked_int(Opcode::CheckedSubtract, a_.constant(Value::small_int(0)), int_operand(value)); });
  }
  if ((kinds & kNums) != 0)
    attempt(cases, [&] { return a_.emit(Opcode::NumNegate, Rep::Float64, {num_operand(value, kinds & kNums)}); });
  return finish(cases, instruction, (kinds & ~(kSeenInt | kNums)) != 0);
}

}  // namespace katachi::jit::opt
