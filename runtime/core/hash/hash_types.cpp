// The types Hash[T] and Hash[T,K].
#include <algorithm>
#include <map>

#include "runtime/core/hash/hash.h"
#include "runtime/core/list/operands.h"

namespace katachi {
namespace {

// By the types of their values and keys.
std::map<std::pair<Type*, Type*>, Type*> object_hash_types;

}  // namespace

Type* hash_type_for(const Descriptor* descriptor) {
  Type* hash = core_type(CoreType::Hash);
  if (descriptor->key_type == nullptr) return descriptor->type ? parameterised_type(hash, descriptor->type) : hash;
  Type* values = descriptor->type ? descriptor->type : core_type(CoreType::Any);
  Type*& type = object_hash_types[{values, descriptor->key_type}];
  if (type == nullptr) {
    type = new_type(intern(fmt::format("Hash[{},{}]", values->name->text, descriptor->key_type->name->text)),
                    TypeKind::Class);
    type->base = hash;
    type->parameter = values;
    type->parents = {parameterised_type(hash, values)};
    compose_class(type);
  }
  return type;
}

Type* key_type_of(const Type* type) {
  const auto found =
      std::ranges::find_if(object_hash_types, [type](const auto& entry) { return entry.second == type; });
  return found == object_hash_types.end() ? nullptr : found->first.second;
}

}  // namespace katachi
