// WhateverCode: an operation on `*` is a function of it.
#include <algorithm>

#include "frontend/parse/unit_parser.h"

namespace katachi::frontend {
namespace {

// Two pairs of parentheses make an ordinary value of it.
bool is_shielded(const Node* node) { return node->kind == Kind::Group && node->kids[0]->kind == Kind::Group; }

bool is_hyper_whatever(Node* node) { return ungrouped(node)->name == "**"_sym && !is_shielded(node); }

}  // namespace

// Returns `node`, or a closure of it if any of those `count` kids is a `*` or such a closure.
Node* UnitParser::curry(Node* node, size_t first, size_t count, Curries which) {
  const std::span<Node*> operands = std::span(node->kids).subspan(first, count);
  const auto is_star = [&](Node* operand) {
    return which != Curries::Closures && !is_shielded(operand) && (is_whatever(operand) || is_hyper_whatever(operand));
  };
  const auto is_curried = [&](Node* operand) {
    return which != Curries::Stars && !is_shielded(operand) && is_closure_of(operand, CoreType::WhateverCode);
  };
  if (std::ranges::none_of(operands, is_star) && std::ranges::none_of(operands, is_curried)) return node;

  const bool is_hyper = std::ranges::any_of(operands, is_hyper_whatever);
  Node* body = make_node(Kind::Block, node->offset, {node});
  body->scope = new_inner_scope();
  for (Node*& operand : operands) {
    body->offset = std::min(body->offset, operand->offset);
    if (is_star(operand)) {
      operand = variable_node(hidden_variable(body->scope, Binding::Raw), operand->offset);
      add_raw_parameter(body, operand->variable);
    } else if (is_curried(operand)) {
      const Node* inner = ungrouped(operand)->function->body;
      for (const ast::Param& param : inner->params) {
        body->scope->variables.emplace_back(param.variable)->scope = body->scope;
        add_raw_parameter(body, param.variable);
      }
      operand = inner->kids[0];
    }
  }
  Node* closure = closure_node(make_function(body, CoreType::WhateverCode));
  return is_hyper ? core_call("HYPER_WHATEVER", node->offset, {closure}) : closure;
}

}  // namespace katachi::frontend
