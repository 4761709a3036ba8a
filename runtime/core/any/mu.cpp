// Mu: truth, type tests and smartmatching; and Nil.
// Roast: S12-introspection/can.t, S02-types/nil.t, S03-smartmatch/any-type.t
#include <algorithm>

#include "runtime/control/errors.h"
#include "runtime/core/any/compare.h"
#include "runtime/core/any/junction.h"
#include "runtime/dispatch/call.h"
#include "runtime/dispatch/native.h"
#include "runtime/object/methods.h"

namespace katachi {
namespace {

bool is_instance(Value self) { return !is_type_object(self); }
bool is_false(Value self) { return !truthy(self); }
Value itself(Value self) { return self; }
Value itemised(Value self) { return self.item(); }
Value what(Value self) { return type_of(self)->object; }
Value absorb(Value /*self*/) { return nil(); }

// The class may be given by name.
bool isa(Value self, Value wanted) {
  const Symbol* name = has_core_shape(wanted, CoreType::Str) ? intern(wanted.as<Str>()) : nullptr;
  return std::ranges::any_of(type_of(self)->mro,
                             [&](const Type* type) { return name ? type->name == name : type == type_of(wanted); });
}

bool does(Value self, Value wanted) { return type_accepts(type_of(wanted), self); }

List* can(Value self, Str* name) {
  Type* type = type_of(self);
  ValueList found;
  for (Code* method = find_method(type, intern(name));
       method != nullptr && std::ranges::count(found, Value(method)) == 0;
       method = find_next_method(type, method->deferral->owner, intern(name))) {
    found.push_back(method);
  }
  return make_list(found);
}

Value accepts(Value self, Value topic, Arguments arguments, Callee callee) {
  if (is_type_object(self) && type_accepts(type_of(self), topic)) return make_bool(true);
  if (repr_of(topic) == Repr::Junction) return autothread(callee.code, arguments, std::array<size_t, 1>{1});
  return make_bool(!is_type_object(self) && is_identical(self, topic));
}

constexpr Row kMethods[] = {
    {"defined", "(Mu:)", native<is_instance>, Primitive::Defined},
    {"DEFINITE", "(Mu:)", native<is_instance>},
    {"Bool", "(Mu:)", native<is_defined>},
    {"so", "(Mu:)", native<truthy>},
    {"not", "(Mu:)", native<is_false>},
    {"self", "(Mu:)", native<itself>},
    {"item", "(Mu:)", native<itemised>},
    {"sink", "(Mu:)", native<absorb>},
    {"WHAT", "(Mu:)", native<what>},
    {"isa", "(Mu: Mu $type)", native<isa>},
    {"does", "(Mu: Mu $type)", native<does>},
    {"can", "(Mu: Str() $name)", native<can>},
    {"ACCEPTS", "(Mu: Mu $topic)", native<accepts>},
};
const MethodTable kMethodTable{CoreType::Mu, kMethods};

Str* nil_gist(Value self) { return type_of(self)->name->str; }

void refuse_change(Value self) { throw_typed("X::Assignment::RO", {{"value", self}}); }

constexpr Row kNilMethods[] = {
    {"STORE", "(Nil:U: |)", native<refuse_change>},
    {"new", "(Nil: |)", native<absorb>},
    {"FALLBACK", "(Nil: |)", native<absorb>},
    {"gist", "(Nil:)", native<nil_gist>},
};
const MethodTable kNilTable{CoreType::Nil, kNilMethods};

Value item_of(Arguments arguments) {
  const std::span<const Value> values = arguments.positional();
  return (values.size() == 1 ? fetch(values[0]) : Value(make_list(values))).item();
}

// A Junction is collapsed and a block is a test; what else the pattern answers, such as a Match, is kept.
Value matches(Raw topic, Value pattern) {
  if (is_type_object(pattern) || !pattern.is_object()) return make_bool(smartmatch(topic.value, pattern));
  const Value result = decont(call_method("ACCEPTS"_sym, {pattern, topic.value}));
  const bool is_test = repr_of(pattern) == Repr::Code && !is_a(pattern, CoreType::Regex);
  return is_test || repr_of(result) == Repr::Junction ? make_bool(truthy(result)) : result;
}

bool does_not_match(Raw topic, Value pattern) { return !smartmatch(topic.value, pattern); }

Value undefine(Raw place) {
  const bool is_aggregate =
      !place.value.is_container() && (repr_of(place.value) == Repr::List || repr_of(place.value) == Repr::Hash);
  assign(place.value, is_aggregate ? empty_slip() : nil());
  return place.value;
}

constexpr Row kSubs[] = {
    {"undefine", "(Mu \\place)", native<undefine>},
    {"defined", "(Mu $value)", forward_to_method, Primitive::Forward},
    {"item", "(|)", native<item_of>},
    {"infix:<~~>", "(Mu $topic, Mu $pattern)", native<matches>},
    {"infix:<!~~>", "(Mu $topic, Mu $pattern)", native<does_not_match>},
};
const SubTable kSubTable{kSubs};

}  // namespace
}  // namespace katachi
