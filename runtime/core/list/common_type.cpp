// The type that all of a list's elements have. Roast: S32-list/are.t
#include "runtime/core/list/operands.h"

namespace katachi {
namespace {

// Each class in the C3 order, followed by the roles that it does itself.
Value narrowest_type(Value self) {
  std::vector<const Type*> common;
  const Type* last = nullptr;
  for_each_value(require_finite(iterator_of(self), ".are"), [&](Value item) {
    const Type* type = type_of(item);
    if (last == nullptr) {
      for (const Type* ancestor : type->mro) {
        common.push_back(ancestor);
        common.insert(common.end(), ancestor->roles.begin(), ancestor->roles.end());
      }
    }
    if (std::exchange(last, type) != type)
      std::erase_if(common, [type](const Type* one) { return !is_subtype(type, one); });
  });
  return common.empty() ? nil() : common[0]->object;
}

Value are_all(Value self, Value type) {
  int64_t index = 0;
  Iterator* items = require_finite(iterator_of(self), ".are");
  for (Value item; !(item = items->pull(Want::Value)).is_end(); ++index) {
    if (type_accepts(type_of(type), item.bare())) continue;
    return failure_saying(fmt::format("Expected '{}' but got '{}' in element {}", type_of(type)->name->text,
                                      type_of(item)->name->text, index));
  }
  return make_bool(true);
}

constexpr Row kMethods[] = {
    {"are", "(Any:)", native<narrowest_type>},
    {"are", "(Any: Mu:U $type)", native<are_all>},
};
const MethodTable kMethodTable{CoreType::Any, kMethods};

}  // namespace
}  // namespace katachi
