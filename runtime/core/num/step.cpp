// Roast: S03-operators/autoincrement.t
#include "runtime/core/num/step.h"

#include "runtime/dispatch/call.h"
#include "runtime/dispatch/native.h"

namespace katachi {
namespace {

Value step(Value value, int64_t by, Symbol* method) {
  value = before_step(decont(value));
  return value.is_small_int() ? make_int(value.as_small_int() + by) : decont(call_method(method, {value}));
}

template <Value (*kStep)(Value)>
Value step_before(Raw place) {
  const Value next = kStep(place.value);
  assign(place.value, next);
  return next;
}

template <Value (*kStep)(Value)>
Value step_after(Raw place) {
  const Value old = decont(place.value);
  assign(place.value, kStep(old));
  return before_step(old);
}

constexpr Row kOperators[] = {
    {"prefix:<++>", "(Mu $place is rw)", native<step_before<increment>>},
    {"prefix:<-->", "(Mu $place is rw)", native<step_before<decrement>>},
    {"postfix:<++>", "(Mu $place is rw)", native<step_after<increment>>},
    {"postfix:<-->", "(Mu $place is rw)", native<step_after<decrement>>},
};
const SubTable kOperatorTable{kOperators};

}  // namespace

Value before_step(Value value) {
  if (!is_type_object(value)) return value;
  if (value.is(type_object(CoreType::Bool))) return make_bool(false);
  return value.is(type_object(CoreType::Num)) ? make_num(0) : Value::small_int(0);
}

Value increment(Value value) { return step(value, 1, "succ"_sym); }
Value decrement(Value value) { return step(value, -1, "pred"_sym); }

}  // namespace katachi
