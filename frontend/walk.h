// Questions about the syntax tree that scope analysis and lowering both ask.
#pragma once

#include <algorithm>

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

// Not looking into closures, whose use of it makes it captured.
inline bool mentions(const ast::Node* node, const ast::Variable* variable) {
  if (node == nullptr) return false;
  const auto does = [&](const ast::Node* kid) { return mentions(kid, variable); };
  return node->variable == variable || std::ranges::any_of(node->kids, does) ||
         (node->scope != nullptr && node->kind == ast::Kind::Block &&
          std::ranges::any_of(node->scope->phasers, does, &ast::Phaser::body));
}

inline bool is_regex(ast::Node& node) {
  const ast::Node& inner = without_parentheses(node);
  return inner.kind == ast::Kind::Closure && inner.function->info->type == CoreType::Regex;
}

inline bool is_core_call(const ast::Node& node, const Symbol* name) {
  const bool is_direct = node.kind == ast::Kind::Call && node.kids[0]->kind == ast::Kind::Constant;
  const CodeInfo* callee = is_direct ? known_callee(*node.kids[0]) : nullptr;
  return callee != nullptr && callee->name == name && callee->is_built_in();
}

inline bool is_smartmatch(const ast::Node& call) {
  const auto is_plain = [](const ast::Node* kid) {
    return kid->kind != ast::Kind::Named && kid->kind != ast::Kind::Flatten;
  };
  return is_core_call(call, "infix:<~~>"_sym) && call.kids.size() == 3 && std::ranges::all_of(call.kids, is_plain);
}

inline bool has_loop_phasers(const ast::Node& body) {
  using enum ast::PhaserKind;
  return body.scope != nullptr && std::ranges::any_of(body.scope->phasers, [](const ast::Phaser& phaser) {
           return phaser.kind == First || phaser.kind == Next || phaser.kind == Last;
         });
}

// The function whose own code and arguments a node such as `callsame` needs, or null.
inline ast::Function* owner_of(const ast::Node& node, ast::Function& function) {
  switch (node.kind) {
    case ast::Kind::Defer:
    case ast::Kind::NextCallee: return function.dispatched;
    case ast::Kind::CurrentRoutine: return node.has(ast::kOwnScopeOnly) ? &function : function.enclosing_routine;
    case ast::Kind::Redispatch:
    case ast::Kind::ProtoDispatch: return function.enclosing_routine;
    default: return nullptr;
  }
}

// Lives outside any frame, at one address.
inline bool is_static(const ast::Variable& variable) {
  return variable.scope->is_static && (variable.is_captured || variable.routine || variable.proto);
}

// Reached through a BindingCell, so that every function that uses it sees `:=`.
inline bool is_indirect(const ast::Variable& variable) { return variable.is_rebound && variable.is_captured; }

}  // namespace katachi::frontend
