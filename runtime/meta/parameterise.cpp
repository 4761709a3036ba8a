// Type[arguments], and the choice among roles of one name.
// Roast: S14-roles/parameterized-basic.t, S09-typed-arrays/arrays.t
#include <algorithm>

#include "runtime/core/any/compare.h"
#include "runtime/core/buf/blob.h"
#include "runtime/core/hash/hash.h"
#include "runtime/core/list/operands.h"
#include "runtime/dispatch/multi.h"
#include "runtime/meta/meta_objects.h"
#include "runtime/meta/roles.h"
#include "runtime/meta/unimplemented.h"
#include "runtime/object/methods.h"

namespace katachi {
namespace {

bool are_same_arguments(Arguments a, Arguments b) {
  return a.shape == b.shape &&
         std::ranges::equal(a.all(), b.all(), [](Value x, Value y) { return is_identical(decont(x), decont(y)); });
}

Type* parameterise_role(Type* role, Arguments arguments) {
  RoleInfo& info = role_info_of(role);
  for (Type* known : info.instances) {
    if (are_same_arguments(known->role_info->arguments->arguments(), arguments)) return known;
  }
  ValueList values;
  for (const Value value : arguments.all()) values.push_back(fetch(value));
  std::string names;
  for (const Value value : arguments.positional())
    names += (names.empty() ? "" : ",") + type_of(fetch(value))->name->text;
  Type* variant = select_variant(role, arguments);
  Type* instance = new_type(intern(role->name->text + "[" + names + "]"), TypeKind::Role);
  instance->base = role;
  instance->roles = variant->roles;
  instance->roles.push_back(variant);
  role_info_of(instance).variant = variant;
  if (arguments.shape == call_shape(1) && is_type_object(values[0])) instance->parameter = type_of(values[0]);
  instance->is_composed = true;
  role_info_of(instance).arguments = heap::pin(Capture::from({values.data(), arguments.shape}));
  add_punning_methods(instance);
  return info.instances.emplace_back(instance);
}

}  // namespace

// Its body's first parameter is the class.
Type* select_variant(Type* group, Arguments arguments) {
  const RoleInfo& info = role_info_of(group);
  if (info.variants.empty()) return group;
  ArgumentBuilder builder;
  builder.add(any());
  builder.add_all(arguments);
  const Arguments all = builder.finish();
  std::vector<Type*> defined;
  std::ranges::copy_if(info.variants, std::back_inserter(defined), &Type::is_composed);
  auto* dispatcher = new Dispatcher;
  for (Type* variant : defined) dispatcher->candidates.push_back(role_info_of(variant).body->info);
  for (const uint16_t index : find_case(*dispatcher, all).candidates) {
    if (can_bind(role_info_of(defined[index]).body, all)) return defined[index];
  }
  throw_typed("X::Role::Parametric::NoSuchCandidate", {{"role", group->object}});
}

Type* new_role_variant(Type* group) {
  std::vector<Type*>& variants = role_info_of(group).variants;
  if (variants.empty()) variants.push_back(group);
  Type* variant = variants.emplace_back(new_type(group->name, TypeKind::Role));
  role_info_of(variant).group = group;
  variant->roles = {group};
  return variant;
}

Type* parameterise(Type* type, Arguments arguments) {
  if (type->kind == TypeKind::Role && type->core == CoreType::None) return parameterise_role(type, arguments);
  if (Code* own = type->meta_object.is_hole() ? nullptr : find_method(type_of(type->meta_object), "parameterize"_sym);
      own != nullptr && !own->info->is_built_in()) {
    ArgumentBuilder builder;
    builder.add(type->meta_object);
    builder.add(type->object);
    builder.add_all(arguments);
    return type_of(decont(call(own, builder.finish())));
  }
  refuse_if_unimplemented(type);
  if (type->core == CoreType::Rational)
    return parameterise_role(type_of(find_core_symbol("Rational::Parametric"_sym).value_or(nil())), arguments);
  const bool is_hash = type->core == CoreType::Hash;
  const bool is_blob = type->core == CoreType::Blob || type->core == CoreType::Buf;
  const bool is_container = is_hash || is_blob || type->core == CoreType::Array ||
                            type->core == CoreType::NativeArray ||
                            (type->kind == TypeKind::Class && type->instance_shape->repr == Repr::QuantHash);
  if (type->kind != TypeKind::Role && !is_container) {
    throw_typed("X::NotParametric", {{"type", type->object}});
  }
  const std::span<const Value> operands = operands_of(arguments);
  const auto is_type = [](Value operand) { return is_type_object(fetch(operand)); };
  if (operands.empty() || operands.size() > (is_hash || type->kind == TypeKind::Role ? 2 : 1) ||
      !std::ranges::all_of(operands, is_type)) {
    throw_not_implemented(fmt::format("Parameterising {} with these arguments", type->name->text));
  }
  if (is_blob) return sized_blob_type(type, type_of(fetch(operands[0])));
  // A core role is told only the type of its values.
  if (!is_hash || operands.size() == 1) return parameterised_type(type, type_of(fetch(operands[0])));
  const Descriptor descriptor{.type = type_of(fetch(operands[0])), .key_type = type_of(fetch(operands[1]))};
  return hash_type_for(&descriptor);
}

}  // namespace katachi
