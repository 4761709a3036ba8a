#include "runtime/regex/search.h"

#include <utility>

#include "runtime/control/dynamics.h"
#include "runtime/core/any/coerce.h"
#include "runtime/regex/scanner.h"

namespace katachi::regex {

Search* Search::make(Value pattern, Value topic) {
  const bool is_text = has_core_shape(topic, CoreType::Str);
  Match* cursor = new_cursor(core_shape(CoreType::Match), is_text ? topic.as<Str>() : to_str(topic), 0);
  if (!is_text) {
    cursor->context.set(cursor, katachi::make<Match::Context>(CoreType::Internal));
    cursor->context->original.set(cursor->context.get(), make_record({topic}));
  }
  auto* search = katachi::make<Search>(CoreType::Internal);
  search->cursor.set(search, cursor);
  search->regex.set(search, try_as<Code>(pattern));
  if (!search->regex) search->needle.set(search, to_str(pattern));
  search->required_at = kNoMatch;
  return search;
}

bool Search::match_at(int64_t position) {
  if (position > subject()->length) return false;
  if (needle) {
    const int64_t end = match_text(subject(), position, needle.get(), {});
    return end != kNoMatch && matched(cursor.get(), position, end) == kMatched;
  }
  cursor->to = position;
  const Value argument = cursor.get();
  return call_subrule(regex.get(), {&argument, call_shape(1)});
}

bool Search::backtrack() { return cursor->choices.get() != kNone && match_at(kResume); }

bool Search::find(int64_t position) {
  static const Program unknown;
  const Program& program = regex && regex->info->regex ? *regex->info->regex : unknown;
  if (program.is_anchored) return position == 0 && match_at(0);
  const Str* text = subject();
  const Str* required = needle ? needle.get() : program.required;
  for (const int64_t end = text->length; position <= end; ++position) {
    if (required != nullptr && required_at < position) {
      const size_t found = str_find(text, required, position);
      if (found == kNotFound) return false;
      required_at = static_cast<int64_t>(found);
    }
    if (needle || program.starts_with_required) {
      position = required_at;
    } else if (program.first != nullptr) {
      position = skip_while(*program.first, false, text, position, end);
      if (position == end) return false;
    }
    if (match_at(position)) return true;
    if (program.leading_run != nullptr) position = skip_while(*program.leading_run, true, text, position, end);
  }
  return false;
}

std::pair<int64_t, int64_t> Search::span() const {
  const Match* found = cursor->layout->has_marks ? match() : cursor.get();
  return {found->from, found->to};
}

DynamicVariable* match_variable_binding() {
  static DynamicVariable* const variable = dynamic_variable("$/"_sym);
  return variable;
}

// Hidden meanwhile, so that matches in the code that it calls leave it alone.
MatchVariable::MatchVariable() : place_(std::exchange(match_variable_binding()->binding, Value::hole())) {}

MatchVariable::~MatchVariable() { match_variable_binding()->binding = place_; }

Value MatchVariable::set(Value result) const {
  if (exists()) assign(place_, result);
  return result;
}

}  // namespace katachi::regex
