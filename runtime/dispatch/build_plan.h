// Object construction. What `.new` does for one class and one set of argument names is worked out once, as a list of
// steps, and compiled like any other routine. So it is profiled, inlined and optimised like one.
#pragma once

#include "runtime/dispatch/code.h"
#include "runtime/object/type.h"

namespace katachi {

struct BuildStep {
  enum class Kind : uint8_t {
    FromArgument,    // assign argument `argument` to the slot
    Default,         // assign the result of the attribute's initialiser
    DefaultIfUnset,  // the same, unless BUILD has set the attribute
    RequireSet,      // throw unless BUILD has set the attribute
    Missing,         // throw: a required attribute has no argument
    CallSubmethod,   // BUILD or TWEAK, with all the named arguments
  };
  Kind kind;
  const Slot* slot = nullptr;
  size_t argument = 0;
  Code* submethod = nullptr;
};

struct BuildPlan {
  Type* type;
  const CallShape* shape;  // the invocant, then named arguments
  std::vector<BuildStep> steps;
};

// The routine that constructs `type` from arguments of this shape.
Code* constructor_for(Type* type, const CallShape* shape);

// Mu.bless: `arguments` are an invocant and named arguments.
Value bless(Type* type, Arguments arguments);

}  // namespace katachi
