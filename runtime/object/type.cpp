// Making types, and checking values against them.
#include "runtime/object/type.h"

#include <algorithm>
#include <map>

#include "runtime/control/errors.h"
#include "runtime/core/any/coerce.h"
#include "runtime/dispatch/call.h"
#include "runtime/object/methods.h"
#include "runtime/support/memo.h"

namespace katachi {
namespace {

Memo<bool, 9> recent_subtypes;

// A type that stands for a constraint on `base`, and answers method calls as that does.
Type* new_constraint_type(const std::string& name, TypeKind kind, Type* base) {
  Type* type = new_type(intern(name), kind);
  type->base = base;
  type->mro = base->mro;
  type->instance_shape = base->instance_shape;
  type->is_composed = true;
  return type;
}

// Array[Int] is a Positional[Int], and so a Positional[Cool].
bool matches_parameterised(const Type* type, const Type* wanted) {
  const auto found = std::ranges::find_if(type->mro, [](const Type* t) { return t->parameter != nullptr; });
  return found != type->mro.end() && is_subtype(type, wanted->base) &&
         is_subtype(nominal_type((*found)->parameter), nominal_type(wanted->parameter));
}

struct NativeRow {
  std::string_view name;
  NativeKind kind;
  CoreType boxed;
};
constexpr NativeRow kNatives[] = {
    {"int", NativeKind::Int64, CoreType::Int},     {"int64", NativeKind::Int64, CoreType::Int},
    {"int32", NativeKind::Int32, CoreType::Int},   {"int16", NativeKind::Int16, CoreType::Int},
    {"int8", NativeKind::Int8, CoreType::Int},     {"uint", NativeKind::UInt64, CoreType::Int},
    {"uint64", NativeKind::UInt64, CoreType::Int}, {"uint32", NativeKind::UInt32, CoreType::Int},
    {"uint16", NativeKind::UInt16, CoreType::Int}, {"uint8", NativeKind::UInt8, CoreType::Int},
    {"byte", NativeKind::UInt8, CoreType::Int},    {"num", NativeKind::Num64, CoreType::Num},
    {"num64", NativeKind::Num64, CoreType::Num},   {"num32", NativeKind::Num32, CoreType::Num},
    {"str", NativeKind::Str, CoreType::Str},
};

}  // namespace

Type* new_type(Symbol* name, TypeKind kind, Object* storage) {
  auto* type = new Type{.name = name, .kind = kind};
  Shape* shape = new_shape();
  *shape = {.type = type, .repr = Repr::TypeObject, .words = 2};
  shape->set_flags(kTypeObject | kPlainTruth);
  type->shapes = {shape};
  Object* object = storage ? storage : new Object{};
  change_shape(object, shape);
  object->gc_state = GcState::Immortal;
  type->object = object;
  if (storage == nullptr) type->mro = {type, core_type(CoreType::Any), core_type(CoreType::Mu)};
  return type;
}

bool is_subtype(const Type* type, const Type* wanted) {
  if (type == wanted) return true;
  const auto search = [=] {
    const bool is_role = wanted->kind == TypeKind::Role;
    for (const Type* ancestor : type->mro) {
      if (ancestor == wanted || (is_role && std::ranges::count(ancestor->roles, wanted) != 0)) return true;
    }
    return is_role && wanted->parameter != nullptr && matches_parameterised(type, wanted);
  };
  return type->is_composed && type->kind != TypeKind::Role && type->mro.size() > 1
             ? recent_subtypes.get(type, wanted, search)
             : search();
}

void forget_subtypes() { recent_subtypes.clear(); }

bool type_accepts(const Type* wanted, Value value) {
  switch (wanted->kind) {
    case TypeKind::Subset:
      return type_accepts(wanted->base, value) &&
             (wanted->refinement.is_hole() || type_of(value) == wanted || smartmatch(value, wanted->refinement));
    case TypeKind::Definite:
      return is_type_object(value) == (wanted->definedness == Definedness::Undefined) &&
             type_accepts(wanted->base, value);
    case TypeKind::Coercion: return type_accepts(wanted->base, value) || type_accepts(wanted->parameter, value);
    case TypeKind::Native: return type_of(value) == wanted || type_accepts(wanted->base, value);
    default: return is_subtype(type_of(value), wanted);
  }
}

bool is_decided_by_shape(const Type* wanted) {
  if (wanted->kind == TypeKind::Definite) return is_decided_by_shape(wanted->base);
  return wanted->kind != TypeKind::Subset && wanted->kind != TypeKind::Coercion && wanted->kind != TypeKind::Native;
}

Type* nominal_type(Type* type) {
  while (type->kind >= TypeKind::Subset) type = type->base;
  return type;
}

Type* definite_type(Type* base, Definedness definedness) {
  if (definedness == Definedness::Any) return base;
  static std::map<std::pair<Type*, Definedness>, Type*> known;
  Type*& type = known[{base, definedness}];
  if (type == nullptr) {
    const char* smiley = definedness == Definedness::Defined ? ":D" : ":U";
    type = new_constraint_type(base->name->text + smiley, TypeKind::Definite, base);
    type->definedness = definedness;
  }
  return type;
}

Type* coercion_type(Type* target, Type* source) {
  static std::map<std::pair<Type*, Type*>, Type*> known;
  Type*& type = known[{target, source}];
  if (type == nullptr) {
    type = new_constraint_type(target->name->text + "(" + source->name->text + ")", TypeKind::Coercion, target);
    type->parameter = source;
  }
  return type;
}

Type* parameterised_type(Type* base, Type* parameter) {
  static std::map<std::pair<Type*, Type*>, Type*> known;
  Type*& type = known[{base, parameter}];
  if (type != nullptr) return type;
  type = new_type(intern(base->name->text + "[" + parameter->name->text + "]"), base->kind);
  type->base = base;
  type->parameter = parameter;
  if (base->kind == TypeKind::Role) {
    type->roles = {base};
    type->is_composed = true;
  } else {
    type->parents = {base};
    compose_class(type);
  }
  return type;
}

Type* find_native_type(std::string_view name) {
  static std::array<Type*, std::size(kNatives)> made;
  const auto* row = std::ranges::find(kNatives, name, &NativeRow::name);
  if (row == std::end(kNatives)) return nullptr;
  Type*& type = made[row - kNatives];
  if (type == nullptr) {
    type = new_constraint_type(std::string(name), TypeKind::Native, core_type(row->boxed));
    type->native = row->kind;
  }
  return type;
}

Value coerce(Type* target, Value value) {
  if (type_accepts(target, value)) return value;
  Type* nominal = nominal_type(target);
  Value result = Value::hole();
  if (find_method(type_of(value), nominal->name) != nullptr) {
    result = call_method(nominal->name, {value});
  } else if (find_method(nominal, "COERCE"_sym) != nullptr) {
    result = call_method("COERCE"_sym, {nominal->object, value});
  } else if (const Code* constructor = find_method(nominal, "new"_sym);
             constructor != nullptr && constructor->info->primitive != Primitive::Construct) {
    result = call_method("new"_sym, {nominal->object, value});
  }
  if (!result.is_hole() && (type_accepts(target, result) || repr_of(result) == Repr::Failure)) return result;
  throw_typed("X::Coerce::Impossible", {{"target-type", target->object}, {"from-type", type_of(value)->object}});
}

}  // namespace katachi
