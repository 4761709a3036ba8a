#pragma once

#include <cstdint>

namespace katachi {

bool is_word_prime(uint64_t n);

}  // namespace katachi
