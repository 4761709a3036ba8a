// Constructing numbers, converting between their types, and taking them apart.
// Roast: S32-num/int.t, rat.t, fatrat.t, complex.t, narrow.t, rounders.t, sign.t, real-bridge.t
#include <cmath>

#include "runtime/control/errors.h"
#include "runtime/core/any/construct.h"
#include "runtime/core/any/failure.h"
#include "runtime/core/any/forward.h"
#include "runtime/core/any/junction.h"
#include "runtime/core/list/list.h"
#include "runtime/core/list/range.h"
#include "runtime/core/num/arithmetic.h"
#include "runtime/core/num/numeric_table.h"
#include "runtime/core/num/parse.h"
#include "runtime/core/num/rational.h"
#include "runtime/dispatch/call.h"
#include "runtime/dispatch/native.h"

namespace katachi {
namespace {

constexpr double kDefaultRatEpsilon = 1e-6;

// Applies `convert` to the number that `self` stands for. A string that is no number gives its Failure instead.
template <class Convert>
Value converted(Value self, Convert convert) {
  const bool is_text = repr_of(self) == Repr::Str || repr_of(self) == Repr::Match;
  const Value source = has_core_shape(self, CoreType::Str) ? str_to_number(self.as<Str>())
                       : is_text                           ? decont(call_method("Numeric"_sym, {self}))
                                                           : self;
  return repr_of(source) == Repr::Failure ? source : convert(to_numeric(source));
}

Value as_int(Value self) {
  if (self.is_small_int()) return self;
  return converted(self, [](Value number) { return round_to_int(to_real(number, CoreType::Int), Rounding::Truncate); });
}

Value as_unsigned(Value self) {
  const Value integer = as_int(self);
  if (repr_of(integer) == Repr::Failure || int_sign(integer) >= 0) return integer;
  return make_failure(range_error("Coercion to UInt", integer, "0..^Inf"));
}

Value as_num(Value self) {
  return converted(self, [&](Value number) {
    // Int and Rat have no negative zero, but their text may.
    const bool is_negative_zero =
        repr_of(self) == Repr::Str && level_of(number) < NumberLevel::Num && !truthy(number) &&
        std::min(str_find(self.as<Str>(), "-"_sym->str, 0), str_find(self.as<Str>(), "−"_sym->str, 0)) != kNotFound;
    return make_num(is_negative_zero ? -0.0 : to_double(number));
  });
}

Value as_real(Value self) {
  return converted(self, [](Value number) { return try_to_real(number, CoreType::Real); });
}

Value as_complex(Value self) {
  return converted(self, [](Value number) { return make_complex(complex_parts(number).re, complex_parts(number).im); });
}

template <CoreType kType>
Value as_rational(Value self, std::optional<double> epsilon) {
  return converted(self, [&](Value number) {
    const Value real = to_real(number, kType);
    const bool is_exact = level_of(real) != NumberLevel::Num;
    return box_fraction(
        is_exact ? fraction_of(real) : approximate(to_double(real), epsilon.value_or(kDefaultRatEpsilon)), kType);
  });
}

template <Rounding kRounding>
Value rounded(Value self) {
  if (repr_of(self) == Repr::Int) return self;
  const Value number = to_numeric(self);
  if (const auto* z = try_as<Complex>(number)) {
    return make_complex(to_double(rounded<kRounding>(make_num(z->re))), to_double(rounded<kRounding>(make_num(z->im))));
  }
  return level_of(number) == NumberLevel::Num && !std::isfinite(to_double(number)) ? number
                                                                                   : round_to_int(number, kRounding);
}

Value round_to_scale(Value self, std::optional<Value> scale) {
  if (!scale) return rounded<Rounding::Round>(self);
  const Value unit = to_real(*scale);
  if (const auto* z = try_as<Complex>(to_numeric(self))) {
    return make_complex(to_double(round_to_scale(make_num(z->re), unit)),
                        to_double(round_to_scale(make_num(z->im), unit)));
  }
  return multiply_numbers(rounded<Rounding::Round>(divide_numbers(self, unit)), unit);
}

Value sign(Value self) {
  const std::partial_ordering ordering = compare_reals(self, Value::small_int(0));
  return ordering == std::partial_ordering::unordered ? to_numeric(self)
                                                      : make_int(ordering < 0   ? -1
                                                                 : ordering > 0 ? 1
                                                                                : 0);
}

Value conjugate(Value self) {
  const auto* z = try_as<Complex>(to_numeric(self));
  return z ? make_complex(z->re, -z->im) : to_numeric(self);
}

constexpr Row kCoolMethods[] = {
    {"conj", "(Any:)", native<conjugate>},
    {"Int", "(Any:)", native<as_int>, Primitive::ToInt},
    {"UInt", "(Any:)", native<as_unsigned>},
    {"Num", "(Any:)", native<as_num>, Primitive::ToNum},
    {"Real", "(Any:D:)", native<as_real>},
    {"Complex", "(Any:)", native<as_complex>},
    {"Rat", "(Any: Real $epsilon?)", native<as_rational<CoreType::Rat>>},
    {"FatRat", "(Any: Real $epsilon?)", native<as_rational<CoreType::FatRat>>},
    {"abs", "(Any:)", native<absolute_value>, Primitive::Abs},
    {"sign", "(Any:)", native<sign>},
    {"floor", "(Any:)", native<rounded<Rounding::Floor>>, Primitive::Floor},
    {"ceiling", "(Any:)", native<rounded<Rounding::Ceiling>>},
    {"truncate", "(Any:)", native<rounded<Rounding::Truncate>>},
    {"round", "(Any: Any:D $scale?)", native<round_to_scale>},
};
const NumericMethodTable kCoolTable{kCoolMethods};

// An enum's value is a plain Int. Other numbers stay as they are.
Value as_numeric(Value self) { return is_a(self, CoreType::Enumeration) ? to_numeric(self) : self; }
bool is_true(Value self) {
  const Value number = to_numeric(self);
  return level_of(number) < NumberLevel::Num ? int_sign(fraction_of(number).numerator) != 0
                                             : !numbers_equal(number, Value::small_int(0));
}

Value successor(Value self) { return add_numbers(self, Value::small_int(1)); }
Value predecessor(Value self) { return subtract_numbers(self, Value::small_int(1)); }

bool is_nan(Value self) {
  const ComplexParts z = complex_parts(to_numeric(self));
  return std::isnan(z.re) || std::isnan(z.im);
}

bool accepts(Value self, Value topic) {
  if (const auto* junction = try_as<Junction>(topic))
    return test_junction(junction, [self](Value each) { return accepts(self, each); });
  if (is_type_object(topic) ||
      !(is_a(topic, CoreType::Cool) || is_a(topic, CoreType::Numeric) || has_own_method(topic, "Numeric"_sym)))
    return false;
  if (has_core_shape(topic, CoreType::Str)) {
    const std::optional<Value> number = parse_number(topic.as<Str>());
    return number && accepts(self, *number);
  }
  return numbers_equal(self, topic) || (is_nan(self) && is_nan(topic));
}

Value narrow(Value self) {
  constexpr double kTolerance = 1e-15;
  const Value number = to_numeric(self);
  if (level_of(number) < NumberLevel::Num) {
    return fraction_of(number).denominator == Value::small_int(1) ? fraction_of(number).numerator : number;
  }
  const auto [re, im] = complex_parts(number);
  if (!(std::abs(im) < kTolerance)) return number;
  const bool is_whole = std::abs(re - std::round(re)) <= kTolerance * std::abs(re);
  return is_whole ? int_from_double(std::round(re)) : make_num(re);
}

constexpr Row kNumericMethods[] = {
    {"Numeric", "(Numeric:D:)", native<as_numeric>}, {"Bool", "(Numeric:D:)", native<is_true>},
    {"succ", "(Numeric:D:)", native<successor>},     {"pred", "(Numeric:D:)", native<predecessor>},
    {"isNaN", "(Numeric:D:)", native<is_nan>},       {"ACCEPTS", "(Numeric:D: Mu $topic)", native<accepts>},
    {"narrow", "(Numeric:D:)", native<narrow>},
};
const MethodTable kNumericTable{CoreType::Numeric, kNumericMethods};

double bridge(Value self) {
  const Value number = number_within(self);
  if (number.is_hole() && !has_own_method(self, "Num"_sym)) {
    throw_message(fmt::format("{} does Real, so it needs a Bridge or a Num method", type_of(self)->name->text));
  }
  return to_double(number.is_hole() ? call_method("Num"_sym, {self}) : number);
}

// The values that the type can hold.
Value range_of(Value self) {
  const Type* type = type_of(self);
  const Value infinity = make_num(HUGE_VAL);
  if (!is_a(self, CoreType::Int)) return make_range(negate_number(infinity), infinity, 0);
  if (type == type_of(core_symbol("UInt"_sym))) return make_range(make_int(0), infinity, kExcludesMax);
  if (type->native == NativeKind::None)
    return make_range(negate_number(infinity), infinity, kExcludesMin | kExcludesMax);
  const int index = static_cast<int>(type->native) - static_cast<int>(NativeKind::Int64);
  const Value count = int_shift(make_int(1), 64 >> index % 4);
  const Value lowest = type->native >= NativeKind::UInt64 ? make_int(0) : int_negate(int_shift(count, -1));
  return make_range(lowest, int_subtract(int_add(lowest, count), make_int(1)), 0);
}

constexpr Row kRealMethods[] = {{"Bridge", "(Real:D:)", native<bridge>}, {"Range", "(Real:U:)", native<range_of>}};
const MethodTable kRealTable{CoreType::Real, kRealMethods};

Value new_int(Value type, std::optional<Value> value, Arguments arguments) {
  const Value integer = to_int(value.value_or(Value::small_int(0)));
  if (type_of(type)->core == CoreType::Bool) throw_typed("X::Constructor::BadType", {{"type", type_of(type)->object}});
  if (type_of(type)->core == CoreType::Int) return integer;
  auto* instance = bless_named(type, arguments).as<BoxedInt>();
  instance->small = integer.is_small_int() ? integer.as_small_int() : integer.as<BoxedInt>()->small;
  if (!integer.is_small_int()) instance->limbs.set(instance, integer.as<BoxedInt>()->limbs.get());
  return instance;
}

Value new_num(Value type, std::optional<Value> given, Arguments arguments) {
  const std::optional<double> value = given ? std::optional(to_double(call_method("Num"_sym, {*given}))) : std::nullopt;
  if (type_of(type)->core == CoreType::Num) return make_num(value.value_or(0));
  auto* instance = bless_named(type, arguments).as<BoxedNum>();
  instance->value = value.value_or(0);
  return instance;
}

Value new_rational(Value type, std::optional<Value> top, std::optional<Value> bottom, Arguments arguments) {
  const Fraction fraction = reduced({to_int(top.value_or(make_int(0))), to_int(bottom.value_or(make_int(1)))});
  if (type_of(type)->core != CoreType::None) return box_fraction(fraction, type_of(type)->core);
  auto* instance = bless_named(type, arguments).as<Rat>();
  instance->numerator.set(instance, fraction.numerator);
  instance->denominator.set(instance, fraction.denominator);
  return instance;
}

Value new_complex(Value type, double re, double im, Arguments arguments) {
  if (type_of(type)->core == CoreType::Complex) return make_complex(re, im);
  auto* instance = bless_named(type, arguments).as<Complex>();
  instance->re = re;
  instance->im = im;
  return instance;
}

Value new_zero_complex(Value type, Arguments arguments) { return new_complex(type, 0, 0, arguments); }

constexpr Row kIntMethods[] = {{"new", "(Int: $value?, *%)", native<new_int>}};
const MethodTable kIntTable{CoreType::Int, kIntMethods};

constexpr Row kNumMethods[] = {{"new", "(Num: $value?, *%)", native<new_num>}};
const MethodTable kNumTable{CoreType::Num, kNumMethods};

Value numerator(Value self) { return fraction_of(to_numeric(self)).numerator; }
Value denominator(Value self) { return fraction_of(to_numeric(self)).denominator; }
List* nude(Value self) { return make_list(std::array{numerator(self), denominator(self)}); }

constexpr Row kRationalMethods[] = {
    {"new", "(Rational: Int:D $numerator?, Int:D $denominator?, *%)", native<new_rational>},
    {"numerator", "(Rational:D:)", native<numerator>},
    {"denominator", "(Rational:D:)", native<denominator>},
    {"nude", "(Rational:D:)", native<nude>},
    {"norm", "(Rational:D:)", native<to_numeric>},
};
const MethodTable kRationalTable{CoreType::Rational, kRationalMethods};

double real_part(Value self) { return complex_parts(to_numeric(self)).re; }
double imaginary_part(Value self) { return complex_parts(to_numeric(self)).im; }
List* reals(Value self) { return make_list(std::array{make_num(real_part(self)), make_num(imaginary_part(self))}); }

List* polar(Value self) {
  return make_list(std::array{absolute_value(self), make_num(std::atan2(imaginary_part(self), real_part(self)))});
}

constexpr Row kComplexMethods[] = {
    {"new", "(Complex: Real $re, Real $im, *%)", native<new_complex>, Primitive::NewComplex},
    {"new", "(Complex: *%)", native<new_zero_complex>},
    {"re", "(Complex:D:)", native<real_part>},
    {"im", "(Complex:D:)", native<imaginary_part>},
    {"reals", "(Complex:D:)", native<reals>},
    {"polar", "(Complex:D:)", native<polar>},
};
const MethodTable kComplexTable{CoreType::Complex, kComplexMethods};

constexpr Row kSubs[] = {
    {"abs", "($x)", forward_to_method, Primitive::Forward},
    {"sign", "($x)", forward_to_method, Primitive::Forward},
    {"floor", "($x)", forward_to_method, Primitive::Forward},
    {"ceiling", "($x)", forward_to_method, Primitive::Forward},
    {"truncate", "($x)", forward_to_method, Primitive::Forward},
    {"round", "($x, $scale?)", forward_to_method, Primitive::Forward},
};
const SubTable kSubTable{kSubs};

}  // namespace
}  // namespace katachi
