#pragma once

#include "runtime/support/stats.h"

namespace katachi::testing {

// How much a counter of --stats grows while `body` runs.
template <class Body>
uint64_t growth_of(const uint64_t& counter, Body body) {
  const uint64_t before = counter;
  body();
  return counter - before;
}

template <class Body>
uint64_t allocations_in(Body body) {
  const uint64_t before = allocation_count();
  body();
  return allocation_count() - before;
}

}  // namespace katachi::testing
