// The steps of a match that only read the text. Each takes a position to the next one, or fails.
#pragma once

#include "runtime/regex/pattern.h"

namespace katachi::regex {

constexpr int64_t kNoMatch = -1;

// Immortal.
struct Scanner {
  using Function = int64_t (*)(const Scanner* self, const Str* subject, int64_t position, int64_t floor);
  // What the optimiser may open-code.
  enum class Kind : uint8_t { Other, One, Peek };

  static const Scanner* text(const Str* literal);
  static const Scanner* one(const CharClass* set);
  // The same without moving.
  static const Scanner* peek(const CharClass* set);
  // As many as possible, within the bounds.
  static const Scanner* run(const CharClass* set, int64_t min, int64_t max);
  // Over graphemes of `set`, to the first position that `follower` could match at.
  static const Scanner* seek(const CharClass* set, const Opening& follower);
  // Back by at least one, but not below the floor, to such a position.
  static const Scanner* retreat(const Opening& follower);
  // Back by as many as possible, within the bounds.
  static const Scanner* back(int64_t min, int64_t max);
  static const Scanner* anchor(Anchor which, bool is_negated);

  Function function;
  Kind kind = Kind::Other;
  const CharClass* set = nullptr;
  const CharClass* stop = nullptr;
  const Str* literal = nullptr;
  int64_t min = 0;
  int64_t max = 0;
  Anchor which{};
  bool is_negated = false;
};

bool holds_at(Anchor anchor, const Str* subject, int64_t position);
// The end of the run of graphemes that are in the set, or with `is_in` false that are not.
int64_t skip_while(const CharClass& set, bool is_in, const Str* subject, int64_t position, int64_t end);
// The end of `literal` if it is at the position, or kNoMatch.
int64_t match_text(const Str* subject, int64_t position, const Str* literal, Leniency leniency);

}  // namespace katachi::regex
