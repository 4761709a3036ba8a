// The heap is generational and never moves a cell.
//
// Memory comes in blocks, each holding cells of one size class. Allocation bumps a pointer through a run of free
// cells; the next run is found from the mark bits, so there is no sweep. Mark bits are sticky: what survives one
// collection is old, and a minor collection traces only from the roots and from old cells that the write barrier
// reported. Native stacks are scanned conservatively, interior pointers included; the heap is traced precisely.
//
// Only the thread that runs Raku may touch the heap.
#pragma once

#include <array>

#include "runtime/heap/cell.h"

namespace katachi::heap {

// Cells up to this size have a class for every multiple of 8 bytes, which machine code allocates from inline.
constexpr size_t kMaxInlineBytes = 128;
constexpr size_t kSizeClassCount = 42;

struct Run {
  char* cursor;
  char* limit;
};
extern std::array<Run, kSizeClassCount> runs;

void initialise();

Cell* allocate_slow(size_t bytes, uint64_t header);

// Returns a zeroed cell of at least `bytes`, a multiple of 8 and at least 16. May collect.
inline Cell* allocate(size_t bytes, uint64_t header) {
  if (bytes <= kMaxInlineBytes) {
    Run& run = runs[bytes / 8];
    char* cell = run.cursor;
    if (cell != run.limit) [[likely]] {
      run.cursor = cell + bytes;
      *reinterpret_cast<uint64_t*>(cell) = header;
      return reinterpret_cast<Cell*>(cell);
    }
  }
  return allocate_slow(bytes, header);
}

// The usable size of a heap cell, which may exceed what was asked for.
size_t size_of(const Cell* cell);
// The size past which an allocation cannot succeed.
size_t capacity();
// A young copy of every word of a cell, and of its side slots.
Cell* clone(const Cell* cell);

// Keeps a value alive for good, so that immortal data may refer to it.
Value pin(Value value);
template <class T>
T* pin(T* cell) {
  pin(Value(cell));
  return cell;
}
// Registers an immortal variable whose current value is always kept alive.
void add_root(Value* slot);
inline Value* new_root(Value initial) {
  auto* slot = new Value(initial);
  add_root(slot);
  return slot;
}

enum class Collection : uint8_t { Minor, Major };
void collect(Collection kind);

// Collects, then visits every cell that is left. `visit` must not allocate.
void for_each_cell(void (*visit)(Cell*));

// Collects very often, and aborts if an old cell refers to a young one that no barrier reported.
void enable_stress();
// Whether every old-to-young reference is known to the collector.
bool barriers_hold();

}  // namespace katachi::heap
