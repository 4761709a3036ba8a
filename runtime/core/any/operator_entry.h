// The entry of an infix operator's row. One row serves every type and also a call with no operand or one, as a
// reduction makes:
//
//   {"infix:<+>", "($a?, $b?)", infix<add, kSum>}
//
// Two plain operands go straight to the C++ function. The rest go through the binder, so Junctions autothread.
#pragma once

#include "runtime/dispatch/native.h"

namespace katachi {

// What an operator gives for fewer than two operands.
struct Fewer {
  Value (*none)();  // null if it has no identity
  Value (*one)(Value);
};

inline constexpr Fewer kChaining{[] { return make_bool(true); }, [](Value) { return make_bool(true); }};
// For a row whose signature requires both operands.
inline constexpr Fewer kExactlyTwo{nullptr, nullptr};

Value enter_infix(Code* code, Arguments arguments, CallFlags flags, Value (*binary)(Value, Value), const Fewer& fewer);

template <auto kBinary, const Fewer& kFewer>
Value infix(Code* code, const Value* arguments, const CallShape* shape, CallFlags flags) {
  return enter_infix(
      code, {arguments, shape}, flags, [](Value a, Value b) { return detail::box(kBinary(a, b)); }, kFewer);
}

// The negation of the operator `name`, which `relation` implements. A Junction collapses before it is negated.
bool negated(std::string_view name, bool (*relation)(Value, Value), Value a, Value b);

// For an operator `name` whose operands may be Mu, so that the binder does not autothread it.
Value compare_threading(std::string_view name, bool (*relation)(Value, Value), Value a, Value b);

}  // namespace katachi
