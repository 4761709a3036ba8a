#include "runtime/support/fatal.h"

#include <fmt/core.h>

#include <cstdio>
#include <cstdlib>

namespace katachi {

void fatal(std::string_view message) {
  std::fflush(nullptr);
  fmt::print(stderr, "jit-run: {}\n", message);
  std::_Exit(1);
}

}  // namespace katachi
