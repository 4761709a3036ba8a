// The stub answers for megamorphic sites from one global table, keyed by (shape, what is looked up).
//
// The table starts small, to stay in cache, and doubles when it thrashes: when many misses evict live entries. So a
// site's cost does not jump when its shapes outnumber the first table. A key has two adjacent places, which share a
// cache line.
//
// Shapes are numbered densely, so a key that machine code loads often also gets a column: a byte for every shape, which
// names the word that holds the value, or is 0. Reading it needs no hash, comparison or call.
#pragma once

#include "runtime/dispatch/inline_cache.h"

namespace katachi::stub_cache {

constexpr size_t kInitialEntries = 1024;
constexpr size_t kMaxEntries = size_t{1} << 20;

struct alignas(32) Entry {
  CacheEntry found;
  uintptr_t key;
};

struct Table {
  Entry* entries;
  size_t pair_mask;  // selects the first entry of a pair
};
extern Table table;

// Shapes are allocated in sequence, so one site's entries fill the table in sequence too.
[[gnu::no_caller_saved_registers, gnu::target("general-regs-only")]] inline size_t first_place(uint32_t shape_id,
                                                                                               uintptr_t key) {
  return (shape_id / sizeof(Shape) + (key * 0x9E3779B97F4A7C15 >> 40)) * 2 & table.pair_mask;
}

// Null on a miss. A leaf that saves every register it uses, so machine code keeps its values in place across the call.
[[gnu::no_caller_saved_registers, gnu::target("general-regs-only")]] const CacheEntry* probe(uint32_t shape_id,
                                                                                             uintptr_t key);
void insert(uintptr_t key, const CacheEntry& found);
// Holds what the table and the site know, and all that is inserted later. Null if there are too many, or the size is
// pinned.
const uint8_t* column_for(const InlineCache& site, Action action);
void clear();

// Fixes the table at `entries`, a power of two and at least 2; or with 0 restores the default.
void pin_size(size_t entries);

}  // namespace katachi::stub_cache
