// Roast: S32-str/numeric.t, parse-base.t, S02-literals/radix.t
#include "runtime/core/num/parse.h"

#include <unicode/uchar.h>

#include <cmath>
#include <utility>

#include "runtime/control/errors.h"
#include "runtime/core/num/arithmetic.h"
#include "runtime/core/num/rational.h"
#include "runtime/core/str/grapheme.h"

namespace katachi {
namespace {

constexpr char kInfinitySign = 1;

// One byte for each grapheme, so that positions carry over.
char to_ascii(Grapheme g) {
  if (g > ' ' && g < 0x80) return static_cast<char>(g);
  if (is_space(g)) return ' ';
  if (const int digit = g < 0 ? -1 : u_charDigitValue(g); digit >= 0) return static_cast<char>('0' + digit);
  if (g == U'«' || g == U'»') return g == U'«' ? '<' : '>';
  return g == U'−' ? '-' : g == U'∞' ? kInfinitySign : '?';
}

int digit_value(char c) {
  if (c >= '0' && c <= '9') return c - '0';
  return (c | ' ') >= 'a' && (c | ' ') <= 'z' ? (c | ' ') - 'a' + 10 : kMaxRadix;
}

// Each reading function returns a hole once it has recorded a fault.
class NumberReader {
 public:
  explicit NumberReader(const Str* source) : text_(source->size(), 0) {
    for (size_t i = 0; i < text_.size(); ++i) text_[i] = to_ascii(source->at(i));
    text_.resize(text_.find_last_not_of(' ') + 1);
    at_ = std::min(text_.size(), text_.find_first_not_of(' '));
  }

  Value whole() { return text_.empty() ? Value::small_int(0) : finished(complex()); }

  Value whole_in_radix(int radix) {
    const bool is_negative = sign();
    const Value number = finished(positional(radix));
    if (number.is_hole()) return fail(fmt::format("malformed base-{} number", radix));
    return is_negative ? negate_number(number) : number;
  }

  Value failure(Str* source) const {
    return make_failure(make_exception(
        "X::Str::Numeric",
        {{"source", source}, {"pos", make_int(static_cast<int64_t>(at_))}, {"reason", make_str(reason_)}}));
  }

 private:
  Value fail(std::string reason) {
    reason_ = std::move(reason);
    return Value::hole();
  }
  Value finished(Value number) {
    return number.is_hole() || at_ == text_.size() ? number : fail("trailing characters after number");
  }
  bool take(std::string_view token) {
    return std::string_view(text_).substr(at_).starts_with(token) && (at_ += token.size(), true);
  }
  // After Inf or NaN it needs its backslash.
  bool take_imaginary_unit() { return (text_[at_ - 1] != 'f' && text_[at_ - 1] != 'N' && take("i")) || take("\\i"); }
  // An Int or a Rat has no negative zero.
  double signed_double(Value number, size_t start) const {
    return text_[start] == '-' && to_double(number) == 0 ? -0.0 : to_double(number);
  }
  // Returns whether it is a minus.
  bool sign() { return !take("+") && take("-"); }

  std::string digits(int radix) {
    std::string found;
    while (digit_value(text_[at_]) < radix) {
      found += text_[at_++];
      if (text_[at_] == '_' && digit_value(text_[at_ + 1]) < radix) ++at_;
    }
    return found;
  }

  Value complex() {
    const size_t start = at_;
    const Value first = ratio();
    if (first.is_hole() || at_ == text_.size()) return first;
    if (take_imaginary_unit()) return make_complex(0, signed_double(first, start));
    const size_t middle = at_;
    if (text_[at_] != '+' && text_[at_] != '-') return first;
    const Value second = ratio();
    if (second.is_hole()) return second;
    if (!take_imaginary_unit()) return fail("imaginary part of complex number must be followed by 'i' or '\\i'");
    return make_complex(signed_double(first, start), signed_double(second, middle));
  }

  Value ratio() {
    const Value top = signed_real();
    if (top.is_hole() || !take("/")) return top;
    const Value bottom = signed_real();
    if (bottom.is_hole()) return bottom;
    const bool is_exact = level_of(top) == NumberLevel::Int && level_of(bottom) == NumberLevel::Int;
    return is_exact ? make_rat({top, bottom}) : divide_numbers(top, bottom);
  }

  Value signed_real() {
    const bool is_negative = sign();
    const Value number = scaled(real());
    return is_negative && !number.is_hole() ? negate_number(number) : number;
  }

  // As in 1.5*10**3.
  Value scaled(Value number) {
    if (number.is_hole() || !take("*")) return number;
    const Value base = signed_integer();
    const Value exponent = !base.is_hole() && take("**") ? signed_integer() : Value::hole();
    if (exponent.is_hole())
      return fail("'*' multiplier embedded in number must be followed by a base, '**' and an exponent");
    return multiply_numbers(number, raise_to_power(base, exponent));
  }

