// Roast: S32-num/rand.t
#include "runtime/core/num/random.h"

#include <random>

#include "runtime/core/num/numeric_table.h"
#include "runtime/dispatch/native.h"

namespace katachi {
namespace {

std::mt19937_64& engine() {
  static std::mt19937_64 generator = [] {
    std::random_device device;
    std::seed_seq seeds{device(), device(), device(), device()};
    return std::mt19937_64(seeds);
  }();
  return generator;
}

int64_t seed_with(int64_t seed) {
  engine().seed(seed);
  return seed;
}

double random_up_to(double limit) { return random_unit() * limit; }

constexpr Row kMethods[] = {{"rand", "(Any:D:)", native<random_up_to>}};
const NumericMethodTable kMethodTable{kMethods};

constexpr Row kSubs[] = {{"rand", "()", native<random_unit>}, {"srand", "(Int:D $seed)", native<seed_with>}};
const SubTable kSubTable{kSubs};

}  // namespace

double random_unit() { return static_cast<double>(engine()() >> 11) * 0x1p-53; }

uint64_t random_below(uint64_t limit) { return std::uniform_int_distribution<uint64_t>(0, limit - 1)(engine()); }

}  // namespace katachi
