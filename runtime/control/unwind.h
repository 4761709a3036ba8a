// Leaving frames early: exceptions, `return` from a block, `next` and `last` from a callee.
//
// Raku frames unwind by returning Value::unwinding(), which costs a comparison in each caller; where they are going is
// in pending_unwind. C++ built-ins see the same thing as a thrown Unwinding, which is caught at their boundary. No C++
// exception crosses Raku frames, and no Raku code may run inside a C++ `catch` or destructor.
#pragma once

#include "runtime/heap/cell.h"

namespace katachi {

enum class UnwindKind : uint8_t {
  Next,
  Last,
  Redo,
  Return,   // to the routine whose token is the target
  Succeed,  // out of the nearest block that has a `when`
  Caught,   // to the block whose handler is the target; the payload is the exception
  Resume,   // back to the throw of the exception that is the target
  Exit,     // out of the program; the payload is its status
};

struct Unwind : Object {
  HeapValue target;  // for loop control: a label, or Nil
  HeapValue payload;
  Count kind_index;

  UnwindKind kind() const { return static_cast<UnwindKind>(int64_t{kind_index}); }
};

struct Unwinding {};

// Makes an unwind pending and returns the marker.
Value begin_unwind(UnwindKind kind, Value target, Value payload);
Unwind* pending_unwind();
// Makes `unwind` pending again, after code that ran in between.
Value continue_unwind(Unwind* unwind);

inline Value or_throw(Value result) {
  if (result.is_unwinding()) [[unlikely]] {
    throw Unwinding{};
  }
  return result;
}

// Runs `body`, turning a thrown Unwinding into the marker.
template <class Body>
Value or_marker(Body body) {
  try {
    return body();
  } catch (const Unwinding&) {
    return Value::unwinding();
  }
}

// For built-ins that loop, such as `map`: whether the pending unwind is an unlabelled `next` or `last`, as asked.
bool unwinding_for(UnwindKind kind);

}  // namespace katachi
