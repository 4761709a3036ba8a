#pragma once

#include "runtime/dispatch/code.h"

namespace katachi {

// Blesses the type of `invocant` with only the named ones of `arguments`. The .new of a core class uses it for an heir,
// and then fills in the payload.
Value bless_named(Value invocant, Arguments arguments);

}  // namespace katachi
