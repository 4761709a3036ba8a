// The Order enum.
#include "runtime/core/num/order.h"

#include "runtime/core/hash/hash.h"
#include "runtime/core/list/list.h"
#include "runtime/core/num/integer.h"
#include "runtime/dispatch/native.h"
#include "runtime/meta/declare.h"

namespace katachi {
namespace {

Type* declare_order() {
  const std::array<Value, 3> pairs{make_pair(make_str("Less"), make_int(-1)), make_pair(make_str("Same"), make_int(0)),
                                   make_pair(make_str("More"), make_int(1))};
  return make_enum("Order"_sym, core_type(CoreType::Int), make_list(pairs));
}

template <int kComparison>
Value order_term() {
  return make_order(kComparison);
}

Value to_order(Value self) { return make_order(int_sign(to_int(self))); }

constexpr TermRow kTerms[] = {
    {"Order", [] { return type_of(make_order(0))->object; }},
    {"Less", order_term<-1>},
    {"Same", order_term<0>},
    {"More", order_term<1>},
};
const TermTable kTermTable{kTerms};

constexpr Row kMethods[] = {{"Order", "(Cool:D:)", native<to_order>}};
const MethodTable kMethodTable{CoreType::Cool, kMethods};

}  // namespace

Value make_order(int comparison) {
  static const std::span<const Value> values = enum_values(declare_order());
  return values[comparison < 0 ? 0 : comparison == 0 ? 1 : 2];
}

}  // namespace katachi
