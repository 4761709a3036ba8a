// The kinds of value that the interpreter records in an instruction's Profile, and that the optimiser speculates on.
//
// For arithmetic, tests and calls, seen_a and seen_b describe the first two inputs. For a load, seen_b describes the
// word that was loaded; for a store, seen_a describes the word that was replaced and seen_b the value.
#pragma once

#include "runtime/core/num/number.h"

namespace katachi::jit {

enum Seen : uint8_t {
  kSeenInt = 1,  // small
  kSeenNum = 2,  // inline
  kSeenObject = 4,
  kSeenContainer = 8,
  kSeenMarker = 16,
  // Arithmetic and tests tell these apart from other objects.
  kSeenComplex = 32,
  kSeenBoxedNum = 64,
  kSeenIntObject = 128,  // a Bool or an enum: a small integer with a type of its own
};

inline uint8_t seen_by_tag(Value value) {
  constexpr std::array<uint8_t, 8> kByTag{kSeenInt, kSeenObject, kSeenNum, kSeenContainer,
                                          kSeenInt, kSeenObject, kSeenNum, kSeenMarker};
  return static_cast<uint8_t>(std::bit_cast<uint64_t>(kByTag) >> (value.tag() * 8));
}

inline uint8_t seen_as_number(Value value) {
  if (!value.is_object()) return seen_by_tag(value);
  const Shape* shape = value.as<Cell>()->shape();
  if (shape == core_shape(CoreType::Complex)) return kSeenComplex;
  if (shape == core_shape(CoreType::Num)) return kSeenBoxedNum;
  return shape->repr == Repr::Int && !value.as<BoxedInt>()->limbs ? kSeenIntObject : kSeenObject;
}

}  // namespace katachi::jit
