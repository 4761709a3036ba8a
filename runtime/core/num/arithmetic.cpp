// Roast: S03-operators/arith.t, S32-num/rat.t, complex.t, power.t
#include "runtime/core/num/arithmetic.h"

#include <cmath>

#include "runtime/control/errors.h"
#include "runtime/core/any/coerce.h"
#include "runtime/core/any/version.h"
#include "runtime/core/list/range.h"
#include "runtime/core/num/rational.h"
#include "runtime/core/num/small_fraction.h"
#include "runtime/core/str/str.h"
#include "runtime/core/time/dateish.h"
#include "runtime/core/time/instant.h"
#include "runtime/dispatch/call.h"
#include "runtime/object/type.h"

namespace katachi {
namespace {

using enum NumberLevel;

bool is_plain_int(Value value) { return value.is_small_int() || has_core_shape(value, CoreType::Int); }
bool are_plain_ints(Value a, Value b) { return is_plain_int(a) && is_plain_int(b); }

struct Operands {
  Operands(Value left, Value right)
      : a(to_numeric(left)), b(to_numeric(right)), level(std::max(level_of(a), level_of(b))) {}

  Value a;
  Value b;
  NumberLevel level;
};

// The numerators over the product of the denominators.
struct CommonDenominator {
  CommonDenominator(Fraction x, Fraction y) {
    const bool is_shared = x.denominator == y.denominator && x.is_finite();
    a = is_shared ? x.numerator : int_multiply(x.numerator, y.denominator);
    b = is_shared ? y.numerator : int_multiply(y.numerator, x.denominator);
    denominator = is_shared ? x.denominator : int_multiply(x.denominator, y.denominator);
  }

