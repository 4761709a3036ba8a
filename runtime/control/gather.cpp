// gather and take. One that is drained at once runs on its consumer's stack; any other is a coroutine.
// Roast: S04-statements/gather.t
#include <utility>

#include "runtime/control/coroutine.h"
#include "runtime/control/errors.h"
#include "runtime/core/list/elements.h"
#include "runtime/core/list/seq.h"
#include "runtime/dispatch/call.h"
#include "runtime/dispatch/native.h"

namespace katachi {
namespace {

struct Gather;

// Kept alive by the frame of the call that runs it.
Gather* innermost_gather = nullptr;

struct Gather : Iterator {
  enum class State : uint8_t { Fresh, Suspended, Running, Finished };

  HeapValue block;
  Field<Coroutine> coroutine;
  Field<List> target;       // while it is being drained
  Field<Iterator> slipped;  // what is left of a Slip that was taken
  HeapValue taken;
  Count state;
  Count is_drained;

  bool is(State wanted) const { return state == static_cast<int64_t>(wanted); }
  void become(State next) { state = static_cast<int64_t>(next); }

  void run() {
    if (is(State::Running)) throw_message("A gather cannot ask for its own next value");
    const bool needs_no_fiber = is(State::Fresh) && is_drained != 0;
    if (is(State::Fresh) && !needs_no_fiber) coroutine.set(this, Coroutine::make(block.get()));
    become(State::Running);
    Gather* const outer = std::exchange(innermost_gather, this);
    const Value outcome = or_marker([&] {
      if (needs_no_fiber) {
        sink(call(block.get(), {}, Want::Sink));
      } else {
        coroutine->resume();
      }
      return nil();
    });
    innermost_gather = outer;
    become(needs_no_fiber || coroutine->is_finished() ? State::Finished : State::Suspended);
    or_throw(outcome);
  }

  Value pull(Want want) {
    while (true) {
      if (slipped) {
        if (const Value item = slipped->pull(want); !item.is_end()) return item;
        slipped.set(this, nullptr);
      }
      if (!is(State::Finished)) run();
      if (is(State::Finished)) return Value::end();
      List* slip = as_slip(taken.get());
      if (slip == nullptr) return want == Want::Place ? taken.get() : fetch(taken.get());
      slipped.set(this, iterate_list(slip));
    }
  }

  void push_all(List* list, Want want) {
    if (slipped) slipped->push_all(list, want);
    slipped.set(this, nullptr);
    target.set(this, list);
    taken.set(this, make_bool(want == Want::Place));
    sink_all();
  }

  void sink_all() {
    is_drained = 1;
    if (!is(State::Finished)) run();
  }

  void receive(Value item) {
    if (is_drained == 0) {
      taken.set(this, item);
      coroutine->suspend();
    } else if (target) {
      append_slipping(target.get(), taken.get() == make_bool(true) ? item : fetch(item));
    }
  }
};

Seq* gather(Value block) {
  auto* iterator = make_iterator<Gather>();
  iterator->block.set(iterator, block);
  return make_seq(iterator);
}

Value give(Value item) {
  if (innermost_gather == nullptr) {
    if (has_control_handlers()) or_throw(offer_to_control_handlers(make_exception("CX::Take")));
    throw_typed("X::ControlFlow", {{"illegal", make_str("take")}, {"enclosing", make_str("gather")}});
  }
  innermost_gather->receive(item);
  return item;
}

Value take_one(Raw item) { return give(fetch(item.value)); }

Value take_several(Arguments arguments) {
  if (!arguments.shape->names.empty()) throw_message("take does not accept named arguments; parenthesise the Pair");
  if (arguments.shape->positional == 0) throw_message("take without parameters doesn't make sense");
  ValueList items;
  for (const Value item : arguments.positional()) items.push_back(fetch(item));
  return give(items.size() == 1 ? items[0] : Value(make_list_slipping(items)));
}

Value take_places(Arguments arguments) {
  const std::span<const Value> places = arguments.positional();
  return give(places.size() == 1 ? places[0] : Value(make_list_slipping(places)));
}

Value take_place(Raw /*first*/, Arguments arguments) { return take_places(arguments); }

// Most takes have one argument, which needs no binding.
Value take(Code* code, const Value* arguments, const CallShape* shape, CallFlags flags) {
  if (shape != call_shape(1)) return native<take_several>(code, arguments, shape, flags);
  const Value result = or_marker([&] { return take_one({arguments[0]}); });
  // What was taken is for the consumer, so it is not sunk here.
  return want_of(flags) == Want::Sink && !result.is_unwinding() ? nil() : result;
}

constexpr Row kSubs[] = {
    {"GATHER", "(&block)", native<gather>},
    {"take", "(|)", take},
    {"take-rw", "(Mu \\first, |)", native<take_place>},
};
const SubTable kSubTable{kSubs};

constexpr Row kMethods[] = {{"take", "(Mu:)", take}};
const MethodTable kMethodTable{CoreType::Mu, kMethods};

}  // namespace
}  // namespace katachi
