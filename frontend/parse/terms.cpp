// Terms: brackets, names, calls and their arguments.
#include <algorithm>

#include "frontend/parse/standard_names.h"
#include "frontend/parse/unit_parser.h"
#include "runtime/core/num/number.h"
#include "runtime/dispatch/core_tables.h"

namespace katachi::frontend {
namespace {

// Whether it holds a `last` or a `return` of its own.
bool can_leave(const Node* node) {
  return node != nullptr &&
         (node->kind == Kind::Return || (node->kind == Kind::LoopControl && node->control == ast::Control::Last) ||
          std::ranges::any_of(node->kids, can_leave));
}

}  // namespace

Node* UnitParser::parse_term() {
  const uint32_t offset = pos_;
  if (const UserOperator* term = try_user_operator(Fixity::Term)) {
    if (term->routine_name->text[0] != '&') return use_of(find_lexical(term->routine_name), offset);
    return call_node(routine(term->routine_name, offset), offset, {});
  }
  if (const UserOperator* found = try_user_operator(Fixity::Circumfix)) {
    const UserOperator brackets = *found;
    Node* contents = parse_semilist(brackets.closer, "circumfix");
    return call_node(routine(brackets.routine_name, offset), offset, {contents});
  }
  if (is_letter_at(pos_)) return parse_name_term();
  if (is_digit_at(pos_) || (peek() == '.' && is_digit_at(pos_ + 1))) return parse_number_literal();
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
  if (accept("(")) {
    Node* contents = parse_semilist(")", "parenthesized expression");
    const bool is_endless = contents->kind == Kind::Do && contents->kids[0]->kind == Kind::Loop &&
                            contents->kids[0]->kids[0] == nullptr && !can_leave(contents);
    return make_node(Kind::Group, offset, {is_endless ? lazily(make_node(Kind::Block, offset, {contents})) : contents});
  }
  if (peek() == '[') {
    if (Node* reduction = try_reduction()) return reduction;
    ++pos_;
    return make_node(Kind::ArrayLiteral, offset, {parse_semilist("]", "array composer")});
  }
  if (at("...") || at("!!!") || at("???") || at("…")) return parse_stub();
  if (peek() == '.') return parse_dotted(topic(offset));
  if (accept("**")) {
    static const Value hyper = heap::pin(make(core_shape(CoreType::HyperWhatever)));
    Node* node = constant_node(hyper, offset);
    node->name = "**"_sym;
    return node;
  }
  if (accept("*")) return whatever_node(offset);
  if (accept("\\")) {
    return make_node(Kind::CaptureLiteral, offset,
                     peek() == '(' ? parse_parenthesised_arguments() : Nodes{parse_postfixes(parse_term())});
  }
  if (at("::(")) return parse_indirect_name("", offset);
  if (at("::?")) return type_node(parse_type(), offset);
  if (accept("::")) {
    if (!is_letter_at(pos_)) return parse_stash_term("LEXICAL", offset);
    if (!is_fat_arrow_at(pos_ + identifier_at(pos_).size())) return parse_name_term();
    const std::string_view key = read_identifier();
    const std::optional<Value> value = find_constant(key);
    if (!value) fail_undeclared(key, offset);
    return constant_node(*value, offset);
  }
  if (at(":(")) return parse_signature_literal();
  if (accept(":{")) {
    Node* contents = parse_semilist("}", "hash composer");
    note_block_end();
    return core_call("circumfix:<:{ }>", offset, {contents});
  }
  if (peek() == ':') {
    Node* pairs = named_node(Kind::List, ":"_sym, offset, {parse_colon_pair()});
    for (skip_space(); at_adverb() && pairs->kids[0]->kind == Kind::Pair; skip_space())
      pairs->kids.push_back(parse_colon_pair());
    return pairs->kids.size() > 1 ? pairs : pairs->kids[0];
  }
  if (peek() == '/') return parse_regex_literal();
  if (accept("∞")) return number_node(make_num(std::numeric_limits<double>::infinity()), offset);
  if (accept("∅")) return core_call("set", offset, {});
  if (is_number_at(pos_)) return parse_unicode_number();
  fail_without_term();
}

// Statements up to the closer, which is consumed: one alone, or else a List of them.
Node* UnitParser::parse_semilist(std::string_view closer, std::string_view construct) {
  Node* list = named_node(Kind::List, ";"_sym, pos_);
  const bool was_interpolating = std::exchange(is_interpolating_, false);
  const std::string_view* outer_closer = std::exchange(closer_, &closer);
  for (skip_space(); !at_end() && !at(closer) && !is_one_of(peek(), ")]}"); skip_space()) {
    if (accept(";")) continue;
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
  std::string name = read_routine_name();
  if (accept("::")) return parse_stash_term(name, offset);
  if (peek() == ':' &&
      (is_operator_category(name.substr(name.rfind(':') + 1)) || sub_uses_.contains(intern(fmt::format("&{}:", name)))))
    name = extended_routine_name(name);
  if (Node* label = try_label(name, offset)) return label;

  Symbol* sub_name = intern("&" + name);
  const bool is_lexical_sub = find_lexical(sub_name) != nullptr;
  if (Variable* variable = find_lexical(intern(name)); variable != nullptr && !(is_lexical_sub && peek() == '(')) {
    return parse_type_term(use_of(variable, offset));
  }
  // A type hides a sub of its name.
  if (const auto type = is_lexical_sub && name[0] <= 'Z' ? find_constant(name) : std::nullopt;
      type && is_type_object(*type) && type_of(*type)->core != CoreType::None) {
    return parse_type_term(constant_node(*type, offset));
  }
  const bool is_users_sub = is_lexical_sub || (peek() == '(' && sub_uses_.contains(sub_name));
  // A sub of the same name takes over a keyword only when it is called with parentheses.
  if (!is_lexical_sub || peek() != '(') {
    if (Node* node = try_keyword_term(name, offset)) return node;
  }
  if (is_users_sub) return parse_call(name, offset);
  if (Node* quote = try_quote_word(name)) return quote;
  if (const size_t split = name.rfind("::"); split != std::string::npos && is_pseudo_package(name.substr(0, split))) {
    Node* term = stash_lookup(name.substr(0, split), string_node(name.substr(split + 2), offset), offset);
    return parse_type_term(term);
  }
  // Asking the core library for what it lacks is slow, so the likelier kind goes first.
  if (name[0] >= 'a' && name[0] <= 'z' && !find_in_packages(intern(name)) && find_core_symbol(sub_name)) {
    return parse_call(name, offset);
  }
  if (const auto value = find_constant(name)) {
    return name == "Inf" || name == "NaN" ? number_node(*value, offset)
                                          : parse_type_term(constant_node(*value, offset));
  }
  if (is_standard_type(name) && !sub_uses_.contains(sub_name)) {
    parse_type_suffixes(core_type(CoreType::Mu), false);
    return missing_routine(name, offset);
  }
  if (!sub_uses_.contains(sub_name) && !find_core_symbol(sub_name)) {
    refuse_perl_word(name, offset);
    const char initial = name[name.rfind(':') + 1];
    const bool looks_like_type = initial >= 'A' && initial <= 'Z' && peek() != '(';
    // Its package may be given it at run time.
    if (looks_like_type && name.find("::") != std::string::npos && !find_qualified("&", name))
      return core_call("PACKAGE_LOOKUP", offset, {string_node(name, offset), first_package(name, offset)});
    if (looks_like_type && name.find("::") == std::string::npos) return missing_routine(name, offset);
  }
  return parse_call(name, offset);
}

Node* UnitParser::parse_type_term(Node* term) {
  if (term->kind != Kind::Constant || !is_type_object(term->value)) return term;
  if (peek() == '[' && !is_nil(term->value) && type_of(term->value)->kind != TypeKind::Enum)
    term = parse_parameterisation(term, false);
  if (term->kind != Kind::Constant) return term;
  return constant_node(parse_type_suffixes(type_of(term->value), false)->object, term->offset);
}

// The object is made only if the code runs, since `next LABEL` needs just the name.
Node* UnitParser::try_label(std::string_view name, uint32_t offset) {
  const auto found =
      std::ranges::find(labels_, name, [](const auto& label) { return std::string_view(label.first->text); });
  if (found == labels_.end()) return nullptr;
  const auto named = [&](Symbol* key, Node* value) { return named_node(Kind::Named, key, offset, {value}); };
  Node* label =
      method_node("new", offset,
                  {core_call("CORE_LOOKUP", offset, {string_node("Label", offset)}),
                   named("name"_sym, string_node(name, offset)), named("file"_sym, string_node(file_.name, offset)),
                   named("line"_sym, int_node(file_.position(found->second).line, offset))});
  label->label = found->first;
  return label;
}

void UnitParser::fail_without_term() {
  const uint32_t offset = pos_;
  if (at_end() || is_one_of(peek(), ";)]}{")) fail_confused("Missing expression");
  if (try_operator(Fixity::Infix))
    fail(offset, "X::Syntax::InfixInTermPosition", {{"infix", make_str(text_from(offset))}});
  fail_confused("Expected a term");
}

}  // namespace katachi::frontend
