// Expressions, by precedence climbing.
#include "frontend/parse/unit_parser.h"

namespace katachi::frontend {
namespace {

using namespace precedence;

// Smaller than any gap between levels, so that an operand takes operators of its own level too.
constexpr Precedence kIncludingLevel = 1e-9;

Precedence operand_floor(const Operator& op) {
  return op.associativity == Associativity::Right ? op.precedence - kIncludingLevel : op.precedence;
}

bool is_same_operator(const Operator& a, const Operator& b) {
  if (a.form != b.form || a.symbol() != b.symbol()) return false;
  return a.inner == nullptr || is_same_operator(*a.inner, *b.inner);
}

bool is_smartmatch(const Operator& op) {
  return (op.form == Form::Negated ? op.inner->form : op.form) == Form::Smartmatch;
}

}  // namespace

Node* UnitParser::parse_expression(Precedence floor) {
  const Nested nested(*this);
  for (Node* left = parse_prefixed();;) {
    skip_space();
    if (floor < kAssignment && at_adverb() && !follows_line_ending_block()) {
      add_adverb(left);
      continue;
    }
    const uint32_t before = pos_;
    const std::optional<Operator> op = next_infix();
    if (!op || op->precedence <= floor) {
      pos_ = before;
      return left;
    }
    left = parse_infix_rest(*op, left);
  }
}

Node* UnitParser::parse_prefixed() {
  if ((at("~~") || at("^^") || at("??")) && !at("???"))
    fail(pos_, "X::Syntax::DuplicatedPrefix", {{"prefixes", make_str(text_.substr(pos_, 2))}});
  std::optional<Operator> op = try_operator(Fixity::Prefix);
  if (!op) return parse_postfixes(parse_term());
  if (!accept("«") && !accept("<<")) return apply_unary(*op, parse_operand(op->precedence, *op));
  Node* operand = parse_operand(op->precedence, *op);
  Node* block = make_node(Kind::Block, op->offset);
  block->scope = new_inner_scope();
  Variable* element = hidden_variable(block->scope, Binding::Raw);
  add_raw_parameter(block, element);
  block->kids = {apply_unary(*op, variable_node(element, op->offset))};
  return hyper_unary(operand, block, false);
}

Node* UnitParser::parse_operand(Precedence floor, const Operator& after) {
  skip_space();
  if (at_end() || is_one_of(peek(), ";,)]}")) {
    fail_missing(after.fixity == Fixity::Infix ? "required term after infix" : "required term after prefix");
  }
  return parse_expression(floor);
}

// The operator has been read.
Node* UnitParser::parse_infix_rest(const Operator& op, Node* left) {
  check_meta_operator(op);
  switch (op.form) {
    case Form::Comma: return parse_comma_list(left);
    case Form::Conditional: return parse_conditional(op, left);
    case Form::Dotty:
      skip_space();
      if (op.spelling == ".") return parse_postfixes(parse_method_call(left));
      return parse_postfixes(update(left, parse_method_call(make_node(Kind::Current, op.offset)), op.offset));
    case Form::Assign: {
      const Precedence floor = is_item_target(left) ? operand_floor(op) : kListPrefix;
      return assignment(left, parse_operand(floor, op), op.offset);
    }
    case Form::Bind: return binding(left, parse_operand(kListPrefix, op), op.offset);
    case Form::Update:
      return apply_infix(op,
                         {left, parse_operand(op.inner->precedence > kComma ? operand_floor(op) : kListPrefix, op)});
    case Form::AndThen:
    case Form::NotAndThen:
    case Form::OrElse: {
      const Mark since = mark();
      Node* right = parse_operand(op.precedence, op);
      // The first defined operand ends a whole chain of notandthen, so it nests to the right.
      const uint32_t before = pos_;
      if (const auto next = op.form == Form::NotAndThen ? next_infix() : std::nullopt; next && next->form == op.form) {
        const bool is_closure = ungrouped(right)->kind == Kind::Closure;
        right = parse_infix_rest(*next, is_closure ? call_with_topic(right, topic(op.offset)) : right);
      } else {
        pos_ = before;
      }
      return definedness_test(op, left, right, since);
    }
    default: break;
  }
  if (op.associativity == Associativity::Chain) return parse_chain(op, left);
  if (op.associativity == Associativity::List) return parse_list_infix(op, left);
  Node* right = parse_operand(operand_floor(op), op);
  if (op.associativity == Associativity::None) {
    const uint32_t before = pos_;
    if (const auto next = next_infix(); next && next->precedence == op.precedence) {
      fail(before, "X::Syntax::NonAssociative", {{"left", make_str(op.spelling)}, {"right", make_str(next->spelling)}});
    }
    pos_ = before;
  }
  return apply_infix(op, {left, right});
}

Node* UnitParser::parse_comma_list(Node* first) {
  Node* list = make_node(Kind::List, first->offset);
  // Colon pairs side by side are already a list.
  const auto add = [&](Node* item) {
    const Nodes items = item->name == ":"_sym ? item->kids : Nodes{item};
    list->kids.insert(list->kids.end(), items.begin(), items.end());
  };
  add(first);
  while (at_term()) {
    // A trailing comma before a sequence operator, which would otherwise be read as a stub.
    if (at("...") || at("…")) break;
    add(parse_expression(kComma));
    const uint32_t before = pos_;
    if (const auto next = next_infix(); !next || next->form != Form::Comma) {
      pos_ = before;
      break;
    }
  }
  return list;
}

Node* UnitParser::parse_chain(const Operator& first, Node* left) {
  const Mark since = mark();
  Nodes operands{left, parse_operand(first.precedence, first)};
  std::vector<Operator> links{first};
  for (uint32_t before = pos_;; before = pos_) {
    const std::optional<Operator> next = next_infix();
    if (!next || next->precedence != first.precedence) {
      pos_ = before;
      break;
    }
    links.push_back(*next);
    operands.push_back(parse_operand(first.precedence, *next));
  }
  if (links.size() == 1 && is_smartmatch(first)) {
    Node* match = smartmatch(left, operands[1], since);
    return first.form == Form::Negated ? curry(core_call("prefix:<!>", first.offset, {match}), 1, 1) : match;
  }
  if (links.size() == 1) return apply_infix(first, operands);
  Node* chain = make_node(Kind::Chain, first.offset, {left});
  for (size_t i = 0; i < links.size(); ++i)
    chain->kids.insert(chain->kids.end(), {routine_of(links[i]), operands[i + 1]});
  return curry(chain, 0, chain->kids.size());
}

Node* UnitParser::parse_list_infix(const Operator& op, Node* left) {
  Nodes operands{left};
  for (;;) {
    operands.push_back(parse_operand(op.precedence, op));
    const uint32_t before = pos_;
    if (const auto next = next_infix(); !next || !is_same_operator(op, *next)) {
      if (next && next->precedence == op.precedence && next->associativity == Associativity::List) {
        fail(before, "X::Syntax::NonListAssociative",
             {{"left", make_str(op.spelling)}, {"right", make_str(next->spelling)}});
      }
      pos_ = before;
      return apply_infix(op, std::move(operands));
    }
  }
}

Node* UnitParser::parse_conditional(const Operator& op, Node* condition) {
  Node* then = parse_operand(kAssignment - kIncludingLevel, op);
  const uint32_t offset = pos_;
  if (!accept("!!")) {
    if (accept("::") || accept(":"))
      fail(offset, "X::Syntax::ConditionalOperator::SecondPartInvalid", {{"second-part", make_str(text_from(offset))}});
    if (next_infix())
      fail(offset, "X::Syntax::ConditionalOperator::PrecedenceTooLoose", {{"operator", make_str(text_from(offset))}});
    if (text_from(op.offset).find("!!") != std::string_view::npos)
      fail(offset, "X::Syntax::ConditionalOperator::SecondPartGobbled");
    fail_confused("Found ?? but no !!");
  }
  return make_node(Kind::If, op.offset, {condition, then, parse_operand(operand_floor(op), op)});
}

// Whether what comes next, after any space, begins an argument and not an infix or the end of the expression.
bool UnitParser::at_term() {
  skip_space();
  if (at_end() || is_one_of(peek(), ";,)]}=>") || at_modifier()) return false;
  if (peek() == ':' && (is_space_at(pos_ + 1) || peek(1) == '=')) return false;
  if (at("!!") || at("??")) return !is_space_at(pos_ + 2);
  for (const std::string_view symbol : {"&&", "||", "//", "~~", "!=", "-->", "<==", "»"}) {
    if (at(symbol)) return false;
  }
  for (const std::string_view word : {"and", "or", "xor", "andthen", "orelse", "notandthen"}) {
    if (at_word(word)) return false;
  }
  return true;
}

bool UnitParser::at_adverb() const {
  if (peek() != ':') return false;
  size_t name = pos_ + 1;
  while (is_digit_at(name)) name += code_point_at(name).size;
  return is_letter_at(name) || (name == pos_ + 1 && is_one_of(peek(1), "!$@%&") && !is_space_at(pos_ + 2));
}

void UnitParser::add_adverb(Node* target) {
  const uint32_t offset = pos_;
  Node* adverb = as_arguments(parse_colon_pair())[0];
  if (is_closure_of(target, CoreType::WhateverCode) && target->kind == Kind::Closure) {
    target = target->function->body->kids[0];
  }
  if (target->kind == Kind::Assign || target->kind == Kind::Update || target->kind == Kind::Bind)
    target = target->kids[1];
  if (target->name == "with pad"_sym) target = target->kids.back();
  if (target->kind == Kind::Decont) target->kind = target->name == "[]"_sym ? Kind::Index : Kind::Key;
  if (target->kind == Kind::Index || target->kind == Kind::Key) {
    Node* callee = core_routine(target->kind == Kind::Index ? "postcircumfix:<[ ]>" : "postcircumfix:<{ }>", offset);
    target->kids.insert(target->kids.begin(), callee);
    target->kind = Kind::Call;
  }
  const Kind kind = target->kind;
  if (kind != Kind::Call && kind != Kind::MethodCall && kind != Kind::IndirectCall && kind != Kind::PrivateCall) {
    fail(offset, "X::Syntax::Adverb", {{"what", make_str(text_from(offset))}});
  }
  target->kids.push_back(adverb);
}

}  // namespace katachi::frontend
