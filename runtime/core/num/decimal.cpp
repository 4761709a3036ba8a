#include "runtime/core/num/decimal.h"

#include <fmt/core.h>

#include <array>
#include <charconv>
#include <cmath>

namespace katachi {

Decimal::Decimal(double number) {
  if (number == 0) return;
  std::array<char, 32> text{};
  std::to_chars(text.begin(), text.end(), std::abs(number), std::chars_format::scientific);
  const char* at = text.data();
  for (; *at != 'e'; ++at) {
    if (*at != '.') digits_[size_++] = *at;
  }
  std::from_chars(at + (at[1] == '+' ? 2 : 1), text.cend(), exponent_);
}

Decimal Decimal::rounded(int significant) const {
  Decimal result = *this;
  if (significant >= size()) return result;
  const bool carries = digit(significant) >= '5';
  result.size_ = std::max(significant, 0);
  while (result.size_ > 0 && digits_[result.size_ - 1] == (carries ? '9' : '0')) --result.size_;
  if (carries && result.size_ == 0) {
    result.digits_[result.size_++] = '1';
    ++result.exponent_;
  } else if (carries) {
    ++result.digits_[result.size_ - 1];
  }
  return result;
}

std::string Decimal::fixed(int places) const {
  const Decimal number = rounded(exponent_ + 1 + places);
  std::string text;
  for (int power = std::max(number.exponent_, 0); power >= -places; --power) {
    if (power == -1) text += '.';
    text += number.digit(number.exponent_ - power);
  }
  return text;
}

std::string Decimal::scientific(int places) const {
  Decimal number = rounded(places + 1);
  const int exponent = number.exponent_;
  number.exponent_ = 0;
  return fmt::format("{}e{:+03}", number.fixed(places), exponent);
}

std::string Decimal::in_full(int exponent_limit) const {
  return exponent_ < -4 || exponent_ >= exponent_limit ? scientific(size() - 1)
                                                       : fixed(std::max(0, size() - 1 - exponent_));
}

std::string Decimal::general(int significant) const { return rounded(significant).in_full(significant); }

}  // namespace katachi
