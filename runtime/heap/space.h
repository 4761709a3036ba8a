// The heap's address space: blocks, their mark bits and their cards. Private to runtime/heap.
#pragma once

#include <vector>

#include "runtime/heap/heap.h"

namespace katachi::heap {

constexpr size_t kBlockBytes = size_t{32} << 10;
constexpr size_t kMaxSmallBytes = kBlockBytes / 4;
// A store into a large cell dirties one card, so that a minor collection does not rescan a whole array.
constexpr size_t kCardBytes = 512;

enum class BlockKind : uint8_t { Free, Small, LargeHead, LargeTail };

struct Block {
  BlockKind kind;
  uint8_t size_class;
  bool written;           // not known to be zero
  uint32_t allocated_to;  // Small: unmarked cells below this offset are young; those above it are free
  uint32_t marked_cells;
  uint32_t span;  // LargeHead: its length in blocks. LargeTail: the distance back to the head
  size_t cell_bytes;
};

class Space {
 public:
  void reserve();
  size_t capacity() const { return capacity_; }
  size_t block_count() const { return block_count_; }

  bool contains(const void* address) const { return offset_of(address) < block_count_ * kBlockBytes; }
  size_t index_of(const void* address) const { return offset_of(address) / kBlockBytes; }
  Block& block(size_t index) { return blocks_[index]; }
  Block& block_of(const void* address) { return blocks_[index_of(address)]; }
  char* start_of(size_t index) const { return base_ + index * kBlockBytes; }

  static constexpr size_t kNoBlock = SIZE_MAX;
  // The first of `count` adjacent free blocks, or kNoBlock.
  size_t find_free(size_t count);
  void release(size_t index);
  // Gives the pages of free blocks back to the system, but for the first `keep_bytes` of them.
  void trim(size_t keep_bytes);

  bool is_marked(const void* cell) const { return (marks_[offset_of(cell) / 512] & mark_bit(cell)) != 0; }
  void mark(const void* cell) { marks_[offset_of(cell) / 512] |= mark_bit(cell); }
  void clear_marks();
  // The first marked cell in [from, end), or `end`.
  char* next_marked(char* from, char* end) const;

  uint8_t& card_of(const void* address) { return cards_[offset_of(address) / kCardBytes]; }

  // The live or young cell that holds `address`, or null.
  Cell* cell_containing(const void* address);

 private:
  size_t offset_of(const void* address) const {
    return reinterpret_cast<uintptr_t>(address) - reinterpret_cast<uintptr_t>(base_);
  }
  uint64_t mark_bit(const void* cell) const { return uint64_t{1} << (offset_of(cell) / 8 % 64); }

  char* base_ = nullptr;
  size_t capacity_ = 0;
  size_t block_count_ = 0;
  size_t first_free_ = 0;    // no block below this one is free
  size_t search_start_ = 0;  // where the search for several adjacent blocks goes on
  Block* blocks_ = nullptr;
  uint64_t* marks_ = nullptr;  // one bit for each word
  uint8_t* cards_ = nullptr;
};

extern Space space;

// The allocator's part in a collection.
void stop_allocating();
// Frees what is unmarked and returns the number of bytes still in use.
size_t resume_allocating(Collection kind);
// The collector's part in allocation: collects if `bytes` more would exceed the nursery's budget.
void collect_if_due(size_t bytes);
// The most that one run may hand out before the collector is asked again.
size_t max_run_bytes();

// Zeroed address space that costs nothing until it is touched.
void* reserve_pages(size_t bytes);
// `wanted` bytes, or one part in `share` of the process's address-space limit if that is less.
size_t affordable_reservation(size_t wanted, size_t share);

}  // namespace katachi::heap
