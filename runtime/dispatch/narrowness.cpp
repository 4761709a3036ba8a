#include "runtime/dispatch/narrowness.h"

#include <algorithm>
#include <numeric>

namespace katachi {
namespace {

enum class Order : uint8_t { Narrower, Tied, Wider };

bool has_constraint(const Parameter& parameter) { return parameter.has_constraint || parameter.refinement != nullptr; }

Order order_of(bool a_wins, bool b_wins) {
  return a_wins == b_wins ? Order::Tied : a_wins ? Order::Narrower : Order::Wider;
}

struct Candidate {
  const Signature* signature;
  std::span<Type* const> composed;

  Type* type_at(size_t index) const {
    return index < composed.size() && composed[index] != nullptr ? composed[index]
                                                                 : signature->parameters[index].nominal;
  }
};

Order compare(const Candidate& first, const Candidate& second, size_t index) {
  Type* a_type = first.type_at(index);
  Type* b_type = second.type_at(index);
  if (a_type != b_type) return order_of(is_subtype(a_type, b_type), is_subtype(b_type, a_type));
  const Parameter& a = first.signature->parameters[index];
  const Parameter& b = second.signature->parameters[index];
  if (has_constraint(a) != has_constraint(b)) return order_of(has_constraint(a), has_constraint(b));
  if (a.native != b.native) return order_of(a.native == NativeKind::None, b.native == NativeKind::None);
  return order_of(a.passing == Passing::Rw, b.passing == Passing::Rw);
}

size_t deciding_count(const Signature& signature) {
  return std::ranges::count_if(signature.parameters,
                               [](const Parameter& p) { return p.is_positional() && p.decides_dispatch; });
}

bool is_narrower(const Candidate& first, const Candidate& second) {
  const Signature& a = *first.signature;
  const Signature& b = *second.signature;
  const bool a_is_slurpy = a.max_positional == Signature::kUnbounded;
  const bool b_is_slurpy = b.max_positional == Signature::kUnbounded;
  if (deciding_count(a) != deciding_count(b) && a.min_positional != b.min_positional)
    return !a_is_slurpy && b_is_slurpy;
  bool has_narrower = false;
  for (size_t i = 0; i < std::min(deciding_count(a), deciding_count(b)); ++i) {
    const Order order = compare(first, second, i);
    if (order == Order::Wider) return false;
    has_narrower |= order == Order::Narrower;
  }
  if (has_narrower) return true;
  return a_is_slurpy != b_is_slurpy ? b_is_slurpy : needs_full_bind(a) && !needs_full_bind(b);
}

}  // namespace

bool is_constrained(const Signature& signature) { return std::ranges::any_of(signature.parameters, has_constraint); }

bool needs_full_bind(const Signature& signature) {
  return is_constrained(signature) ||
         std::ranges::count(signature.parameters, ParameterKind::Named, &Parameter::kind) != 0;
}

std::vector<std::vector<uint16_t>> sort_by_narrowness(std::span<const CodeInfo* const> candidates,
                                                      std::span<const ComposedTypes> composed) {
  const auto at = [&](size_t index) -> Candidate {
    return {candidates[index]->signature, index < composed.size() ? composed[index] : std::span<Type* const>()};
  };
  std::vector<uint16_t> left(candidates.size());
  std::iota(left.begin(), left.end(), 0);
  std::vector<std::vector<uint16_t>> tiers;
  while (!left.empty()) {
    std::vector<uint16_t> tier;
    std::vector<uint16_t> wider;
    for (const uint16_t index : left) {
      const bool is_beaten =
          std::ranges::any_of(left, [&](uint16_t other) { return is_narrower(at(other), at(index)); });
      (is_beaten ? wider : tier).push_back(index);
    }
    // Optional and slurpy parameters can make the relation circular; declaration order then decides.
    if (tier.empty()) tier.swap(wider);
    tiers.push_back(std::move(tier));
    left = std::move(wider);
  }
  return tiers;
}

}  // namespace katachi
