#include "jit/unit.h"

#include "jit/tiering.h"
#include "runtime/dispatch/signature.h"

namespace katachi::jit {

Unit::Unit(ir::Function& function)
    : function(function),
      constant_count(function.constants.size()),
      register_count(function.registers.size()),
      loops(function.loops.size()),
      seen_parameters(function.info->signature->parameters.size()) {
  size_t most_inputs = 0;
  for (const ir::Instruction& instruction : function.code)
    most_inputs = std::max(most_inputs, function.inputs(instruction).size());
  frame_words = constant_count + register_count + most_inputs;
  start.countdown = initial_countdown(kFunctionEntry);
  for (EntryPoint& loop : loops) loop.countdown = initial_countdown(0);
}

const ir::RegisterSet& Unit::live_at(uint32_t pc) {
  if (liveness_.empty()) liveness_ = ir::compute_liveness(function);
  return liveness_[pc];
}

}  // namespace katachi::jit
