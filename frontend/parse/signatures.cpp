// Signatures and their parameters.
#include "frontend/parse/unit_parser.h"
#include "runtime/core/any/coerce.h"

namespace katachi::frontend {
namespace {

bool takes_positionals(const Parameter& parameter) {
  return parameter.kind != ParameterKind::Named && parameter.kind != ParameterKind::SlurpyNamed;
}

}  // namespace

Node* UnitParser::parse_signature(Node* owner, Passing passing) {
  const Nested nested(*this);
  if (owner->signature == nullptr) owner->signature = new Signature;
  auto& parameters = owner->signature->parameters;
  for (bool decides_dispatch = true;;) {
    skip_space();
    if (accept("-->")) return parse_return_constraint(owner);
    if (accept(";;")) {
      decides_dispatch = false;
      continue;
    }
    if (at_end() || is_one_of(peek(), ")]{")) return nullptr;
    const uint32_t offset = pos_;
    parse_parameter(owner, passing);
    parameters.back().decides_dispatch = decides_dispatch;
    check_parameter_order(*owner->signature, offset);
    skip_space();
    if (accept(":")) {
      if (parameters.size() > 1) fail(offset, "X::Syntax::Signature::InvocantMarker");
      if (!open_->is_method || owner != open_->block) fail(offset, "X::Syntax::Signature::InvocantNotAllowed");
      name_invocant(owner);
    } else if (!accept(",") && !at("-->") && !at(";;") && !is_one_of(peek(), ")]{")) {
      fail_malformed("parameter");
    }
  }
}

// The first parameter has turned out to be the invocant. If it has a variable, `self` is another name for that.
void UnitParser::name_invocant(Node* owner) {
  owner->signature->parameters[0].is_invocant = true;
  Variable*& self = scope()->by_name["self"_sym];
  if (Variable* named = owner->params[0].variable) {
    std::erase(scope()->variables, std::exchange(self, named));
  } else {
    owner->params[0].variable = self;
  }
}

// :(...)
Node* UnitParser::parse_signature_literal() {
  const uint32_t offset = pos_;
  pos_ += 2;
  OpenScope open(*this, Topic::Outer);
  parse_signature(open.block);
  expect_closer(")", "signature");
  return method_node("signature", offset, {closure_node(make_function(open.close(), CoreType::Block))});
}

Node* UnitParser::parse_return_constraint(const Node* owner) {
  if (owner != open_->block) fail_unimplemented(pos_, "A return type in a sub-signature");
  skip_space();
  const uint32_t offset = pos_;
  const std::optional<TypeRef> type = at_word("Nil") ? std::nullopt : try_type();
  if (!type) return constant_node(evaluate(parse_prefixed()), offset);
  set_return_type(*open_, *type);
  return nullptr;
}

void UnitParser::parse_parameter(Node* owner, Passing passing) {
  Parameter parameter{.passing = passing};
  ast::Param param;
  const uint32_t offset = pos_;
  TypeRef type;
  Node* literal = nullptr;
  for (;; skip_space()) {
    if (at("::") && is_letter_at(pos_ + 2)) {
      pos_ += 2;
      param.type_capture = declare(intern(read_identifier()), Binding::ReadOnly);
      type_captures_.insert(param.type_capture);
    } else if (type.type != nullptr || at_word("where") || at_word("is")) {
      break;
    } else if (const std::optional<TypeRef> named = try_type()) {
      type = *named;
    } else if (is_letter_at(pos_) || is_digit(peek()) || is_one_of(peek(), "'\"<") ||
               (is_one_of(peek(), "-+.") && is_digit(peek(1)))) {
      const uint32_t begin = pos_;
      if (const std::string_view name = read_long_name(); !name.empty() && !find_constant(name))
        fail_undeclared(name, begin);
      pos_ = begin;
      literal = constant_node(evaluate(is_one_of(peek(), "-+") ? parse_prefixed() : parse_term()), begin);
      type.type = type_of(literal->value);
      parameter.constraint_text = to_utf8(to_raku(literal->value));
    } else {
      break;
    }
  }
  parameter.declared_type = type.type;
  parse_parameter_variable(parameter, param);
  if (pos_ == offset && !is_one_of(peek(), "([")) fail_malformed("parameter");
  if (literal != nullptr) add_condition(parameter, param, literal, mark());
  const bool is_invocant = peek() == ':' && !at_adverb();
  if (type.captured != nullptr && !is_invocant) add_generic_condition(parameter, param, type, offset);
  if (type.captured != nullptr && is_invocant && type.type->kind == TypeKind::Definite) {
    parameter.declared_type = definite_type(core_type(CoreType::Mu), type.type->definedness);
  }
  apply_parameter_traits(parameter);
  parse_constraints(parameter, param);
  if (peek() == '=' && !at("==")) {
    ++pos_;
    if (parameter.kind > ParameterKind::Named) fail(offset, "X::Parameter::Default", {{"how", "slurpy"_sym->str}});
    if (parameter.kind == ParameterKind::Named && !parameter.is_optional)
      fail(offset, "X::Parameter::Default", {{"how", "required"_sym->str}});
    skip_space();
    param.default_value = parse_expression(precedence::kComma);
    parameter.is_optional = true;
  }
  if (Variable* variable = param.variable) {
    const bool is_raw = parameter.keeps_container() || parameter.sigil == '\\';
    variable->binding = is_raw ? Binding::Raw : parameter.passing == Passing::Copy ? Binding::Own : Binding::ReadOnly;
    if (variable->binding == Binding::Own) {
      Type* held = type.type != nullptr && type.type->kind == TypeKind::Coercion ? type.type->base : type.type;
      variable->descriptor = new_descriptor(variable->name, held);
    }
  }
  owner->signature->parameters.push_back(std::move(parameter));
  owner->params.push_back(std::move(param));
}

// There may be none, as after a type alone.
void UnitParser::parse_parameter_variable(Parameter& parameter, ast::Param& param) {
  if (peek() == ':' && at_adverb()) {
    parameter.kind = ParameterKind::Named;
    parse_named_parameter(parameter, param);
    parameter.is_optional = !accept("!");
    accept("?");
    return;
  }
  parameter.kind = accept("**")  ? ParameterKind::SlurpyUnflat
                   : accept("*") ? (peek() == '%' ? ParameterKind::SlurpyNamed : ParameterKind::Slurpy)
                   : accept("+") ? ParameterKind::SlurpySingle
                   : accept("|") ? ParameterKind::Capture
                                 : ParameterKind::Positional;
  if (parameter.kind == ParameterKind::Slurpy && is_one_of(peek(), "$&"))
    fail_unimplemented(pos_, "A slurpy scalar parameter");
  if (parameter.kind > ParameterKind::Named && parameter.kind != ParameterKind::Capture &&
      parameter.declared_type != nullptr) {
    fail_with(pos_, "Slurpy parameters with type constraints are not supported");
  }
  if (is_one_of(peek(), "$@%&")) {
    declare_parameter(read_parameter_name(), parameter, param);
  } else if (accept("\\") || parameter.kind == ParameterKind::Capture ||
             parameter.kind == ParameterKind::SlurpySingle) {
    parameter.sigil = '\\';
    if (is_letter_at(pos_)) param.variable = declare(parameter.name = intern(read_identifier()), Binding::Raw);
  } else if (parameter.kind != ParameterKind::Positional) {
    parameter.sigil = '@';
  }
  parameter.is_optional = accept("?");
  accept("!");
}

UnitParser::VariableName UnitParser::read_parameter_name() {
  // A required anonymous scalar, and not the error variable.
  if (at("$!") && !is_letter_at(pos_ + 2)) return {'$', 0, "", pos_++};
  return read_variable_name();
}

void UnitParser::declare_parameter(const VariableName& name, Parameter& parameter, ast::Param& param) {
  parameter.sigil = name.sigil;
  if (name.sigil == '&' && at(":(")) fail_unimplemented(pos_, "A signature constraint on a parameter");
  if (name.sigil == '@' && peek() == '[' && !name.name.empty()) fail_unimplemented(pos_, "A shaped array parameter");
  if (name.name.empty()) return;
  parameter.name = name.symbol();
  if (name.twigil == '!' || name.twigil == '.') {
    param.variable = hidden_variable(scope(), Binding::ReadOnly, intern(name.sigil + name.name));
    param.target = attribute_use({name.sigil, '!', name.name, name.offset});
    return;
  }
  if (name.twigil != 0 && name.twigil != '*')
    fail_with(name.offset, fmt::format("Cannot use the twigil of {} in a signature", parameter.name->text));
  if (open_->block->signature != nullptr && open_->block->kids.empty() && scope()->by_name.contains(parameter.name)) {
    fail(name.offset, "X::Redeclaration", {{"symbol", parameter.name->str}});
  }
  param.variable = declare(parameter.name, Binding::ReadOnly);
}

// :$name, :name($variable) and :alias(:$name), at the colon.
void UnitParser::parse_named_parameter(Parameter& parameter, ast::Param& param) {
  const Nested nested(*this);
  ++pos_;
  if (!is_letter_at(pos_)) {
    const VariableName name = read_variable_name();
    parameter.names.push_back(intern(name.name));
    declare_parameter(name, parameter, param);
    return;
  }
  parameter.names.push_back(intern(read_identifier()));
  if (!accept("(")) fail_malformed("named parameter");
  skip_space();
  if (peek() == ':') {
    parse_named_parameter(parameter, param);
  } else if (is_one_of(peek(), "$@%&")) {
    declare_parameter(read_parameter_name(), parameter, param);
  }
  skip_space();
  if (is_one_of(peek(), "([")) parse_sub_signature(parameter, param);
  expect_closer(")", "named parameter");
}

void UnitParser::apply_parameter_traits(Parameter& parameter) {
  for (const Trait& trait : parse_traits()) {
    if (trait.name == "rw") {
      parameter.passing = is_one_of(parameter.sigil, "@%") ? Passing::Raw : Passing::Rw;
    } else if (trait.name == "copy") {
      parameter.passing = Passing::Copy;
    } else if (trait.name == "raw") {
      parameter.passing = Passing::Raw;
    } else if (trait.name == "readonly") {
      parameter.passing = Passing::ReadOnly;
    } else if (trait.name == "required") {
      parameter.is_optional = false;
    } else {
      fail_unimplemented(trait.offset, fmt::format("The trait '{} {}' on a parameter", trait.verb, trait.name));
    }
  }
}

// `where` clauses and a sub-signature.
void UnitParser::parse_constraints(Parameter& parameter, ast::Param& param) {
  for (;; skip_space()) {
    if (accept_word("where")) {
      skip_space();
      const Mark since = mark();
      add_condition(parameter, param, parse_expression(precedence::kAssignment), since);
      if (parameter.constraint_text.empty()) parameter.constraint_text = "where { ... }";
    } else if (is_one_of(peek(), "([") && parameter.sub_signature == nullptr) {
      parse_sub_signature(parameter, param);
    } else {
      return;
    }
  }
}

void UnitParser::parse_sub_signature(Parameter& parameter, ast::Param& param) {
  const bool is_square = text_[pos_++] == '[';
  if (parameter.sigil == '&') fail_unimplemented(pos_, "A signature constraint on a parameter");
  if (is_square && parameter.name == nullptr && parameter.kind == ParameterKind::Positional) parameter.sigil = '@';
  Node inner{};
  parse_signature(&inner);
  expect_closer(is_square ? "]" : ")", "sub-signature");
  inner.signature->finish(CoreType::Mu);
  parameter.sub_signature = inner.signature;
  parameter.has_constraint = true;
  param.unpacked = std::move(inner.params);
}

void UnitParser::add_condition(Parameter& parameter, ast::Param& param, Node* pattern, Mark since) {
  if (param.variable == nullptr) {
    param.variable = hidden_variable(scope(), Binding::ReadOnly, intern(std::string(1, parameter.sigil)));
  }
  Node* test = match_test(variable_node(param.variable, pattern->offset), pattern, since);
  param.condition = param.condition ? make_node(Kind::And, pattern->offset, {param.condition, test}) : test;
  parameter.has_constraint = true;
}

// Of the last parameter, against the one before it.
void UnitParser::check_parameter_order(const Signature& signature, uint32_t offset) {
  const auto& parameters = signature.parameters;
  const Parameter& last = parameters.back();
  if (parameters.size() < 2 || !last.is_positional()) return;
  const Parameter& previous = parameters[parameters.size() - 2];
  if (previous.is_positional() && (!previous.is_optional || last.is_optional)) return;
  const char* after = previous.is_positional() ? "optional" : takes_positionals(previous) ? "variadic" : "named";
  fail(offset, "X::Parameter::WrongOrder",
       {{"misplaced", make_str(last.is_optional ? "optional positional" : "required")},
        {"parameter", last.name ? last.name->str : "$"_sym->str},
        {"after", make_str(after)}});
}

}  // namespace katachi::frontend
