// Stand-ins for what Raku has and the engine lacks. A program may name one, and fails when it uses it.
#pragma once

#include "runtime/object/type.h"

namespace katachi {

// Checking a value against it throws X::NYI.
Type* unimplemented_type(std::string_view name);

// Throws that error if it is such a type.
void refuse_if_unimplemented(const Type* type);

}  // namespace katachi
