// Roles: their composition into classes, and punning.
//
// A role's methods close over its parameters, so its body runs once for each class that does it. Its Attribute objects
// are shared by those classes.
#pragma once

#include "runtime/meta/declare.h"

namespace katachi {

// A member of a role, as made for one class.
struct ConcreteMember {
  RoleMember member;
  Code* code;  // pinned
  Type* role;
};

// Immortal.
struct RoleInfo {
  Code* body = nullptr;  // pinned; null until the declaration ends
  std::vector<RoleMember> members;
  std::vector<Type*> direct_roles;    // as given to add_role; a class has these too
  std::vector<Type*> declared_roles;  // the same, kept after composition
  std::vector<Type*> variants;        // if several roles share this one's name: all of them
  Type* group = nullptr;              // of such a role: the first, which the name stands for
  Type* variant = nullptr;            // of R[arguments]: the one that takes them
  Capture* arguments = nullptr;       // of R[arguments], whose Type::base is R. Pinned
  std::vector<Type*> instances;       // of R: each R[arguments] so far
  Type* pun = nullptr;
  std::vector<ConcreteMember> concrete;  // of a class: all that its roles offered, overridden or not
};

RoleInfo& role_info_of(Type* type);

// The declaration behind R or R[arguments].
Type* declaration_of(Type* role);
// The role of this name whose parameters take the arguments best.
Type* select_variant(Type* group, Arguments arguments);
// Makes a call on the role itself a call on its pun.
void add_punning_methods(Type* role);

// The class of the same name that does only this role.
Type* pun(Type* role);
// Gives a class that is being composed the members of its roles.
void apply_roles(Type* type);

// The method that `$object.Role::name` reaches in a class that does the role, or null.
Code* find_role_method(Type* type, Type* role, Symbol* name);

}  // namespace katachi
