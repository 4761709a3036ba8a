#include "tests/support/embedded.h"

#include <cstdio>
#include <stdexcept>

#include "frontend/analysis.h"
#include "frontend/compiler.h"
#include "jit/engine.h"
#include "runtime/core/any/coerce.h"
#include "runtime/core/str/str.h"
#include "runtime/dispatch/call.h"
#include "runtime/startup.h"

namespace katachi::testing {

void run_embedded(const std::function<int()>& body) {
  int status = 0;
  run_in_runtime([&] {
    jit::options.tier = jit::Tier::Interpreter;
    frontend::install_compiler();
    jit::install_engine();
    status = body();
  });
  std::fflush(nullptr);
  std::_Exit(status);
}

Value run(const std::string& source) {
  const Value result = or_marker(
      [&] { return call(frontend::static_code(*frontend::compile_unit(*new SourceFile("test", source))), {}); });
  if (result.is_unwinding()) throw std::runtime_error("the program died: " + source);
  return heap::pin(result.bare());
}

std::string gist(const std::string& source) { return to_utf8(to_gist(run(source))); }

const ir::Function& lowered(const std::string& source) { return *compiler->lower(*run(source).as<Code>()->info); }

}  // namespace katachi::testing
