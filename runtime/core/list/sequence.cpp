// The sequence operator. Roast: S03-sequence/basic.t, S03-sequence/nonnumeric.t
#include <algorithm>

#include "runtime/core/any/compare.h"
#include "runtime/core/list/operands.h"
#include "runtime/core/list/range.h"
#include "runtime/core/num/arithmetic.h"
#include "runtime/core/num/step.h"

namespace katachi {
namespace {

enum class Rule : uint8_t { Code, Add, Multiply, Successor, Predecessor, Unknown };

bool is_number(Value value) { return !is_type_object(value) && is_a(value, CoreType::Numeric); }
bool is_real(Value value) { return !is_type_object(value) && is_a(value, CoreType::Real); }
int sign_of(Value number) { return compare_values(number, Value::small_int(0)); }

struct Sequence : Iterator {
  Field<Iterator> pending;  // the seeds, or a Slip that the code gave
  Field<List> history;
  HeapValue operand;   // the code, difference or ratio
  HeapValue endpoint;  // a hole if there is none
  Count rule_index;
  Count history_limit;
  Count direction;  // in which a value may overshoot the endpoint; 0 if only a match ends the sequence
  Count compares_magnitudes;
  Count excludes_end;
  Count has_ended;

  void set_rule(Rule rule, Value value, int towards) {
    rule_index = static_cast<int64_t>(rule);
    operand.set(this, value);
    direction = towards;
  }

  Value call_with_history(Value code) const {
    const auto recent = history->reified().last(std::min<int64_t>(count_of(code), history->size));
    return try_call(code, {recent.data(), call_shape(recent.size())}, flags_for(Want::Value));
  }

  Value generate() const {
    const Value last = history->size == 0 ? nil() : history->reified().back();
    switch (static_cast<Rule>(int64_t{rule_index})) {
      case Rule::Add: return add_values(last, operand.get());
      case Rule::Multiply: return multiply_numbers(last, operand.get());
      case Rule::Successor: return increment(last);
      case Rule::Predecessor: return decrement(last);
      case Rule::Unknown: throw_typed("X::Sequence::Deduction", {{"from", operand.get()}});
      default: break;
    }
    const Value result = call_with_history(operand.get());
    return result.is_unwinding() && unwinding_for(UnwindKind::Last) ? Value::end() : or_throw(result);
  }

  Value next_value() {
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
    if (direction == 0 || endpoint.get().is_hole()) return false;
    const auto* text = try_as<Str>(value);
    const auto* last_text = try_as<Str>(endpoint.get());
    if (direction > 0 && text != nullptr && last_text != nullptr && !is_real(value) &&
        text->size() > last_text->size()) {
      return true;
    }
    if (compares_magnitudes == 0) return compare_values(value, endpoint.get()) * direction > 0;
    return compare_values(absolute_value(value), absolute_value(endpoint.get())) * direction > 0;
  }

  bool is_endpoint(Value value) const {
    const auto* code = try_as<Code>(endpoint.get());
    if (code == nullptr) return !endpoint.get().is_hole() && smartmatch(value, endpoint.get());
    return history->size >= code->info->signature->min_positional && truthy(or_throw(call_with_history(code)));
  }

  Value pull(Want /*want*/) {
    if (has_ended != 0) return Value::end();
    const Value value = next_value();
    if (value.is_end() || overshoots(value)) return finish(Value::end());
    if (history->size >= history_limit) replace_elements(history.get(), 0, 1, {});
    append_element(history.get(), value);
    return is_endpoint(value) ? finish(excludes_end != 0 ? Value::end() : value) : value;
  }

  Value finish(Value result) {
    has_ended = 1;
    return result;
  }

