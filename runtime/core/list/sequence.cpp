// The sequence operator. Roast: S03-sequence/basic.t, S03-sequence/nonnumeric.t
#include <algorithm>

#include "runtime/core/any/compare.h"
#include "runtime/core/any/failure.h"
#include "runtime/core/list/operands.h"
#include "runtime/core/list/range.h"
#include "runtime/core/num/arithmetic.h"
#include "runtime/core/num/step.h"

namespace katachi {
namespace {

enum class Rule : uint8_t { Code, Add, Multiply, Successor, Predecessor, Constant, CodePoints, Unknown };

// A rule is deduced from so many of the last seeds.
constexpr int64_t kDecidingSeeds = 3;

bool is_number(Value value) { return !is_type_object(value) && is_a(value, CoreType::Numeric); }
bool is_real(Value value) { return !is_type_object(value) && is_a(value, CoreType::Real); }
bool is_text(Value value) { return has_core_shape(value, CoreType::Str); }
int sign_of(Value number) { return compare_values(number, Value::small_int(0)); }

struct Sequence : Iterator {
  Field<Iterator> seeds;    // null once the rule is known
  Field<List> held;         // seeds that have been read and not yet given
  Field<Iterator> pending;  // the last seeds, or a Slip that the code gave
  Field<List> history;
  HeapValue operand;   // the code, difference or ratio
  HeapValue endpoint;  // a hole if there is none
  Count rule_index;
  Count history_limit;
  Count direction;  // in which a value may overshoot the endpoint; 0 if only a match ends the sequence
  Count excludes_end;
  Count has_ended;

  Rule rule() const { return static_cast<Rule>(int64_t{rule_index}); }
  void set_rule(Rule rule, Value value, int towards) {
    rule_index = static_cast<int64_t>(rule);
    operand.set(this, value);
    direction = towards;
  }

  void deduce_from_numbers(std::span<const Value> last) {
    const int is_bounded = !endpoint.get().is_hole() && is_real(endpoint.get()) ? 1 : 0;
    const Value difference = subtract_numbers(last[1], last[0]);
    if (last.size() == 2 || numbers_equal(difference, subtract_numbers(last[2], last[1]))) {
      return set_rule(Rule::Add, difference, is_real(difference) ? sign_of(difference) * is_bounded : 0);
    }
    Value ratio = std::ranges::all_of(last, truthy) ? divide_numbers(last[1], last[0]) : Value::hole();
    if (ratio.is_hole() || !numbers_equal(ratio, divide_numbers(last[2], last[1]))) {
      return set_rule(Rule::Unknown, join_strings(","_sym->str, last), 0);
    }
    const auto* fraction = try_as<Rat>(ratio);
    if (fraction != nullptr && fraction->denominator.get() == make_int(1)) ratio = fraction->numerator.get();
    if (!is_real(ratio)) return set_rule(Rule::Multiply, ratio, 0);
    const int growth = compare_values(absolute_value(ratio), make_int(1));
    set_rule(Rule::Multiply, ratio, growth * (sign_of(ratio) < 0 ? 1 : sign_of(last[0])) * is_bounded);
  }

  void deduce(std::span<const Value> last) {
    if (last.size() > 1 && std::ranges::all_of(last, is_number)) return deduce_from_numbers(last);
    const Value end = endpoint.get();
    const int step = last.size() > 1 ? compare_values(last.back(), last[last.size() - 2]) : 1;
    if (step == 0) return set_rule(Rule::Constant, nil(), 0);
    if (end.is_hole() || is_type_object(end) || repr_of(end) == Repr::Code || repr_of(end) == Repr::Junction) {
      return set_rule(step < 0 ? Rule::Predecessor : Rule::Successor, nil(), 0);
    }
    if (is_text(last.back()) && is_text(end) && last.back().as<Str>()->size() == end.as<Str>()->size() &&
        (last.size() == 1 || end.as<Str>()->size() == 1)) {
      Iterator* strings = iterate_strings(last.back().as<Str>(), end.as<Str>());
      strings->pull(Want::Sink);
      return set_rule(Rule::CodePoints, strings, 0);
    }
    const bool descends = compare_values(last.back(), end) > 0;
    set_rule(descends ? Rule::Predecessor : Rule::Successor, nil(), descends ? -1 : 1);
  }

