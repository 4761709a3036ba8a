// The binder turns a call's arguments into one value for each parameter. A missing optional argument gives a hole.
#pragma once

#include "runtime/dispatch/signature.h"

namespace katachi {

// Which argument each parameter takes, for one signature and one call shape. Cached, so that names are matched once.
struct BindPlan {
  static constexpr int kMissing = -1;

  const CallShape* shape;
  bool fits;                        // the arity and the names are acceptable
  std::vector<int> sources;         // by parameter: an index into the arguments
  std::vector<uint32_t> leftovers;  // named arguments that no named parameter takes
};

const BindPlan& bind_plan(const Signature& signature, const CallShape* shape);

// Whether an argument of this shape passes the parameter's nominal type and definedness.
bool accepts_shape(const Parameter& parameter, const Shape* shape);

// Fills `bound` and returns true, or returns false if the signature rejects the arguments. May run Raku code.
bool bind_arguments(const Signature& signature, Arguments arguments, CallFlags flags, Value* bound);

// Binds one argument, or throws.
Value bind_parameter(const Parameter& parameter, Value argument);

// The result of a call whose bind failed: a rejection if it was on trial, a Junction if it autothreads. Else throws.
Value recover_from_failed_bind(Code* code, Arguments arguments, CallFlags flags);
// If `method` is a built-in that was called on a type object: the next method, which may accept that. Else null.
Code* method_for_type_object(const Code* method, Arguments arguments);
// Throws the error that says why the arguments do not bind.
[[noreturn]] void throw_bind_error(const Signature& signature, const Symbol* routine, Arguments arguments);
[[noreturn]] void throw_wrong_representation(Value value);

// The fast path of binding: ordinary parameters given, in order, values like those they took last time.
inline bool bind_quickly(const Signature& signature, Arguments arguments, CallFlags flags, Value* bound) {
  if (arguments.shape != signature.direct_shape) return false;
  const Value* argument = arguments.values;
  for (const Parameter& parameter : signature.parameters) {
    const Value value = *argument++;
    if (!parameter.is_simple || value.is_container()) return false;
    // Dispatch accepts a Seq for an @ parameter, but it is the binder that caches it.
    const bool is_proved = (flags & kTypesProved) != 0 && parameter.sigil != '@';
    if (!is_proved && !parameter.takes_anything && shape_of(value)->id() != parameter.accepted_shape) return false;
    *bound++ = parameter.adapt(value);
  }
  return true;
}

}  // namespace katachi
