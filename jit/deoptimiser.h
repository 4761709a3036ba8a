// Leaving machine code for the interpreter.
//
// An exit is a call of a trampoline that saves every register. LLVM's stack map says where each live value is, and the
// Exit says which interpreter register it belongs in. The deoptimiser rebuilds a frame for each inlined function and
// runs it to its end, on top of the machine frame. A loop's own frame already exists, so it is only updated.
#pragma once

#include "jit/compiled_code.h"

namespace katachi::jit {

// Not callable from C++. Its result is the function's, or for a loop the instruction to go on at.
extern "C" void katachi_exit_trampoline();

void register_exits(CompiledCode& code);

// For a compiled function whose arguments are not as profiled, or that finds the stack full.
Value interpret_after_failed_entry(Code* closure, const Value* arguments, const CallShape* shape, CallFlags flags,
                                   CompiledCode* code);

// Under --stress=deopt machine code counts this down, and exits at zero.
extern int64_t stress_countdown;

}  // namespace katachi::jit
