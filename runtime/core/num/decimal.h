// The magnitude of a finite double as the shortest decimal that reads back as it, and the ways to lay that out.
#pragma once

#include <array>
#include <string>

namespace katachi {

class Decimal {
 public:
  explicit Decimal(double number);

  // As %f, %e and %g, but rounding half up.
  std::string fixed(int places) const;
  std::string scientific(int places) const;
  std::string general(int significant) const;

 private:
  Decimal rounded(int significant) const;
  // Every digit; with an exponent if that is below -4 or at least `exponent_limit`.
  std::string in_full(int exponent_limit) const;
  char digit(int index) const { return index >= 0 && index < size() ? digits_[index] : '0'; }
  int size() const { return size_; }

  std::array<char, 17> digits_{};  // with no trailing zeros
  int size_ = 0;
  int exponent_ = 0;  // of the first digit
};

}  // namespace katachi
