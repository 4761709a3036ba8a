#include "runtime/dispatch/stub_cache.h"

#include <algorithm>
#include <vector>

#include "runtime/support/stats.h"

namespace katachi::stub_cache {
namespace {

struct alignas(64) Pair {
  std::array<Entry, 2> entries;
};

Pair empty_pair;
std::vector<Pair> storage;
size_t pinned_size = 0;
size_t evictions = 0;

// Returns whether an entry was lost.
bool place(const Entry& entry) {
  Entry* pair = &table.entries[first_place(entry.found.shape_id, entry.key)];
  const bool evicts = pair[1].found.shape_id != 0;
  pair[1] = pair[0];
  pair[0] = entry;
  return evicts;
}

void resize(size_t entries) {
  std::vector<Pair> old(entries / 2);
  old.swap(storage);
  table = {storage[0].entries.data(), entries - 2};
  for (const Pair& pair : old) {
    for (const Entry& entry : pair.entries) {
      if (entry.found.shape_id != 0) place(entry);
    }
  }
  evictions = 0;
  stats.stub_entries = entries;
}

}  // namespace

// Until a site needs it, the table is one empty pair.
Table table{empty_pair.entries.data(), 0};

void insert(uintptr_t key, const CacheEntry& found) {
  const size_t size = storage.size() * 2;
  if (size == 0) {
    resize(pinned_size != 0 ? pinned_size : kInitialEntries);
  } else if (pinned_size == 0 && evictions > size / 4 && size < kMaxEntries) {
    resize(size * 2);
  }
  evictions += place({found, key}) ? 1 : 0;
}

void clear() {
  storage = {};
  table = {empty_pair.entries.data(), 0};
}

void pin_size(size_t entries) {
  pinned_size = entries;
  clear();
}

}  // namespace katachi::stub_cache
