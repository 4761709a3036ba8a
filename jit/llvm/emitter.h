#pragma once

#include <memory>
#include <string>
#include <vector>

#include "jit/opt/graph.h"

namespace llvm {
class Module;
}

namespace katachi::jit {

// The name under which a module refers to the megamorphic stub.
constexpr const char* kStubSymbol = "katachi_megamorphic_stub";
// The length of the call at each exit, which ends at its return address.
constexpr uint32_t kExitCallBytes = 13;

// Adds the graph to the module as a function. An exit's stack map ID is its index in the result.
std::vector<const Exit*> emit_function(const opt::Graph& graph, llvm::Module& module, const std::string& name);

}  // namespace katachi::jit
