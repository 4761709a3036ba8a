// What declarations do. The parser and the metaobject protocol both call these; each throws the typed exception that
// Rakudo does when the declaration is wrong.
#pragma once

#include "runtime/dispatch/code.h"
#include "runtime/object/type.h"

namespace katachi {

struct Parameter;

// A role given as a parent is punned.
void add_parent(Type* type, Type* parent);
void add_attribute(Type* type, Attribute* attribute);
// Takes effect when `type`, a class or a role, is composed.
void add_role(Type* type, Type* role);
// `handles`: delegates what `specification` names (a name, a list, pairs, a type or *) to the attribute.
void add_delegation(Type* type, Attribute* attribute, Value specification);
// The same, to what a method returns.
void add_delegation(Type* type, Symbol* method, Value specification);
// Applies the roles, then composes the class.
void compose(Type* type);

enum class MemberKind : uint8_t { Method, PrivateMethod, MultiMethod, Proto, Initialiser, AttributeType, Role };

// Something in a role that closes over the role's parameters. The Code of a Role returns one that it does, or a parent.
struct RoleMember {
  MemberKind kind;
  Symbol* name;
  Attribute* attribute = nullptr;  // of an Initialiser, or of an AttributeType, whose Code returns the type
  bool is_stub = false;            // the body is `...`
};

// Ends the declaration of a role. `body` is called for each composition with the class and then the role's arguments,
// and returns a List with one Code for each member.
void define_role(Type* role, Code* body, std::vector<RoleMember> members);
// Another role of the same name as `group`, which is chosen by its parameters.
Type* new_role_variant(Type* group);
// `Type[arguments]`, for a role or for a core container type.
Type* parameterise(Type* type, Arguments arguments);

// `values` is a list of names or pairs. Fills the new type's stash with its values.
Type* make_enum(Symbol* name, Type* base, Value values, std::span<Type* const> roles = {});
// The values, in order.
std::span<const Value> enum_values(Type* type);
// `refinement` is a hole if there is no `where`.
Type* make_subset(Symbol* name, Type* base, Value refinement);

// The objects that traits and introspection see.
Value meta_object_of(Type* type);
Value meta_object_of(Attribute* attribute);
Value meta_object_of(const Parameter* parameter);
// `code` has the signature, and is null for a sub-signature.
Value meta_object_of(const Signature* signature, Code* code);
// Gives a type a metaobject of that class.
void set_meta_class(Type* type, Type* meta_class);
void add_meta_method(Type* type, Symbol* name, Code* method);
Symbol* anonymous_type_name();

}  // namespace katachi
