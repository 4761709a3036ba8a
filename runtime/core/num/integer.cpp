// Large Ints keep their limbs on the collected heap. GMP reads them in place, and writes each result to a scratch
// number from which it is copied out.
#include "runtime/core/num/integer.h"

#include <gmp.h>
#include <sys/mman.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>
#include <limits>
#include <numeric>

#include "runtime/control/errors.h"
#include "runtime/core/num/primes.h"
#include "runtime/heap/buffer.h"

namespace katachi {
namespace {

constexpr int kMantissaBits = std::numeric_limits<double>::digits;
// GMP runs Baillie-PSW, and then this many rounds of Miller-Rabin less 24.
constexpr int kPrimalityRounds = 25;

class View {
 public:
  explicit View(Value integer) {
    // As mpz_roinit_n would, less the search for leading zeros.
    number_->_mp_alloc = 0;
    if (integer.is_small_int()) {
      limb_ = std::abs(integer.as_small_int());
      number_->_mp_size = int_sign(integer);
      number_->_mp_d = &limb_;
    } else {
      number_->_mp_size = static_cast<int>(integer.as<BoxedInt>()->small);
      number_->_mp_d = integer.as<BoxedInt>()->limbs->data<mp_limb_t>();
    }
  }
  View(const View&) = delete;
  View& operator=(const View&) = delete;

  operator mpz_srcptr() const { return number_; }

