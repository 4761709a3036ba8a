// A Fiber runs code on a stack of its own, and can be suspended in the middle of it. One runs at a time.
//
// The stacks that are in use form a chain, from the one that is running down to the main one; the collector scans
// them all. A suspended fiber is scanned only if the cell that owns it is reachable, and is otherwise recycled without
// unwinding. Fibers start small: a call that finds its stack full goes on in a larger extension.
#pragma once

#include <functional>
#include <vector>

#include "runtime/heap/heap.h"

namespace katachi {

class Fiber;

// The cell that keeps a suspended fiber alive.
struct FiberOwner : Object {
  Fiber* fiber;  // null once it has finished
};

class Fiber {
 public:
  // Not started. `body` must not throw.
  static FiberOwner* make(void (*body)(Value), Value argument);
  // Runs it until it is suspended or finishes.
  static void resume(FiberOwner* owner);
  // From the fiber itself, or from one that it has resumed.
  static void suspend(FiberOwner* owner);

  // Runs `body`, which must not throw, on a fresh stack. False if the stacks have reached their limit.
  static bool extend(const std::function<void()>& body);
  static void run_main(const std::function<void()>& body);

  // For the collector. The first adds the roots in the running chain, whose top is given, and returns its size.
  static size_t find_roots(const void* top, std::vector<Cell*>& found, heap::Collection kind);
  static const Shape* owner_shape;
  const std::vector<Cell*>& roots() const { return roots_; }
  static void recycle_unreachable(heap::Collection kind);

 private:
  explicit Fiber(size_t stack_bytes);
  static Fiber* take(std::vector<Fiber*>& pool, size_t stack_bytes);
  void prepare();
  void enter();
  void leave();
  void recycle();
  void scan(const void* top, std::vector<Cell*>& found) const;

  char* base_;
  size_t size_;
  void (*body_)(Value) = nullptr;
  Value argument_{};
  FiberOwner* owner_ = nullptr;

  void* context_ = nullptr;     // where it goes on when it is resumed
  void* resumer_ = nullptr;     // where it leaves to; also the top of the stack below
  Fiber* below_ = nullptr;      // while it is in the running chain
  Fiber* innermost_ = nullptr;  // while it is suspended: itself, or the stack above it that was running
  uintptr_t limit_ = 0;         // the stack_limit of that stack

  std::vector<Cell*> roots_;  // as of the last collection
  bool has_run_ = false;      // since then
  size_t index_ = 0;          // among those that have owners
};

}  // namespace katachi
