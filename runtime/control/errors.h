// Throwing Raku exceptions from C++.
//
// Handlers run on top of the throwing frame, so each of these may run any Raku code before it throws Unwinding.
#pragma once

#include <fmt/core.h>

#include <initializer_list>
#include <string_view>

#include "runtime/object/shape.h"

namespace katachi {

struct Exception : Object {
  static constexpr Repr kRepr = Repr::Exception;

  Field<struct ValueBuffer> backtrace;  // LocationIds as Ints, innermost first, ending at a 0; null until thrown
  Count is_resumable;
};

struct Failure : Object {
  static constexpr Repr kRepr = Repr::Failure;

  HeapValue exception;
  Count is_handled;
};

struct NamedValue {
  std::string_view name;
  Value value;
};

// An instance of one of the X:: classes, which are in runtime/prelude.
Value make_exception(std::string_view type, std::initializer_list<NamedValue> attributes = {});
// An unthrown exception, wrapped as `fail` does.
Value make_failure(Value exception);

// Offers the exception to the handlers. Returns the unwinding marker, or Nil if it may be resumed and was.
Value raise(Value exception, bool is_resumable);

[[noreturn]] void throw_exception(Value exception);
[[noreturn]] void throw_typed(std::string_view type, std::initializer_list<NamedValue> attributes = {});
// For a fault in source that is being compiled: it is reported at that position.
[[noreturn]] void throw_in_source(Value exception, const class SourceFile& file, uint32_t offset);
// X::AdHoc.
[[noreturn]] void throw_message(std::string_view message);
// X::NYI, for valid Raku that the engine does not have. `feature` names it.
[[noreturn]] void throw_not_implemented(std::string_view feature);

// Prints a warning with the current line on standard error, as `warn` does.
void warn(std::string_view message);

}  // namespace katachi
