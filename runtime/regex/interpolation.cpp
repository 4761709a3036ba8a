// Values in a regex: $x, @x, <$x>, <{ ... }>. Roast: S05-interpolation/, S05-metasyntax/litvar.t
#include <algorithm>
#include <boost/container/flat_map.hpp>

#include "runtime/control/compiler.h"
#include "runtime/control/errors.h"
#include "runtime/core/any/coerce.h"
#include "runtime/core/list/iterator.h"
#include "runtime/regex/ops.h"
#include "runtime/regex/scanner.h"

namespace katachi {
namespace regex {

// The strings of a list. It is checked against the list once for each cursor.
struct WordTrie {
  struct Node {
    boost::container::flat_map<Grapheme, uint32_t> next;
    bool ends_word = false;
  };
  std::vector<Node> nodes;
  Value* words = heap::new_root(kNone);   // a copy of the list
  Value* cursor = heap::new_root(kNone);  // that it was last checked for
  Value* list = heap::new_root(kNone);    // and what it was checked against
};

namespace {

// Enough for the patterns that a program cycles through; one that makes ever new ones compiles each anyway.
constexpr size_t kMaxCompiledPatterns = 4096;

Code* compiled(Str* source, Leniency leniency) {
  static std::unordered_map<std::string, Code*> known;
  std::string text = fmt::format("{}{}", leniency.of_case ? ":i " : "", leniency.of_marks ? ":m " : "");
  append_utf8(text, source);
  if (const auto found = known.find(text); found != known.end()) return found->second;
  if (known.size() == kMaxCompiledPatterns) known.clear();
  Code* code = compiler->compile_pattern(text);
  return known[text] = code;
}

bool match_one(Match* cursor, Value value, const Pattern& pattern) {
  Code* rule = try_as<Code>(value);
  if (rule == nullptr && is_type_object(value) && cursor->to != kResume) return false;
  if (repr_of(value) == Repr::Hash)
    throw_typed("X::Syntax::Reserved", {{"reserved", make_str("use of a hash in a regex")}});
  if (rule == nullptr && pattern.reading == Reading::Source) rule = compiled(to_str(value), pattern.leniency);
  if (const Value argument = cursor; rule != nullptr) return call_subrule(rule, {&argument, call_shape(1)});
  const int64_t start = cursor->to;
  const int64_t end = match_text(cursor->subject.get(), start, to_str(value), pattern.leniency);
  return end != kNoMatch && matched(cursor, start, end) == kMatched;
}

// False if it is not a list of strings and numbers.
bool refresh(WordTrie& trie, List* list, Leniency leniency) {
  const std::span<const Value> items = reify_all(list);
  const auto is_same = [](Value item, Value word) { return fetch(item) == word; };
  if (*trie.words != kNone && std::ranges::equal(items, trie.words->as<List>()->reified(), is_same)) return true;
  *trie.words = kNone;
  trie.nodes.assign(1, {});
  ValueList words;
  for (const Value item : items) {
    if (item.is_hole()) return false;
    words.push_back(fetch(item));
    if (repr_of(words.back()) != Repr::Str && repr_of(words.back()) != Repr::Int) return false;
    const Str* word = to_str(words.back());
    uint32_t at = 0;
    for (size_t i = 0; i < word->size(); ++i) {
      at = trie.nodes[at].next.try_emplace(leniency.fold(word->at(i)), trie.nodes.size()).first->second;
      if (at == trie.nodes.size()) trie.nodes.emplace_back();
    }
    trie.nodes[at].ends_word = true;
  }
  *trie.words = make_list(words);
  return true;
}

bool match_longest_word(const WordTrie& trie, Match* cursor, Leniency leniency) {
  const Str* subject = cursor->subject.get();
  int64_t end = kNoMatch;
  uint32_t at = 0;
  for (int64_t position = cursor->to;; ++position) {
    if (trie.nodes[at].ends_word) end = position;
    if (position == subject->length) break;
    const auto next = trie.nodes[at].next.find(leniency.fold(subject->at(position)));
    if (next == trie.nodes[at].next.end()) break;
    at = next->second;
  }
  return end != kNoMatch && matched(cursor, cursor->to, end) == kMatched;
}

bool match_best_item(Match* cursor, List* list, const Pattern& pattern) {
  const int64_t start = cursor->to;
  Match* best = nullptr;
  for (int64_t i = 0; i < std::ssize(reify_all(list)) && !(best && pattern.keeps_order); ++i) {
    cursor->to = start;
    const Value item = list->elements[i];
    if (item.is_hole() || !match_one(cursor, decont(item), pattern)) continue;
    if (best == nullptr || cursor->to > best->position()) best = result_of(cursor);
  }
  return best != nullptr && adopt_result(cursor, best);
}

// Nothing backtracks into a list.
bool match_list(Match* cursor, Value value, ValueSite& site) {
  const Pattern& pattern = *site.pattern;
  if (pattern.reading == Reading::Literal && !pattern.keeps_order) {
    if (site.trie == nullptr) site.trie = new WordTrie;
    WordTrie& trie = *site.trie;
    const bool is_checked = *trie.cursor == Value(cursor) && *trie.list == value && !pattern.is_volatile;
    if (is_checked || refresh(trie, to_list(value), pattern.leniency)) {
      *trie.cursor = cursor;
      *trie.list = value;
      return match_longest_word(trie, cursor, pattern.leniency);
    }
    *trie.cursor = kNone;
  }
  return match_best_item(cursor, to_list(value), pattern);
}

}  // namespace
}  // namespace regex

Value ops::match_value(const Operands& in) {
  auto* cursor = in[0].as<Match>();
  auto& site = *in.datum<regex::ValueSite>();
  const Value value = in[1].bare();
  const bool is_list = (site.pattern->reading == regex::Reading::Source || !in[1].is_item()) && is_flattenable(value) &&
                       repr_of(value) != Repr::Hash;
  const bool has_matched =
      is_list ? regex::match_list(cursor, value, site) : regex::match_one(cursor, value, *site.pattern);
  return has_matched ? regex::kMatched : nil();
}

}  // namespace katachi
