// Uses of variables.
#include <algorithm>

#include "frontend/parse/unit_parser.h"

#include "frontend/parse/suggestions.h"
#include "runtime/core/list/list.h"
#include "runtime/core/num/parse.h"
#include "runtime/meta/packages.h"

namespace katachi::frontend {

Symbol* UnitParser::VariableName::symbol() const {
  std::string text(1, sigil);
  if (twigil != 0) text += twigil;
  return intern(text + name);
}

// The name is empty if the variable is anonymous.
UnitParser::VariableName UnitParser::read_variable_name(bool is_declaration) {
  VariableName result{.sigil = peek(), .twigil = 0, .offset = pos_};
  ++pos_;
  if (is_one_of(peek(), "*!.^:?=~") && is_letter_at(pos_ + 1)) result.twigil = text_[pos_++];
  if (result.sigil == '$' && result.twigil == 0 && is_one_of(peek(), "/!")) {
    result.name = text_[pos_++];
  } else {
    result.name = result.sigil == '&' ? read_routine_name() : std::string(read_long_name());
  }
  if (peek() != ':' || result.name.empty() || result.twigil == '.') return result;
  // Elsewhere a colon pair is taken to be part of the name only if such a name has been declared.
  Symbol* stem = intern(result.symbol()->text + ":");
  const bool is_routine = result.sigil == '&' && is_operator_category(result.name);
  if (!is_declaration && !is_routine && !sub_uses_.contains(stem)) return result;
  const uint32_t end = pos_;
  VariableName extended = result;
  extended.name = result.sigil == '&' ? extended_routine_name(result.name) : result.name + parse_name_extensions(true);
  if (is_declaration) sub_uses_.try_emplace(stem);
  if (is_declaration || result.sigil == '&' || find_lexical(extended.symbol())) return extended;
  pos_ = end;
  return result;
}

Node* UnitParser::parse_variable() {
  const Nested nested(*this);
  const uint32_t offset = pos_;
  if (is_digit_at(pos_ + 1) || peek(1) == '<') return parse_match_variable();
  refuse_perl_variable();
  if (at("$.^") && is_letter_at(pos_ + 3) && accept("$.")) return parse_method_call(self(offset, "$.^"));
  if (Node* indirect = try_indirect_variable()) return indirect;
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

// $::("x"), $A::("B")::x, $::x and $A::<x>
Node* UnitParser::try_indirect_variable() {
  const uint32_t offset = pos_;
  const char sigil = text_[pos_++];
  const bool is_rooted = at("::") && is_letter_at(pos_ + 2) && accept("::");
  const std::string_view name = read_long_name();
  if (at("::(")) return parse_indirect_name(fmt::format("{}{}{}", sigil, name, name.empty() ? "" : "::"), offset);
  if (!name.empty() && (at("::<") || at("::{")) && accept("::")) return parse_stash_term(name, offset);
  if (is_rooted) return resolve_variable({sigil, 0, std::string(name), offset});
  pos_ = offset;
  return nullptr;
}

// $0 and $<name>
Node* UnitParser::parse_match_variable() {
  const uint32_t offset = pos_++;
  Node* match = special_variable("$/"_sym, offset);
  Node* capture = nullptr;
  if (peek() == '<') {
    capture = make_node(Kind::Key, offset, {match, parse_angle_words(false)});
  } else {
    capture =
        make_node(Kind::Index, offset, {match, constant_node(parse_number(read_digits()).value_or(nil()), offset)});
  }
  return text_[offset] == '$' ? capture : method_node(text_[offset] == '@' ? "list" : "hash", offset, {capture});
}

Node* UnitParser::parse_contextualiser() {
  const uint32_t offset = pos_;
  const char sigil = text_[pos_++];
  Node* operand = parse_term();
  Node* contents = ungrouped(operand);
  // Its parentheses hold statements, of which the last gives the value.
  if (operand->kind == Kind::Group && contents->name == ";"_sym && !contents->kids.empty())
    contents->kind = Kind::Block;
  switch (sigil) {
    case '$': return make_node(Kind::Itemise, offset, {operand});
    case '@': return method_node("cache", offset, {operand});
    case '%':
      if (std::ranges::count(items_of(contents), Kind::Pair, &Node::kind) == std::ssize(items_of(contents)))
        return make_node(Kind::HashLiteral, offset, {contents});
      return method_node("hash", offset, {operand});
    default: return operand;
  }
}

Node* UnitParser::resolve_variable(const VariableName& name) {
  const uint32_t offset = name.offset;
  Symbol* symbol = name.symbol();
  switch (name.twigil) {
    case '*':
      if (name.name.find("::") != std::string::npos) fail(offset, "X::Dynamic::Package", {{"symbol", symbol->str}});
      if (!scope()->by_name.contains(symbol)) open_->outer_uses.insert(symbol);
      return named_node(Kind::Dynamic, symbol, offset);
    case '!': return attribute_use(name);
    case '^':
    case ':': return placeholder(name);
    case '?': return compile_time_variable(name);
    case '=': return pod_variable(name);
    case '~': return unimplemented_when_run(offset, "A slang ($~)");
    case '.': {
      if (open_->is_submethod && !file_.is_core) fail(offset, "X::Syntax::VirtualCall", {{"call", symbol->str}});
      Node* call = method_node(name.name, offset, parse_method_arguments(self(offset, symbol->text)));
      if (name.sigil == '$') return named_node(Kind::Itemise, symbol, offset, {call});
      const Symbol* attribute = VariableName{name.sigil, '!', name.name}.symbol();
      const bool has_context =
          name.sigil == '&' || std::ranges::count(current_package()->attributes, attribute, &Attribute::name) != 0;
      return has_context ? call : method_node(name.sigil == '@' ? "list" : "hash", offset, {call});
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
  if (Variable* variable = find_lexical(symbol)) {
    if (variable->scope != scope()) open_->outer_uses.insert(symbol);
    return use_of(variable, offset);
  }
  if (package_ != nullptr && package_->attribute_aliases.contains(symbol)) {
    return attribute_use({name.sigil, '!', name.name, offset});
  }
  if (is_pragma_on("strict", true))
    fail(offset, "X::Undeclared", {{"symbol", symbol->str}, {"suggestions", similar_names(symbol->text, scope())}});
  return package_variable({name.sigil, 0, "OUR::" + name.name, offset});
}

void UnitParser::fail_placeholder(const VariableName& name) const {
  const char* type = open_->outer == nullptr ? "X::Placeholder::Mainline"
                     : open_->block->signature != nullptr && (package_ == nullptr || package_->body != open_)
                         ? "X::Signature::Placeholder"
                         : "X::Placeholder::Block";
  fail(name.offset, type, {{"placeholder", name.symbol()->str}});
}

// Until its block ends, the variable's own name keeps the twigil.
Node* UnitParser::placeholder(const VariableName& name) {
  Symbol* plain = intern(name.sigil + name.name);
  if (const auto known = scope()->by_name.find(plain); known != scope()->by_name.end()) {
    if (std::ranges::count(open_->placeholders, known->second) != 0) return variable_node(known->second, name.offset);
    if (open_->takes_placeholders) fail(name.offset, "X::Redeclaration", {{"symbol", name.symbol()->str}});
  }
  if (!open_->takes_placeholders) fail_placeholder(name);
  if (open_->outer_uses.contains(plain)) {
    fail(name.offset, "X::Placeholder::NonPlaceholder",
         {{"variable_name", plain->str},
          {"placeholder", name.symbol()->str},
          {"decl", make_str(open_->topic == Topic::Own ? "sub" : "block")}});
  }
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
  if (text == "$?NL") return string_node(newline(), offset);
  if (text == "$?TABSTOP") return int_node(kTabWidth, offset);
  if (text == "$?BITS") return int_node(std::numeric_limits<uintptr_t>::digits, offset);
  if (text == "&?BLOCK") return own_block(offset);
  if (text == "&?ROUTINE") return make_node(Kind::CurrentRoutine, offset);
  const bool is_role = current_package()->kind == TypeKind::Role;
  if (Variable* variable = is_role && text == "$?CLASS" ? find_lexical("$?CLASS"_sym) : nullptr) {
    return variable_node(variable, offset);
  }
  const bool is_package = text == "$?CLASS" || text == "$?MODULE" || (is_role && text == "$?ROLE");
  if (text == "$?PACKAGE" || (is_package && scope()->package != nullptr))
    return constant_node(current_package()->object, offset);
  if (is_package) fail(offset, "X::Undeclared", {{"symbol", name.symbol()->str}});
  if (Variable* variable = find_lexical(name.symbol())) return use_of(variable, offset);
  const bool is_standard = text == "%?RESOURCES" || text == "$?DISTRIBUTION" || text == "$?LANG" || text == "%?LANG";
  if (!is_standard) fail(offset, "X::Undeclared", {{"symbol", name.symbol()->str}});
  return unimplemented_when_run(offset, fmt::format("The compile-time variable {}", text));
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
  const Value place = new_place(descriptor->name->text[0], descriptor);
  install(package, descriptor->name, place);
  return heap::pin(place);
}

}  // namespace katachi::frontend
