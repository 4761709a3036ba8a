// A Type is what a type object stands for: its parents, roles, attributes and methods. Types are immortal.
//
// A class is built up and then composed, which fixes its C3 order and its layout. Methods may still be added later;
// that clears every cache that could hold the old answer.
#pragma once

#include <unordered_map>
#include <vector>

#include "runtime/object/container.h"
#include "runtime/object/symbol.h"

namespace katachi {

struct Code;
struct RoleInfo;

enum class TypeKind : uint8_t {
  Class,
  Role,
  Enum,
  Package,
  Subset,    // base, narrowed by refinement
  Definite,  // base:D or base:U
  Coercion,  // base(source)
  Native,    // int, num32, str, ...; base is the boxed type
};

enum class Definedness : uint8_t { Any, Defined, Undefined };

// Immortal. An attribute that a role declares is shared by every class that does the role.
struct Attribute {
  static constexpr int kNoSlot = -1;

  Symbol* name;  // with sigil and twigil: $!x
  Type* package;
  Descriptor* descriptor;  // of the value, or of the elements of an @ or % attribute
  bool has_accessor = false;
  bool is_rw = false;
  bool is_required = false;
  bool is_built = false;  // set by a named argument to .new
  // Called as a method to give the initial value; hole if there is none. Pinned.
  Value initialiser = Value::hole();
  // Its word in every instance that has it, unless a role or multiple inheritance makes that vary.
  int fixed_slot = kNoSlot;
  // Called with no arguments for the container of an @ or % attribute that is not a plain Array or Hash. Pinned.
  Value make_container = Value::hole();
  Value why_required = Value::hole();  // pinned
  Value meta_object = Value::hole();   // the Attribute that Raku code sees. Pinned

  struct TypeSite* accessor_checks = nullptr;  // of what is assigned through its accessor

  // Its type is a parameter of its role, so each class has a copy with a descriptor of its own.
  bool is_generic = false;
  const Attribute* original = nullptr;  // of such a copy

  char sigil() const { return name->text[0]; }
  bool is_aggregate() const { return sigil() == '@' || sigil() == '%'; }
  Symbol* short_name() const { return intern(std::string_view(name->text).substr(2)); }
};

enum class SlotKind : uint8_t { Boxed, RawInt, RawNum, Side };

// Where the instances of one class keep one attribute.
struct Slot {
  Attribute* attribute;
  Type* owner;     // the class that declared it, or that composed its role
  uint16_t index;  // a word of the object, or an index into its side slots
  SlotKind kind;
};

using MethodMap = std::unordered_map<const Symbol*, Code*>;

struct Type {
  Symbol* name;
  TypeKind kind;
  CoreType core = CoreType::None;
  Value object;  // the type object
  Shape* instance_shape;
  std::vector<Shape*> shapes;  // all that name this type

  std::vector<Type*> parents;
  std::vector<Type*> roles;  // done by this type itself, directly or through other roles
  std::vector<Attribute*> attributes;
  std::vector<Code*> method_order;  // as added; pinned
  MethodMap methods;
  MethodMap private_methods;
  bool is_composed = false;
  bool is_mixin = false;  // its own attributes go in side slots
  bool is_rw = false;     // so are all its accessors

  // Set by composition.
  std::vector<Type*> mro;
  std::vector<Slot> slots;  // parents first

  // Subset, Definite, Coercion, Native, and a parameterised type such as Array[Int] or Positional[Int].
  Type* base = nullptr;
  Type* parameter = nullptr;         // Coercion: the source type. Array[T]: T
  Value refinement = Value::hole();  // Subset: smartmatched against; pinned
  Definedness definedness = Definedness::Any;
  NativeKind native = NativeKind::None;

  RoleInfo* role_info = nullptr;      // see meta/roles.h
  Value stash = Value::hole();        // see meta/packages.h
  Value meta_object = Value::hole();  // its .HOW. Pinned

  // The flat method table, filled as names are looked up. Null records a miss.
  MethodMap resolved_methods;
  bool is_observed = false;  // some cache may depend on its methods
};

// Creates the core types. Their methods are set up name by name, on first use.
void initialise_core_types();

// Until it is composed, a type behaves as an empty heir of Any. `storage` is where its type object goes, if not new.
Type* new_type(Symbol* name, TypeKind kind, Object* storage = nullptr);
// Computes the C3 order, the layout and the accessors. Roles must have been applied (see meta/roles.h).
// Composing again, as `augment` and `.^compose` do, takes in new methods.
void compose_class(Type* type);

// Whether `type` is, inherits from or does `wanted`, a class or a role.
bool is_subtype(const Type* type, const Type* wanted);
// Call after changing the parents or roles of a type that was composed.
void forget_subtypes();
inline bool is_a(Value value, CoreType wanted) { return is_subtype(type_of(value), core_type(wanted)); }
// The full check, for any kind of type. A subset runs Raku code.
bool type_accepts(const Type* wanted, Value value);
// Whether type_accepts gives one answer for all values of a shape.
bool is_decided_by_shape(const Type* wanted);
// The class or role beneath any subset, smiley, coercion or native type.
Type* nominal_type(Type* type);

// One type for each distinct argument.
Type* definite_type(Type* base, Definedness definedness);
Type* coercion_type(Type* target, Type* source);
// Array[T], Hash[T], Positional[T], ...
Type* parameterised_type(Type* base, Type* parameter);
// int, int8, uint16, num, str, ...; null for any other name.
Type* find_native_type(std::string_view name);
// Converts a value as the type `Target(Source)` does. May run Raku code.
Value coerce(Type* target, Value value);

}  // namespace katachi
