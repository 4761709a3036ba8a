// IO::Handle, which so far is one of the three standard streams.
#pragma once

#include "runtime/object/shape.h"
#include "runtime/object/symbol.h"

namespace katachi {

struct Handle : Object {
  Count descriptor;
};

// The value of $*IN, $*OUT or $*ERR, which a program may have replaced with any object.
Value current_stream(Symbol* name);

}  // namespace katachi
