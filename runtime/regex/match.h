// Matches, and how regexes call each other.
//
// A regex is a method whose invocant is a Match, and it starts where that ends. Called from other code, it returns a
// new Match. Called with kFromRegex, as a subrule, it treats its invocant as a cursor that the whole match shares: it
// leaves its span and captures there and returns kMatched, or returns Nil. If the cursor's `choices` are then not
// empty, calling it again with those and a `to` of kResume backtracks into it.
//
// Captures and choices are immutable linked lists, newest first, so backtracking only goes back to an earlier head. A
// capture becomes a Match when it is read.
#pragma once

#include <functional>

#include "runtime/dispatch/code.h"
#include "runtime/heap/buffer.h"
#include "runtime/regex/pattern.h"

namespace katachi {

struct Hash;
struct List;

struct Match : Object {
  static constexpr Repr kRepr = Repr::Match;

  // What few matches need.
  struct Context : Object {
    HeapValue actions;
    HeapValue original;  // if that was not a Str
  };

  Field<Str> subject;
  Count from;
  Count to;            // less than `from` if it failed
  HeapValue captures;  // in a cursor, the whole Match instead if an action has needed it
  const regex::CaptureLayout* layout;
  HeapValue choices;   // of a cursor. Otherwise a ValueBuffer of the lists that have been read, by slot; or 0
  Field<Object> made;  // a cell that holds the value
  Field<Context> context;
  Count trimmed;  // how far past `to` matching stopped, because of )>

  bool is_success() const { return to >= from; }
  int64_t position() const { return to + trimmed; }
};

namespace regex {

constexpr Value kMatched = Value::end();
constexpr Value kNone = Value::small_int(0);
constexpr int64_t kResume = -1;

struct CaptureRecord : Object {
  Field<CaptureRecord> earlier;
  const CaptureSite* site;
  Count from;
  Count to;
  HeapValue contents;  // its own captures, or its Match once that exists
  const CaptureLayout* layout;
};

// A cell of these words, as the IR's MakeRecord makes it.
Value make_record(std::span<const Value> words);
inline Value make_record(std::initializer_list<Value> words) { return make_record({words.begin(), words.size()}); }
inline Value record_word(Value record, size_t index) { return word_of(record.as<Cell>(), index + 1).get(); }

inline bool has_attributes(const Shape* shape) { return size_t{shape->words} * 8 != sizeof(Match); }
Match* new_cursor(const Shape* shape, Str* subject, int64_t position);
// For a regex that other code has called on `invocant`.
Match* cursor_after(Value invocant);
// A Match of the same type and text as `model`. `contents` is as in a CaptureRecord.
Match* make_match(const Match* model, int64_t from, int64_t to, Value contents, const CaptureLayout* layout);
// What a cursor has just matched.
inline Match* result_of(const Match* cursor) {
  return make_match(cursor, cursor->from, cursor->to, cursor->captures.get(), cursor->layout);
}
Match* failed_match(const Match* model, int64_t position);

// Leaves a result with no captures in the cursor.
inline Value matched(Match* cursor, int64_t from, int64_t to) {
  cursor->from = from;
  cursor->to = to;
  cursor->captures.set(cursor, kNone);
  cursor->layout = empty_layout();
  cursor->choices.set(cursor, kNone);
  return kMatched;
}
// Takes what a subrule returned, which may be a Match from an ordinary method. Says whether it matched.
bool adopt_result(Match* cursor, Value result);
// Calls a regex, or any method, as a subrule. `arguments` begin with the cursor. May throw Unwinding.
bool call_subrule(Code* rule, Arguments arguments);
// The Entry of a rule written in C++, which `body` gives for a cursor and the call's other arguments.
Value enter_rule(Arguments arguments, CallFlags flags, bool (*body)(Code* self, Match* cursor, Arguments), Code* self);

// A Match, an Array of them, or a hole if the slot is not filled.
Value captured(Match* match, int slot);
// Calls `visit(slot, Match*)` for each capture, oldest first.
void for_each_capture(Match* match, const std::function<void(int slot, Match* capture)>& visit);
Str* matched_text(const Match* match);
Value made_by(const Match* match);
void set_made(Match* match, Value value);

}  // namespace regex
}  // namespace katachi
