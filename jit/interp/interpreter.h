// The interpreter runs IR as it is, and records in each instruction's Profile and site what it sees.
#pragma once

#include <algorithm>

#include "jit/unit.h"
#include "runtime/control/frame.h"

namespace katachi::jit {

struct InterpreterFrame : Frame {
  Unit* unit;
  ir::Instruction* code;
  Value* registers;  // the constants are at negative indices
};

// `words` has room for unit.frame_words.
inline InterpreterFrame make_frame(Unit& unit, void* words) {
  auto* constants = static_cast<Value*>(words);
  std::copy_n(unit.function.constants.data(), unit.constant_count, constants);
  return {{current_frame, unit.function.code[0].location},
          &unit,
          unit.function.code.data(),
          constants + unit.constant_count};
}

// Where a frame goes on when instruction `pc` unwinds: its landing pad, or kLeaveUnwinding.
constexpr uint32_t kLeaveUnwinding = ir::kNoPad;

// Runs a frame, which is linked as current_frame, from instruction `start` to its end.
Value run(InterpreterFrame& frame, uint32_t start);

// The Entry of code that has a Unit and is not compiled.
Value interpret(Code* code, const Value* arguments, const CallShape* shape, CallFlags flags);

// Binds a call's arguments in full, and if the function asks for it puts their Capture after the parameters. Returns a
// hole, or else the result of the call: an error, a rejection or a Junction.
Value bind_call(Code* code, const Value* arguments, const CallShape* shape, CallFlags flags, Value* bound);

}  // namespace katachi::jit
