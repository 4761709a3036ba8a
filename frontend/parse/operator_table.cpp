#include "frontend/parse/operator_table.h"

#include <algorithm>
#include <optional>

namespace katachi::frontend {
namespace {

using namespace precedence;
using enum Associativity;

constexpr OperatorRow alias(std::string_view spelling, std::string_view of, Precedence level,
                            Associativity associativity = Left, Form form = Form::Call) {
  return {spelling, level, associativity, form, of};
}
constexpr OperatorRow comparison(std::string_view spelling, std::string_view alias_of = {}) {
  return {spelling, kChaining, Chain, Form::Call, alias_of};
}
constexpr OperatorRow sequence(std::string_view spelling, std::string_view alias_of = {}) {
  return {spelling, kListInfix, List, Form::Uncurried, alias_of};
}
constexpr OperatorRow range(std::string_view spelling) { return {spelling, kStructural, None, Form::Range}; }
constexpr OperatorRow flip_flop(std::string_view spelling) { return {spelling, kConditional, Right, Form::FlipFlop}; }

// clang-format off
constexpr OperatorRow kInfixes[] = {
    {"**", kExponentiation, Right},
    {".", kDotty, Left, Form::Dotty}, {".=", kDotty, Left, Form::Dotty},

    {"*", kMultiplicative}, {"/", kMultiplicative}, {"%", kMultiplicative}, {"%%", kMultiplicative},
    {"div", kMultiplicative}, {"mod", kMultiplicative}, {"gcd", kMultiplicative}, {"lcm", kMultiplicative},
    {"+&", kMultiplicative}, {"+<", kMultiplicative}, {"+>", kMultiplicative}, {"?&", kMultiplicative},
    {"~&", kMultiplicative}, {"~<", kMultiplicative}, {"~>", kMultiplicative},
    alias("×", "*", kMultiplicative), alias("÷", "/", kMultiplicative),

    {"+", kAdditive}, {"-", kAdditive}, {"+|", kAdditive}, {"+^", kAdditive}, {"~|", kAdditive}, {"~^", kAdditive},
    {"?|", kAdditive}, {"?^", kAdditive}, alias("−", "-", kAdditive),

    {"x", kReplication}, {"xx", kReplication, Left, Form::Repeat},
    {"~", kConcatenation}, {"o", kConcatenation, Left, Form::Uncurried},
    alias("∘", "o", kConcatenation, Left, Form::Uncurried),

    {"&", kJunctiveAnd, List}, {"(&)", kJunctiveAnd, List}, {"(.)", kJunctiveAnd, List},
    alias("∩", "(&)", kJunctiveAnd, List), alias("⊍", "(.)", kJunctiveAnd, List),
    {"|", kJunctiveOr, List}, {"^", kJunctiveOr, List}, {"(|)", kJunctiveOr, List}, {"(^)", kJunctiveOr, List},
    {"(+)", kJunctiveOr, List}, {"(-)", kJunctiveOr, List},
    alias("∪", "(|)", kJunctiveOr, List), alias("⊖", "(^)", kJunctiveOr, List),
    alias("⊎", "(+)", kJunctiveOr, List), alias("∖", "(-)", kJunctiveOr, List),

    {"<=>", kStructural, None}, {"leg", kStructural, None}, {"cmp", kStructural, None}, {"coll", kStructural, None},
    {"unicmp", kStructural, None}, {"but", kStructural}, {"does", kStructural},
    range(".."), range("^.."), range("..^"), range("^..^"),

    comparison("=="), comparison("!="), comparison("<"), comparison("<="), comparison(">"), comparison(">="),
    comparison("eq"), comparison("ne"), comparison("lt"), comparison("le"), comparison("gt"), comparison("ge"),
    comparison("before"), comparison("after"), comparison("eqv"), comparison("==="), comparison("=:="),
    comparison("=~="), comparison("≅", "=~="), comparison("≠", "!="), comparison("≤", "<="), comparison("≥", ">="),
    comparison("⩵", "=="), comparison("⩶", "==="),
    comparison("(elem)"), comparison("(cont)"), comparison("(<)"), comparison("(>)"), comparison("(<=)"),
    comparison("(>=)"), comparison("(==)"), comparison("∈", "(elem)"), comparison("∊", "(elem)"),
    comparison("∋", "(cont)"), comparison("∍", "(cont)"), comparison("⊂", "(<)"), comparison("⊃", "(>)"),
    comparison("⊆", "(<=)"), comparison("⊇", "(>=)"), comparison("≡", "(==)"),
    alias("∉", "(elem)", kChaining, Chain, Form::Negated), alias("∌", "(cont)", kChaining, Chain, Form::Negated),
    alias("⊄", "(<)", kChaining, Chain, Form::Negated), alias("⊅", "(>)", kChaining, Chain, Form::Negated),
    alias("⊈", "(<=)", kChaining, Chain, Form::Negated), alias("⊉", "(>=)", kChaining, Chain, Form::Negated),
    alias("≢", "(==)", kChaining, Chain, Form::Negated),
    {"~~", kChaining, Chain, Form::Smartmatch},

    {"&&", kTightAnd, Left, Form::And},
    {"||", kTightOr, Left, Form::Or}, {"//", kTightOr, Left, Form::DefinedOr}, {"^^", kTightOr, List, Form::Xor},
    {"min", kTightOr, List}, {"max", kTightOr, List},

    {"??", kConditional, Right, Form::Conditional},
    flip_flop("ff"), flip_flop("^ff"), flip_flop("ff^"), flip_flop("^ff^"),
    flip_flop("fff"), flip_flop("^fff"), flip_flop("fff^"), flip_flop("^fff^"),

    {"=", kAssignment, Right, Form::Assign}, {":=", kAssignment, Right, Form::Bind},
    {"=>", kAssignment, Right, Form::Pair}, {"::=", kAssignment, Right, Form::Unimplemented},

    {",", kComma, List, Form::Comma},
    {"Z", kListInfix, List}, {"X", kListInfix, List}, {"minmax", kListInfix, List},
    sequence("..."), sequence("...^"), sequence("^..."), sequence("^...^"),
    sequence("…", "..."), sequence("…^", "...^"), sequence("^…", "^..."), sequence("^…^", "^...^"),

    {"and", kLooseAnd, Left, Form::And}, {"andthen", kLooseAnd, Left, Form::AndThen},
    {"notandthen", kLooseAnd, List, Form::NotAndThen},
    {"or", kLooseOr, Left, Form::Or}, {"xor", kLooseOr, List, Form::Xor}, {"orelse", kLooseOr, Left, Form::OrElse},
    {"==>", kFeed, Left, Form::FeedRight}, {"<==", kFeed, Right, Form::FeedLeft},
    {"==>>", kFeed, Left, Form::Unimplemented}, {"<<==", kFeed, Right, Form::Unimplemented},
};

constexpr OperatorRow kPrefixes[] = {
    {"++", kIncrement, Left, Form::Increment}, {"--", kIncrement, Left, Form::Increment},
    {"temp", kIncrement, Left, Form::Temporise}, {"let", kIncrement, Left, Form::Hypothesise},
    {"⚛", kSymbolicUnary, Left, Form::Fetch}, {"++⚛", kIncrement, Left, Form::Increment},
    {"--⚛", kIncrement, Left, Form::Increment},
    {"+", kSymbolicUnary}, {"-", kSymbolicUnary}, {"~", kSymbolicUnary}, {"?", kSymbolicUnary}, {"!", kSymbolicUnary},
    {"^", kSymbolicUnary}, {"|", kSymbolicUnary}, {"+^", kSymbolicUnary}, {"~^", kSymbolicUnary},
    {"?^", kSymbolicUnary}, alias("−", "-", kSymbolicUnary),
    {"so", kLooseUnary}, {"not", kLooseUnary},
};

constexpr OperatorRow kPostfixes[] = {
    {"++", kIncrement, Left, Form::Increment}, {"--", kIncrement, Left, Form::Increment}, {"i", kIncrement},
    {"⚛++", kIncrement, Left, Form::Increment}, {"⚛--", kIncrement, Left, Form::Increment},
};
// clang-format on

constexpr char first_byte(const OperatorRow& row) { return row.spelling[0]; }

template <size_t kCount>
constexpr std::array<OperatorRow, kCount> sorted(const OperatorRow (&rows)[kCount]) {
  std::array<OperatorRow, kCount> copy = std::to_array(rows);
  std::ranges::sort(copy, {}, first_byte);
  return copy;
}

constexpr std::string_view kNamePrefixes[] = {"&infix:<",     "&prefix:<",        "&postfix:<",
                                              "&circumfix:<", "&postcircumfix:<", "&term:<"};

std::vector<UserOperator> declared;

std::unordered_map<const ast::Variable*, OperatorRow>& declared_syntax() {
  static std::unordered_map<const ast::Variable*, OperatorRow> rows;
  return rows;
}

std::optional<UserOperator> operator_named(const Symbol* name) {
  const std::string_view text = name->text;
  const auto* prefix = std::ranges::find_if(kNamePrefixes, [&](auto start) { return text.starts_with(start); });
  if (prefix == std::end(kNamePrefixes)) return std::nullopt;
  const std::string_view symbol = text.substr(prefix->size(), text.size() - prefix->size() - 1);
  if (symbol.empty()) return std::nullopt;
  return UserOperator{static_cast<Fixity>(prefix - kNamePrefixes), intern(text), symbol.substr(0, symbol.find(' ')),
                      symbol.substr(symbol.rfind(' ') + 1)};
}

}  // namespace

Symbol* Operator::routine_name() const {
  return intern(std::string(kNamePrefixes[static_cast<size_t>(fixity)]).append(symbol()).append(">"));
}

std::span<const OperatorRow> core_operators(Fixity fixity, char first) {
  static constexpr auto kSortedInfixes = sorted(kInfixes);
  static constexpr auto kSortedPrefixes = sorted(kPrefixes);
  static constexpr auto kSortedPostfixes = sorted(kPostfixes);
  switch (fixity) {
    case Fixity::Infix: return std::ranges::equal_range(kSortedInfixes, first, {}, first_byte);
    case Fixity::Prefix: return std::ranges::equal_range(kSortedPrefixes, first, {}, first_byte);
    case Fixity::Postfix: return std::ranges::equal_range(kSortedPostfixes, first, {}, first_byte);
    default: return {};
  }
}

std::span<const UserOperator> user_operators() { return declared; }

void register_operator(const ast::Variable* routine) {
  const std::optional<UserOperator> named = operator_named(routine->name);
  if (!named) return;
  if (std::ranges::count(declared, routine->name, &UserOperator::routine_name) == 0) declared.push_back(*named);
  OperatorRow row{named->spelling, named->fixity == Fixity::Infix    ? kAdditive
                                   : named->fixity == Fixity::Prefix ? kSymbolicUnary
                                                                     : kIncrement};
  if (const OperatorRow* earlier = syntax_of(routine->outer_multi, routine->name)) {
    row.precedence = earlier->precedence;
    row.associativity = earlier->associativity;
    if (earlier->form <= Form::Smartmatch) row.form = earlier->form;
  }
  declared_syntax().try_emplace(routine, row);
}

void register_term(const ast::Variable* term) {
  const std::string_view name = term->name->text;
  const std::string_view spelling = name.substr(name.find('<') + 1, name.size() - name.find('<') - 2);
  declared.push_back({Fixity::Term, term->name, spelling});
}

const OperatorRow* syntax_of(const ast::Variable* routine, const Symbol* name) {
  if (const OperatorRow* row = editable_syntax_of(routine)) return row;
  const std::optional<UserOperator> named = operator_named(name);
  if (!named) return nullptr;
  const auto rows = core_operators(named->fixity, named->spelling[0]);
  const auto found = std::ranges::find(rows, named->spelling, &OperatorRow::spelling);
  return found == rows.end() ? nullptr : &*found;
}

OperatorRow* editable_syntax_of(const ast::Variable* routine) {
  const auto found = declared_syntax().find(routine);
  return found == declared_syntax().end() ? nullptr : &found->second;
}

}  // namespace katachi::frontend
