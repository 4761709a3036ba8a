// A parameter type for built-ins (see dispatch/native.h) that takes any value as its .Str.
#pragma once

#include "runtime/dispatch/native.h"

namespace katachi {

struct Text {
  Str* str;

  operator Str*() const { return str; }
  Str* operator->() const { return str; }
};

// A Str of any type is taken as it is.
inline Str* as_text(Value value) {
  Str* text = try_as<Str>(value);
  return text ? text : to_str(value);
}

template <>
inline Text detail::unbox<Text>(Value bound) {
  return {as_text(bound)};
}

}  // namespace katachi