  bool is_lazy() const { return endpoint.get().is_hole(); }
};

void deduce_from_numbers(Sequence* sequence, std::span<const Value> seeds) {
  const int is_bounded = is_real(sequence->endpoint.get().is_hole() ? nil() : sequence->endpoint.get()) ? 1 : 0;
  const Value difference = subtract_numbers(seeds[1], seeds[0]);
  if (seeds.size() == 2 || numbers_equal(difference, subtract_numbers(seeds[2], seeds[1]))) {
    return sequence->set_rule(Rule::Add, difference, is_real(difference) ? sign_of(difference) * is_bounded : 0);
  }
  if (std::ranges::all_of(seeds, truthy)) {
    Value ratio = divide_numbers(seeds[1], seeds[0]);
    if (numbers_equal(ratio, divide_numbers(seeds[2], seeds[1]))) {
      const auto* fraction = try_as<Rat>(ratio);
      if (fraction != nullptr && fraction->denominator.get() == make_int(1)) ratio = fraction->numerator.get();
      if (!is_real(ratio)) return sequence->set_rule(Rule::Multiply, ratio, 0);
      const bool alternates = sign_of(ratio) < 0;
      sequence->compares_magnitudes = alternates ? 1 : 0;
      const int growth = compare_values(absolute_value(ratio), make_int(1));
      return sequence->set_rule(Rule::Multiply, ratio, growth * (alternates ? 1 : sign_of(seeds[0])) * is_bounded);
    }
  }
  sequence->set_rule(Rule::Unknown, join_strings(","_sym->str, seeds), 0);
}

void deduce(Sequence* sequence, std::span<const Value> seeds) {
  seeds = seeds.last(std::min<size_t>(seeds.size(), 3));
  if (seeds.size() > 1 && std::ranges::all_of(seeds, is_number)) return deduce_from_numbers(sequence, seeds);
  const Value endpoint = sequence->endpoint.get();
  const bool is_bounded = !endpoint.is_hole() && !is_type_object(endpoint) && repr_of(endpoint) != Repr::Code &&
                          repr_of(endpoint) != Repr::Junction;
  int order = is_bounded ? compare_values(seeds.back(), endpoint) : -1;
  if (seeds.size() > 1) order = compare_values(seeds[seeds.size() - 2], seeds.back());
  sequence->set_rule(order > 0 ? Rule::Predecessor : Rule::Successor, nil(), !is_bounded ? 0 : order > 0 ? -1 : 1);
}

Iterator* segment(Value left, Value endpoint, bool excludes_end) {
  List* seeds = make_list({});
  Iterator* given = require_finite(iterator_of(left), "start a sequence with");
  Value code = Value::hole();
  for (Value item; code.is_hole() && !(item = given->pull(Want::Value)).is_end();) {
    if (repr_of(item) == Repr::Code) {
      code = item.bare();
    } else {
      append_element(seeds, item);
    }
  }
  if (seeds->size == 0 && code.is_hole()) {
    throw_typed("X::Cannot::Empty", {{"action", make_str("get sequence start value")}, {"what", "list"_sym->str}});
  }
  auto* sequence = make_iterator<Sequence>();
  const bool is_endless =
      has_core_shape(endpoint, CoreType::Whatever) || (is_infinity(endpoint) && to_double(endpoint) > 0);
  sequence->endpoint.set(sequence, is_endless ? Value::hole() : endpoint);
  sequence->excludes_end = excludes_end ? 1 : 0;
  sequence->history.set(sequence, make_list({}));
  sequence->history_limit = std::max({1U, count_of(endpoint), code.is_hole() ? 1 : count_of(code)});
  sequence->pending.set(sequence, iterate_list(seeds));
  if (!code.is_hole()) {
    sequence->set_rule(Rule::Code, code, 0);
  } else if (seeds->size == 1 && has_core_shape(seeds->elements[0], CoreType::Str) &&
             has_core_shape(endpoint, CoreType::Str) &&
             seeds->elements[0].as<Str>()->size() == endpoint.as<Str>()->size()) {
    sequence->pending.set(sequence, iterate_strings(seeds->elements[0].as<Str>(), endpoint.as<Str>()));
  } else {
    deduce(sequence, seeds->reified());
  }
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
    const Value operand = fetch(operands[i]);
    List* right = is_flattenable(operand) ? to_list(operand) : make_list({&operand, 1});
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
