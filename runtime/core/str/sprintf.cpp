// sprintf and fmt. As in Rakudo, a Num is rounded half up from its shortest decimal form.
// Roast: S32-str/sprintf.t
#include "runtime/core/str/sprintf.h"

#include <algorithm>
#include <cmath>

#include "runtime/control/errors.h"
#include "runtime/core/any/junction.h"
#include "runtime/core/list/list.h"
#include "runtime/core/num/arithmetic.h"
#include "runtime/core/num/decimal.h"
#include "runtime/core/num/integer.h"
#include "runtime/core/num/parse.h"
#include "runtime/core/str/builder.h"
#include "runtime/core/str/encoding.h"
#include "runtime/core/str/text_parameter.h"
#include "runtime/dispatch/call.h"

namespace katachi {
namespace {

constexpr int kDefaultPrecision = 6;
// Of a width or a precision.
constexpr int64_t kMaxFieldSize = 100'000'000;

struct Directive {
  bool is_left = false;
  bool pads_with_zeros = false;
  bool is_alternate = false;
  std::string_view plus;  // the sign of a number that is not negative
  int width = 0;
  int precision = -1;
  char letter = 0;
};

class Formatter {
 public:
  Formatter(const Str* format, std::span<const Value> values) : format_(format) { values_.append(values); }

  Str* run() {
    while (at_ < format_->size()) {
      const Grapheme g = format_->at(at_++);
      g == '%' ? directive() : out_.append(g);
    }
    if (used_ > values_.size() || (used_ < values_.size() && !is_indexed_)) {
      throw_typed("X::Str::Sprintf::Directives::Count", {{"args-used", make_int(static_cast<int64_t>(used_))},
                                                         {"args-have", make_int(static_cast<int64_t>(values_.size()))},
                                                         {"format", format_}});
    }
    return out_.finish();
  }

 private:
  Grapheme peek() const { return at_ < format_->size() ? format_->at(at_) : 0; }

  bool take(char wanted) {
    if (peek() != wanted) return false;
    ++at_;
    return true;
  }

  static int checked_size(int64_t size) {
    if (std::abs(size) > kMaxFieldSize)
      throw_message(fmt::format("A sprintf field may be at most {} wide", kMaxFieldSize));
    return static_cast<int>(size);
  }

  int digits() {
    int64_t size = 0;
    while (peek() >= '0' && peek() <= '9') size = std::min(size * 10 + (format_->at(at_++) - '0'), kMaxFieldSize + 1);
    return static_cast<int>(size);
  }

  // The argument that `2$` names, counted from 1; or 0.
  size_t explicit_index() {
    const size_t start = at_;
    if (const int index = digits(); index != 0 && take('$')) return index;
    at_ = start;
    return 0;
  }

  // A missing argument reads as 0, so that all are counted before that is reported.
  Value argument(size_t index) {
    is_indexed_ |= index != 0;
    if (index == 0) index = ++next_;
    used_ = std::max(used_, index);
    if (index > values_.size()) return Value::small_int(0);
    return values_[index - 1].is_hole() ? any() : decont(values_[index - 1]);
  }

  int size() { return take('*') ? checked_size(to_int64(argument(explicit_index()))) : digits(); }

  void read_flags(Directive& d) {
    for (;; ++at_) {
      switch (peek()) {
        case '-': d.is_left = true; break;
        case '0': d.pads_with_zeros = true; break;
        case '#': d.is_alternate = true; break;
        case '+': d.plus = "+"; break;
        case ' ': d.plus = d.plus.empty() ? " " : d.plus; break;
        default: return;
      }
    }
  }

  void directive() {
    const size_t index = explicit_index();
    Directive d;
    read_flags(d);
    d.width = checked_size(size());
    d.is_left |= d.width < 0;
    d.width = std::abs(d.width);
    if (take('.')) d.precision = size();
    d.letter = static_cast<char>(peek() > 0 && peek() < 0x80 ? peek() : 0);
    ++at_;
    // For a string it only limits the length.
    if (d.letter != 's') checked_size(d.precision);
    switch (d.letter) {
      case '%': return pad(d, "", "%");
      case 's': return text(d, to_str(argument(index)));
      case 'c': return text(d, make_str(CodePoints(1, to_code_point(to_int(number(d, argument(index)))))));
      case 'd':
      case 'i':
      case 'u': return integer(d, to_int(number(d, argument(index))), 10, "");
      case 'b': return integer(d, to_int(number(d, argument(index))), 2, "0b");
      case 'B': return integer(d, to_int(number(d, argument(index))), 2, "0B");
      case 'o': return integer(d, to_int(number(d, argument(index))), 8, "0");
      case 'x': return integer(d, to_int(number(d, argument(index))), 16, "0x");
      case 'X': return integer(d, to_int(number(d, argument(index))), 16, "0X");
      case 'e':
      case 'E':
      case 'f':
      case 'F':
      case 'g':
      case 'G': return real(d, to_double(number(d, argument(index))));
      default:
        const Value letter = at_ > format_->size() ? make_str("") : substring(const_cast<Str*>(format_), at_ - 1, 1);
        throw_typed("X::Str::Sprintf::Directives::Unsupported", {{"directive", letter}, {"sequence", format_}});
    }
  }

