// The numeric operators. The IR handles small Ints and Nums itself, and calls these rows for everything else.
// Roast: S03-operators/arith.t, bit.t, comparison.t, gcd.t, lcm.t, is-divisible-by.t
#include <cmath>

#include "runtime/control/dynamics.h"
#include "runtime/core/any/operator_entry.h"
#include "runtime/core/num/arithmetic.h"
#include "runtime/core/num/integer.h"
#include "runtime/core/num/order.h"
#include "runtime/dispatch/call.h"

namespace katachi {
namespace {

template <int64_t kValue>
Value constant() {
  return Value::small_int(kValue);
}

// Unlike to_numeric, it keeps the type of a number and returns a Failure.
Value numify(Value value) { return value.is_object() ? decont(call_method("Numeric"_sym, {value})) : value; }

template <Value (*kOperation)(Value, Value)>
Value on_ints(Value a, Value b) {
  const Value left = to_int(a);
  return kOperation(left, to_int(b));
}

Value floored_quotient(Value a, Value b) { return int_sign(b) == 0 ? division_by_zero(a, "div") : int_divide(a, b); }
Value lcm(Value a, Value b) { return int_sign(a) == 0 ? a : int_abs(int_multiply(int_divide(a, int_gcd(a, b)), b)); }
Value shift_left(Value a, Value b) { return int_shift(a, to_int64(b)); }
Value shift_right(Value a, Value b) { return int_shift(a, to_int64(int_negate(b))); }
Value complement(Value a) { return int_xor(to_int(a), Value::small_int(-1)); }

Value is_divisible(Value a, Value b) {
  const Value dividend = to_numeric(a);
  const Value divisor = to_numeric(b);
  if (!truthy(divisor)) return division_by_zero(dividend, "infix:<%%>");
  return make_bool(!truthy(modulo_numbers(dividend, divisor)));
}

bool not_equal(Value a, Value b) { return negated("infix:<==>", numbers_equal, a, b); }
bool less(Value a, Value b) { return compare_reals(a, b) < 0; }
bool less_or_equal(Value a, Value b) { return compare_reals(a, b) <= 0; }
bool greater(Value a, Value b) { return compare_reals(a, b) > 0; }
bool greater_or_equal(Value a, Value b) { return compare_reals(a, b) >= 0; }

Value order(Value a, Value b) {
  const std::partial_ordering ordering = compare_reals(a, b);
  return ordering == std::partial_ordering::unordered ? nil() : make_order(ordering < 0 ? -1 : ordering > 0 ? 1 : 0);
}

// The tolerance is relative, unless an operand is zero.
bool approximately_equal(Value a, Value b) {
  const double tolerance = to_double(find_dynamic("$*TOLERANCE"_sym));
  if (numbers_equal(a, b)) return tolerance > 0;
  const double left = to_double(absolute_value(a));
  const double right = to_double(absolute_value(b));
  const double scale = left == 0 || right == 0 ? 1 : std::max(left, right);
  return to_double(absolute_value(subtract_numbers(a, b))) < scale * tolerance;
}

Value times_i(Value value) {
  const ComplexParts z = complex_parts(to_numeric(numify(value)));
  return make_complex(0 - z.im, z.re);
}

constexpr Fewer kSum{constant<0>, numify};
constexpr Fewer kProduct{constant<1>, numify};
constexpr Fewer kAllBits{constant<-1>, numify};
constexpr Fewer kNoIdentity{nullptr, numify};

constexpr const char* kTwo = "($a?, $b?)";

constexpr Row kOperators[] = {
    {"infix:<+>", kTwo, infix<add_numbers, kSum>, Primitive::Add},
    {"infix:<->", kTwo, infix<subtract_numbers, kSum>, Primitive::Subtract},
    {"infix:<−>", kTwo, infix<subtract_numbers, kSum>, Primitive::Subtract},
    {"infix:<*>", kTwo, infix<multiply_numbers, kProduct>, Primitive::Multiply},
    {"infix:<×>", kTwo, infix<multiply_numbers, kProduct>, Primitive::Multiply},
    {"infix:</>", kTwo, infix<divide_numbers, kNoIdentity>, Primitive::Divide},
    {"infix:<÷>", kTwo, infix<divide_numbers, kNoIdentity>, Primitive::Divide},
    {"infix:<div>", kTwo, infix<on_ints<floored_quotient>, kNoIdentity>, Primitive::IntDivide},
    {"infix:<%>", kTwo, infix<modulo_numbers, kNoIdentity>, Primitive::Modulo},
    {"infix:<mod>", kTwo, infix<modulo_numbers, kNoIdentity>, Primitive::Modulo},
    {"infix:<%%>", kTwo, infix<is_divisible, kChaining>, Primitive::Divisible},
    {"infix:<**>", kTwo, infix<raise_to_power, kProduct>, Primitive::Power},
    {"infix:<gcd>", kTwo, infix<on_ints<int_gcd>, kNoIdentity>},
    {"infix:<lcm>", kTwo, infix<on_ints<lcm>, kProduct>},
    {"infix:<+&>", kTwo, infix<on_ints<int_and>, kAllBits>, Primitive::BitAnd},
    {"infix:<+|>", kTwo, infix<on_ints<int_or>, kSum>, Primitive::BitOr},
    {"infix:<+^>", kTwo, infix<on_ints<int_xor>, kSum>, Primitive::BitXor},
    {"infix:<+<>", kTwo, infix<on_ints<shift_left>, kNoIdentity>, Primitive::ShiftLeft},
    {"infix:<+>>", kTwo, infix<on_ints<shift_right>, kNoIdentity>, Primitive::ShiftRight},
    {"infix:<==>", kTwo, infix<numbers_equal, kChaining>, Primitive::Equal},
    {"infix:<!=>", "(Mu $a?, Mu $b?)", infix<not_equal, kChaining>, Primitive::NotEqual},
    {"infix:<≠>", "(Mu $a?, Mu $b?)", infix<not_equal, kChaining>, Primitive::NotEqual},
    {"infix:<<>", kTwo, infix<less, kChaining>, Primitive::Less},
    {"infix:<<=>", kTwo, infix<less_or_equal, kChaining>, Primitive::LessEqual},
    {"infix:<≤>", kTwo, infix<less_or_equal, kChaining>, Primitive::LessEqual},
    {"infix:<>>", kTwo, infix<greater, kChaining>, Primitive::Greater},
    {"infix:<>=>", kTwo, infix<greater_or_equal, kChaining>, Primitive::GreaterEqual},
    {"infix:<≥>", kTwo, infix<greater_or_equal, kChaining>, Primitive::GreaterEqual},
    {"infix:<<=>>", "($a, $b)", infix<order, kExactlyTwo>, Primitive::Compare},
    {"infix:<=~=>", kTwo, infix<approximately_equal, kChaining>},
    {"infix:<≅>", kTwo, infix<approximately_equal, kChaining>},
    {"prefix:<+>", "($a)", native<numify>},
    {"prefix:<->", "($a)", native<negate_number>, Primitive::Negate},
    {"prefix:<−>", "($a)", native<negate_number>, Primitive::Negate},
    {"prefix:<+^>", "($a)", native<complement>},
    {"postfix:<i>", "($a)", native<times_i>},
};
const SubTable kOperatorTable{kOperators};

constexpr TermRow kTerms[] = {
    {"$*TOLERANCE", []() -> Value { return make_scalar(plain_descriptor(), make_num(1e-15).item()); }}};
const TermTable kTermTable{kTerms};

}  // namespace
}  // namespace katachi
