#include "runtime/heap/stack.h"

#include <algorithm>

#include "runtime/control/errors.h"
#include "runtime/heap/fiber.h"
#include "runtime/support/fatal.h"

namespace katachi {

uintptr_t stack_limit = 0;

namespace {

// What the smallest stack can spare, halved for each overflow that is being handled.
constexpr size_t kFirstLoan = size_t{64} << 10;
size_t next_loan = kFirstLoan;

}  // namespace

size_t stack_reserve(size_t stack_bytes) { return std::min(stack_bytes / 2, size_t{4} << 20); }

void run_on_raku_stack(const std::function<void()>& body) { Fiber::run_main(body); }

void throw_stack_overflow() {
  // Handlers run on top of the frame that overflowed, so they borrow from the reserve.
  struct Loan {
    uintptr_t limit = stack_limit;
    size_t bytes = next_loan;
    ~Loan() {
      stack_limit = limit;
      next_loan = bytes;
    }
  } const loan;
  if (next_loan < kFirstLoan / 8) fatal("Recursion too deep, also in the handler of that error");
  stack_limit -= next_loan;
  next_loan /= 2;
  throw_message("Recursion too deep: the call stack is full");
}

}  // namespace katachi
