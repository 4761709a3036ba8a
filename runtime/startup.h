#pragma once

#include <functional>

namespace katachi {

// Sets up the heap and the core types on first use, and runs `body`, which must not throw, on the Raku stack.
void run_in_runtime(const std::function<void()>& body);

}  // namespace katachi
