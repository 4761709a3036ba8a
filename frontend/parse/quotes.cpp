// Strings in every form of quote, heredocs and word lists.
#include <unicode/uchar.h>

#include <algorithm>
#include <charconv>

#include "frontend/parse/unit_parser.h"
#include "runtime/core/any/coerce.h"
#include "runtime/core/list/list.h"
#include "runtime/core/num/parse.h"
#include "runtime/dispatch/call.h"

namespace katachi::frontend {
namespace {

constexpr QuoteStyle kSingle{.backslashes = true};
constexpr QuoteStyle kDouble{true, true, true, true, true, true, true};

struct Adverb {
  std::string_view short_name;
  std::string_view long_name;
  bool QuoteStyle::* feature;
};
constexpr Adverb kAdverbs[] = {{"q", "single", &QuoteStyle::backslashes},
                               {"b", "backslash", &QuoteStyle::escapes},
                               {"s", "scalar", &QuoteStyle::scalars},
                               {"a", "array", &QuoteStyle::arrays},
                               {"h", "hash", &QuoteStyle::hashes},
                               {"f", "function", &QuoteStyle::calls},
                               {"c", "closure", &QuoteStyle::closures},
                               {"w", "words", &QuoteStyle::words},
                               {"ww", "quotewords", &QuoteStyle::protects_words},
                               {"v", "val", &QuoteStyle::allomorphs},
                               {"x", "exec", &QuoteStyle::is_command},
                               {"to", "heredoc", &QuoteStyle::is_heredoc}};

const Adverb* adverb_named(std::string_view name) {
  const auto* found =
      std::ranges::find_if(kAdverbs, [&](auto& row) { return row.short_name == name || row.long_name == name; });
  return found == std::end(kAdverbs) ? nullptr : found;
}

constexpr std::string_view kRegexQuotes[] = {"m", "ms", "rx", "s", "ss", "S", "Ss", "tr", "TR"};
constexpr std::string_view kSpace = " \t\r\n\f\v";

// The column after a space or a tab.
size_t advance_column(size_t column, char space) {
  return space == '\t' ? (column / kTabWidth + 1) * kTabWidth : column + 1;
}

}  // namespace

Node* UnitParser::try_quote() {
  struct Quote {
    std::string_view open;
    std::string_view close;
    std::string_view other_close;
    QuoteStyle style;
  };
  static constexpr Quote kQuotes[] = {{"'", "'", "", kSingle},  {"\"", "\"", "", kDouble}, {"‘", "’", "", kSingle},
                                      {"‚", "’", "‘", kSingle}, {"’", "’", "‘", kSingle},  {"“", "”", "", kDouble},
                                      {"„", "”", "“", kDouble}, {"”", "”", "“", kDouble},  {"｢", "｣", "", {}}};
  for (const auto& [open, close, other_close, style] : kQuotes) {
    if (accept(open)) return parse_quoted(style, {std::string(open), std::string(close), std::string(other_close)});
  }
  if (at("<>") || at("<STDIN>")) {
    fail_obsolete(pos_, at("<>") ? "<>" : "<STDIN>",
                  at("<>") ? "lines() to read input, ('') to represent a null string or () to represent an empty list"
                           : "$*IN.lines (or add whitespace to suppress warning)");
  }
  QuoteStyle words = kDouble;
  words.allomorphs = true;
  if (accept("<<")) return parse_protected_words(words, {"<<", ">>"});
  if (accept("«")) return parse_protected_words(words, {"«", "»"});
  return peek() == '<' ? parse_angle_words(true) : nullptr;
}

// q, qq, Q and their abbreviations. The word has been read.
Node* UnitParser::try_quote_word(std::string_view word) {
  const uint32_t offset = pos_ - word.size();
  if (std::ranges::count(kRegexQuotes, word) != 0 && !is_one_of(peek(), "()") &&
      (!is_one_of(peek(), ";,.") || !sub_uses_.contains(intern(fmt::format("&{}", word)))) && !find_constant(word)) {
    return parse_regex_quote(word, offset);
  }
  if (!is_one_of(word[0], "qQ") || peek() == '(' || word == "qr") return nullptr;
  QuoteStyle style = word[0] == 'Q' ? QuoteStyle{} : word.starts_with("qq") ? kDouble : kSingle;
  const std::string_view suffix = word.substr(word.starts_with("qq") ? 2 : 1);
  if (const Adverb* adverb = adverb_named(suffix); adverb != nullptr && suffix == adverb->short_name) {
    style.*adverb->feature = true;
  } else if (!suffix.empty()) {
    return nullptr;
  }
  if (word[0] == 'Q' && find_constant(word)) return nullptr;
  parse_quote_adverbs(style);
  if (at_end() || is_word_character_at(pos_)) fail_missing("quote delimiter");
  const Delimiters delimiters = read_delimiters();
  if (style.is_heredoc) return parse_heredoc(style, delimiters);
  if (style.protects_words) return parse_protected_words(style, delimiters);
  Node* text = parse_quoted(style, delimiters);
  if (style.is_command) text = core_call("QX", offset, {text});
  if (style.words) return split_words(text, style.allomorphs);
  return style.allomorphs ? core_call("val", offset, {text}) : text;
}

void UnitParser::parse_quote_adverbs(QuoteStyle& style) {
  for (skip_space(); accept(":"); skip_space()) {
    const uint32_t offset = pos_;
    const bool is_on = !accept("!");
    const std::string_view name = read_identifier();
    if (name == "qq" || name == "double") {
      for (const Adverb& adverb : kAdverbs) style.*adverb.feature |= kDouble.*adverb.feature;
    } else if (const Adverb* adverb = adverb_named(name)) {
      style.*adverb->feature = is_on && (peek() != '(' || truthy(evaluate(parse_term())));
    } else {
      fail_unimplemented(offset, fmt::format("The quote adverb :{}", name));
    }
  }
}

// After the opener. With no delimiters it reads to the end of the text. `indent` columns are dropped from each line.
Node* UnitParser::parse_quoted(const QuoteStyle& style, const Delimiters& delimiters, size_t indent) {
  const Nested nested(*this);
  const uint32_t offset = pos_;
  const auto& [open, close, other_close] = delimiters;
  Node* whole = make_node(Kind::Interpolation, offset);
  std::string text;
  const auto add = [&](Node* part) {
    if (!text.empty()) whole->kids.push_back(string_node(std::exchange(text, {}), offset));
    if (part != nullptr) whole->kids.push_back(part);
  };
  const auto drop_indent = [&] {
    size_t column = 0;
    for (; column < indent && is_one_of(peek(), " \t"); ++pos_) column = advance_column(column, peek());
    if (column > indent) text.append(column - indent, ' ');
  };
  drop_indent();
  for (int depth = 0; !(close.empty() && at_end());) {
    if (at_end())
      fail(offset, "X::Comp::FailGoal",
           {{"dba", make_str("quoted text")}, {"goal", make_str(fmt::format("'{}'", close))}});
    // A combining mark makes another character of a delimiter.
    if (!close.empty() && ((at(close) && !is_mark_at(pos_ + close.size()) && accept(close)) ||
                           (!other_close.empty() && accept(other_close)))) {
      if (depth-- == 0) break;
      text += close;
    } else if (open != close && accept(open)) {
      ++depth;
      text += open;
    } else if (peek() == '\\' && (style.backslashes || style.escapes)) {
      ++pos_;
      const std::string_view word = identifier_at(pos_);
      if ((word == "qq" || word == "q" || word == "qqw" || word == "qw") && is_one_of(peek(word.size()), "[{</:") &&
          (word != "q" || style.escapes)) {
        pos_ += word.size();
        add(try_quote_word(word));
      } else if (style.escapes) {
        parse_escape(text);
      } else if (peek() == '\\' || (!open.empty() && (at(open) || at(close)))) {
        text += text_.substr(pos_, code_point_at(pos_).size);
        pos_ += code_point_at(pos_).size;
      } else {
        text += '\\';
      }
    } else if (Node* part = is_one_of(peek(), "$@%&{") ? try_interpolation(style, close) : nullptr) {
      add(part);
    } else if (accept("\r\n") || accept("\n")) {
      text += '\n';
      drop_indent();
    } else {
      text += text_[pos_++];
    }
  }
  if (whole->kids.empty()) return string_node(text, offset);
  add(nullptr);
  return whole;
}

// The body is read now, out of order; skip_space later steps over it.
Node* UnitParser::parse_heredoc(const QuoteStyle& style, const Delimiters& delimiters) {
  const uint32_t offset = pos_;
  const std::string terminator = to_utf8(parse_quoted({}, delimiters)->value.as<Str>());
  const size_t opener_line_end = line_end(pos_);
  const size_t first = heredoc_line_end_ == opener_line_end ? heredoc_resume_ + 1 : opener_line_end + 1;
  size_t line = first;
  std::string_view content;
  for (;; line = line_end(line) + 1) {
    if (line >= text_.size()) fail_with(offset, fmt::format("Ending delimiter {} not found", terminator));
    content = text_.substr(line, line_end(line) - line);
    content = content.substr(0, content.find_last_not_of(kSpace) + 1);
    if (content.substr(std::min(content.find_first_not_of(kSpace), content.size())) == terminator) break;
  }
  size_t indent = 0;
  for (const char space : content.substr(0, content.size() - terminator.size())) indent = advance_column(indent, space);

  const uint32_t after_opener = std::exchange(pos_, first);
  const std::string_view whole = std::exchange(text_, text_.substr(0, line));
  Node* body = parse_quoted(style, {}, indent);
  text_ = whole;
  pos_ = after_opener;
  heredoc_line_end_ = opener_line_end;
  heredoc_resume_ = line_end(line);
  return style.words ? split_words(body, style.allomorphs) : body;
}

// One word alone is not a list.
Node* UnitParser::split_words(Node* text, bool allomorphs) {
  const uint32_t offset = text->offset;
  if (text->kind != Kind::Constant) {
    Node* words = method_node("words", offset, {text});
    if (allomorphs) words = method_node("map", offset, {words, core_routine("val", offset)});
    return word_or_list(method_node("List", offset, {words}));
  }
  const std::string all = to_utf8(text->value.as<Str>());
  ValueList words;
  for (size_t end = 0, begin = 0; (begin = all.find_first_not_of(kSpace, end)) != std::string::npos;) {
    end = std::min(all.find_first_of(kSpace, begin), all.size());
    const std::string_view word = std::string_view(all).substr(begin, end - begin);
    words.push_back(make_str(word));
    if (allomorphs && parse_number(word)) {
      words.set(words.size() - 1, decont(call(core_routine("val", offset)->value, {words.back()})));
    }
  }
  return constant_node(words.size() == 1 ? words[0] : Value(make_list(words)), offset);
}

// For words whose number is known only at run time.
Node* UnitParser::word_or_list(Node* words) {
  const uint32_t offset = words->offset;
  Node* block = make_node(Kind::Block, offset);
  Variable* all = temporary(block, words)->variable;
  const auto number = [&](int n) { return constant_node(Value::small_int(n), offset); };
  Node* is_single = core_call("infix:<==>", offset, {variable_node(all, offset), number(1)});
  Node* first = make_node(Kind::Index, offset, {variable_node(all, offset), number(0)});
  block->kids.push_back(make_node(Kind::If, offset, {is_single, first, variable_node(all, offset)}));
  return block;
}

Node* UnitParser::parse_angle_words(bool allomorphs) {
  const uint32_t first = ++pos_;
  Node* text = parse_quoted(kSingle, {"<", ">"});
  // <1/2> and <1+2i> are plain numbers.
  const std::string_view word = text_.substr(first, pos_ - first - 1);
  const bool is_complex = word.ends_with('i') && word.find_first_of("+-", 1) != std::string_view::npos;
  if (allomorphs && word.find_first_of(kSpace) == std::string_view::npos &&
      (is_complex || word.find('/') != std::string_view::npos)) {
    if (const std::optional<Value> number = parse_number(word)) return constant_node(*number, first);
  }
  return split_words(text, allomorphs);
}

// << a "b c" $d >>, after the opener.
Node* UnitParser::parse_protected_words(const QuoteStyle& style, const Delimiters& delimiters) {
  const uint32_t offset = pos_;
  Node* list = make_node(Kind::List, offset);
  const auto at_inner_quote = [&] {
    return is_one_of(peek(), "'\"") || at("‘") || at("’") || at("”") || at("“") || at("„") || at("‚") || at("｢");
  };
  for (;;) {
    while (is_space_at(pos_)) pos_ += code_point_at(pos_).size;
    if (peek() == '#') skip_space();
    if (at_end()) fail_with(offset, fmt::format("Couldn't find terminator {}", delimiters.close));
    if (accept(delimiters.close)) break;
    if (at_inner_quote() || at_adverb()) {
      Node* quoted = peek() == ':' ? parse_colon_pair() : try_quote();
      const bool may_be_number =
          style.allomorphs && quoted->kind == Kind::Constant && quoted->value.as<Str>()->size() > 0;
      list->kids.push_back(may_be_number ? constant_node(evaluate(core_call("val", offset, {quoted})), offset)
                                         : quoted);
    } else if (Node* part = try_interpolation(style, delimiters.close)) {
      Node* words = split_words(make_node(Kind::Interpolation, offset, {part}), style.allomorphs);
      list->kids.push_back(method_node("Slip", offset, {words}));
    } else {
      std::string word;
      do {
        const bool is_escape = style.escapes && accept("\\");
        is_escape ? parse_escape(word) : word.push_back(text_[pos_++]);
      } while (!at_end() && !is_one_of(peek(), kSpace) && !at(delimiters.close) && !at_inner_quote() &&
               !(style.scalars && is_one_of(peek(), "${")));
      list->kids.push_back(split_words(string_node(word, offset), style.allomorphs));
    }
  }
  if (std::ranges::count(list->kids, Kind::MethodCall, &Node::kind) != 0) return word_or_list(list);
  return make_node(Kind::Group, offset, {list->kids.size() == 1 ? list->kids[0] : list});
}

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
