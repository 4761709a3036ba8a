// Loading modules, each once, and what they offer to import.
#pragma once

#include "frontend/ast.h"

namespace katachi::frontend {

struct Export {
  ast::Variable* variable;
  Symbol* tag;
};

// Immortal.
struct Module {
  std::vector<Export> exports;
  // The unit's own package EXPORT, in which it may have made tags by hand; or null.
  Type* export_package = nullptr;
  ast::Variable* export_sub = nullptr;
  ast::Scope* scope = nullptr;
};

// Compiles and runs it, the first time. Null if there is no such module.
const Module* load_module(const std::string& name);
// Parses a module's source, and fills in what it offers.
ast::Function* parse_module(const SourceFile& file, Module& module);

// A variable outside any scope that always has this value or place.
ast::Variable* fixed_variable(Symbol* name, Value place);
// Those offered under one of the tags, which may be ALL, or under MANDATORY.
std::vector<ast::Variable*> exported_variables(const Module& module, std::span<Symbol* const> tags);
bool offers_tag(const Module& module, const Symbol* tag);

}  // namespace katachi::frontend
