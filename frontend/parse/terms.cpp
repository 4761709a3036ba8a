// Terms: brackets, names, calls and their arguments.
#include <unicode/uchar.h>

#include "frontend/parse/standard_names.h"
#include "frontend/parse/unit_parser.h"
#include "runtime/core/num/number.h"
#include "runtime/dispatch/core_tables.h"

namespace katachi::frontend {

Node* UnitParser::parse_term() {
  const uint32_t offset = pos_;
  if (const UserOperator* term = try_user_operator(Fixity::Term)) {
    return call_node(routine(term->routine_name, offset), offset, {});
  }
  if (const UserOperator* found = try_user_operator(Fixity::Circumfix)) {
    const UserOperator brackets = *found;
    Node* contents = parse_semilist(brackets.closer, "circumfix");
    return call_node(routine(brackets.routine_name, offset), offset, {contents});
  }
  if (is_letter_at(pos_)) return parse_name_term();
  if (is_digit(peek()) || (peek() == '.' && is_digit(peek(1)))) return parse_number_literal();
  if (is_one_of(peek(), "$@%&")) return parse_variable();
  if (peek() == '{' || at("->") || at("<->")) {
    if (!is_in_proto_ || !(accept("{*}") || accept("{ * }"))) return parse_block_term();
    note_block_end();
    return make_node(Kind::ProtoDispatch, offset);
  }
  if (Node* quote = try_quote()) return quote;
  return parse_symbolic_term();
}

Node* UnitParser::parse_symbolic_term() {
  const uint32_t offset = pos_;
  if (accept("(")) return make_node(Kind::Group, offset, {parse_semilist(")", "parenthesized expression")});
  if (peek() == '[') {
    if (Node* reduction = try_reduction()) return reduction;
    ++pos_;
    return make_node(Kind::ArrayLiteral, offset, {parse_semilist("]", "array composer")});
  }
  if (at("...") || at("!!!") || at("???") || at("…")) return parse_stub();
  if (peek() == '.') return parse_dotted(topic(offset));
  if (at("**")) fail_unimplemented(offset, "HyperWhatever (**)");
  if (accept("*")) return whatever_node(offset);
  if (accept("\\")) {
    return make_node(Kind::CaptureLiteral, offset,
                     peek() == '(' ? parse_parenthesised_arguments() : Nodes{parse_postfixes(parse_term())});
  }
  if (at("::(")) return parse_indirect_name("", offset);
  if (at("::?")) return type_node(parse_type(), offset);
  if (accept("::")) return is_letter_at(pos_) ? parse_name_term() : parse_stash_term("LEXICAL", offset);
  if (at(":(")) return parse_signature_literal();
  if (accept(":{")) {
    // As (my %{Any} = ...)
    Node* block = make_node(Kind::Block, offset);
    block->scope = new_inner_scope();
    Variable* hash = hidden_variable(block->scope, Binding::Own, "%"_sym);
    hash->descriptor->key_type = core_type(CoreType::Any);
    block->kids = {
        assignment(variable_node(hash, offset, ast::kDeclares), parse_semilist("}", "hash composer"), offset)};
    return block;
  }
  if (peek() == ':') {
    Node* pairs = named_node(Kind::List, ":"_sym, offset, {parse_colon_pair()});
    for (skip_space(); at_adverb() && pairs->kids[0]->kind == Kind::Pair; skip_space())
      pairs->kids.push_back(parse_colon_pair());
    return pairs->kids.size() > 1 ? pairs : pairs->kids[0];
  }
  if (peek() == '/') return parse_regex_literal();
  if (accept("∞")) return constant_node(make_num(std::numeric_limits<double>::infinity()), offset);
  if (accept("∅")) return core_call("set", offset, {});
  if (u_getNumericValue(static_cast<UChar32>(code_point_at(pos_).value)) != U_NO_NUMERIC_VALUE) {
    return parse_unicode_number();
  }
  fail_confused(at_end() || is_one_of(peek(), ";)]}{") ? "Missing expression" : "Expected a term");
}

// Statements up to the closer, which is consumed: one alone, or else a List of them.
Node* UnitParser::parse_semilist(std::string_view closer, std::string_view construct) {
  Node* list = named_node(Kind::List, ";"_sym, pos_);
  const bool was_interpolating = std::exchange(is_interpolating_, false);
  const std::string_view* outer_closer = std::exchange(closer_, &closer);
  for (skip_space(); !at_end() && !at(closer) && !is_one_of(peek(), ")]}"); skip_space()) {
    list->kids.push_back(parse_valued_statement());
    skip_space();
    if (!accept(";") && !follows_line_ending_block()) break;
  }
  expect_closer(closer, construct);
  closer_ = outer_closer;
  is_interpolating_ = was_interpolating;
  return list->kids.size() == 1 ? list->kids[0] : list;
}

Node* UnitParser::parse_name_term() {
  const uint32_t offset = pos_;
  if (const std::string_view key = identifier_at(pos_); is_fat_arrow_at(pos_ + key.size())) {
    pos_ = text_.find('>', pos_) + 1;
    skip_space();
    return named_pair_node(key, parse_expression(precedence::kLooseUnary), offset);
  }
  if (Node* version = try_version()) return version;
  const std::string name = read_routine_name();
  if (accept("::")) return parse_stash_term(name, offset);

  Symbol* sub_name = intern("&" + name);
  const bool is_lexical_sub = find_lexical(sub_name) != nullptr;
  if (Variable* variable = find_lexical(intern(name)); variable != nullptr && !(is_lexical_sub && peek() == '(')) {
    return parse_type_term(use_of(variable, offset));
  }
  const bool is_users_sub = is_lexical_sub || (peek() == '(' && sub_uses_.contains(sub_name));
  // A sub of the same name takes over a keyword only when it is called with parentheses.
  if (!is_lexical_sub || peek() != '(') {
    if (Node* node = try_keyword_term(name, offset)) return node;
  }
  if (is_users_sub) return parse_call(routine(sub_name, offset), offset);
  if (Node* quote = try_quote_word(name)) return quote;
  if (const size_t split = name.rfind("::"); split != std::string::npos && is_pseudo_package(name.substr(0, split))) {
    Node* term = stash_lookup(name.substr(0, split), string_node(name.substr(split + 2), offset), offset);
    return parse_type_term(term);
  }
  // Asking the core library for what it lacks is slow, so the likelier kind goes first.
  if (name[0] >= 'a' && name[0] <= 'z' && !find_in_packages(intern(name)) && find_core_symbol(sub_name)) {
    return parse_call(routine(sub_name, offset), offset);
  }
  if (const auto value = find_constant(name)) return parse_type_term(constant_node(*value, offset));
  if (is_standard_type(name) && !sub_uses_.contains(sub_name)) {
    parse_type_suffixes(core_type(CoreType::Positional), false);
    return missing_routine(name, offset);
  }
  return parse_call(routine(sub_name, offset), offset);
}

Node* UnitParser::parse_type_term(Node* term) {
  if (term->kind != Kind::Constant || !is_type_object(term->value)) return term;
  Type* type = type_of(term->value);
  if (peek() == '[' && type->kind == TypeKind::Role) {
    // The arguments may be known only at run time.
    ++pos_;
    Nodes arguments = as_arguments(parse_semilist("]", "type parameters"));
    return parameterised_node(term, arguments);
  }
  return constant_node(parse_type_suffixes(type, false)->object, term->offset);
}

Node* UnitParser::parse_call(Node* callee, uint32_t offset) {
  const bool is_parenthesised = peek() == '(';
  Nodes arguments = parse_arguments();
  const std::string_view name = identifier_at(offset);
  if (is_parenthesised || arguments.size() != 1 || peek() != ':' || !(is_space_at(pos_ + 1) || peek(1) == ';')) {
    return with_own_pad(call_node(callee, offset, arguments));
  }
  // `say $handle: ...` calls a method.
  ++pos_;
  for (Node* argument : parse_list_arguments()) arguments.push_back(argument);
  return method_node(name, offset, arguments);
}

Nodes UnitParser::parse_parenthesised_arguments() {
  const uint32_t offset = pos_++;
  Node* contents = parse_semilist(")", "argument list");
  if (contents->name == ";"_sym && !contents->kids.empty())
    fail_unimplemented(offset, "A semicolon in an argument list");
  return as_arguments(contents);
}

Nodes UnitParser::parse_list_arguments() {
  return at_term() ? as_arguments(parse_expression(precedence::kListPrefix)) : Nodes{};
}

// After the name of a sub.
Nodes UnitParser::parse_arguments() {
  skip_unspace();
  if (peek() == '(') return parse_parenthesised_arguments();
  return is_space_at(pos_) || peek() == '#' ? parse_list_arguments() : Nodes{};
}

}  // namespace katachi::frontend
