#pragma once

#include <string_view>

#include "runtime/dispatch/signature.h"

namespace katachi {

// Reads the signature of a table row. A mistake in it is a fault in the engine, and fatal.
Signature* parse_row_signature(std::string_view text);

}  // namespace katachi
