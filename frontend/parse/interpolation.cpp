// What a double-quoted string replaces: escapes, variables and blocks.
#include <unicode/uchar.h>
#include <charconv>

#include "frontend/parse/unit_parser.h"

namespace katachi::frontend {

// After the backslash.
void UnitParser::parse_escape(std::string& text) {
  static constexpr std::string_view kLetters = "abefnrt0";
  static constexpr std::string_view kMeanings{"\a\b\x1b\f\n\r\t\0", kLetters.size()};
  const uint32_t offset = pos_;
  if (at_end()) return;
  const char letter = text_[pos_++];
  if (is_one_of(letter, kLetters)) {
    text += letter == 'n' ? newline() : std::string(1, kMeanings[kLetters.find(letter)]);
  } else if (is_one_of(letter, "xoc")) {
    parse_character_codes(text, letter == 'x' ? 16 : letter == 'o' ? 8 : 10);
  } else if (is_word_character_at(offset)) {
    fail(offset, "X::Backslash::UnrecognizedSequence",
         {{"sequence", make_str(text_.substr(offset, code_point_at(offset).size))}});
  } else if (letter != '\r') {
    text += letter;
  }
}

// After \x, \o or \c. Only the last takes names.
void UnitParser::parse_character_codes(std::string& text, int radix) {
  const bool is_list = accept("[");
  if (radix == 10 && !is_list && peek() >= '?' && peek() <= '_') {
    text += static_cast<char>(text_[pos_++] ^ 0x40);
    return;
  }
  do {
    while (is_list && is_one_of(peek(), kSpace)) ++pos_;
    const uint32_t offset = pos_;
    uint32_t code = 0;
    if (radix == 10 && is_list && !is_digit(peek())) {
      pos_ = std::min(text_.find_first_of(",]", pos_), text_.size());
      const std::string name(text_from(offset).substr(0, text_from(offset).find_last_not_of(kSpace) + 1));
      const Value named = evaluate(core_call("uniparse", offset, {string_node(name, offset)}));
      if (repr_of(named) != Repr::Str) fail_with(offset, fmt::format("Unrecognized character name [{}]", name));
      text += to_utf8(named.as<Str>());
    } else {
      const auto [end, error] = std::from_chars(text_.data() + pos_, text_.data() + text_.size(), code, radix);
      pos_ = end - text_.data();
      if (error == std::errc::invalid_argument)
        fail(offset, "X::Backslash::UnrecognizedSequence",
             {{"sequence", make_str(radix == 16  ? "x"
                                    : radix == 8 ? "o"
                                                 : "c")}});
      if (error != std::errc() || code > UCHAR_MAX_VALUE || U_IS_SURROGATE(code))
        fail_with(offset, "Invalid character code");
      append_utf8(text, code);
    }
    while (is_list && is_one_of(peek(), kSpace)) ++pos_;
  } while (is_list && accept(","));
  if (is_list && !accept("]")) fail_missing("] after the character codes");
}

// Whether postfixes start here that end in a bracket, and so belong to the interpolation.
bool UnitParser::at_bracketed_postfix(size_t offset, std::string_view closer) const {
  for (;;) {
    if (!closer.empty() && text_.substr(offset).starts_with(closer)) return false;
    if (is_one_of(char_at(offset), "([{")) return true;
    if (char_at(offset) == '<') return is_angle_closed(offset);
    if (text_.substr(offset).starts_with("«")) return text_.find("»", offset) < line_end(offset);
    const std::string_view rest = text_.substr(offset);
    if (rest.starts_with("».") || rest.starts_with(">>.")) offset += 2;
    if (char_at(offset++) != '.') return false;
    if (is_one_of(char_at(offset), "^?&") && is_letter_at(offset + 1)) ++offset;
    if (char_at(offset) == '\'' || (char_at(offset) == '"' && is_letter_at(offset + 1))) {
      const size_t end = text_.find(char_at(offset), offset + 1);
      return end < line_end(offset) && char_at(end + 1) == '(' &&
             text_.substr(offset, end - offset).find(' ') == std::string_view::npos;
    }
    const size_t length = identifier_at(offset).size();
    offset += length;
    if (!is_one_of(char_at(offset), length == 0 ? "([{<" : "(.")) return false;
  }
}

Node* UnitParser::try_interpolation(const QuoteStyle& style, std::string_view closer) {
  const char sigil = peek();
  if (sigil == '{') return style.closures ? parse_plain_block() : nullptr;
  if (!(sigil == '$'   ? style.scalars
        : sigil == '@' ? style.arrays
        : sigil == '%' ? style.hashes
                       : sigil == '&' && style.calls)) {
    return nullptr;
  }
  const size_t name = pos_ + (is_one_of(peek(1), "*!.^:?$") && is_letter_at(pos_ + 2) ? 2 : 1);
  if (sigil == '$') {
    const bool is_closed = !closer.empty() && text_.substr(name).starts_with(closer);
    if (!is_closed && peek(1) == '{' && (is_letter_at(pos_ + 2) || peek(2) == '$')) refuse_perl_variable();
    if (is_closed || !(is_letter_at(name) || at("$::(") || is_digit(peek(1)) || is_one_of(peek(1), "(</!")))
      return nullptr;
  } else if (sigil != '&' && peek(1) == '(') {
    // @(...) and %(...) need a postfix too.
    size_t end = pos_ + 2;
    for (int depth = 1; depth > 0; ++end) {
      if (end >= text_.size() || (!closer.empty() && text_.substr(end).starts_with(closer))) return nullptr;
      depth += char_at(end) == '(' ? 1 : char_at(end) == ')' ? -1 : 0;
    }
    if (!at_bracketed_postfix(end, closer)) return nullptr;
  } else {
    const uint32_t begin = std::exchange(pos_, name);
    const bool is_variable = !read_long_name().empty() && at_bracketed_postfix(pos_, closer);
    pos_ = begin;
    if (!is_variable) return nullptr;
  }
  const bool was_interpolating = std::exchange(is_interpolating_, true);
  Node* term = parse_variable();
  while (at_bracketed_postfix(pos_, closer)) {
    Node* next = try_postfix(term);
    if (next == nullptr) break;
    term = next;
  }
  is_interpolating_ = was_interpolating;
  return term;
}

}  // namespace katachi::frontend
