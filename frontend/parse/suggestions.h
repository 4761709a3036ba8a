// Names that an undeclared one may be a slip for.
#pragma once

#include "frontend/ast.h"

namespace katachi {
struct List;
}

namespace katachi::frontend {

// The few that are closest to `name`, among those visible from the scope and, for a routine, the core ones.
List* similar_names(std::string_view name, const ast::Scope* scope);

}  // namespace katachi::frontend
