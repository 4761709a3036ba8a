// Uses of variables.
#include <algorithm>

#include "frontend/parse/unit_parser.h"

#include "runtime/core/num/parse.h"
#include "runtime/meta/packages.h"

namespace katachi::frontend {

Symbol* UnitParser::VariableName::symbol() const {
  std::string text(1, sigil);
  if (twigil != 0) text += twigil;
  return intern(text + name);
}

// The name is empty if the variable is anonymous.
UnitParser::VariableName UnitParser::read_variable_name() {
  VariableName result{.sigil = peek(), .twigil = 0, .offset = pos_};
  ++pos_;
  if (is_one_of(peek(), "*!.^:?=~") && is_letter_at(pos_ + 1)) result.twigil = text_[pos_++];
  if (result.sigil == '$' && result.twigil == 0 && is_one_of(peek(), "/!")) {
    result.name = text_[pos_++];
  } else {
    result.name = result.sigil == '&' ? read_routine_name() : std::string(read_long_name());
  }
  return result;
}

Node* UnitParser::parse_variable() {
  const Nested nested(*this);
  const uint32_t offset = pos_;
  if (is_digit(peek(1)) || peek(1) == '<') return parse_match_variable();
  if (peek(1) == ':' && peek(2) == ':' && peek(3) == '(') return parse_indirect_name(text_.substr(pos_++, 1), offset);
  if (accept("$¢")) return special_variable("$/"_sym, offset);
  if (at("&[")) {
    ++pos_;
    const std::optional<Operator> op = try_bracketed_infix();
    if (!op) fail_missing("infix inside []");
    return routine_of(*op);
  }
  const bool has_inner_variable =
      is_one_of(peek(1), "$@%&") && (is_letter_at(pos_ + 2) || is_digit(peek(2)) || is_one_of(peek(2), "$@%*!.^(/<"));
  if (has_inner_variable || peek(1) == '(' || (peek() == '$' && is_one_of(peek(1), "[{")))
    return parse_contextualiser();
  return resolve_variable(read_variable_name());
}

// $0 and $<name>
Node* UnitParser::parse_match_variable() {
  const uint32_t offset = pos_++;
  Node* match = special_variable("$/"_sym, offset);
  Node* capture = nullptr;
  if (peek() == '<') {
    capture = make_node(Kind::Key, offset, {match, parse_angle_words(false)});
  } else {
    while (is_digit(peek())) ++pos_;
    capture = make_node(Kind::Index, offset,
                        {match, constant_node(parse_number(text_from(offset + 1)).value_or(nil()), offset)});
  }
  return text_[offset] == '$' ? capture : method_node(text_[offset] == '@' ? "list" : "hash", offset, {capture});
}

Node* UnitParser::parse_contextualiser() {
  const uint32_t offset = pos_;
  const char sigil = text_[pos_++];
  Node* operand = parse_term();
  Node* contents = ungrouped(operand);
  switch (sigil) {
    case '$': return make_node(Kind::Itemise, offset, {operand});
    case '@': return method_node("cache", offset, {operand});
    case '%':
      if (contents->kind == Kind::List || contents->kind == Kind::Pair)
        return make_node(Kind::HashLiteral, offset, {contents});
      return method_node("hash", offset, {operand});
    default: return operand;
  }
}

Node* UnitParser::resolve_variable(const VariableName& name) {
  const uint32_t offset = name.offset;
  Symbol* symbol = name.symbol();
  switch (name.twigil) {
    case '*': return named_node(Kind::Dynamic, symbol, offset);
    case '!': return attribute_use(name);
    case '^':
    case ':': return placeholder(name);
    case '?': return compile_time_variable(name);
    case '=': fail_unimplemented(offset, "Access to Pod ($=pod)");
    case '~': fail_unimplemented(offset, "A slang ($~)");
    case '.': {
      Node* call = method_node(name.name, offset, parse_method_arguments(self(offset, symbol->text)));
      return name.sigil == '$' ? named_node(Kind::Itemise, symbol, offset, {call}) : call;
    }
    default: break;
  }
  if (name.name.empty()) {
    Variable* variable = hidden_variable(scope(), Binding::Own, symbol);
    variable->is_state = true;
    return variable_node(variable, offset, ast::kDeclares);
  }
  if (symbol == "$_"_sym || symbol == "$!"_sym || symbol == "$/"_sym) return special_variable(symbol, offset);
  if (name.name.find("::") != std::string::npos && name.name.back() != '>') return package_variable(name);
  if (name.sigil == '&') return routine(symbol, offset);
  if (name.name == "_") return implicit_slurpy(name);
  if (Variable* variable = find_lexical(symbol)) return use_of(variable, offset);
  if (package_ != nullptr && package_->attribute_aliases.contains(symbol)) {
    return attribute_use({name.sigil, '!', name.name, offset});
  }
  fail(offset, "X::Undeclared", {{"symbol", symbol->str}});
}

// Until its block ends, the variable's own name keeps the twigil.
Node* UnitParser::placeholder(const VariableName& name) {
  Symbol* plain = intern(name.sigil + name.name);
  if (const auto known = scope()->by_name.find(plain); known != scope()->by_name.end()) {
    if (std::ranges::count(open_->placeholders, known->second) != 0) return variable_node(known->second, name.offset);
    if (open_->takes_placeholders) fail(name.offset, "X::Redeclaration", {{"symbol", name.symbol()->str}});
  }
  if (!open_->takes_placeholders) fail(name.offset, "X::Placeholder::Block", {{"placeholder", name.symbol()->str}});
  Variable* variable = open_->placeholders.emplace_back(declare(plain, Binding::ReadOnly));
  variable->name = name.symbol();
  return variable_node(variable, name.offset);
}

// @_ and %_
Node* UnitParser::implicit_slurpy(const VariableName& name) {
  Symbol* symbol = name.symbol();
  OpenScope* owner = open_;
  while (!owner->scope->by_name.contains(symbol) && owner->topic != Topic::Own && owner->outer != nullptr)
    owner = owner->outer;
  if (const auto known = owner->scope->by_name.find(symbol); known != owner->scope->by_name.end()) {
    return variable_node(known->second, name.offset);
  }
  if (name.sigil != '%' || !owner->is_method) return placeholder(name);
  Variable* variable = owner->scope->by_name[symbol] = hidden_variable(owner->scope, Binding::ReadOnly, symbol);
  return variable_node(owner->placeholders.emplace_back(variable), name.offset);
}

Node* UnitParser::attribute_use(const VariableName& name) {
  Symbol* symbol = name.symbol();
  Node* node = named_node(Kind::Attribute, symbol, name.offset, {self(name.offset, symbol->text)});
  const Type* package = current_package();
  const auto known = std::ranges::find(package->attributes, symbol, &Attribute::name);
  if (known != package->attributes.end()) {
    node->attribute = *known;
  } else if (package_ != nullptr) {
    package_->attribute_uses.push_back(node);
  } else {
    fail(name.offset, "X::Attribute::Undeclared", {{"symbol", symbol->str}, {"package-name", package->name->str}});
  }
  return node;
}

Node* UnitParser::compile_time_variable(const VariableName& name) {
  const uint32_t offset = name.offset;
  const std::string_view text = name.symbol()->text;
  if (text == "$?FILE") return string_node(file_.name, offset);
  if (text == "$?LINE") return constant_node(Value::small_int(file_.position(offset).line), offset);
  if (text == "$?NL") return string_node("\n", offset);
  if (text == "&?ROUTINE") return make_node(Kind::CurrentRoutine, offset);
  const bool is_role = current_package()->kind == TypeKind::Role;
  if (Variable* variable = is_role && text == "$?CLASS" ? find_lexical("$?CLASS"_sym) : nullptr) {
    return variable_node(variable, offset);
  }
  const bool is_package = text == "$?CLASS" || text == "$?MODULE" || (is_role && text == "$?ROLE");
  if (text == "$?PACKAGE" || (is_package && scope()->package != nullptr))
    return constant_node(current_package()->object, offset);
  if (is_package) fail(offset, "X::Undeclared", {{"symbol", name.symbol()->str}});
  fail_unimplemented(offset, fmt::format("The compile-time variable {}", text));
}

Node* UnitParser::package_variable(const VariableName& name) {
  const size_t split = name.name.rfind("::");
  const std::string package = name.name.substr(0, split);
  Symbol* last = intern(name.sigil + name.name.substr(split + 2));
  if (is_pseudo_package(package)) return stash_lookup(package, constant_node(last->str, name.offset), name.offset);
  if (name.sigil == '&') return routine(name.symbol(), name.offset);
  auto* variable = new Variable{.name = last, .scope = scope(), .descriptor = new_descriptor(last)};
  variable->constant = package_place(package_for(package, global_package()), variable->descriptor);
  return variable_node(variable, name.offset);
}

// The place of a variable in a package, which is made if it is not there.
Value UnitParser::package_place(Type* package, Descriptor* descriptor) {
  if (const auto found = find_in_stash(package, descriptor->name)) return heap::pin(*found);
  const Value place = new_place(descriptor);
  install(package, descriptor->name, place);
  return heap::pin(place);
}

}  // namespace katachi::frontend
