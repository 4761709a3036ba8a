#pragma once

#include "runtime/core/any/visit.h"

namespace katachi {

// The .raku that `describe` gives for an Array or a Hash. If that holds itself, it is assigned to a variable with the
// `sigil`, which then stands for it.
template <class Describe>
std::string source_with_cycles(Value object, char sigil, Describe describe) {
  const auto name = [&] { return fmt::format("{}{}_{}", sigil, sigil == '@' ? "Array" : "Hash", object.bits()); };
  if (Visit::revisit(object)) return name();
  Visit visit(object);
  const std::string text = describe();
  return visit.is_revisited() ? fmt::format("((my {}) = {})", name(), text.substr(text[0] == '$' ? 1 : 0)) : text;
}

}  // namespace katachi
