// Declaring several variables at once, and binding to several that exist.
#include <algorithm>

#include "frontend/parse/unit_parser.h"

namespace katachi::frontend {

// my ($a, $b): a signature if it is bound to, and otherwise a list of new variables.
Node* UnitParser::parse_list_declaration(Declarator declarator, TypeRef type) {
  const uint32_t offset = pos_++;
  Node* node = make_node(Kind::BindSignature, offset);
  parse_signature(node);
  expect_closer(")", "declaration");
  const std::vector<Trait> traits = parse_traits();
  auto& parameters = node->signature->parameters;
  const bool must_bind = std::ranges::any_of(parameters, [](const Parameter& parameter) {
    return parameter.kind == ParameterKind::Named || parameter.kind == ParameterKind::Capture;
  });
  if (accept(":=") || (must_bind && accept("="))) {
    for (Parameter& parameter : parameters) {
      if (parameter.declared_type == nullptr) parameter.declared_type = type.type;
    }
    finish_signature(node->signature, CoreType::Mu);
    skip_space();
    node->kids = {parse_expression(precedence::kListPrefix)};
    return node;
  }
  if (must_bind) fail(offset, "X::Syntax::Term::MissingInitializer");
  Node* block = make_node(Kind::Block, offset);
  Node* targets = make_node(Kind::List, offset);
  Nodes bindings;  // of sigilless names, each to the value of a hidden variable
  const auto declare_all = [&](auto& recurse, const Signature& signature,
                               const std::vector<ast::Param>& params) -> void {
    for (size_t i = 0; i < params.size(); ++i) {
      const Parameter& parameter = signature.parameters[i];
      if (parameter.sub_signature != nullptr) {
        recurse(recurse, *parameter.sub_signature, params[i].unpacked);
        continue;
      }
      const TypeRef own_type = parameter.declared_type ? TypeRef{parameter.declared_type} : type;
      Node* target = declare_listed(declarator, parameter.sigil, params[i], own_type, traits, block);
      targets->kids.push_back(target);
      if (parameter.sigil != '\\' || params[i].variable == nullptr) continue;
      bindings.push_back(initial_bind_node(params[i].variable,
                                           make_node(Kind::Decont, offset, {variable_node(target->variable, offset)})));
    }
  };
  declare_all(declare_all, *node->signature, node->params);
  Node* declaration = parse_initialiser(make_node(Kind::Group, offset, {targets}), nullptr);
  if (block->kids.empty() && bindings.empty()) return declaration;
  block->kids.push_back(declaration);
  if (bindings.empty()) return block;
  if (declaration->kind != Kind::Assign) fail(offset, "X::Syntax::Term::MissingInitializer");
  block->kids.insert(block->kids.end(), bindings.begin(), bindings.end());
  Node* values = block->kids.emplace_back(make_node(Kind::List, offset));
  for (const Node* target : targets->kids) values->kids.push_back(variable_node(target->variable, offset));
  return block;
}

// What was read as a parameter becomes a variable. The assignment of its default goes in `block`.
Node* UnitParser::declare_listed(Declarator declarator, char sigil, const ast::Param& param, TypeRef type,
                                 std::vector<Trait> traits, Node* block) {
  const uint32_t offset = block->offset;
  Variable* variable =
      param.variable && sigil != '\\'
          ? param.variable
          : hidden_variable(scope(), Binding::ReadOnly, intern(std::string(1, sigil == '\\' ? '$' : sigil)));
  if (param.condition != nullptr) {
    // The test is of the variable, which now stands for the value that is being assigned.
    Node* test = topic_block(mark(), mark(), offset);
    test->kids = {param.condition};
    const auto retarget = [&](auto& recurse, Node* node) -> void {
      if (node == nullptr) return;
      if (node->variable == param.variable) node->variable = test->params[0].variable;
      for (Node* kid : node->kids) recurse(recurse, kid);
    };
    retarget(retarget, param.condition);
    type = {make_subset("<anon>"_sym, type.type, install_code(make_function(test, CoreType::Block)))};
  }
  give_storage(variable, declarator, make_descriptor(variable->name, type, traits));
  apply_variable_traits(variable, traits);
  if (param.default_value != nullptr) {
    block->kids.push_back(assignment(variable_node(variable, offset), param.default_value, offset));
  }
  return variable_node(variable, offset, ast::kDeclares);
}

// ($a, $b) := source, and :($a, :$b) := source
Node* UnitParser::bind_several(Node* targets, Node* source, uint32_t offset) {
  Node* node = make_node(Kind::BindSignature, offset, {source});
  if (targets->kind == Kind::List) {
    node->signature = new Signature;
    for (const Node* target : targets->kids) {
      if (target->kind != Kind::Variable || !target->variable->constant.is_hole()) fail(offset, "X::Bind");
      Parameter& parameter = add_raw_parameter(node, target->variable);
      parameter.sigil = target->variable->sigil();
    }
    node->signature->finish(CoreType::Mu);
    return node;
  }
  const Node* literal = targets->kids[0]->function->body;
  node->signature = literal->signature;
  node->params = literal->params;
  const auto use_outer = [&](auto& recurse, std::vector<ast::Param>& params) -> void {
    for (ast::Param& param : params) {
      recurse(recurse, param.unpacked);
      if (param.condition != nullptr) fail_unimplemented(offset, "Binding to a signature literal with constraints");
      if (param.variable == nullptr) continue;
      const Symbol* name = param.variable->name;
      param.variable = find_lexical(name);
      if (param.variable == nullptr) fail(offset, "X::Undeclared", {{"symbol", name->str}});
    }
  };
  use_outer(use_outer, node->params);
  return node;
}

}  // namespace katachi::frontend
