// The order in which multi dispatch considers candidates. Roast: S06-multi/type-based.t
#pragma once

#include "runtime/dispatch/signature.h"

namespace katachi {

// Whether binding may fail although the arguments' types are right.
bool is_constrained(const Signature& signature);
// Constrained, or has named parameters: among equals, such candidates are tried first and in order.
bool needs_full_bind(const Signature& signature);

// Indices into `candidates`, in tiers: nothing is narrower than what is in an earlier tier.
// `composed_into` is as in a Dispatcher.
std::vector<std::vector<uint16_t>> sort_by_narrowness(std::span<const CodeInfo* const> candidates,
                                                      std::span<Type* const> composed_into);

}  // namespace katachi
