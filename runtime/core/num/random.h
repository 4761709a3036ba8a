// The one source of random numbers, so that `srand` governs them all.
#pragma once

#include <cstdint>

namespace katachi {

// From 0 up to 1, which is excluded.
double random_unit();
// `limit` is not 0, and is excluded.
uint64_t random_below(uint64_t limit);

}  // namespace katachi
