#include "runtime/core/num/small_fraction.h"

#include <cstdlib>

#include "runtime/core/num/rational.h"

namespace katachi {
namespace {

struct SmallFraction {
  int64_t top = 0;
  int64_t bottom = 0;  // 0 if the value is not one
};

SmallFraction small_fraction(Value value) {
  if (value.is_small_int()) return {value.as_small_int(), 1};
  if (!has_core_shape(value, CoreType::Rat)) return {};
  const Value top = value.as<Rat>()->numerator.get();
  const Value bottom = value.as<Rat>()->denominator.get();
  return both_small(top, bottom) ? SmallFraction{top.as_small_int(), bottom.as_small_int()} : SmallFraction{};
}

// Divides both by what they have in common. The second is positive.
void cancel(int64_t& a, int64_t& b) {
  const auto common = static_cast<int64_t>(b == 1 ? 1 : word_gcd(a < 0 ? -static_cast<uint64_t>(a) : a, b));
  if (common == 1) return;
  a /= common;
  b /= common;
}

Value multiply(SmallFraction x, SmallFraction y) {
  SmallFraction product;
  if (__builtin_mul_overflow(x.top, y.top, &product.top) ||
      __builtin_mul_overflow(x.bottom, y.bottom, &product.bottom)) {
    return Value::hole();
  }
  cancel(product.top, product.bottom);
  return box_fraction({make_int(product.top), make_int(product.bottom)}, CoreType::Rat);
}

}  // namespace

Value add_small_fractions(Value a, Value b, int sign) {
  const SmallFraction x = small_fraction(a);
  const SmallFraction y = small_fraction(b);
  if (x.bottom == 0 || y.bottom == 0 || both_small(a, b)) return Value::hole();
  SmallFraction sum{x.top + sign * y.top, x.bottom};
  if (int64_t left = 0, right = 0;
      x.bottom != y.bottom &&
      (__builtin_mul_overflow(x.top, y.bottom, &left) || __builtin_mul_overflow(sign * y.top, x.bottom, &right) ||
       __builtin_add_overflow(left, right, &sum.top) || __builtin_mul_overflow(x.bottom, y.bottom, &sum.bottom))) {
    return Value::hole();
  }
  // Adding a whole number leaves a fraction in lowest terms.
  if (x.bottom != 1 && y.bottom != 1) cancel(sum.top, sum.bottom);
  return box_fraction({make_int(sum.top), make_int(sum.bottom)}, CoreType::Rat);
}

Value multiply_small_fractions(Value a, Value b) {
  const SmallFraction x = small_fraction(a);
  const SmallFraction y = small_fraction(b);
  return x.bottom == 0 || y.bottom == 0 || both_small(a, b) ? Value::hole() : multiply(x, y);
}

Value divide_small_fractions(Value a, Value b) {
  const SmallFraction x = small_fraction(a);
  const SmallFraction y = small_fraction(b);
  if (x.bottom == 0 || y.bottom == 0 || y.top == 0) return Value::hole();
  return multiply(x, {y.top < 0 ? -y.bottom : y.bottom, std::abs(y.top)});
}

std::optional<int> compare_small_fractions(Value a, Value b) {
  const SmallFraction x = small_fraction(a);
  const SmallFraction y = small_fraction(b);
  if (x.bottom == 0 || y.bottom == 0) return std::nullopt;
  __extension__ const auto difference = __int128{x.top} * y.bottom - __int128{y.top} * x.bottom;
  return difference < 0 ? -1 : difference > 0 ? 1 : 0;
}

}  // namespace katachi
