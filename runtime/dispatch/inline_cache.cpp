#include "runtime/dispatch/inline_cache.h"

#include <vector>

#include "runtime/dispatch/stub_cache.h"
#include "runtime/dispatch/watchpoint.h"

namespace katachi {
namespace {

// Keys and type checks are decided by the shape alone, so only these depend on method tables.
std::vector<InlineCache*> dispatch_caches;

void clear_dispatch_caches() {
  for (InlineCache* cache : dispatch_caches) {
    cache->entries = {};
    cache->count = 0;
    cache->state = CacheState::Uninitialised;
  }
  dispatch_caches.clear();
  stub_cache::clear();
}

}  // namespace

void InlineCache::add(const CacheEntry& entry) {
  if (is_megamorphic()) return;
  const CacheState before = state;
  if (count == 0 && (kind == SiteKind::Method || kind == SiteKind::Multi)) {
    [[maybe_unused]] static const bool is_watching = (watch_dispatch(clear_dispatch_caches), true);
    dispatch_caches.push_back(this);
  }
  if (count == kMaxEntries) {
    state = CacheState::Megamorphic;
  } else {
    entries[count++] = entry;
    state = count == 1 ? CacheState::Monomorphic : CacheState::Polymorphic;
  }
  if (cache_observer != nullptr && kind != SiteKind::TypeCheck) cache_observer(*this, before, entry);
}

}  // namespace katachi
