// Signatures and their parameters.
#include <algorithm>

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
    check_last_parameter(*owner->signature, offset);
    skip_space();
    if (accept(":")) {
      if (parameters.size() > 1) fail(offset, "X::Syntax::Signature::InvocantMarker");
      if (!open_->allows_invocant || owner != open_->block) fail(offset, "X::Syntax::Signature::InvocantNotAllowed");
      name_invocant(owner);
    } else if (!at(";;") && !accept(",") && !accept(";") && !at("-->") && !is_one_of(peek(), ")]{")) {
      fail_malformed("parameter");
    }
  }
}

// The first parameter has turned out to be the invocant. If it has a variable, `self` is another name for that.
void UnitParser::name_invocant(Node* owner) {
  owner->signature->parameters[0].is_invocant = true;
  if (!open_->is_method) return;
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
  open.allows_invocant = true;
  parse_signature(open.block);
  expect_closer(")", "signature");
  Node* literal = method_node("signature", offset, {closure_node(make_function(open.close(), CoreType::Block))});
  literal->label = ":("_sym;
  return literal;
}

Node* UnitParser::parse_return_constraint(const Node* owner) {
  if (owner != open_->block) fail_unimplemented(pos_, "A return type in a sub-signature");
  skip_space();
  const uint32_t offset = pos_;
  const std::optional<TypeRef> type = at_word("Nil") ? std::nullopt : try_type();
  if (type) {
    set_return_type(*open_, *type);
    return nullptr;
  }
  if (is_letter_at(pos_) && !find_constant(read_long_name()))
    fail(offset, "X::Undeclared", {{"what", "Type"_sym->str}, {"symbol", make_str(text_from(offset))}});
  pos_ = offset;
  Node* result = constant_node(evaluate(parse_prefixed()), offset);
  notes_of(owner->signature).constant_result = result->value;
  open_->has_constant_result = true;
  return result;
}

// Types, type captures and literals, before the variable. Returns the literal, if there is one.
Node* UnitParser::parse_parameter_type(ParsedParameter& parsed, TypeRef& type) {
  Node* literal = nullptr;
  for (;; skip_space()) {
    if (at_word("where") || at_word("is")) return literal;
    const uint32_t begin = pos_;
    if (at("::") && is_letter_at(pos_ + 2)) {
      pos_ += 2;
      parsed.param.type_capture =
          declare_once(parsed.notes.type_capture = intern(read_identifier()), Binding::ReadOnly);
      type_captures_.insert(parsed.param.type_capture);
    } else if (const std::optional<TypeRef> named = try_type()) {
      if (type.type != nullptr) fail(begin, "X::Parameter::MultipleTypeConstraints");
      type = *named;
    } else if (type.type == nullptr &&
               (is_letter_at(pos_) || is_number_at(pos_) || is_one_of(peek(), "'\"<") || at("‘") || at("“") ||
                at("∞") || at("−") ||
                (is_one_of(peek(), "-+.") && (is_number_at(pos_ + 1) || at("-Inf") || at("-∞"))))) {
      if (const std::string_view name = read_long_name();
          !name.empty() && !find_constant(name) && name != "q" && name != "Q") {
        fail(begin, "X::Parameter::InvalidType", {{"typename", make_str(name)}});
      }
      pos_ = begin;
      const bool is_negated = accept("-") || accept("−");
      if (!is_negated) accept("+");
      Node* term = parse_term();
      literal = constant_node(evaluate(is_negated ? core_call("prefix:<->", begin, {term}) : term), begin);
      type = {type_of(literal->value), nullptr, true};
      parsed.parameter.constraint_text = to_utf8(to_raku(literal->value));
      parsed.notes.constraints.emplace_back([literal] { return literal->value; });
    } else {
      return literal;
    }
  }
}

