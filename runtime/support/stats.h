// The counters that --stats prints and that tests of mechanisms read. Machine code does not count its inline hits.
#pragma once

#include <cstdint>
#include <string>

namespace katachi {

#define KATACHI_COUNTERS(X) \
  X(attribute_cache_hits)   \
  X(attribute_cache_misses) \
  X(attribute_lookups)      \
  X(key_cache_hits)         \
  X(key_cache_misses)       \
  X(method_cache_hits)      \
  X(method_cache_misses)    \
  X(multi_cache_hits)       \
  X(multi_cache_misses)     \
  X(stub_hits)              \
  X(stub_misses)            \
  X(stub_entries)           \
  X(cache_invalidations)    \
  X(binder_type_checks)     \
  X(lexpad_lookups)         \
  X(lexpad_hashes_built)    \
  X(string_coercions)       \
  X(c3_merges)              \
  X(shapes)                 \
  X(dictionaries)           \
  X(containers_upgraded)    \
  X(allocations)            \
  X(bytes_allocated)        \
  X(minor_collections)      \
  X(major_collections)      \
  X(total_pause_us)         \
  X(longest_pause_us)       \
  X(compilations)           \
  X(compile_time_us)        \
  X(osr_entries)            \
  X(deoptimisations)

struct Stats {
#define KATACHI_DECLARE_COUNTER(name) uint64_t name = 0;
  KATACHI_COUNTERS(KATACHI_DECLARE_COUNTER)
#undef KATACHI_DECLARE_COUNTER
};

inline Stats stats;

// Cells allocated so far, exactly: stats.allocations counts a whole run when it is handed out.
uint64_t allocation_count();

// One "name value" line for each counter.
std::string format_stats();

}  // namespace katachi
