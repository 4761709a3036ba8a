// Blocks, and the functions that are made of them.
#include <algorithm>

#include "frontend/analysis.h"
#include "frontend/parse/unit_parser.h"
#include "frontend/walk.h"
#include "runtime/control/compiler.h"
#include "runtime/dispatch/call.h"

namespace katachi::frontend {
namespace {

// The body of a block that was written with neither a signature nor placeholders.
bool is_bare(const Node* body) { return body->name == "{}"_sym; }

bool composes_hash(const Node* body) {
  if (body->kids.empty()) return body->scope->variables.empty() && body->scope->phasers.empty();
  if (body->kids.size() > 1) return false;
  const Node* first = body->kids[0];
  if (first->kind == Kind::List && !first->kids.empty()) first = first->kids[0];
  switch (first->kind) {
    case Kind::Pair: return true;
    case Kind::Variable: return first->variable->sigil() == '%' && !first->has(ast::kDeclares);
    case Kind::Attribute:
    case Kind::Dynamic: return first->name->text[0] == '%';
    default: return false;
  }
}

// Leaves a Block that takes no arguments.
Node* without_signature(Node* body) {
  body->signature = nullptr;
  body->params.clear();
  const ast::Scope* scope = body->scope;
  if (scope->variables.empty() && scope->phasers.empty() && scope->installed.empty()) body->scope = nullptr;
  return body;
}

void renew_state(const Function& function, Code* closure) {
  for (size_t i = 0; i < function.captures.size(); ++i) {
    const Variable& variable = *function.captures[i];
    if (!is_state_of(function, variable)) continue;
    const Value place = new_place(variable.sigil(), variable.descriptor);
    closure->capture(i).set(closure, is_indirect(variable) ? ops::new_cell({&place, 1}) : place);
  }
}

}  // namespace

Function* UnitParser::make_function(Node* body, CoreType type, Symbol* name) {
  const bool is_routine =
      type == CoreType::Sub || type == CoreType::Method || type == CoreType::Submethod || type == CoreType::Regex;
  if (body->scope == nullptr) body->scope = new_inner_scope();
  if (body->signature == nullptr) body->signature = new Signature;
  finish_signature(body->signature, is_routine ? CoreType::Any : CoreType::Mu);
  auto* function = new Function{.body = body, .is_routine = is_routine};
  function->info = new CodeInfo{.entry = first_call_entry,
                                .signature = body->signature,
                                .name = name ? name : ""_sym,
                                .place_mask = body->signature->place_mask,
                                .type = type,
                                .file = &file_,
                                .source_begin = body->offset,
                                .source_end = pos_,
                                .syntax = function};
  if (std::ranges::any_of(body->scope->variables, &Variable::is_state)) {
    notes_of(function->info).renew_state = [function](Code* closure) { renew_state(*function, closure); };
  }
  return function;
}

Function* UnitParser::thunk(Node* expression) {
  return make_function(make_node(Kind::Block, expression->offset, {expression}), CoreType::Block);
}

Value UnitParser::evaluate(Node* expression) {
  if (ungrouped(expression)->kind == Kind::Constant) return ungrouped(expression)->value;
  set_location(expression->offset);
  const auto is_constant = [](const Node* node) { return node->kind == Kind::Constant; };
  if (expression->kind != Kind::Call || !std::ranges::all_of(expression->kids, is_constant)) {
    return heap::pin(decont(call(static_code(*thunk(expression)), {})));
  }
  ArgumentBuilder builder;
  for (const Node* argument : std::span(expression->kids).subspan(1)) builder.add(argument->value);
  return heap::pin(decont(call(expression->kids[0]->value, builder.finish())));
}

// The function as a declaration holds it, which sees the variables of this scope's latest entry.
Value UnitParser::install_code(Function* function) {
  scope()->installed.push_back(function);
  return static_code(*function);
}

void UnitParser::parse_braces(Node* block) {
  skip_space();
  if (peek() != '{' && char_at(text_.find_last_not_of(" \t\r\n", pos_ - 1)) == '}') {
    fail_because(make_exception("X::Syntax::BlockGobbled"), "X::Syntax::Missing", "block");
  }
  if (!accept("{")) fail_missing("block");
  const bool was_interpolating = std::exchange(is_interpolating_, false);
  parse_statements(block);
  if (!block->kids.empty()) block->kids.back() = checked_result(*open_, block->kids.back());
  is_interpolating_ = was_interpolating;
  if (!accept("}")) at_end() ? fail_missing("block") : fail_confused("Unexpected closing bracket");
  note_block_end();
}

Node* UnitParser::parse_block(Topic topic, bool may_take_arguments) {
  skip_space();
  const bool is_pointy = may_take_arguments && (at("->") || at("<->"));
  OpenScope open(*this, is_pointy ? Topic::Outer : topic);
  Node* block = open.block;
  open.takes_placeholders = may_take_arguments && !is_pointy;
  Node* result = nullptr;
  if (is_pointy) {
    const Passing passing = accept("<") ? Passing::Rw : Passing::ReadOnly;
    accept("->");
    result = parse_signature(block, passing);
  }
  parse_braces(block);
  if (result != nullptr) block->kids.push_back(result);
  add_placeholder_parameters(open);
  const bool takes_topic = block->signature == nullptr && topic != Topic::Outer;
  if (takes_topic) {
    Parameter& parameter = add_raw_parameter(block, open.implicit_topic);
    parameter.name = "$_"_sym;
    parameter.is_optional = topic == Topic::Optional;
  }
  open.close();
  if (!takes_topic) {
    use_outer_topic(open.implicit_topic, open.first_topic_use);
  } else if (topic == Topic::Optional) {
    block->name = "{}"_sym;
    if (open.implicit_topic != nullptr) block->params[0].default_value = unwritten_topic(block->offset);
  }
  if (block->signature != nullptr) finish_signature(block->signature, CoreType::Mu);
  return block;
}

void UnitParser::add_placeholder_parameters(OpenScope& open) {
  if (open.placeholders.empty()) return;
  const auto order = [](const Variable* variable) {
    const std::string_view text = variable->name->text;
    return std::pair(text == "%_"     ? 3
                     : text == "@_"   ? 2
                     : text[1] == ':' ? 1
                                      : 0,
                     text.substr(is_one_of(text[1], "^:") ? 2 : 0));
  };
  std::ranges::sort(open.placeholders, {}, order);
  if (open.block->signature == nullptr) open.block->signature = new Signature;
  for (Variable* variable : open.placeholders) {
    const std::string& text = variable->name->text;
    Parameter parameter{.sigil = text[0]};
    if (text[1] == '_') {
      parameter.kind = text[0] == '@' ? ParameterKind::Slurpy : ParameterKind::SlurpyNamed;
    } else {
      if (text[1] == ':') {
        parameter.kind = ParameterKind::Named;
        parameter.names = {intern(text.substr(2))};
      }
      variable->name = intern(text[0] + text.substr(2));
    }
    parameter.name = variable->name;
    open.block->signature->parameters.push_back(parameter);
    open.block->params.push_back({.variable = variable});
  }
}

// A closure, or a hash if it is written as one.
Node* UnitParser::parse_block_term() {
  const size_t first_use = topic_uses_.size();
  const size_t statements_before = statement_count_;
  Documentation* comments = has_leading_documentation() ? claim_documentation() : nullptr;
  Node* body = parse_block(Topic::Optional);
  const auto is_written_topic = [&](const Node* use) {
    return use->variable == body->params[0].variable && !use->name;
  };
  const bool has_only_declarations = body->kids.empty() && statement_count_ != statements_before;
  const bool starts_with_semicolon = char_at(text_.find_first_not_of(" \t\r\n", body->offset + 1)) == ';';
  if (!is_bare(body) || starts_with_semicolon || has_only_declarations || !composes_hash(body) ||
      std::ranges::any_of(std::span(topic_uses_).subspan(first_use), is_written_topic)) {
    Node* closure = as_closure(body);
    if (comments != nullptr) {
      documentation_ = notes_of(closure->function->info).documentation = comments;
      documented(comments, [function = closure->function] { return static_code(*function); });
    }
    return closure;
  }
  use_outer_topic(body->params[0].variable, first_use);
  without_signature(body);
  Node* contents = body->kids.empty() ? make_node(Kind::List, body->offset) : body->scope ? body : body->kids[0];
  return make_node(Kind::HashLiteral, body->offset, {contents});
}

// A bare block that is a whole statement runs at once.
Node* UnitParser::inlined(Node* statement, Mark since) {
  if (statement->kind != Kind::Closure || !is_bare(statement->function->body)) return statement;
  Node* body = statement->function->body;
  if (body->label == "&?BLOCK"_sym) return call_node(statement, statement->offset, {});
  use_outer_topic(body->params[0].variable, since.topic_uses);
  return without_signature(body);
}

Node* UnitParser::as_closure(Node* body) {
  own_blocks_.erase(body);
  return closure_node(make_function(body, CoreType::Block));
}

// The block must then be a closure, and not run inline.
Node* UnitParser::own_block(uint32_t offset) {
  if (open_->topic != Topic::Own) own_blocks_.insert(open_->block);
  open_->block->label = "&?BLOCK"_sym;
  return make_node(Kind::CurrentRoutine, offset, {}, ast::kOwnScopeOnly);
}

// The block of `if`, `for` and their kin. One that cannot run inline is called from one that can.
Node* UnitParser::as_inline(Node* body) {
  const Signature* signature = body->signature;
  if (!own_blocks_.contains(body) && (signature == nullptr || signature->direct_shape != nullptr)) return body;
  const uint32_t most = signature ? signature->max_positional : 0;
  Node* caller = make_node(Kind::Block, body->offset);
  caller->scope = new_inner_scope();
  Nodes arguments;
  while (arguments.size() < (most == Signature::kUnbounded ? std::max(1U, signature->min_positional) : most)) {
    Variable* argument = hidden_variable(caller->scope, Binding::Raw);
    add_raw_parameter(caller, argument);
    arguments.push_back(variable_node(argument, body->offset));
  }
  if (caller->signature != nullptr) caller->signature->finish(CoreType::Mu);
  caller->kids = {call_node(as_closure(body), body->offset, arguments)};
  return caller;
}

}  // namespace katachi::frontend