void UnitParser::parse_parameter(Node* owner, Passing passing) {
  ParsedParameter parsed{{.passing = passing}};
  Parameter& parameter = parsed.parameter;
  parsed.notes.documentation = claim_documentation();
  const uint32_t offset = pos_;
  TypeRef type;
  Node* literal = parse_parameter_type(parsed, type);
  parameter.declared_type = type.type;
  parse_parameter_variable(parsed);
  if (pos_ == offset && !is_one_of(peek(), "([") && !at_word("where")) fail_malformed("parameter");
  if (literal != nullptr) add_condition(parsed, literal, mark());
  const bool is_invocant = peek() == ':' && !at_adverb() && !at(":(");
  parameter.declared_type = with_default_smiley(type, is_invocant ? "invocant" : "parameters");
  if (type.captured != nullptr && !is_invocant) add_generic_condition(parsed, type, offset);
  if (type.captured != nullptr && is_invocant) {
    Type* any_class = core_type(CoreType::Mu);
    const bool has_smiley = type.type->kind == TypeKind::Definite;
    parameter.declared_type = has_smiley ? definite_type(any_class, type.type->definedness) : any_class;
  }
  if (parameter.sigil == '&' && parameter.declared_type != nullptr) {
    Node* result = method_node("of", offset, {argument_of(parsed, offset)});
    add_test(parsed, match_test(result, constant_node(parameter.declared_type->object, offset), mark()), true);
  }
  std::vector<Trait> user_traits = apply_parameter_traits(parsed);
  parse_constraints(parsed);
  if (peek() == '=' && !at("==") && accept("=")) parse_default(parsed, offset);
  if (Variable* variable = parsed.param.variable) {
    const bool is_raw = parameter.keeps_container() || parameter.sigil == '\\';
    variable->binding = is_raw ? Binding::Raw : parameter.passing == Passing::Copy ? Binding::Own : Binding::ReadOnly;
    if (variable->binding == Binding::Own) {
      Type* held = type.type != nullptr && type.type->kind == TypeKind::Coercion ? type.type->base : type.type;
      variable->descriptor = new_descriptor(variable->name, held);
      variable->may_be_written = true;
    }
  }
  if (!parsed.notes.is_empty() || !user_traits.empty()) {
    unfinished_parameters_[owner->signature].push_back(
        {owner->params.size(), std::move(parsed.notes), std::move(user_traits)});
  }
  owner->signature->parameters.push_back(std::move(parameter));
  owner->params.push_back(std::move(parsed.param));
}

// There may be none, as after a type alone.
void UnitParser::parse_parameter_variable(ParsedParameter& parsed) {
  Parameter& parameter = parsed.parameter;
  if (peek() == ':' && (at_adverb() || is_one_of(peek(1), "$@%&"))) {
    parameter.kind = ParameterKind::Named;
    parse_named_parameter(parsed);
    parsed.is_marked_required = accept("!");
    parameter.is_optional = !parsed.is_marked_required;
    accept("?");
    return;
  }
  parameter.kind = accept("**")  ? ParameterKind::SlurpyUnflat
                   : accept("*") ? (peek() == '%' ? ParameterKind::SlurpyNamed : ParameterKind::Slurpy)
                   : accept("+") ? ParameterKind::SlurpySingle
                   : accept("|") ? ParameterKind::Capture
                                 : ParameterKind::Positional;
  // A slurpy scalar takes one argument.
  if (parameter.kind == ParameterKind::Slurpy && is_one_of(peek(), "$&")) parameter.kind = ParameterKind::Positional;
  if (parameter.kind > ParameterKind::Named && parameter.kind != ParameterKind::Capture &&
      parameter.declared_type != nullptr) {
    fail(pos_, "X::Parameter::TypedSlurpy",
         {{"kind", make_str(parameter.kind == ParameterKind::SlurpyNamed ? "named" : "positional")}});
  }
  if (is_one_of(peek(), "$@%&")) {
    declare_parameter(read_parameter_name(), parsed);
  } else if (accept("\\") || parameter.kind == ParameterKind::Capture ||
             parameter.kind == ParameterKind::SlurpySingle) {
    parameter.sigil = '\\';
    if (is_letter_at(pos_))
      parsed.param.variable = declare_once(parameter.name = intern(read_identifier()), Binding::Raw);
  } else if (parameter.kind != ParameterKind::Positional) {
    parameter.sigil = '@';
  }
  parameter.is_optional = accept("?");
  parsed.is_marked_required = accept("!");
}

