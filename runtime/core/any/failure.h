#pragma once

#include "runtime/control/errors.h"

namespace katachi {

// Returns any other value.
inline Value throw_if_failure(Value value) {
  if (const auto* failure = try_as<Failure>(value)) [[unlikely]] {
    throw_exception(failure->exception.get());
  }
  return value;
}

}  // namespace katachi
