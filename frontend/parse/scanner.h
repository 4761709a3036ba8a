// The characters of a source file: a position in them, what may be skipped, identifiers, and errors at a position.
// There is no token stream, since what a character means in Raku depends on what the parser expects next.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "runtime/control/errors.h"
#include "runtime/support/source.h"

namespace katachi {
struct Documentation;
}

namespace katachi::frontend {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_one_of(char c, std::string_view set) { return c != 0 && set.find(c) != std::string_view::npos; }
// infix, prefix, term and the like.
bool is_operator_category(std::string_view word);
void append_utf8(std::string& text, char32_t code_point);

class Scanner {
 public:
  // Refuses a file that is not UTF-8.
  explicit Scanner(const SourceFile& file);

 protected:
  struct CodePoint {
    char32_t value;
    uint32_t size;  // in bytes
  };
  // A bracket may be repeated, as in q{{...}}. Any other delimiter closes itself.
  struct Delimiters {
    std::string open;
    std::string close;
    std::string other_close = {};  // some quotation marks have two
  };

  // Counts one level of nesting while it lives.
  class Nested {
   public:
    explicit Nested(Scanner& scanner);
    ~Nested() { --scanner_.depth_; }
    Nested(const Nested&) = delete;
    Nested& operator=(const Nested&) = delete;

   private:
    Scanner& scanner_;
  };

  bool at_end() const { return pos_ >= text_.size(); }
  char char_at(size_t offset) const { return offset < text_.size() ? text_[offset] : '\0'; }
  char peek(size_t ahead = 0) const { return char_at(pos_ + ahead); }
  CodePoint code_point_at(size_t offset) const;
  bool at(std::string_view text) const { return peek() == text[0] && text_.substr(pos_).starts_with(text); }
  bool accept(std::string_view text);
  // Skips space first. `construct` names what is being closed, for the error.
  void expect_closer(std::string_view closer, std::string_view construct);
  std::string_view text_from(uint32_t begin) const { return text_.substr(begin, pos_ - begin); }

  bool is_letter_at(size_t offset) const;
  bool is_word_character_at(size_t offset) const;
  bool is_space_at(size_t offset) const;
  bool is_digit_at(size_t offset) const;   // of any script
  bool is_number_at(size_t offset) const;  // or a fraction or a numeral
  bool is_mark_at(size_t offset) const;
  // Empty if none starts there.
  std::string_view identifier_at(size_t offset) const;
  std::string_view read_identifier();
  // Identifiers joined by `::`.
  std::string_view read_long_name();
  // A long name, with the symbol of an operator in its one spelling: infix:<+>.
  std::string read_routine_name();
  // A whole identifier that is not the key of a pair.
  bool at_word(std::string_view word) const;
  bool accept_word(std::string_view word);
  bool is_fat_arrow_at(size_t offset) const;
  // Whether a `>` comes before the end of the line.
  bool is_angle_closed(size_t offset) const { return char_at(text_.find_first_of(">\n", offset)) == '>'; }
  Delimiters read_delimiters();

  // Skips white space, comments, Pod and the bodies of heredocs.
  void skip_space();
  // A backslash and the space after it, which leaves a postfix attached to its term.
  void skip_unspace();
  // Both ask about the space that has just been skipped.
  bool follows_space() const { return pos_ == space_end_ && space_begin_ < space_end_; }
  bool follows_line_ending_block() const;
  void note_block_end() { block_end_ = pos_; }
  // Gives a declaration the #| comments before it, and the #= ones to come. Null if the file has none.
  Documentation* claim_documentation();
  bool has_leading_documentation() const { return !leading_documentation_.empty(); }
  size_t line_end(size_t offset) const { return std::min(text_.find('\n', offset), text_.size()); }

  [[noreturn]] void fail(uint32_t offset, std::string_view type,
                         std::initializer_list<NamedValue> attributes = {}) const;
  // A likely cause, and then what could not be parsed because of it.
  [[noreturn]] void fail_because(Value cause, std::string_view consequence, std::string_view what) const;
  [[noreturn]] void fail_with(uint32_t offset, std::string_view message) const;
  [[noreturn]] void fail_confused(std::string_view reason) const;
  [[noreturn]] void fail_missing(std::string_view what) const;
  [[noreturn]] void fail_malformed(std::string_view what) const;
  [[noreturn]] void fail_unimplemented(uint32_t offset, std::string_view feature) const;

  const SourceFile& file_;
  std::string_view text_;
  uint32_t pos_ = 0;
  // Heredoc bodies are read when their opener is; skipping the newline at the first offset goes on from the second.
  size_t heredoc_line_end_ = SIZE_MAX;
  uint32_t heredoc_resume_ = 0;
  Documentation* documentation_ = nullptr;  // that a #= adds to
  std::vector<std::string_view> pod_;       // the blocks so far
  std::optional<std::string_view> finish_;  // what follows =finish

 private:
  void skip_comment();
  void note_documentation(uint32_t comment, std::string_view text);
  bool skip_pod();
  std::string_view pod_directive_at(size_t line) const;

  uint32_t space_begin_ = 0;
  uint32_t space_end_ = UINT32_MAX;
  uint32_t block_end_ = UINT32_MAX;
  uint32_t first_offset_ = 0;  // past a byte-order mark
  int depth_ = 0;
  const bool has_documentation_ =
      text_.find("#|") != std::string_view::npos || text_.find("#=") != std::string_view::npos;
  std::string leading_documentation_;
  uint32_t documented_up_to_ = 0;
};

}  // namespace katachi::frontend
