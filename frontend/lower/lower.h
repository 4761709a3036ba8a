#pragma once

#include "frontend/ast.h"
#include "ir/ir.h"
#include "runtime/dispatch/build_plan.h"

namespace katachi::frontend {

// Both results are immortal.
ir::Function* lower_function(ast::Function& function);
// The routine that carries out a build plan. Its CodeInfo is new.
ir::Function* lower_constructor(const BuildPlan& plan);

}  // namespace katachi::frontend
