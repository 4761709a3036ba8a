#include "frontend/parse/scanner.h"

#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include "runtime/core/str/str.h"
#include "runtime/dispatch/call.h"
#include "runtime/heap/stack.h"
#include "runtime/meta/unimplemented.h"

namespace katachi::frontend {
namespace {

// Far beyond what people write, and it bounds the work that is repeated for each enclosing construct.
constexpr int kMaxNesting = 1000;
// A pair of brackets holds a statement, which holds an expression, and so on.
constexpr int kConstructsInALevel = 5;

constexpr std::string_view kOperatorCategories[] = {"infix",         "prefix", "postfix",  "circumfix",
                                                    "postcircumfix", "term",   "trait_mod"};

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  return text.substr(0, text.find_last_not_of(' ') + 1);
}

bool has_category(char32_t c, uint32_t mask) {
  if (c < 0x80) return is_digit(static_cast<char>(c)) && (mask & U_GC_ND_MASK) != 0;
  return (U_GET_GC_MASK(static_cast<UChar32>(c)) & mask) != 0;
}

// Closers that are not their opener's mirror image.
constexpr std::pair<char32_t, char32_t> kUnmirrored[] = {{U'‘', U'’'},   {U'“', U'”'}, {U'‚', U'’'}, {U'„', U'”'},
                                                         {U'〝', U'〞'}, {U'﴾', U'﴿'}, {U'⦍', U'⦐'}, {U'⦏', U'⦎'}};

char32_t closer_of(char32_t opener) {
  const auto* row = std::ranges::find(kUnmirrored, opener, [](auto& pair) { return pair.first; });
  if (row != std::end(kUnmirrored)) return row->second;
  if (opener < 0x80 ? !is_one_of(static_cast<char>(opener), "([{<")
                    : !has_category(opener, U_GC_PS_MASK | U_GC_PI_MASK | U_GC_SM_MASK))
    return opener;
  const auto mirror = static_cast<char32_t>(u_charMirror(static_cast<UChar32>(opener)));
  if (mirror > opener) return mirror;
  return has_category(opener, U_GC_PS_MASK) && has_category(opener + 1, U_GC_PE_MASK) ? opener + 1 : opener;
}

}  // namespace

bool is_operator_category(std::string_view word) { return std::ranges::count(kOperatorCategories, word) != 0; }

void append_utf8(std::string& text, char32_t code_point) {
  char bytes[U8_MAX_LENGTH];
  size_t size = 0;
  U8_APPEND_UNSAFE(bytes, size, code_point);
  text.append(bytes, size);
}

Scanner::Scanner(const SourceFile& file) : file_(file), text_(file.text) {
  if (text_.size() >= INT32_MAX) fail_with(0, "A source file must be smaller than 2 GB");
  const auto size = static_cast<int32_t>(text_.size());
  for (int32_t next = 0; next < size;) {
    const int32_t begin = next;
    UChar32 code_point = 0;
    U8_NEXT(text_.data(), next, size, code_point);  // NOLINT(bugprone-inc-dec-in-conditions): inside ICU's macro
    if (code_point < 0) {
      throw_message(fmt::format("Malformed UTF-8 in {} at line {}: source files must be saved as UTF-8", file.name,
                                file.position(begin).line));
    }
  }
  accept("\uFEFF");
  first_offset_ = pos_;
}

Scanner::Nested::Nested(Scanner& scanner) : scanner_(scanner) {
  check_stack_depth();
  if (++scanner.depth_ > kMaxNesting * kConstructsInALevel) {
    scanner.fail_with(scanner.pos_, fmt::format("Code is nested more than {} levels deep", kMaxNesting));
  }
}

Scanner::CodePoint Scanner::code_point_at(size_t offset) const {
  if (static_cast<uint8_t>(char_at(offset)) < 0x80) return {static_cast<char32_t>(char_at(offset)), 1};
  size_t next = offset;
  UChar32 value = 0;
  U8_NEXT_UNSAFE(text_.data(), next, value);
  return {static_cast<char32_t>(value), static_cast<uint32_t>(next - offset)};
}

