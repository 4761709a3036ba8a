// Arithmetic on Ints of any size. Every operand is a plain Int, as to_int gives: small, or boxed with limbs.
#pragma once

#include <string>
#include <string_view>

#include "runtime/core/num/number.h"

namespace katachi {

// .Int of anything, as a plain Int. Throws where that would fail. May run Raku code.
Value to_int(Value value);
// The plain Int of the same value as an instance of Int or of an heir, such as Bool.
Value plain_int(const BoxedInt* boxed);

Value big_add(Value a, Value b);
Value big_subtract(Value a, Value b);
Value big_multiply(Value a, Value b);

inline bool both_small(Value a, Value b) { return ((a.bits() | b.bits()) & Value::kKindMask) == 0; }

inline Value int_add(Value a, Value b) {
  return both_small(a, b) ? make_int(a.as_small_int() + b.as_small_int()) : big_add(a, b);
}
inline Value int_subtract(Value a, Value b) {
  return both_small(a, b) ? make_int(a.as_small_int() - b.as_small_int()) : big_subtract(a, b);
}
inline Value int_multiply(Value a, Value b) {
  int64_t product = 0;
  const bool fits = both_small(a, b) && !__builtin_mul_overflow(a.as_small_int(), b.as_small_int(), &product);
  return fits ? make_int(product) : big_multiply(a, b);
}
inline Value int_negate(Value a) { return int_subtract(Value::small_int(0), a); }

int int_sign(Value a);
inline Value int_abs(Value a) { return int_sign(a) < 0 ? int_negate(a) : a; }
// -1, 0 or 1.
int int_compare(Value a, Value b);
// Of the magnitude.
size_t int_bit_count(Value a);
size_t int_trailing_zeros(Value nonzero);

// Floored. The divisor is not 0.
Value int_divide(Value a, Value b);
Value int_modulo(Value a, Value b);
Value int_gcd(Value a, Value b);
// `b` is a factor of `a`.
Value int_divide_exactly(Value a, Value b);
uint64_t word_gcd(uint64_t a, uint64_t b);

// Two's complement, of unbounded width.
Value int_and(Value a, Value b);
Value int_or(Value a, Value b);
Value int_xor(Value a, Value b);
// Left; right if `count` is negative.
Value int_shift(Value a, int64_t count);

// No Int has more bits: X::Numeric::Overflow is thrown instead.
constexpr size_t kMaxIntBits = size_t{1} << 32;
// The exponent is not negative. A hole if the result would be too large.
Value int_power(Value base, Value exponent);
// A hole if the exponent is negative and there is no inverse. The modulus is not 0.
Value int_power_modulo(Value base, Value exponent, Value modulus);
bool int_is_prime(Value a);

// Each is rounded to the nearest double.
double int_to_double(Value a);
double quotient_to_double(Value numerator, Value denominator);
// Truncates a finite number.
Value int_from_double(double number);

// Digits past 9 are capitals.
std::string int_to_text(Value a, int radix = 10);
// `digits` are all valid, with no sign.
Value int_from_text(const std::string& digits, int radix);

Value int_from_unsigned(uint64_t n);
// Most significant first.
Value int_from_bytes(std::string_view bytes);
// These see two's complement.
uint64_t int_low_bits(Value a);
bool int_has_bit(Value a, size_t index);

}  // namespace katachi
