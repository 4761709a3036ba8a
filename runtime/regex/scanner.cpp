#include "runtime/regex/scanner.h"

#include <algorithm>

#include "runtime/core/str/grapheme.h"

namespace katachi::regex {
namespace {

int64_t size_of(const Str* text) { return text->length; }

bool is_at(const CharClass* set, const Str* subject, int64_t position) {
  return position < size_of(subject) && set->contains(subject->at(position));
}

const CharClass* as_class(const Opening& opening) {
  return opening.is_unknown || opening.may_be_empty ? nullptr : new CharClass(opening.set);
}

int64_t scan_text(const Scanner* self, const Str* subject, int64_t position, int64_t /*floor*/) {
  return match_text(subject, position, self->literal, {});
}

int64_t scan_one(const Scanner* self, const Str* subject, int64_t position, int64_t /*floor*/) {
  return is_at(self->set, subject, position) ? position + 1 : kNoMatch;
}

int64_t scan_peek(const Scanner* self, const Str* subject, int64_t position, int64_t /*floor*/) {
  return is_at(self->set, subject, position) ? position : kNoMatch;
}

int64_t scan_run(const Scanner* self, const Str* subject, int64_t position, int64_t /*floor*/) {
  const int64_t end = skip_while(*self->set, true, subject, position, std::min(size_of(subject), position + self->max));
  return end - position >= self->min ? end : kNoMatch;
}

int64_t scan_seek(const Scanner* self, const Str* subject, int64_t position, int64_t /*floor*/) {
  if (self->stop == nullptr) return position;
  while (is_at(self->set, subject, position) && !self->stop->contains(subject->at(position))) ++position;
  return position;
}

int64_t scan_retreat(const Scanner* self, const Str* subject, int64_t position, int64_t floor) {
  while (--position >= floor) {
    if (self->stop == nullptr || self->stop->contains(subject->at(position))) return position;
  }
  return kNoMatch;
}

int64_t scan_back(const Scanner* self, const Str* /*subject*/, int64_t position, int64_t /*floor*/) {
  return position < self->min ? kNoMatch : position - std::min(position, self->max);
}

int64_t scan_anchor(const Scanner* self, const Str* subject, int64_t position, int64_t /*floor*/) {
  return holds_at(self->which, subject, position) != self->is_negated ? position : kNoMatch;
}

}  // namespace

int64_t skip_while(const CharClass& set, bool is_in, const Str* subject, int64_t position, int64_t end) {
  if (&set == CharClass::anything() && is_in) return end;
  if (subject->is_wide) {
    while (position < end && set.contains(subject->wide()[position]) == is_in) ++position;
    return position;
  }
  const auto* bytes = static_cast<const uint8_t*>(subject->data);
  while (position < end && set.table()[bytes[position]] == static_cast<uint8_t>(is_in)) ++position;
  return position;
}

int64_t match_text(const Str* subject, int64_t position, const Str* literal, Leniency leniency) {
  const int64_t length = size_of(literal);
  if (position + length > size_of(subject)) return kNoMatch;
  for (int64_t i = 0; i < length; ++i) {
    const Grapheme found = subject->at(position + i);
    const Grapheme wanted = literal->at(i);
    if (found != wanted && (!leniency.any() || leniency.fold(found) != leniency.fold(wanted))) return kNoMatch;
  }
  return position + length;
}

bool holds_at(Anchor anchor, const Str* subject, int64_t position) {
  static const CharClass* const word = CharClass::of({.predicate = is_word});
  const bool is_first = position == 0;
  const bool is_last = position == size_of(subject);
  const auto follows_word = [&] { return !is_first && word->contains(subject->at(position - 1)); };
  const auto follows_newline = [&] { return !is_first && is_newline(subject->at(position - 1)); };
  switch (anchor) {
    case Anchor::Start: return is_first;
    case Anchor::End: return is_last;
    case Anchor::LineStart: return is_first || (!is_last && follows_newline());
    case Anchor::LineEnd: return is_last ? !follows_newline() : is_newline(subject->at(position));
    case Anchor::WordStart: return !follows_word() && is_at(word, subject, position);
    case Anchor::WordEnd: return follows_word() && !is_at(word, subject, position);
    case Anchor::WordBoundary: return follows_word() != is_at(word, subject, position);
    case Anchor::WithinWord: return follows_word() && is_at(word, subject, position);
    case Anchor::BetweenEquals: return !is_first && !is_last && subject->at(position - 1) == subject->at(position);
    case Anchor::Never: break;
  }
  return false;
}

const Scanner* Scanner::text(const Str* literal) {
  if (literal->size() == 1) return one(CharClass::of(CharTest::range(literal->at(0), literal->at(0))));
  return new Scanner{.function = scan_text, .literal = literal};
}

const Scanner* Scanner::one(const CharClass* set) { return new Scanner{scan_one, Kind::One, set}; }

const Scanner* Scanner::peek(const CharClass* set) { return new Scanner{scan_peek, Kind::Peek, set}; }

const Scanner* Scanner::run(const CharClass* set, int64_t min, int64_t max) {
  return new Scanner{.function = scan_run, .set = set, .min = min, .max = max};
}

const Scanner* Scanner::seek(const CharClass* set, const Opening& follower) {
  return new Scanner{.function = scan_seek, .set = set, .stop = as_class(follower)};
}

const Scanner* Scanner::retreat(const Opening& follower) {
  return new Scanner{.function = scan_retreat, .stop = as_class(follower)};
}

const Scanner* Scanner::back(int64_t min, int64_t max) {
  return new Scanner{.function = scan_back, .min = min, .max = max};
}

const Scanner* Scanner::anchor(Anchor which, bool is_negated) {
  return new Scanner{.function = scan_anchor, .which = which, .is_negated = is_negated};
}

}  // namespace katachi::regex
