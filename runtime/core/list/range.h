#pragma once

#include <optional>

#include "runtime/object/shape.h"

namespace katachi {

enum RangeExcludes : uint8_t { kExcludesMin = 1, kExcludesMax = 2 };

struct Range : Object {
  static constexpr Repr kRepr = Repr::Range;

  HeapValue min;
  HeapValue max;
  Count excludes;  // RangeExcludes

  bool excludes_min() const { return (excludes & kExcludesMin) != 0; }
  bool excludes_max() const { return (excludes & kExcludesMax) != 0; }
};

struct Iterator;

Range* make_range(Value min, Value max, int excludes);
Iterator* iterate_range(const Range* range);
bool is_infinite(const Range* range);
// Whether it is Inf or -Inf.
bool is_infinity(Value value);

// `op` is one of + - * /. A Range and a Real give a Range with both ends changed; other operands give a hole.
Value range_arithmetic(char op, Value a, Value b);

struct IntegerSpan {
  int64_t first;
  int64_t count;
};
// What a range holds if that is small Ints. It may start at an allomorph or an enum, and end at any finite Real.
std::optional<IntegerSpan> integer_span(const Range* range);
Iterator* iterate_integers(IntegerSpan span, int64_t step);
// As `first ... last` does.
Iterator* iterate_strings(Str* first, Str* last);

}  // namespace katachi
