// Ordering text by the Unicode Collation Algorithm.
// Roast: S32-str/Collation.t
#include <unicode/ucol.h>

#include "runtime/control/dynamics.h"
#include "runtime/control/errors.h"
#include "runtime/core/any/compare.h"
#include "runtime/core/any/forward.h"
#include "runtime/core/any/operator_entry.h"
#include "runtime/core/hash/hash.h"
#include "runtime/core/num/order.h"
#include "runtime/core/str/grapheme.h"
#include "runtime/dispatch/call.h"

namespace katachi {
namespace {

// For letters, accents, case and code points: 1, -1 to reverse the order, or 0 to ignore the difference.
using Directions = std::array<int64_t, 4>;

// Its first three levels, each ended by a byte of 1.
std::string sort_key(const Str* text) {
  UErrorCode status = U_ZERO_ERROR;
  static const UCollator* const collator = ucol_open("", &status);
  if (collator == nullptr) throw_message("ICU has no data to collate with");
  const std::u16string units = to_utf16(code_points_of(text));
  const auto size = static_cast<int32_t>(units.size());
  std::string key(ucol_getSortKey(collator, units.data(), size, nullptr, 0), 0);
  ucol_getSortKey(collator, units.data(), size, reinterpret_cast<uint8_t*>(key.data()),
                  static_cast<int32_t>(key.size()));
  key.back() = 1;
  return key;
}

int64_t collate(Value a, Value b, const Directions& directions) {
  if (repr_of(a) == Repr::Pair && repr_of(b) == Repr::Pair) {
    const int64_t by_key = collate(decont(a.as<Pair>()->key.get()), decont(b.as<Pair>()->key.get()), directions);
    return by_key != 0 ? by_key
                       : collate(decont(a.as<Pair>()->value.get()), decont(b.as<Pair>()->value.get()), directions);
  }
  const std::array texts{to_str(a), to_str(b)};
  std::array keys{sort_key(texts[0]), sort_key(texts[1])};
  for (size_t level = 0; level < 3; ++level) {
    const std::array ends{keys[0].find('\1') + 1, keys[1].find('\1') + 1};
    if (const int64_t order = keys[0].compare(0, ends[0], keys[1], 0, ends[1]) * directions[level]; order != 0)
      return order;
    for (const size_t side : {0, 1}) keys[side].erase(0, ends[side]);
  }
  return str_compare(texts[0], texts[1]) * directions[3];
}

Value order_of(int64_t difference) { return make_order(difference < 0 ? -1 : difference > 0 ? 1 : 0); }
Value by_default(Value a, Value b) { return order_of(collate(a, b, {1, 1, 1, 1})); }

Value as_configured(Value a, Value b) {
  const auto level = [](Symbol* name) {
    return to_int64(decont(call_method(name, {find_dynamic("$*COLLATION"_sym)})));
  };
  return order_of(
      collate(a, b, {level("primary"_sym), level("secondary"_sym), level("tertiary"_sym), level("quaternary"_sym)}));
}

Value sort(Value self) { return call_method("sort"_sym, {self, core_sub("infix:<coll>")}); }

constexpr Row kOperators[] = {
    {"infix:<unicmp>", "($a, $b)", infix<by_default, kExactlyTwo>},
    {"infix:<coll>", "($a, $b)", infix<as_configured, kExactlyTwo>},
};
const SubTable kOperatorTable{kOperators};

constexpr Row kMethods[] = {{"collate", "(Any:)", native<sort>}};
const MethodTable kMethodTable{CoreType::Any, kMethods};

Value default_collation() {
  return make_scalar(plain_descriptor(), call_method("new"_sym, {core_symbol("Collation"_sym)}).item());
}

constexpr TermRow kTerms[] = {{"$*COLLATION", default_collation}};
const TermTable kTermTable{kTerms};

}  // namespace
}  // namespace katachi
