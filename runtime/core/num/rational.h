// Fractions of plain Ints, and the Rats and FatRats made from them.
#pragma once

#include "runtime/core/num/integer.h"

namespace katachi {

struct Fraction {
  Value numerator;
  Value denominator;

  bool is_finite() const { return denominator != Value::small_int(0); }
};

// Of a plain Int, or of anything with a Rat's representation.
inline Fraction fraction_of(Value number) {
  if (const auto* rat = try_as<Rat>(number)) return {rat->numerator.get(), rat->denominator.get()};
  return {number, Value::small_int(1)};
}

// In lowest terms, with the sign in the numerator.
Fraction reduced(Fraction fraction);
// `fraction` is reduced. `type` is any core type with a Rat's representation.
Value box_fraction(Fraction fraction, CoreType type);
inline Value make_rat(Fraction fraction, CoreType type = CoreType::Rat) {
  return box_fraction(reduced(fraction), type);
}
// The result of arithmetic: a Rat whose denominator would need over 64 bits becomes a Num. `fraction` is reduced.
Value box_result(Fraction fraction, bool is_fat);
inline Value rational_result(Fraction fraction, bool is_fat) { return box_result(reduced(fraction), is_fat); }

// The operands are reduced, and so is the result. Common factors are removed first, while the numbers are small.
Fraction add_fractions(Fraction x, Fraction y);
Fraction multiply_fractions(Fraction x, Fraction y);

// The first convergent within `epsilon` of `number`.
Fraction approximate(double number, double epsilon);
// Exactly the value of a finite number.
Fraction exact_fraction(double number);

enum class TrailingZeros : uint8_t { Keep, Drop };
// A finite fraction, rounded to `digits` places.
std::string positional_text(Fraction fraction, int radix, size_t digits, TrailingZeros zeros);

}  // namespace katachi
