#include "frontend/parse/nodes.h"

#include "runtime/core/str/str.h"

namespace katachi::frontend {

using ast::Kind;
using ast::Node;

Node* make_node(Kind kind, uint32_t offset, Nodes kids, uint16_t flags) {
  return new Node{.kind = kind, .flags = flags, .offset = offset, .kids = std::move(kids)};
}

Node* named_node(Kind kind, Symbol* name, uint32_t offset, Nodes kids) {
  Node* node = make_node(kind, offset, std::move(kids));
  node->name = name;
  return node;
}

Node* constant_node(Value value, uint32_t offset) {
  Node* node = make_node(Kind::Constant, offset);
  node->value = heap::pin(value);
  return node;
}

Node* string_node(std::string_view text, uint32_t offset) { return constant_node(make_str(text), offset); }

Node* int_node(int64_t number, uint32_t offset) { return constant_node(Value::small_int(number), offset); }

Node* number_node(Value number, uint32_t offset) {
  Node* node = constant_node(number, offset);
  node->name = "number"_sym;
  return node;
}

Node* whatever_node(uint32_t offset) {
  static const Value whatever = heap::pin(make(core_shape(CoreType::Whatever)));
  Node* node = named_node(Kind::Constant, "*"_sym, offset);
  node->value = whatever;
  return node;
}

Node* variable_node(ast::Variable* variable, uint32_t offset, uint16_t flags) {
  Node* node = make_node(Kind::Variable, offset, {}, flags);
  node->variable = variable;
  return node;
}

Node* closure_node(ast::Function* function) {
  Node* node = make_node(Kind::Closure, function->info->source_begin);
  node->function = function;
  return node;
}

Node* call_node(Node* callee, uint32_t offset, const Nodes& arguments) {
  Node* call = make_node(Kind::Call, offset, {callee});
  call->kids.insert(call->kids.end(), arguments.begin(), arguments.end());
  return call;
}

Node* method_node(std::string_view name, uint32_t offset, Nodes invocant_and_arguments) {
  return named_node(Kind::MethodCall, intern(name), offset, std::move(invocant_and_arguments));
}

Node* named_pair_node(std::string_view key, Node* value, uint32_t offset) {
  Symbol* name = intern(key);
  return named_node(Kind::Pair, name, offset, {constant_node(name->str, offset), value});
}

Node* initial_bind_node(ast::Variable* variable, Node* value) {
  return make_node(Kind::Bind, value->offset, {variable_node(variable, value->offset, ast::kDeclares), value},
                   ast::kInitialiser);
}

ast::Variable* hidden_variable(ast::Scope* scope, ast::Binding binding, Symbol* name) {
  auto* variable = new ast::Variable{.name = name, .scope = scope, .binding = binding};
  if (binding == ast::Binding::Own) variable->descriptor = new_descriptor(name);
  return scope->variables.emplace_back(variable);
}

Parameter& add_raw_parameter(Node* block, ast::Variable* variable) {
  if (block->signature == nullptr) block->signature = new Signature;
  block->params.push_back({.variable = variable});
  const Passing passing = variable ? Passing::Raw : Passing::ReadOnly;
  return block->signature->parameters.emplace_back(
      Parameter{.name = variable ? variable->name : nullptr, .passing = passing});
}

Node* ungrouped(Node* node) {
  while (node->kind == Kind::Group) node = node->kids[0];
  return node;
}

bool is_whatever(Node* node) { return ungrouped(node)->kind == Kind::Constant && ungrouped(node)->name == "*"_sym; }

bool is_closure_of(Node* node, CoreType type) {
  return ungrouped(node)->kind == Kind::Closure && ungrouped(node)->function->info->type == type;
}

bool is_item_target(const Node* node) {
  switch (node->kind) {
    case Kind::Variable: return node->variable->sigil() == '$' || node->variable->sigil() == '&';
    case Kind::Dynamic:
    case Kind::Attribute: return node->name->text[0] == '$' || node->name->text[0] == '&';
    case Kind::Temporise: return is_item_target(node->kids[0]);
    case Kind::Itemise: return true;
    default: return false;
  }
}

Nodes items_of(Node* node) { return node->kind == Kind::List ? node->kids : Nodes{node}; }

Nodes as_arguments(Node* expression) {
  Nodes arguments = items_of(expression);
  for (Node*& argument : arguments) {
    if (argument->kind == Kind::Pair && argument->name != nullptr) {
      argument = named_node(Kind::Named, argument->name, argument->offset, {argument->kids[1]});
    } else if (argument->kind == Kind::Call && argument->name == "&prefix:<|>"_sym) {
      argument = make_node(Kind::Flatten, argument->offset, {argument->kids[1]});
    }
  }
  return arguments;
}

bool is_stub(const ast::Function* function) {
  const Nodes& statements = function->body->kids;
  return statements.size() == 1 && statements[0]->name == "..."_sym;
}

bool only_dispatches(const ast::Function* proto) {
  const Nodes& statements = proto->body->kids;
  return statements.size() == 1 && (statements[0]->kind == Kind::ProtoDispatch || is_whatever(statements[0]));
}

}  // namespace katachi::frontend
