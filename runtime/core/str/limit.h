#pragma once

#include <optional>

#include "runtime/core/num/integer.h"

namespace katachi {

constexpr int64_t kNoLimit = Value::kMaxSmallInt;

// The most pieces that lines, words, comb or split may give. Whatever and Inf set no limit.
inline int64_t limit_from(std::optional<Value> given) {
  if (!given || has_core_shape(*given, CoreType::Whatever) || to_double(*given) > INT32_MAX) return kNoLimit;
  return to_double(*given) < 1 ? 0 : to_int64(*given);
}

}  // namespace katachi
