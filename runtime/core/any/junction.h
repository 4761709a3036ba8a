#pragma once

#include "runtime/core/list/list.h"
#include "runtime/dispatch/code.h"

namespace katachi {

enum class JunctionKind : uint8_t { Any, All, One, None };

struct Junction : Object {
  static constexpr Repr kRepr = Repr::Junction;

  Field<List> values;
  Count kind_index;

  JunctionKind kind() const { return static_cast<JunctionKind>(int64_t{kind_index}); }
};

// Calls `callee` once for each value of one of the Junctions at `positions` in the arguments, chosen by Raku's rule
// (`all` and `none` first, else the leftmost), and joins the results.
Value autothread(Value callee, Arguments arguments, std::span<const size_t> positions);

}  // namespace katachi
