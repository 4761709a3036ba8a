// Reading numbers from the bytes of a Blob, and writing them to those of a Buf.
// Roast: S03-buf/
#include <algorithm>
#include <cstring>

#include "runtime/control/errors.h"
#include "runtime/core/buf/blob.h"
#include "runtime/core/num/integer.h"
#include "runtime/dispatch/native.h"

namespace katachi {
namespace {

constexpr int64_t kBigEndian = 2;  // in the Endian enum; the machine's own order is little-endian

template <size_t kSize>
using Bytes = std::array<char, kSize>;

// In little-endian order.
template <size_t kSize>
Bytes<kSize> read_bytes(const Blob* self, int64_t offset, std::optional<int64_t> endian) {
  if (offset < 0 || offset > self->size || offset * self->width() + kSize > self->bytes().size()) {
    throw_message(fmt::format("Cannot read {} bytes at offset {} of {} elements: out of bounds", kSize, offset,
                              int64_t{self->size}));
  }
  Bytes<kSize> bytes;
  std::memcpy(bytes.data(), self->data() + offset * self->width(), kSize);
  if (endian == kBigEndian) std::ranges::reverse(bytes);
  return bytes;
}

// On a type object it writes to a new Buf.
Blob* grown_to(Value self, int64_t offset, int64_t byte_count) {
  if (offset < 0) throw_message(fmt::format("Cannot write at offset {}: out of bounds", offset));
  Blob* buf = is_type_object(self) ? make_blob(type_of(self)) : self.as<Blob>();
  const int64_t needed = std::min(offset, INT64_MAX - byte_count) + (byte_count + buf->width() - 1) / buf->width();
  if (needed > buf->size) buf->resize(needed);
  buf->unshare();
  return buf;
}

template <size_t kSize>
Blob* write_bytes(Value self, int64_t offset, Bytes<kSize> bytes, std::optional<int64_t> endian) {
  Blob* buf = grown_to(self, offset, kSize);
  if (endian == kBigEndian) std::ranges::reverse(bytes);
  std::ranges::copy(bytes, buf->data() + offset * buf->width());
  return buf;
}

template <class T>
Value read_number(Blob* self, int64_t offset, std::optional<int64_t> endian) {
  const auto number = std::bit_cast<T>(read_bytes<sizeof(T)>(self, offset, endian));
  if constexpr (std::is_floating_point_v<T>) {
    return make_num(number);
  } else if constexpr (sizeof(T) == 16) {
    const auto high = static_cast<uint64_t>(number >> 64);
    const Value upper = T(-1) < 0 ? make_int(static_cast<int64_t>(high)) : int_from_unsigned(high);
    return int_add(int_shift(upper, 64), int_from_unsigned(static_cast<uint64_t>(number)));
  } else {
    return std::is_signed_v<T> ? make_int(static_cast<int64_t>(number)) : int_from_unsigned(number);
  }
}

template <class T>
Blob* write_number(Value self, int64_t offset, Value value, std::optional<int64_t> endian) {
  T number{};
  if constexpr (std::is_floating_point_v<T>) {
    number = static_cast<T>(to_double(value));
  } else {
    number = static_cast<T>(low_bits(value));
    if constexpr (sizeof(T) == 16) number |= static_cast<T>(low_bits(int_shift(to_int(value), -64))) << 64;
  }
  return write_bytes(self, offset, std::bit_cast<Bytes<sizeof(T)>>(number), endian);
}

Value power_of_two(int64_t bits) { return int_shift(make_int(1), bits); }

// Bits count from the top of the first byte.
template <bool kIsSigned>
Value read_bits(Blob* self, int64_t position, int64_t count) {
  const int64_t available = std::ssize(self->bytes()) * 8;
  if (position < 0 || count < 1 || count > available - position) {
    throw_message(fmt::format("Can only read 1..{} bits from position {} in buffer, you tried: {}",
                              available - position, position, count));
  }
  const int64_t end = (position + count + 7) / 8;
  Value bits = int_from_bytes(self->bytes().substr(position / 8, end - position / 8));
  bits = int_modulo(int_shift(bits, position + count - end * 8), power_of_two(count));
  return kIsSigned && int_bit_count(bits) == static_cast<size_t>(count) ? int_subtract(bits, power_of_two(count))
                                                                        : bits;
}

Blob* write_bits(Value self, int64_t position, int64_t count, Value value) {
  if (position < 0 || count < 0) throw_message(fmt::format("Cannot write {} bits at position {}", count, position));
  Blob* buf = grown_to(self, position / 8, position % 8 == 0 && count == 0 ? 0 : (position % 8 + count - 1) / 8 + 1);
  const Value bits = to_int(value);
  for (int64_t i = 0; i < count; ++i) {
    const int64_t at = position + count - 1 - i;
    const int mask = 0x80 >> at % 8;
    char& byte = buf->data()[at / 8];
    byte = static_cast<char>(int_has_bit(bits, i) ? byte | mask : byte & ~mask);
  }
  return buf;
}

__extension__ using Int128 = __int128;
__extension__ using UInt128 = unsigned __int128;

// clang-format off
#define KATACHI_BINARY_NUMBERS(X)                                                                  \
  X("int8", int8_t, "Int:D")     X("uint8", uint8_t, "Int:D")    X("int16", int16_t, "Int:D")      \
  X("uint16", uint16_t, "Int:D") X("int32", int32_t, "Int:D")    X("uint32", uint32_t, "Int:D")    \
  X("int64", int64_t, "Int:D")   X("uint64", uint64_t, "Int:D")  X("int128", Int128, "Int:D")      \
  X("uint128", UInt128, "Int:D") X("num32", float, "Num:D")      X("num64", double, "Num:D")
// clang-format on

#define KATACHI_READER(name, type, boxed) \
  {"read-" name, "(Blob:D: Int:D $offset, Int:D $endian?)", native<read_number<type>>},
constexpr Row kReaders[] = {{"read-bits", "(Blob:D: Int:D $position, Int:D $bits)", native<read_bits<true>>},
                            {"read-ubits", "(Blob:D: Int:D $position, Int:D $bits)", native<read_bits<false>>},
                            KATACHI_BINARY_NUMBERS(KATACHI_READER)};
const MethodTable kReaderTable{CoreType::Blob, kReaders};

#define KATACHI_WRITER(name, type, boxed) \
  {"write-" name, "(Buf: Int:D $offset, " boxed " $value, Int:D $endian?)", native<write_number<type>>},
constexpr Row kWriters[] = {{"write-bits", "(Buf: Int:D $position, Int:D $bits, Int:D $value)", native<write_bits>},
                            {"write-ubits", "(Buf: Int:D $position, Int:D $bits, UInt $value)", native<write_bits>},
                            KATACHI_BINARY_NUMBERS(KATACHI_WRITER)};
const MethodTable kWriterTable{CoreType::Buf, kWriters};

}  // namespace
}  // namespace katachi
