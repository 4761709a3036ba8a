#pragma once

#include "runtime/object/shape.h"

namespace katachi {

enum RangeExcludes : uint8_t { kExcludesMin = 1, kExcludesMax = 2 };

struct Range : Object {
  static constexpr Repr kRepr = Repr::Range;

  HeapValue min;
  HeapValue max;
  Count excludes;  // RangeExcludes
};

}  // namespace katachi
