// Calling Raku from C++. All of these may run any Raku code, and throw Unwinding if it does not return.
#pragma once

#include "runtime/control/unwind.h"
#include "runtime/dispatch/code.h"
#include "runtime/heap/buffer.h"

namespace katachi {

// `callee` is a Code, an object with CALL-ME, or a type to coerce to. These two return the unwinding marker.
Value try_call(Value callee, Arguments arguments, CallFlags flags);
// The invocant is the first argument. Falls back to FALLBACK, and then throws X::Method::NotFound.
Value try_call_method(Symbol* name, Arguments arguments, CallFlags flags);

inline Value call(Value callee, Arguments arguments, Want want = Want::Value) {
  return or_throw(try_call(callee, arguments, flags_for(want)));
}
inline Value call(Value callee, std::initializer_list<Value> arguments, Want want = Want::Value) {
  return call(callee, Arguments{arguments.begin(), call_shape(arguments.size())}, want);
}
inline Value call_method(Symbol* name, Arguments arguments, Want want = Want::Value) {
  return or_throw(try_call_method(name, arguments, flags_for(want)));
}
inline Value call_method(Symbol* name, std::initializer_list<Value> arguments, Want want = Want::Value) {
  return call_method(name, Arguments{arguments.begin(), call_shape(arguments.size())}, want);
}

// Collects arguments whose number or names are known only at run time.
class ArgumentBuilder {
 public:
  void add(Value value) { positional_.push_back(value); }
  // A later argument replaces an earlier one of the same name.
  void add_named(Symbol* name, Value value);
  // Passes on `arguments`, less the first `skip` positional ones.
  void add_all(Arguments arguments, size_t skip = 0);
  // As `|value` in an argument list.
  void add_flattened(Value value);
  // Valid while the builder lives. Nothing may be added afterwards.
  Arguments finish();

 private:
  ValueList positional_;
  ValueList named_;
  std::vector<Symbol*> names_;
};

}  // namespace katachi
