// Enumerations. A value is an instance of the base type with one more attribute, its position.
// Roast: S12-enums/basic.t, S12-enums/misc.t
#include <algorithm>

#include "runtime/core/any/compare.h"
#include "runtime/core/list/operands.h"
#include "runtime/core/num/step.h"
#include "runtime/meta/mixins.h"
#include "runtime/meta/packages.h"
#include "runtime/meta/roles.h"
#include "runtime/object/attributes.h"

namespace katachi {
namespace {

// Immortal; the lists are pinned.
struct Enumeration {
  List* keys = heap::pin(make_list({}));
  List* plain_values = heap::pin(make_list({}));
  List* values = heap::pin(make_list({}));
  Type* type = nullptr;
  Attribute* position = nullptr;
};

std::unordered_map<const Type*, Enumeration> enumerations;

const Enumeration& enumeration_of(Type* type) {
  for (const Type* ancestor : type->mro) {
    if (const auto found = enumerations.find(ancestor); found != enumerations.end()) return found->second;
  }
  throw_message(fmt::format("{} is not an enum", type->name->text));
}

const Enumeration& enumeration_of(Value value) { return enumeration_of(type_of(value)); }

int64_t position_of(Value self) {
  return read_slot(self.as(), find_slot(self, enumeration_of(self).position)).as_small_int();
}

Value key(Value self) { return enumeration_of(self).keys->elements[position_of(self)]; }
Value value(Value self) { return enumeration_of(self).plain_values->elements[position_of(self)]; }
Pair* pair(Value self) { return make_pair(key(self), value(self)); }
List* key_and_value(Value self) { return make_list(std::array{key(self), value(self)}); }
Value text(Value self) { return repr_of(self) == Repr::Str ? value(self) : key(self); }
Value number(Value self) { return to_numeric(value(self)); }
Value integer(Value self) { return call_method("Int"_sym, {value(self)}); }
std::string source_text(Value self) {
  return enumeration_of(self).type->name->text + "::" + to_utf8(key(self).as<Str>());
}

template <int kStep>
Value neighbour(Value self) {
  const List* values = enumeration_of(self).values;
  return values->elements[std::clamp<int64_t>(position_of(self) + kStep, 0, values->size - 1)];
}

Hash* enums(Value self) {
  List* pairs = make_list({});
  for (const Value member : enumeration_of(self).values->reified()) append_element(pairs, pair(member));
  Hash* map = make_hash_of_type(core_type(CoreType::Map), nullptr);
  fill_map(map, pairs);
  return map;
}

Value from_value(Value self, Value wanted) {
  const Enumeration& enumeration = enumeration_of(self);
  if (type_of(wanted) == enumeration.type) return wanted;
  for (const Value member : enumeration.values->reified()) {
    const bool is_comparable =
        is_a(member, CoreType::Real) ? is_a(wanted, CoreType::Real) : repr_of(wanted) == repr_of(member);
    if (is_comparable && compare_values(value(member), is_a(member, CoreType::Real) ? to_numeric(wanted) : wanted) == 0)
      return member;
  }
  return make_failure(make_exception("X::Enum::NoValue", {{"type", enumeration.type->object}, {"value", wanted}}));
}

void refuse_instance(Value self) { throw_typed("X::Constructor::BadType", {{"type", type_of(self)->object}}); }

// Calls the same method on what `kView` gives for the enum.
template <Value (*kView)(Value)>
Value on_view(Value self, Arguments arguments, Callee method) {
  ArgumentBuilder builder;
  builder.add(kView(self));
  builder.add_all(arguments, 1);
  return call_method(method.code->info->name, builder.finish());
}
Value as_map(Value self) { return enums(self); }
Value alone(Value self) { return make_list({&self, 1}); }
Value as_list(Value self) { return enumeration_of(self).values; }

constexpr Row kMethods[] = {
    {"key", "(Mu:D:)", native<key>},
    {"value", "(Mu:D:)", native<value>},
    {"pair", "(Mu:D:)", native<pair>},
    {"kv", "(Mu:D:)", native<key_and_value>},
    {"kv", "(Mu:U:)", native<on_view<as_map>>},
    {"enums", "(Mu:)", native<enums>},
    {"elems", "(Mu:U:)", native<on_view<as_list>>},
    {"pick", "(Mu:U: |)", native<on_view<as_list>>},
    {"pick", "(Mu:D: |)", native<on_view<alone>>},
    {"roll", "(Mu:D: |)", native<on_view<alone>>},
    {"roll", "(Mu:U: |)", native<on_view<as_list>>},
    {"gist", "(Mu:D:)", native<key>},
    {"Str", "(Mu:D:)", native<text>},
    {"Stringy", "(Mu:D:)", native<text>},
    {"raku", "(Mu:D:)", native<source_text>},
    {"Numeric", "(Mu:D:)", native<number>},
    {"Int", "(Mu:D:)", native<integer>},
    {"succ", "(Mu:D:)", native<neighbour<1>>},
    {"pred", "(Mu:D:)", native<neighbour<-1>>},
    {"keys", "(Mu:)", native<on_view<as_map>>},
    {"values", "(Mu:)", native<on_view<as_map>>},
    {"pairs", "(Mu:)", native<on_view<as_map>>},
    {"invert", "(Mu:)", native<on_view<as_map>>},
    {"antipairs", "(Mu:)", native<on_view<as_map>>},
    {"new", "(Mu: |)", native<refuse_instance>},
    {"CALL-ME", "(Mu: $value)", native<from_value>},
    {"COERCE", "(Mu: $value)", native<from_value>},
};
const MethodTable kMethodTable{CoreType::Enumeration, kMethods};

}  // namespace

Type* make_enum(Symbol* name, Type* base, Value values, std::span<Type* const> roles) {
  Enumeration enumeration;
  Value previous = Value::small_int(-1);
  for_each_value(require_finite(flatten(iterate_argument(decont(values))), "make an enum of"), [&](Value item) {
    const auto* given = try_as<Pair>(item);
    previous = given ? decont(given->value.get()) : increment(previous);
    if (is_a(previous, CoreType::Allomorph) ||
        (repr_of(previous) == Repr::Int && !is_a(previous, CoreType::Bool) && previous.is_object()))
      previous = to_numeric(previous);
    append_element(enumeration.keys, to_str(given ? given->key.get() : item));
    append_element(enumeration.plain_values, previous);
  });
  const std::span<const Value> plain_values = enumeration.plain_values->reified();
  if (base == nullptr) base = plain_values.empty() ? core_type(CoreType::Int) : type_of(plain_values[0]);

  Type* type = enumeration.type = new_type(name, TypeKind::Enum);
  // Bool is an enumeration itself, with methods that would hide these.
  add_parent(type, base->core == CoreType::Bool ? core_type(CoreType::Int) : nominal_type(base));
  add_role(type, core_type(CoreType::Enumeration));
  for (Type* role : roles) add_role(type, role);
  enumeration.position = new Attribute{.name = "$!index"_sym, .descriptor = plain_descriptor()};
  add_attribute(type, enumeration.position);
  compose(type);

  for (size_t i = 0; i < plain_values.size(); ++i) {
    if (!type_accepts(base, plain_values[i])) {
      throw_message(fmt::format("Type error in enum. Got '{}' Expected: '{}'", type_of(plain_values[i])->name->text,
                                base->name->text));
    }
    Object* member = rebox(plain_values[i], type);
    assign_attribute(member, find_slot(member, enumeration.position), make_int(static_cast<int64_t>(i)));
    append_element(enumeration.values, member);
    hash_bind_key(stash_of(type), enumeration.keys->elements[i], member);
  }
  enumerations.emplace(type, enumeration);
  return type;
}

std::span<const Value> enum_values(Type* type) { return enumeration_of(type).values->reified(); }

}  // namespace katachi
