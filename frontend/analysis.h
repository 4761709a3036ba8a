// Scope analysis: which variables each function captures, and which may be written or rebound.
#pragma once

#include "frontend/ast.h"

namespace katachi::frontend {

// Analyses a function, and those inside it, once it has been parsed to its end. Does nothing the second time.
void analyse(ast::Function& function);

// The function as compile-time code and declarations see it: one pinned Code, closed over static places. The function
// must have been parsed to its end; subs that it calls need not have been.
Code* static_code(ast::Function& function);

// What a variable holds before its scope is entered.
Value static_place(ast::Variable& variable);

}  // namespace katachi::frontend
