// Where regexes meet the rest of the syntax. Their text is skipped, and running one is an error.
#include "frontend/parse/unit_parser.h"

namespace katachi::frontend {

void UnitParser::skip_regex(const Delimiters& delimiters) {
  const uint32_t offset = pos_;
  const Nested nested(*this);
  while (!accept(delimiters.close)) {
    if (at_end()) fail_with(offset, fmt::format("Couldn't find terminator {} of this regex", delimiters.close));
    if (at("<[") || at("-[") || at("+[")) {
      for (pos_ += 2; !at_end() && peek() != ']';) pos_ += peek() == '\\' ? 2 : 1;
      accept("]");
    } else if (is_one_of(peek(), "'\"")) {
      parse_quoted({.backslashes = true}, read_delimiters());
    } else if (peek() == '#') {
      pos_ = line_end(pos_);
    } else if (accept(delimiters.open)) {
      skip_regex(delimiters);
    } else if (accept("{")) {
      skip_regex({"{", "}"});
    } else {
      pos_ += peek() == '\\' ? 2 : 1;
    }
  }
}

// At the first slash.
Node* UnitParser::parse_regex_literal() {
  const uint32_t offset = pos_;
  skip_regex(read_delimiters());
  return unimplemented_when_run(offset, "A regex");
}

// m, rx, s, tr and their kin, after the word.
Node* UnitParser::parse_regex_quote(std::string_view word, uint32_t offset) {
  for (skip_space(); at_adverb(); skip_space()) parse_colon_pair();
  const Delimiters delimiters = read_delimiters();
  const bool is_transliteration = word == "tr" || word == "TR";
  is_transliteration ? static_cast<void>(parse_quoted({.backslashes = true}, delimiters)) : skip_regex(delimiters);
  if (word[0] == 'm' || word[0] == 'r') return unimplemented_when_run(offset, "A regex");
  if (delimiters.open == delimiters.close) {
    parse_quoted({.backslashes = true}, delimiters);
  } else if (is_transliteration) {
    skip_space();
    parse_quoted({.backslashes = true}, read_delimiters());
  }
  return unimplemented_when_run(offset, is_transliteration ? "Transliteration (tr///)" : "Substitution (s///)");
}

void UnitParser::parse_regex_body(Node* body, std::string_view /*declarator*/, std::string_view /*name*/) {
  if (!accept("{")) fail_missing("block");
  skip_regex({"{", "}"});
  note_block_end();
  body->kids = {unimplemented_when_run(body->offset, "A regex")};
}

Node* UnitParser::try_regex_match(Node* /*subject*/, Node* /*pattern*/, Mark /*since*/) { return nullptr; }

}  // namespace katachi::frontend
