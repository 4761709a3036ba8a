// Roots, logarithms, trigonometry and the mathematical constants.
// Roast: S32-num/sqrt.t, exp.t, log.t, polar.t, roots.t, S32-trig/
#include <complex>
#include <numbers>

#include "runtime/control/errors.h"
#include "runtime/core/list/seq.h"
#include "runtime/core/num/arithmetic.h"
#include "runtime/core/num/numeric_table.h"
#include "runtime/dispatch/native.h"

namespace katachi {
namespace {

using std::numbers::pi;

// kFunction takes a double or a std::complex.
template <auto kFunction>
Value apply(Value self) {
  const Value number = to_numeric(self);
  const auto* z = try_as<Complex>(number);
  if (z == nullptr) return make_num(kFunction(to_double(number)));
  const std::complex<double> result = kFunction(std::complex(z->re, z->im));
  return make_complex(result.real(), result.imag());
}

// These follow the textbook's formulas, as Rakudo does, so that the last digit agrees.
double inverse_sinh(double x) {
  return std::isinf(x) ? x : std::copysign(std::log(std::abs(x) + std::sqrt(x * x + 1)), x);
}
double inverse_cosh(double x) { return x < 1 ? std::nan("") : std::log(x + std::sqrt(x * x - 1)); }
double inverse_tanh(double x) { return x == 0 ? x : std::log((1 + x) / (1 - x)) / 2; }
auto inverse_sinh(std::complex<double> z) { return std::asinh(z); }
auto inverse_cosh(std::complex<double> z) { return std::acosh(z); }
auto inverse_tanh(std::complex<double> z) { return std::atanh(z); }

// Each is a name and its value for x.
// clang-format off
#define KATACHI_TRIGONOMETRY(X)                                                                        \
  X(sin, std::sin(x))             X(cos, std::cos(x))               X(tan, std::tan(x))                \
  X(asin, std::asin(x))           X(acos, std::acos(x))             X(atan, std::atan(x))              \
  X(sinh, std::sinh(x))           X(cosh, std::cosh(x))             X(tanh, std::tanh(x))              \
  X(asinh, inverse_sinh(x))       X(acosh, inverse_cosh(x))         X(atanh, inverse_tanh(x))          \
  X(sec, 1.0 / std::cos(x))       X(cosec, 1.0 / std::sin(x))       X(cotan, 1.0 / std::tan(x))        \
  X(asec, std::acos(1.0 / x))     X(acosec, std::asin(1.0 / x))     X(acotan, std::atan(1.0 / x))      \
  X(sech, 1.0 / std::cosh(x))     X(cosech, 1.0 / std::sinh(x))     X(cotanh, 1.0 / std::tanh(x))      \
  X(asech, inverse_cosh(1.0 / x)) X(acosech, inverse_sinh(1.0 / x)) X(acotanh, inverse_tanh(1.0 / x))
// clang-format on

#define KATACHI_FUNCTION(name, value) constexpr auto name##_of = [](auto x) { return value; };
KATACHI_TRIGONOMETRY(KATACHI_FUNCTION)
KATACHI_FUNCTION(sqrt, std::sqrt(x))
KATACHI_FUNCTION(exp, std::exp(x))
KATACHI_FUNCTION(log, std::log(x))
KATACHI_FUNCTION(log2, std::log(x) / std::numbers::ln2)
KATACHI_FUNCTION(log10, std::log(x) / std::numbers::ln10)

Value exponential(Value self, std::optional<Value> base) {
  return base ? raise_to_power(*base, self) : apply<exp_of>(self);
}

Value logarithm(Value self, std::optional<Value> base) {
  return base ? divide_numbers(apply<log_of>(self), apply<log_of>(*base)) : apply<log_of>(self);
}

double angle(double y, std::optional<double> x) { return std::atan2(y, x.value_or(1)); }
Value unpolar(double magnitude, double angle) {
  return make_complex(magnitude * std::cos(angle), magnitude * std::sin(angle));
}
Value cis(Value angle) {
  const ComplexParts z = complex_parts(to_numeric(angle));
  return unpolar(std::exp(-z.im), z.re);
}

Value roots(Value self, int64_t count) {
  if (count < 1) return make_num(std::nan(""));
  const ComplexParts z = complex_parts(to_numeric(self));
  if (count == 1) return make_complex(z.re, z.im);
  constexpr int64_t kMaxRoots = 100'000'000;
  if (count > kMaxRoots) throw_message(fmt::format("roots gives at most {} roots", kMaxRoots));
  const auto degree = static_cast<double>(count);
  const double magnitude = std::pow(to_double(absolute_value(self)), 1 / degree);
  ValueList found;
  for (int64_t k = 0; k < count; ++k) {
    found.push_back(unpolar(magnitude, (std::atan2(z.im, z.re) + static_cast<double>(k) * 2 * pi) / degree));
  }
  return make_seq_of(make_list(found));
}

#define KATACHI_METHOD(name, value) {#name, "(Any:)", native<apply<name##_of>>},
constexpr Row kMethods[] = {{"sqrt", "(Any:)", native<apply<sqrt_of>>, Primitive::Sqrt},
                            {"exp", "(Any: $base?)", native<exponential>},
                            {"log", "(Any: $base?)", native<logarithm>},
                            {"log2", "(Any:)", native<apply<log2_of>>},
                            {"log10", "(Any:)", native<apply<log10_of>>},
                            {"atan2", "(Any: $x?)", native<angle>},
                            {"unpolar", "(Any: $angle)", native<unpolar>},
                            {"cis", "(Any:)", native<cis>},
                            {"roots", "(Any: $count)", native<roots>},
                            KATACHI_TRIGONOMETRY(KATACHI_METHOD)};
const NumericMethodTable kMethodTable{kMethods};

#define KATACHI_SUB(name, value) {#name, "($x)", forward_to_method, Primitive::Forward},
constexpr Row kSubs[] = {{"sqrt", "($x)", forward_to_method, Primitive::Forward},
                         {"exp", "($x, $base?)", forward_to_method, Primitive::Forward},
                         {"log", "($x, $base?)", forward_to_method, Primitive::Forward},
                         {"log2", "($x)", forward_to_method, Primitive::Forward},
                         {"log10", "($x)", forward_to_method, Primitive::Forward},
                         {"atan2", "($y, $x?)", forward_to_method, Primitive::Forward},
                         {"unpolar", "($magnitude, $angle)", forward_to_method, Primitive::Forward},
                         {"cis", "($angle)", forward_to_method, Primitive::Forward},
                         {"roots", "($x, $count)", forward_to_method, Primitive::Forward},
                         KATACHI_TRIGONOMETRY(KATACHI_SUB)};
const SubTable kSubTable{kSubs};

constexpr TermRow kTerms[] = {
    {"pi", [] { return make_num(pi); }},
    {"π", [] { return make_num(pi); }},
    {"tau", [] { return make_num(2 * pi); }},
    {"τ", [] { return make_num(2 * pi); }},
    {"e", [] { return make_num(std::numbers::e); }},
    {"𝑒", [] { return make_num(std::numbers::e); }},
    {"i", [] { return make_complex(0, 1); }},
    {"Inf", [] { return make_num(HUGE_VAL); }},
    {"∞", [] { return make_num(HUGE_VAL); }},
    {"NaN", [] { return make_num(std::nan("")); }},
};
const TermTable kTermTable{kTerms};

}  // namespace
}  // namespace katachi
