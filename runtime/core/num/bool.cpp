// Bool, and the operators that give one from any value.
// Roast: S02-types/bool.t, S03-operators/boolean-bitwise.t
#include "runtime/core/any/operator_entry.h"
#include "runtime/core/hash/hash.h"
#include "runtime/core/list/list.h"
#include "runtime/dispatch/call.h"

namespace katachi {
namespace {

template <bool kTruth>
Value constant() {
  return make_bool(kTruth);
}

template <bool kTruth>
bool always(Value /*self*/) {
  return kTruth;
}

Str* name_of(BoxedInt* self) { return (self->small != 0 ? "True"_sym : "False"_sym)->str; }
std::string as_source(BoxedInt* self) { return "Bool::" + to_utf8(name_of(self)); }
int64_t value_of(BoxedInt* self) { return self->small; }
bool accepts(BoxedInt* self, Value /*topic*/) { return self->small != 0; }
Pair* pair_of(BoxedInt* self) { return make_pair(name_of(self), make_int(self->small)); }
List* key_and_value(BoxedInt* self) { return make_list(std::array{Value(name_of(self)), make_int(self->small)}); }

Value enums(Value /*self*/) {
  return call_method("Map"_sym,
                     {make_list(std::array<Value, 2>{pair_of(&bool_objects[0]), pair_of(&bool_objects[1])})});
}

// Bool.pick and Bool.roll choose from both values.
Value choose(Value self, Arguments arguments, Callee callee) {
  ArgumentBuilder builder;
  builder.add(is_type_object(self) ? make_list(std::array{make_bool(false), make_bool(true)}) : make_list({&self, 1}));
  builder.add_all(arguments, 1);
  return call_method(callee.code->info->name, builder.finish());
}

constexpr Row kMethods[] = {
    {"Str", "(Bool:D:)", native<name_of>},      {"key", "(Bool:D:)", native<name_of>},
    {"raku", "(Bool:D:)", native<as_source>},   {"value", "(Bool:D:)", native<value_of>},
    {"Numeric", "(Bool:D:)", native<value_of>}, {"pair", "(Bool:D:)", native<pair_of>},
    {"kv", "(Bool:D:)", native<key_and_value>}, {"succ", "(Bool:)", native<always<true>>},
    {"pred", "(Bool:)", native<always<false>>}, {"ACCEPTS", "(Bool:D: Mu $topic)", native<accepts>},
    {"enums", "(Bool:)", native<enums>},        {"pick", "(Bool: |)", native<choose>},
    {"roll", "(Bool: |)", native<choose>},
};
const MethodTable kMethodTable{CoreType::Bool, kMethods};

bool is_false(Value value) { return !truthy(value); }
Value to_bool(Value value) { return make_bool(truthy(value)); }

template <class Logic>
bool on_truths(Value a, Value b) {
  const bool left = truthy(a);
  return Logic{}(left, truthy(b));
}

constexpr Fewer kFromTrue{constant<true>, to_bool};
constexpr Fewer kFromFalse{constant<false>, to_bool};

constexpr Row kOperators[] = {
    {"prefix:<?>", "(Mu $value)", native<truthy>, Primitive::So},
    {"prefix:<so>", "(Mu $value)", native<truthy>, Primitive::So},
    {"so", "(Mu $value)", native<truthy>, Primitive::So},
    {"prefix:<!>", "(Mu $value)", native<is_false>, Primitive::Not},
    {"prefix:<not>", "(Mu $value)", native<is_false>, Primitive::Not},
    {"not", "(Mu $value)", native<is_false>, Primitive::Not},
    {"prefix:<?^>", "(Mu $value)", native<is_false>, Primitive::Not},
    {"infix:<?&>", "(Mu $a?, Mu $b?)", infix<on_truths<std::logical_and<>>, kFromTrue>},
    {"infix:<?|>", "(Mu $a?, Mu $b?)", infix<on_truths<std::logical_or<>>, kFromFalse>},
    {"infix:<?^>", "(Mu $a?, Mu $b?)", infix<on_truths<std::not_equal_to<>>, kFromFalse>},
};
const SubTable kOperatorTable{kOperators};

constexpr TermRow kTerms[] = {{"True", constant<true>},
                              {"False", constant<false>},
                              {"Bool::True", constant<true>},
                              {"Bool::False", constant<false>}};
const TermTable kTermTable{kTerms};

}  // namespace
}  // namespace katachi
