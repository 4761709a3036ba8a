#include "runtime/heap/stack.h"

#include <boost/context/fiber.hpp>

#include "runtime/control/errors.h"
#include "runtime/heap/space.h"
#include "runtime/support/fatal.h"

namespace katachi {

uintptr_t stack_limit = 0;

namespace {

// Room for about two million interpreted frames.
constexpr size_t kStackBytes = size_t{1} << 30;
// Left below the limit, for the handlers of the overflow error and for C++ that does not check.
constexpr size_t kReserveBytes = size_t{4} << 20;

char* base = nullptr;
size_t size = 0;

struct RakuStack {
  static boost::context::stack_context allocate() { return {.size = size, .sp = base}; }
  static void deallocate(boost::context::stack_context& /*stack*/) {}
};

}  // namespace

void run_on_raku_stack(const std::function<void()>& body) {
  if (base == nullptr) {
    size = heap::affordable_reservation(kStackBytes, 4);
    base = static_cast<char*>(heap::reserve_pages(size)) + size;
    stack_limit = reinterpret_cast<uintptr_t>(base - size + kReserveBytes);
  }
  boost::context::fiber(std::allocator_arg, RakuStack{}, [&body](boost::context::fiber&& caller) {
    body();
    return std::move(caller);
  }).resume();
}

const void* stack_base() { return base; }

void throw_stack_overflow() {
  // Handlers run on top of the frame that overflowed, so they borrow half of what is left.
  struct Borrow {
    uintptr_t limit = stack_limit;
    ~Borrow() { stack_limit = limit; }
  } const borrow;
  const size_t left = stack_limit - reinterpret_cast<uintptr_t>(base - size);
  if (left < kReserveBytes / 8) fatal("Recursion too deep, also in the handler of that error");
  stack_limit -= left / 2;
  throw_message("Recursion too deep: the call stack is full");
}

}  // namespace katachi
