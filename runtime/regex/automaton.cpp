#include "runtime/regex/automaton.h"

#include <algorithm>
#include <ranges>
#include <set>

#include <utility>

#include "runtime/dispatch/watchpoint.h"
#include "runtime/heap/stack.h"
#include "runtime/object/methods.h"

namespace katachi::regex {
namespace {

// Past these the declarative prefix simply ends, which only leaves more for backtracking to decide.
constexpr size_t kMaxNfaStates = 200'000;
constexpr int64_t kMaxUnrolled = 64;
constexpr int kMaxLiteralDepth = 16;
// About 2 KB each. A DFA that outgrows this starts again.
constexpr size_t kMaxDfaStates = 4096;

std::vector<AutomatonCache*> filled_caches;

const Program* program_of(const Code* method) { return method ? method->info->regex : nullptr; }

}  // namespace

Automaton::Automaton(std::vector<Alternative> alternatives, Type* grammar)
    : alternatives_(std::move(alternatives)), grammar_(grammar) {
  for (const Alternative& alternative : alternatives_) {
    nfa_.push_back({static_cast<int>(starts_.size())});
    accept_ = static_cast<int>(nfa_.size()) - 1;
    starts_.push_back(alternative.pattern ? build(*alternative.pattern, accept_) : accept_);
    int& literals = literal_counts_.emplace_back(0);
    if (alternative.pattern != nullptr) count_literals(*alternative.pattern, literals, 0);
  }
}

int Automaton::add(NfaState state) {
  state.alternative = nfa_[accept_].alternative;
  nfa_.push_back(state);
  return static_cast<int>(nfa_.size()) - 1;
}

int Automaton::fork(int first, int second) {
  return first == kNoState ? second : add({.next = first, .other = second});
}

// Returns the state that matches the pattern and goes on to `next`.
int Automaton::build(const Pattern& pattern, int next) {
  check_stack_depth();
  if (nfa_.size() > kMaxNfaStates) return accept_;
  int start = kNoState;
  switch (pattern.form) {
    case Construct::Text:
      for (size_t i = pattern.text->size(); i-- > 0;) next = add({.grapheme = pattern.text->at(i), .next = next});
      return next;
    case Construct::Class: return add({.set = pattern.set, .next = next});
    case Construct::Anchor:
    case Construct::Mark:
    case Construct::Assertion: return next;
    case Construct::Code: return pattern.is_declaration ? next : accept_;
    case Construct::Look: return pattern.is_negated || pattern.is_behind ? next : build(*pattern.kids[0], accept_);
    case Construct::Sequence:
    case Construct::Atomic:
    case Construct::Capture:
      for (const Pattern* kid : std::views::reverse(pattern.kids)) next = build(*kid, next);
      return next;
    case Construct::Longest:
      for (const Pattern* kid : pattern.kids) start = fork(start, build(*kid, next));
      return start;
    case Construct::Ordered: return fork(build(*pattern.kids[0], next), accept_);
    case Construct::Repeat: return build_repeat(pattern, next);
    case Construct::Subrule:
      if (pattern.lexical_callee != nullptr) return build(*pattern.lexical_callee, next);
      return pattern.callee ? build_call(pattern.callee, next) : accept_;
    default: return accept_;
  }
}

int Automaton::build_repeat(const Pattern& pattern, int next) {
  const bool is_bounded = pattern.max != Pattern::kUnbounded;
  if (pattern.code != Pattern::kNoCode || pattern.is_frugal ||
      (is_bounded ? pattern.max : pattern.min) > kMaxUnrolled) {
    return accept_;
  }
  const Pattern* separator = pattern.kids.size() > 1 ? pattern.kids[1] : nullptr;
  const int after = pattern.allows_trailing ? fork(build(*separator, next), next) : next;
  const auto iteration = [&](int64_t index, int then) {
    const int body = build(*pattern.kids[0], then);
    return separator != nullptr && index > 0 ? build(*separator, body) : body;
  };
  int start = after;
  int64_t count = is_bounded ? pattern.max : std::max<int64_t>(pattern.min, 1);
  if (!is_bounded) {
    start = add({.other = after});
    const int again = iteration(1, start);
    nfa_[start].next = again;
  }
  while (count-- > 0) {
    start = iteration(count, start);
    if (count >= pattern.min) start = fork(start, count == 0 ? next : after);
  }
  return start;
}

int Automaton::build_call(Symbol* name, int next) {
  const Code* method = find_method(grammar_, name);
  if (method == nullptr || std::ranges::count(open_calls_, name) != 0) return accept_;
  const Program* program = program_of(method);
  std::vector<Alternative> bodies;
  if (program != nullptr && program->root == nullptr) {
    bodies = proto_candidates(grammar_, name);
  } else {
    bodies.push_back({program ? program->root : method->info->is_built_in() ? built_in_pattern(name) : nullptr});
  }
  open_calls_.push_back(name);
  int start = kNoState;
  for (const Alternative& body : bodies) start = fork(start, body.pattern ? build(*body.pattern, next) : accept_);
  open_calls_.pop_back();
  return start == kNoState ? accept_ : start;
}

// Adds the length of the literal text that it starts with, and says whether that is all of it.
bool Automaton::count_literals(const Pattern& pattern, int& count, int depth) const {
  switch (pattern.form) {
    case Construct::Text: count += static_cast<int>(pattern.text->size()); return true;
    case Construct::Class: count += pattern.text ? 1 : 0; return pattern.text != nullptr;
    case Construct::Anchor: return true;
    case Construct::Sequence:
    case Construct::Atomic:
    case Construct::Capture:
      return std::ranges::all_of(pattern.kids, [&](const Pattern* kid) { return count_literals(*kid, count, depth); });
    case Construct::Subrule: {
      if (pattern.lexical_callee != nullptr) return count_literals(*pattern.lexical_callee, count, depth);
      const Program* program = pattern.callee ? program_of(find_method(grammar_, pattern.callee)) : nullptr;
      return program && program->root && depth < kMaxLiteralDepth && count_literals(*program->root, count, depth + 1);
    }
    default: return false;
  }
}

Value Automaton::ranking_of(const std::vector<int>& order) {
  const auto [entry, is_new] = rankings_.try_emplace(order, kNone);
  if (!is_new) return entry->second;
  Value list = kNone;
  for (const int index : std::views::reverse(order)) list = make_record({alternatives_[index].label, list});
  return entry->second = heap::pin(list);
}

Automaton::DfaState* Automaton::state_for(std::vector<int> reached, const std::vector<int>& matched_before) {
  std::set<int> seen;
  std::set<int> alive;
  auto [taking, order] = Key{};
  while (!reached.empty()) {
    const int index = reached.back();
    reached.pop_back();
    if (!seen.insert(index).second) continue;
    if (const NfaState& state = nfa_[index]; state.set != nullptr || state.grapheme) {
      taking.push_back(index);
      alive.insert(state.alternative);
    } else if (state.next == kNoState) {
      order.push_back(state.alternative);
    } else {
      reached.insert(reached.end(), {state.next, state.other});
    }
  }
  std::ranges::sort(taking);
  std::ranges::sort(order, {}, [&](int index) { return std::pair(-literal_counts_[index], index); });
  const std::set<int> matched_now(order.begin(), order.end());
  std::ranges::copy_if(matched_before, std::back_inserter(order), [&](int i) { return !matched_now.contains(i); });
  // The last one left is tried whether or not its prefix would go on to match.
  if (alive.size() == 1 && order.empty()) order.push_back(*alive.begin());
  const bool is_final = alive.empty() || (alive.size() == 1 && order[0] == *alive.begin());
  if (is_final) taking.clear();
  const Value ranking = ranking_of(order);
  const auto entry = dfa_.try_emplace({taking, order}, DfaState{.is_final = is_final, .ranking = ranking}).first;
  entry->second.key = &entry->first;
  return &entry->second;
}

Automaton::DfaState* Automaton::follow(DfaState* from, Grapheme grapheme) {
  DfaState*& known = static_cast<uint32_t>(grapheme) < 256 ? from->narrow[grapheme] : from->wide[grapheme];
  if (known != nullptr) return known;
  std::vector<int> reached;
  for (const int index : from->key->first) {
    const NfaState& state = nfa_[index];
    if (state.set ? state.set->contains(grapheme) : state.grapheme == grapheme) reached.push_back(state.next);
  }
  if (dfa_.size() < kMaxDfaStates) return known = state_for(std::move(reached), from->key->second);
  const std::vector<int> order = from->key->second;
  dfa_.clear();
  start_ = nullptr;
  return state_for(std::move(reached), order);
}

Value Automaton::rank(const Str* subject, int64_t position) {
  if (start_ == nullptr) start_ = state_for(starts_, {});
  DfaState* state = start_;
  for (; !state->is_final && position < subject->length; ++position) {
    const Grapheme grapheme = subject->at(position);
    DfaState* next = static_cast<uint32_t>(grapheme) < 256 ? state->narrow[grapheme] : nullptr;
    state = next ? next : follow(state, grapheme);
  }
  return state->ranking;
}

Automaton* AutomatonCache::find(Type* grammar) {
  const auto found = by_grammar_.find(grammar);
  return found == by_grammar_.end() ? nullptr : &found->second;
}

Automaton* AutomatonCache::keep(Type* grammar, std::vector<Automaton::Alternative> alternatives) {
  [[maybe_unused]] static const bool is_watching = (watch_dispatch([] {
                                                      for (auto* cache : std::exchange(filled_caches, {})) *cache = {};
                                                    }),
                                                    true);
  if (by_grammar_.empty()) filled_caches.push_back(this);
  return &by_grammar_.emplace(grammar, Automaton(std::move(alternatives), grammar)).first->second;
}

}  // namespace katachi::regex
