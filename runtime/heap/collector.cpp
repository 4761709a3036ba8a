// Marks what is reachable, and decides when to.
#include <algorithm>
#include <chrono>
#include <utility>

#include "runtime/heap/fiber.h"
#include "runtime/heap/side_slots.h"
#include "runtime/heap/space.h"
#include "runtime/object/shape.h"
#include "runtime/support/fatal.h"
#include "runtime/support/stats.h"

namespace katachi::heap {
namespace {

// Small enough to stay in cache; it grows while much of it survives, so that short-lived structures have time to die.
constexpr size_t kMinNurseryBytes = size_t{4} << 20;
constexpr size_t kMaxNurseryBytes = size_t{32} << 20;
constexpr size_t kMinMajorThreshold = size_t{16} << 20;
constexpr size_t kStressNurseryBytes = size_t{4} << 10;
constexpr size_t kStressRunBytes = 256;
constexpr uint64_t kStressMajorInterval = 64;

bool stressed = false;
size_t nursery_bytes = kMinNurseryBytes;
size_t major_threshold = kMinMajorThreshold;
size_t live_bytes = 0;
uint64_t allocated_at_last_collection = 0;
uint64_t allocated_at_last_verification = 0;

std::vector<Value> pinned;
size_t old_pinned_count = 0;
std::vector<Value*> roots;
std::vector<Cell*> remembered_cells;
std::vector<const Value*> dirty_cards;
std::vector<Cell*> mark_stack;

template <class Visit>
void for_each_reference(Cell* cell, Visit visit) {
  const uint64_t raw_mask = cell->shape()->raw_mask;
  const auto* words = reinterpret_cast<const Value*>(cell);
  if (raw_mask != Shape::kAllRaw) {
    const size_t count = size_of(cell) / 8;
    for (size_t i = count - 1; i > 0; --i) {
      if (words[i].is_pointer() && (raw_mask == 0 || i >= 64 || (raw_mask >> i & 1) == 0)) visit(words + i);
    }
  }
  if (cell->has(kHasSideSlots)) [[unlikely]] {
    visit(&side_table_entry(cell));
  }
}

template <class Visit>
void for_each_old_cell(Visit visit) {
  char* end = space.start_of(space.block_count());
  for (char* at = space.next_marked(space.start_of(0), end); at < end; at = space.next_marked(at + 8, end)) {
    visit(reinterpret_cast<Cell*>(at));
  }
}

void mark_cell(Cell* cell) {
  if (!space.contains(cell) || space.is_marked(cell)) return;
  space.mark(cell);
  ++space.block_of(cell).marked_cells;
  mark_stack.push_back(cell);
}

void mark_value(Value value) {
  if (value.is_pointer()) mark_cell(value.as<Cell>());
}

void scan(Cell* cell) {
  cell->gc_state = GcState::Old;
  for_each_reference(cell, [](const Value* field) { mark_cell(field->as<Cell>()); });
  if (cell->shape() == Fiber::owner_shape) [[unlikely]] {
    if (const Fiber* fiber = static_cast<FiberOwner*>(cell)->fiber) std::ranges::for_each(fiber->roots(), mark_cell);
  }
}

// Stack words are resolved before a major collection clears the marks, which tell live cells from free ones.
[[gnu::noinline]] size_t find_stack_roots(std::vector<Cell*>& found, Collection kind) {
  return Fiber::find_roots(__builtin_frame_address(0), found, kind);
}

void scan_reported_stores(Collection kind) {
  for (Cell* cell : remembered_cells) {
    cell->gc_state = GcState::Old;
    if (kind == Collection::Minor) scan(cell);
  }
  remembered_cells.clear();
  for (const Value* card : dirty_cards) {
    space.card_of(card) = 0;
    if (kind == Collection::Major) continue;
    const auto* words = reinterpret_cast<const Value*>(space.cell_containing(card));
    const Value* end = std::min(card + kCardBytes / 8, words + space.block_of(card).cell_bytes / 8);
    std::for_each(std::max(card, words + 1), end, mark_value);
  }
  dirty_cards.clear();
}

void plan_next_collection(Collection kind, size_t live_now, size_t stack_bytes) {
  if (kind == Collection::Major) {
    major_threshold = std::max(kMinMajorThreshold, live_now * 2);
    space.trim(major_threshold - live_now + nursery_bytes);
  } else {
    const bool much_survived = live_now > live_bytes + nursery_bytes / 16;
    nursery_bytes = much_survived ? nursery_bytes * 2 : nursery_bytes - nursery_bytes / 16;
  }
  nursery_bytes = stressed ? kStressNurseryBytes : std::clamp(nursery_bytes, kMinNurseryBytes, kMaxNurseryBytes);
  // Each collection scans the whole stack, so deep recursion would otherwise take quadratic time.
  nursery_bytes = std::max(nursery_bytes, stack_bytes / 2);
  live_bytes = live_now;
  allocated_at_last_collection = stats.bytes_allocated;
}

// Verifying walks the old generation, so it runs only as often as allocation pays for.
void verify_if_due() {
  if ((stats.bytes_allocated - allocated_at_last_verification) * 8 < live_bytes) return;
  allocated_at_last_verification = stats.bytes_allocated;
  if (!barriers_hold()) fatal("internal error: a store into an old object skipped the write barrier");
}

}  // namespace

void remember(Cell* owner, const void* first, size_t count) {
  if (owner->gc_state != GcState::Old || count == 0) return;
  if (space.block_of(owner).kind == BlockKind::Small || owner->shape()->raw_mask != 0 || !space.contains(first)) {
    owner->gc_state = GcState::Remembered;
    remembered_cells.push_back(owner);
    return;
  }
  const auto address = reinterpret_cast<uintptr_t>(first);
  for (uintptr_t card = address / kCardBytes * kCardBytes; card < address + count * 8; card += kCardBytes) {
    const auto* words = reinterpret_cast<const Value*>(card);
    if (std::exchange(space.card_of(words), 1) == 0) dirty_cards.push_back(words);
  }
}

Value pin(Value value) {
  if (value.is_pointer()) pinned.push_back(value);
  return value;
}

void add_root(Value* slot) { roots.push_back(slot); }

void collect(Collection kind) {
  const auto started = std::chrono::steady_clock::now();
  __builtin_unwind_init();  // spills the callee-saved registers, where the stack scan finds them
  stop_allocating();
  if (stressed) verify_if_due();

  std::vector<Cell*> stack_roots;
  const size_t stack_bytes = find_stack_roots(stack_roots, kind);
  if (kind == Collection::Major) {
    space.clear_marks();
    old_pinned_count = 0;
  }
  scan_reported_stores(kind);
  std::ranges::for_each(stack_roots, mark_cell);
  for (; old_pinned_count < pinned.size(); ++old_pinned_count) mark_value(pinned[old_pinned_count]);
  for (const Value* root : roots) mark_value(*root);
  while (!mark_stack.empty()) {
    Cell* cell = mark_stack.back();
    mark_stack.pop_back();
    scan(cell);
  }
  drop_dead_side_slots(kind);
  Fiber::recycle_unreachable(kind);
  plan_next_collection(kind, resume_allocating(kind), stack_bytes);

  const uint64_t pause = (std::chrono::steady_clock::now() - started) / std::chrono::microseconds(1);
  ++(kind == Collection::Major ? stats.major_collections : stats.minor_collections);
  stats.total_pause_us += pause;
  stats.longest_pause_us = std::max(stats.longest_pause_us, pause);
}

void collect_if_due(size_t bytes) {
  const uint64_t young_bytes = stats.bytes_allocated - allocated_at_last_collection;
  if (young_bytes + bytes < nursery_bytes) return;
  const uint64_t collections = stats.minor_collections + stats.major_collections + 1;
  const uint64_t interval = kStressMajorInterval + live_bytes / kStressNurseryBytes / 4;
  const bool major = live_bytes > major_threshold || (stressed && collections % interval == 0);
  collect(major ? Collection::Major : Collection::Minor);
}

size_t max_run_bytes() { return stressed ? kStressRunBytes : kBlockBytes; }

void enable_stress() {
  stressed = true;
  nursery_bytes = kStressNurseryBytes;
}

void for_each_cell(void (*visit)(Cell*)) {
  collect(Collection::Major);
  for_each_old_cell(visit);
}

bool barriers_hold() {
  bool hold = true;
  for_each_old_cell([&](Cell* cell) {
    if (cell->gc_state == GcState::Remembered) return;
    for_each_reference(cell, [&](const Value* field) {
      const Cell* target = field->as<Cell>();
      if (space.contains(target) && !space.is_marked(target)) hold &= space.contains(field) && space.card_of(field);
    });
  });
  return hold;
}

}  // namespace katachi::heap
