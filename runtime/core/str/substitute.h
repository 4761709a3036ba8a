// Where subst and trans need the regex engine, which sets these before any Raku code runs.
#pragma once

#include "runtime/core/str/str.h"
#include "runtime/dispatch/code.h"

namespace katachi {

struct PatternMatch {
  size_t from = kNotFound;  // which stands for no match
  size_t to = kNotFound;
};

struct PatternHooks {
  // The first match of a Regex that starts at `from` or later.
  PatternMatch (*find)(Value regex, Str* text, size_t from);
  // Calls a replacement with $/ set to the match of `needle`, a Regex or a Str, that starts at `from`.
  Value (*replace)(Code* replacement, Value needle, Str* text, size_t from);
};
inline constinit PatternHooks pattern_hooks{};

// For the adverbs of subst. Each character takes the case, or the marks, of the pattern's at that position or of its
// last; each run of spaces is replaced by the pattern's.
Str* with_same_case(Str* text, const Str* pattern);
Str* with_same_marks(Str* text, const Str* pattern);
Str* with_same_spaces(Str* text, const Str* pattern);

}  // namespace katachi
