// A Unit is one function's state in the engine: its IR, how hot it is, and what has been compiled for it.
#pragma once

#include "ir/ir.h"
#include "ir/liveness.h"

namespace katachi::jit {

struct CompiledCode;

// A place where machine code can take over: the function's start, or a loop's header.
struct EntryPoint {
  // Runs left until the tiering policy is asked again.
  int32_t countdown = 0;
  CompiledCode* code = nullptr;  // valid code, or code still being compiled
  uint8_t invalidations = 0;
};

constexpr uint32_t kFunctionEntry = UINT32_MAX;  // in place of a loop's index

// Immortal.
struct Unit {
  explicit Unit(ir::Function& function);

  EntryPoint& entry_point(uint32_t loop) { return loop == kFunctionEntry ? start : loops[loop]; }
  const ir::RegisterSet& live_at(uint32_t pc);

  ir::Function& function;
  // An interpreter frame is the constants, then the registers, then room to line up an instruction's inputs.
  uint32_t constant_count;
  uint32_t register_count;
  uint32_t frame_words;

  EntryPoint start;
  std::vector<EntryPoint> loops;
  uint32_t calls = 0;

  // What calls have passed. See interp/profile.h.
  std::vector<uint8_t> seen_parameters;
  const CallShape* seen_shape = nullptr;
  bool has_seen_many_shapes = false;
  uint32_t slow_binds = 0;     // calls that were beyond the binder's fast path
  uint8_t entry_failures = 0;  // of compiled code's checks on its arguments

 private:
  std::vector<ir::RegisterSet> liveness_;
};

}  // namespace katachi::jit
