// sprintf and fmt. As in Rakudo, a Num is rounded half up from its shortest decimal form.
// Roast: S32-str/sprintf.t
#include "runtime/core/str/sprintf.h"

#include <algorithm>
#include <cmath>

#include "runtime/control/errors.h"
#include "runtime/core/list/list.h"
#include "runtime/core/num/decimal.h"
#include "runtime/core/num/integer.h"
#include "runtime/core/str/encoding.h"
#include "runtime/core/str/text_parameter.h"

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
  Formatter(const Str* format, std::span<const Value> values) : source_(format), format_(to_utf8(format)) {
    values_.append(values);
  }

  Str* run() {
    for (size_t percent = 0; (percent = format_.find('%', at_)) != kNotFound;) {
      out_.append(format_, at_, percent - at_);
      at_ = percent + 1;
      directive();
    }
    if (used_ > values_.size() || (used_ < values_.size() && !is_indexed_)) {
      throw_typed("X::Str::Sprintf::Directives::Count", {{"args-used", make_int(static_cast<int64_t>(used_))},
                                                         {"args-have", make_int(static_cast<int64_t>(values_.size()))},
                                                         {"format", source_}});
    }
    return make_str(out_.append(format_, at_));
  }

 private:
  bool take(char wanted) {
    if (format_[at_] != wanted) return false;
    ++at_;
    return true;
  }

  static int checked_size(int64_t size) {
    if (std::abs(size) > kMaxFieldSize)
      throw_message(fmt::format("A sprintf field may be at most {} wide", kMaxFieldSize));
    return static_cast<int>(size);
  }

  int digits() {
    int size = 0;
    while (format_[at_] >= '0' && format_[at_] <= '9') size = checked_size(size * int64_t{10} + (format_[at_++] - '0'));
    return size;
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

  int size() { return take('*') ? checked_size(to_int64(to_int(argument(explicit_index())))) : digits(); }

  void read_flags(Directive& d) {
    for (;; ++at_) {
      switch (format_[at_]) {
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
    d.width = size();
    d.is_left |= d.width < 0;
    d.width = std::abs(d.width);
    if (take('.')) d.precision = size();
    d.letter = format_[at_++];
    switch (d.letter) {
      case '%': return pad(d, "", "%", 1);
      case 's': return text(d, to_str(argument(index)));
      case 'c': return text(d, make_str(CodePoints(1, to_code_point(to_int(argument(index))))));
      case 'd':
      case 'i':
      case 'u': return integer(d, to_int(argument(index)), 10, "");
      case 'b': return integer(d, to_int(argument(index)), 2, "0b");
      case 'B': return integer(d, to_int(argument(index)), 2, "0B");
      case 'o': return integer(d, to_int(argument(index)), 8, "0");
      case 'x': return integer(d, to_int(argument(index)), 16, "0x");
      case 'X': return integer(d, to_int(argument(index)), 16, "0X");
      case 'e':
      case 'E':
      case 'f':
      case 'F':
      case 'g':
      case 'G': return real(d, to_double(argument(index)));
      default:
        Str* rest = make_str(std::string_view(format_).substr(at_ - 1));
        throw_typed("X::Str::Sprintf::Directives::Unsupported",
                    {{"directive", substring(rest, 0, std::min<size_t>(1, rest->size()))}, {"sequence", source_}});
    }
  }

  // `length` is that of the body in graphemes.
  void pad(const Directive& d, std::string_view prefix, std::string_view body, size_t length) {
    const size_t padding = d.width - std::min<size_t>(d.width, prefix.size() + length);
    if (!d.is_left && !d.pads_with_zeros) out_.append(padding, ' ');
    out_ += prefix;
    if (!d.is_left && d.pads_with_zeros) out_.append(padding, '0');
    out_ += body;
    if (d.is_left) out_.append(padding, ' ');
  }

  void text(const Directive& d, Str* value) {
    if (d.precision >= 0) value = substring(value, 0, std::min<size_t>(d.precision, value->size()));
    pad(d, "", to_utf8(value), value->size());
  }

  void integer(Directive d, Value value, int radix, std::string_view radix_prefix) {
    const int sign = int_sign(value);
    if (d.letter == 'u' && sign < 0) throw_message(fmt::format("Directive %u not applicable for {}", int_to_text(value)));
    if (radix == 16) d.plus = "";
    std::string body = sign == 0 && d.precision == 0 ? "" : int_to_text(int_abs(value), radix);
    if (d.letter == 'x') std::ranges::transform(body, body.begin(), [](char c) { return static_cast<char>(c | ' '); });
    if (d.precision >= 0) {
      body.insert(0, d.precision - std::min<size_t>(d.precision, body.size()), '0');
      d.pads_with_zeros = false;
    }
    std::string prefix(sign < 0 ? "-" : d.plus);
    if (d.is_alternate && sign != 0 && !(radix == 8 && body[0] == '0')) prefix += radix_prefix;
    pad(d, prefix, body, body.size());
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
    pad(d, std::signbit(value) && !std::isnan(value) ? "-" : d.plus, body, body.size());
  }

  const Str* source_;
  std::string format_;
  ValueList values_;
  std::string out_;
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

}  // namespace katachi
