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

}  // namespace

Node* UnitParser::parse_number_literal() {
  const uint32_t offset = pos_;
  const auto skip_digits = [&] {
    while (is_digit(peek()) || (peek() == '_' && is_digit(peek(1)))) ++pos_;
  };
  if (peek() == '0' && is_one_of(peek(1), "xobd") && is_word_character_at(pos_ + 2)) {
    while (is_word_character_at(pos_)) pos_ += code_point_at(pos_).size;
  } else {
    skip_digits();
    if (peek() == '.' && is_digit(peek(1))) {
      ++pos_;
      skip_digits();
    }
    const size_t sign = is_one_of(peek(1), "+-") ? 1 : 0;
    if (is_one_of(peek(), "eE") && is_digit(peek(1 + sign))) {
      pos_ += 1 + sign;
      skip_digits();
    }
    if (peek() == 'i' && !is_word_character_at(pos_ + 1)) ++pos_;
  }
  const std::optional<Value> number = parse_number(text_from(offset));
  if (!number) fail(offset, "X::Syntax::Malformed", {{"what", "number"_sym->str}});
  return constant_node(*number, offset);
}

// :16<FF> and :16("FF"), at the colon.
Node* UnitParser::parse_radix_literal() {
  const uint32_t offset = pos_++;
  while (is_digit(peek())) ++pos_;
  const std::optional<Value> radix = parse_number(text_from(offset + 1));
  if (radix && accept("(")) {
    Node* digits = parse_semilist(")", "radix number");
    return method_node("parse-base", offset, {digits, constant_node(*radix, offset)});
  }
  if (peek() == '[') fail_unimplemented(offset, "A radix number with a list of digits");
  if (peek() == '<') pos_ = std::min(text_.find('>', pos_), text_.size() - 1) + 1;
  const std::optional<Value> number = parse_number(text_from(offset));
  if (!number) fail(offset, "X::Syntax::Malformed", {{"what", make_str("radix number")}});
  return constant_node(*number, offset);
}

// ½, Ⅻ, and the decimal digits of other scripts.
Node* UnitParser::parse_unicode_number() {
  const uint32_t offset = pos_;
  const auto here = [&] { return static_cast<UChar32>(code_point_at(pos_).value); };
  std::string text;
  for (; u_isdigit(here()) != 0; pos_ += code_point_at(pos_).size)
    text += static_cast<char>('0' + u_charDigitValue(here()));
  if (text.empty()) {
    const double value = u_getNumericValue(here());
    pos_ += code_point_at(pos_).size;
    int denominator = 1;
    while (denominator < kLargestDenominator && std::abs(std::remainder(value * denominator, 1)) > 1e-9) ++denominator;
    text = std::to_string(std::llround(value * denominator));
    if (denominator > 1) text += "/" + std::to_string(denominator);
  }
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
  accept("+");
  return method_node("new", offset, {core_constant("Version", offset), string_node(text_from(offset + 1), offset)});
}

Node* UnitParser::parse_colon_pair() {
  const uint32_t offset = pos_;
  if (is_digit(peek(1)) && !at_adverb()) return parse_radix_literal();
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
  } else if (is_digit(peek())) {
    while (is_digit(peek())) ++pos_;
    value = constant_node(parse_number(text_from(offset + 1)).value_or(nil()), offset);
  }
  const std::string_view key = read_identifier();
  if (key.empty()) fail_malformed("colon pair");
  if (value == nullptr) value = try_pair_value();
  return named_pair_node(key, value ? value : constant_node(make_bool(true), offset), offset);
}

// The brackets after the name of a colon pair or of a trait.
Node* UnitParser::try_pair_value() {
  const uint32_t offset = pos_;
  if (accept("[")) return make_node(Kind::ArrayLiteral, offset, {parse_semilist("]", "array composer")});
  return is_one_of(peek(), "({<") || at("«") ? parse_term() : nullptr;
}

// The colon pairs that belong to a name, in their one spelling: :sym<x> or :x.
std::string UnitParser::parse_name_extensions() {
  std::string text;
  while (peek() == ':' && (is_letter_at(pos_ + 1) || peek(1) == '<' || at(":«"))) {
    ++pos_;
    text.append(":").append(read_identifier());
    if (!is_one_of(peek(), "<[") && !at("«")) continue;
    Node* value = peek() == '[' ? (++pos_, parse_semilist("]", "name")) : parse_term();
    text += fmt::format("<{}>", to_utf8(to_str(evaluate(value))));
  }
  return text;
}

}  // namespace katachi::frontend
