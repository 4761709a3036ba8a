#pragma once

#include "jit/compiled_code.h"

namespace katachi::jit {

// Queues the code for LLVM, on a thread that starts with the first job. The process never waits for it to finish.
void compile_in_background(CompiledCode& code);

}  // namespace katachi::jit