  Value signed_integer() {
    const bool is_negative = sign();
    const std::string written = digits(10);
    return written.empty() ? Value::hole() : int_multiply(int_from_text(written, 10), make_int(is_negative ? -1 : 1));
  }

  Value real() {
    if (take("Inf") || take({&kInfinitySign, 1})) return make_num(HUGE_VAL);
    if (take("NaN")) return make_num(std::nan(""));
    if (take(":")) return bracketed();
    for (const auto& [prefix, radix] : {std::pair{"0x", 16}, {"0o", 8}, {"0b", 2}, {"0d", 10}}) {
      if (!take(prefix)) continue;
      take("_");
      return positional(radix);
    }
    return decimal();
  }

  Value bracketed() {
    const std::string written = digits(10);
    const int radix = written.empty() || written.size() > 2 ? 0 : std::stoi(written);
    if (radix < 2 || radix > kMaxRadix) return fail("radix (in decimal, from 2 to 36) expected after ':'");
    if (!take("<")) return fail(fmt::format("malformed ':{}' style radix number, expecting '<' after the base", radix));
    const Value number = positional(radix);
    if (number.is_hole() || take(">")) return number;
    return fail(fmt::format("malformed ':{}<>' style radix number, expecting '>' after the body", radix));
  }

  Value decimal() {
    const size_t start = at_;
    const Value mantissa = positional(10);
    if (mantissa.is_hole() || !(take("e") || take("E"))) return mantissa;
    sign();
    if (digits(10).empty()) return fail("'E' or 'e' style exponent must be followed by decimal (base-10) integer");
    std::string written = text_.substr(start, at_ - start);
    std::erase(written, '_');
    return make_num(std::strtod(written.c_str(), nullptr));
  }

  // Digits with perhaps a radix point: an Int or a Rat.
  Value positional(int radix) {
    const std::string whole = digits(radix);
    if (!take(".")) {
      if (whole.empty()) return fail(fmt::format("base-{} number must begin with valid digits or '.'", radix));
      return int_from_text(whole, radix);
    }
    const std::string places = digits(radix);
    if (places.empty()) return fail("radix point must be followed by one or more valid digits");
    return make_rat(
        {int_from_text(whole + places, radix), int_power(Value::small_int(radix), make_int(std::ssize(places)))});
  }

  std::string text_;
  size_t at_ = 0;
  std::string reason_;
};

// The commonest numbers, such as 42 and -1.50, where they fit a word. A hole for any other text.
Value parse_plain_decimal(const Str* text) {
  constexpr size_t kMaxDigits = 18;
  if (text->is_wide || text->size() == 0 || text->size() > kMaxDigits) return Value::hole();
  const bool is_negative = text->narrow()[0] == '-';
  const std::string_view digits = text->narrow().substr(is_negative ? 1 : 0);
  int64_t number = 0;
  int64_t scale = 0;
  for (const char c : digits) {
    if (c >= '0' && c <= '9') {
      number = number * 10 + (is_negative ? '0' - c : c - '0');
      scale *= 10;
    } else if (c != '.' || std::exchange(scale, 1) != 0) {
      return Value::hole();
    }
  }
  if (digits.empty() || scale == 1) return Value::hole();
  return scale == 0 ? make_int(number) : make_rat({make_int(number), make_int(scale)});
}

}  // namespace

std::optional<Value> parse_number_character(Grapheme character) {
  constexpr double kTolerance = 1e-9;
  const double number = character >= 0 ? u_getNumericValue(character) : U_NO_NUMERIC_VALUE;
  if (number == U_NO_NUMERIC_VALUE) return std::nullopt;
  return number == std::floor(number) ? int_from_double(number) : make_rat(approximate(number, kTolerance));
}

std::optional<Value> parse_number(const Str* text) {
  if (const Value plain = parse_plain_decimal(text); !plain.is_hole()) return plain;
  const Value number = NumberReader(text).whole();
  if (!number.is_hole()) return number;
  const bool is_numeral = text->size() == 1 && (U_GET_GC_MASK(text->at(0)) & U_GC_N_MASK) != 0;
  return is_numeral ? parse_number_character(text->at(0)) : std::nullopt;
}

std::optional<Value> parse_number(std::string_view text) { return parse_number(make_str(text)); }

Value str_to_number(Str* text) {
  if (const Value plain = parse_plain_decimal(text); !plain.is_hole()) return plain;
  NumberReader reader(text);
  const Value number = reader.whole();
  return number.is_hole() ? reader.failure(text) : number;
}

Value parse_in_radix(Str* text, int radix) {
  NumberReader reader(text);
  const Value number = reader.whole_in_radix(radix);
  return number.is_hole() ? reader.failure(text) : number;
}

}  // namespace katachi
