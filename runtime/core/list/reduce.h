#pragma once

#include <optional>
#include "runtime/core/list/iterator.h"

namespace katachi {

enum class Associativity : uint8_t { Left, Right, Chain, List };

// `[op] items`
Value reduce(Value op, Associativity associativity, Iterator* items);
// `[\op] items`
Iterator* produce(Value op, Associativity associativity, Iterator* items);
// As `is assoc` spells it.
std::optional<Associativity> associativity_named(std::string_view name);
// For an operator that is given as a value, whose declaration is not at hand.
Associativity associativity_of(Value op);

}  // namespace katachi
