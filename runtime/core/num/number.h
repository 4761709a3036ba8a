// The numeric tower's representations, and conversions to and from C++.
#pragma once

#include "runtime/object/shape.h"

namespace katachi {

// An Int on the heap: one too large for a Value, or one with a type of its own (Bool, an enum, a mixin).
struct BoxedInt : Object {
  static constexpr Repr kRepr = Repr::Int;

  Field<struct ByteBuffer> limbs;  // null if the number is `small`
  Count small;                     // with limbs: their count, negated if the number is negative
};

// A Num that a Value cannot hold, or one with a type of its own.
struct BoxedNum : Object {
  static constexpr Repr kRepr = Repr::Num;
  double value;
};

// In lowest terms, with a denominator that is not negative.
struct Rat : Object {
  static constexpr Repr kRepr = Repr::Rat;
  HeapValue numerator;
  HeapValue denominator;
};

struct Complex : Object {
  static constexpr Repr kRepr = Repr::Complex;
  double re;
  double im;
};

// False, then True.
extern std::array<BoxedInt, 2> bool_objects;
inline Value make_bool(bool truth) { return &bool_objects[truth ? 1 : 0]; }

Value make_big_int(int64_t n);
inline Value make_int(int64_t n) { return Value::fits_small_int(n) ? Value::small_int(n) : make_big_int(n); }

Value make_boxed_num(double number);
inline Value make_num(double number) {
  const Value value = Value::try_inline_num(number);
  return value.is_inline_num() ? value : make_boxed_num(number);
}

Value make_complex(double re, double im);

// Of an Int. Throws if it needs more than 64 bits.
int64_t to_int64(Value integer);
// Of anything that has a .Num.
double to_double(Value value);

enum class NativeKind : uint8_t;
// What a native variable holds once `value` is stored in it: sized integers wrap. Throws if it cannot be unboxed.
Value to_native(NativeKind kind, Value value);

// Floored, as Raku's div and % are. The divisor is not 0, nor is the quotient out of range.
inline int64_t floor_divide(int64_t a, int64_t b) { return a / b - (a % b != 0 && (a ^ b) < 0 ? 1 : 0); }
inline int64_t floor_modulo(int64_t a, int64_t b) { return a % b + (a % b != 0 && (a ^ b) < 0 ? b : 0); }

}  // namespace katachi
