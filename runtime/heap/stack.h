// Raku runs on a stack of its own, large enough for deep recursion. The collector scans it, and code that recurses
// compares its depth with stack_limit, so that endless recursion is an error and not a crash.
#pragma once

#include <cstdint>
#include <functional>

namespace katachi {

extern uintptr_t stack_limit;

// Runs `body`, which must not throw, on the Raku stack. All use of the heap happens inside it.
void run_on_raku_stack(const std::function<void()>& body);
// What is left below the limit, for the handlers of the overflow error and for C++ that does not check.
size_t stack_reserve(size_t stack_bytes);

[[noreturn]] void throw_stack_overflow();

[[gnu::always_inline]] inline bool is_stack_full() {
  return reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) < stack_limit;
}

// For C++ that recurses as deeply as its input nests.
inline void check_stack_depth() {
  if (is_stack_full()) [[unlikely]] {
    throw_stack_overflow();
  }
}

}  // namespace katachi
