// The structure of a regex: alternatives, sequences, quantifiers and atoms. Angle brackets are in regex_assertions.cpp.
#include "frontend/parse/regex_parser.h"

#include <unicode/uchar.h>

#include <algorithm>

#include "runtime/core/any/coerce.h"

namespace katachi::frontend {
namespace {

using regex::Anchor;
using regex::CharClass;
using regex::CharTest;
using regex::Construct;
using regex::Pattern;

// Loosest first.
constexpr std::pair<std::string_view, Construct> kJoiners[] = {{"||", Construct::Ordered},
                                                               {"&&", Construct::Conjunction},
                                                               {"|", Construct::Longest},
                                                               {"&", Construct::Conjunction}};

constexpr std::pair<std::string_view, Anchor> kAnchors[] = {
    {"^^", Anchor::LineStart}, {"^", Anchor::Start},    {"$$", Anchor::LineEnd}, {"<<", Anchor::WordStart},
    {"«", Anchor::WordStart},  {">>", Anchor::WordEnd}, {"»", Anchor::WordEnd}};

constexpr std::string_view kDeclarators[] = {"my", "our", "state", "constant", "temp", "let"};

void mark_volatile(Pattern& pattern) {
  pattern.is_volatile = true;
  for (Pattern* kid : pattern.kids) mark_volatile(*kid);
}

bool has_form(const Pattern& pattern, Construct form) {
  return pattern.form == form || std::ranges::any_of(pattern.kids, [&](auto* kid) { return has_form(*kid, form); });
}

}  // namespace

bool RegexModifiers::set(std::string_view name, bool is_on) {
  bool* flag = name == "i" || name == "ignorecase"   ? &leniency.of_case
               : name == "m" || name == "ignoremark" ? &leniency.of_marks
               : name == "r" || name == "ratchet"    ? &ratchets
               : name == "s" || name == "sigspace"   ? &is_spaced
                                                     : nullptr;
  if (flag != nullptr) *flag = is_on;
  return flag != nullptr;
}

RegexParser::RegexParser(UnitParser& unit, Variable* cursor, RegexModifiers modifiers, std::string_view name)
    : unit_(unit), cursor_(cursor), modifiers_(modifiers), name_(name) {
  Variable* match = unit.declare("$/"_sym, Binding::Own);
  match->descriptor = new_descriptor(match->name, nullptr, nil());
  node_ = make_node(Kind::Regex, unit.pos_, {this->cursor(), variable_node(match, unit.pos_), nullptr});
  node_->program = new regex::Program{.name = name.empty() ? nullptr : intern(name)};
}

Node* RegexParser::parse(std::string_view closer) {
  closer_ = closer;
  const bool was_interpolating = std::exchange(unit_.is_interpolating_, false);
  Pattern* root = node_->program->root = parse_alternatives();
  unit_.is_interpolating_ = was_interpolating;
  if (unit_.at_end() && !closer.empty()) {
    unit_.fail(node_->offset, "X::Syntax::Regex::Unterminated", {{"goal", make_str(closer)}});
  }
  if (!at_closer()) fail_metacharacter();
  if (has_form(*root, Construct::Code) || has_form(*root, Construct::Assertion)) mark_volatile(*root);
  // They must outlive the frame, for a caller that backtracks into it.
  for (Variable* variable : unit_.scope()->variables) {
    variable->is_captured |= variable->binding == Binding::Own && !variable->is_implicit();
  }
  regex::prepare(*node_->program);
  return node_;
}

Node* RegexParser::anonymous(UnitParser& unit, RegexModifiers modifiers, std::string_view closer, uint32_t offset) {
  UnitParser::OpenScope open(unit, Topic::Outer);
  Node* body = open.block;
  body->offset = offset;
  Variable* cursor = hidden_variable(open.scope, Binding::ReadOnly, "$¢"_sym);
  body->signature = new Signature{.parameters = {{.is_invocant = true, .declared_type = core_type(CoreType::Mu)}},
                                  .ignores_extra_named = true};
  body->params = {{.variable = cursor}};
  RegexParser parser(unit, cursor, modifiers);
  parser.allows_code_ = !closer.empty();
  body->kids = {parser.parse(closer)};
  unit.pos_ += closer.size();
  body->kids[0]->program->source = unit.text_from(offset);
  body->kids[0]->program->is_spaced = modifiers.is_spaced;
  open.close();
  return closure_node(unit.make_function(body, CoreType::Regex));
}

Function* RegexParser::from_text(const SourceFile& file) {
  UnitParser unit(file, nullptr, UnitParser::Purpose::Other);
  const UnitParser::OpenScope open(unit, Topic::Own);
  open.scope->is_static = true;
  return anonymous(unit, {}, "", 0)->function;
}

Pattern* RegexParser::make(Construct form, std::vector<Pattern*> kids) const {
  return new Pattern{.form = form,
                     .kids = std::move(kids),
                     .offset = unit_.pos_,
                     .leniency = modifiers_.leniency,
                     .ratchets = modifiers_.ratchets};
}

Pattern* RegexParser::literal(Str* text) const {
  heap::pin(text);
  Pattern* whole = make(modifiers_.leniency.any() ? Construct::Sequence : Construct::Text);
  whole->text = text;
  for (size_t i = 0; whole->form == Construct::Sequence && i < text->size(); ++i) {
    whole->kids.emplace_back(of_class(CharTest::range(text->at(i), text->at(i))))->text = text;
  }
  return whole->kids.size() == 1 ? whole->kids[0] : whole;
}

Pattern* RegexParser::of_class(CharTest test) const {
  Pattern* pattern = make(Construct::Class);
  pattern->set = CharClass::of(test, modifiers_.leniency);
  return pattern;
}

Pattern* RegexParser::anchor(Anchor which, bool is_negated) const {
  Pattern* pattern = make(Construct::Anchor);
  pattern->anchor = which;
  pattern->is_negated = is_negated;
  return pattern;
}

Pattern* RegexParser::with_code(Construct form, Node* code) {
  Pattern* pattern = make(form);
  pattern->code = static_cast<int>(node_->kids.size());
  node_->kids.push_back(code);
  return pattern;
}

Pattern* RegexParser::call_rule(std::string_view name, const Nodes& arguments) {
  Nodes all{cursor()};
  all.insert(all.end(), arguments.begin(), arguments.end());
  Pattern* call = with_code(Construct::Subrule, method_node(name, unit_.pos_, all));
  call->callee = intern(name);
  return call;
}

// Returns whether there was any.
bool RegexParser::skip_space() {
  const uint32_t before = unit_.pos_;
  unit_.skip_space();
  // The unit's parser takes an escaped space or # for an unspace.
  if (const size_t escape = unit_.text_from(before).find('\\'); escape < unit_.text_from(before).find('#')) {
    unit_.pos_ = before + escape;
    return escape != 0;
  }
  return unit_.follows_space();
}

bool RegexParser::at_closer() const { return closer_.empty() ? unit_.at_end() : unit_.at(closer_); }

bool RegexParser::at_sequence_end() const {
  if (unit_.at_end() || is_one_of(unit_.peek(), "|&]")) return true;
  if (unit_.peek() == ')') return unit_.peek(1) != '>' || (inner_closer_ == ")" && !is_trimming_);
  if (unit_.peek() == '>') return inner_closer_ == ">" ? unit_.peek(1) != '>' || angle_depth_ > 1 : at_closer();
  return at_closer() && (inner_closer_.empty() || closer_ != "'");
}

Pattern* RegexParser::parse_alternatives(size_t level) {
  if (level == std::size(kJoiners)) return parse_sequence();
  const auto [joiner, form] = kJoiners[level];
  const auto accept_joiner = [&, joiner = joiner] {
    if (at_closer() || !unit_.at(joiner) || (joiner.size() == 1 && unit_.peek(1) == joiner[0])) return false;
    follows_ordered_bar_ = joiner == "||";
    return unit_.accept(joiner);
  };
  skip_space();
  // Modifiers may come before a leading bar.
  while (level == 0 && unit_.peek() == ':' && (unit_.is_word_character_at(unit_.pos_ + 1) || unit_.peek(1) == '!') &&
         std::ranges::count(kDeclarators, unit_.identifier_at(unit_.pos_ + 1)) == 0) {
    parse_colon();
    skip_space();
  }
  Pattern* joined = make(form);
  accept_joiner();
  do {
    joined->kids.push_back(parse_alternatives(level + 1));
  } while (accept_joiner());
  return joined->kids.size() == 1 ? joined->kids[0] : joined;
}

// After the opener.
Pattern* RegexParser::parse_enclosed(std::string_view closer) {
  const UnitParser::Nested nested(unit_);
  const RegexModifiers outer = modifiers_;
  const std::string_view outer_closer = std::exchange(inner_closer_, closer);
  Pattern* contents = parse_alternatives();
  if (!unit_.accept(closer))
    unit_.fail_with(unit_.pos_, fmt::format("Unable to parse regex; couldn't find final '{}'", closer));
  modifiers_ = outer;
  inner_closer_ = outer_closer;
  return contents;
}

Pattern* RegexParser::parse_sequence() {
  Pattern* sequence = make(Construct::Sequence);
  skip_space();
  if (at_sequence_end() && !unit_.at_end()) unit_.fail(unit_.pos_, "X::Syntax::Regex::NullRegex");
  for (; !at_sequence_end(); skip_space()) {
    append(sequence, unit_.accept("~") ? parse_goal() : parse_quantified());
    follows_ordered_bar_ = false;
  }
  return sequence->kids.size() == 1 ? sequence->kids[0] : sequence;
}

void RegexParser::append(Pattern* sequence, Pattern* part) const {
  Pattern* last = sequence->kids.empty() ? nullptr : sequence->kids.back();
  if (part->form == Construct::Sequence && !part->is_behind) {
    for (Pattern* kid : part->kids) append(sequence, kid);
  } else if (last != nullptr && last->form == Construct::Text && part->form == Construct::Text) {
    last->text = heap::pin(str_append(last->text, part->text));
  } else {
    sequence->kids.push_back(part);
  }
}

// `~ closer contents`
Pattern* RegexParser::parse_goal() {
  skip_space();
  const uint32_t begin = unit_.pos_;
  Pattern* goal = parse_quantified();
  Node* description = string_node(unit_.text_from(begin), begin);
  skip_space();
  takes_one_atom_ = true;
  Pattern* contents = parse_quantified();
  Pattern* ending = make(Construct::Ordered, {goal, call_rule("FAILGOAL", {description})});
  Pattern* both = make(Construct::Sequence, {contents, ending});
  both->is_behind = true;
  return both;
}

Pattern* RegexParser::with_space(Pattern* atom, bool is_followed_by_space) {
  return modifiers_.is_spaced && is_followed_by_space ? make(Construct::Sequence, {atom, call_rule("ws")}) : atom;
}

Pattern* RegexParser::parse_quantified() {
  const UnitParser::Nested nested(unit_);
  if (unit_.peek() == ':') return parse_colon();
  const bool is_code = unit_.peek() == '{';
  const bool takes_one_letter = std::exchange(takes_one_atom_, false) && unit_.is_word_character_at(unit_.pos_);
  Pattern* atom = takes_one_letter ? literal(read_grapheme()) : parse_atom();
  const bool has_space = skip_space() && !is_code;
  Pattern* quantified = try_quantifier(with_space(atom, has_space));
  if (quantified == nullptr) return with_space(atom, has_space);
  const bool ends_in_space = skip_space();
  if (quantified->form == Construct::Repeat) parse_separator(quantified);
  return with_space(quantified, ends_in_space);
}

Pattern* RegexParser::try_quantifier(Pattern* atom) {
  if (at_sequence_end()) return nullptr;
  if (unit_.peek() == ':' && !unit_.is_word_character_at(unit_.pos_ + 1) && unit_.peek(1) != ':' &&
      !(unit_.peek(1) == '!' && unit_.is_letter_at(unit_.pos_ + 2))) {
    ++unit_.pos_;
    if (!unit_.accept("!") && !unit_.accept("?")) return make(Construct::Atomic, {atom});
    atom->ratchets = false;
    return atom;
  }
  if (!is_one_of(unit_.peek(), "*+?")) return nullptr;
  if (atom->form == Construct::Code || atom->form == Construct::Assertion || atom->form == Construct::Anchor)
    unit_.fail(unit_.pos_, "X::Syntax::Regex::NonQuantifiable");
  Pattern* repeat = make(Construct::Repeat, {atom});
  const bool is_counted = unit_.accept("**");
  const char sign = is_counted ? '*' : unit_.text_[unit_.pos_++];
  repeat->min = sign == '+' ? 1 : 0;
  repeat->max = sign == '?' ? 1 : Pattern::kUnbounded;
  repeat->is_list = sign != '?';
  if (is_counted) skip_space();
  const bool has_colon = unit_.peek() == ':' && !unit_.is_letter_at(unit_.pos_ + 1) && unit_.accept(":");
  repeat->is_frugal = !at_closer() && unit_.accept("?");
  const bool is_greedy = !repeat->is_frugal && !at_closer() && unit_.accept("!");
  repeat->ratchets = !repeat->is_frugal && !is_greedy && (has_colon || modifiers_.ratchets);
  if (is_counted) parse_repeat_count(repeat);
  return repeat;
}

void RegexParser::parse_repeat_count(Pattern* repeat) {
  skip_space();
  const uint32_t offset = unit_.pos_;
  if (unit_.peek() == '{') {
    repeat->code = with_code(Construct::Code, parse_code_block())->code;
    return;
  }
  const auto number = [&] {
    const auto digit = [&] {
      return unit_.at_end() ? -1 : u_charDigitValue(static_cast<UChar32>(unit_.code_point_at(unit_.pos_).value));
    };
    if (digit() < 0) unit_.fail(offset, "X::Syntax::Regex::MalformedRange");
    int64_t value = 0;
    for (; digit() >= 0; read_grapheme()) value = std::min(value * 10 + digit(), Pattern::kUnbounded - 1);
    return value;
  };
  if (unit_.accept("^")) {
    repeat->max = number() - 1;
  } else {
    repeat->max = repeat->min = number();
    if (unit_.at("^..")) repeat->min += unit_.accept("^") ? 1 : 0;
    if (unit_.accept("..")) {
      const int64_t excluded = unit_.accept("^") ? 1 : 0;
      repeat->max = unit_.accept("*") ? Pattern::kUnbounded : number() - excluded;
    }
  }
  if (repeat->min > repeat->max) unit_.fail_with(offset, "Empty range in a regex quantifier");
}

void RegexParser::parse_separator(Pattern* repeat) {
  if (at_closer() || !unit_.accept("%")) return;
  repeat->allows_trailing = unit_.accept("%");
  skip_space();
  takes_one_atom_ = true;
  repeat->kids.push_back(parse_quantified());
}

Pattern* RegexParser::parse_atom() {
  if (unit_.is_word_character_at(unit_.pos_)) return parse_word();
  for (const auto& [spelling, which] : kAnchors) {
    if (unit_.accept(spelling)) return anchor(which);
  }
  if (unit_.at("<(") || unit_.at(")>")) {
    Pattern* mark = make(Construct::Mark);
    mark->is_behind = unit_.peek() == ')';
    is_trimming_ = !mark->is_behind;
    unit_.pos_ += 2;
    return mark;
  }
  if (unit_.accept("[")) return parse_enclosed("]");
  if (unit_.accept("(")) {
    const bool had_mark = std::exchange(is_trimming_, false);
    Pattern* group = make(Construct::Capture, {parse_enclosed(")")});
    is_trimming_ = had_mark;
    group->names = {nullptr};
    group->is_scope = true;
    return group;
  }
  if (unit_.accept(".")) {
    Pattern* any = make(Construct::Class);
    any->set = CharClass::anything();
    return any;
  }
  switch (unit_.peek()) {
    case '<': return parse_angles();
    case '\\': return parse_backslash();
    case '{': return with_code(Construct::Code, parse_code_block());
    case '$':
    case '@': return parse_sigil();
    case '*':
    case '+':
    case '?': unit_.fail(unit_.pos_, "X::Syntax::Regex::SolitaryQuantifier");
    case '%':
      if (!unit_.is_letter_at(unit_.pos_ + 1)) unit_.fail_missing("quantifier on the left of %");
      unit_.fail(unit_.pos_, "X::Syntax::Reserved", {{"reserved", make_str("use of hash variables in regexes")}});
    default: break;
  }
  Node* quoted = unit_.try_quote();
  if (quoted == nullptr) fail_metacharacter();
  return interpolated(quoted, regex::Reading::Literal);
}

Str* RegexParser::read_grapheme() {
  const uint32_t begin = unit_.pos_;
  do {
    unit_.pos_ += unit_.code_point_at(unit_.pos_).size;
  } while (!unit_.at_end() &&
           (U_GET_GC_MASK(static_cast<UChar32>(unit_.code_point_at(unit_.pos_).value)) & U_GC_M_MASK) != 0);
  return make_str(unit_.text_from(begin));
}

// A quantifier takes only the last character of a word.
Pattern* RegexParser::parse_word() {
  const uint32_t begin = unit_.pos_;
  uint32_t last = begin;
  while (unit_.is_word_character_at(unit_.pos_)) {
    last = unit_.pos_;
    read_grapheme();
  }
  const char next = unit_.char_at(unit_.text_.find_first_not_of(" \t\r\n", unit_.pos_));
  if (last != begin && is_one_of(next, "*+?")) unit_.pos_ = last;
  return literal(make_str(unit_.text_from(begin)));
}

// A modifier or a declaration, neither of which matches anything.
Pattern* RegexParser::parse_colon() {
  const uint32_t offset = unit_.pos_;
  if (unit_.peek(1) == ':') unit_.fail_unimplemented(offset, "Backtracking control with :: or :::");
  if (std::ranges::count(kDeclarators, unit_.identifier_at(offset + 1)) != 0) {
    if (!allows_code_) unit_.fail(offset, "X::SecurityPolicy::Eval");
    ++unit_.pos_;
    Pattern* declaration = with_code(Construct::Code, unit_.parse_statement());
    unit_.skip_space();
    if (!unit_.accept(";") && !unit_.follows_line_ending_block())
      unit_.fail_missing("; after the declaration in a regex");
    declaration->is_declaration = true;
    return declaration;
  }
  if (!unit_.is_word_character_at(offset + 1) && unit_.peek(1) != '!') {
    unit_.fail(offset, "X::Syntax::Regex::SolitaryBacktrackControl");
  }
  ++unit_.pos_;
  bool is_on = !unit_.accept("!");
  const uint32_t digits_begin = unit_.pos_;
  while (is_digit(unit_.peek())) is_on = unit_.text_[unit_.pos_++] != '0';
  const uint32_t name_begin = unit_.pos_;
  while (unit_.is_word_character_at(unit_.pos_)) read_grapheme();
  const std::string_view name = unit_.text_from(name_begin);
  const size_t argument_end = unit_.peek() == '(' ? unit_.text_.find(')', unit_.pos_) : 0;
  if (argument_end != 0 && argument_end != std::string_view::npos) {
    const std::string_view argument = unit_.text_.substr(unit_.pos_ + 1, argument_end - unit_.pos_ - 1);
    is_on = argument != "0" && argument != "False";
    if (!is_on || argument == "1" || argument == "True" || name == "dba") unit_.pos_ = argument_end + 1;
    is_on |= unit_.peek() == '(';
  }
  if (name != "dba" && !modifiers_.set(name, is_on)) {
    unit_.fail(offset, "X::Syntax::Regex::UnrecognizedModifier",
               {{"modifier", make_str(name.empty() ? unit_.text_from(digits_begin) : name)}});
  }
  return make(Construct::Sequence);
}

Pattern* RegexParser::parse_sigil() {
  const char sigil = unit_.peek();
  const uint32_t begin = unit_.pos_ + 1;
  const bool is_named = unit_.peek(1) == '<' && unit_.is_word_character_at(begin + 1) && closer_ != "<";
  if (is_named || is_digit(unit_.peek(1))) {
    unit_.pos_ += is_named ? 2 : 1;
    while (!unit_.at_end() && (is_named ? unit_.peek() != '>' : is_digit(unit_.peek()))) ++unit_.pos_;
    Symbol* name = intern(unit_.text_from(is_named ? begin + 1 : begin));
    if (is_named) unit_.expect_closer(">", "name of a capture");
    const size_t next = unit_.text_.find_first_not_of(" \t\r\n", unit_.pos_);
    if (unit_.char_at(next) == '=') {
      unit_.pos_ = next + 1;
      return parse_alias(name, sigil == '@');
    }
    Pattern* reference = make(Construct::BackReference);
    reference->names = {name};
    return reference;
  }
  const bool has_twigil = is_one_of(unit_.peek(1), "*!.?^$@") && unit_.is_letter_at(begin + 1);
  const bool is_variable = unit_.is_letter_at(begin) || unit_.peek(1) == '(' || has_twigil;
  if (!is_variable && sigil == '$' && unit_.accept("$")) return anchor(Anchor::End);
  if (!is_variable) fail_metacharacter();
  if (!allows_code_) unit_.fail(begin, "X::SecurityPolicy::Eval");
  Node* value = unit_.parse_variable();
  if (sigil == '$') return interpolated(make_node(Kind::Itemise, begin, {value}), regex::Reading::Literal);
  return interpolated(value, regex::Reading::Literal);
}

// After the `=`.
Pattern* RegexParser::parse_alias(Symbol* name, bool is_list) {
  skip_space();
  const bool is_bracketed = unit_.peek() == '[';
  Pattern* whole = parse_quantified();
  // In [\s+] the quantifier is inside the brackets.
  const bool is_single_run =
      is_bracketed && unit_.text_[unit_.text_.find_last_not_of(" \t\r\n", unit_.pos_ - 1)] == ']';
  // White space after it is not part of the capture.
  const bool ends_in_space = modifiers_.is_spaced && unit_.follows_space() && whole->form == Construct::Sequence;
  Pattern*& quantified = ends_in_space ? whole->kids[0] : whole;
  Pattern* atom = quantified->form == Construct::Repeat ? quantified->kids[0] : quantified;
  if (is_bracketed || atom->names.empty() || atom->form == Construct::BackReference) {
    Pattern*& captured =
        is_list && quantified->form == Construct::Repeat && !is_single_run ? quantified->kids[0] : quantified;
    atom = captured = make(Construct::Capture, {captured});
  }
  std::erase(atom->names, nullptr);
  atom->names.insert(atom->names.begin(), name);
  atom->is_list = is_list;
  return whole;
}

Pattern* RegexParser::interpolated(Node* value, regex::Reading reading) {
  const Node* inner = value->kind == Kind::Itemise ? value->kids[0] : value;
  if (inner->kind == Kind::Constant && has_core_shape(inner->value, CoreType::Str) &&
      reading == regex::Reading::Literal) {
    return literal(inner->value.as<Str>());
  }
  if (!allows_code_) unit_.fail(value->offset, "X::SecurityPolicy::Eval");
  Pattern* pattern = with_code(Construct::Value, value);
  pattern->reading = reading;
  pattern->keeps_order = follows_ordered_bar_;
  return pattern;
}

Node* RegexParser::parse_code_block() {
  if (!allows_code_) unit_.fail(unit_.pos_, "X::SecurityPolicy::Eval");
  const size_t comma = unit_.text_.find_first_not_of("0123456789", unit_.pos_ + 1);
  if (comma > unit_.pos_ + 1 && unit_.char_at(comma) == ',' &&
      unit_.char_at(unit_.text_.find_first_not_of("0123456789", comma + 1)) == '}') {
    unit_.fail(unit_.pos_, "X::Obsolete",
               {{"old", make_str("{N,M} as general quantifier")}, {"replacement", make_str("** N..M (or ** N..*)")}});
  }
  return unit_.parse_plain_block();
}

Pattern* RegexParser::parse_backslash() {
  const uint32_t offset = unit_.pos_;
  if (unit_.accept("\\r\\n")) return literal(make_str("\r\n"));
  const char letter = unit_.peek(1);
  if (is_one_of(letter, "xocXOC")) {
    Str* text = parse_character_codes();
    if (letter >= 'a') return literal(text);
    return of_class({.first = text->at(0), .last = text->at(0), .is_negated = true});
  }
  ++unit_.pos_;
  if (unit_.at_end()) fail_metacharacter();
  if (!unit_.is_word_character_at(unit_.pos_)) return literal(read_grapheme());
  ++unit_.pos_;
  if (is_one_of(letter, "AZzbB")) {
    const char* instead = letter == 'A' ? "^" : letter == 'b' ? "«, » or <|w>" : letter == 'B' ? "<!|w>" : "$";
    unit_.fail(offset, "X::Obsolete", {{"old", make_str(unit_.text_from(offset))}, {"replacement", make_str(instead)}});
  }
  if (letter == '0') return literal(make_str(std::string_view("\0", 1)));
  if (const auto test = letter > '9' ? CharTest::escape(letter) : std::nullopt) return of_class(*test);
  unit_.fail(offset, "X::Backslash::UnrecognizedSequence",
             {{"sequence", make_str(unit_.text_.substr(offset + 1, unit_.code_point_at(offset + 1).size))}});
}

void RegexParser::fail_metacharacter() const {
  const std::string_view character =
      unit_.text_.substr(unit_.pos_, unit_.at_end() ? 0 : unit_.code_point_at(unit_.pos_).size);
  unit_.fail(unit_.pos_, "X::Syntax::Regex::UnrecognizedMetachar", {{"metachar", make_str(character)}});
}

}  // namespace katachi::frontend