  // Reads seeds until one is known not to decide the rule, or until the rule is known. If code says where to end,
  // nothing can overshoot, so it reads no further than it must: `@primes ...^ * > $limit` may be part of @primes.
  void read_seeds() {
    const bool reads_ahead = endpoint.get().is_hole() || repr_of(endpoint.get()) != Repr::Code;
    while (held->size <= (reads_ahead ? kDecidingSeeds : 0)) {
      const Value item = seeds->pull(Want::Value);
      if (!item.is_end() && repr_of(item) != Repr::Code) {
        append_element(held.get(), item);
        continue;
      }
      seeds.set(this, nullptr);
      pending.set(this, iterate_list(held.get()));
      if (!item.is_end()) {
        history_limit = std::max<int64_t>(history_limit, count_of(item));
        return set_rule(Rule::Code, item.bare(), 0);
      }
      if (!reads_ahead && history->size != 0) {
        return deduce(history->reified().last(std::min<int64_t>(history->size, kDecidingSeeds)));
      }
      if (held->size != 0) {
        deduce(held->reified());
        // The rule gives the later seeds again, which makes them the same type as what follows.
        if (rule() == Rule::Add || rule() == Rule::Multiply) replace_elements(held.get(), 1, held->size - 1, {});
        return;
      }
      throw_typed("X::Cannot::Empty", {{"action", make_str("get sequence start value")}, {"what", "list"_sym->str}});
    }
  }

  Value call_with_history(Value code) const {
    const auto recent = history->reified().last(std::min<int64_t>(count_of(code), history->size));
    return code.as<Code>()->enter(recent.data(), call_shape(recent.size()), flags_for(Want::Value));
  }

  Value generate() const {
    const Value last = history->size == 0 ? nil() : history->reified().back();
    switch (rule()) {
      case Rule::Add: return add_values(last, operand.get());
      case Rule::Multiply: return multiply_numbers(last, operand.get());
      case Rule::Successor: return increment(last);
      case Rule::Predecessor: return throw_if_failure(decrement(last));
      case Rule::Constant: return last;
      case Rule::CodePoints: return operand.get().as<Iterator>()->pull(Want::Value);
      case Rule::Unknown: throw_typed("X::Sequence::Deduction", {{"from", operand.get()}});
      case Rule::Code: break;
    }
    const Value result = call_with_history(operand.get());
    return result.is_unwinding() && unwinding_for(UnwindKind::Last) ? Value::end() : or_throw(result);
  }

  Value next_value() {
    if (seeds) read_seeds();
    if (seeds) {
      const Value seed = held->elements[0];
      replace_elements(held.get(), 0, 1, {});
      return seed;
    }
    while (true) {
      if (const Value item = pending ? pending->pull(Want::Value) : Value::end(); !item.is_end()) return item;
      pending.set(this, nullptr);
      const Value value = generate();
      List* slip = as_slip(value);
      if (slip == nullptr) return value;
      pending.set(this, iterate_list(slip));
    }
  }

  bool overshoots(Value value) const {
    const Value end = endpoint.get();
    if (direction == 0 || (pending && rule() != Rule::Add && rule() != Rule::Multiply)) return false;
    if (direction > 0 && is_text(value) && is_text(end) && value.as<Str>()->size() > end.as<Str>()->size()) return true;
    if (rule() != Rule::Multiply || sign_of(operand.get()) > 0) return compare_values(value, end) * direction > 0;
    // With alternating signs, only a step that leaps over the endpoint's magnitude ends it.
    const auto beyond = [&](Value one) { return compare_values(absolute_value(one), absolute_value(end)) * direction; };
    return history->size != 0 && beyond(history->reified().back()) < 0 && beyond(value) > 0;
  }

