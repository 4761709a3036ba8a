// A regex as a tree. The parser builds it, prepare() numbers its captures and removes what backtracking it can, and
// the frontend lowers it to IR. It outlives that, since longest-token matching looks into the rules that it calls.
#pragma once

#include "runtime/object/symbol.h"
#include "runtime/regex/char_class.h"

namespace katachi::regex {

enum class Construct : uint8_t {
  Text,           // text
  Class,          // set: one grapheme; text, if it stands for part of a literal under :i or :m
  Anchor,         // anchor
  Sequence,       // [parts...]; is_behind if they were written in reverse, as after ~
  Longest,        // [alternatives...]: |
  Ordered,        // [alternatives...]: ||
  Conjunction,    // [parts...]: & and &&
  Repeat,         // [body, separator?]; min and max, or else `code` gives them
  Atomic,         // [body]: nothing backtracks into it
  Look,           // [body]; is_negated, is_behind
  Capture,        // [body]; names, is_scope
  Subrule,        // names if it captures; `code` is the call, and `callee` the method's name if it is known
  Value,          // names if it captures; `code` gives a string, a regex or a list of those; reading
  BackReference,  // names
  Code,           // code; is_declaration
  Assertion,      // code; is_negated
  Mark,           // <( or, if is_behind, )>
};

enum class Anchor : uint8_t {
  Start,
  End,
  LineStart,
  LineEnd,
  WordStart,
  WordEnd,
  WordBoundary,
  WithinWord,
  BetweenEquals,
  Never,
};

// How a Value pattern takes a string.
enum class Reading : uint8_t { Literal, Source };

// The captures of one Match. Positional ones are named by their numbers.
struct CaptureLayout {
  struct Slot {
    Symbol* name;
    int index;  // or -1 if it is named
    bool is_list;
  };
  std::vector<Slot> slots;
  std::vector<int> slot_by_index;  // -1 for a gap
  bool has_lists = false;
  bool has_marks = false;  // <( or )>, or code that may call `make`

  int find(const Str* name) const;
};

// Where one capture goes: a slot for each of its names, or one of the marks.
struct CaptureSite {
  enum class Mark : uint8_t { None, From, To, Made };
  std::vector<int> slots;
  Mark mark = Mark::None;
};

// What a pattern can begin with.
struct Opening {
  FirstSet set;
  bool may_be_empty = false;  // then what follows it counts too
  bool is_unknown = false;    // or has effects
};

// Immortal.
struct Pattern {
  static constexpr int64_t kUnbounded = INT32_MAX;
  static constexpr int kNoCode = -1;

  Construct form;
  std::vector<Pattern*> kids;
  uint32_t offset = 0;
  Str* text = nullptr;  // pinned
  const CharClass* set = nullptr;
  Anchor anchor{};
  Reading reading{};
  Leniency leniency;
  int64_t min = 0;
  int64_t max = 0;
  int code = kNoCode;  // an index among the regex's expressions
  Symbol* callee = nullptr;
  const Pattern* lexical_callee = nullptr;  // the root of a lexical regex that was declared before
  std::vector<Symbol*> names;               // null asks for the next number
  bool ratchets = false;
  bool is_frugal = false;
  bool allows_trailing = false;  // %%
  bool is_scope = false;         // ( ), whose captures are its own
  bool is_list = false;          // @<name>=, or a quantifier other than ?
  bool is_negated = false;
  bool is_behind = false;
  bool is_declaration = false;
  bool keeps_order = false;  // of a Value that is a list: || before it
  bool is_volatile = false;  // of such a Value: code may change the list in the middle of a match

  // The rest is set by prepare().
  const CaptureSite* site = nullptr;
  const CaptureLayout* layout = nullptr;  // of a scope
  Opening opening;
  Opening follower;            // of a Repeat: what must come after it
  bool is_exclusive = false;   // of alternatives: the first grapheme decides
  bool leaves_choices = true;  // something may backtrack into it
  bool uses_choices = true;    // if only inside
  bool has_captures = false;   // or may read them

  bool is_class_run() const { return form == Construct::Repeat && kids.size() == 1 && kids[0]->set && code == kNoCode; }
};

// The fewest and most graphemes that a pattern can match.
std::pair<int64_t, int64_t> width_of(const Pattern& pattern);

// One regex, token or rule. Immortal.
struct Program {
  Pattern* root = nullptr;  // null for a proto
  Symbol* name = nullptr;   // of its action method, if it has a name
  std::string source;
  bool is_spaced = false;  // by :s before its delimiter
  bool has_topic = false;  // called on Nil, it matches the $_ around it
  const CaptureLayout* layout = nullptr;
  class AutomatonCache* automata = nullptr;  // of a proto

  // What lets a search skip positions.
  bool is_anchored = false;
  const CharClass* first = nullptr;
  const Str* required = nullptr;           // every match contains it
  bool starts_with_required = false;       //
  const CharClass* leading_run = nullptr;  // a failure at one position is a failure all along this run
};

void prepare(Program& program);
// Numbers the captures in a scope, and gives each its site.
const CaptureLayout* lay_out_captures(Pattern& body);
const CaptureLayout* empty_layout();

}  // namespace katachi::regex
