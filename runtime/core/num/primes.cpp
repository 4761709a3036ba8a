// Primality of numbers that fit a word: trial division, and then Miller-Rabin with bases that leave no doubt.
#include "runtime/core/num/primes.h"

#include <algorithm>
#include <array>
#include <bit>

namespace katachi {
namespace {

__extension__ using Wide = unsigned __int128;

// Multiplies modulo an odd number without dividing. Each operand is scaled by 2^64.
class Montgomery {
 public:
  explicit Montgomery(uint64_t modulus) : modulus_(modulus), inverse_(modulus) {
    // Each step doubles the bits that are right, from 3.
    for (int step = 0; step < 5; ++step) inverse_ *= 2 - modulus * inverse_;
  }

  uint64_t scaled(uint64_t n) const { return static_cast<uint64_t>((Wide{n} << 64) % modulus_); }

  uint64_t multiply(uint64_t a, uint64_t b) const {
    const Wide product = Wide{a} * b;
    const auto high = static_cast<uint64_t>(product >> 64);
    const uint64_t multiple = static_cast<uint64_t>(product) * inverse_;
    const auto excess = static_cast<uint64_t>(Wide{multiple} * modulus_ >> 64);
    return high - excess + (high < excess ? modulus_ : 0);
  }

 private:
  uint64_t modulus_;
  uint64_t inverse_;
};

bool passes_for(uint64_t base, uint64_t n, const Montgomery& ring, uint64_t one) {
  const int halvings = std::countr_zero(n - 1);
  uint64_t power = one;
  uint64_t square = ring.scaled(base);
  if (square == 0) return true;
  for (uint64_t exponent = (n - 1) >> halvings; exponent != 0; exponent >>= 1) {
    if ((exponent & 1) != 0) power = ring.multiply(power, square);
    square = ring.multiply(square, square);
  }
  if (power == one) return true;
  for (int i = 0; i < halvings; ++i, power = ring.multiply(power, power)) {
    if (power == n - one) return true;
  }
  return false;
}

template <uint64_t... kPrimes>
bool has_factor_among(uint64_t n) {
  return ((n % kPrimes == 0 && n != kPrimes) || ...);
}

}  // namespace

bool is_word_prime(uint64_t n) {
  if (n < 2 || has_factor_among<2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53>(n)) return false;
  if (n < uint64_t{59} * 59) return true;
  const Montgomery ring(n);
  const uint64_t one = ring.scaled(1);
  const auto passes = [&](uint64_t base) { return passes_for(base, n, ring, one); };
  // Jaeschke's bases, and Sinclair's for all 64 bits.
  if (n < 4'759'123'141) return std::ranges::all_of(std::array<uint64_t, 3>{2, 7, 61}, passes);
  return std::ranges::all_of(std::array<uint64_t, 7>{2, 325, 9375, 28178, 450775, 9780504, 1795265022}, passes);
}

}  // namespace katachi
