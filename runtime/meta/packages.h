// Packages and their symbol tables.
#pragma once

#include "runtime/core/hash/hash.h"
#include "runtime/object/type.h"

namespace katachi {

// The package's .WHO. Keys carry their sigil.
Hash* stash_of(Type* package);
Type* global_package();
// A name such as A::B::c, from GLOBAL; or a hole. The sigil belongs to its last part.
Value find_global(std::string_view sigil, std::string_view name);

}  // namespace katachi