  Value a;
  Value b;
  Value denominator;
};

template <Value (*kOnInts)(Value, Value), class OnDoubles>
Value add_or_subtract(Value left, Value right) {
  const auto [a, b, level] = Operands(left, right);
  if (level == Int) return kOnInts(a, b);
  if (level == Num) return make_num(OnDoubles{}(to_double(a), to_double(b)));
  if (level == NumberLevel::Complex) {
    const ComplexParts x = complex_parts(a);
    const ComplexParts y = complex_parts(b);
    return make_complex(OnDoubles{}(x.re, y.re), OnDoubles{}(x.im, y.im));
  }
  const Fraction y = fraction_of(b);
  return box_result(add_fractions(fraction_of(a), {kOnInts(Value::small_int(0), y.numerator), y.denominator}),
                    level == FatRat);
}

ComplexParts multiply_complex(ComplexParts x, ComplexParts y) {
  return {x.re * y.re - x.im * y.im, x.re * y.im + x.im * y.re};
}

// Smith's method, which does not overflow in the squares.
ComplexParts divide_complex(ComplexParts x, ComplexParts y) {
  if (std::abs(y.re) > std::abs(y.im)) {
    const double ratio = y.im / y.re;
    const double scale = y.re + ratio * y.im;
    return {(x.re + ratio * x.im) / scale, (x.im - ratio * x.re) / scale};
  }
  const double ratio = y.re / y.im;
  const double scale = y.im + ratio * y.re;
  return {(x.re * ratio + x.im) / scale, (x.im * ratio - x.re) / scale};
}

Value box_complex(ComplexParts z) { return make_complex(z.re, z.im); }

Value complex_power(ComplexParts base, Value exponent) {
  if (exponent.is_small_int()) {
    ComplexParts result{1, 0};
    for (int64_t rest = std::abs(exponent.as_small_int()); rest != 0; rest >>= 1) {
      if ((rest & 1) != 0) result = multiply_complex(result, base);
      base = multiply_complex(base, base);
    }
    return box_complex(exponent.as_small_int() < 0 ? divide_complex({1, 0}, result) : result);
  }
  const ComplexParts power = complex_parts(exponent);
  if (base.re == 0 && base.im == 0) return make_complex(power.re == 0 && power.im == 0 ? 1 : 0, 0);
  const ComplexParts logarithm{std::log(std::sqrt(base.re * base.re + base.im * base.im)),
                               std::atan2(base.im, base.re)};
  const ComplexParts z = multiply_complex(power, logarithm);
  return make_complex(std::exp(z.re) * std::cos(z.im), std::exp(z.re) * std::sin(z.im));
}

Value exact_power(Value base, Value exponent) {
  const bool is_inverted = int_sign(exponent) < 0;
  const Fraction fraction = fraction_of(base);
  const Value top = int_power(fraction.numerator, int_abs(exponent));
  const Value bottom = int_power(fraction.denominator, int_abs(exponent));
  if (top.is_hole() || bottom.is_hole()) {
    return make_failure(make_exception(is_inverted ? "X::Numeric::Underflow" : "X::Numeric::Overflow"));
  }
  if (level_of(base) == Int && !is_inverted) return top;
  return rational_result(is_inverted ? Fraction{bottom, top} : Fraction{top, bottom}, level_of(base) == FatRat);
}

// Ranges and dates have arithmetic of their own. A hole where the operands are to be numified.
Value non_numeric_result(char operation, Value a, Value b) {
  if (repr_of(a) == Repr::Range || repr_of(b) == Repr::Range) return range_arithmetic(operation, a, b);
  if (operation == '+' && (is_dateish(a) || is_dateish(b))) return add_to_dateish(a, b);
  return operation == '-' && is_dateish(a) ? subtract_from_dateish(a, b) : Value::hole();
}

const char* name_of(Rounding rounding) {
  return std::array{"floor", "ceiling", "Int", "round"}[static_cast<size_t>(rounding)];
}

Value round_fraction(Fraction fraction, Rounding rounding) {
  const auto [top, bottom] = fraction;
  if (!fraction.is_finite()) {
    const std::string details = fmt::format("when calling .{} on Rational", name_of(rounding));
    return make_failure(make_exception("X::Numeric::DivideByZero", {{"details", make_str(details)}}));
  }
  if (rounding == Rounding::Round) return int_divide(int_add(int_shift(top, 1), bottom), int_shift(bottom, 1));
  const bool is_upward = rounding == Rounding::Ceiling || (rounding == Rounding::Truncate && int_sign(top) < 0);
  return is_upward ? int_negate(int_divide(int_negate(top), bottom)) : int_divide(top, bottom);
}

}  // namespace

ComplexParts complex_parts(Value number) {
  if (const auto* z = try_as<katachi::Complex>(number)) return {z->re, z->im};
  return {to_double(number), 0};
}

Value division_by_zero(Value numerator, const char* operation) {
  return make_failure(
      make_exception("X::Numeric::DivideByZero", {{"using", make_str(operation)}, {"numerator", numerator}}));
}

Value add_numbers(Value a, Value b) {
  if (are_plain_ints(a, b)) return int_add(a, b);
  if (a.is_small_int() && has_core_shape(b, CoreType::Str)) return add_numbers(a, to_numeric(b));
  if (const Value sum = add_small_fractions(a, b, 1); !sum.is_hole()) return sum;
  if (const Value moved = non_numeric_result('+', a, b); !moved.is_hole()) return moved;
  const Value sum = add_or_subtract<int_add, std::plus<>>(a, b);
  return is_time(a) || is_time(b) ? time_sum(a, b, sum) : sum;
}

Value subtract_numbers(Value a, Value b) {
  if (are_plain_ints(a, b)) return int_subtract(a, b);
  if (const Value difference = add_small_fractions(a, b, -1); !difference.is_hole()) return difference;
  if (const Value moved = non_numeric_result('-', a, b); !moved.is_hole()) return moved;
  const Value difference = add_or_subtract<int_subtract, std::minus<>>(a, b);
  return is_time(a) ? time_difference(a, b, difference) : difference;
}

Value multiply_numbers(Value left, Value right) {
  if (are_plain_ints(left, right)) return int_multiply(left, right);
  if (const Value product = multiply_small_fractions(left, right); !product.is_hole()) return product;
  if (const Value scaled = non_numeric_result('*', left, right); !scaled.is_hole()) return scaled;
  if (is_time(left) || is_time(right)) return make_num(to_double(left) * to_double(right));
  const auto [a, b, level] = Operands(left, right);
  if (level == Int) return int_multiply(a, b);
  if (level == Num) return make_num(to_double(a) * to_double(b));
  if (level == NumberLevel::Complex) {
    const ComplexParts x = complex_parts(a);
    const ComplexParts y = complex_parts(b);
    if (level_of(a) != level) return make_complex(x.re * y.re, x.re * y.im);
    return level_of(b) != level ? make_complex(x.re * y.re, x.im * y.re) : box_complex(multiply_complex(x, y));
  }
  return box_result(multiply_fractions(fraction_of(a), fraction_of(b)), level == FatRat);
}

Value divide_numbers(Value left, Value right) {
  if (const Value quotient = divide_small_fractions(left, right); !quotient.is_hole()) return quotient;
  if (const Value scaled = non_numeric_result('/', left, right); !scaled.is_hole()) return scaled;
  const auto [a, b, level] = Operands(left, right);
  if (level == NumberLevel::Complex) return box_complex(divide_complex(complex_parts(a), complex_parts(b)));
  if (level == Num || is_time(left) || is_time(right)) {
    const double divisor = to_double(b);
    return divisor == 0 ? division_by_zero(a, "/") : make_num(to_double(a) / divisor);
  }
  const auto [top, bottom] = fraction_of(b);
  const Fraction inverse = int_sign(top) < 0 ? Fraction{int_negate(bottom), int_negate(top)} : Fraction{bottom, top};
  return box_result(multiply_fractions(fraction_of(a), inverse), level == FatRat);
}

Value modulo_numbers(Value left, Value right) {
  if (are_plain_ints(left, right) && right != Value::small_int(0)) return int_modulo(left, right);
  const auto [a, b, level] = Operands(to_real(left), to_real(right));
  if (level == Num) {
    const double x = to_double(a);
    const double y = to_double(b);
    return y == 0 ? division_by_zero(a, "%") : make_num(x - std::floor(x / y) * y);
  }
  if (level == Int) return int_sign(b) == 0 ? division_by_zero(a, "%") : int_modulo(a, b);
  const CommonDenominator common(fraction_of(a), fraction_of(b));
  if (int_sign(common.b) == 0) return division_by_zero(a, "%");
  const Value rest = rational_result({int_modulo(common.a, common.b), common.denominator}, level == FatRat);
  return has_core_shape(left, CoreType::Duration) ? make_time(CoreType::Duration, rest) : rest;
}

Value raise_to_power(Value base, Value exponent) {
  if (are_plain_ints(base, exponent) && int_sign(exponent) >= 0) {
    if (const Value power = int_power(base, exponent); !power.is_hole()) return power;
  }
  const auto [a, b, level] = Operands(base, exponent);
  if (level == NumberLevel::Complex) return complex_power(complex_parts(a), b);
  if (level != Num && level_of(b) == Int) return exact_power(a, b);
  return make_num(std::pow(to_double(a), to_double(b)));
}

Value negate_number(Value value) {
  const Value a = to_numeric(is_type_object(value) ? call_method("Numeric"_sym, {value}) : value);
  switch (level_of(a)) {
    case Int: return int_negate(a);
    case Num: return make_num(-to_double(a));
    case NumberLevel::Complex: return make_complex(0 - complex_parts(a).re, -complex_parts(a).im);
    default:
      return box_fraction({int_negate(fraction_of(a).numerator), fraction_of(a).denominator},
                          has_core_shape(value, CoreType::Duration) ? CoreType::Duration : type_of(a)->core);
  }
}

Value absolute_value(Value value) {
  const Value a = to_numeric(value);
  if (level_of(a) == Num) return make_num(std::abs(to_double(a)));
  if (const auto* z = try_as<katachi::Complex>(a)) return make_num(std::sqrt(z->re * z->re + z->im * z->im));
  const Value kept = has_core_shape(value, CoreType::Duration) ? value : a;
  return int_sign(fraction_of(a).numerator) < 0 ? negate_number(kept) : kept;
}

bool numbers_equal(Value left, Value right) {
  if (are_versions(left, right)) return compare_reals(left, right) == 0;
  const auto [a, b, level] = Operands(left, right);
  if (both_small(a, b)) return a == b;
  if (level != NumberLevel::Complex) return compare_reals(a, b) == 0;
  return complex_parts(a).re == complex_parts(b).re && complex_parts(a).im == complex_parts(b).im;
}

std::partial_ordering compare_reals(Value left, Value right) {
  if (are_plain_ints(left, right)) return int_compare(left, right) <=> 0;
  if (const std::optional<int> order = compare_small_fractions(left, right)) return *order <=> 0;
  if (are_versions(left, right)) return compare_versions(left.as<Version>(), right.as<Version>()) <=> 0;
  const Value a = to_real(left);
  const Value b = to_real(right);
  if (level_of(a) == Num || level_of(b) == Num || !fraction_of(a).is_finite() || !fraction_of(b).is_finite()) {
    return to_double(a) <=> to_double(b);
  }
  const Fraction x = fraction_of(a);
  const Fraction y = fraction_of(b);
  if (x.denominator == y.denominator) return int_compare(x.numerator, y.numerator) <=> 0;
  return int_compare(int_multiply(x.numerator, y.denominator), int_multiply(y.numerator, x.denominator)) <=> 0;
}

Value round_to_int(Value real, Rounding rounding) {
  if (level_of(real) == Int) return real;
  if (level_of(real) != Num) return round_fraction(fraction_of(real), rounding);
  const double number = to_double(real);
  if (!std::isfinite(number)) {
    return make_failure(
        make_exception("X::Numeric::CannotConvert", {{"source", real}, {"target", type_object(CoreType::Int)}}));
  }
  switch (rounding) {
    case Rounding::Floor: return int_from_double(std::floor(number));
    case Rounding::Ceiling: return int_from_double(std::ceil(number));
    case Rounding::Round: return int_from_double(std::floor(number + 0.5));
    default: return int_from_double(number);
  }
}

}  // namespace katachi
