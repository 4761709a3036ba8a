// A Coroutine is Raku code on a fiber. While it runs it sees the dynamic variables, handlers and callers of whoever
// resumed it last, beneath its own.
#pragma once

#include "runtime/control/handlers.h"
#include "runtime/heap/buffer.h"

namespace katachi {

struct Frame;
struct FiberOwner;

struct Coroutine : Object {
  // `block` is called with no arguments, and sunk.
  static Coroutine* make(Value block);

  // Runs it until it suspends itself or finishes. Throws Unwinding if it is left that way.
  void resume();
  void suspend();
  bool is_finished() const;

  HeapValue block;
  Field<FiberOwner> fiber;
  // The outermost handlers of its own, which lead on to those of the resumer.
  std::array<Field<Handler>, 2> bridges;
  // For each dynamic variable that it has bound: the binding, and the one that was in force before. Else two zeros.
  Field<ValueBuffer> own_bindings;
  Frame* bottom_frame;
  Count is_unwinding;
};

}  // namespace katachi
