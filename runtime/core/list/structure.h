// Maps that keep a structure: a list gives a list of the same kind, and a table one with the same keys.
#pragma once

#include <functional>

#include "runtime/core/list/iterator.h"

namespace katachi {

// The values as an Array if `model` is one, and else as they are. Nothing else may refer to them.
Value like_container(Value model, List* values);
// A Hash, Map, QuantHash or Pair, as `model` is, of these Pairs.
Value table_like(Value model, List* pairs);
// A list or table like `container`, of what `transform` gives for each of its elements.
Value map_structure(Value container, Want want, const std::function<Value(Value)>& transform);
// The same for the leaves, at any depth.
Value deep_map(Value container, Value block);

}  // namespace katachi
