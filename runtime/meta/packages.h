// Packages and their symbol tables.
#pragma once

#include "runtime/core/hash/hash.h"
#include "runtime/object/type.h"

namespace katachi {

// The package's .WHO. Keys carry their sigil.
Hash* stash_of(Type* package);
Type* global_package();

}  // namespace katachi
