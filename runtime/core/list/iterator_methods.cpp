// The Iterator role, as Raku code calls it. Roast: S07-iterators/range-iterator.t, S32-list/iterator.t
#include "runtime/core/list/operands.h"

namespace katachi {
namespace {

Value pull_one(Iterator* self, Want want) {
  const Value item = self->pull(want == Want::Place ? want : Want::Value);
  return item.is_end() ? iteration_end() : item;
}

[[noreturn]] bool refuse_to_guess(Iterator* /*self*/, Callee method) {
  throw_not_implemented(fmt::format(".{} of a built-in iterator", method.code->info->name->text));
}

bool is_core_lazy(Iterator* self) { return self->is_lazy(); }

constexpr Row kCoreMethods[] = {
    {"pull-one", "(Iterator:D:)", native<pull_one>},
    {"is-lazy", "(Iterator:D:)", native<is_core_lazy>},
    {"is-deterministic", "(Iterator:D:)", native<refuse_to_guess>},
    {"is-monotonically-increasing", "(Iterator:D:)", native<refuse_to_guess>},
};
const MethodTable kCoreTable{CoreType::CoreIterator, kCoreMethods};

Value push_exactly(Value self, Value target, int64_t count) {
  Iterator* items = as_iterator(self);
  for (int64_t pushed = 0; pushed < count; ++pushed) {
    const Value item = items->pull(Want::Value);
    if (item.is_end()) return iteration_end();
    call_method("push"_sym, {target, is_a(target, CoreType::IterationBuffer) ? item : item.item()}, Want::Sink);
  }
  return make_int(count);
}

Value push_all(Value self, Value target) { return push_exactly(self, target, INT64_MAX); }
Value push_until_lazy(Value self, Value target) {
  return as_iterator(self)->is_lazy() ? make_int(0) : push_all(self, target);
}

Value sink_all(Value self) {
  if (auto* core = try_as<Iterator>(self)) {
    core->sink_all();
  } else {
    for_each_value(as_iterator(self), [](Value /*item*/) {});
  }
  return iteration_end();
}

int64_t skip_at_least(Value self, int64_t count) {
  Iterator* items = as_iterator(self);
  while (count > 0 && !items->pull(Want::Sink).is_end()) --count;
  return count > 0 ? 0 : 1;
}

int64_t skip_one(Value self) { return as_iterator(self)->pull(Want::Value).is_end() ? 0 : 1; }

Value skip_then_pull(Value self, int64_t count) {
  return skip_at_least(self, count) != 0 ? call_method("pull-one"_sym, {self}) : iteration_end();
}

bool is_never(Value /*self*/) { return false; }
bool is_always(Value /*self*/) { return true; }

constexpr Row kMethods[] = {
    {"push-exactly", "(Iterator:D: $target, Int:D $count)", native<push_exactly>},
    {"push-at-least", "(Iterator:D: $target, Int:D $count)", native<push_exactly>},
    {"push-all", "(Iterator:D: $target)", native<push_all>},
    {"push-until-lazy", "(Iterator:D: $target)", native<push_until_lazy>},
    {"sink-all", "(Iterator:D:)", native<sink_all>},
    {"skip-one", "(Iterator:D:)", native<skip_one>},
    {"skip-at-least", "(Iterator:D: Int:D $count)", native<skip_at_least>},
    {"skip-at-least-pull-one", "(Iterator:D: Int:D $count)", native<skip_then_pull>},
    {"is-lazy", "(Iterator:D:)", native<is_never>},
    {"is-monotonically-increasing", "(Iterator:D:)", native<is_never>},
    {"is-deterministic", "(Iterator:D:)", native<is_always>},
};
const MethodTable kMethodTable{CoreType::Iterator, kMethods};

bool has_more(Value self) { return truthy(call_method("count-only"_sym, {self})); }

constexpr Row kPredictiveMethods[] = {{"bool-only", "(PredictiveIterator:D:)", native<has_more>}};
const MethodTable kPredictiveTable{CoreType::PredictiveIterator, kPredictiveMethods};

}  // namespace
}  // namespace katachi