bool Scanner::accept(std::string_view text) {
  if (!at(text)) return false;
  pos_ += text.size();
  return true;
}

void Scanner::expect_closer(std::string_view closer, std::string_view construct) {
  skip_space();
  if (accept(closer)) return;
  fail(pos_, "X::Comp::FailGoal", {{"dba", make_str(construct)}, {"goal", make_str(fmt::format("'{}'", closer))}});
}

bool Scanner::is_letter_at(size_t offset) const {
  const char32_t c = code_point_at(offset).value;
  if (c < 0x80) return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_';
  return u_isalpha(static_cast<UChar32>(c)) != 0;
}

bool Scanner::is_word_character_at(size_t offset) const {
  if (is_letter_at(offset) || is_digit(char_at(offset))) return true;
  const auto c = static_cast<UChar32>(code_point_at(offset).value);
  return c >= 0x80 && (U_GET_GC_MASK(c) & (U_GC_ND_MASK | U_GC_M_MASK)) != 0;
}

bool Scanner::is_digit_at(size_t offset) const { return has_category(code_point_at(offset).value, U_GC_ND_MASK); }
bool Scanner::is_number_at(size_t offset) const { return has_category(code_point_at(offset).value, U_GC_N_MASK); }
bool Scanner::is_mark_at(size_t offset) const { return has_category(code_point_at(offset).value, U_GC_M_MASK); }

bool Scanner::is_space_at(size_t offset) const {
  const char32_t c = code_point_at(offset).value;
  return c < 0x80 ? c == ' ' || (c >= '\t' && c <= '\r') : u_isUWhiteSpace(static_cast<UChar32>(c)) != 0;
}

std::string_view Scanner::identifier_at(size_t offset) const {
  if (!is_letter_at(offset)) return {};
  size_t end = offset;
  while (is_word_character_at(end) || (is_one_of(char_at(end), "-'") && is_letter_at(end + 1))) {
    end += code_point_at(end).size;
  }
  return text_.substr(offset, end - offset);
}

std::string_view Scanner::read_identifier() {
  const std::string_view identifier = identifier_at(pos_);
  pos_ += identifier.size();
  return identifier;
}

std::string_view Scanner::read_long_name() {
  const uint32_t begin = pos_;
  while (!read_identifier().empty() && at("::") && is_letter_at(pos_ + 2)) pos_ += 2;
  return text_from(begin);
}

std::string Scanner::read_routine_name() {
  std::string name(read_long_name());
  if (peek() != ':' || !is_operator_category(name.substr(name.rfind(':') + 1))) return name;
  static constexpr std::pair<std::string_view, std::string_view> kBrackets[] = {
      {":<<", ">>"}, {":<", ">"}, {":«", "»"}, {":['", "']"}, {":[\"", "\"]"}};
  for (const auto& [open, close] : kBrackets) {
    if (!at(open)) continue;
    const size_t first = pos_ + open.size();
    const std::string_view line = text_.substr(0, line_end(pos_));
    if (at(":<>") && !is_one_of(peek(3), ">=")) break;
    size_t end = line.find(close, first + 1);
    while (end != std::string_view::npos && line[end - 1] == '\\' && end > first + 1) end = line.find(close, end + 1);
    if (end == std::string_view::npos) continue;
    while (close == ">>" && char_at(end + 2) == '>') ++end;
    // These are code, which only the parser can run.
    const std::string_view inside = text_.substr(first, end - first);
    if (open != ":<" && open[1] != '[' ? trimmed(inside).size() > 1 && is_one_of(trimmed(inside)[0], "${") &&
                                             is_letter_at(trimmed(inside).data() + 1 - text_.data())
                                       : open[1] == '[' && inside.find_first_of("\\'\"") != std::string_view::npos)
      break;
    std::string symbol(trimmed(text_.substr(first, end - first)));
    for (size_t i = 0; i + 1 < symbol.size(); ++i) {
      if (symbol[i] == '\\' && is_one_of(symbol[i + 1], "<>\\")) symbol.erase(i, 1);
    }
    pos_ = end + close.size();
    return fmt::format("{}:<{}>", name, symbol);
  }
  return name;
}

