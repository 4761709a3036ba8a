// Boxing numbers, and converting any value to one.
#include "runtime/core/num/number.h"

#include <cmath>

#include "runtime/control/dynamics.h"
#include "runtime/control/errors.h"
#include "runtime/core/any/coerce.h"
#include "runtime/core/any/failure.h"
#include "runtime/core/list/list.h"
#include "runtime/core/num/allomorph.h"
#include "runtime/core/num/arithmetic.h"
#include "runtime/core/num/parse.h"
#include "runtime/core/num/rational.h"
#include "runtime/core/time/dateish.h"
#include "runtime/dispatch/call.h"
#include "runtime/object/methods.h"

namespace katachi {
namespace {

Value numify_by_method(Value value) {
  if (is_type_object(value) && is_a(value, CoreType::Numeric))
    throw_typed("X::Numeric::Uninitialized", {{"type", value}});
  Value result = throw_if_failure(decont(call_method("Numeric"_sym, {value})));
  if (number_within(result).is_hole() && find_method(type_of(result), "Bridge"_sym) != nullptr) {
    result = decont(call_method("Bridge"_sym, {result}));
  }
  const Value number = number_within(result);
  if (number.is_hole())
    throw_typed("X::Numeric::CannotConvert", {{"source", value}, {"target", type_object(CoreType::Numeric)}});
  return number;
}

Value unbox_for_native(Value value, NumberLevel level, const char* native, const char* description) {
  throw_if_failure(value);
  const std::string& type = type_of(value)->name->text;
  if (is_type_object(value)) throw_message(fmt::format("Cannot unbox a type object ({}) to {}.", type, native));
  const Value number = number_within(value);
  if (number.is_hole() || level_of(number) != level) {
    throw_message(fmt::format("This type cannot unbox to a native {}: P6opaque, {}", description, type));
  }
  return number;
}

Value wrap_unsigned_64(Value integer) {
  if (int_bit_count(integer) > 64) to_int64(integer);
  return int_sign(integer) < 0 ? int_add(integer, int_shift(Value::small_int(1), 64)) : integer;
}

}  // namespace

Value make_boxed_num(double number) {
  auto* boxed = make<BoxedNum>(CoreType::Num);
  boxed->value = number;
  return boxed;
}

Value make_complex(double re, double im) {
  auto* z = make<Complex>(CoreType::Complex);
  z->re = re;
  z->im = im;
  return z;
}

Value number_within(Value value) {
  if (!value.is_object()) return value;
  const auto is_exactly = [&](CoreType type) { return has_core_shape(value, type); };
  switch (repr_of(value)) {
    case Repr::Int: return plain_int(value.as<BoxedInt>());
    case Repr::Num: return is_exactly(CoreType::Num) ? value.bare() : make_num(value.as<BoxedNum>()->value);
    case Repr::Rat:
      if (is_exactly(CoreType::Rat) || is_exactly(CoreType::FatRat)) return value.bare();
      return box_fraction(fraction_of(value), is_a(value, CoreType::FatRat) ? CoreType::FatRat : CoreType::Rat);
    case Repr::Complex:
      return is_exactly(CoreType::Complex) ? value.bare()
                                           : make_complex(value.as<Complex>()->re, value.as<Complex>()->im);
    case Repr::Str:
      return !is_exactly(CoreType::Str) && is_a(value, CoreType::Allomorph) ? value.as<Allomorph>()->number.get()
                                                                            : Value::hole();
    default: return Value::hole();
  }
}

Value to_numeric(Value value) {
  value = decont(value);
  if (!value.is_object() || has_core_shape(value, CoreType::Rat) || has_core_shape(value, CoreType::Complex))
    return value;
  if (has_core_shape(value, CoreType::Str)) return throw_if_failure(str_to_number(value.as<Str>()));
  if (const Value number = number_within(value); !number.is_hole()) return number;
  if (has_core_shape(value, CoreType::Array) && !value.as<List>()->rest)
    return Value::small_int(value.as<List>()->size);
  if (has_core_shape(value, CoreType::Date)) return make_int(value.as<Date>()->day_count());
  return numify_by_method(value);
}

Value to_real(Value value, CoreType target) { return throw_if_failure(try_to_real(value, target)); }

Value try_to_real(Value value, CoreType target) {
  const Value number = to_numeric(value);
  const auto* z = try_as<Complex>(number);
  if (z == nullptr) return number;
  // An imaginary part that is negligible beside the real one is left out.
  const double scale = z->re == 0 ? 1 : std::abs(z->re);
  if (z->im == 0 || std::abs(z->im) < scale * to_double(find_dynamic("$*TOLERANCE"_sym))) return make_num(z->re);
  return make_failure(make_exception(
      "X::Numeric::Real",
      {{"source", number}, {"target", type_object(target)}, {"reason", make_str("imaginary part not zero")}}));
}

Value to_int(Value value) {
  if (value.is_small_int()) return value;
  value = decont(value);
  if (has_core_shape(value, CoreType::Int)) return value;
  if (repr_of(value) == Repr::Opaque && has_own_method(value, "Int"_sym)) value = call_method("Int"_sym, {value});
  return throw_if_failure(round_to_int(to_real(value, CoreType::Int), Rounding::Truncate));
}

double to_double(Value value) {
  if (value.is_small_int()) return static_cast<double>(value.as_small_int());
  const Value real = value.is_inline_num() ? value : to_real(value, CoreType::Num);
  if (real.is_inline_num()) return real.as_inline_num();
  if (const auto* boxed = try_as<BoxedNum>(real)) return boxed->value;
  const Fraction fraction = fraction_of(real);
  return quotient_to_double(fraction.numerator, fraction.denominator);
}

Value to_native(NativeKind kind, Value value) {
  using enum NativeKind;
  if (kind == None) return value;
  if (kind == NativeKind::Str) {
    if (auto* text = try_as<katachi::Str>(throw_if_failure(value))) return plain_str(text);
    throw_message(fmt::format("This type cannot unbox to a native string: P6opaque, {}", type_of(value)->name->text));
  }
  if (kind == Num64 || kind == Num32) {
    const Value number = value.is_inline_num() ? value : unbox_for_native(value, NumberLevel::Num, "a num", "number");
    return kind == Num64 ? number : make_num(static_cast<float>(to_double(number)));
  }
  const Value integer = value.is_small_int() ? value : unbox_for_native(value, NumberLevel::Int, "int", "integer");
  if (kind == UInt64) return wrap_unsigned_64(integer);
  const int64_t n = to_int64(integer);
  switch (kind) {
    case Int32: return Value::small_int(static_cast<int32_t>(n));
    case Int16: return Value::small_int(static_cast<int16_t>(n));
    case Int8: return Value::small_int(static_cast<int8_t>(n));
    case UInt32: return Value::small_int(static_cast<uint32_t>(n));
    case UInt16: return Value::small_int(static_cast<uint16_t>(n));
    case UInt8: return Value::small_int(static_cast<uint8_t>(n));
    default: return integer;
  }
}

}  // namespace katachi
