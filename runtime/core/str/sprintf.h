#pragma once

#include "runtime/core/str/str.h"

namespace katachi {

// Raku's sprintf. May run Raku code.
Str* format_values(const Str* format, std::span<const Value> values);

// The same, but a Junction among the values gives a Junction of strings.
Value format_threading(const Str* format, std::span<const Value> values);

}  // namespace katachi
