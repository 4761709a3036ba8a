// Looking for a regex, or a plain string, in a text. Everything here may run Raku code.
#pragma once

#include "runtime/regex/match.h"

namespace katachi {
struct DynamicVariable;
}

namespace katachi::regex {

struct Search : Object {
  // `pattern` is a Regex or is taken as a string; so is `topic`.
  static Search* make(Value pattern, Value topic);

  // The first match that starts at or after the position.
  bool find(int64_t position);
  bool match_at(int64_t position);
  // Another way to match where the last one started.
  bool backtrack();
  // Where a search for the next match that does not overlap begins.
  int64_t resume_position() const { return cursor->to + (cursor->to == cursor->from ? 1 : 0); }

  // Of the latest success; the span allows for <( and )>.
  Match* match() const { return result_of(cursor.get()); }
  std::pair<int64_t, int64_t> span() const;
  Str* subject() const { return cursor->subject.get(); }

  Field<Match> cursor;
  Field<Code> regex;
  Field<Str> needle;
  Count required_at;  // the next place that has the program's required text, if not behind the search
};

// The $/ of the code that has called a matching method, for as long as that method runs.
class MatchVariable {
 public:
  MatchVariable();
  ~MatchVariable();
  MatchVariable(const MatchVariable&) = delete;
  MatchVariable& operator=(const MatchVariable&) = delete;

  bool exists() const { return !place_.is_hole(); }
  Value get() const { return exists() ? decont(place_) : nil(); }
  // Returns its argument.
  Value set(Value result) const;

 private:
  Value place_;
};

// What such a caller binds to its $/.
DynamicVariable* match_variable_binding();

}  // namespace katachi::regex
