// Attributes that a mixin adds to a live object have no room in it. They live in a table keyed weakly by the object,
// so that no other object pays for a spill slot. The header's kHasSideSlots says that an entry exists.
#pragma once

#include "runtime/heap/buffer.h"

namespace katachi::heap {

// The side slots of `owner`, grown with holes to at least `count`.
ValueBuffer* side_slots(Cell* owner, size_t count);
void copy_side_slots(const Cell* from, Cell* to);

// For the collector.
const Value& side_table_entry(const Cell* owner);
void drop_dead_side_slots(Collection kind);

}  // namespace katachi::heap
