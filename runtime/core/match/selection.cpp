// Roast: S05-modifier/{global,counted-match,continue,pos,overlapping,exhaustive,repetition}.t
#include "runtime/core/match/selection.h"

#include <utility>

#include "runtime/control/errors.h"
#include "runtime/core/any/coerce.h"
#include "runtime/core/list/elements.h"
#include "runtime/core/list/range.h"
#include "runtime/core/num/number.h"
#include "runtime/dispatch/call.h"

namespace katachi::regex {
namespace {

bool is_star(Value value) { return has_core_shape(value, CoreType::Whatever) || is_infinity(value); }

int64_t whole(Value value) { return to_int64(call_method("Int"_sym, {value})); }

int64_t start_from(Value given, const MatchVariable& last) {
  if (!has_core_shape(given, CoreType::Bool)) return whole(given);
  const Match* match = try_as<Match>(last.get());
  return match != nullptr && match->is_success() ? int64_t{match->to} : 0;
}

std::pair<int64_t, int64_t> bounds_of(Value times) {
  if (is_star(times)) return {0, INT64_MAX};
  const auto* range = try_as<Range>(times);
  if (range == nullptr && !is_a(times, CoreType::Numeric)) throw_typed("X::Str::Match::x", {{"got", times}});
  if (range == nullptr) return {whole(times), whole(times)};
  const int64_t min = is_star(range->min.get()) ? 0 : whole(range->min.get()) + (range->excludes_min() ? 1 : 0);
  return {min, is_star(range->max.get()) ? INT64_MAX : whole(range->max.get()) - (range->excludes_max() ? 1 : 0)};
}

// Draws matches as they are asked for.
class Matches {
 public:
  Matches(const Selection& selection, Search* search, const MatchVariable& last) : of_(selection), search_(search) {
    const Value given = of_.at.is_hole() ? of_.from : of_.at;
    position_ = given.is_hole() ? 0 : std::max<int64_t>(0, start_from(given, last));
  }

  bool next() {
    if (has_started_ && of_.is_exhaustive && search_->backtrack()) return true;
    const bool is_pinned = !std::exchange(has_started_, true) && !of_.at.is_hole();
    if (!(is_pinned ? search_->match_at(position_) : search_->find(position_))) {
      position_ = INT64_MAX;
      search_->cursor->choices.set(search_->cursor.get(), kNone);
      return false;
    }
    position_ = of_.overlaps || of_.is_exhaustive ? search_->cursor->from + 1 : search_->resume_position();
    return true;
  }

  // Counting from 1; null if there are fewer.
  Match* numbered(int64_t number) {
    while (std::ssize(seen_) < number && next()) seen_.push_back(search_->match());
    return number <= std::ssize(seen_) ? seen_[number - 1].as<Match>() : nullptr;
  }
  int64_t count() {
    numbered(INT64_MAX);
    return std::ssize(seen_);
  }

 private:
  const Selection& of_;
  Search* search_;
  int64_t position_;
  bool has_started_ = false;
  ValueList seen_;
};

void choose_numbered(Matches& matches, Value nth, int64_t most, ValueList& chosen) {
  Iterator* numbers = flatten(iterator_of(nth));
  int64_t previous = 0;
  for (Value each; std::ssize(chosen) < most && !(each = numbers->pull(Want::Value)).is_end();) {
    if (is_infinity(each) && to_double(each) < 0) throw_message("Attempt to retrieve before :1st match -- :nth(-Inf)");
    const bool is_relative = is_star(each) || repr_of(each) == Repr::Code;
    if (is_relative && matches.count() == 0) return;
    const int64_t number =
        is_star(each) ? matches.count() : whole(is_relative ? call(each, {make_int(matches.count())}) : each);
    if (number < 1 && is_relative) return;
    if (number < 1) throw_message(fmt::format("Attempt to retrieve before :1st match -- :nth({})", number));
    if (number <= previous) throw_message(fmt::format("Attempt to fetch match #{} after #{}", number, previous));
    Match* match = matches.numbered(previous = number);
    if (match == nullptr) return;
    chosen.push_back(match);
  }
}

}  // namespace

bool Selection::take(const Symbol* name, Value value) {
  const auto is = [&](Symbol* one, Symbol* other) { return name == one || name == other; };
  const Value given = is_type_object(value) || value == make_bool(false) ? Value::hole() : value;
  if (is("g"_sym, "global"_sym)) {
    is_global = truthy(value);
  } else if (is("ov"_sym, "overlap"_sym)) {
    overlaps = truthy(value);
  } else if (is("ex"_sym, "exhaustive"_sym)) {
    is_exhaustive = truthy(value);
  } else if (is("c"_sym, "continue"_sym)) {
    from = given;
  } else if (is("p"_sym, "pos"_sym)) {
    at = given;
  } else if (name == "x"_sym) {
    times = given;
  } else if (name == "nth"_sym || is("st"_sym, "nd"_sym) || is("rd"_sym, "th"_sym)) {
    nth = given;
  } else {
    return false;
  }
  return true;
}

bool Selection::is_plural() const {
  if (!times.is_hole()) return true;
  return nth.is_hole() ? is_global || overlaps || is_exhaustive : is_a(nth, CoreType::Iterable);
}

int64_t Selection::run(Search* search, const MatchVariable& last, bool needs_matches,
                       const std::function<void(Match*)>& visit) const {
  Matches matches(*this, search, last);
  if (times.is_hole() && nth.is_hole()) {
    int64_t count = 0;
    for (; (count == 0 || is_plural()) && matches.next(); ++count) visit(needs_matches ? search->match() : nullptr);
    return count;
  }
  const auto [fewest, most] = times.is_hole() ? std::pair<int64_t, int64_t>(0, INT64_MAX) : bounds_of(times);
  ValueList chosen;
  if (!nth.is_hole()) choose_numbered(matches, nth, most, chosen);
  while (nth.is_hole() && std::ssize(chosen) < most && matches.next()) chosen.push_back(search->match());
  if (std::ssize(chosen) < fewest) return 0;
  for (const Value match : chosen) visit(match.as<Match>());
  return std::ssize(chosen);
}

}  // namespace katachi::regex
