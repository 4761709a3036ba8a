// The xx operator. Roast: S03-operators/repeat.t
#include "runtime/core/list/repeat.h"

#include <algorithm>

#include "runtime/core/list/operands.h"
#include "runtime/core/num/integer.h"

namespace katachi {
namespace {

// A Seq could be read only once, however many times it was repeated.
Value repeatable(Value value) {
  auto* seq = try_as<Seq>(value);
  return seq ? Value(cache_of(seq, Want::Value)) : value;
}

struct Repetition : Iterator {
  Count remaining;

  bool take_one() {
    if (remaining <= 0) return false;
    if (remaining != kEndless) remaining -= 1;
    return true;
  }
  bool is_lazy() const { return remaining == kEndless; }
};

struct RepeatedValue : Repetition {
  HeapValue value;

  Value pull(Want /*want*/) { return take_one() ? value.get() : Value::end(); }
  void push_all(List* target, Want /*want*/) {
    if (remaining == 0) return;
    reserve_elements(target, remaining);
    ValueBuffer* storage = target->storage.get();
    storage->fill(target->elements + target->size - storage->data(), remaining, value.get());
    target->size += remaining;
    remaining = 0;
  }
  void sink_all() { remaining = 0; }
  int64_t count_only() const { return is_lazy() ? -1 : int64_t{remaining}; }
};

// For a thunk, or a Slip, either of which may give any number of elements each time.
struct RepeatedExpression : Repetition {
  HeapValue expression;
  Count is_thunk;
  Field<Iterator> slipped;

  Value pull(Want /*want*/) {
    while (true) {
      if (slipped) {
        if (const Value item = slipped->pull(Want::Value); !item.is_end()) return item;
        slipped.set(this, nullptr);
      }
      if (!take_one()) return Value::end();
      Value value = expression.get();
      if (is_thunk != 0)
        value = repeatable(or_throw(value.as<Code>()->enter(nullptr, call_shape(0), flags_for(Want::Value))));
      List* slip = as_slip(value);
      if (slip == nullptr) return value;
      // Otherwise it would look for its next element for ever.
      if (is_lazy() && !reify_up_to(slip, 1)) return nil();
      slipped.set(this, iterate_list(slip));
    }
  }
};

// Called as a routine, it takes code as the thunk that the operator would have made.
Value repeat_operand(std::optional<Value> item, std::optional<Value> count, Arguments arguments) {
  if (!item) return failure_saying("No zero-arg meaning for infix:<xx>");
  const bool is_thunk = repr_of(*item) == Repr::Code;
  return count ? repeat(is_thunk ? *item : arguments.values[0], is_thunk, *count) : *item;
}

constexpr Row kSubs[] = {{"infix:<xx>", "(Mu $item?, $count?)", native<repeat_operand>}};
const SubTable kSubTable{kSubs};

}  // namespace

Value repeat(Value item_or_thunk, bool is_thunk, Value count) {
  const int64_t given = count_argument(count);
  // That throws for -Inf.
  if (given == -kEndless) to_int(count);
  const int64_t times = std::max<int64_t>(0, given);
  const Value item = is_thunk ? item_or_thunk : repeatable(fetch(item_or_thunk));
  if (!is_thunk && as_slip(item) == nullptr) {
    auto* repeated = make_iterator<RepeatedValue>();
    repeated->remaining = times;
    repeated->value.set(repeated, item);
    return make_seq(repeated);
  }
  auto* repeated = make_iterator<RepeatedExpression>();
  repeated->remaining = times;
  repeated->expression.set(repeated, item);
  repeated->is_thunk = is_thunk ? 1 : 0;
  // Only an endless repetition puts its thunk off, since the thunk's variables may be about to change.
  return repeated->is_lazy() ? make_seq(repeated) : make_seq_of(collect(repeated));
}

}  // namespace katachi
