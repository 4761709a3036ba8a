// Longest-token matching, for | and for protos.
//
// The declarative prefixes of the alternatives, with those of the rules that they call, make an NFA. Its DFA is built
// as the text needs it. A DFA state also knows the order in which the alternatives have matched so far, so running it
// is one table lookup for each grapheme, and it stops as soon as that order cannot change.
#pragma once

#include <deque>
#include <map>
#include <unordered_map>

#include "runtime/regex/match.h"

namespace katachi::regex {

class Automaton {
 public:
  struct Alternative {
    const Pattern* pattern;  // null if nothing is known of it
    Value label;             // pinned
  };

  // Subrules are looked up in `grammar`.
  Automaton(std::vector<Alternative> alternatives, Type* grammar);

  // The labels of those worth trying, best first, as records (label, rest).
  Value rank(const Str* subject, int64_t position);

 private:
  static constexpr int kNoState = -1;

  // Takes a grapheme to `next`; or if it takes none, goes on to both `next` and `other`; or if it has neither, accepts.
  struct NfaState {
    int alternative;
    const CharClass* set = nullptr;
    std::optional<Grapheme> grapheme;
    int next = kNoState;
    int other = kNoState;
  };

  // The NFA states that take a grapheme, and the alternatives that have matched.
  using Key = std::pair<std::vector<int>, std::vector<int>>;

  struct DfaState {
    std::array<DfaState*, 256> narrow{};
    bool is_final;
    Value ranking;
    const Key* key;
    std::unordered_map<Grapheme, DfaState*> wide;
  };

  int add(NfaState state);
  int fork(int first, int second);
  int build(const Pattern& pattern, int next);
  int build_repeat(const Pattern& pattern, int next);
  int build_call(Symbol* name, int next);
  bool count_literals(const Pattern& pattern, int& count, int depth) const;
  DfaState* state_for(std::vector<int> reached, const std::vector<int>& matched_before);
  DfaState* follow(DfaState* from, Grapheme grapheme);
  Value ranking_of(const std::vector<int>& order);

  std::vector<Alternative> alternatives_;
  std::vector<int> literal_counts_;
  Type* grammar_;
  std::vector<NfaState> nfa_;
  std::vector<int> starts_;
  int accept_ = kNoState;  // of the alternative being built
  std::vector<const Symbol*> open_calls_;
  std::map<Key, DfaState> dfa_;
  std::map<std::vector<int>, Value> rankings_;
  DfaState* start_ = nullptr;
};

// The automata of one | or proto, by grammar. They are dropped when any method table changes.
class AutomatonCache {
 public:
  template <class Alternatives>
  Value rank(const Match* cursor, int64_t position, Alternatives alternatives) {
    Type* grammar = cursor->shape()->type;
    if (grammar != last_grammar_) [[unlikely]] {
      last_ = find(grammar);
      if (last_ == nullptr) last_ = keep(grammar, alternatives());
      last_grammar_ = grammar;
    }
    return last_->rank(cursor->subject.get(), position);
  }

 private:
  Automaton* find(Type* grammar);
  Automaton* keep(Type* grammar, std::vector<Automaton::Alternative> alternatives);

  Type* last_grammar_ = nullptr;
  Automaton* last_ = nullptr;
  std::map<Type*, Automaton> by_grammar_;
};

// The methods name:sym<...> of a grammar, each labelled by its Code.
std::vector<Automaton::Alternative> proto_candidates(Type* grammar, const Symbol* name);
// What a rule written in C++ matches, if a pattern can say; or null.
const Pattern* built_in_pattern(const Symbol* name);

// The Entry of a proto regex.
Value enter_proto(Code* self, const Value* arguments, const CallShape* shape, CallFlags flags);

}  // namespace katachi::regex