 private:
  mp_limb_t limb_ = 0;
  mpz_t number_;
};

mpz_ptr scratch() {
  static mpz_t number;
  [[maybe_unused]] static const bool is_ready = (mpz_init(number), true);
  return number;
}

Value box_limbs(const mp_limb_t* limbs, size_t count, bool is_negative) {
  ByteBuffer* copy = ByteBuffer::make(count * sizeof(mp_limb_t));
  std::copy_n(limbs, count, copy->data<mp_limb_t>());
  auto* boxed = make<BoxedInt>(CoreType::Int);
  boxed->limbs.set(boxed, copy);
  boxed->small = is_negative ? -static_cast<int64_t>(count) : static_cast<int64_t>(count);
  return boxed;
}

Value from_scratch() {
  const mpz_srcptr number = scratch();
  if (mpz_fits_slong_p(number) != 0) return make_int(mpz_get_si(number));
  return box_limbs(mpz_limbs_read(number), mpz_size(number), mpz_sgn(number) < 0);
}

Value with_gmp(void (*operation)(mpz_ptr, mpz_srcptr, mpz_srcptr), Value a, Value b) {
  operation(scratch(), View(a), View(b));
  return from_scratch();
}

// GMP aborts if it cannot allocate, so before it makes a huge number we see that there is room for its work.
void check_room(size_t bits) {
  constexpr size_t kHugeBits = size_t{1} << 26;
  constexpr size_t kWorkingCopies = 12;
  if (bits < kHugeBits) return;
  const size_t bytes = bits / 8 * kWorkingCopies;
  void* room = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (room == MAP_FAILED) throw_message(fmt::format("Out of memory: cannot work on an Int of {} bits", bits));
  munmap(room, bytes);
}

void check_bit_count(size_t bits) {
  if (bits > kMaxIntBits) throw_typed("X::Numeric::Overflow");
  check_room(bits);
}

bool is_exact_as_double(Value a) {
  return a.is_small_int() && std::abs(a.as_small_int()) <= int64_t{1} << kMantissaBits;
}

}  // namespace

Value make_big_int(int64_t n) {
  const mp_limb_t magnitude = n < 0 ? -static_cast<mp_limb_t>(n) : n;
  return box_limbs(&magnitude, 1, n < 0);
}

Value plain_int(const BoxedInt* boxed) {
  if (!boxed->limbs) return Value::small_int(boxed->small);
  if (boxed->shape() == core_shape(CoreType::Int)) return boxed;
  return box_limbs(boxed->limbs->data<mp_limb_t>(), std::abs(boxed->small), boxed->small < 0);
}

int64_t to_int64(Value integer) {
  if (!integer.is_small_int()) integer = to_int(integer);
  if (integer.is_small_int()) return integer.as_small_int();
  if (mpz_fits_slong_p(View(integer)) == 0) {
    throw_message(fmt::format("Cannot unbox {} bit wide bigint into native integer", int_bit_count(integer)));
  }
  return mpz_get_si(View(integer));
}

Value big_add(Value a, Value b) { return with_gmp(mpz_add, a, b); }
Value big_subtract(Value a, Value b) { return with_gmp(mpz_sub, a, b); }

Value big_multiply(Value a, Value b) {
  check_bit_count(int_bit_count(a) + int_bit_count(b));
  return with_gmp(mpz_mul, a, b);
}

int int_sign(Value a) {
  const int64_t n = a.is_small_int() ? a.as_small_int() : a.as<BoxedInt>()->small;
  return n < 0 ? -1 : n > 0 ? 1 : 0;
}

int int_compare(Value a, Value b) {
  if (both_small(a, b)) return a == b ? 0 : a.as_small_int() < b.as_small_int() ? -1 : 1;
  return std::clamp(mpz_cmp(View(a), View(b)), -1, 1);
}

size_t int_bit_count(Value a) {
  const View view(a);
  const auto top = static_cast<mp_size_t>(mpz_size(view)) - 1;
  return top < 0 ? 0 : top * GMP_LIMB_BITS + std::bit_width(mpz_getlimbn(view, top));
}
size_t int_trailing_zeros(Value nonzero) { return mpz_scan1(View(nonzero), 0); }

Value int_divide(Value a, Value b) {
  return both_small(a, b) ? make_int(floor_divide(a.as_small_int(), b.as_small_int())) : with_gmp(mpz_fdiv_q, a, b);
}

Value int_modulo(Value a, Value b) {
  return both_small(a, b) ? make_int(floor_modulo(a.as_small_int(), b.as_small_int())) : with_gmp(mpz_fdiv_r, a, b);
}

Value int_divide_exactly(Value a, Value b) {
  if (b == Value::small_int(1)) return a;
  return both_small(a, b) ? make_int(a.as_small_int() / b.as_small_int()) : with_gmp(mpz_divexact, a, b);
}

// One division evens out the sizes, and the binary method does the rest without a branch that could be mispredicted.
uint64_t word_gcd(uint64_t a, uint64_t b) {
  if (a < b) std::swap(a, b);
  if (b <= 1) return b == 0 ? a : 1;
  a %= b;
  if (a == 0) return b;
  const int twos = std::countr_zero(a | b);
  a >>= std::countr_zero(a);
  b >>= std::countr_zero(b);
  while (a != b) {
    const int zeros = std::countr_zero(a - b);
    const uint64_t smaller = std::min(a, b);
    a = (std::max(a, b) - smaller) >> zeros;
    b = smaller;
  }
  return a << twos;
}

Value int_gcd(Value a, Value b) {
  if (a == Value::small_int(1) || b == Value::small_int(1)) return Value::small_int(1);
  return both_small(a, b) ? int_from_unsigned(word_gcd(std::abs(a.as_small_int()), std::abs(b.as_small_int())))
                          : with_gmp(mpz_gcd, a, b);
}

Value int_and(Value a, Value b) {
  return both_small(a, b) ? Value::from_bits(a.bits() & b.bits()) : with_gmp(mpz_and, a, b);
}
Value int_or(Value a, Value b) {
  return both_small(a, b) ? Value::from_bits(a.bits() | b.bits()) : with_gmp(mpz_ior, a, b);
}
Value int_xor(Value a, Value b) {
  return both_small(a, b) ? Value::from_bits(a.bits() ^ b.bits()) : with_gmp(mpz_xor, a, b);
}

Value int_shift(Value a, int64_t count) {
  if (count < 0) {
    if (a.is_small_int()) return Value::small_int(a.as_small_int() >> -std::max<int64_t>(count, -63));
    mpz_fdiv_q_2exp(scratch(), View(a), -static_cast<uint64_t>(count));
  } else {
    if (count < 62) return int_multiply(a, make_int(int64_t{1} << count));
    if (int_sign(a) == 0) return a;
    check_bit_count(int_bit_count(a) + count);
    mpz_mul_2exp(scratch(), View(a), count);
  }
  return from_scratch();
}

Value int_power(Value base, Value exponent) {
  if (int_sign(exponent) == 0) return Value::small_int(1);
  const size_t bits = int_bit_count(base);
  if (bits <= 1) return int_trailing_zeros(exponent) == 0 ? base : int_abs(base);
  if (!exponent.is_small_int() || static_cast<size_t>(exponent.as_small_int()) > kMaxIntBits / bits)
    return Value::hole();
  if (base.is_small_int() && (bits - 1) * exponent.as_small_int() < 63) {
    int64_t result = 1;
    bool overflows = false;
    for (int64_t i = exponent.as_small_int(); i > 0; --i)
      overflows |= __builtin_mul_overflow(result, base.as_small_int(), &result);
    if (!overflows) return make_int(result);
  }
  check_room(bits * exponent.as_small_int());
  mpz_pow_ui(scratch(), View(base), exponent.as_small_int());
  return from_scratch();
}

Value int_power_modulo(Value base, Value exponent, Value modulus) {
  if (int_sign(exponent) < 0 && mpz_invert(scratch(), View(base), View(modulus)) == 0) return Value::hole();
  mpz_powm(scratch(), View(base), View(exponent), View(modulus));
  return int_modulo(from_scratch(), modulus);
}

bool int_is_prime(Value a) {
  if (int_sign(a) <= 0) return false;
  return a.is_small_int() ? is_word_prime(a.as_small_int()) : mpz_probab_prime_p(View(a), kPrimalityRounds) != 0;
}

double int_to_double(Value a) {
  return a.is_small_int() ? static_cast<double>(a.as_small_int()) : quotient_to_double(a, Value::small_int(1));
}

double quotient_to_double(Value numerator, Value denominator) {
  if (is_exact_as_double(numerator) && is_exact_as_double(denominator)) {
    return static_cast<double>(numerator.as_small_int()) / static_cast<double>(denominator.as_small_int());
  }
  if (int_sign(denominator) == 0) return int_sign(numerator) * HUGE_VAL;
  // A quotient of 60 or 61 bits whose lowest says whether anything was lost, so that it is rounded only once.
  const auto scale = static_cast<int64_t>(60 + int_bit_count(denominator) - int_bit_count(numerator));
  const Value top = int_shift(int_abs(numerator), std::max<int64_t>(scale, 0));
  const Value bottom = int_shift(denominator, std::max<int64_t>(-scale, 0));
  const int64_t quotient = to_int64(int_divide(top, bottom)) | int_sign(int_modulo(top, bottom));
  return int_sign(numerator) * std::scalbln(static_cast<double>(quotient), -scale);
}

Value int_from_double(double number) {
  if (std::abs(number) < 0x1p62) return make_int(static_cast<int64_t>(number));
  mpz_set_d(scratch(), number);
  return from_scratch();
}

std::string int_to_text(Value a, int radix) {
  if (a.is_small_int()) {
    std::array<char, 66> text;
    char* end = std::to_chars(text.begin(), text.end(), a.as_small_int(), radix).ptr;
    if (radix > 10) std::transform(text.data(), end, text.data(), [](char c) { return c >= 'a' ? c ^ ' ' : c; });
    return {text.data(), end};
  }
  check_room(int_bit_count(a));
  std::string text(mpz_sizeinbase(View(a), radix) + 2, 0);
  text.resize(std::strlen(mpz_get_str(text.data(), -radix, View(a))));
  return text;
}

Value int_from_text(const std::string& digits, int radix) {
  int64_t n = 0;
  if (std::from_chars(digits.data(), digits.data() + digits.size(), n, radix).ec == std::errc{}) return make_int(n);
  mpz_set_str(scratch(), digits.c_str(), radix);
  return from_scratch();
}

Value int_from_unsigned(uint64_t n) {
  return n <= Value::kMaxSmallInt ? Value::small_int(static_cast<int64_t>(n)) : box_limbs(&n, 1, false);
}

Value int_from_bytes(std::string_view bytes) {
  mpz_import(scratch(), bytes.size(), 1, 1, 0, 0, bytes.data());
  return from_scratch();
}

uint64_t int_low_bits(Value a) {
  const uint64_t magnitude = mpz_getlimbn(View(a), 0);
  return int_sign(a) < 0 ? -magnitude : magnitude;
}

bool int_has_bit(Value a, size_t index) { return mpz_tstbit(View(a), index) != 0; }

}  // namespace katachi
