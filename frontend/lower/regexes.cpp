#include "frontend/lower/regexes.h"

#include <algorithm>
#include <utility>

#include "runtime/heap/stack.h"
#include "runtime/regex/ops.h"

namespace katachi::frontend {
namespace {

using regex::Construct;
using regex::Pattern;
using regex::Scanner;

// The words of a choice, as offsets; the kept registers follow.
constexpr size_t kEarlierChoice = 8;
constexpr size_t kPlace = 16;
constexpr size_t kSavedRegisters = 24;
// And of a ranking.
constexpr size_t kAlternative = 8;
constexpr size_t kRestOfRanking = 16;
// The most that one part keeps.
constexpr size_t kKeptByPart = 8;

bool loops_through_header(const Pattern& pattern) {
  const bool loops = (pattern.form == Construct::Repeat && (pattern.is_frugal || !pattern.is_class_run())) ||
                     pattern.form == Construct::Longest;
  return pattern.uses_choices &&
         (loops || std::ranges::any_of(pattern.kids, [](const Pattern* kid) { return loops_through_header(*kid); }));
}

size_t most_kept(const Pattern& pattern) {
  size_t most = 0;
  for (const Pattern* kid : pattern.kids) most = std::max(most, most_kept(*kid));
  return !pattern.uses_choices ? 0 : most + (pattern.form == Construct::Sequence ? 0 : kKeptByPart);
}

}  // namespace

RegexLowering::RegexLowering(Lowering& outer, Node& node)
    : outer_(outer),
      code_(outer.code_),
      node_(node),
      program_(*node.program),
      cursor_(outer.own_register(*node.kids[0]->variable)),
      layout_(program_.layout) {}

void RegexLowering::run() {
  const Pattern& root = *program_.root;
  const Label fails = code_.new_label();
  const Label resumes = code_.new_label();
  code_.function().compiles_every_path = true;
  begin(resumes);
  lower(root, root.leaves_choices ? pops_ : fails);
  finish(fails, resumes);
}

std::vector<ast::Variable*> RegexLowering::own_variables() const {
  std::vector<ast::Variable*> variables;
  std::ranges::copy_if(outer_.function_.body->scope->variables, std::back_inserter(variables), [](auto* variable) {
    return variable->binding == ast::Binding::Own && !variable->is_implicit() && !variable->is_state &&
           variable->constant.is_hole() && !variable->is_rebound;
  });
  return variables;
}

void RegexLowering::begin(Label resumes) {
  const Pattern& root = *program_.root;
  const Label has_cursor = code_.new_label();
  code_.branch(Op::TestBits, {ir::kFlagsRegister}, true, has_cursor, Extra::number(kFromRegex));
  if (Node* topic = node_.kids[2]) {
    const Label is_called = code_.new_label();
    jump_if_same(code_.compute(Op::Bare, {cursor_}), outer_.constant(nil()), is_called, false);
    const Reg subject = outer_.value(*topic);
    outer_.emit_return(outer_.match_regex(ir::kCodeRegister, subject, node_.variable));
    code_.place(is_called);
  }
  code_.emit_to(cursor_, Op::StartMatch, {cursor_});
  code_.place(has_cursor);
  load(subject_, cursor_, offsetof(Match, subject));
  load(position_, cursor_, offsetof(Match, to));
  code_.move(start_, position_);
  code_.move(captures_, number(0));
  if (!root.uses_choices) return;

  code_.move(choices_, number(0));
  code_.move(place_, number(0));
  // A loop that goes through the header has them live there, whichever way the header is reached.
  while (loops_through_header(root) && kept_.size() < most_kept(root)) {
    code_.move(kept_.emplace_back(code_.new_register()), number(0));
  }
  header_ = code_.begin_loop();
  jump_if_same(place_, number(0), next_entry_, false);
  if (root.leaves_choices) jump_if_same(position_, number(regex::kResume), resumes);
}

void RegexLowering::finish(Label fails, Label resumes) {
  const Pattern& root = *program_.root;
  const std::vector<ast::Variable*> variables = own_variables();
  const Label succeeds = code_.new_label();
  if (root.uses_choices) {
    code_.jump(succeeds);
    if (root.leaves_choices) {
      code_.place(resumes);
      load(choices_, cursor_, offsetof(Match, choices));
      load(start_, choices_, kPlace);
      for (size_t i = 0; i < variables.size(); ++i) {
        const Reg place = code_.temporary();
        load(place, choices_, kSavedRegisters + i * 8);
        outer_.bind_variable(*variables[i], place);
      }
      load(choices_, choices_, kEarlierChoice);
    }
    code_.place(pops_);
    code_.place(next_entry_);
    jump_if_same(choices_, number(0), fails);
    load(place_, choices_, kPlace);
    code_.jump(header_);
    code_.end_loop(header_);
  }
  code_.place(succeeds);
  if (root.leaves_choices) {
    const Label is_final = code_.new_label();
    jump_if_same(choices_, number(0), is_final);
    std::vector<Reg> words{choices_, start_};
    for (ast::Variable* variable : variables) words.push_back(outer_.holder(*variable));
    code_.emit_to(choices_, Op::MakeRecord, words);
    code_.place(is_final);
  }
  const Reg left = root.leaves_choices ? choices_ : number(0);
  outer_.emit_return(
      code_.compute(Op::SucceedMatch, {cursor_, start_, position_, captures_, left, ir::kFlagsRegister}, &program_));

  const Label is_subrule = code_.new_label();
  code_.place(fails);
  code_.branch(Op::TestBits, {ir::kFlagsRegister}, true, is_subrule, Extra::number(kFromRegex));
  outer_.emit_return(code_.compute(Op::FailMatch, {cursor_, start_}));
  code_.place(is_subrule);
  outer_.emit_return(outer_.constant(nil()));
}

void RegexLowering::scan(const Scanner* scanner, Label otherwise, Reg floor) {
  code_.emit_to(position_, Op::Scan, {subject_, position_, floor == 0 ? position_ : floor}, scanner, otherwise);
}

Reg RegexLowering::keep(Reg initial) {
  if (kept_count_ == kept_.size()) kept_.push_back(code_.new_register());
  code_.move(kept_[kept_count_], initial);
  return kept_[kept_count_++];
}

RegexLowering::Saved RegexLowering::save(const Pattern& part) {
  return {keep(position_), part.has_captures ? std::optional(keep(captures_)) : std::nullopt};
}

void RegexLowering::restore(const Saved& saved) {
  code_.move(position_, saved.position);
  if (saved.captures) code_.move(captures_, *saved.captures);
}

int64_t RegexLowering::push_choice(int64_t place) {
  if (place == 0) place = ++place_count_;
  std::vector<Reg> words{choices_, number(place), position_, captures_};
  words.insert(words.end(), kept_.begin(), kept_.begin() + static_cast<ptrdiff_t>(kept_count_));
  code_.emit_to(choices_, Op::MakeRecord, words);
  return place;
}

// The code before it must have jumped away.
void RegexLowering::place_entry(int64_t place) {
  code_.place(std::exchange(next_entry_, code_.new_label()));
  jump_if_same(place_, number(place), next_entry_, false);
}

// The same registers must be kept as when it was pushed.
void RegexLowering::place_choice(int64_t place) {
  place_entry(place);
  load(position_, choices_, kSavedRegisters);
  load(captures_, choices_, kSavedRegisters + 8);
  for (size_t i = 0; i < kept_count_; ++i) load(kept_[i], choices_, kSavedRegisters + (2 + i) * 8);
  load(choices_, choices_, kEarlierChoice);
}

RegexLowering::Loop RegexLowering::begin_loop(bool has_choices) {
  if (!has_choices) return {code_.begin_loop()};
  const Label body = code_.new_label();
  code_.jump(body);
  place_entry(++place_count_);
  code_.place(body);
  return {header_, place_count_};
}

void RegexLowering::end_loop(const Loop& loop) {
  if (loop.place != 0) code_.move(place_, number(loop.place));
  code_.jump(loop.header);
  if (loop.place == 0) code_.end_loop(loop.header);
}

// Unless `fails` pops a choice, the pattern leaves none.
void RegexLowering::lower(const Pattern& pattern, Label fails) {
  check_stack_depth();
  const size_t kept = kept_count_;
  const size_t mark = code_.mark();
  if (pattern.offset != 0) code_.set_offset(pattern.offset);
  lower_form(pattern, fails);
  code_.release(mark);
  kept_count_ = kept;
}

void RegexLowering::lower_form(const Pattern& pattern, Label fails) {
  switch (pattern.form) {
    case Construct::Text: return scan(Scanner::text(pattern.text), fails);
    case Construct::Class: return scan(Scanner::one(pattern.set), fails);
    case Construct::Anchor: return scan(Scanner::anchor(pattern.anchor, pattern.is_negated), fails);
    case Construct::Sequence:
      for (const Pattern* kid : pattern.kids) lower(*kid, fails);
      return;
    case Construct::Longest: return pattern.is_exclusive ? exclusive(pattern, fails) : longest(pattern, fails);
    case Construct::Ordered:
      return pattern.is_exclusive ? exclusive(pattern, fails) : ordered(pattern.kids, pattern, fails);
    case Construct::Conjunction: return conjunction(pattern, fails);
    case Construct::Repeat: return repeat(pattern, fails);
    case Construct::Atomic:
      if (!pattern.kids[0]->leaves_choices) return lower(*pattern.kids[0], fails);
      return atomic([&](Label inner) { lower(*pattern.kids[0], inner); }, fails);
    case Construct::Look: return look(pattern, fails);
    case Construct::Capture: return capture(pattern, fails);
    case Construct::Subrule:
    case Construct::Value: return subrule(pattern, fails);
    case Construct::BackReference: {
      auto* located = new Pattern(pattern);
      located->layout = layout_;
      code_.emit_to(position_, Op::BackReference, {subject_, position_, captures_}, located);
      return jump_if_same(position_, number(regex::kNoMatch), fails);
    }
    case Construct::Code:
    case Construct::Assertion: return run_code(pattern, fails);
    case Construct::Mark: {
      using Mark = regex::CaptureSite::Mark;
      const auto* site = new regex::CaptureSite{.mark = pattern.is_behind ? Mark::To : Mark::From};
      return add_capture(site, captures_, position_, number(0), nullptr);
    }
  }
}

void RegexLowering::atomic(const std::function<void(Label)>& body, Label fails) {
  const Label done = code_.new_label();
  const Reg earlier = keep(choices_);
  const size_t kept = kept_count_;
  const int64_t place = push_choice();
  body(pops_);
  code_.move(choices_, earlier);
  code_.jump(done);
  kept_count_ = kept;
  place_choice(place);
  code_.jump(fails);
  code_.place(done);
}

void RegexLowering::ordered(const std::vector<Pattern*>& alternatives, const Pattern& whole, Label fails) {
  const Label done = code_.new_label();
  const std::optional<Saved> saved = whole.ratchets ? std::optional(save(whole)) : std::nullopt;
  for (const Pattern* alternative : std::span(alternatives).first(alternatives.size() - 1)) {
    const Label next = saved ? code_.new_label() : pops_;
    const int64_t place = saved ? 0 : push_choice();
    lower(*alternative, next);
    code_.jump(done);
    if (saved) {
      code_.place(next);
      restore(*saved);
    } else {
      place_choice(place);
    }
  }
  lower(*alternatives.back(), fails);
  code_.place(done);
}

void RegexLowering::exclusive(const Pattern& pattern, Label fails) {
  const Label done = code_.new_label();
  for (const Pattern* alternative : std::span(pattern.kids).first(pattern.kids.size() - 1)) {
    const Label next = code_.new_label();
    scan(Scanner::peek(new regex::CharClass(alternative->opening.set)), next);
    lower(*alternative, fails);
    code_.jump(done);
    code_.place(next);
  }
  lower(*pattern.kids.back(), fails);
  code_.place(done);
}

void RegexLowering::longest(const Pattern& pattern, Label fails) {
  const Label done = code_.new_label();
  const Label retries = pattern.ratchets ? code_.new_label() : pops_;
  const Reg ranking =
      keep(code_.compute(Op::RankAlternatives, {cursor_, position_}, new regex::AlternationSite{&pattern}));
  const Reg chosen = code_.temporary();
  Saved saved{};
  Loop loop;
  const int64_t place = pattern.ratchets ? 0 : ++place_count_;
  if (pattern.ratchets) {
    saved = save(pattern);
    loop = begin_loop(pattern.uses_choices);
  } else {
    const Label first = code_.new_label();
    code_.jump(first);
    place_choice(place);
    code_.place(first);
  }
  jump_if_same(ranking, number(0), fails);
  load(chosen, ranking, kAlternative);
  load(ranking, ranking, kRestOfRanking);
  if (!pattern.ratchets) {
    const Label is_last = code_.new_label();
    jump_if_same(ranking, number(0), is_last);
    push_choice(place);
    code_.place(is_last);
  }
  const auto choose = [&](const auto& recurse, int64_t first, int64_t end) -> void {
    if (end - first == 1) {
      lower(*pattern.kids[first], retries);
      return code_.jump(done);
    }
    const Label upper = code_.new_label();
    code_.branch(Op::TestLess, {chosen, number((first + end) / 2)}, false, upper);
    recurse(recurse, first, (first + end) / 2);
    code_.place(upper);
    recurse(recurse, (first + end) / 2, end);
  };
  choose(choose, 0, std::ssize(pattern.kids));
  if (pattern.ratchets) {
    code_.place(retries);
    restore(saved);
    end_loop(loop);
  }
  code_.place(done);
}

void RegexLowering::conjunction(const Pattern& pattern, Label fails) {
  const Reg from = keep(position_);
  lower(*pattern.kids[0], fails);
  const Reg to = keep(position_);
  for (const Pattern* kid : std::span(pattern.kids).subspan(1)) {
    code_.move(position_, from);
    lower(*kid, fails);
    jump_if_same(position_, to, fails, false);
  }
}

void RegexLowering::class_run(const Pattern& pattern, Label fails) {
  const regex::CharClass* set = pattern.kids[0]->set;
  if (pattern.ratchets) return scan(Scanner::run(set, pattern.min, pattern.max), fails);
  if (pattern.min > 0) scan(Scanner::run(set, pattern.min, pattern.min), fails);
  const Label first = code_.new_label();
  const Label done = code_.new_label();
  const Reg floor = pattern.is_frugal ? position_ : keep(position_);
  const int64_t place = ++place_count_;
  if (!pattern.is_frugal) scan(Scanner::run(set, 0, pattern.max - pattern.min), fails);
  code_.jump(first);
  place_choice(place);
  scan(pattern.is_frugal ? Scanner::one(set) : Scanner::retreat(pattern.follower), fails, floor);
  code_.place(first);
  if (pattern.is_frugal) {
    scan(Scanner::seek(set, pattern.follower), fails);
  } else {
    jump_if_same(position_, floor, done);
  }
  push_choice(place);
  code_.place(done);
}

void RegexLowering::optional(Pattern* body, const Pattern& like, Label fails) {
  static Pattern nothing{.form = Construct::Sequence};
  ordered(like.is_frugal ? std::vector{&nothing, body} : std::vector{body, &nothing}, like, fails);
}

void RegexLowering::repeat(const Pattern& pattern, Label fails) {
  const bool is_computed = pattern.code != Pattern::kNoCode;
  const bool is_bounded = is_computed || pattern.max != Pattern::kUnbounded;
  if (pattern.is_class_run() && !(pattern.is_frugal && is_bounded)) return class_run(pattern, fails);
  if (!is_computed && pattern.min == 0 && pattern.max == 1 && !pattern.allows_trailing) {
    return optional(pattern.kids[0], pattern, fails);
  }
  Reg min = number(pattern.min);
  Reg max = number(pattern.max);
  if (is_computed) {
    const Reg bounds = outer_.snapshot(outer_.value(prepare_code(pattern)));
    min = keep(code_.compute(Op::RepeatBound, {bounds}, Extra::of_mode(0)));
    max = keep(code_.compute(Op::RepeatBound, {bounds}, Extra::of_mode(1)));
  }
  const bool has_min = is_computed || pattern.min > 0;
  const Label done = code_.new_label();
  const Label iterates = code_.new_label();
  const Label stops = pattern.ratchets ? code_.new_label() : pops_;
  const Reg count = keep(number(0));
  const Saved saved = save(pattern);
  const Loop loop = begin_loop(pattern.uses_choices);
  if (is_bounded) code_.branch(Op::TestLess, {count, max}, false, done);
  code_.move(saved.position, position_);
  if (saved.captures) code_.move(*saved.captures, captures_);
  int64_t place = 0;
  if (!pattern.ratchets) {
    if (has_min) code_.branch(Op::TestLess, {count, min}, true, iterates);
    place = push_choice();
    if (pattern.is_frugal) {
      code_.jump(done);
      place_choice(place);
    }
  }
  code_.place(iterates);
  if (pattern.kids.size() > 1) {
    const Label is_first = code_.new_label();
    jump_if_same(count, number(0), is_first);
    lower(*pattern.kids[1], stops);
    code_.place(is_first);
  }
  lower(*pattern.kids[0], stops);
  code_.emit_to(count, Op::Advance, {count});
  if (const regex::Opening& opening = pattern.kids[0]->opening; opening.may_be_empty || opening.is_unknown) {
    // An iteration that matches nothing would be repeated for ever. The first has had no separator yet.
    const Label goes_on = code_.new_label();
    if (is_bounded) code_.jump(goes_on);
    if (has_min) code_.branch(Op::TestLess, {count, min}, true, goes_on);
    if (pattern.kids.size() > 1) jump_if_same(count, number(1), goes_on);
    jump_if_same(position_, saved.position, done);
    code_.place(goes_on);
  }
  end_loop(loop);
  if (pattern.ratchets) {
    code_.place(stops);
    restore(saved);
  } else if (!pattern.is_frugal) {
    place_choice(place);
  }
  code_.place(done);
  if (has_min) code_.branch(Op::TestLess, {count, min}, true, fails);
  if (!pattern.allows_trailing) return;
  const Label is_empty = code_.new_label();
  jump_if_same(count, number(0), is_empty);
  optional(pattern.kids[1], {.ratchets = pattern.ratchets, .has_captures = pattern.has_captures}, fails);
  code_.place(is_empty);
}

void RegexLowering::look(const Pattern& pattern, Label fails) {
  const Label holds = code_.new_label();
  const Label is_absent = pattern.is_negated ? holds : fails;
  const Saved saved = save(pattern);
  if (pattern.is_behind) {
    atomic([&](Label inner) { look_behind(*pattern.kids[0], inner); }, is_absent);
  } else {
    lower(*pattern.kids[0], is_absent);
  }
  if (pattern.is_negated) code_.jump(fails);
  code_.place(holds);
  restore(saved);
}

// Tries each start from which the body could end here, nearest first.
void RegexLowering::look_behind(const Pattern& body, Label fails) {
  const auto [fewest, most] = regex::width_of(body);
  const Reg end = keep(position_);
  const Reg floor = keep(position_);
  code_.emit_to(floor, Op::Scan, {subject_, floor, floor}, Scanner::back(0, most), fails);
  scan(Scanner::back(fewest, fewest), fails);
  const Label first = code_.new_label();
  const int64_t place = ++place_count_;
  code_.jump(first);
  place_choice(place);
  scan(Scanner::retreat(body.opening), fails, floor);
  code_.place(first);
  if (fewest != most) push_choice(place);
  lower(body, fails);
  jump_if_same(position_, end, fails, false);
}

void RegexLowering::add_capture(const regex::CaptureSite* site, Reg earlier, Reg from, Reg contents,
                                const regex::CaptureLayout* layout) {
  code_.emit_to(captures_, Op::MakeRecord, {earlier, address(site), from, position_, contents, address(layout)});
}

void RegexLowering::capture(const Pattern& pattern, Label fails) {
  const Reg from = keep(position_);
  if (!pattern.is_scope || !pattern.kids[0]->has_captures) {
    lower(*pattern.kids[0], fails);
    return add_capture(pattern.site, captures_, from, number(0), regex::empty_layout());
  }
  const Reg earlier = keep(captures_);
  code_.move(captures_, number(0));
  const Reg outer_start = std::exchange(scope_start_, from);
  const regex::CaptureLayout* outer_layout = std::exchange(layout_, pattern.layout);
  lower(*pattern.kids[0], fails);
  scope_start_ = outer_start;
  layout_ = outer_layout;
  add_capture(pattern.site, earlier, from, captures_, pattern.layout);
}

// Gives the code its $/, and `self` its position.
Node& RegexLowering::prepare_code(const Pattern& pattern) {
  Node& code = *node_.kids[pattern.code];
  ast::Variable& match = *node_.kids[1]->variable;
  store_in_cursor(offsetof(Match, to), position_);
  if (match.is_captured || mentions(&code, &match)) {
    outer_.store_variable(match,
                          code_.compute(Op::PartialMatch, {cursor_, scope_start_, position_, captures_}, layout_));
  }
  return code;
}

void RegexLowering::run_code(const Pattern& pattern, Label fails) {
  Node& code = prepare_code(pattern);
  if (pattern.form == Construct::Assertion) {
    outer_.branch(code, pattern.is_negated, fails);
  } else {
    outer_.lower(code, Use::Sink);
  }
  if (ast::Variable& match = *node_.kids[1]->variable; match.is_captured || mentions(&code, &match)) {
    code_.emit_to(captures_, Op::KeepMade, {outer_.load_variable(match), captures_});
  }
}

void RegexLowering::subrule(const Pattern& pattern, Label fails) {
  const bool is_value = pattern.form == Construct::Value;
  Node& code = prepare_code(pattern);
  const Reg value = is_value ? keep(outer_.value(code)) : Reg{0};
  const int64_t place = pattern.ratchets ? 0 : ++place_count_;
  const Reg inner_choices = pattern.ratchets ? Reg{0} : keep(number(0));
  if (!pattern.ratchets) {
    const Label first = code_.new_label();
    code_.jump(first);
    place_choice(place);
    store_in_cursor(offsetof(Match, to), number(regex::kResume));
    store_in_cursor(offsetof(Match, choices), inner_choices);
    code_.place(first);
  }
  const Reg result = is_value ? code_.compute(Op::MatchValue, {cursor_, value}, new regex::ValueSite{&pattern})
                              : outer_.lower(code, code.kind == Kind::Group ? Use::Value : Use::Subrule);
  const Label has_matched = code_.new_label();
  jump_if_same(result, outer_.constant(regex::kMatched), has_matched);
  jump_if_same(result, outer_.constant(nil()), fails);
  jump_if_same(code_.compute(Op::AdoptMatch, {cursor_, result}), outer_.constant(nil()), fails);
  code_.place(has_matched);
  if (!pattern.ratchets) {
    const Label is_final = code_.new_label();
    load(inner_choices, cursor_, offsetof(Match, choices));
    jump_if_same(inner_choices, number(0), is_final);
    push_choice(place);
    code_.place(is_final);
  }
  if (pattern.site != nullptr) code_.emit_to(captures_, Op::CaptureSubrule, {cursor_, captures_}, pattern.site);
  load(position_, cursor_, offsetof(Match, to));
}

}  // namespace katachi::frontend
