// Which matches .match and .subst use, as their adverbs say.
#pragma once

#include "runtime/regex/search.h"

namespace katachi::regex {

// Each is a hole if it was not passed.
struct Selection {
  // Returns false if the name is not one of these adverbs.
  bool take(const Symbol* name, Value value);
  // Whether the result is a list.
  bool is_plural() const;
  // Calls `visit` with each match; unless `needs_matches`, it may be given null while the search holds the match.
  // Returns how many there were.
  int64_t run(Search* search, const MatchVariable& last, bool needs_matches,
              const std::function<void(Match*)>& visit) const;

  bool is_global = false;
  bool overlaps = false;
  bool is_exhaustive = false;
  Value from = Value::hole();   // :continue
  Value at = Value::hole();     // :pos
  Value times = Value::hole();  // :x
  Value nth = Value::hole();
};

}  // namespace katachi::regex
