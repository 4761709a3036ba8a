#include "runtime/control/dynamics.h"

#include <unordered_map>

#include "runtime/dispatch/core_tables.h"

namespace katachi {
namespace {

std::unordered_map<const Symbol*, Value> process_variables;

DynamicVariable* create(Symbol* name) {
  name->dynamic = new DynamicVariable{Value::hole(), name};
  heap::add_root(&name->dynamic->binding);
  return name->dynamic;
}

std::vector<DynamicVariable*>& registry() {
  static std::vector<DynamicVariable*> all{create("CATCH"_sym), create("CONTROL"_sym)};
  return all;
}

}  // namespace

std::span<DynamicVariable* const> all_dynamic_variables() { return registry(); }

DynamicVariable* dynamic_variable(Symbol* name) {
  if (name->dynamic == nullptr) registry().push_back(create(name));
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
