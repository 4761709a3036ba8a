// Recognising operators and meta-operators, and finding the routine that each stands for.
#include <algorithm>

#include "frontend/parse/unit_parser.h"
#include "runtime/core/num/number.h"

#include "runtime/dispatch/core_tables.h"

namespace katachi::frontend {
namespace {

using namespace precedence;

// In bytes: the most that is looked through for the closing half of a hyper operator.
constexpr size_t kLongestHyperedOperator = 32;

Operator around(Form form, const Operator& inner, uint32_t offset) {
  Operator op = inner;
  op.form = form;
  op.offset = offset;
  op.inner = new Operator(inner);
  return op;
}

bool may_be_assigned_with(const Operator& op) {
  switch (op.form) {
    case Form::Assign:
    case Form::Bind:
    case Form::Conditional:
    case Form::Dotty:
    case Form::Update:
    case Form::FeedLeft:
    case Form::FeedRight: return false;
    default: return true;
  }
}

std::string_view associativity_name(const Operator& op) {
  switch (op.associativity) {
    case Associativity::Right: return "right";
    case Associativity::Chain: return "chain";
    case Associativity::List: return "list";
    default: return "left";
  }
}

}  // namespace

// The longest that is spelt here, core or declared.
std::optional<Operator> UnitParser::try_operator(Fixity fixity) {
  const auto is_here = [&](std::string_view spelling) {
    if (!at(spelling)) return false;
    if (!is_letter_at(pos_)) return true;
    const size_t end = pos_ + spelling.size();
    if (fixity == Fixity::Postfix && spelling != "i") return true;
    if (fixity != Fixity::Prefix) return !is_letter_at(end - 1) || !is_letter_at(end);
    if (!is_word_character_at(end - 1)) return true;
    return at_word(spelling) && char_at(end) != '(';
  };
  const OperatorRow* best = nullptr;
  for (const OperatorRow& row : core_operators(fixity, peek())) {
    if (is_here(row.spelling) && (best == nullptr || row.spelling.size() > best->spelling.size())) best = &row;
  }
  for (const UserOperator& user : user_operators()) {
    if (user.fixity != fixity || (best != nullptr && user.spelling.size() < best->spelling.size())) continue;
    const Variable* variable = is_here(user.spelling) ? find_lexical(user.routine_name) : nullptr;
    if (variable != nullptr) best = syntax_of(variable, user.routine_name);
  }
  if (best == nullptr || (fixity == Fixity::Prefix && (at("->") || at("!!!") || at("???")))) return std::nullopt;
  Operator op{*best, fixity, pos_};
  pos_ += best->spelling.size();
  if (op.form == Form::Unimplemented)
    fail(op.offset, "X::Comp::NYI", {{"feature", make_str(fmt::format("\"{}\"", op.spelling))}});
  if (op.form != Form::Negated) return op;
  op.form = Form::Call;
  return around(Form::Negated, op, op.offset);
}

const UserOperator* UnitParser::try_user_operator(Fixity fixity) {
  const UserOperator* best = nullptr;
  for (const UserOperator& user : user_operators()) {
    if (user.fixity != fixity || !at(user.spelling) || find_lexical(user.routine_name) == nullptr) continue;
    if (identifier_at(pos_).size() > user.spelling.size()) continue;
    if (best == nullptr || user.spelling.size() > best->spelling.size()) best = &user;
  }
  if (best != nullptr) pos_ += best->spelling.size();
  return best;
}

// The infix that continues the expression, after any space.
std::optional<Operator> UnitParser::next_infix() {
  skip_space();
  if (is_one_of(peek(), ";)]}{") || at("->") || at("-->") || at("<->") ||
      (at("!!") && !find_lexical("&infix:<!!>"_sym)))
    return std::nullopt;
  if (follows_line_ending_block() && peek() != ',') return std::nullopt;
  if (closer_ != nullptr && at(*closer_)) return std::nullopt;
  refuse_perl_infix();
  return try_infix();
}

std::optional<Operator> UnitParser::try_infix() {
  // Only one thread runs at a time, and none is interrupted inside these.
  if (at("⚛=") || at("⚛+=") || at("⚛-=")) accept("⚛");
  std::optional<Operator> op = try_infix_without_assignment();
  if (!op || peek() != '=' || !may_be_assigned_with(*op)) return op;
  ++pos_;
  Operator update = around(Form::Update, *op, op->offset);
  update.precedence = kAssignment;
  update.associativity = Associativity::Right;
  return update;
}

std::optional<Operator> UnitParser::try_infix_without_assignment() {
  const Nested nested(*this);
  if (auto hyper = try_hyper_infix()) return hyper;
  if (peek() == '[') return try_bracketed_infix();
  const uint32_t begin = pos_;
  const char meta = peek();
  const std::optional<Operator> plain = try_operator(Fixity::Infix);
  const uint32_t plain_end = pos_;
  if (!is_one_of(meta, "!RZXS")) return plain;

  pos_ = begin + 1;
  const std::optional<Operator> inner = meta == '!' ? try_infix_without_assignment() : try_infix();
  if (!inner || pos_ <= plain_end) {
    pos_ = plain_end;
    return plain;
  }
  // Operands are evaluated in order anyway.
  if (meta == 'S') return inner;
  if (meta == '!') return around(Form::Negated, *inner, begin);
  Operator op = around(meta == 'R' ? Form::Reversed : meta == 'Z' ? Form::Zip : Form::Cross, *inner, begin);
  if (meta != 'R') {
    op.precedence = kListInfix;
    op.associativity = Associativity::List;
  } else if (op.associativity <= Associativity::Right && inner->form != Form::Update) {
    op.associativity = op.associativity == Associativity::Left ? Associativity::Right : Associativity::Left;
  }
  return op;
}

std::optional<Operator> UnitParser::try_hyper_infix() {
  const uint32_t begin = pos_;
  const bool extends_left = accept("«") || accept("<<");
  if (!extends_left && !accept("»") && !accept(">>")) return std::nullopt;
  // The ASCII closers also end operators such as +>, so each possible end is tried and the longest kept.
  const uint32_t first = pos_;
  const std::string_view whole = text_;
  std::optional<Operator> best;
  uint32_t best_end = begin;
  for (size_t end = first + 1; end < std::min(whole.size(), first + kLongestHyperedOperator); ++end) {
    if (is_one_of(whole[end - 1], " \t\n")) break;
    pos_ = end;
    const bool extends_right = accept("»") || accept(">>");
    if (!extends_right && !accept("«") && !accept("<<")) continue;
    const uint32_t after = std::exchange(pos_, first);
    text_ = whole.substr(0, end);
    const std::optional<Operator> inner = try_infix();
    text_ = whole;
    if (!inner || pos_ != end || inner->form == Form::Dotty) continue;
    best = around(Form::Hyper, *inner, begin);
    best->extends_left = extends_left;
    best->extends_right = extends_right;
    if (best->associativity > Associativity::Right) best->associativity = Associativity::Left;
    best_end = after;
  }
  pos_ = best_end;
  return best;
}

std::optional<Operator> UnitParser::try_bracketed_infix() {
  const uint32_t begin = pos_++;
  std::optional<Operator> op;
  if (peek() == '&' && is_letter_at(pos_ + 1)) {
    ++pos_;
    op =
        Operator{{intern(fmt::format("&{}", read_routine_name()))->text, kAdditive, Associativity::Left, Form::Routine},
                 Fixity::Infix,
                 begin};
  } else {
    op = try_infix();
  }
  if (op && accept("]")) return op;
  pos_ = begin;
  return std::nullopt;
}

Node* UnitParser::try_reduction() {
  const uint32_t begin = pos_++;
  const bool is_triangle = accept("\\");
  // Brackets within brackets are nearly always arrays; not looking far keeps deep ones linear.
  const std::optional<Operator> op = at("[[") ? std::nullopt : try_infix();
  if (!op || op->form == Form::Dotty || op->form == Form::Conditional || !accept("]")) {
    pos_ = begin;
    return nullptr;
  }
  Node* callee = reducer(*op, is_triangle, begin);
  return call_node(callee, begin, peek() == '(' ? parse_parenthesised_arguments() : parse_list_arguments());
}

Node* UnitParser::reducer(const Operator& op, bool is_triangle, uint32_t offset) {
  check_meta_operator(op);
  if (op.precedence == kStructural && op.associativity == Associativity::None)
    fail_cannot_meta(op, "reduce with", "diffy and not chaining");
  return meta_routine(
      "METAOP_REDUCE", offset,
      {routine_of(op), string_node(associativity_name(op), offset), constant_node(make_bool(is_triangle), offset)});
}

// A name such as infix:<R+> or prefix:<[+]>, whose routine no one declares.
Node* UnitParser::try_generated_operator(std::string_view name, uint32_t offset) {
  const bool is_reduction = name.starts_with("prefix:<[") && name.ends_with("]>");
  if (!is_reduction && !name.starts_with("infix:<")) return nullptr;
  const std::string_view whole = std::exchange(text_, name.substr(0, name.size() - (is_reduction ? 2 : 1)));
  const uint32_t position = std::exchange(pos_, name.find('<') + (is_reduction ? 2 : 1));
  const bool is_triangle = is_reduction && accept("\\");
  std::optional<Operator> op = try_infix();
  const bool is_whole = at_end();
  text_ = whole;
  pos_ = position;
  if (!op || !is_whole) return nullptr;
  const auto relocated = [offset](auto& recurse, Operator moved) -> Operator {
    moved.offset = offset;
    if (moved.inner != nullptr) moved.inner = new Operator(recurse(recurse, *moved.inner));
    return moved;
  };
  op = relocated(relocated, *op);
  if (is_reduction) return reducer(*op, is_triangle, offset);
  return op->form <= Form::Smartmatch && op->alias_of.empty() && name[name.find('<') + 1] != '[' ? nullptr
                                                                                                 : routine_of(*op);
}

// Made once, here, if the operator is a core one.
Node* UnitParser::meta_routine(std::string_view name, uint32_t offset, const Nodes& arguments) {
  Node* node = core_call(name, offset, arguments);
  if (!std::ranges::all_of(node->kids, [](const Node* kid) { return kid->kind == Kind::Constant; })) return node;
  return constant_node(evaluate(node), offset);
}

Node* UnitParser::routine_of(const Operator& op) {
  const uint32_t offset = op.offset;
  switch (op.form) {
    case Form::Routine: return routine(intern(op.spelling), offset);
    case Form::Negated: return meta_routine("METAOP_NEGATE", offset, {routine_of(*op.inner)});
    case Form::Reversed: return meta_routine("METAOP_REVERSE", offset, {routine_of(*op.inner)});
    case Form::Zip:
    case Form::Cross:
      if (op.inner->form == Form::Comma) return core_routine(op.form == Form::Zip ? "infix:<Z>" : "infix:<X>", offset);
      return meta_routine(op.form == Form::Zip ? "METAOP_ZIP" : "METAOP_CROSS", offset, {routine_of(*op.inner)});
    case Form::Hyper:
      return meta_routine("METAOP_HYPER", offset,
                          {routine_of(*op.inner), constant_node(make_bool(op.extends_left), offset),
                           constant_node(make_bool(op.extends_right), offset)});
    case Form::Conditional:
    case Form::Dotty:
    case Form::FlipFlop:
    case Form::FeedLeft:
    case Form::FeedRight: fail_with(offset, fmt::format("Cannot use '{}' as a routine: it is syntax", op.spelling));
    default: break;
  }
  if (op.form <= Form::Smartmatch) return routine(op.routine_name(), offset);
  if (const auto found = op.form == Form::Update ? std::nullopt : find_core_symbol(op.routine_name())) {
    return constant_node(*found, offset);
  }
  // As -> \a, \b { a op b }
  Node* block = make_node(Kind::Block, offset);
  block->scope = new_inner_scope();
  Nodes operands;
  for (Symbol* name : {"a"_sym, "b"_sym}) {
    operands.push_back(variable_node(hidden_variable(block->scope, Binding::Raw, name), offset));
    add_raw_parameter(block, operands.back()->variable);
  }
  block->kids = {apply_infix(op, operands)};
  return closure_node(make_function(block, CoreType::Block));
}

// `block` takes one element.
Node* UnitParser::hyper_unary(Node* operand, Node* block, bool is_nodal) {
  const uint32_t offset = block->offset;
  Node* each = closure_node(make_function(block, CoreType::Block));
  if (is_nodal) return curry(method_node("nodemap", offset, {operand, each}), 0, 1);
  return curry(call_node(core_call("METAOP_HYPER_UNARY", offset, {each}), offset, {operand}), 1, 1);
}

}  // namespace katachi::frontend
