#pragma once

#include "runtime/core/list/iterator.h"

namespace katachi {

// Places are pulled only for a callable that may write to, bind or return its arguments.
inline Want want_for_calls(Value callable) {
  const auto* code = try_as<Code>(callable);
  return code != nullptr && code->info->place_mask != 0 ? Want::Place : Want::Value;
}

// The same for one of its arguments.
inline Want want_for_argument(Value callable, size_t index) {
  const auto* code = try_as<Code>(callable);
  return code != nullptr && (code->info->place_mask & place_bit(index)) != 0 ? Want::Place : Want::Value;
}

// For the unwind that is pending: a hole for `next` and Value::end() for `last`. Any other goes on.
Value loop_exit();
// Calls the body of a loop, again if it says `redo`. Gives a hole for `next` and Value::end() for `last`.
Value call_as_loop_body(Value body, std::span<const Value> arguments, Want want);

Iterator* map_iterator(Iterator* source, Value block);

}  // namespace katachi
