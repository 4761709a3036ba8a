// What the scanner skips but space: comments, declarator comments and Pod.
#include "frontend/parse/scanner.h"
#include "runtime/core/str/str.h"
#include "runtime/meta/notes.h"

namespace katachi::frontend {

void Scanner::skip_comment() {
  const uint32_t begin = pos_;
  if (is_one_of(peek(1), "`|=") && pos_ + 2 < text_.size()) {
    pos_ += 2;
    if (const Delimiters brackets = read_delimiters(); brackets.open != brackets.close) {
      const uint32_t first = pos_;
      for (int depth = 1; depth > 0;) {
        if (at_end()) fail_with(begin, fmt::format("Couldn't find terminator {} of this comment", brackets.close));
        if (accept(brackets.close)) {
          --depth;
        } else if (accept(brackets.open)) {
          ++depth;
        } else {
          ++pos_;
        }
      }
      return note_documentation(begin, text_.substr(first, pos_ - first - brackets.close.size()));
    }
    if (char_at(begin + 1) == '`') fail(begin, "X::Syntax::Comment::Embedded");
  }
  pos_ = line_end(begin);
  if (pos_ > begin + 2 && is_space_at(begin + 2)) note_documentation(begin, text_from(begin + 2));
}

// Its words are joined by single spaces.
void Scanner::note_documentation(uint32_t comment, std::string_view text) {
  const char kind = char_at(comment + 1);
  if (comment < documented_up_to_ || (kind != '|' && (kind != '=' || documentation_ == nullptr))) return;
  documented_up_to_ = pos_;
  std::string& whole = kind == '|' ? leading_documentation_ : documentation_->trailing;
  for (size_t end = 0, begin = 0; (begin = text.find_first_not_of(" \t\r\n", end)) != std::string_view::npos;) {
    end = std::min(text.find_first_of(" \t\r\n", begin), text.size());
    whole.append(whole.empty() ? "" : " ").append(text.substr(begin, end - begin));
  }
}

Documentation* Scanner::claim_documentation() {
  if (has_documentation_) documentation_ = new Documentation{std::exchange(leading_documentation_, {}), "", pos_};
  return documentation_;
}

// What follows the `=` that begins a line, or nothing.
std::string_view Scanner::pod_directive_at(size_t line) const {
  while (is_one_of(char_at(line), " \t")) ++line;
  return char_at(line) == '=' && is_letter_at(line + 1) ? text_.substr(line + 1, line_end(line) - line - 1)
                                                        : std::string_view();
}

bool Scanner::skip_pod() {
  size_t line = pos_;
  while (line > first_offset_ && is_one_of(text_[line - 1], " \t")) --line;
  const std::string_view directive = identifier_at(pos_ + 1);
  if (directive.empty() || (line > first_offset_ && text_[line - 1] != '\n')) return false;
  const size_t first = line;
  if (directive == "finish") {
    finish_ = text_.substr(std::min(line_end(pos_) + 1, text_.size()));
    pos_ = text_.size();
    return true;
  }
  // The name of the block that a line such as `=begin pod` opens or closes.
  const auto block_name = [&](size_t start, std::string_view keyword) {
    const std::string_view rest = pod_directive_at(start);
    const size_t name = rest.find_first_not_of(" \t", keyword.size());
    const bool matches = rest.starts_with(keyword) && name != std::string_view::npos && name > keyword.size();
    return matches ? identifier_at(rest.data() - text_.data() + name) : std::string_view();
  };
  const auto is_blank = [&](size_t start) { return text_.find_first_not_of(" \t\r", start) >= line_end(start); };
  const std::string_view name = block_name(line, "begin");
  for (int depth = 1; depth > 0;) {
    const size_t next = line_end(line) + 1;
    if (name.empty() && (next >= text_.size() || is_blank(next) || !pod_directive_at(next).empty())) break;
    if (next >= text_.size()) fail(pos_, "X::Syntax::Pod::BeginWithoutEnd", {{"type", make_str(name)}});
    line = next;
    if (!name.empty()) depth += (block_name(line, "begin") == name ? 1 : 0) - (block_name(line, "end") == name ? 1 : 0);
  }
  pos_ = line_end(line);
  if (pod_.empty() || pod_.back().data() < text_.data() + first) pod_.push_back(text_from(first));
  return true;
}

}  // namespace katachi::frontend
