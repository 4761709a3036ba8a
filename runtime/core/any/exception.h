#pragma once

#include "runtime/control/errors.h"
#include "runtime/dispatch/code.h"

namespace katachi {

// The exception that `die` or `fail` makes of its arguments. `otherwise` is the message if there are none.
Value exception_from(std::span<const Value> arguments, std::string_view otherwise);

// `frames` are as an Exception keeps them.
Value make_backtrace(ValueBuffer* frames);

}  // namespace katachi
