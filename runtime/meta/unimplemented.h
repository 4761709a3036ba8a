// Stand-ins for what Raku has and the engine lacks. A program may name one, and fails when it uses it.
// No handler sees that failure: a `try` that swallowed it would go on to a wrong answer.
#pragma once

#include "runtime/object/type.h"

namespace katachi {

// Checking a value against it throws X::NYI.
Type* unimplemented_type(std::string_view name);

// Throws that error if it is such a type.
void refuse_if_unimplemented(const Type* type);

[[noreturn]] void stop_for_lack_of(std::string_view feature);
// The next exception ends the program.
void drop_exception_handlers();

}  // namespace katachi
