// Making and inspecting nodes, with no knowledge of the source or of what is in scope.
//
// The parser uses a node's `name` to remember how it was written: a Pair that has one is a named argument in an
// argument list, a Call that has one applies the operator of that name, and a few others are named for their
// punctuation (a List made by `;`, the Constant `*`, a bare Block `{}`, the stub `...`). Where `name`
// is taken, as in a call, `label` does the same: for a signature literal, a loop's label as a term, `[;]` and
// PROCESS::.
#pragma once

#include <string_view>

#include "frontend/ast.h"

namespace katachi::frontend {

using Nodes = std::vector<ast::Node*>;

ast::Node* make_node(ast::Kind kind, uint32_t offset, Nodes kids = {}, uint16_t flags = 0);
ast::Node* named_node(ast::Kind kind, Symbol* name, uint32_t offset, Nodes kids = {});
ast::Node* constant_node(Value value, uint32_t offset);
ast::Node* string_node(std::string_view text, uint32_t offset);
ast::Node* int_node(int64_t number, uint32_t offset);
// One that is written out in the source.
ast::Node* number_node(Value number, uint32_t offset);
ast::Node* whatever_node(uint32_t offset);
ast::Node* variable_node(ast::Variable* variable, uint32_t offset, uint16_t flags = 0);
ast::Node* closure_node(ast::Function* function);
ast::Node* call_node(ast::Node* callee, uint32_t offset, const Nodes& arguments);
ast::Node* method_node(std::string_view name, uint32_t offset, Nodes invocant_and_arguments);
ast::Node* named_pair_node(std::string_view key, ast::Node* value, uint32_t offset);
// `my \variable = value`
ast::Node* initial_bind_node(ast::Variable* variable, ast::Node* value);

// A variable that no name leads to.
ast::Variable* hidden_variable(ast::Scope* scope, ast::Binding binding, Symbol* name = "$"_sym);
// Appends a raw positional parameter to a Block. Its signature is left to be finished.
Parameter& add_raw_parameter(ast::Node* block, ast::Variable* variable);

ast::Node* ungrouped(ast::Node* node);
bool is_whatever(ast::Node* node);
// Whether the node is a closure of that type, parenthesised or not.
bool is_closure_of(ast::Node* node, CoreType type);
// Whether assignment to it takes one item.
bool is_item_target(const ast::Node* node);
// The items of a comma list, or else the node alone.
Nodes items_of(ast::Node* node);
// The items of an expression as a call passes them: pairs are named, and `|` flattens.
Nodes as_arguments(ast::Node* expression);

// Whether the body is `...`.
bool is_stub(const ast::Function* function);
// Whether the body of a proto is {*}.
bool only_dispatches(const ast::Function* proto);

}  // namespace katachi::frontend
