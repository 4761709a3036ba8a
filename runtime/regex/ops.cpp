#include "runtime/regex/ops.h"

#include <algorithm>
#include <cmath>

#include "runtime/control/errors.h"
#include "runtime/core/any/coerce.h"
#include "runtime/core/list/range.h"
#include "runtime/core/num/number.h"
#include "runtime/dispatch/call.h"
#include "runtime/object/methods.h"
#include "runtime/regex/scanner.h"
#include "runtime/regex/search.h"

namespace katachi::ops {
namespace {

using namespace regex;  // NOLINT(google-build-using-namespace)

Value address(const void* immortal) { return Value::from_bits(reinterpret_cast<uintptr_t>(immortal)); }

void run_action(Match* cursor, Symbol* name) {
  const Value actions = cursor->context->actions.get();
  Code* action = actions == kNone ? nullptr : find_method(type_of(actions), name);
  // A rule may share its name with a method of Any, such as `list`.
  if (action == nullptr || action->info->is_built_in()) return;
  Match* match = result_of(cursor);
  const std::array<Value, 2> arguments{actions, match};
  or_throw(action->enter(arguments.data(), call_shape(2), flags_for(Want::Value)));
  cursor->captures.set(cursor, match);
}

}  // namespace

Value make_record(const Operands& in) { return regex::make_record(in.all()); }

Value scan(const Operands& in) {
  const auto* scanner = in.datum<Scanner>();
  return Value::small_int(scanner->function(scanner, in[0].as<Str>(), in[1].as_small_int(), in[2].as_small_int()));
}

Value match_regex(const Operands& in) {
  if (!has_core_shape(in[1], CoreType::Str)) {
    const Value result = katachi::call_method("ACCEPTS"_sym, {in[0], in[1]});
    return repr_of(result) == Repr::Junction ? make_bool(truthy(result)) : result;
  }
  Search* search = Search::make(in[0], in[1].bare());
  return search->find(0) ? Value(search->match()) : nil();
}

Value start_match(const Operands& in) { return cursor_after(in[0]); }

Value succeed_match(const Operands& in) {
  auto* cursor = in[0].as<Match>();
  const auto* program = in.datum<Program>();
  cursor->from = in[1].as_small_int();
  cursor->to = in[2].as_small_int();
  cursor->captures.set(cursor, in[3]);
  cursor->layout = program->layout;
  cursor->choices.set(cursor, in[4]);
  // The next rule may change the attributes that the match must keep.
  if (has_attributes(cursor->shape())) cursor->captures.set(cursor, result_of(cursor));
  if (cursor->context && program->name != nullptr) run_action(cursor, program->name);
  return (in[5].as_small_int() & kFromRegex) != 0 ? kMatched : result_of(cursor);
}

Value fail_match(const Operands& in) { return failed_match(in[0].as<Match>(), in[1].as_small_int()); }

Value adopt_match(const Operands& in) { return adopt_result(in[0].as<Match>(), in[1]) ? kMatched : nil(); }

Value capture_subrule(const Operands& in) {
  const auto* cursor = in[0].as<Match>();
  return regex::make_record({in[1], address(in.data), Value::small_int(cursor->from), Value::small_int(cursor->to),
                             cursor->captures.get(), address(cursor->layout)});
}

Value partial_match(const Operands& in) {
  return make_match(in[0].as<Match>(), in[1].as_small_int(), in[2].as_small_int(), in[3], in.datum<CaptureLayout>());
}

Value keep_made(const Operands& in) {
  static const CaptureSite site{.mark = CaptureSite::Mark::Made};
  const Match* partial = try_as<Match>(in[0]);
  if (partial == nullptr || !partial->made) return in[1];
  return regex::make_record({in[1], address(&site), kNone, kNone, partial->made.get(), kNone});
}

Value back_reference(const Operands& in) {
  const auto* pattern = in.datum<Pattern>();
  auto* subject = in[0].as<Str>();
  const int slot = pattern->layout->find(pattern->names[0]->str);
  // Of a repeated capture, it means all the latest ones that touch.
  int64_t from = kNoMatch;
  int64_t to = kNoMatch;
  for (const auto* record = in[2].as<CaptureRecord>(); record != nullptr; record = record->earlier.get()) {
    if (std::ranges::count(record->site->slots, slot) == 0) continue;
    if (to != kNoMatch && record->to != from) break;
    if (to == kNoMatch) to = record->to;
    from = record->from;
    if (!pattern->layout->slots[slot].is_list) break;
  }
  if (to == kNoMatch) return Value::small_int(kNoMatch);
  return Value::small_int(
      match_text(subject, in[1].as_small_int(), substring(subject, from, to - from), pattern->leniency));
}

Value rank_alternatives(const Operands& in) {
  auto* site = in.datum<AlternationSite>();
  return site->automata.rank(in[0].as<Match>(), in[1].as_small_int(), [&] {
    std::vector<Automaton::Alternative> alternatives;
    alternatives.reserve(site->pattern->kids.size());
    for (const Pattern* kid : site->pattern->kids) {
      alternatives.push_back({kid, Value::small_int(std::ssize(alternatives))});
    }
    return alternatives;
  });
}

Value repeat_bound(const Operands& in) {
  const bool wants_max = in.mode != 0;
  const auto* range = try_as<Range>(in[0]);
  const Value end = range == nullptr ? in[0] : wants_max ? range->max.get() : range->min.get();
  const double number = has_core_shape(end, CoreType::Whatever) ? INFINITY : to_double(to_numeric(end));
  const bool is_excluded = range != nullptr && (wants_max ? range->excludes_max() : range->excludes_min());
  const double bound = std::trunc(number) + (!is_excluded ? 0 : wants_max ? -1 : 1);
  if (std::isnan(bound) || (!wants_max && bound == INFINITY)) {
    const char* fault = std::isnan(bound) ? "non-numeric" : "inf";
    throw_typed("X::Syntax::Regex::QuantifierValue", {{fault, make_bool(true)}});
  }
  return Value::small_int(static_cast<int64_t>(std::clamp<double>(bound, 0, Pattern::kUnbounded)));
}

}  // namespace katachi::ops
