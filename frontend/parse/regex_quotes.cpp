// Where regexes meet the rest of the syntax: literals, declarations, m//, s/// and tr///.
#include <algorithm>

#include "frontend/parse/regex_parser.h"
#include "frontend/parser.h"
#include "runtime/core/any/coerce.h"
#include "runtime/core/num/number.h"

namespace katachi::frontend {
namespace {

constexpr std::string_view kMatchAdverbs[] = {"g", "global", "ov", "overlap", "ex", "exhaustive", "c",  "continue",
                                              "p", "pos",    "x",  "nth",     "st", "nd",         "rd", "th"};
// Each implies a modifier.
constexpr std::pair<std::string_view, std::string_view> kReplacementAdverbs[] = {
    {"ii", "i"}, {"samecase", "i"}, {"mm", "m"}, {"samemark", "m"}, {"ss", "s"}, {"samespace", "s"}};

Node*& implied_topic(Node* literal) { return literal->function->body->kids[0]->kids[2]; }

// m//, s/// and tr/// work on $_, and smartmatching against one gives its own result.
bool works_on_topic(const Node* node) { return node->has(ast::kOnTopic); }

}  // namespace

Function* parse_pattern(const SourceFile& file) { return RegexParser::from_text(file); }

// At the first slash. Asked whether it is true, it matches the $_ that it sees here.
Node* UnitParser::parse_regex_literal() {
  const uint32_t offset = pos_++;
  Node* literal = RegexParser::anonymous(*this, {}, "/", offset);
  implied_topic(literal) = unwritten_topic(offset);
  return literal;
}

// m, rx, s, tr and their kin, after the word.
Node* UnitParser::parse_regex_quote(std::string_view word, uint32_t offset) {
  const bool transliterates = word == "tr" || word == "TR";
  const bool replaces = word[0] == 's' || word[0] == 'S';
  RegexModifiers modifiers{.is_spaced = word.size() == 2 && word[1] == 's'};
  Nodes adverbs;
  if (replaces && modifiers.is_spaced)
    adverbs.push_back(named_pair_node("ss", constant_node(make_bool(true), offset), offset));
  for (skip_space(); peek() == ':'; skip_space()) {
    // Any bracket but a parenthesis is the delimiter, and not the adverb's value.
    const std::string_view bare = identifier_at(pos_ + 1);
    const bool has_value = bare.empty() || peek(1 + bare.size()) == '(';
    Node* adverb = has_value ? parse_colon_pair() : named_pair_node(bare, constant_node(make_bool(true), pos_), pos_);
    if (!has_value) pos_ += 1 + bare.size();
    const std::string& name = adverb->name->text;
    if (name == "P5" || name == "Perl5") fail_unimplemented(adverb->offset, "Perl 5 regex syntax (:P5)");
    if (RegexModifiers().set(name, true) && !transliterates) {
      if (ungrouped(adverb->kids[1])->kind != Kind::Constant)
        fail(adverb->offset, "X::Value::Dynamic", {{"what", make_str("Adverb " + name)}});
      modifiers.set(name, truthy(evaluate(adverb->kids[1])));
      continue;
    }
    const auto* implying = std::ranges::find(kReplacementAdverbs, name, [](const auto& row) { return row.first; });
    if (replaces && implying != std::end(kReplacementAdverbs)) {
      modifiers.set(implying->second, true);
    } else if (!transliterates && (word == "rx" || std::ranges::count(kMatchAdverbs, name) == 0)) {
      fail(adverb->offset, "X::Syntax::Regex::Adverb",
           {{"adverb", adverb->name->str}, {"construct", make_str(replaces ? "substitution" : word)}});
    }
    // A bare :c or :p goes on from the last match.
    special_variable("$/"_sym, offset);
    adverbs.push_back(adverb);
  }
  if (at_end() || is_word_character_at(pos_)) fail_missing("regex delimiter");
  const Delimiters delimiters = read_delimiters();
  const bool is_bracketed = delimiters.open != delimiters.close;
  const auto on_topic = [&](Node* call, Nodes arguments) {
    call->kids.push_back(topic(offset));
    call->kids.insert(call->kids.end(), arguments.begin(), arguments.end());
    for (Node* adverb : adverbs) call->kids.push_back(as_arguments(adverb)[0]);
    if (word[0] >= 'a') call->flags |= ast::kOnTopic;
    return call;
  };

  if (transliterates) {
    constexpr QuoteStyle kCharacters{.backslashes = true, .escapes = true};
    Node* from = parse_quoted(kCharacters, delimiters);
    if (is_bracketed) skip_space();
    Node* rule =
        make_node(Kind::Pair, offset, {from, parse_quoted(kCharacters, is_bracketed ? read_delimiters() : delimiters)});
    return on_topic(word == "tr" ? core_call("TRANSLITERATE", offset, {}) : method_node("trans", offset, {}), {rule});
  }

  Node* pattern = RegexParser::anonymous(*this, modifiers, delimiters.close, offset);
  if (!replaces && is_one_of(peek(), "gimsxce") && is_letter_at(pos_)) {
    fail(pos_, "X::Obsolete",
         {{"old", make_str(fmt::format("/{}", peek()))}, {"replacement", make_str("an adverb before the regex")}});
  }
  if (word == "rx") implied_topic(pattern) = unwritten_topic(offset);
  if (word == "rx") return pattern;
  if (!replaces) return on_topic(method_node("match", offset, {}), {pattern});

  Node* replacement = nullptr;
  if (is_bracketed) {
    skip_space();
    const std::optional<Operator> op = peek() == '=' ? std::nullopt : try_infix_without_assignment();
    if (!accept("=")) fail_missing("assignment operator");
    skip_space();
    replacement = parse_expression(precedence::kComma);
    if (op) replacement = apply_infix(*op, {special_variable("$/"_sym, offset), replacement});
  } else {
    replacement = parse_quoted({true, true, true, true, true, true, true}, delimiters);
  }
  if (replacement->kind != Kind::Constant) replacement = closure_node(thunk(replacement));
  return on_topic(method_node(word[0] == 's' ? "subst-mutate" : "subst", offset, {}), {pattern, replacement});
}

void UnitParser::parse_regex_body(Node* body, std::string_view declarator, std::string_view name) {
  skip_space();
  if (!accept("{")) fail_missing("block");
  const RegexModifiers modifiers{.ratchets = declarator != "regex", .is_spaced = declarator == "rule"};
  RegexParser parser(*this, scope()->by_name.at("self"_sym), modifiers, name);
  const uint32_t begin = pos_;
  skip_space();
  const bool dispatches = accept("*") || accept("<*>") || accept("<...>") || accept("{*}");
  if (!dispatches) pos_ = begin;
  body->kids = {dispatches ? parser.proto() : parser.parse("}")};
  expect_closer("}", "regex");
  note_block_end();
  body->kids[0]->program->source = fmt::format("{} {}", declarator, text_from(body->offset));
}

Node* UnitParser::try_regex_match(Node* subject, Node* pattern, Mark since) {
  if (is_closure_of(pattern, CoreType::Regex)) {
    if (Node* use = std::exchange(implied_topic(ungrouped(pattern)), nullptr)) use->variable = nullptr;
    return nullptr;
  }
  if (!works_on_topic(pattern)) return nullptr;
  const size_t operand = pattern->kind == Kind::Call ? 1 : 0;
  const bool uses_topic_once = topic_uses_.size() == since.topic_uses + 1;
  Node* whole = pattern;
  if (uses_topic_once) {
    topic_uses_.pop_back();
    pattern->kids[operand] = subject;
    pattern->flags &= ~ast::kOnTopic;
    if (is_whatever(subject)) return curry(pattern, operand, 1, Curries::Stars);
  } else {
    Node* block = topic_block(since, mark(), pattern->offset);
    block->kids = {pattern};
    whole = make_node(Kind::Given, pattern->offset, {subject, block});
  }
  return make_node(Kind::DefinedOr, pattern->offset, {whole, constant_node(make_bool(false), pattern->offset)});
}

}  // namespace katachi::frontend
