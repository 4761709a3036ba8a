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
// The same as a closure captures it: in a cell, if the variable is rebound.
Value static_holder(ast::Variable& variable);

// Whether each closure of the function has a copy of its own of the variable.
bool is_state_of(const ast::Function& function, const ast::Variable& variable);
// What a Pad node shows, innermost first.
std::vector<ast::Variable*> visible_variables(const ast::Node& pad);

}  // namespace katachi::frontend
