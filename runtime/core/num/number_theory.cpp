// Methods of whole numbers: primality, modular powers, mixed radices and bit positions.
// Roast: S32-num/is-prime.t, expmod.t, polymod.t, int.t
#include "runtime/control/errors.h"
#include "runtime/core/any/failure.h"
#include "runtime/core/list/elements.h"
#include "runtime/core/list/seq.h"
#include "runtime/core/num/arithmetic.h"
#include "runtime/core/num/integer.h"
#include "runtime/core/num/numeric_table.h"
#include "runtime/dispatch/native.h"

namespace katachi {
namespace {

bool is_prime(Value self) {
  if (self.is_small_int()) return int_is_prime(self);
  const Value real = to_real(self);
  if (level_of(real) == NumberLevel::Int) return int_is_prime(real);
  const Value whole = round_to_int(real, Rounding::Floor);
  return repr_of(whole) == Repr::Int && numbers_equal(whole, real) && int_is_prime(whole);
}

Value expmod(Value self, Value exponent, Value modulus) {
  if (int_sign(to_int(modulus)) == 0) return division_by_zero(self, "expmod");
  const Value result = int_power_modulo(to_int(self), to_int(exponent), to_int(modulus));
  if (result.is_hole()) throw_message("expmod has a negative exponent, and the base has no inverse for this modulus");
  return result;
}

// With a lazy list of divisors it stops once nothing is left.
Value polymod(Value self, List* divisors) {
  Value rest = to_real(self);
  if (compare_reals(rest, Value::small_int(0)) < 0)
    return make_failure(range_error("invocant to polymod", rest, "0..^Inf"));
  const bool is_whole = level_of(rest) == NumberLevel::Int;
  if (reify_up_to(divisors, 1) && !reify_up_to(divisors, 2) &&
      is_a(decont(divisors->elements[0]), CoreType::Iterable)) {
    divisors = to_list(decont(divisors->elements[0]));
  }
  const bool is_lazy = !reify_unless_lazy(divisors);
  Iterator* source = iterate_list(divisors);
  List* digits = make_list({});
  for (Value divisor = nil(); (!is_lazy || truthy(rest)) && !(divisor = source->pull(Want::Value)).is_end();) {
    divisor = to_numeric(divisor);
    if (!truthy(divisor)) return division_by_zero(rest, "polymod");
    if (is_lazy && numbers_equal(divisor, Value::small_int(1))) break;
    if (is_whole && level_of(divisor) == NumberLevel::Int) {
      append_element(digits, int_modulo(rest, divisor));
      rest = int_divide(rest, divisor);
      continue;
    }
    const Value digit = modulo_numbers(rest, divisor);
    append_element(digits, digit);
    rest = divide_numbers(subtract_numbers(rest, digit), divisor);
    if (is_whole) rest = to_int(rest);
  }
  if (!is_lazy || truthy(rest) || digits->size == 0) append_element(digits, rest);
  return make_seq_of(digits);
}

std::optional<size_t> lowest_bit(Value self) {
  const Value n = to_int(self);
  return int_sign(n) == 0 ? std::nullopt : std::optional(int_trailing_zeros(n));
}

std::optional<size_t> highest_bit(Value self) {
  const Value n = to_int(self);
  if (int_sign(n) == 0) return std::nullopt;
  return int_sign(n) > 0 ? int_bit_count(n) - 1 : int_bit_count(int_add(n, Value::small_int(1)));
}

constexpr Row kCoolMethods[] = {{"is-prime", "(Any:)", native<is_prime>}};
const NumericMethodTable kCoolTable{kCoolMethods};

constexpr Row kRealMethods[] = {{"polymod", "(Real:D: *@divisors)", native<polymod>}};
const MethodTable kRealTable{CoreType::Real, kRealMethods};

constexpr Row kIntMethods[] = {
    {"expmod", "(Int:D: Cool:D $exponent, Cool:D $modulus)", native<expmod>},
    {"lsb", "(Int:D:)", native<lowest_bit>},
    {"msb", "(Int:D:)", native<highest_bit>},
};
const MethodTable kIntTable{CoreType::Int, kIntMethods};

constexpr Row kSubs[] = {
    {"is-prime", "($n)", forward_to_method, Primitive::Forward},
    {"expmod", "($base, $exponent, $modulus)", native<expmod>},
    {"lsb", "($n)", forward_to_method, Primitive::Forward},
    {"msb", "($n)", forward_to_method, Primitive::Forward},
};
const SubTable kSubTable{kSubs};

}  // namespace
}  // namespace katachi
