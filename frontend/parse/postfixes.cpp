// What follows a term with no space between: subscripts, calls and postfix operators.
#include <algorithm>

#include "frontend/parse/standard_names.h"
#include "frontend/parse/unit_parser.h"
#include "runtime/core/num/parse.h"

namespace katachi::frontend {
namespace {

constexpr std::u32string_view kSuperscripts = U"⁰¹²³⁴⁵⁶⁷⁸⁹";

bool may_vivify(const Symbol* method) {
  return method == "push"_sym || method == "append"_sym || method == "unshift"_sym || method == "prepend"_sym;
}

bool is_plain_value(const Node* node) { return node->kind == Kind::Constant || node->kind == Kind::Variable; }

}  // namespace

Node* UnitParser::parse_postfixes(Node* term) {
  while (!follows_space()) {
    skip_unspace();
    Node* next = try_postfix(term);
    if (next == nullptr) break;
    term = next;
  }
  return term;
}

Node* UnitParser::try_postfix(Node* term) {
  if (is_one_of(peek(), " \n;,)]}") || (closer_ != nullptr && at(*closer_))) return nullptr;
  if (term->kind == Kind::Itemise && term->name != nullptr && is_one_of(peek(), "[{<")) term = term->kids[0];
  const uint32_t offset = pos_;
  if (const UserOperator* found = try_user_operator(Fixity::Postcircumfix)) {
    const UserOperator brackets = *found;
    if (!is_one_of(brackets.spelling[0], "[{(<")) {
      return call_node(routine(brackets.routine_name, offset), offset,
                       {term, parse_semilist(brackets.closer, "subscript")});
    }
    pos_ = offset;
  }
  if (Node* node = try_hyper_postfix(term)) return node;
  if (Node* node = try_subscript(term)) return node;
  if (peek() == '.' && peek(1) != '.') return parse_dotted(term);
  if (at("->") && (is_letter_at(pos_ + 2) || is_one_of(peek(2), "([{")) && !find_lexical("&postfix:<->>"_sym) &&
      !find_lexical("&infix:<->>"_sym)) {
    fail_obsolete(offset, "-> as postfix", "either . to call a method, or whitespace to delimit a pointy block");
  }
  if (at("!\"") || at("!'")) return parse_private_call(term);
  if (peek() == '!' && is_letter_at(pos_ + 1)) {
    // As in `$a!eq$b`, or a declared postfix `!`.
    const bool is_infix = try_infix().has_value() && !is_word_character_at(pos_) && !is_one_of(peek(), "(-:");
    pos_ = offset;
    if (!is_infix || (term->kind == Kind::Variable && term->variable == find_lexical("self"_sym)))
      return parse_private_call(term);
  }
  if (Node* node = try_superscript(term)) return node;
  const std::optional<Operator> op = at("-->") ? std::nullopt : try_operator(Fixity::Postfix);
  if (!op) return nullptr;
  // A declared postfix gives way to a longer infix, as `!` does to `!=`.
  const uint32_t end = std::exchange(pos_, offset);
  if (op->form != Form::Increment && try_operator(Fixity::Infix) && pos_ > end) {
    pos_ = offset;
    return nullptr;
  }
  pos_ = end;
  return apply_unary(*op, term);
}

Node* UnitParser::try_hyper_postfix(Node* term) {
  const uint32_t offset = pos_;
  if (!at("»") && !at(">>") && !at(".»") && !at(".>>")) return nullptr;
  const bool is_infix = try_hyper_infix().has_value();
  pos_ = offset;
  if (is_infix) return nullptr;
  accept(".");
  pos_ += 2;
  skip_unspace();
  Node* block = make_node(Kind::Block, offset);
  block->scope = new_inner_scope();
  Variable* element = hidden_variable(block->scope, Binding::Raw);
  add_raw_parameter(block, element);
  Node* operation = try_postfix(variable_node(element, offset));
  if (operation == nullptr) {
    pos_ = offset;
    return nullptr;
  }
  block->kids = {operation};
  if (operation->kind == Kind::MethodCall && !operation->name->takes_places && !may_vivify(operation->name)) {
    // Taking each element's container would upgrade it for good.
    element->binding = Binding::ReadOnly;
    block->signature->parameters[0] = {.name = element->name, .sigil = '$'};
  }
  const bool is_subscript = operation->kind == Kind::Index || operation->kind == Kind::Key;
  const bool is_method = operation->kind == Kind::MethodCall;
  // Arguments are evaluated once, and not for each element.
  Node* prelude = make_node(Kind::Block, offset);
  for (Node*& argument : std::span(operation->kids).subspan(is_subscript || is_method ? 1 : operation->kids.size())) {
    Node*& value = argument->kind == Kind::Named || argument->kind == Kind::Flatten ? argument->kids[0] : argument;
    if (!is_plain_value(value) && value->kind != Kind::Closure) value = temporary(prelude, value);
  }
  Node* whole = hyper_unary(term, block, is_subscript || (is_method && is_nodal_method(operation->name->text)));
  if (prelude->kids.empty()) return whole;
  Node*& result = whole->kind == Kind::Closure ? whole->function->body->kids[0] : whole;
  prelude->kids.push_back(result);
  result = prelude;
  return whole;
}

Node* UnitParser::try_subscript(Node* term) {
  const uint32_t offset = pos_;
  if (peek() == '(') return call_node(term, offset, parse_parenthesised_arguments());
  if (accept("[")) return subscript(Kind::Index, term, parse_semilist("]", "subscript"), offset);
  if (accept("{")) return subscript(Kind::Key, term, parse_semilist("}", "subscript"), offset);
  if (accept("<>")) return subscript(Kind::Key, term, named_node(Kind::List, ";"_sym, offset), offset);
  if (at("<<") || at("«")) {
    const bool is_infix = try_hyper_infix().has_value();
    pos_ = offset;
    return is_infix ? nullptr : subscript(Kind::Key, term, try_quote(), offset);
  }
  if (peek() != '<') return nullptr;
  if (!is_angle_closed(pos_) && !is_space_at(pos_ + 1)) {
    fail_confused("Whitespace required before < operator");
  }
  return subscript(Kind::Key, term, parse_angle_words(false), offset);
}

Node* UnitParser::subscript(Kind kind, Node* base, Node* index, uint32_t offset) {
  if (kind == Kind::Index) refuse_negative_index(index);
  const bool is_semilist = index->name == ";"_sym;
  Node* node = nullptr;
  size_t base_position = 0;
  if (is_semilist && index->kids.empty()) {
    node = named_node(Kind::Decont, kind == Kind::Index ? "[]"_sym : "{}"_sym, offset, {base});
  } else if (is_semilist) {
    node = core_call(kind == Kind::Index ? "postcircumfix:<[; ]>" : "postcircumfix:<{; }>", offset, {base, index});
    if (kind == Kind::Index) node->label = "[;]"_sym;
    base_position = 1;
  } else if (Symbol* name = kind == Kind::Index ? "&postcircumfix:<[ ]>"_sym : "&postcircumfix:<{ }>"_sym;
             find_lexical(name) != nullptr) {
    node = call_node(routine(name, offset), offset, {base, index});
    base_position = 1;
  } else {
    node = make_node(kind, offset, {base, index});
  }
  node = curry(node, base_position, 1);
  if (is_interpolating_) return node;
  // Adverbs go to a subscript before any operator around it.
  for (skip_space(); at_adverb(); skip_space()) add_adverb(node);
  return node;
}

Node* UnitParser::try_superscript(Node* term) {
  const uint32_t offset = pos_;
  if (static_cast<uint8_t>(peek()) < 0x80) return nullptr;
  std::string digits = accept("⁻") || accept("¯") ? "-" : "";
  if (digits.empty()) accept("⁺");
  const uint32_t first = pos_;
  for (size_t digit = 0; (digit = kSuperscripts.find(code_point_at(pos_).value)) != std::u32string_view::npos;) {
    digits += static_cast<char>('0' + digit);
    pos_ += code_point_at(pos_).size;
  }
  const std::optional<Value> power = pos_ == first ? std::nullopt : parse_number(digits);
  if (!power) {
    pos_ = offset;
    return nullptr;
  }
  return curry(core_call("infix:<**>", offset, {term, constant_node(*power, offset)}), 1, 1);
}

}  // namespace katachi::frontend
