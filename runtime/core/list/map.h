#pragma once

#include <functional>

#include "runtime/core/list/iterator.h"

namespace katachi {

// Places are pulled only for a callable that may write to, bind or return its arguments.
inline Want want_for_calls(Value callable) {
  const auto* code = try_as<Code>(callable);
  return code != nullptr && code->info->place_mask != 0 ? Want::Place : Want::Value;
}

// Calls the body of a loop, again if it says `redo`. Gives a hole for `next` and Value::end() for `last`.
Value call_as_loop_body(Value body, std::span<const Value> arguments, Want want);

Iterator* map_iterator(Iterator* source, Value block);

// The values as an Array if `model` is one, and else as they are.
Value like_container(Value model, List* values);
// A list or hash like `container`, of what `transform` gives for each of its elements.
Value map_structure(Value container, Want want, const std::function<Value(Value)>& transform);
// The same for the leaves, at any depth.
Value deep_map(Value container, Value block);

}  // namespace katachi
