#include "runtime/dispatch/stub_cache.h"

#include <sys/mman.h>

#include <algorithm>
#include <map>
#include <vector>

#include "runtime/heap/space.h"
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

// Each reserves a megabyte of address space, and touches a page for every 4,096 shapes that exist.
constexpr size_t kMaxColumns = 128;
std::map<std::pair<uintptr_t, Action>, uint8_t*> columns;

void add_to_column(uintptr_t key, const CacheEntry& found) {
  const auto column = columns.find({key, found.action});
  if (column == columns.end() || found.index > UINT8_MAX) return;
  column->second[(found.shape_id - shape_arena[0].id()) / sizeof(Shape)] = found.index;
}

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
  } else if (pinned_size == 0 && evictions > size / 16 && size < kMaxEntries) {
    resize(size * 2);
  }
  evictions += place({found, key}) ? 1 : 0;
  add_to_column(key, found);
}

const uint8_t* column_for(const InlineCache& site, Action action) {
  const std::pair name{site.stub_key(), action};
  if (pinned_size != 0 || (columns.size() == kMaxColumns && !columns.contains(name))) return nullptr;
  uint8_t*& column = columns[name];
  if (column == nullptr) {
    column = static_cast<uint8_t*>(heap::reserve_pages(Shape::kMaxShapes));
    for (const Pair& pair : storage) {
      for (const Entry& entry : pair.entries) {
        if (entry.key == name.first) add_to_column(entry.key, entry.found);
      }
    }
  }
  for (const CacheEntry& entry : site.used()) add_to_column(name.first, entry);
  return column;
}

void clear() {
  for (const auto& [name, column] : columns) madvise(column, Shape::kMaxShapes, MADV_DONTNEED);
  storage = {};
  table = {empty_pair.entries.data(), 0};
}

void pin_size(size_t entries) {
  pinned_size = entries;
  clear();
}

}  // namespace katachi::stub_cache
