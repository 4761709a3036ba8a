#include "runtime/support/stats.h"

#include <fmt/core.h>

namespace katachi {

std::string format_stats() {
  Stats shown = stats;
  shown.allocations = allocation_count();
  std::string text;
#define KATACHI_FORMAT_COUNTER(name) text += fmt::format("{:<24}{:>14}\n", #name, shown.name);
  KATACHI_COUNTERS(KATACHI_FORMAT_COUNTER)
#undef KATACHI_FORMAT_COUNTER
  return text;
}

}  // namespace katachi
