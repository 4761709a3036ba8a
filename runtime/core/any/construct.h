#pragma once

#include "runtime/dispatch/code.h"
#include "runtime/object/type.h"

namespace katachi {

// Blesses the type of `invocant` with only the named ones of `arguments`. The .new of a core class uses it for an heir,
// and then fills in the payload.
Value bless_named(Value invocant, Arguments arguments);

// A new instance of the class of `invocant`, whose payload is for the caller to fill in.
template <class T>
T* instantiate(Value invocant, Arguments arguments) {
  const Type* type = type_of(invocant);
  return type->core != CoreType::None ? make<T>(type->instance_shape) : bless_named(invocant, arguments).as<T>();
}

}  // namespace katachi
