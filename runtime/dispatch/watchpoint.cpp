#include "runtime/dispatch/watchpoint.h"

#include <vector>

#include "runtime/support/stats.h"

namespace katachi {
namespace {

std::vector<void (*)()> watchers;

}  // namespace

void invalidate_dispatch() {
  ++stats.cache_invalidations;
  for (const auto on_change : watchers) on_change();
}

void watch_dispatch(void (*on_change)()) { watchers.push_back(on_change); }

}  // namespace katachi
