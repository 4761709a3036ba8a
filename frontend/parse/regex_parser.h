// The parser of one regex. It reads from the UnitParser's position, and hands back to that for code inside the regex.
#pragma once

#include "frontend/parse/unit_parser.h"
#include "runtime/regex/pattern.h"

namespace katachi::frontend {

// The adverbs that hold to the end of the enclosing brackets.
struct RegexModifiers {
  regex::Leniency leniency;
  bool ratchets = false;
  bool is_spaced = false;

  // False if the name is not one of them.
  bool set(std::string_view name, bool is_on);
};

class RegexParser {
 public:
  using Pattern = regex::Pattern;

  // The innermost scope is the regex's own, and `cursor` its invocant.
  RegexParser(UnitParser& unit, Variable* cursor, RegexModifiers modifiers, std::string_view name = {});

  // A Regex node. Leaves the closer unread; if that is empty, reads to the end of the text.
  Node* parse(std::string_view closer);

  // The Regex node of a proto, which has no pattern.
  Node* proto() const { return node_; }

  // A regex that is a value, starting after its opener. Reads the closer too.
  static Node* anonymous(UnitParser& unit, RegexModifiers modifiers, std::string_view closer, uint32_t offset);
  // The whole of a text that a regex interpolates. It may hold no code and name no variable.
  static Function* from_text(const SourceFile& file);

 private:
  // regex_parser.cpp
  Pattern* make(regex::Construct form, std::vector<Pattern*> kids = {}) const;
  Pattern* literal(Str* text) const;
  Pattern* of_class(regex::CharTest test) const;
  Pattern* anchor(regex::Anchor which, bool is_negated = false) const;
  Pattern* with_code(regex::Construct form, Node* code);
  Pattern* call_rule(std::string_view name, const Nodes& arguments = {});
  bool skip_space();
  bool at_closer() const;
  bool at_sequence_end() const;
  Pattern* parse_alternatives(size_t level = 0);
  Pattern* parse_enclosed(std::string_view closer);
  Pattern* parse_sequence();
  void append(Pattern* sequence, Pattern* part) const;
  Pattern* parse_goal();
  Pattern* parse_quantified();
  Pattern* with_space(Pattern* atom, bool is_followed_by_space);
  Pattern* try_quantifier(Pattern* atom);
  void parse_repeat_count(Pattern* repeat);
  void parse_separator(Pattern* repeat);
  Pattern* parse_atom();
  Pattern* parse_word();
  Str* read_grapheme();
  Pattern* parse_colon();
  Pattern* parse_sigil();
  Pattern* parse_alias(Symbol* name, bool is_list);
  Pattern* interpolated(Node* value, regex::Reading reading);
  Node* parse_code_block();
  Pattern* parse_backslash();
  [[noreturn]] void fail_metacharacter() const;

  // regex_assertions.cpp
  Pattern* parse_angles();
  Pattern* parse_assertion();
  Pattern* parse_word_list();
  Pattern* parse_named_assertion(bool may_be_lexical);
  Nodes parse_rule_arguments();
  Pattern* call_lexical(Node* callee, const Nodes& arguments);
  Pattern* look(Pattern* body, bool is_negated, bool is_behind = false) const;
  Pattern* parse_class_expression();
  std::vector<regex::CharTest> parse_enumeration();
  std::vector<regex::CharTest> parse_class_member();
  regex::CharTest parse_property();
  Str* parse_character_codes();
  bool has_built_in_rules() const { return unit_.package_ == nullptr; }
  Node* cursor() const { return variable_node(cursor_, unit_.pos_); }

  UnitParser& unit_;
  Variable* cursor_;
  RegexModifiers modifiers_;
  std::string_view name_;
  std::string_view closer_;        // of the whole regex
  std::string_view inner_closer_;  // of the brackets that are open, if any
  Node* node_;
  bool allows_code_ = true;
  bool follows_ordered_bar_ = false;
  bool is_trimming_ = false;  // a <( is open, so that )> does not close a group
  bool takes_one_atom_ = false;
  int angle_depth_ = 0;
};

}  // namespace katachi::frontend
