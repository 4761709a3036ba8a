// `does` and `but`. Roast: S14-roles/mixin-6c.t
#include "runtime/meta/mixins.h"

#include <algorithm>
#include <map>

#include "runtime/core/list/operands.h"
#include "runtime/meta/roles.h"
#include "runtime/object/attributes.h"
#include "runtime/object/methods.h"

namespace katachi {
namespace {

// Values such as 5, 'a' and True have no identity of their own to change.
bool is_shared(Value value) {
  if (is_type_object(value)) return false;
  return !value.is_object() || has_core_shape(value, CoreType::Str) || has_core_shape(value, CoreType::Bool);
}

Value copy_of(Value value) {
  if (is_type_object(value)) return value;
  if (is_shared(value)) return rebox(value, type_of(value));
  const Repr repr = repr_of(value);
  if (repr == Repr::Opaque || repr == Repr::List || repr == Repr::Hash) return call_method("clone"_sym, {value}).bare();
  return static_cast<Object*>(heap::clone(value.as()));
}

// `$x but 5` adds a method Int that returns 5. One role serves every value of a type, and keeps it in an attribute.
Type* role_for_values(Type* type) {
  static std::unordered_map<Type*, Type*> known;
  Type*& role = known[type];
  if (role != nullptr) return role;
  role = new_type(anonymous_type_name(), TypeKind::Role);
  add_attribute(
      role,
      new Attribute{.name = intern("$!" + type->name->text), .descriptor = plain_descriptor(), .has_accessor = true});
  compose(role);
  return role;
}

Attribute* only_public_attribute(Type* role) {
  const std::vector<Attribute*>& attributes = declaration_of(role)->attributes;
  if (std::ranges::count(attributes, true, &Attribute::has_accessor) != 1) {
    throw_typed("X::Role::Initialization", {{"role", role->object}});
  }
  return *std::ranges::find(attributes, true, &Attribute::has_accessor);
}

// `given` holds, for each role, a value for its one public attribute or a hole.
Value change_type(Value object, std::span<Type* const> roles, std::span<const Value> given) {
  Type* type = mixin_type(type_of(object), roles);
  if (is_type_object(object)) return type->object;
  change_shape(object.as(), shape_of(object)->with_type(type));
  for (size_t i = 0; i < given.size(); ++i) {
    if (given[i].is_hole()) continue;
    assign_attribute(object.as(), find_slot(object, only_public_attribute(roles[i])), given[i]);
  }
  if (Code* build = own_method(type, "BUILD"_sym)) call(build, {object}, Want::Sink);
  for (const Slot& slot : type->slots) {
    if (slot.owner != type || slot.attribute->initialiser.is_hole() || is_attribute_set(object.as(), slot)) continue;
    assign_attribute(object.as(), slot, call(slot.attribute->initialiser, {object}));
  }
  if (Code* tweak = own_method(type, "TWEAK"_sym)) call(tweak, {object}, Want::Sink);
  return object;
}

Value apply(Value object, Value operand, std::optional<Value> value) {
  std::vector<Type*> roles;
  ValueList given;
  const bool is_list = has_core_shape(operand, CoreType::List);
  for (Value part : is_list ? reify_all(operand.as<List>()) : std::span<const Value>(&operand, 1)) {
    part = decont(part);
    if (is_type_object(part) && type_of(part)->kind != TypeKind::Role) {
      throw_typed("X::Mixin::NotComposable", {{"target", object}, {"rolish", part}});
    }
    roles.push_back(is_type_object(part) ? type_of(part) : role_for_values(type_of(part)));
    given.push_back(is_type_object(part) ? value.value_or(Value::hole()) : part);
  }
  return change_type(object, roles, given);
}

Value but(Value object, Value operand, std::optional<Value> value) { return apply(copy_of(object), operand, value); }

Value does(Raw target, Value operand, std::optional<Value> value) {
  const Value object = decont(target.value);
  if (is_type_object(object)) throw_typed("X::Does::TypeObject", {{"type", object}});
  if (!is_shared(object)) return apply(object, operand, value);
  const Value result = but(object, operand, value);
  if (is_writable(target.value)) assign(target.value, result);
  return result;
}

constexpr Row kSubs[] = {
    {"infix:<but>", "(Mu $object, Mu $role, Mu :$value)", native<but>},
    {"infix:<does>", "(Mu \\object, Mu $role, Mu :$value)", native<does>},
};
const SubTable kSubTable{kSubs};

}  // namespace

Type* mixin_type(Type* base, std::span<Type* const> roles) {
  static std::map<std::pair<Type*, std::vector<Type*>>, Type*> known;
  Type*& cached = known[{base, {roles.begin(), roles.end()}}];
  if (cached != nullptr) return cached;
  std::string names;
  for (const Type* role : roles) names += (names.empty() ? "" : ",") + role->name->text;
  Type* type = new_type(intern(base->name->text + "+{" + names + "}"), TypeKind::Class);
  type->is_mixin = true;
  type->parents = {base->kind == TypeKind::Role ? pun(base) : nominal_type(base)};
  for (Type* role : roles) add_role(type, role);
  compose(type);
  return cached = type;
}

Value mix_in(Value object, std::span<Type* const> roles) {
  return change_type(is_shared(object) ? copy_of(object) : object, roles, {});
}

Object* rebox(Value value, Type* type) {
  Object* box = create_instance(type);
  if (value.is_small_int()) {
    static_cast<BoxedInt*>(box)->small = value.as_small_int();
  } else if (value.is_inline_num()) {
    static_cast<BoxedNum*>(box)->value = value.as_inline_num();
  } else if (const auto* text = try_as<Str>(value)) {
    share_text(static_cast<Str*>(box), text);
  } else if (const auto* number = try_as<BoxedInt>(value)) {
    static_cast<BoxedInt*>(box)->limbs.set(box, number->limbs.get());
    static_cast<BoxedInt*>(box)->small = int64_t{number->small};
  } else if (const auto* real = try_as<BoxedNum>(value)) {
    static_cast<BoxedNum*>(box)->value = real->value;
  } else if (const auto* ratio = try_as<Rat>(value)) {
    static_cast<Rat*>(box)->numerator.set(box, ratio->numerator.get());
    static_cast<Rat*>(box)->denominator.set(box, ratio->denominator.get());
  } else if (const auto* complex = try_as<Complex>(value)) {
    static_cast<Complex*>(box)->re = complex->re;
    static_cast<Complex*>(box)->im = complex->im;
  } else if (auto* list = try_as<List>(value)) {
    for (const Value element : reify_all(list)) append_element(static_cast<List*>(box), fetch(element));
  } else {
    throw_not_implemented(fmt::format("Giving a {} the type {}", type_of(value)->name->text, type->name->text));
  }
  return box;
}

}  // namespace katachi
