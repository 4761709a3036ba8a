// IO::Handle.
#pragma once

#include "runtime/core/io/stream.h"
#include "runtime/object/symbol.h"

namespace katachi {

struct Handle : Object {
  Stream* stream;  // immortal; closing it frees its buffer
};

Handle* make_handle(Stream* stream);
// The value of $*IN, $*OUT or $*ERR, which a program may have replaced with any object.
Value current_stream(Symbol* name);

}  // namespace katachi
