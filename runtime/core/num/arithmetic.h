// The core arithmetic operators over the whole numeric tower. An operand may be any value that is not a container or a
// Junction: it is numified first, so each of these may run Raku code.
#pragma once

#include <compare>

#include "runtime/core/num/number.h"

namespace katachi {

// An operation is done at the higher level of its operands.
enum class NumberLevel : uint8_t { Int, Rat, FatRat, Num, Complex };

// Of a plain number, as to_numeric gives.
inline NumberLevel level_of(Value number) {
  switch (repr_of(number)) {
    case Repr::Int: return NumberLevel::Int;
    case Repr::Num: return NumberLevel::Num;
    case Repr::Rat: return has_core_shape(number, CoreType::FatRat) ? NumberLevel::FatRat : NumberLevel::Rat;
    default: return NumberLevel::Complex;
  }
}

// The plain number that a value holds by its representation, or a hole. Runs no Raku code.
Value number_within(Value value);
// Like to_numeric, but a Complex must have no imaginary part. `target` is named in the error.
Value to_real(Value value, CoreType target = CoreType::Real);
// The same, but that error is a Failure.
Value try_to_real(Value value, CoreType target);

struct ComplexParts {
  double re;
  double im;
};
// Of a plain number.
ComplexParts complex_parts(Value number);

Value add_numbers(Value a, Value b);
Value subtract_numbers(Value a, Value b);
Value multiply_numbers(Value a, Value b);
Value divide_numbers(Value a, Value b);
Value modulo_numbers(Value a, Value b);
Value raise_to_power(Value base, Value exponent);
Value negate_number(Value a);
Value absolute_value(Value a);

bool numbers_equal(Value a, Value b);
// Unordered if either is NaN.
std::partial_ordering compare_reals(Value a, Value b);

enum class Rounding : uint8_t { Floor, Ceiling, Truncate, Round };
// Of a plain Real: an Int; or a Failure if there is none.
Value round_to_int(Value real, Rounding rounding);

// The Failure for dividing `numerator` by zero with the operator named.
Value division_by_zero(Value numerator, const char* operation);

}  // namespace katachi
