#include "runtime/core/time/iso8601.h"

#include <fmt/core.h>
#include <unicode/uchar.h>

#include <algorithm>

#include "runtime/core/num/arithmetic.h"
#include "runtime/core/num/rational.h"
#include "runtime/core/time/dateish.h"

namespace katachi {
namespace {

// hh:mm[:ss[.fff]] and an offset, with or without their colons.
class TimeReader {
 public:
  explicit TimeReader(std::string_view text) : rest_(text) {}

  bool take(std::string_view any_of) {
    return !rest_.empty() && any_of.find(rest_[0]) != kNotFound && (rest_.remove_prefix(1), true);
  }
  bool is_at_digit() const { return !rest_.empty() && rest_[0] >= '0' && rest_[0] <= '9'; }
  bool is_finished() const { return is_valid_ && rest_.empty(); }

  int64_t two_digits() {
    const std::string found = digits(2);
    is_valid_ &= found.size() == 2;
    return is_valid_ ? std::stoi(found) : 0;
  }

  Value seconds() {
    if (!take(":") && !is_at_digit()) return make_int(0);
    const Value whole = make_int(two_digits());
    if (!take(".,")) return whole;
    const std::string places = digits(kNotFound);
    is_valid_ &= !places.empty();
    return is_valid_ ? add_numbers(whole, make_rat({int_from_text(places, 10),
                                                    int_power(make_int(10), make_int(std::ssize(places)))}))
                     : whole;
  }

  std::optional<int64_t> offset() {
    if (take("Zz")) return 0;
    const bool is_west = take("-");
    if (!is_west && !take("+")) return std::nullopt;
    const int64_t hours = two_digits();
    const int64_t minutes =
        take(":") || is_at_digit() ? checked_field("minutes of timezone", make_int(two_digits()), 0, 59) : 0;
    return (is_west ? -1 : 1) * (hours * 60 + minutes) * 60;
  }

 private:
  std::string digits(size_t most) {
    std::string found;
    for (; found.size() < most && is_at_digit(); rest_.remove_prefix(1)) found += rest_[0];
    return found;
  }

  std::string_view rest_;
  bool is_valid_ = true;
};

}  // namespace

std::string iso_text(const Str* text) {
  std::string ascii;
  for (size_t i = 0; i < text->size(); ++i) {
    const Grapheme g = text->at(i);
    const int digit = g < 0x80 ? -1 : u_charDigitValue(g);
    ascii += static_cast<char>(digit >= 0 ? '0' + digit : g == U'−' ? '-' : g > 0 && g < 0x80 ? g : '?');
  }
  return ascii;
}

std::optional<CivilDate> read_iso_date(std::string_view& text) {
  const size_t start = text.starts_with('+') || text.starts_with('-') ? 1 : 0;
  const size_t end = text.find_first_not_of("0123456789", start);
  constexpr std::string_view kRest = "-00-00";
  const auto fits = [](char got, char wanted) { return wanted == '0' ? got >= '0' && got <= '9' : got == wanted; };
  if (end == kNotFound || end - start < 4 || !std::ranges::equal(text.substr(end, kRest.size()), kRest, fits))
    return std::nullopt;
  const auto number = [&](size_t from, size_t count) {
    return int_from_text(std::string(text.substr(from, count)), 10);
  };
  const Value year = number(start, end - start);
  const CivilDate date = checked_date(text[0] == '-' ? int_negate(year) : year, number(end + 1, 2), number(end + 4, 2));
  text.remove_prefix(end + kRest.size());
  return date;
}

std::string iso_date(CivilDate date) {
  return year_text(date.year) + "-" + two_digits(date.month) + "-" + two_digits(date.day);
}

std::string year_text(int64_t year) {
  return year >= 0 && year <= 9999 ? two_digits(year / 100) + two_digits(year % 100) : fmt::format("{:+05}", year);
}

std::optional<IsoTime> read_iso_time(std::string_view text) {
  TimeReader reader(text);
  IsoTime time;
  if (reader.take("Tt")) {
    time.hour = reader.two_digits();
    reader.take(":");
    time.minute = reader.two_digits();
    time.second = reader.seconds();
    time.offset = reader.offset();
  }
  return reader.is_finished() ? std::optional(time) : std::nullopt;
}

}  // namespace katachi
