#include "runtime/core/any/forward.h"

#include <algorithm>

#include "runtime/core/any/coerce.h"
#include "runtime/dispatch/call.h"
#include "runtime/dispatch/core_tables.h"

namespace katachi {

Value call_method_on(Symbol* name, Value invocant, Arguments arguments, size_t skip) {
  ArgumentBuilder builder;
  builder.add(invocant);
  builder.add_all(arguments, skip);
  return call_method(name, builder.finish());
}

Value call_method_with(Symbol* name, std::initializer_list<Value> positional, std::initializer_list<NamedValue> named) {
  ArgumentBuilder builder;
  for (const Value value : positional) builder.add(value);
  for (const auto& [key, value] : named) builder.add_named(intern(key), value);
  return call_method(name, builder.finish());
}

Value NamedArguments::take(const Symbol* name) {
  const std::vector<Symbol*>& names = arguments_.shape->names;
  const size_t index = std::ranges::find(names, name) - names.begin();
  if (index == names.size()) return Value::hole();
  taken_ |= place_bit(index);
  return decont(arguments_.values[arguments_.shape->positional + index]);
}

bool NamedArguments::take_flag(const Symbol* name) {
  const Value value = take(name);
  return !value.is_hole() && truthy(value);
}

void NamedArguments::reject_rest() const {
  const std::vector<Symbol*>& names = arguments_.shape->names;
  for (size_t i = 0; i < names.size(); ++i) {
    if ((taken_ & place_bit(i)) == 0)
      throw_message(fmt::format("Unexpected named argument '{}' passed", names[i]->text));
  }
}

Value core_symbol(Symbol* name) {
  if (const std::optional<Value> symbol = find_core_symbol(name)) return *symbol;
  throw_not_implemented("The core symbol " + name->text);
}

}  // namespace katachi
