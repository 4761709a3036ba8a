// What the IR's regex operations mean. ir/ops.def documents the operands.
#pragma once

#include "runtime/ops/ops.h"
#include "runtime/regex/automaton.h"

namespace katachi {

namespace regex {

struct AlternationSite {
  const Pattern* pattern;
  AutomatonCache automata;
};

struct WordTrie;

struct ValueSite {
  const Pattern* pattern;
  WordTrie* trie = nullptr;  // of the list of strings that it saw last
};

}  // namespace regex

namespace ops {

// regex/ops.cpp
Function make_record, scan, match_regex, start_match, succeed_match, fail_match, adopt_match, capture_subrule,
    partial_match, keep_made, back_reference, rank_alternatives, repeat_bound;
// regex/interpolation.cpp
Function match_value;

}  // namespace ops
}  // namespace katachi
