// Building up classes, and the other declarations that need little machinery. Roast: S12-class/inheritance.t
#include "runtime/meta/declare.h"

#include <algorithm>

#include "runtime/control/errors.h"
#include "runtime/core/str/str.h"
#include "runtime/meta/roles.h"
#include "runtime/meta/unimplemented.h"

namespace katachi {

void add_parent(Type* type, Type* parent) {
  if (parent == type) throw_typed("X::Inheritance::SelfInherit", {{"name", type->name->str}});
  refuse_if_unimplemented(parent);
  if (parent->kind == TypeKind::Role) parent = pun(parent);
  if (parent->kind != TypeKind::Class && parent->kind != TypeKind::Enum) {
    throw_typed("X::Inheritance::Unsupported", {{"child-typename", type->name->str}, {"parent", parent->object}});
  }
  if (!parent->is_composed) {
    throw_typed("X::Inheritance::NotComposed", {{"child-name", type->name->str}, {"parent-name", parent->name->str}});
  }
  if (type->is_composed) {
    throw_message(fmt::format("Parents cannot be added to class '{}' after it has been composed", type->name->text));
  }
  if (const Repr repr = parent->instance_shape->repr;
      (repr == Repr::Internal && !is_subtype(parent, core_type(CoreType::MetaObject))) || repr == Repr::Iterator) {
    throw_not_implemented(fmt::format("Inheriting from {}", parent->name->text));
  }
  if (std::ranges::count(type->parents, parent) != 0) {
    throw_message(fmt::format("Package '{}' already has parent '{}'", type->name->text, parent->name->text));
  }
  type->parents.push_back(parent);
}

void add_attribute(Type* type, Attribute* attribute) {
  if (type->is_composed) throw_not_implemented("Adding an attribute to a class that has been composed");
  if (std::ranges::count(type->attributes, attribute->name, &Attribute::name) != 0) {
    throw_message(
        fmt::format("Package '{}' already has an attribute named '{}'", type->name->text, attribute->name->text));
  }
  attribute->package = type;
  type->attributes.push_back(attribute);
}

void compose(Type* type) {
  if (type->kind != TypeKind::Class && type->kind != TypeKind::Enum) {
    type->is_composed = true;
    if (type->kind == TypeKind::Role) add_punning_methods(type);
    return;
  }
  if (type->role_info != nullptr) apply_roles(type);
  compose_class(type);
}

Type* make_subset(Symbol* name, Type* base, Value refinement) {
  if (base == nullptr) base = core_type(CoreType::Any);
  Type* subset = new_type(name, TypeKind::Subset);
  subset->base = base;
  subset->mro = base->mro;
  subset->instance_shape = base->instance_shape;
  subset->refinement = heap::pin(refinement);
  subset->is_composed = true;
  return subset;
}

}  // namespace katachi
