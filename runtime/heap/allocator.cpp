// Finds runs of free cells for the bump allocator, and blocks for large cells.
#include <algorithm>
#include <cstring>

#include "runtime/heap/side_slots.h"
#include "runtime/heap/space.h"
#include "runtime/support/fatal.h"
#include "runtime/support/stats.h"

namespace katachi::heap {

std::array<Run, kSizeClassCount> runs;

namespace {

constexpr size_t kInlineClasses = kMaxInlineBytes / 8 + 1;

// Past the inline classes there are four to each doubling, which wastes at most a fifth.
constexpr std::array<uint32_t, kSizeClassCount> kClassBytes = [] {
  std::array<uint32_t, kSizeClassCount> bytes{};
  for (uint32_t i = 0; i < kSizeClassCount; ++i) {
    bytes[i] = i < kInlineClasses ? i * 8 : bytes[i - 1] + std::bit_floor(bytes[i - 1]) / 4;
  }
  return bytes;
}();
static_assert(kClassBytes.back() >= kMaxSmallBytes);

constexpr std::array<uint32_t, kSizeClassCount> kUsableBytes = [] {
  std::array<uint32_t, kSizeClassCount> bytes{};
  for (size_t i = 1; i < kSizeClassCount; ++i) bytes[i] = kBlockBytes / kClassBytes[i] * kClassBytes[i];
  return bytes;
}();

// By size in words.
constexpr std::array<uint8_t, kMaxSmallBytes / 8 + 1> kClassOf = [] {
  std::array<uint8_t, kMaxSmallBytes / 8 + 1> classes{};
  for (size_t i = 0; i < classes.size(); ++i)
    classes[i] = std::ranges::lower_bound(kClassBytes, i * 8) - kClassBytes.begin();
  return classes;
}();

// A block fuller than this has runs too short to be worth finding.
constexpr double kFullEnough = 0.5;
constexpr uint32_t kMostRunsInBlock = 32;

struct SizeClass {
  size_t block = Space::kNoBlock;  // being allocated from
  std::vector<uint32_t> with_room;
};
std::array<SizeClass, kSizeClassCount> classes;
std::vector<uint32_t> young_blocks;  // allocated from since the last collection
size_t old_bytes = 0;                // in blocks that are not young

size_t marked_bytes(const Block& block) { return block.marked_cells * block.cell_bytes; }

size_t take_free_blocks(size_t count) {
  size_t index = space.find_free(count);
  if (index == Space::kNoBlock) {
    collect(Collection::Major);
    index = space.find_free(count);
    if (index == Space::kNoBlock) fatal("out of memory");
  }
  young_blocks.push_back(index);
  return index;
}

size_t next_block(size_t class_index) {
  std::vector<uint32_t>& with_room = classes[class_index].with_room;
  if (!with_room.empty()) {
    const uint32_t index = with_room.back();
    with_room.pop_back();
    young_blocks.push_back(index);
    old_bytes -= marked_bytes(space.block(index));
    return index;
  }
  const size_t index = take_free_blocks(1);
  Block& block = space.block(index);
  block.kind = BlockKind::Small;
  block.size_class = class_index;
  block.cell_bytes = kClassBytes[class_index];
  return index;
}

Run next_run_in(size_t index) {
  Block& block = space.block(index);
  char* start = space.start_of(index);
  char* end = start + kUsableBytes[block.size_class];
  char* first = start + block.allocated_to;
  while (first < end && space.is_marked(first)) first += block.cell_bytes;
  if (const size_t longest = max_run_bytes(); longest < kBlockBytes) {
    end = std::min(end, first + std::max<size_t>(1, longest / block.cell_bytes) * block.cell_bytes);
  }
  char* limit = block.marked_cells == 0 ? end : space.next_marked(first, end);
  block.allocated_to = limit - start;
  if (block.written) std::memset(first, 0, limit - first);
  return {first, limit};
}

void refill(size_t class_index) {
  collect_if_due(0);
  SizeClass& size_class = classes[class_index];
  Run run{};
  while (size_class.block == Space::kNoBlock || (run = next_run_in(size_class.block)).cursor == run.limit) {
    size_class.block = next_block(class_index);
  }
  runs[class_index] = run;
  stats.bytes_allocated += run.limit - run.cursor;
  stats.allocations += static_cast<uint32_t>(run.limit - run.cursor) / kClassBytes[class_index];
}

char* allocate_large(size_t bytes) {
  collect_if_due(bytes);
  const size_t count = (bytes + kBlockBytes - 1) / kBlockBytes;
  const size_t head = take_free_blocks(count);
  for (size_t i = 0; i < count; ++i) {
    Block& block = space.block(head + i);
    if (block.written) std::memset(space.start_of(head + i), 0, std::min(kBlockBytes, bytes - i * kBlockBytes));
    block.kind = i == 0 ? BlockKind::LargeHead : BlockKind::LargeTail;
    block.span = i == 0 ? count : i;
    block.cell_bytes = bytes;
  }
  stats.bytes_allocated += count * kBlockBytes;
  ++stats.allocations;
  return space.start_of(head);
}

void reclaim(size_t index, Collection kind) {
  Block& block = space.block(index);
  if (block.kind != BlockKind::Small && block.kind != BlockKind::LargeHead) return;
  if (block.marked_cells == 0) {
    const size_t count = block.kind == BlockKind::LargeHead ? block.span : 1;
    for (size_t i = 0; i < count; ++i) space.release(index + i);
    return;
  }
  block.allocated_to = 0;
  block.written = true;
  const bool has_room =
      block.kind == BlockKind::Small && static_cast<double>(marked_bytes(block)) < kFullEnough * kBlockBytes;
  // One that has gathered many survivors, most of them dead by now, waits for a major collection and counts as full.
  const bool is_splintered = has_room && kind == Collection::Minor && block.marked_cells > kMostRunsInBlock;
  old_bytes += is_splintered ? kBlockBytes : marked_bytes(block);
  if (has_room && !is_splintered) classes[block.size_class].with_room.push_back(index);
}

}  // namespace

void initialise() { space.reserve(); }

size_t capacity() { return space.capacity(); }

Cell* allocate_slow(size_t bytes, uint64_t header) {
  char* cell = nullptr;
  if (bytes > kMaxSmallBytes) {
    cell = allocate_large(bytes);
  } else {
    const size_t class_index = kClassOf[bytes / 8];
    Run& run = runs[class_index];
    if (run.cursor == run.limit) refill(class_index);
    cell = run.cursor;
    run.cursor += kClassBytes[class_index];
  }
  std::memcpy(cell, &header, sizeof header);
  return reinterpret_cast<Cell*>(cell);
}

size_t size_of(const Cell* cell) { return space.block_of(cell).cell_bytes; }

Cell* clone(const Cell* cell) {
  const size_t bytes = size_of(cell);
  Cell* copy = allocate(bytes, 0);
  std::memcpy(static_cast<void*>(copy), cell, bytes);
  copy->gc_state = GcState::Young;
  copy->flags &= ~kHasSideSlots;
  if (cell->has(kHasSideSlots)) copy_side_slots(cell, copy);
  return copy;
}

void stop_allocating() {
  for (size_t i = 0; i < kSizeClassCount; ++i) {
    if (classes[i].block == Space::kNoBlock) continue;
    const size_t unused = runs[i].limit - runs[i].cursor;
    space.block(classes[i].block).allocated_to -= unused;
    stats.bytes_allocated -= unused;
    stats.allocations -= unused / kClassBytes[i];
    runs[i] = {};
    classes[i].block = Space::kNoBlock;
  }
}

size_t resume_allocating(Collection kind) {
  if (kind == Collection::Minor) {
    for (const uint32_t index : young_blocks) reclaim(index, kind);
  } else {
    old_bytes = 0;
    for (SizeClass& size_class : classes) size_class.with_room.clear();
    for (size_t index = space.block_count(); index-- > 0;) reclaim(index, kind);
  }
  young_blocks.clear();
  return old_bytes;
}

}  // namespace katachi::heap

uint64_t katachi::allocation_count() {
  uint64_t count = stats.allocations;
  for (size_t i = 1; i < heap::kSizeClassCount; ++i) {
    count -= (heap::runs[i].limit - heap::runs[i].cursor) / heap::kClassBytes[i];
  }
  return count;
}
