#include "runtime/heap/side_slots.h"

#include <unordered_map>

#include "runtime/heap/space.h"

namespace katachi::heap {
namespace {

std::unordered_map<const Cell*, Value> table;
std::vector<const Cell*> new_owners;

void attach(Cell* owner, ValueBuffer* slots) {
  Value& entry = table[owner] = slots;
  owner->flags |= kHasSideSlots;
  new_owners.push_back(owner);
  if (owner->gc_state == GcState::Immortal) pin(entry);
  remember(owner, &entry, 1);
}

bool is_dead(const Cell* owner) { return space.contains(owner) && !space.is_marked(owner); }

}  // namespace

ValueBuffer* side_slots(Cell* owner, size_t count) {
  ValueBuffer* slots = owner->has(kHasSideSlots) ? table.at(owner).as<ValueBuffer>() : nullptr;
  const size_t present = slots ? int64_t{slots->capacity} : 0;
  if (slots && present >= count) return slots;
  ValueBuffer* grown = ValueBuffer::make(count);
  for (size_t i = 0; i < static_cast<size_t>(grown->capacity); ++i) {
    grown->set(i, i < present ? slots->get(i) : Value::hole());
  }
  attach(owner, grown);
  return grown;
}

void copy_side_slots(const Cell* from, Cell* to) {
  attach(to, static_cast<ValueBuffer*>(clone(table.at(from).as<Cell>())));
}

const Value& side_table_entry(const Cell* owner) { return table.at(owner); }

void drop_dead_side_slots(Collection kind) {
  if (kind == Collection::Major) {
    std::erase_if(table, [](const auto& entry) { return is_dead(entry.first); });
  } else {
    for (const Cell* owner : new_owners) {
      if (is_dead(owner)) table.erase(owner);
    }
  }
  new_owners.clear();
}

}  // namespace katachi::heap
