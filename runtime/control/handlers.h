// The handlers in force form a list, innermost first. Its head is kept like a dynamic variable, so the same code saves
// and restores it.
#pragma once

#include "runtime/control/dynamics.h"
#include "runtime/heap/cell.h"

namespace katachi {

struct Handler : Object {
  HeapValue outer;  // a Handler, or a hole
  // Called with the exception; it returns Value::end() to pass it on. Nil for `try`, which takes everything. A hole
  // passes everything on.
  HeapValue block;
};

enum class HandlerKind : uint8_t { Catch, Control };

constexpr size_t kHandlerKinds = 2;

inline DynamicVariable* innermost_handler(HandlerKind kind) {
  return all_dynamic_variables()[static_cast<size_t>(kind)];
}
// A handler to go in front of the current ones.
Handler* make_handler(HandlerKind kind, Value block);

bool has_control_handlers();
// Offers a control exception, such as a CX::Warn, to the CONTROL blocks. Returns a hole if none takes it, Nil if one
// resumes it, and else the unwinding marker.
Value offer_to_control_handlers(Value exception);

// Prints an exception that nothing caught, with its position and backtrace.
void report_uncaught(Value exception);

}  // namespace katachi
