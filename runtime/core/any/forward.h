// Passing a built-in's arguments on to a method, and reading named arguments that are too many for a row.
#pragma once

#include "runtime/control/errors.h"
#include "runtime/dispatch/code.h"

namespace katachi {

// Calls the method on `invocant` with `arguments`, less the first `skip` positional ones.
Value call_method_on(Symbol* name, Value invocant, Arguments arguments, size_t skip);
Value call_method_with(Symbol* name, std::initializer_list<Value> positional, std::initializer_list<NamedValue> named);

class NamedArguments {
 public:
  explicit NamedArguments(Arguments arguments) : arguments_(arguments) {}

  // Decontainerised; a hole if it was not passed.
  Value take(const Symbol* name);
  bool take_flag(const Symbol* name);
  // Throws, naming the first that was not taken.
  void reject_rest() const;

 private:
  Arguments arguments_;
  uint64_t taken_ = 0;
};

// A type or a term that the library itself declares.
Value core_symbol(Symbol* name);

}  // namespace katachi
