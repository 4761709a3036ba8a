// Alone in its file because it is optimised in every kind of build.
#include "runtime/dispatch/stub_cache.h"

namespace katachi::stub_cache {

const CacheEntry* probe(uint32_t shape_id, uintptr_t key) {
  const Entry* entry = &table.entries[first_place(shape_id, key)];
  if (entry->found.shape_id == shape_id && entry->key == key) [[likely]] {
    return &entry->found;
  }
  ++entry;
  return entry->found.shape_id == shape_id && entry->key == key ? &entry->found : nullptr;
}

}  // namespace katachi::stub_cache
