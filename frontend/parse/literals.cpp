// Numbers, versions and colon pairs.
#include <unicode/uchar.h>

#include <cmath>

#include "frontend/parse/unit_parser.h"
#include "runtime/core/any/coerce.h"
#include "runtime/core/num/number.h"
#include "runtime/core/num/parse.h"

namespace katachi::frontend {
namespace {

// Of any fraction that Unicode has a character for.
constexpr int kLargestDenominator = 320;
constexpr int kLargestRadix = 36;

}  // namespace

// In any script, and given as ASCII.
std::string UnitParser::read_digits() {
  std::string digits;
  for (; is_digit_at(pos_) || (peek() == '_' && is_digit_at(pos_ + 1)); pos_ += code_point_at(pos_).size) {
    if (peek() != '_')
      digits += static_cast<char>('0' + u_charDigitValue(static_cast<UChar32>(code_point_at(pos_).value)));
  }
  return digits;
}

Node* UnitParser::parse_number_literal() {
  const uint32_t offset = pos_;
  std::string text;
  if (peek() == '0' && is_one_of(peek(1), "xobd") && is_word_character_at(pos_ + 2)) {
    while (is_word_character_at(pos_)) pos_ += code_point_at(pos_).size;
    text = text_from(offset);
  } else {
    text = read_digits();
    if (peek() == '.' && is_digit_at(pos_ + 1) && accept(".")) text.append(".").append(read_digits());
    if (peek() == '.' && (is_space_at(pos_ + 1) || is_one_of(peek(1), ",;)") || pos_ + 1 == text_.size() ||
                          (is_one_of(peek(1), "=:") && pos_ + 2 == text_.size()))) {
      fail_because(make_exception("X::Syntax::Number::IllegalDecimal"), "X::Syntax::Malformed", "postfix call");
    }
    if (at("__"))
      fail_because(make_exception("X::Comp::AdHoc",
                                  {{"payload", make_str("Only isolated underscores are allowed inside numbers")}}),
                   "X::Syntax::Malformed", "number");
    const size_t sign = is_one_of(peek(1), "+-") ? 1 : text_.substr(pos_).starts_with("e−") ? sizeof "−" - 1 : 0;
    if (is_one_of(peek(), "eE") && is_digit_at(pos_ + 1 + sign)) {
      text += sign == 0 || peek(1) == '+' ? "e" : "e-";
      pos_ += 1 + sign;
      text += read_digits();
    }
    if (peek() == 'i' && !is_word_character_at(pos_ + 1)) text += text_[pos_++];
  }
  const std::optional<Value> number = parse_number(text);
  if (!number) fail(offset, "X::Syntax::Malformed", {{"what", "number"_sym->str}});
  return number_node(*number, offset);
}

// :16<FF> and :16("FF"), at the colon.
Node* UnitParser::parse_radix_literal() {
  const uint32_t offset = pos_++;
  const Value radix = parse_number(read_digits()).value_or(nil());
  if (accept("("))
    return core_call("RADIX_OF_TEXT", offset, {constant_node(radix, offset), parse_semilist(")", "radix number")});
  if (accept("["))
    return core_call("RADIX_OF_DIGITS", offset, {constant_node(radix, offset), parse_semilist("]", "radix number")});
  if (!radix.is_small_int() || radix.as_small_int() < 2 || radix.as_small_int() > kLargestRadix) {
    fail(offset, "X::Syntax::Number::RadixOutOfRange", {{"radix", radix}});
  }
  if (peek() == '<') pos_ = std::min(text_.find('>', pos_), text_.size() - 1) + 1;
  const std::optional<Value> number = parse_number(text_from(offset));
  if (!number) fail(offset, "X::Syntax::Malformed", {{"what", make_str("radix number")}});
  return constant_node(*number, offset);
}

// ½ and Ⅻ
Node* UnitParser::parse_unicode_number() {
  const uint32_t offset = pos_;
  const double value = u_getNumericValue(static_cast<UChar32>(code_point_at(pos_).value));
  pos_ += code_point_at(pos_).size;
  int denominator = 1;
  while (denominator < kLargestDenominator && std::abs(std::remainder(value * denominator, 1)) > 1e-9) ++denominator;
  std::string text = std::to_string(std::llround(value * denominator));
  if (denominator > 1) text.append("/").append(std::to_string(denominator));
  const std::optional<Value> number = parse_number(text);
  if (!number) fail_malformed("number");
  return constant_node(*number, offset);
}

Node* UnitParser::try_version() {
  const uint32_t offset = pos_;
  if (peek() != 'v' || !is_digit(peek(1))) return nullptr;
  const std::string_view word = identifier_at(pos_);
  const bool is_declared = find_lexical(intern(word)) || sub_uses_.contains(intern(std::string("&").append(word)));
  if (is_declared || word.find_first_not_of("0123456789", 1) != std::string_view::npos) return nullptr;
  pos_ += word.size();
  while (peek() == '.' && (is_word_character_at(pos_ + 1) || peek(1) == '*')) {
    for (pos_ += 2; is_word_character_at(pos_);) ++pos_;
  }
  if (!accept("+") && peek() == '-' && is_one_of(peek(1), ",;) ")) ++pos_;
  return method_node("new", offset, {core_constant("Version", offset), string_node(text_from(offset + 1), offset)});
}

Node* UnitParser::parse_colon_pair() {
  const uint32_t offset = pos_;
  if (is_digit_at(pos_ + 1) && !at_adverb()) return parse_radix_literal();
  ++pos_;
  if (is_one_of(peek(), "$@%&")) {
    if (peek(1) == '<') {
      Node* capture = parse_match_variable();
      return named_pair_node(text_.substr(offset + 3, text_.find('>', offset) - offset - 3), capture, offset);
    }
    const VariableName name = read_variable_name();
    if (name.name.empty()) fail_malformed("colon pair");
    return named_pair_node(name.name, resolve_variable(name), offset);
  }
  Node* value = nullptr;
  if (accept("!")) {
    value = constant_node(make_bool(false), offset);
  } else if (is_digit_at(pos_)) {
    value = constant_node(parse_number(read_digits()).value_or(nil()), offset);
  }
  const std::string_view key = read_identifier();
  if (key.empty()) fail_confused("Bogus statement: a colon must begin a pair");
  if (text_[offset + 1] == '!' && is_one_of(peek(), "([<"))
    fail(offset, "X::Syntax::NegatedPair", {{"key", make_str(key)}});
  skip_unspace();
  if (value == nullptr) value = try_pair_value();
  return named_pair_node(key, value ? value : constant_node(make_bool(true), offset), offset);
}

// The brackets after the name of a colon pair or of a trait.
Node* UnitParser::try_pair_value() {
  const uint32_t offset = pos_;
  if (accept("<>")) return make_node(Kind::List, offset);
  if (accept("[")) return make_node(Kind::ArrayLiteral, offset, {parse_semilist("]", "array composer")});
  return is_one_of(peek(), "({<") || at("«") ? parse_term() : nullptr;
}

// The colon pairs that belong to a name, in their one spelling: :sym<x> or :x.
std::string UnitParser::parse_name_extensions(bool takes_parentheses) {
  std::string text;
  while (peek() == ':' && (is_letter_at(pos_ + 1) || is_one_of(peek(1), "<[") || at(":«"))) {
    ++pos_;
    text.append(":").append(read_identifier());
    if (!is_one_of(peek(), "<[(") && !at("«")) continue;
    if (peek() == '(' && !takes_parentheses) return text;
    Node* value = accept("[")                  ? parse_semilist("]", "name")
                  : peek() == '<' && !at("<<") ? parse_angle_words(false)
                                               : parse_term();
    text += fmt::format("<{}>", to_utf8(to_str(evaluate(value))));
  }
  return text;
}

// `name` with the colon pairs that follow it. An operator's symbol may be given as :sym<x>.
std::string UnitParser::extended_routine_name(const std::string& name) {
  std::string extensions = parse_name_extensions();
  if (is_operator_category(name) && extensions.starts_with(":sym<")) extensions.erase(1, 3);
  return name + extensions;
}

}  // namespace katachi::frontend
