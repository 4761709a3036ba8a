// Dynamic variables are shallow-bound: each name has one slot that holds its innermost binding, and a scope that
// declares the name saves the slot and restores it when it is left. A lookup is one load, however deep the stack.
#pragma once

#include <span>

#include "runtime/object/symbol.h"

namespace katachi {

// Immortal.
struct DynamicVariable {
  Value binding;  // a place, or a hole
  Symbol* name;
};

DynamicVariable* dynamic_variable(Symbol* name);
// In order of creation. The first are the lists of handlers, by HandlerKind.
std::span<DynamicVariable* const> all_dynamic_variables();

// The place bound to a name such as $*OUT, by a caller or by the process; or a hole.
Value find_dynamic(Symbol* name);
// Binds a name for the whole process.
void set_process_variable(Symbol* name, Value place);

}  // namespace katachi
