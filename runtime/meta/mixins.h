// Giving a value another type at run time.
#pragma once

#include "runtime/object/type.h"

namespace katachi {

// The heir of `base` that does `roles`. There is one for each distinct request.
Type* mixin_type(Type* base, std::span<Type* const> roles);
// Changes the object's type in place, and runs the new attributes' defaults.
Value mix_in(Value object, std::span<Type* const> roles);

// A new instance of `type` whose payload is that of `value`, an instance of the core type that it inherits from.
Object* rebox(Value value, Type* type);

}  // namespace katachi
