// The optimiser turns profiled IR into an SSA graph, speculating, inlining and unboxing as it goes (translator.h), and
// then tidies the graph. LLVM is left with scalar clean-up and code generation.
#pragma once

#include "jit/compiled_code.h"

namespace katachi::jit::opt {

// Fills in the code's exits. For a loop, `registers` are those of the frame that is running it.
std::shared_ptr<Graph> optimise(CompiledCode& code, const Value* registers);

// Removes nodes that nothing uses and blocks that only jump, and marks the blocks that lead only to exits as cold.
void simplify(Graph& graph);
// Needs a graph that has been simplified, and leaves dead nodes behind.
void remove_allocations(Graph& graph);

std::string print(const Graph& graph);

}  // namespace katachi::jit::opt