  bool is_endpoint(Value value) const {
    const auto* code = try_as<Code>(endpoint.get());
    if (code == nullptr || code->info->type == CoreType::Regex) {
      return !endpoint.get().is_hole() && smartmatch(value, endpoint.get());
    }
    return history->size >= code->info->signature->min_positional && truthy(or_throw(call_with_history(code)));
  }

  Value pull(Want /*want*/) {
    if (has_ended != 0) return Value::end();
    const Value value = next_value();
    if (value.is_end() || overshoots(value)) return finish(Value::end());
    // How much history the code needs is not known until the seeds have been read.
    if (!seeds && history->size >= history_limit * 2 + kDecidingSeeds) {
      replace_elements(history.get(), 0, history->size - history_limit, {});
    }
    append_element(history.get(), value);
    return is_endpoint(value) ? finish(excludes_end != 0 ? Value::end() : value) : value;
  }

  Value finish(Value result) {
    has_ended = 1;
    return result;
  }

  bool is_lazy() const { return endpoint.get().is_hole(); }
};

Iterator* segment(Value left, Value endpoint, bool excludes_end) {
  auto* sequence = make_iterator<Sequence>();
  const bool is_endless =
      has_core_shape(endpoint, CoreType::Whatever) || (is_infinity(endpoint) && to_double(endpoint) > 0);
  sequence->endpoint.set(sequence, is_endless ? Value::hole() : endpoint);
  sequence->excludes_end = excludes_end ? 1 : 0;
  sequence->history.set(sequence, make_list({}));
  sequence->history_limit = std::max(1U, count_of(endpoint));
  sequence->held.set(sequence, make_list({}));
  sequence->seeds.set(sequence, iterator_of(left));
  sequence->read_seeds();
  return sequence;
}

// In `a ... b ... c` the middle list ends one segment and starts the next.
template <bool kExcludesStart, bool kExcludesEnd>
Value sequence(Arguments arguments) {
  const std::span<const Value> operands = operands_of(arguments);
  if (operands.size() < 2) throw_message("The sequence operator needs a start and an end");
  Iterator* all = nullptr;
  Value left = operands[0];
  for (size_t i = 1; i < operands.size(); ++i) {
    const Value operand = decont(operands[i]);
    List* right = elements_of_operand(operand);
    Iterator* rest = iterate_list(right);
    const Value endpoint = rest->pull(Want::Value);
    if (endpoint.is_end()) {
      throw_typed("X::Cannot::Empty", {{"action", make_str("get sequence endpoint")}, {"what", "list"_sym->str}});
    }
    const bool is_last = i + 1 == operands.size();
    Iterator* part = segment(left, endpoint.bare(), kExcludesEnd || !is_last);
    if (is_last && reify_up_to(right, 2)) part = chain(part, rest);
    all = all ? chain(all, part) : part;
    left = right;
  }
  return kExcludesStart ? call_method("skip"_sym, {make_seq(all)}) : make_seq(all);
}

constexpr Row kSubs[] = {
    {"infix:<...>", "(|)", native<sequence<false, false>>}, {"infix:<…>", "(|)", native<sequence<false, false>>},
    {"infix:<...^>", "(|)", native<sequence<false, true>>}, {"infix:<…^>", "(|)", native<sequence<false, true>>},
    {"infix:<^...>", "(|)", native<sequence<true, false>>}, {"infix:<^…>", "(|)", native<sequence<true, false>>},
    {"infix:<^...^>", "(|)", native<sequence<true, true>>}, {"infix:<^…^>", "(|)", native<sequence<true, true>>},
};
const SubTable kSubTable{kSubs};

}  // namespace
}  // namespace katachi
