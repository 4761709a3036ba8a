#pragma once

#include "runtime/core/str/str.h"

namespace katachi {

Str* fold_case(Str* text);

}  // namespace katachi
