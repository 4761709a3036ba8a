// The interpreter's fast paths for arithmetic. Each gives a hole where the core routine must decide: on overflow, on
// division by zero, and for a quotient of Ints, which is a Rat.
#pragma once

#include <algorithm>

#include "ir/ir.h"
#include "runtime/core/num/number.h"

namespace katachi::jit {

constexpr bool is_binary_arithmetic(ir::Op op) { return op >= ir::Op::Add && op <= ir::Op::NotEqual; }
constexpr bool is_comparison(ir::Op op) { return op >= ir::Op::Less && op <= ir::Op::NotEqual; }
constexpr bool has_num_path(ir::Op op) { return (op >= ir::Op::Add && op <= ir::Op::Divide) || is_comparison(op); }
// Shifts by more than this are left to the core routine.
constexpr int64_t kMaxInlineShift = 61;

template <ir::Op kOp, class Number>
[[gnu::always_inline]] inline Value compare_numbers(Number a, Number b) {
  using enum ir::Op;
  return make_bool(kOp == Less           ? a < b
                   : kOp == LessEqual    ? a <= b
                   : kOp == Greater      ? a > b
                   : kOp == GreaterEqual ? a >= b
                   : kOp == Equal        ? a == b
                                         : a != b);
}

template <ir::Op kOp>
[[gnu::always_inline]] inline Value int_arithmetic(int64_t a, int64_t b) {
  using enum ir::Op;
  const bool divides = kOp == IntDivide || kOp == Modulo || kOp == Divisible;
  const bool shifts = kOp == ShiftLeft || kOp == ShiftRight;
  if (kOp == Divide || (divides && b == 0) || (shifts && (b < 0 || b > kMaxInlineShift))) return Value::hole();
  int64_t result = 0;
  switch (kOp) {
    case Add: result = a + b; break;
    case Subtract: result = a - b; break;
    case Multiply:
    case ShiftLeft:
      if (__builtin_mul_overflow(a, kOp == Multiply ? b : int64_t{1} << b, &result)) return Value::hole();
      break;
    case IntDivide: result = floor_divide(a, b); break;
    case Modulo: return Value::small_int(floor_modulo(a, b));
    case Divisible: return make_bool(a % b == 0);
    case Min: return Value::small_int(std::min(a, b));
    case Max: return Value::small_int(std::max(a, b));
    case BitAnd: return Value::small_int(a & b);
    case BitOr: return Value::small_int(a | b);
    case BitXor: return Value::small_int(a ^ b);
    case ShiftRight: return Value::small_int(a >> b);
    default: return compare_numbers<kOp>(a, b);
  }
  return Value::fits_small_int(result) ? Value::small_int(result) : Value::hole();
}

template <ir::Op kOp>
[[gnu::always_inline]] inline Value num_arithmetic(double a, double b) {
  using enum ir::Op;
  switch (kOp) {
    case Add: return make_num(a + b);
    case Subtract: return make_num(a - b);
    case Multiply: return make_num(a * b);
    case Divide: return b == 0 ? Value::hole() : make_num(a / b);
    default: return compare_numbers<kOp>(a, b);
  }
}

}  // namespace katachi::jit
