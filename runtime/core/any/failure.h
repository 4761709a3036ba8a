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

// A Failure of an X::AdHoc.
Value failure_with(std::string_view message);
// An X::OutOfRange, to throw or to fail with.
Value range_error(std::string_view what, Value got, std::string_view range, std::string_view comment = "");

}  // namespace katachi
