// Strings in every form of quote, and heredocs.
#include <algorithm>

#include "frontend/parse/unit_parser.h"
#include "runtime/core/any/coerce.h"

namespace katachi::frontend {
namespace {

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
      if ((word == "qq" || word == "q" || word == "qqw" || word == "qw") && is_one_of(peek(word.size()), "[{</:")) {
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

}  // namespace katachi::frontend
