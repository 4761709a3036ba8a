// Works out what each part of a pattern can begin with, and from that where backtracking could never help and which
// positions a search may skip.
#include <algorithm>
#include <ranges>

#include "runtime/heap/stack.h"
#include "runtime/regex/pattern.h"

namespace katachi::regex {
namespace {

const Opening kUnknown{.is_unknown = true};
const Opening kEmpty{.may_be_empty = true};

Opening either(Opening a, const Opening& b) {
  a.set.add(b.set);
  return {a.set, a.may_be_empty || b.may_be_empty, a.is_unknown || b.is_unknown};
}

Opening then(Opening a, const Opening& b) {
  if (!a.may_be_empty) return a;
  a.may_be_empty = false;
  return either(a, b);
}

bool is_definite(const Opening& opening) { return !opening.is_unknown && !opening.may_be_empty; }

bool are_distinct(const Opening& a, const Opening& b) {
  return is_definite(a) && is_definite(b) && !a.set.overlaps(b.set);
}

bool runs_code(const Pattern& pattern) {
  return pattern.code != Pattern::kNoCode || pattern.form == Construct::BackReference ||
         std::ranges::any_of(pattern.kids, [](const Pattern* kid) { return runs_code(*kid); });
}

Opening opening_of(const Pattern& pattern) {
  Opening result;
  switch (pattern.form) {
    case Construct::Text:
      if (pattern.text->size() == 0) return kEmpty;
      result.set.has_wide = static_cast<uint32_t>(pattern.text->at(0)) > 255;
      if (!result.set.has_wide) result.set.narrow.set(pattern.text->at(0));
      return result;
    case Construct::Class: return {pattern.set->first_set()};
    case Construct::Anchor:
    case Construct::Mark: return kEmpty;
    case Construct::Look: return runs_code(pattern) ? kUnknown : kEmpty;
    case Construct::Sequence:
      result = kEmpty;
      for (const Pattern* kid : pattern.kids) result = then(result, kid->opening);
      return result;
    case Construct::Longest:
    case Construct::Ordered:
      for (const Pattern* kid : pattern.kids) result = either(result, kid->opening);
      return result;
    case Construct::Repeat:
      if (pattern.code != Pattern::kNoCode) return kUnknown;
      result = pattern.kids[0]->opening;
      if (result.may_be_empty && pattern.kids.size() > 1) result = either(result, pattern.kids[1]->opening);
      return pattern.min == 0 ? either(result, kEmpty) : result;
    case Construct::Atomic:
    case Construct::Capture: return pattern.kids[0]->opening;
    default: return kUnknown;
  }
}

void find_openings(Pattern& pattern) {
  check_stack_depth();
  for (Pattern* kid : pattern.kids) find_openings(*kid);
  const Pattern* body = pattern.form == Construct::Repeat ? pattern.kids[0] : nullptr;
  if (body != nullptr && body->form == Construct::Text && body->text->size() == 1) {
    const Grapheme only = body->text->at(0);
    pattern.kids[0] = new Pattern{.form = Construct::Class, .set = CharClass::of(CharTest::range(only, only))};
    find_openings(*pattern.kids[0]);
  }
  pattern.opening = opening_of(pattern);
}

bool any_kid(const Pattern& pattern, bool Pattern::* fact) {
  return std::ranges::any_of(pattern.kids, [&](const Pattern* kid) { return kid->*fact; });
}

void seal_kids(Pattern& pattern) {
  for (Pattern*& kid : pattern.kids) {
    if (!kid->leaves_choices) continue;
    kid = new Pattern{.form = Construct::Atomic,
                      .kids = {kid},
                      .opening = kid->opening,
                      .leaves_choices = false,
                      .has_captures = kid->has_captures};
  }
}

void settle(Pattern& pattern, const Opening& follower);

// Returns whether it makes choices of its own.
bool settle_repeat(Pattern& pattern, const Opening& follower) {
  Pattern& body = *pattern.kids[0];
  Pattern* separator = pattern.kids.size() > 1 ? pattern.kids[1] : nullptr;
  const Opening next = separator ? then(separator->opening, body.opening) : body.opening;
  const bool commits = pattern.ratchets && !pattern.is_frugal;
  pattern.follower = follower;
  settle(body, commits || pattern.allows_trailing ? kUnknown : pattern.max == 1 ? follower : either(next, follower));
  if (separator != nullptr) settle(*separator, commits || pattern.allows_trailing ? kUnknown : body.opening);
  const bool is_fixed = pattern.code == Pattern::kNoCode && pattern.min == pattern.max;
  const bool stops_by_itself = !pattern.is_frugal && are_distinct(either(body.opening, next), follower);
  pattern.ratchets = commits || (!any_kid(pattern, &Pattern::leaves_choices) && !pattern.allows_trailing &&
                                 (is_fixed || stops_by_itself));
  if (pattern.ratchets) seal_kids(pattern);
  return !pattern.ratchets;
}

bool settle_alternatives(Pattern& pattern, const Opening& follower) {
  FirstSet taken;
  pattern.is_exclusive = true;
  for (Pattern* kid : pattern.kids) {
    settle(*kid, pattern.ratchets ? kUnknown : follower);
    pattern.is_exclusive &= are_distinct(kid->opening, {taken});
    taken.add(kid->opening.set);
  }
  if (pattern.ratchets) seal_kids(pattern);
  return !pattern.ratchets && !pattern.is_exclusive;
}

// `follower` is what must match next for the whole to succeed.
void settle(Pattern& pattern, const Opening& follower) {
  check_stack_depth();
  bool chooses = false;
  if (pattern.form == Construct::Sequence) {
    Opening next = follower;
    for (Pattern* kid : std::views::reverse(pattern.kids)) {
      settle(*kid, next);
      // Giving back graphemes never brings the end of the text nearer.
      next = kid->form == Construct::Anchor && kid->anchor == Anchor::End && !kid->is_negated
                 ? Opening{}
                 : then(kid->opening, next);
      if (kid->form == Construct::Look || (kid->form == Construct::Anchor && !is_definite(next)))
        next = either(next, kUnknown);
    }
  } else if (pattern.form == Construct::Repeat) {
    chooses = settle_repeat(pattern, follower);
  } else if (pattern.form == Construct::Longest || pattern.form == Construct::Ordered) {
    chooses = settle_alternatives(pattern, follower);
  } else {
    for (Pattern* kid : pattern.kids) settle(*kid, pattern.form == Construct::Capture ? follower : kUnknown);
    chooses = (pattern.form == Construct::Subrule || pattern.form == Construct::Value) && !pattern.ratchets;
    if (pattern.form == Construct::Look && !pattern.is_behind) seal_kids(pattern);
  }
  const bool is_sealed = pattern.form == Construct::Atomic || pattern.form == Construct::Look;
  const bool looks_behind = pattern.form == Construct::Look && pattern.is_behind;
  pattern.leaves_choices = !is_sealed && (chooses || any_kid(pattern, &Pattern::leaves_choices));
  pattern.uses_choices = chooses || looks_behind || any_kid(pattern, &Pattern::uses_choices);
  pattern.has_captures =
      pattern.site != nullptr || pattern.form == Construct::Mark || pattern.form == Construct::BackReference ||
      (pattern.code != Pattern::kNoCode && pattern.callee != "ws"_sym) || any_kid(pattern, &Pattern::has_captures);
}

// The parts that every match goes through, in order.
void collect_spine(const Pattern& pattern, std::vector<const Pattern*>& spine) {
  if (pattern.form != Construct::Sequence && pattern.form != Construct::Capture) return spine.push_back(&pattern);
  for (const Pattern* kid : pattern.kids) collect_spine(*kid, spine);
}

void plan_search(Program& program) {
  if (is_definite(program.root->opening)) program.first = new CharClass(program.root->opening.set);
  std::vector<const Pattern*> spine;
  collect_spine(*program.root, spine);
  if (spine.empty()) return;
  const Pattern& head = *spine[0];
  program.is_anchored = head.form == Construct::Anchor && head.anchor == Anchor::Start && !head.is_negated;
  if (head.is_class_run() && !head.is_frugal && head.max == Pattern::kUnbounded && !runs_code(*program.root)) {
    program.leading_run = head.kids[0]->set;
  }
  for (const Pattern* part : spine) {
    if (program.is_anchored || runs_code(*part)) break;
    if (part->form != Construct::Text || part->text->size() <= (program.required ? program.required->size() : 0))
      continue;
    program.required = part->text;
    program.starts_with_required = part == &head;
    if (program.starts_with_required) break;
  }
}

}  // namespace

std::pair<int64_t, int64_t> width_of(const Pattern& pattern) {
  constexpr int64_t kMost = Pattern::kUnbounded;
  std::pair<int64_t, int64_t> total{0, 0};
  switch (pattern.form) {
    case Construct::Text: return {pattern.text->size(), pattern.text->size()};
    case Construct::Class: return {1, 1};
    case Construct::Longest:
    case Construct::Ordered:
    case Construct::Conjunction:
      total.first = kMost;
      for (const Pattern* kid : pattern.kids) {
        const auto [fewest, most] = width_of(*kid);
        total = {std::min(total.first, fewest), std::max(total.second, most)};
      }
      return total;
    case Construct::Repeat:
      if (pattern.code != Pattern::kNoCode || pattern.kids.size() > 1) return {0, kMost};
      total = width_of(*pattern.kids[0]);
      return {std::min(kMost, total.first * pattern.min), std::min(kMost, total.second * pattern.max)};
    case Construct::Sequence:
    case Construct::Atomic:
    case Construct::Capture:
      for (const Pattern* kid : pattern.kids) {
        const auto [fewest, most] = width_of(*kid);
        total = {std::min(kMost, total.first + fewest), std::min(kMost, total.second + most)};
      }
      return total;
    case Construct::Subrule:
    case Construct::Value:
    case Construct::BackReference: return {0, kMost};
    default: return total;
  }
}

void prepare(Program& program) {
  program.layout = lay_out_captures(*program.root);
  find_openings(*program.root);
  settle(*program.root, kUnknown);
  plan_search(program);
}

}  // namespace katachi::regex
