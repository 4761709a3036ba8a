// The order in which multi dispatch considers candidates. Roast: S06-multi/type-based.t
#pragma once

#include "runtime/dispatch/signature.h"

namespace katachi {

// Whether binding may fail although the arguments' types are right.
bool is_constrained(const Signature& signature);
// Constrained, or has named parameters: among equals, such candidates are tried first and in order.
bool needs_full_bind(const Signature& signature);

// A role's method shares one signature among its classes. These are the types that its parameters rank as in one of
// them, or null where the signature says it.
using ComposedTypes = std::vector<Type*>;

// Indices into `candidates`, in tiers: nothing is narrower than what is in an earlier tier.
// `composed` goes by candidate, and may end early.
std::vector<std::vector<uint16_t>> sort_by_narrowness(std::span<const CodeInfo* const> candidates,
                                                      std::span<const ComposedTypes> composed);

}  // namespace katachi
