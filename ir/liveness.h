#pragma once

#include <boost/dynamic_bitset.hpp>

#include "ir/ir.h"

namespace katachi::ir {

using RegisterSet = boost::dynamic_bitset<>;

// For each instruction, the registers whose values some path from it reads, landing pads included.
std::vector<RegisterSet> compute_liveness(const Function& function);

}  // namespace katachi::ir
