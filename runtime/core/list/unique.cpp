// Dropping or keeping repeated values. Roast: S32-list/unique.t, repeated.t, squish.t
#include <algorithm>

#include "runtime/core/any/compare.h"
#include "runtime/core/hash/dictionary.h"
#include "runtime/core/list/operands.h"

namespace katachi {
namespace {

enum class Keep : uint8_t { First, Repeats, Changes };

template <Keep kKeep>
struct Filter : Adapter {
  HeapValue as;    // or a hole
  HeapValue with;  // or a hole
  Field<Dictionary> identities;
  Field<List> keys;  // those to compare with one by one

  bool is_new(Value key) {
    if (identities) return identities->insert(identity_key(key));
    const bool is_known = std::ranges::any_of(keys->reified(), [&](Value earlier) {
      if (with.get().is_hole()) return is_identical(earlier, key);
      return truthy(kKeep == Keep::Changes ? call(with.get(), {earlier, key}) : call(with.get(), {key, earlier}));
    });
    if (kKeep == Keep::Changes) keys->size = 0;
    if (kKeep == Keep::Changes || !is_known) append_element(keys.get(), key);
    return !is_known;
  }

  Value pull(Want want) {
    while (true) {
      const Value item = source->pull(want == Want::Place ? want : Want::Value);
      if (item.is_end()) return item;
      if (is_new(as.get().is_hole() ? fetch(item) : call(as.get(), {item})) == (kKeep != Keep::Repeats)) return item;
    }
  }
};

template <Keep kKeep>
Value filter(Value self, std::optional<Value> as, std::optional<Value> with) {
  auto* kept = make_adapter<Filter<kKeep>>(iterator_of(self));
  kept->as.set(kept, as.value_or(Value::hole()));
  kept->with.set(kept, with.value_or(Value::hole()));
  if (with || kKeep == Keep::Changes) {
    kept->keys.set(kept, make_list({}));
  } else {
    kept->identities.set(kept, Dictionary::make(0));
  }
  return as || with ? make_seq(kept) : seq_or_native_array(self, kept);
}

constexpr Row kMethods[] = {
    {"unique", "(Any: :$as, :$with)", native<filter<Keep::First>>},
    {"repeated", "(Any: :$as, :$with)", native<filter<Keep::Repeats>>},
    {"squish", "(Any: :$as, :$with)", native<filter<Keep::Changes>>},
};
const MethodTable kMethodTable{CoreType::Any, kMethods};

constexpr Row kSubs[] = {
    {"unique", "(|)", forward_operands}, {"repeated", "(|)", forward_operands}, {"squish", "(|)", forward_operands}};
const SubTable kSubTable{kSubs};

}  // namespace
}  // namespace katachi
