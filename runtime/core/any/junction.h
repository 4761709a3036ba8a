#pragma once

#include <functional>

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

Junction* make_junction(JunctionKind kind, List* values);
// A Junction of the same kind, of what `transform` gives for each value.
Junction* map_junction(const Junction* junction, const std::function<Value(Value)>& transform);
// Whether `test` holds for any, all, one or none of the values. It stops as soon as that is known.
bool test_junction(const Junction* junction, const std::function<bool(Value)>& test);

// Calls `callee` once for each value of one of the Junctions at `positions` in the arguments, chosen by Raku's rule
// (`all` and `none` first, else the leftmost), and joins the results.
Value autothread(Value callee, Arguments arguments, std::span<const size_t> positions);
// The same over whichever positional arguments are Junctions; a hole if none is.
Value autothread_junctions(Value callee, Arguments arguments);

}  // namespace katachi
