#pragma once

namespace llvm {
class Module;
class TargetMachine;
}  // namespace llvm

namespace katachi::jit {

// Scalar clean-up only. What Raku means is the optimiser's business, and a longer list gave no faster code.
void run_passes(llvm::Module& module, llvm::TargetMachine& machine);

}  // namespace katachi::jit
