// The frontend as the runtime and the command see it.
#pragma once

#include "frontend/ast.h"
#include "runtime/control/compiler.h"

namespace katachi::frontend {

// Makes the frontend the runtime's compiler.
void install_compiler();

// Parses and analyses a program. Its static_code runs it.
ast::Function* compile_unit(const SourceFile& file);

// Told of each function as it is lowered, for --dump=ir.
inline void (*lowering_observer)(const ir::Function& function) = nullptr;

}  // namespace katachi::frontend
