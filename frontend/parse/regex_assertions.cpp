// What a regex has in angle brackets: subrules, lookaround, character classes and interpolated patterns.
#include <algorithm>
#include <charconv>

#include "frontend/parse/regex_parser.h"
#include "runtime/core/any/coerce.h"

namespace katachi::frontend {
namespace {

using regex::Anchor;
using regex::CharClass;
using regex::CharTest;
using regex::Construct;
using regex::Pattern;

constexpr std::pair<std::string_view, Anchor> kAnchorRules[] = {
    {"ww", Anchor::WithinWord}, {"wb", Anchor::WordBoundary}, {"same", Anchor::BetweenEquals}};

Pattern* uncaptured(Pattern* pattern) {
  pattern->names.clear();
  return pattern->form == Construct::Capture ? pattern->kids[0] : pattern;
}

bool names_regex(const Variable* variable) {
  const Code* code = variable->proto ? variable->proto : try_as<Code>(variable->constant);
  const CodeInfo* info = variable->routine ? variable->routine->info : code ? code->info : nullptr;
  return info != nullptr && info->type == CoreType::Regex;
}

}  // namespace

Pattern* RegexParser::parse_angles() {
  ++unit_.pos_;
  ++angle_depth_;
  Pattern* pattern = unit_.is_space_at(unit_.pos_) ? parse_word_list() : parse_assertion();
  --angle_depth_;
  unit_.expect_closer(">", "regex assertion");
  return pattern;
}

Pattern* RegexParser::look(Pattern* body, bool is_negated, bool is_behind) const {
  if (body->form == Construct::Look || body->form == Construct::Anchor) {
    body->is_negated ^= is_negated;
    if (!is_behind || body->form == Construct::Anchor) return body;
    body->is_negated ^= is_negated;
  }
  Pattern* pattern = make(Construct::Look, {body});
  pattern->is_negated = is_negated;
  pattern->is_behind = is_behind;
  return pattern;
}

Pattern* RegexParser::parse_assertion() {
  const UnitParser::Nested nested(unit_);
  const char first = unit_.peek();
  if (first == '?' || first == '!') {
    ++unit_.pos_;
    if (unit_.peek() == '>') return anchor(Anchor::Never, first == '?');
    if (unit_.peek() != '{') return look(uncaptured(parse_assertion()), first == '!');
    Pattern* assertion = with_code(Construct::Assertion, parse_code_block());
    assertion->is_negated = first == '!';
    return assertion;
  }
  if (unit_.accept("."))
    return uncaptured(unit_.is_letter_at(unit_.pos_) ? parse_named_assertion(false) : parse_assertion());
  if (unit_.accept("|w")) return anchor(Anchor::WordBoundary);
  if (unit_.accept("~~")) return call_lexical(make_node(Kind::CurrentRoutine, unit_.pos_), {});
  if (first == '{') return interpolated(parse_code_block(), regex::Reading::Source);
  if (unit_.at("::(") && allows_code_) {
    unit_.pos_ += 3;
    Node* name = unit_.parse_semilist(")", "name of a rule");
    Node* call = make_node(Kind::IndirectCall, name->offset, {name, cursor()});
    for (Node* argument : parse_rule_arguments()) call->kids.push_back(argument);
    return with_code(Construct::Subrule, call);
  }
  if (is_one_of(first, "[+-:")) return parse_class_expression();
  if (unit_.is_letter_at(unit_.pos_)) return parse_named_assertion(true);
  if (!is_one_of(first, "$@&")) fail_metacharacter();
  if (!allows_code_) unit_.fail(unit_.pos_, "X::SecurityPolicy::Eval");
  Node* value = unit_.parse_variable();
  return first == '&' ? call_lexical(value, parse_rule_arguments()) : interpolated(value, regex::Reading::Source);
}

Pattern* RegexParser::parse_word_list() {
  Pattern* words = make(Construct::Longest);
  while (true) {
    while (unit_.is_space_at(unit_.pos_)) read_grapheme();
    const uint32_t begin = unit_.pos_;
    while (!unit_.at_end() && unit_.peek() != '>' && !unit_.is_space_at(unit_.pos_)) read_grapheme();
    if (unit_.pos_ == begin) break;
    words->kids.push_back(literal(make_str(unit_.text_from(begin))));
  }
  if (words->kids.empty()) unit_.fail(unit_.pos_, "X::Syntax::Regex::NullRegex");
  return words;
}

Pattern* RegexParser::call_lexical(Node* callee, const Nodes& arguments) {
  Nodes all{cursor()};
  all.insert(all.end(), arguments.begin(), arguments.end());
  Pattern* call = with_code(Construct::Subrule, call_node(callee, unit_.pos_, all));
  const Function* function = callee->kind == Kind::Variable && callee->variable ? callee->variable->routine : nullptr;
  const Code* imported = callee->kind == Kind::Constant ? try_as<Code>(callee->value) : nullptr;
  const regex::Program* program = imported ? imported->info->regex : nullptr;
  if (function != nullptr && function->info->type == CoreType::Regex) program = function->body->kids[0]->program;
  call->lexical_callee = program ? program->root : nullptr;
  return call;
}

Nodes RegexParser::parse_rule_arguments() {
  if (unit_.is_space_at(unit_.pos_)) {
    skip_space();
    if (unit_.peek() == '>') return {};
    Node* pattern = anonymous(unit_, modifiers_, ">", unit_.pos_);
    --unit_.pos_;
    return {pattern};
  }
  if (!is_one_of(unit_.peek(), "(:")) return {};
  if (!allows_code_) unit_.fail(unit_.pos_, "X::SecurityPolicy::Eval");
  if (unit_.peek() == '(') return unit_.parse_parenthesised_arguments();
  ++unit_.pos_;
  static constexpr std::string_view kAngle = ">";
  const std::string_view* outer = std::exchange(unit_.closer_, &kAngle);
  Nodes arguments = unit_.parse_list_arguments();
  unit_.closer_ = outer;
  return arguments;
}

Pattern* RegexParser::parse_named_assertion(bool may_be_lexical) {
  const uint32_t offset = unit_.pos_;
  const std::string_view name = unit_.read_long_name();
  const auto captured = [&](Pattern* pattern) {
    if (pattern->form != Construct::Subrule && pattern->form != Construct::Value &&
        pattern->form != Construct::Capture) {
      pattern = make(Construct::Capture, {pattern});
    }
    pattern->names.insert(pattern->names.begin(), intern(name));
    return pattern;
  };
  if (unit_.accept("=")) return captured(parse_assertion());
  if ((name == "before" || name == "after") && unit_.is_space_at(unit_.pos_)) {
    Pattern* body = parse_enclosed(">");
    --unit_.pos_;
    return captured(look(body, false, name == "after"));
  }
  if (const size_t symbol = name_.find(":sym<"); name == "sym" && symbol != std::string_view::npos) {
    const std::string_view text = name_.substr(symbol + std::string_view(":sym<").size());
    return captured(literal(make_str(text.substr(0, text.size() - 1))));
  }
  if (name == "sym" && name_.find(':') == std::string_view::npos && (name_.empty() || name_ == "TOP")) {
    unit_.fail_with(offset, "Can only use <sym> in a candidate of a proto regex");
  }

  const Nodes arguments = parse_rule_arguments();
  if (const size_t last = name.rfind("::"); last != std::string_view::npos) {
    const std::optional<Value> grammar = unit_.find_constant(name.substr(0, last));
    if (!grammar) unit_.fail_undeclared(name.substr(0, last), offset);
    Nodes all{unit_.core_call("CURSOR-AS", offset, {cursor(), constant_node(*grammar, offset)})};
    all.insert(all.end(), arguments.begin(), arguments.end());
    return captured(with_code(Construct::Subrule,
                              make_node(Kind::Group, offset, {method_node(name.substr(last + 2), offset, all)})));
  }
  Variable* lexical = may_be_lexical ? unit_.find_lexical(intern(fmt::format("&{}", name))) : nullptr;
  const bool is_itself = lexical != nullptr && name == name_ && lexical->routine == nullptr;
  if (is_itself || (lexical != nullptr && names_regex(lexical))) {
    return captured(call_lexical(UnitParser::use_of(lexical, offset), arguments));
  }
  if (arguments.empty() && (has_built_in_rules() || name == "print")) {
    if (const auto test = CharTest::rule(name)) return captured(of_class(*test));
    const auto* row = std::ranges::find(kAnchorRules, name, [](const auto& each) { return each.first; });
    if (row != std::end(kAnchorRules)) return captured(anchor(row->second));
  }
  Pattern* call = call_rule(name, arguments);
  node_->kids.back()->offset = offset;
  return captured(call);
}

// A term that names a rule of the grammar cannot join a table, so it becomes an alternative or a lookahead.
Pattern* RegexParser::parse_class_expression() {
  std::vector<CharClass::Term> terms;
  Pattern* result = nullptr;
  const auto combine = [&](Pattern* part, bool subtracts) {
    if (result == nullptr && subtracts) (result = make(Construct::Class))->set = CharClass::anything();
    result = result == nullptr ? part
             : subtracts       ? make(Construct::Sequence, {look(part, true), result})
                               : make(Construct::Longest, {result, part});
  };
  const auto flush = [&](bool subtracts) {
    Pattern* part = make(Construct::Class);
    part->set = new CharClass(std::exchange(terms, {}), modifiers_.leniency);
    combine(part, subtracts);
  };
  for (bool is_first = true; unit_.peek() != '>'; is_first = false, skip_space()) {
    bool subtracts = unit_.accept("-");
    if (!subtracts && !unit_.accept("+") && !is_first)
      unit_.fail_missing("+ or - between the parts of a character class");
    skip_space();
    const std::string_view name = unit_.read_identifier();
    const std::optional<CharTest> built_in = CharTest::rule(name);
    if (!name.empty() && !built_in) {
      if (!terms.empty()) flush(false);
      Variable* lexical = unit_.find_lexical(intern(fmt::format("&{}", name)));
      const bool is_lexical = lexical != nullptr && names_regex(lexical);
      combine(is_lexical ? call_lexical(UnitParser::use_of(lexical, unit_.pos_), {}) : call_rule(name), subtracts);
      continue;
    }
    if (!built_in && !is_one_of(unit_.peek(), "[:")) fail_metacharacter();
    if (subtracts && is_first && unit_.accept("[]")) {
      result = anchor(Anchor::Never);
      continue;
    }
    const bool is_property = !built_in && unit_.peek() == ':';
    std::vector<CharTest> tests = built_in      ? std::vector{*built_in}
                                  : is_property ? std::vector{parse_property()}
                                                : parse_enumeration();
    // As in Rakudo, the ! of a property turns the term's sign: + :!Nd takes digits away, and adds nothing.
    if (is_property) subtracts ^= std::exchange(tests[0].is_negated, false);
    terms.push_back({std::move(tests), subtracts && result == nullptr});
    if (result != nullptr) flush(subtracts);
  }
  if (!terms.empty()) flush(false);
  return result;
}

std::vector<CharTest> RegexParser::parse_enumeration() {
  const uint32_t offset = unit_.pos_++;
  const auto skip_blanks = [&] {
    while (unit_.is_space_at(unit_.pos_)) unit_.pos_ += unit_.code_point_at(unit_.pos_).size;
    if (unit_.at_end()) unit_.fail_with(offset, "Unable to parse character class; couldn't find final ']'");
  };
  const auto is_single = [](const CharTest& test) {
    return !test.predicate && !test.is_negated && test.first == test.last;
  };
  std::vector<CharTest> tests;
  for (skip_blanks(); !unit_.accept("]"); skip_blanks()) {
    const uint32_t begin = unit_.pos_;
    const bool is_dash = unit_.peek() == '-' && !tests.empty();
    std::ranges::copy(parse_class_member(), std::back_inserter(tests));
    skip_blanks();
    if (is_dash && unit_.peek() != ']') {
      unit_.fail_with(begin,
                      "Unsupported use of - as character range; in Raku please use .. for range, for explicit - "
                      "in character class, escape it or place it as the first or last thing");
    }
    if (!unit_.accept("..")) continue;
    skip_blanks();
    const CharTest last = parse_class_member()[0];
    if (!is_single(tests.back()) || !is_single(last) || tests.back().first < 0 || last.first < tests.back().first) {
      unit_.fail_with(begin, fmt::format("Illegal range in a character class: {}", unit_.text_from(begin)));
    }
    tests.back().last = last.first;
  }
  return tests;
}

std::vector<CharTest> RegexParser::parse_class_member() {
  const char letter = unit_.peek() == '\\' ? unit_.peek(1) : '\0';
  std::vector<CharTest> tests;
  if (is_one_of(letter, "xocXOC")) {
    const uint32_t begin = unit_.pos_;
    const Str* text = parse_character_codes();
    // Written as a number, it may end a range even if it is not in normal form.
    Grapheme number = 0;
    const std::string_view digits = unit_.text_from(begin + (unit_.char_at(begin + 2) == '[' ? 3 : 2));
    std::from_chars(digits.begin(), digits.end(), number, 16);
    if (letter == 'x' && text->size() == 1 && text->at(0) < 0 && digits.find(',') == std::string_view::npos) {
      const bool is_in_range = unit_.at("..") || unit_.text_.substr(0, begin).ends_with("..");
      if (is_in_range) return {CharTest::range(number, number)};
    }
    for (size_t i = 0; i < text->size(); ++i) tests.push_back({text->at(i), text->at(i), nullptr, {}, letter < 'a'});
    return tests;
  }
  if (letter != '\0') ++unit_.pos_;
  if (letter == '\0' || !unit_.is_word_character_at(unit_.pos_)) {
    const Grapheme only = read_grapheme()->at(0);
    return {CharTest::range(only, only)};
  }
  ++unit_.pos_;
  if (letter == '0') return {CharTest::range(0, 0)};
  if (is_one_of(letter, "bB")) return {{.first = '\b', .last = '\b', .is_negated = letter == 'B'}};
  if (const auto test = letter > '9' ? CharTest::escape(letter) : std::nullopt) return {*test};
  unit_.fail(unit_.pos_ - 2, "X::Backslash::UnrecognizedSequence",
             {{"sequence", make_str(unit_.text_.substr(unit_.pos_ - 1, unit_.code_point_at(unit_.pos_ - 1).size))}});
}

CharTest RegexParser::parse_property() {
  const uint32_t offset = unit_.pos_++;
  const bool is_negated = unit_.accept("!");
  std::string name(unit_.read_identifier());
  // In <:L-:Lu> or <:L-digit> the identifier has run on.
  if (const size_t dash = name.find('-'); dash != std::string::npos) {
    unit_.pos_ -= name.size() - dash;
    name.resize(dash);
  }
  Node* argument = is_one_of(unit_.peek(), "(<") && allows_code_ ? unit_.try_pair_value() : nullptr;
  if (argument != nullptr && ungrouped(argument)->kind != Kind::Constant) {
    unit_.fail_unimplemented(offset, "A Unicode property in a regex with a value that is not constant");
  }
  const std::string value = argument ? to_utf8(to_str(ungrouped(argument)->value)) : "";
  std::optional<CharTest> test = CharTest::property(name, value);
  if (!test)
    unit_.fail_unimplemented(offset, fmt::format("The Unicode property <{}> in a regex", unit_.text_from(offset)));
  test->is_negated = is_negated;
  return *test;
}

// At the backslash of \x, \o or \c, in either case.
Str* RegexParser::parse_character_codes() {
  const int letter = unit_.peek(1) | 0x20;
  unit_.pos_ += 2;
  std::string text;
  unit_.parse_character_codes(text, letter == 'x' ? 16 : letter == 'o' ? 8 : 10);
  return make_str(text);
}

}  // namespace katachi::frontend
