#pragma once

#include "frontend/ast.h"

namespace katachi::frontend {

// Parses a whole file as a function of no arguments, running its declarations and BEGIN-time code. `outer` is the scope
// that an EVAL appears in, or null; the unit's own scope is static if it is null. Throws a typed Raku exception with a
// position if the source is wrong or uses something that is not implemented.
ast::Function* parse_unit(const SourceFile& file, ast::Scope* outer);

}  // namespace katachi::frontend
