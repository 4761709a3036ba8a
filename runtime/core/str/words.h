#pragma once

#include "runtime/core/list/iterator.h"

namespace katachi {

Iterator* iterate_words(Str* text);

}  // namespace katachi
