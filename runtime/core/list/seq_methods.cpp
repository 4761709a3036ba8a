// Making a Seq, and using it up. Roast: S32-list/seq.t
#include "runtime/core/list/map.h"
#include "runtime/core/list/operands.h"

namespace katachi {
namespace {

// Without an iterator it is already consumed.
Seq* new_seq(Value type, std::optional<Value> iterator, Arguments arguments) {
  auto* seq = new_instance<Seq>(type, arguments);
  if (iterator) seq->iterator.set(seq, as_iterator(*iterator));
  return seq;
}

struct Loop : Iterator {
  HeapValue body;       // a hole once the loop has ended
  HeapValue condition;  // or a hole
  HeapValue afterwards;
  Field<Iterator> slipped;
  Count skips_test;
  Count has_begun;

  Value run_once() {
    if (has_begun != 0 && !afterwards.get().is_hole()) call(afterwards.get(), {}, Want::Sink);
    const bool tests = !condition.get().is_hole() && (has_begun != 0 || skips_test == 0);
    has_begun = 1;
    if (tests && !truthy(call(condition.get(), {}))) return Value::end();
    return call_as_loop_body(body.get(), {}, Want::Value);
  }

  Value pull(Want want) {
    while (!body.get().is_hole()) {
      if (const Value item = slipped ? slipped->pull(want) : Value::end(); !item.is_end()) return item;
      const Value result = run_once();
      List* slip = as_slip(result);
      slipped.set(this, slip ? iterate_list(slip) : nullptr);
      if (result.is_end()) body.set(this, Value::hole());
      if (slip == nullptr && !result.is_marker()) return result;
    }
    return Value::end();
  }
  bool is_lazy() const { return condition.get().is_hole(); }
};

Seq* from_loop(Value /*type*/, Value body, std::optional<Value> condition, std::optional<Value> afterwards,
               bool repeats) {
  auto* loop = make_iterator<Loop>();
  loop->body.set(loop, body);
  loop->condition.set(loop, condition.value_or(Value::hole()));
  loop->afterwards.set(loop, afterwards.value_or(Value::hole()));
  loop->skips_test = repeats ? 1 : 0;
  return make_seq(loop);
}

List* cache(Seq* self) { return cache_of(self, Want::Place); }
bool is_seq_lazy(Seq* self) { return (self->iterator ? self->iterator.get() : consume(self))->is_lazy(); }

void sink_seq(Seq* self) {
  if (self->iterator) consume(self)->sink_all();
}

List* list_from_iterator(Value self) { return make_list_from(iterator_of(self)); }

constexpr Row kFailoverMethods[] = {{"list", "(PositionalBindFailover:D:)", native<list_from_iterator>}};
const MethodTable kFailoverTable{CoreType::PositionalBindFailover, kFailoverMethods};

constexpr Row kSeqMethods[] = {
    {"new", "(Seq: Iterator:D $iterator?)", native<new_seq>},
    {"from-loop", "(Seq: &body, &condition?, &afterwards?, :$repeat)", native<from_loop>},
    {"iterator", "(Seq:D:)", native<consume>},
    {"list", "(Seq:D:)", native<cache>},
    {"is-lazy", "(Seq:D:)", native<is_seq_lazy>},
    {"sink", "(Seq:D:)", native<sink_seq>},
};
const MethodTable kSeqTable{CoreType::Seq, kSeqMethods};

}  // namespace
}  // namespace katachi
