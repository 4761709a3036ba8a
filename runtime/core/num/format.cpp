// Roast: S32-num/stringify.t, base.t
#include "runtime/core/num/format.h"

#include <charconv>
#include <cmath>

#include "runtime/control/errors.h"
#include "runtime/core/any/failure.h"
#include "runtime/core/list/list.h"
#include "runtime/core/num/arithmetic.h"
#include "runtime/core/num/parse.h"
#include "runtime/core/num/rational.h"
#include "runtime/core/str/storage.h"
#include "runtime/core/str/text_parameter.h"

namespace katachi {
namespace {

// A Rat shows this many places, or more if its denominator is long.
constexpr size_t kUsualPlaces = 6;
constexpr int64_t kMaxPlaces = 10'000'000;

std::string num_text(double number) {
  if (std::isnan(number)) return "NaN";
  if (std::isinf(number)) return number < 0 ? "-Inf" : "Inf";
  const bool has_exponent = number != 0 && (std::abs(number) < 1e-4 || std::abs(number) >= 1e15);
  std::array<char, 32> text;
  return {text.data(), std::to_chars(text.begin(), text.end(), number,
                                     has_exponent ? std::chars_format::scientific : std::chars_format::fixed)
                           .ptr};
}

std::string complex_text(ComplexParts z) {
  const std::string imaginary = num_text(z.im);
  return fmt::format("{}{}{}{}i", num_text(z.re), imaginary[0] == '-' ? "" : "+", imaginary,
                     std::isfinite(z.im) ? "" : "\\");
}

std::string rational_text(Value number) {
  const Fraction fraction = fraction_of(number);
  if (!fraction.is_finite())
    throw_typed("X::Numeric::DivideByZero", {{"details", make_str("when coercing Rational to Str")}});
  // A Rat with too long a denominator stands for a Num, and this one for a Num that underflows.
  if (!fraction.denominator.is_small_int() && level_of(number) == NumberLevel::Rat && to_double(number) == 0)
    return "0";
  const size_t length = int_to_text(fraction.denominator).size();
  size_t places = std::max(kUsualPlaces, length + 1);
  if (level_of(number) == NumberLevel::FatRat && length >= kUsualPlaces) {
    places = length + int_to_text(int_divide(int_abs(fraction.numerator), fraction.denominator)).size() + 5;
  }
  return positional_text(fraction, 10, places, TrailingZeros::Drop);
}

bool ends_within(Fraction fraction, int radix, size_t places) {
  return int_sign(int_power_modulo(make_int(radix), make_int(static_cast<int64_t>(places)), fraction.denominator)) == 0;
}

std::string rat_source(Fraction fraction) {
  // A denominator of only twos and fives divides the power of ten with as many zeros as it has bits.
  const size_t places = int_bit_count(fraction.denominator);
  if (!fraction.is_finite() || places > 64 || !ends_within(fraction, 10, places)) {
    return fmt::format("<{}/{}>", int_to_text(fraction.numerator), int_to_text(fraction.denominator));
  }
  const std::string text = positional_text(fraction, 10, places, TrailingZeros::Drop);
  return text.find('.') == kNotFound ? text + ".0" : text;
}

Value bad_radix(std::string_view what, int64_t radix) {
  return make_failure(range_error(what, make_int(radix), "2..36"));
}

size_t default_places(Value real, Fraction fraction, int radix) {
  if (level_of(real) == NumberLevel::Num) return static_cast<size_t>(std::log(1e8) / std::log(radix));
  const double length = std::log(int_to_double(fraction.denominator)) / std::log(radix);
  if (length < kUsualPlaces) return kUsualPlaces;
  return std::isfinite(length) ? static_cast<size_t>(std::ceil(length)) + 1
                               : int_to_text(fraction.denominator, radix).size() + 1;
}

Value in_base(Value self, Value given_radix, std::optional<Value> given_places) {
  const int64_t wide_radix = to_int64(given_radix);
  if (wide_radix < 2 || wide_radix > kMaxRadix) return bad_radix("base argument to base", wide_radix);
  const auto radix = static_cast<int>(wide_radix);
  const Value real = to_real(self);
  if (level_of(real) == NumberLevel::Int && !given_places) return make_str(int_to_text(real, radix));
  to_int(real);  // Throws for Inf, NaN and a zero denominator.
  const Fraction fraction = level_of(real) == NumberLevel::Num ? exact_fraction(to_double(real)) : fraction_of(real);
  if (!given_places) {
    const size_t places = default_places(real, fraction, radix);
    return make_str(positional_text(fraction, radix, places,
                                    level_of(real) != NumberLevel::Num || ends_within(fraction, radix, places)
                                        ? TrailingZeros::Drop
                                        : TrailingZeros::Keep));
  }
  if (has_core_shape(*given_places, CoreType::Whatever)) {
    const size_t places = int_bit_count(fraction.denominator);
    if (!ends_within(fraction, radix, places))
      throw_message(fmt::format("The number has no end in base {}; give a number of digits", radix));
    return make_str(positional_text(fraction, radix, places, TrailingZeros::Drop));
  }
  if (const double places = to_double(*given_places); !(places >= 0 && places <= kMaxPlaces)) {
    return make_failure(range_error("digits argument to base", *given_places, fmt::format("0..{}", kMaxPlaces)));
  }
  return make_str(positional_text(fraction, radix, to_int64(*given_places), TrailingZeros::Keep));
}

// The digits before the repeating part of a fraction, and that part.
Value base_repeating(Value self, std::optional<int64_t> given_radix) {
  const int64_t radix = given_radix.value_or(10);
  if (radix < 2 || radix > kMaxRadix) return bad_radix("base argument to base-repeating", radix);
  const auto [top, bottom] = fraction_of(to_numeric(self));
  const std::string whole =
      (int_sign(top) < 0 ? "-" : "") + int_to_text(int_abs(to_int(self)), static_cast<int>(radix));
  Value rest = int_modulo(int_abs(top), bottom);
  const auto next_digit = [&] {
    const Value scaled = int_multiply(rest, make_int(radix));
    rest = int_modulo(scaled, bottom);
    return int_to_text(int_divide(scaled, bottom), static_cast<int>(radix));
  };
  std::string leading = int_sign(rest) == 0 ? whole : whole + ".";
  // The cycle starts once the denominator has lost every factor that it shares with the radix.
  for (Value left = bottom, shared = left; (shared = int_gcd(left, make_int(radix))) != make_int(1);) {
    left = int_divide(left, shared);
    leading += next_digit();
  }
  std::string cycle;
  for (const Value start = rest; int_sign(rest) != 0 && (cycle.empty() || int_compare(rest, start) != 0);) {
    if (std::ssize(cycle) == kMaxPlaces)
      throw_message(fmt::format("base-repeating gives at most {} digits", kMaxPlaces));
    cycle += next_digit();
  }
  return make_list(std::array<Value, 2>{make_str(leading), make_str(cycle)});
}

Value parse_base(Text self, int64_t radix) {
  if (radix >= 2 && radix <= kMaxRadix) return parse_in_radix(self, static_cast<int>(radix));
  return make_failure(make_exception("X::Syntax::Number::RadixOutOfRange", {{"radix", make_int(radix)}}));
}

// :superscript and :subscript.
Str* int_text(Value self, bool is_raised, bool is_lowered) {
  Str* text = number_to_str(to_numeric(self));
  if (!is_raised && !is_lowered) return text;
  const std::u32string_view digits = is_raised ? U"⁰¹²³⁴⁵⁶⁷⁸⁹⁻" : U"₀₁₂₃₄₅₆₇₈₉₋";
  std::vector<Grapheme> shifted;
  for (const char c : text->narrow())
    shifted.push_back(static_cast<Grapheme>(c == '-' ? digits.back() : digits[c - '0']));
  return make_wide_str(shifted);
}

Str* as_str(Value self) { return number_to_str(to_numeric(self)); }
std::string as_source(Value self) { return number_source(to_numeric(self)); }

constexpr Row kNumericMethods[] = {{"gist", "(Numeric:D:)", native<to_str>}};
const MethodTable kNumericTable{CoreType::Numeric, kNumericMethods};

constexpr Row kTextMethods[] = {{"Str", "(Numeric:D:)", native<as_str>}};
const MethodTable kTextTables[] = {{CoreType::Real, kTextMethods}, {CoreType::Complex, kTextMethods}};

// Not on the role, since a user's class that does it shows its attributes.
constexpr Row kSourceMethods[] = {{"raku", "(Numeric:D:)", native<as_source>}};
const MethodTable kSourceTables[] = {{CoreType::Int, kSourceMethods},
                                     {CoreType::Num, kSourceMethods},
                                     {CoreType::Rat, kSourceMethods},
                                     {CoreType::FatRat, kSourceMethods},
                                     {CoreType::Complex, kSourceMethods}};

constexpr Row kIntMethods[] = {{"Str", "(Int:D: :$superscript, :$subscript)", native<int_text>}};
const MethodTable kIntTable{CoreType::Int, kIntMethods};

constexpr Row kRealMethods[] = {{"base", "(Real:D: Cool:D $radix, Any:D $digits?)", native<in_base>}};
const MethodTable kRealTable{CoreType::Real, kRealMethods};

constexpr Row kRationalMethods[] = {{"base-repeating", "(Rational:D: Int:D $radix?)", native<base_repeating>}};
const MethodTable kRationalTable{CoreType::Rational, kRationalMethods};

constexpr Row kStrMethods[] = {{"parse-base", "(Str:D: Int:D $radix)", native<parse_base>}};
const MethodTable kStrTable{CoreType::Str, kStrMethods};

constexpr Row kSubs[] = {{"parse-base", "($text, $radix)", forward_to_method, Primitive::Forward}};
const SubTable kSubTable{kSubs};

}  // namespace

Str* number_to_str(Value number) {
  if (number.is_small_int()) [[likely]] {
    const int64_t n = number.as_small_int();
    if (const auto digit = static_cast<char>('0' + n); n >= 0 && n <= 9) return make_narrow_str({&digit, 1});
    Str* text = allocate_str(decimal_length(n), false);
    std::to_chars(narrow_bytes(text), narrow_bytes(text) + text->size(), n);
    return text;
  }
  switch (level_of(number)) {
    case NumberLevel::Int: return make_narrow_str(int_to_text(number));
    case NumberLevel::Num: return make_narrow_str(num_text(to_double(number)));
    case NumberLevel::Complex: return make_narrow_str(complex_text(complex_parts(number)));
    default: return make_narrow_str(rational_text(number));
  }
}

std::string number_source(Value number) {
  const Fraction fraction = fraction_of(number);
  switch (level_of(number)) {
    case NumberLevel::Int: return int_to_text(number);
    case NumberLevel::Rat: return rat_source(fraction);
    case NumberLevel::FatRat:
      return fmt::format("FatRat.new({}, {})", int_to_text(fraction.numerator), int_to_text(fraction.denominator));
    case NumberLevel::Complex: return fmt::format("<{}>", complex_text(complex_parts(number)));
    default:
      const std::string text = num_text(to_double(number));
      return text.find_first_of("eIN") == kNotFound ? text + "e0" : text;
  }
}

}  // namespace katachi
