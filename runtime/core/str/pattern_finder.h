// Looks for several strings or regexes in one text, remembering where each comes next.
#pragma once

#include <vector>

#include "runtime/core/str/str.h"
#include "runtime/heap/buffer.h"

namespace katachi {

class PatternFinder {
 public:
  struct Span {
    size_t from = kNotFound;
    size_t to = kNotFound;
  };

  explicit PatternFinder(Str* text) : text_(text) {}

  void add(Value pattern);
  size_t size() const { return spans_.size(); }
  // The first match of pattern `index` that starts at `from` or later. `from` never goes back. May run Raku code.
  Span next(size_t index, size_t from);
  // That match: a Match for a regex, and else the string.
  Value found(size_t index) const;

 private:
  Str* text_;
  ValueList patterns_;  // each a Str or a Search
  std::vector<Span> spans_;
};

}  // namespace katachi
