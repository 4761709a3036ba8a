// The LLVM back end. Only this folder includes LLVM's headers.
#pragma once

#include "jit/compiled_code.h"

namespace katachi::jit {

// Compiles the code's graph, and sets is_finished. It reads nothing on the heap, so any one thread may call it. LLVM is
// set up on the first call.
void compile_to_machine_code(CompiledCode& code);

}  // namespace katachi::jit
