// Lexical scopes, and the variables that come into being when they are first mentioned.
#include "frontend/parse/unit_parser.h"

namespace katachi::frontend {

UnitParser::OpenScope::OpenScope(UnitParser& parser, Topic topic)
    : parser(parser),
      outer(parser.open_),
      topic(topic),
      block(make_node(Kind::Block, parser.pos_)),
      scope(parser.new_inner_scope()),

      first_topic_use(parser.topic_uses_.size()) {
  if (outer != nullptr) outer->children.push_back(scope);
  parser.scopes_.push_back(scope);
  parser.open_ = this;
}

Node* UnitParser::OpenScope::close() {
  if (parser.is_pragma_on("fatal")) block->flags |= ast::kFatal;
  // Only here, since a `try` further in is fatal again.
  if (parser.is_pragma_turned_off_in(scope, "fatal")) block->flags |= ast::kNegated;
  parser.open_ = outer;
  const bool is_needed =
      block->signature != nullptr || !scope->variables.empty() || !scope->phasers.empty() || !scope->installed.empty();
  if (is_needed) block->scope = scope;
  return block;
}

ast::Scope* UnitParser::new_inner_scope() const {
  ast::Scope* outer = open_ ? scope() : eval_scope_;
  return new ast::Scope{.outer = outer, .package = outer ? outer->package : nullptr};
}

Variable* UnitParser::declare(Symbol* name, Binding binding) {
  Variable* variable = hidden_variable(scope(), binding, name);
  variable->is_dynamic = variable->sigil() != '\\' && name->text[1] == '*';
  scope()->by_name[name] = variable;
  if (variable->sigil() == '&') register_operator(variable);
  return variable;
}

Variable* UnitParser::declare_constant(Symbol* name, Value value, uint32_t offset) {
  if (const auto earlier = scope()->by_name.find(name); earlier != scope()->by_name.end()) {
    if (earlier->second->constant == value) return earlier->second;
    fail(offset, "X::Redeclaration", {{"symbol", name->str}});
  }
  Variable* variable = declare(name, Binding::ReadOnly);
  variable->constant = heap::pin(value);
  return variable;
}

Variable* UnitParser::find_lexical(const Symbol* name) const { return find_lexical_from(scope(), name); }

Variable* UnitParser::find_lexical_from(const ast::Scope* scope, const Symbol* name) {
  for (; scope != nullptr; scope = scope->outer) {
    if (const auto found = scope->by_name.find(name); found != scope->by_name.end()) return found->second;
  }
  return nullptr;
}

Node* UnitParser::use_of(Variable* variable, uint32_t offset) {
  // An `our` variable is the one kind that has both a fixed place and a container of its own.
  const bool is_constant = !variable->constant.is_hole() && variable->binding != Binding::Own;
  return is_constant ? constant_node(variable->constant, offset) : variable_node(variable, offset);
}

Node* UnitParser::special_variable(Symbol* name, uint32_t offset) {
  const bool is_topic = name == "$_"_sym;
  OpenScope* open = open_;
  const auto provides = [&] {
    return open->scope->by_name.contains(name) || open->topic == Topic::Own ||
           (is_topic && open->topic != Topic::Outer);
  };
  while (!provides() && open->outer != nullptr) open = open->outer;
  Variable* variable = provides() ? nullptr : find_lexical_from(eval_scope_, name);
  if (variable == nullptr) {
    Variable*& own = open->scope->by_name[name];
    if (own == nullptr) {
      const bool is_parameter = open->topic == Topic::Required || open->topic == Topic::Optional;
      own = hidden_variable(open->scope, is_parameter ? Binding::Raw : Binding::Own, name);
      if (is_parameter) open->implicit_topic = own;
      if (!is_topic) {
        own->descriptor = new_descriptor(name, nullptr, nil());
        own->descriptor->is_dynamic = true;
      }
    }
    variable = own;
  }
  Node* node = variable_node(variable, offset);
  if (is_topic) topic_uses_.push_back(node);
  return node;
}

// A use that the source only implies, and that therefore does not make a block of what looks like a hash.
Node* UnitParser::unwritten_topic(uint32_t offset) {
  Node* use = topic(offset);
  use->name = "$_"_sym;
  return use;
}

Node* UnitParser::self(uint32_t offset, std::string_view needed_by) {
  if (Variable* variable = find_lexical("self"_sym)) return variable_node(variable, offset);
  if (needed_by.empty()) fail(offset, "X::Syntax::Self::WithoutObject");
  fail(offset, "X::Syntax::NoSelf", {{"variable", make_str(needed_by)}});
}

Node* UnitParser::pad(ast::Scope* of, uint32_t offset, uint16_t flags) {
  // Code that looks names up later must find these too.
  unwritten_topic(offset);
  for (Symbol* name : {"$!"_sym, "$/"_sym}) special_variable(name, offset);
  Node* node = pads_.emplace_back(make_node(Kind::Pad, offset, {}, flags));
  node->scope = of;
  return node;
}

bool UnitParser::mentions_topic(Mark since) const {
  const Variable* current = since.topic_uses < topic_uses_.size() ? find_lexical("$_"_sym) : nullptr;
  return std::ranges::any_of(std::span(topic_uses_).subspan(since.topic_uses),
                             [&](const Node* use) { return use->variable == current; });
}

// An empty Block that takes a $_, which the code parsed between the marks now means.
Node* UnitParser::topic_block(Mark from, Mark to, uint32_t offset) {
  Node* block = make_node(Kind::Block, offset);
  ast::Scope* inner = block->scope = new_inner_scope();
  Variable* fresh = inner->by_name["$_"_sym] = hidden_variable(inner, Binding::Raw, "$_"_sym);
  add_raw_parameter(block, fresh);
  block->signature->finish(CoreType::Mu);

  const Variable* current = find_lexical("$_"_sym);
  for (size_t i = from.topic_uses; i < to.topic_uses; ++i) {
    if (topic_uses_[i]->variable == current) topic_uses_[i]->variable = fresh;
  }
  for (size_t i = from.pads; i < to.pads; ++i) {
    if (pads_[i]->scope == scope() && !pads_[i]->has(ast::kOwnScopeOnly)) pads_[i]->scope = inner;
  }
  for (size_t i = from.children; i < to.children; ++i) {
    if (open_->children[i]->outer == scope()) open_->children[i]->outer = inner;
  }
  open_->children.push_back(inner);
  return block;
}

// For a block, now closed, that turns out not to take a $_.
void UnitParser::use_outer_topic(Variable* own, size_t first_use) {
  if (own == nullptr) return;
  std::erase(own->scope->variables, own);
  own->scope->by_name.erase(own->name);
  Variable* outer = unwritten_topic(pos_)->variable;
  for (Node* use : std::span(topic_uses_).subspan(first_use)) {
    if (use->variable == own) use->variable = outer;
  }
}

// Appends to `block` a statement that evaluates `value`, and returns a use of the result.
Node* UnitParser::temporary(Node* block, Node* value) {
  if (block->scope == nullptr) block->scope = new_inner_scope();
  Variable* variable = hidden_variable(block->scope, Binding::Raw);
  block->kids.push_back(initial_bind_node(variable, value));
  return variable_node(variable, value->offset);
}

}  // namespace katachi::frontend
