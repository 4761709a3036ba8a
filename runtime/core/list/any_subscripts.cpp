// What subscripts do to a value that is no collection: it is a list of itself, and a type object may vivify.
// Roast: S09-autovivification/autovivification.t, S32-array/exists-adverb.t
#include "runtime/core/list/operands.h"
#include "runtime/core/list/subscript.h"

namespace katachi {
namespace {

bool is_vacant(Raw self) { return is_type_object(fetch(self.value)); }

Value absent_element(Brackets brackets, Raw self, Value key, Want want) {
  const bool may_vivify = want == Want::Place && is_writable(self.value);
  return may_vivify ? missing_place(brackets, self.value, key, any().item()) : any();
}

Value at_position(Raw self, int64_t index, Want want) {
  if (is_vacant(self)) return absent_element(Brackets::Positional, self, make_int(index), want);
  if (index == 0) return decont(self.value);
  return make_failure(make_exception(
      "X::OutOfRange", {{"what", "Index"_sym->str}, {"got", make_int(index)}, {"range", make_str("0..0")}}));
}

Value at_key(Raw self, Value key, Want want) {
  if (is_vacant(self)) return absent_element(Brackets::Associative, self, key, want);
  return failure_saying(
      fmt::format("Type {} does not support associative indexing.", type_of(fetch(self.value))->name->text));
}

bool has_position(Value self, int64_t index) { return index == 0 && !is_type_object(self); }
bool has_key(Value /*self*/, Value /*key*/) { return false; }

template <SymbolText kAt>
Value assign_through(Raw self, Value key, Raw value) {
  const Value place = call_method(operator""_sym < kAt>(), {self.value, key}, Want::Place);
  if (repr_of(fetch(place)) == Repr::Failure && !place.is_container()) sink(place);
  assign(place, fetch(value.value));
  return place;
}

template <Brackets kBrackets>
Value bind_element(Raw self, Value key, Raw place) {
  if (!is_vacant(self) || !is_writable(self.value)) {
    throw_typed("X::Bind", {{"target", type_of(fetch(self.value))->name->str}});
  }
  bind_subscript(kBrackets, self.value, key, place.value);
  return place.value;
}

Value delete_element(Value self, Value /*key*/, Callee method) {
  if (is_type_object(self)) return nil();
  const char* what = method.code->info->name == "DELETE-POS"_sym ? "elements" : "values";
  return failure_saying(fmt::format("Can not remove {} from a {}", what, type_of(self)->name->text));
}

constexpr Row kMethods[] = {
    {"AT-POS", "(Any \\SELF: Int() $index)", native<at_position>},
    {"EXISTS-POS", "(Any: Int() $index)", native<has_position>},
    {"ASSIGN-POS", "(Any \\SELF: $index, Mu $value)", native<assign_through<"AT-POS">>},
    {"BIND-POS", "(Any \\SELF: $index, Mu \\place)", native<bind_element<Brackets::Positional>>},
    {"DELETE-POS", "(Any: $index)", native<delete_element>},
    {"AT-KEY", "(Any \\SELF: Mu $key)", native<at_key>},
    {"EXISTS-KEY", "(Any: Mu $key)", native<has_key>},
    {"ASSIGN-KEY", "(Any \\SELF: Mu $key, Mu $value)", native<assign_through<"AT-KEY">>},
    {"BIND-KEY", "(Any \\SELF: Mu $key, Mu \\place)", native<bind_element<Brackets::Associative>>},
    {"DELETE-KEY", "(Any: Mu $key)", native<delete_element>},
};
const MethodTable kMethodTable{CoreType::Any, kMethods};

}  // namespace
}  // namespace katachi