bool Scanner::is_fat_arrow_at(size_t offset) const {
  while (is_one_of(char_at(offset), " \t")) ++offset;
  return char_at(offset) == '=' && char_at(offset + 1) == '>';
}

bool Scanner::at_word(std::string_view word) const {
  return at(word) && identifier_at(pos_).size() == word.size() && !is_fat_arrow_at(pos_ + word.size());
}

bool Scanner::accept_word(std::string_view word) { return at_word(word) && accept(word); }

Scanner::Delimiters Scanner::read_delimiters() {
  const CodePoint opener = code_point_at(pos_);
  const std::string_view open = text_.substr(pos_, opener.size);
  std::string close;
  append_utf8(close, closer_of(opener.value));
  const bool is_bracket = close != open;
  Delimiters delimiters;
  while (accept(open)) {
    delimiters.open += open;
    delimiters.close += close;
    if (!is_bracket) break;
  }
  return delimiters;
}

void Scanner::skip_space() {
  if (pos_ == space_end_) return;
  const uint32_t begin = pos_;
  while (!at_end()) {
    if (pos_ == heredoc_line_end_) {
      pos_ = heredoc_resume_;
    } else if (is_space_at(pos_)) {
      pos_ += code_point_at(pos_).size;
    } else if (peek() == '#') {
      skip_comment();
    } else if (peek() == '\\' && (is_space_at(pos_ + 1) || peek(1) == '#')) {
      ++pos_;
    } else if (peek() != '=' || !skip_pod()) {
      break;
    }
  }
  space_begin_ = begin;
  space_end_ = pos_;
}

void Scanner::skip_unspace() {
  if (peek() != '\\' || !(is_space_at(pos_ + 1) || is_one_of(peek(1), "#.([{<i+-"))) return;
  ++pos_;
  skip_space();
  space_begin_ = space_end_;
}

bool Scanner::follows_line_ending_block() const {
  if (pos_ != space_end_ || space_begin_ != block_end_) return false;
  const std::string_view space = text_from(space_begin_);
  return space.find_first_of("\n\r\v\f") != std::string::npos && space[space.find_first_not_of(" \t")] != '\\';
}

void Scanner::fail(uint32_t offset, std::string_view type, std::initializer_list<NamedValue> attributes) const {
  const Value exception = make_exception(type, attributes);
  call_method("locate"_sym, {exception, make_str(file_.name), Value::small_int(file_.position(offset).line)});
  throw_in_source(exception, file_, offset);
}

void Scanner::fail_because(Value cause, std::string_view consequence, std::string_view what) const {
  fail(pos_, "X::Comp::Group",
       {{"sorrows", cause}, {"panic", make_exception(consequence, {{"what", make_str(what)}})}});
}

void Scanner::fail_with(uint32_t offset, std::string_view message) const {
  fail(offset, "X::Comp::AdHoc", {{"payload", make_str(message)}});
}

void Scanner::fail_confused(std::string_view reason) const {
  fail(pos_, "X::Syntax::Confused", {{"reason", make_str(reason)}});
}

void Scanner::fail_missing(std::string_view what) const {
  fail(pos_, "X::Syntax::Missing", {{"what", make_str(what)}});
}

void Scanner::fail_malformed(std::string_view what) const {
  fail(pos_, "X::Syntax::Malformed", {{"what", make_str(what)}});
}

void Scanner::fail_unimplemented(uint32_t offset, std::string_view feature) const {
  drop_exception_handlers();
  fail(offset, "X::Comp::NYI", {{"feature", make_str(feature)}});
}

}  // namespace katachi::frontend
