#include "runtime/core/num/rational.h"

#include <cmath>
#include <limits>
#include <utility>

namespace katachi {

Fraction reduced(Fraction fraction) {
  Value divisor = int_gcd(fraction.numerator, fraction.denominator);
  if (int_sign(fraction.denominator) < 0) divisor = int_negate(divisor);
  if (divisor == Value::small_int(1) || divisor == Value::small_int(0)) return fraction;
  return {int_divide_exactly(fraction.numerator, divisor), int_divide_exactly(fraction.denominator, divisor)};
}

Value box_fraction(Fraction fraction, CoreType type) {
  auto* rat = make<Rat>(type);
  rat->numerator.set(rat, fraction.numerator);
  rat->denominator.set(rat, fraction.denominator);
  return rat;
}

// Knuth, The Art of Computer Programming, 4.5.1.
Fraction add_fractions(Fraction x, Fraction y) {
  const bool is_finite = x.is_finite() && y.is_finite();
  const Value shared = is_finite ? int_gcd(x.denominator, y.denominator) : Value::small_int(1);
  const Value x_rest = int_divide_exactly(x.denominator, shared);
  const Value top =
      int_add(int_multiply(x.numerator, int_divide_exactly(y.denominator, shared)), int_multiply(y.numerator, x_rest));
  const Value common = int_gcd(top, shared);
  const Fraction sum{int_divide_exactly(top, common), int_multiply(x_rest, int_divide_exactly(y.denominator, common))};
  return is_finite ? sum : reduced(sum);
}

Fraction multiply_fractions(Fraction x, Fraction y) {
  if (!x.is_finite() || !y.is_finite()) {
    return reduced({int_multiply(x.numerator, y.numerator), Value::small_int(0)});
  }
  const Fraction first = reduced({x.numerator, y.denominator});
  const Fraction second = reduced({y.numerator, x.denominator});
  return {int_multiply(first.numerator, second.numerator), int_multiply(first.denominator, second.denominator)};
}

Value box_result(Fraction fraction, bool is_fat) {
  if (is_fat || fraction.denominator.is_small_int() || int_bit_count(fraction.denominator) <= 64) {
    return box_fraction(fraction, is_fat ? CoreType::FatRat : CoreType::Rat);
  }
  return make_num(quotient_to_double(fraction.numerator, fraction.denominator));
}

Fraction approximate(double number, double epsilon) {
  if (!std::isfinite(number)) return {Value::small_int(number > 0 ? 1 : number < 0 ? -1 : 0), Value::small_int(0)};
  const double magnitude = std::abs(number);
  Fraction earlier{Value::small_int(1), Value::small_int(0)};
  Fraction best{int_from_double(magnitude), Value::small_int(1)};
  double rest = magnitude - std::floor(magnitude);
  while (std::isfinite(1 / rest) &&
         std::abs(magnitude - quotient_to_double(best.numerator, best.denominator)) > epsilon) {
    const Value term = int_from_double(1 / rest);
    rest = 1 / rest - std::floor(1 / rest);
    earlier = std::exchange(best, {int_add(int_multiply(term, best.numerator), earlier.numerator),
                                   int_add(int_multiply(term, best.denominator), earlier.denominator)});
  }
  return {number < 0 ? int_negate(best.numerator) : best.numerator, best.denominator};
}

Fraction exact_fraction(double number) {
  constexpr int kBits = std::numeric_limits<double>::digits;
  int exponent = 0;
  const Value mantissa = int_from_double(std::ldexp(std::frexp(number, &exponent), kBits));
  exponent -= kBits;
  return reduced({int_shift(mantissa, std::max(exponent, 0)), int_shift(Value::small_int(1), std::max(-exponent, 0))});
}

std::string positional_text(Fraction fraction, int radix, size_t digits, TrailingZeros zeros) {
  const Value scale = int_power(Value::small_int(radix), make_int(static_cast<int64_t>(digits)));
  const Value doubled = int_shift(int_multiply(int_abs(fraction.numerator), scale), 1);
  std::string text =
      int_to_text(int_divide(int_add(doubled, fraction.denominator), int_shift(fraction.denominator, 1)), radix);
  if (text.size() <= digits) text.insert(0, digits + 1 - text.size(), '0');
  text.insert(text.size() - digits, 1, '.');
  if (zeros == TrailingZeros::Drop) text.resize(text.find_last_not_of('0') + 1);
  if (text.back() == '.') text.pop_back();
  return int_sign(fraction.numerator) < 0 ? "-" + text : text;
}

}  // namespace katachi
