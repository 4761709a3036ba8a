// Questions about the syntax tree that scope analysis and lowering both ask.
#pragma once

#include "frontend/ast.h"

namespace katachi::frontend {

inline ast::Node& without_parentheses(ast::Node& node) {
  ast::Node* inner = &node;
  while (inner->kind == ast::Kind::Group) inner = inner->kids[0];
  return *inner;
}

// In a positional subscript, the body of such a closure (`*-1`) runs inline with the size for each parameter.
inline bool is_whatever_code(const ast::Node& node) {
  return node.kind == ast::Kind::Closure && node.function->info->type == CoreType::WhateverCode;
}

// The routine that a call is sure to reach, or null.
inline const CodeInfo* known_callee(const ast::Node& callee) {
  if (callee.kind == ast::Kind::Constant) {
    const Code* code = try_as<Code>(callee.value);
    return code ? code->info : nullptr;
  }
  const ast::Variable* variable = callee.kind == ast::Kind::Variable ? callee.variable : nullptr;
  if (variable == nullptr) return nullptr;
  return variable->proto ? variable->proto->info : variable->routine ? variable->routine->info : nullptr;
}

// Whether a block's parameter must be given a container, if its argument has one.
inline bool wants_place(const ast::Node& block, size_t index) {
  if (block.signature == nullptr || index >= block.params.size()) return false;
  const Parameter& parameter = block.signature->parameters[index];
  const ast::Variable* variable = block.params[index].variable;
  return parameter.passing == Passing::Rw || (parameter.keeps_container() && variable && variable->may_be_written);
}

// Lives outside any frame, at one address.
inline bool is_static(const ast::Variable& variable) {
  return variable.scope->is_static && (variable.is_captured || variable.routine || variable.proto);
}

// Reached through a BindingCell, so that every function that uses it sees `:=`.
inline bool is_indirect(const ast::Variable& variable) { return variable.is_rebound && variable.is_captured; }

}  // namespace katachi::frontend