  Value number(const Directive& d, Value value) const {
    if (!value.is_object() && (value.is_small_int() || std::isfinite(value.as_inline_num()))) return value;
    if (is_type_object(value)) return call_method("Numeric"_sym, {value});
    const bool is_text = has_core_shape(value, CoreType::Str);
    const Value numeric = is_text                            ? parse_number(value.as<Str>()).value_or(Value::hole())
                          : repr_of(value) == Repr::Junction ? Value::hole()
                                                             : value;
    const bool wants_digits = std::string_view("eEfFgG").find(d.letter) == kNotFound;
    if (!numeric.is_hole() && !(wants_digits && repr_of(numeric) == Repr::Num && !std::isfinite(to_double(numeric))))
      return numeric;
    throw_typed("X::Str::Sprintf::Directives::BadType", {{"directive", make_str({&d.letter, 1})},
                                                         {"value", value},
                                                         {"type", type_of(value)->name->str},
                                                         {"format", format_}});
  }

  template <class Body>
  void pad(const Directive& d, std::string_view prefix, size_t length, Body append_body) {
    const size_t padding = d.width - std::min<size_t>(d.width, prefix.size() + length);
    if (!d.is_left && !d.pads_with_zeros) out_.append_repeated(' ', padding);
    out_.append_ascii(prefix);
    if (!d.is_left && d.pads_with_zeros) out_.append_repeated('0', padding);
    append_body();
    if (d.is_left) out_.append_repeated(' ', padding);
  }

  void pad(const Directive& d, std::string_view prefix, std::string_view digits) {
    pad(d, prefix, digits.size(), [&] { out_.append_ascii(digits); });
  }

  void text(Directive d, const Str* value) {
    d.pads_with_zeros &= d.precision < 0;
    const size_t length = d.precision < 0 ? value->size() : std::min<size_t>(d.precision, value->size());
    pad(d, "", length, [&] { out_.append(value, 0, length); });
  }

  void integer(Directive d, Value value, int radix, std::string_view radix_prefix) {
    const int sign = int_sign(value);
    if (d.letter == 'u' && sign < 0)
      throw_message(fmt::format("Directive %u not applicable for {}", int_to_text(value)));
    // In Raku 6.d these have no plus, and their minus counts as one of the digits.
    const bool is_unsigned = radix == 8 || radix == 16 || d.letter == 'u';
    if (is_unsigned || (radix == 2 && sign == 0 && d.precision == 0)) d.plus = "";
    std::string body = sign == 0 && d.precision == 0 ? "" : int_to_text(is_unsigned ? value : int_abs(value), radix);
    if (d.letter == 'x') std::ranges::transform(body, body.begin(), [](char c) { return static_cast<char>(c | ' '); });
    if (d.precision >= 0) {
      body.insert(0, d.precision - std::min<size_t>(d.precision, body.size()), '0');
      d.pads_with_zeros = false;
    }
    std::string prefix(sign < 0 && !is_unsigned ? "-" : d.plus);
    if (d.is_alternate && sign != 0 && !(radix == 8 && body[0] == '0')) prefix += radix_prefix;
    // And zeros go before a 0x.
    radix == 16 ? pad(d, "", prefix + body) : pad(d, prefix, body);
  }

  void real(Directive d, double value) {
    std::string body;
    if (std::isfinite(value)) {
      const int precision = d.precision < 0 ? kDefaultPrecision : d.precision;
      const Decimal decimal(value);
      const auto letter = static_cast<char>(d.letter | ' ');
      body = letter == 'f'   ? decimal.fixed(precision)
             : letter == 'e' ? decimal.scientific(precision)
                             : decimal.general(std::max(precision, 1));
      if (letter != d.letter) std::ranges::replace(body, 'e', 'E');
    } else {
      body = std::isnan(value) ? "NaN" : "Inf";
    }
    const std::string_view sign = std::signbit(value) && !std::isnan(value) ? "-" : d.plus;
    // In Raku 6.d zeros win over the minus flag of %f, and the place kept for a sign becomes one more decimal.
    if (d.is_left && d.pads_with_zeros && (d.letter | ' ') == 'f' && std::isfinite(value)) {
      d.is_left = false;
      if (sign.empty() && std::ssize(body) < d.width && d.precision != 0) body += '0';
    }
    pad(d, sign, body);
  }

  const Str* format_;
  ValueList values_;
  StrBuilder out_;
  size_t at_ = 0;
  size_t next_ = 0;
  size_t used_ = 0;
  bool is_indexed_ = false;
};

Str* format_list(Text format, List* values) { return format_values(format, reify_all(values)); }
Str* format_one(Value self, std::optional<Text> format) {
  return format ? format_values(*format, {&self, 1}) : to_str(self);
}

constexpr Row kMethods[] = {
    {"fmt", "(Cool: Cool $format?)", native<format_one>},
    {"sprintf", "(Cool: *@values)", native<format_list>},
};
const MethodTable kMethodTable{CoreType::Cool, kMethods};

constexpr Row kSubs[] = {{"sprintf", "(Cool $format, *@values)", native<format_list>}};
const SubTable kSubTable{kSubs};

}  // namespace

Str* format_values(const Str* format, std::span<const Value> values) { return Formatter(format, values).run(); }

Value format_threading(const Str* format, std::span<const Value> values) {
  for (size_t i = 0; i < values.size(); ++i) {
    const auto* junction = values[i].is_hole() ? nullptr : try_as<Junction>(fetch(values[i]));
    if (junction == nullptr) continue;
    ValueList threaded;
    threaded.append(values);
    return map_junction(junction, [&](Value value) {
      threaded.set(i, value);
      return format_threading(format, threaded);
    });
  }
  return format_values(format, values);
}

}  // namespace katachi
