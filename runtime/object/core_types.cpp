// Creates the core types from core_types.def.
#include "runtime/core/num/number.h"
#include "runtime/object/methods.h"

namespace katachi {

std::array<BoxedInt, 2> bool_objects;

namespace {

struct CoreTypeRow {
  const char* name;
  TypeKind kind;
  CoreType parent;
  Repr repr;
  uint16_t payload_words;
  uint64_t raw_mask;
  std::array<CoreType, 3> roles;  // ends at the first Mu
};

using enum CoreType;
constexpr CoreTypeRow kRows[] = {
#define CLASS(id, name, parent, repr, words, raw, ...) \
  {name, TypeKind::Class, parent, Repr::repr, words, raw, {__VA_ARGS__}},
#define ROLE(id, name, ...) {name, TypeKind::Role, Any, Repr::Opaque, 0, 0, {__VA_ARGS__}},
#include "runtime/object/core_types.def"
};

void lay_out(size_t index) {
  const CoreTypeRow& row = kRows[index];
  Shape& shape = shape_arena[index];
  if (row.payload_words == 0 && index != 0) {
    shape = *core_shape(row.parent);
  } else {
    shape.words = 1 + std::max<uint16_t>(1, row.payload_words);
    shape.raw_mask = row.raw_mask;
  }
  shape.repr = row.repr;
  shape.set_flags(0);
}

void create(size_t index) {
  const CoreTypeRow& row = kRows[index];
  Shape& shape = shape_arena[index];
  Type* type = shape.type = new_type(intern(row.name), row.kind, &core_type_objects[index]);
  type->core = static_cast<CoreType>(index);
  type->instance_shape = &shape;
  type->shapes.push_back(&shape);
  type->is_composed = true;
  if (index != 0) {
    Type* parent = core_type(row.parent);
    if (row.kind == TypeKind::Class) type->parents = {parent};
    type->mro = {type};
    type->mro.insert(type->mro.end(), parent->mro.begin(), parent->mro.end());
  } else {
    type->mro = {type};
  }
  for (const CoreType id : row.roles) {
    if (id == Mu) break;
    const Type* role = type->roles.emplace_back(core_type(id));
    type->roles.insert(type->roles.end(), role->roles.begin(), role->roles.end());
  }
  update_shape_flags(type);
}

// An allomorph is a number as well as a Str.
void add_numeric_parent(CoreType allomorph, CoreType number) {
  Type* type = core_type(allomorph);
  type->parents.push_back(core_type(number));
  type->mro.insert(type->mro.end() - std::ssize(core_type(Cool)->mro), core_type(number));
}

}  // namespace

void initialise_core_types() {
  // Naming a type allocates a Str, so every layout comes before any type.
  for (size_t index = 0; index < kCoreTypeCount; ++index) lay_out(index);
  for (size_t index = 0; index < kCoreTypeCount; ++index) create(index);
  add_numeric_parent(IntStr, Int);
  add_numeric_parent(NumStr, Num);
  add_numeric_parent(RatStr, CoreType::Rat);
  add_numeric_parent(ComplexStr, CoreType::Complex);
  forget_subtypes();
  for (const int truth : {0, 1}) {
    BoxedInt& object = bool_objects[truth];
    change_shape(&object, core_shape(Bool));
    object.gc_state = GcState::Immortal;
    object.small = truth;
  }
}

}  // namespace katachi
