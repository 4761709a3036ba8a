// The short-circuit operators and assignment as routines, for meta-operators and &infix:<&&>.
// Roast: S03-operators/short-circuit.t, S03-metaops/reduce.t
#include "runtime/dispatch/native.h"

namespace katachi {
namespace {

// The first operand for which the test gives kStopsAt, or else the last.
template <bool (*kTest)(Value), bool kStopsAt, bool kIdentityIsAny = false>
Value first_deciding(Arguments arguments) {
  Value operand = kIdentityIsAny ? any() : make_bool(!kStopsAt);
  for (const Value& argument : arguments.positional()) {
    operand = fetch(argument);
    if (&argument == &arguments.positional().back() || kTest(operand) == kStopsAt) break;
  }
  return operand;
}

Value only_true(Arguments arguments) {
  Value result = make_bool(false);
  bool is_found = false;
  for (const Value argument : arguments.positional()) {
    const bool is_true = truthy(argument);
    if (is_true && is_found) return nil();
    if (!is_found) result = fetch(argument);
    is_found |= is_true;
  }
  return result;
}

Value assignment(Raw place, Raw value) {
  assign(place.value, fetch(value.value));
  return place.value;
}

constexpr Row kOperators[] = {
    {"infix:<&&>", "(|)", native<first_deciding<truthy, false>>},
    {"infix:<and>", "(|)", native<first_deciding<truthy, false>>},
    {"infix:<||>", "(|)", native<first_deciding<truthy, true>>},
    {"infix:<or>", "(|)", native<first_deciding<truthy, true>>},
    {"infix:<//>", "(|)", native<first_deciding<is_defined, true, true>>},
    {"infix:<^^>", "(|)", native<only_true>},
    {"infix:<xor>", "(|)", native<only_true>},
    {"infix:<=>", "(Mu \\place, Mu \\value)", native<assignment>},
};
const SubTable kOperatorTable{kOperators};

}  // namespace
}  // namespace katachi
