#include "runtime/control/dynamics.h"

#include <unordered_map>

#include "runtime/dispatch/core_tables.h"

namespace katachi {
namespace {

std::unordered_map<const Symbol*, Value> process_variables;

}  // namespace

DynamicVariable* dynamic_variable(Symbol* name) {
  if (name->dynamic == nullptr) {
    name->dynamic = new DynamicVariable{Value::hole(), name};
    heap::add_root(&name->dynamic->binding);
  }
  return name->dynamic;
}

Value find_dynamic(Symbol* name) {
  if (name->dynamic != nullptr && !name->dynamic->binding.is_hole()) return name->dynamic->binding;
  auto found = process_variables.find(name);
  if (found == process_variables.end()) {
    const Value built_in = find_core_symbol(name).value_or(Value::hole());
    found = process_variables.emplace(name, built_in).first;
  }
  return found->second;
}

void set_process_variable(Symbol* name, Value place) { process_variables[name] = heap::pin(place); }

}  // namespace katachi
