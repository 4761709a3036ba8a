// When to compile, and the life of compiled code.
//
// The interpreter counts down at calls and loop headers. At zero the optimiser builds a graph on the main thread, and
// LLVM compiles that in the background; a later countdown installs the result. Code is invalidated when one of its
// guards fails or dispatch changes, and the wait before the next attempt doubles.
#pragma once

#include <cstdint>
#include <string_view>

#include "runtime/dispatch/code.h"

namespace katachi::jit {

struct CompiledCode;
struct InterpreterFrame;
struct Unit;

int32_t initial_countdown(uint32_t loop);

void on_hot_function(Unit& unit);
// May run the loop as machine code. Returns the instruction at which the interpreter goes on.
uint32_t on_hot_loop(InterpreterFrame& frame, uint32_t loop);

// New calls and loop entries stop using the code; frames that are in it go on until a guard fails.
void invalidate(CompiledCode& code);
void invalidate_all_code();
// Counts calls of invalidate_all_code. Machine code checks it after a call, before it next relies on a method table.
extern uint64_t dispatch_epoch;

// Adds a line to --trace-jit about a function or one of its loops.
void trace(std::string_view event, const CompiledCode& code, std::string_view details = "");

}  // namespace katachi::jit