Variable* UnitParser::declare_once(Symbol* name, Binding binding) {
  if (open_->block->signature != nullptr && open_->block->kids.empty() && scope()->by_name.contains(name) &&
      name != "self"_sym) {
    fail(pos_ - name->text.size(), "X::Redeclaration", {{"symbol", name->str}});
  }
  return declare(name, binding);
}

UnitParser::VariableName UnitParser::read_parameter_name() {
  // A required anonymous scalar, and not the error variable.
  if (at("$!") && !is_letter_at(pos_ + 2)) return {'$', 0, "", pos_++};
  return read_variable_name();
}

void UnitParser::declare_parameter(const VariableName& name, ParsedParameter& parsed) {
  Parameter& parameter = parsed.parameter;
  parameter.sigil = name.sigil;
  if (!name.name.empty()) parameter.name = name.symbol();
  if (name.twigil == '!' || name.twigil == '.') {
    if (name.twigil == '.' && open_->is_submethod)
      fail(name.offset, "X::Syntax::VirtualCall", {{"call", parameter.name->str}});
    self(name.offset, parameter.name->text);
    parsed.param.variable = hidden_variable(scope(), Binding::ReadOnly, intern(name.sigil + name.name));
    parsed.param.target = attribute_use({name.sigil, '!', name.name, name.offset});
  } else if (name.twigil == '^' || name.twigil == ':') {
    fail(name.offset, "X::Parameter::Placeholder",
         {{"parameter", parameter.name->str},
          {"right", make_str(fmt::format("{}{}{}", name.twigil == ':' ? ":" : "", name.sigil, name.name))}});
  } else if (name.twigil != 0 && name.twigil != '*') {
    fail(name.offset, "X::Parameter::Twigil",
         {{"parameter", parameter.name->str}, {"twigil", make_str({&name.twigil, 1})}});
  } else if (parameter.name != nullptr) {
    parsed.param.variable = declare_once(parameter.name, Binding::ReadOnly);
  }
  if (name.sigil == '&' && at(":(")) parse_callable_constraint(parsed);
  if (name.sigil == '@' && peek() == '[') parse_shape_constraint(parsed);
}

// :$name, :name($variable) and :alias(:$name), at the colon.
void UnitParser::parse_named_parameter(ParsedParameter& parsed) {
  const Nested nested(*this);
  ++pos_;
  if (!is_letter_at(pos_)) {
    const VariableName name = read_parameter_name();
    parsed.parameter.names.push_back(intern(name.name));
    declare_parameter(name, parsed);
    return;
  }
  parsed.parameter.names.push_back(intern(read_identifier()));
  if (!accept("(")) fail_malformed("named parameter");
  skip_space();
  if (peek() == ':') {
    parse_named_parameter(parsed);
  } else if (is_one_of(peek(), "$@%&")) {
    declare_parameter(read_parameter_name(), parsed);
  }
  skip_space();
  if (is_one_of(peek(), "([")) parse_sub_signature(parsed);
  expect_closer(")", "named parameter");
}

// Returns those that are not built in.
std::vector<Trait> UnitParser::apply_parameter_traits(ParsedParameter& parsed) {
  Parameter& parameter = parsed.parameter;
  std::vector<Trait> others;
  for (const Trait& trait : parse_traits()) {
    if (trait.name == "rw") {
      if (parameter.is_optional) {
        fail(trait.offset, "X::Trait::Invalid",
             {{"type", "is"_sym->str},
              {"subtype", "rw"_sym->str},
              {"declaring", make_str("optional parameter")},
              {"name", parameter.name ? parameter.name->str : ""_sym->str}});
      }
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
      others.push_back(trait);
    }
  }
  return others;
}

// Against those before it.
void UnitParser::check_last_parameter(const Signature& signature, uint32_t offset) {
  const auto& parameters = signature.parameters;
  const Parameter& last = parameters.back();
  for (const Parameter& earlier : std::span(parameters).first(parameters.size() - 1)) {
    const auto clash = std::ranges::find_first_of(last.names, earlier.names);
    if (clash != last.names.end() && !(*clash)->text.empty())
      fail(offset, "X::Signature::NameClash", {{"name", (*clash)->str}});
  }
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
