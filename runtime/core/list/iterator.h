// The one iteration protocol, for core and user classes alike.
#pragma once

#include "runtime/core/list/list.h"
#include "runtime/dispatch/code.h"

namespace katachi {

struct Iterator : Object {
  static constexpr Repr kRepr = Repr::Iterator;

  // Each may run Raku code and throw Unwinding.
  struct Behaviour {
    Value (*pull)(Iterator* self, Want want);
    void (*push_all)(Iterator* self, List* target, Want want);
    void (*sink_all)(Iterator* self);
    int64_t (*count_only)(Iterator* self);  // -1 if it cannot tell without producing the values
    bool (*is_lazy)(Iterator* self);
  };
  const Behaviour* behaviour;

  // The next item, or Value::end(). It is a container only if a place is wanted.
  Value pull(Want want) { return behaviour->pull(this, want); }
};

// The iterator of a value's own .iterator, whether or not the value is itemised.
Iterator* iterator_of(Value value);
// As `for value` iterates: an item or a container is a single element.
Iterator* iterate_argument(Value value);

}  // namespace katachi
