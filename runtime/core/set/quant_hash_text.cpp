// Sets, Bags and Mixes as text. Roast: S02-types/set.t, bag.t, mix.t, WHICH.t
#include <xxhash.h>

#include <algorithm>

#include "runtime/core/any/compare.h"
#include "runtime/core/any/visit.h"
#include "runtime/core/list/operands.h"
#include "runtime/core/num/arithmetic.h"
#include "runtime/core/set/quant_hash.h"
#include "runtime/heap/stack.h"

namespace katachi {
namespace {

enum class Order : uint8_t { AsAdded, Sorted };

template <class Show>
std::string show_elements(QuantHash* self, std::string_view separator, Order order, Show show) {
  check_stack_depth();
  if (Visit::revisit(self)) return "...";
  const Visit visit(self);
  std::vector<std::string> parts;
  self->table()->for_each([&](const DictionaryKey& key, Value weight) { parts.push_back(show(key.value, weight)); });
  if (order == Order::Sorted) std::ranges::sort(parts);
  std::string text;
  for (const std::string& part : parts) text.append(&part == parts.data() ? "" : separator).append(part);
  return text;
}

template <Str* (*kShow)(Value)>
std::string with_weight(Value element, Value weight) {
  const std::string text = to_utf8(kShow(element));
  return numbers_equal(weight, make_int(1)) ? text : fmt::format("{}({})", text, to_utf8(to_str(weight)));
}

std::string as_str(QuantHash* self) {
  const bool is_set = self->kind().weights == Weights::Set;
  return show_elements(self, " ", Order::AsAdded, is_set ? with_weight<to_str> : with_weight<to_gist>);
}

std::string gist(QuantHash* self) {
  return type_of(self)->name->text + "(" + show_elements(self, " ", Order::Sorted, with_weight<to_gist>) + ")";
}

std::string source_text(QuantHash* self) {
  const Type* type = type_of(self);
  const QuantHashKind kind = self->kind();
  const std::string& name = type->name->text;
  const bool is_core = type->core != CoreType::None;
  if (is_core && !kind.is_mutable && self->size() == 0) {
    return std::array{"set()", "bag()", "mix()"}[static_cast<size_t>(kind.weights)];
  }
  const std::string text = show_elements(self, ",", Order::AsAdded, [&](Value element, Value weight) {
    return to_utf8(to_raku(element)) + (kind.weights == Weights::Set ? "" : "=>" + to_utf8(to_raku(weight)));
  });
  if (kind.weights == Weights::Set) return name + ".new(" + text + ")";
  return is_core ? "(" + text + ")." + name : name + ".new-from-pairs(" + text + ")";
}

// Each part says how long it is, so that no two sets of parts run together into one text.
Value which(QuantHash* self) {
  const std::string text = show_elements(self, "", Order::Sorted, [](Value element, Value weight) {
    const std::string identity = to_utf8(which_of(element));
    return fmt::format("{}|{}|{}|", identity.size(), identity, to_utf8(to_str(weight)));
  });
  const XXH128_hash_t digest = XXH3_128bits(text.data(), text.size());
  const Str* identity =
      make_str(fmt::format("{}|{:016X}{:016X}", type_of(self)->name->text, digest.high64, digest.low64));
  return call_method("new"_sym, {type_object(CoreType::ValueObjAt), identity});
}

constexpr Row kMethods[] = {
    {"Str", "(QuantHash:D:)", native<as_str>},
    {"gist", "(QuantHash:D:)", native<gist>},
    {"raku", "(QuantHash:D:)", native<source_text>},
};
const MethodTable kMethodTable{CoreType::QuantHash, kMethods};

constexpr Row kValueMethods[] = {{"WHICH", "(QuantHash:D:)", native<which>}};
const MethodTable kSetTable{CoreType::Set, kValueMethods};
const MethodTable kBagTable{CoreType::Bag, kValueMethods};
const MethodTable kMixTable{CoreType::Mix, kValueMethods};

}  // namespace
}  // namespace katachi
