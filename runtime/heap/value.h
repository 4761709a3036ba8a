// A Value is one 64-bit word, tagged in its low bits:
//
//   x00  an Int of 62 bits, shifted left by two, so that a machine add overflows when the Int does
//   x10  a Num, biased and rotated so that two of its exponent bits are the tag (arXiv 2411.16544). Zero, Inf, NaN
//        and magnitudes from 2^-127 to 2^128 fit; the rest are boxed
//   001  an object
//   101  an itemised object: the same object, as read from a `$` variable or an element
//   011  a container (a Scalar, a Proxy, ...), standing for a place and not for a value
//   111  a marker, which Raku code never sees
//
// The collector does not move objects and scans native stacks, so C++ keeps Values and raw pointers in locals freely.
// Anywhere else they need a HeapValue, a ValueList or a root (see cell.h and heap.h).
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

namespace katachi {

struct Cell;
struct Object;
struct Container;

class Value {
 public:
  static constexpr uint64_t kTagMask = 7;
  static constexpr uint64_t kKindMask = 3;
  static constexpr uint64_t kNumTag = 2;
  static constexpr uint64_t kObjectTag = 1;
  static constexpr uint64_t kItemBit = 4;
  static constexpr uint64_t kContainerTag = 3;
  static constexpr uint64_t kMarkerTag = 7;
  static constexpr int kIntShift = 2;
  static constexpr int64_t kMaxSmallInt = INT64_MAX >> kIntShift;
  static constexpr int64_t kMinSmallInt = INT64_MIN >> kIntShift;
  static constexpr uint64_t kNumBias = (uint64_t{1} << 59) + (kNumTag << 60);
  static constexpr int kNumRotation = 4;

  Value() = default;
  Value(const Object* object) : bits_(reinterpret_cast<uint64_t>(object) + kObjectTag) {}
  Value(const Container* container) : bits_(reinterpret_cast<uint64_t>(container) + kContainerTag) {}
  Value(std::nullptr_t) = delete;

  static constexpr Value from_bits(uint64_t bits) { return std::bit_cast<Value>(bits); }
  constexpr uint64_t bits() const { return bits_; }
  constexpr unsigned tag() const { return bits_ & kTagMask; }
  constexpr bool operator==(const Value&) const = default;

  static constexpr bool fits_small_int(int64_t n) { return n >= kMinSmallInt && n <= kMaxSmallInt; }
  static constexpr Value small_int(int64_t n) { return from_bits(static_cast<uint64_t>(n) << kIntShift); }
  constexpr bool is_small_int() const { return (bits_ & kKindMask) == 0; }
  constexpr int64_t as_small_int() const { return static_cast<int64_t>(bits_) >> kIntShift; }

  // The result stands for `number` only if it is_inline_num(); make_num() handles every double.
  static constexpr Value try_inline_num(double number) {
    return from_bits(std::rotl(std::bit_cast<uint64_t>(number) + kNumBias, kNumRotation));
  }
  constexpr bool is_inline_num() const { return (bits_ & kKindMask) == kNumTag; }
  constexpr double as_inline_num() const { return std::bit_cast<double>(std::rotr(bits_, kNumRotation) - kNumBias); }

  constexpr bool is_object() const { return (bits_ & kKindMask) == kObjectTag; }
  constexpr bool is_container() const { return tag() == kContainerTag; }
  constexpr bool is_pointer() const { return (bits_ & 1) != 0 && !is_marker(); }
  template <class T = Object>
  T* as() const {
    return reinterpret_cast<T*>(bits_ & ~kTagMask);
  }

  // Itemisation. Neither may be applied to a container or a marker.
  constexpr bool is_item() const { return tag() == (kObjectTag | kItemBit); }
  constexpr Value item() const { return from_bits(bits_ | ((bits_ & 1) << 2)); }
  constexpr Value bare() const { return from_bits(bits_ & ~((bits_ & 1) << 2)); }
  // Identity with an object, whether itemised or not.
  bool is(Value object) const { return (bits_ | kItemBit) == (object.bits_ | kItemBit); }

  // No value: a missing element, argument or result.
  static constexpr Value hole() { return marker(0); }
  // Returned in place of a result while Raku frames unwind (see control/unwind.h).
  static constexpr Value unwinding() { return marker(1); }
  // Returned by a candidate called on trial whose signature rejects the arguments.
  static constexpr Value rejected() { return marker(2); }
  // Returned by an exhausted iterator.
  static constexpr Value end() { return marker(3); }
  constexpr bool is_marker() const { return tag() == kMarkerTag; }
  constexpr bool is_hole() const { return *this == hole(); }
  constexpr bool is_unwinding() const { return *this == unwinding(); }
  constexpr bool is_end() const { return *this == end(); }

 private:
  static constexpr Value marker(uint64_t index) { return from_bits(index << 3 | kMarkerTag); }

  uint64_t bits_;
};

}  // namespace katachi
