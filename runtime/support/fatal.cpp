#include "runtime/support/fatal.h"

#include <fmt/core.h>

#include <cstdio>
#include <cstdlib>
#include <new>

#include "runtime/core/io/output.h"

namespace katachi {
namespace {

// Nothing that allocates with `new` could recover, so it ends the program as any other fatal error does.
const std::new_handler kReplacedHandler = std::set_new_handler([] { fatal("out of memory"); });

}  // namespace

void fatal(std::string_view message) {
  flush_standard_output();
  std::fflush(nullptr);
  fmt::print(stderr, "jit-run: {}\n", message);
  std::_Exit(1);
}

}  // namespace katachi
