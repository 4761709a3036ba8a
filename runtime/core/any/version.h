#pragma once

#include "runtime/core/list/list.h"

namespace katachi {

struct Version : Object {
  static constexpr Repr kRepr = Repr::Version;

  Field<List> parts;  // Ints, Strs and Whatever
  Field<Str> text;
  Count reach;  // 1 if it ends in +, and -1 if in -
};

inline bool are_versions(Value a, Value b) { return repr_of(a) == Repr::Version && repr_of(b) == Repr::Version; }
// Negative, zero or positive.
int compare_versions(const Version* a, const Version* b);

}  // namespace katachi
