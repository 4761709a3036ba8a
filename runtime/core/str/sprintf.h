#pragma once

#include "runtime/core/str/str.h"

namespace katachi {

// Raku's sprintf. May run Raku code.
Str* format_values(const Str* format, std::span<const Value> values);

}  // namespace katachi
