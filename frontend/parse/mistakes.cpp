// Errors for what is a habit from Perl, or an operator put to a use that it cannot have.
#include <algorithm>

#include "frontend/parse/unit_parser.h"
#include "runtime/core/any/coerce.h"
#include "runtime/core/num/number.h"

namespace katachi::frontend {
namespace {

using namespace precedence;

struct Habit {
  std::string_view spelling;
  std::string_view old;
  std::string_view replacement;
};

constexpr Habit kInfixHabits[] = {
    {"=~ ", "=~ to do pattern matching", "~~"},
    {"!~ ", "!~ to do negated pattern matching", "!~~"},
    {"<< ", "<< to do left shift", "+< or ~<"},
    {">> ", ">> to do right shift", "+> or ~>"},
    {"? ", "? and : for the ternary conditional operator", "?? and !!"},
    {". $", ". to concatenate strings", "~"},
    {". \"", ". to concatenate strings", "~"},
    {". '", ". to concatenate strings", "~"},
};

constexpr Habit kWordHabits[] = {
    {"foreach", "'foreach'", "'for'"},
    {"undef", "undef as a value",
     "something more specific: an undefined type object such as Any or Int, :!defined as a matcher, or Nil as the "
     "absence of a value"},
    {"qr", "qr for regex quoting", "rx//"},
    {"y", "y///", "tr///"},
};

// Whether its result is a truth value, so that `!` may negate it.
bool is_iffy(const Operator& op) {
  if (op.inner != nullptr) return op.form != Form::Update && is_iffy(*op.inner);
  const std::string_view symbol = op.symbol();
  return op.precedence == kChaining || op.form == Form::And || op.form == Form::Or || op.form == Form::Xor ||
         op.form == Form::Routine || symbol == "%%" || symbol[0] == '?' || symbol == "&" || symbol == "|" ||
         symbol == "^" || (core_operators(Fixity::Infix, symbol[0]).empty() && op.form == Form::Call);
}

bool is_fiddly(const Operator& op) {
  return op.form == Form::Conditional || op.form == Form::Dotty || op.form == Form::Bind || op.form == Form::FlipFlop;
}

}  // namespace

void UnitParser::fail_obsolete(uint32_t offset, std::string_view old, std::string_view replacement) const {
  fail(offset, "X::Obsolete", {{"old", make_str(old)}, {"replacement", make_str(replacement)}});
}

// Where an infix may come.
void UnitParser::refuse_perl_infix() const {
  if (!is_one_of(peek(), "=!<>?.")) return;
  for (const Habit& habit : kInfixHabits) {
    if (!at(habit.spelling)) continue;
    const std::string_view symbol = habit.spelling.substr(0, habit.spelling.find(' '));
    if (!find_lexical(intern(fmt::format("&infix:<{}>", symbol)))) fail_obsolete(pos_, habit.old, habit.replacement);
  }
}

// For a name that nothing declares.
void UnitParser::refuse_perl_word(std::string_view word, uint32_t offset) const {
  if (word == "new" && peek() == ' ' && find_constant(identifier_at(pos_ + 1)) &&
      peek(1 + identifier_at(pos_ + 1).size()) != ':') {
    fail_obsolete(offset, "C++ constructor syntax", "method call syntax");
  }
  const auto* habit = std::ranges::find(kWordHabits, word, &Habit::spelling);
  if (habit == std::end(kWordHabits) || (word.size() < 3 && peek() != '/')) return;
  fail_obsolete(offset, habit->old, habit->replacement);
}

// At a sigil.
void UnitParser::refuse_perl_variable() const {
  if (at("$#") && is_letter_at(pos_ + 2)) {
    const std::string_view name = identifier_at(pos_ + 2);
    fail_obsolete(pos_, fmt::format("$#{}", name), fmt::format("@{}.end", name));
  }
  if (!is_one_of(peek(), "$@") || peek(1) != '{') return;
  const size_t first = pos_ + 2 + (peek(2) == '$' ? 1 : 0);
  const size_t end = text_.find_first_not_of("0123456789", first + identifier_at(first).size());
  if (end == first || char_at(end) != '}') return;
  const std::string_view inside = text_.substr(pos_ + 2, end - pos_ - 2);
  fail_obsolete(pos_, fmt::format("{}{{{}}}", peek(), inside), fmt::format("{}({})", peek(), inside));
}

// `say` alone does not mean `say $_`.
void UnitParser::refuse_bare_call(std::string_view name, uint32_t offset) const {
  if ((name != "say" && name != "print" && name != "put") || find_lexical(intern(fmt::format("&{}", name)))) return;
  fail_obsolete(offset, fmt::format("bare \"{}\"", name),
                fmt::format(".{0} if you meant to call it as a method on $_, or use an explicit invocant or argument, "
                            "or use &{0} to refer to the function as a noun",
                            name));
}

void UnitParser::fail_cannot_meta(const Operator& inner, std::string_view action, std::string_view reason) const {
  fail(inner.offset, "X::Syntax::CannotMeta",
       {{"meta", make_str(action)}, {"operator", make_str(inner.spelling)}, {"reason", make_str(reason)}});
}

void UnitParser::check_meta_operator(const Operator& op) const {
  if (op.inner == nullptr) return;
  const Operator& inner = *op.inner;
  check_meta_operator(inner);
  if (op.form == Form::Negated && inner.spelling == ".") fail_obsolete(inner.offset, ". to concatenate strings", "~");
  if (op.form == Form::Negated && !is_iffy(inner)) fail_cannot_meta(inner, "negate", "not iffy enough");
  if (op.form == Form::Update && (inner.precedence == kChaining || inner.precedence == kStructural)) {
    fail_cannot_meta(inner, "make assignment out of", "too diffy");
  }
  if (!is_fiddly(inner)) return;
  fail_cannot_meta(inner,
                   op.form == Form::Reversed ? "reverse the args of"
                   : op.form == Form::Zip    ? "zip with"
                   : op.form == Form::Cross  ? "cross with"
                                             : "hyper with",
                   "too fiddly");
}

// A number that is written out must be of the numeric type of the variable that it is assigned to.
void UnitParser::check_literal_type(const Node* target, const Node* value) const {
  if (target->kind != Kind::Variable || target->variable->sigil() != '$' || value->kind != Kind::Constant ||
      value->name != "number"_sym)
    return;
  const Descriptor* descriptor = target->variable->descriptor;
  Type* type = descriptor ? descriptor->type : nullptr;
  if (type == nullptr || (type->kind != TypeKind::Class && type->kind != TypeKind::Native)) return;
  const CoreType wanted = nominal_type(type)->core;
  const bool is_numeric =
      wanted == CoreType::Int || wanted == CoreType::Num || wanted == CoreType::Rat || wanted == CoreType::Complex;
  if (!is_numeric || is_a(value->value, wanted)) return;
  fail(value->offset, "X::Syntax::Number::LiteralType",
       {{"varname", target->variable->name->str}, {"vartype", type->object}, {"value", value->value}});
}

void UnitParser::refuse_negative_index(const Node* index) const {
  const bool is_range = index->kind == Kind::Call && index->name == "&infix:<..>"_sym;
  const Node* last = is_range ? index->kids[2] : index;
  if (last->kind != Kind::Constant || !last->value.is_small_int() || last->value.as_small_int() >= 0 ||
      text_[last->offset] != '-')
    return;
  fail_obsolete(last->offset, fmt::format("a negative {} subscript to index from the end", last->value.as_small_int()),
                fmt::format("a function such as *{}", last->value.as_small_int()));
}

}  // namespace katachi::frontend
