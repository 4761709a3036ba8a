// map, grep and first. Roast: S32-list/map.t, grep.t, first.t
#include "runtime/core/list/map.h"

#include "runtime/core/list/operands.h"
#include "runtime/core/list/report.h"
#include "runtime/heap/stack.h"

namespace katachi {
namespace {

// An iterator that calls a block for its source's items, as a loop does.
struct Looper : Adapter {
  HeapValue block;
  Field<Code> code;  // the block, if it is a Code
  Count arity;
  Count wants_places;
  Count has_phasers;
  Field<List> last_items;  // for its LAST phasers; null before the first call, and after they have run

  void start(Value callable) {
    block.set(this, callable);
    code.set(this, try_as<Code>(callable));
    const uint32_t count = count_of(callable);
    arity = count == 0 || count == Signature::kUnbounded ? 1 : count;
    has_phasers = code && code->info->has_loop_phasers ? 1 : 0;
    wants_places = want_for_calls(callable) == Want::Place ? 1 : 0;
  }

  Want want_of_source() const { return wants_places != 0 ? Want::Place : Want::Value; }

  // Gives a hole for `next` and Value::end() for `last`.
  [[gnu::always_inline]] Value run(const Value* items, size_t count, Want want) {
    if (has_phasers != 0) [[unlikely]] {
      return run_with_phasers({items, count}, want);
    }
    const Value result = code ? code->enter(items, call_shape(count), flags_for(want))
                              : try_call(block.get(), {items, call_shape(count)}, flags_for(want));
    return result.is_unwinding() ? after_unwind({items, count}, want) : result;
  }

  [[gnu::noinline]] Value run_with_phasers(std::span<const Value> items, Want want) {
    const CallFlags flags = flags_for(want) | (last_items ? 0 : kFirstIteration);
    last_items.set(this, make_list(items));
    const Value result = code->enter(items.data(), call_shape(items.size()), flags);
    return result.is_unwinding() ? after_unwind(items, want) : result;
  }

  Value finish() {
    if (const List* items = last_items.get()) {
      last_items.set(this, nullptr);
      or_throw(code->enter(items->elements, call_shape(items->size), flags_for(Want::Sink) | kAfterLastIteration));
    }
    return Value::end();
  }

  [[gnu::noinline]] Value after_unwind(std::span<const Value> items, Want want) {
    const Value result = unwinding_for(UnwindKind::Redo) ? call_as_loop_body(block.get(), items, want) : loop_exit();
    if (result.is_end()) source.set(this, iterate_list(empty_slip()));
    return result;
  }

  // Takes as many items as the block has parameters, or what is left.
  bool pull_group(ValueList& items, Want want) const {
    for (Value item; std::ssize(items) < arity && !(item = source->pull(want)).is_end();) items.push_back(item);
    return !items.empty();
  }
};

struct Mapper : Looper {
  Field<Iterator> slipped;

  Value next_result(Want want) {
    const Want of_source = want_of_source();
    if (arity == 1) [[likely]] {
      const Value item = source->pull(of_source);
      return item.is_end() ? item : run(&item, 1, want);
    }
    ValueList items;
    return pull_group(items, of_source) ? run(items.data(), items.size(), want) : Value::end();
  }

  Value pull(Want want) {
    check_stack_depth();
    if (want == Want::Sink) want = Want::Value;
    while (true) {
      if (slipped) [[unlikely]] {
        if (const Value item = slipped->pull(want); !item.is_end()) return item;
        slipped.set(this, nullptr);
      }
      const Value result = next_result(want);
      if (List* slip = as_slip(result)) [[unlikely]] {
        slipped.set(this, iterate_list(slip));
      } else if (!result.is_marker()) {
        return result;
      } else if (result.is_end()) {
        return finish();
      }
    }
  }
};

struct Grepper : Looper {
  Count position;
  Count report;
  HeapValue pending;  // the value that follows a key, or a hole

  Value test(const Value* items, size_t count) {
    if (!code || code->info->type == CoreType::Regex) return make_bool(smartmatch(items[0], block.get()));
    return run(items, count, Want::Value);
  }

  Value pull(Want want) {
    check_stack_depth();
    if (const Value value = pending.get(); !value.is_hole()) {
      pending.set(this, Value::hole());
      return value;
    }
    const Want of_source = want == Want::Place ? want : want_of_source();
    while (true) {
      Value item = Value::end();
      Value verdict = Value::end();
      if (arity == 1) [[likely]] {
        item = source->pull(of_source);
        if (!item.is_end()) verdict = test(&item, 1);
      } else if (ValueList items; pull_group(items, of_source)) {
        verdict = test(items.data(), items.size());
        item = make_list(items);
      }
      if (verdict.is_end()) return finish();
      position += 1;
      if (verdict != make_bool(true) && (verdict == make_bool(false) || verdict.is_hole() || !truthy(verdict)))
        continue;
      if (want != Want::Place) item = fetch(item);
      const auto kind = static_cast<Report>(int64_t{report});
      if (kind == Report::Value) return item;
      if (kind == Report::KeyValue) pending.set(this, item);
      return reported(kind == Report::KeyValue ? Report::Key : kind, make_int(position - 1), item);
    }
  }
};

Value bool_matcher_error(const char* routine) {
  return make_exception("X::Match::Bool", {{"type", make_str(routine)}});
}

Seq* map(Value self, Value block) {
  if (repr_of(block) != Repr::Code && !is_a(block, CoreType::Callable)) {
    throw_typed("X::Cannot::Map",
                {{"what", type_of(self)->name->str}, {"using", make_str("a " + type_of(block)->name->text)}});
  }
  return make_seq(map_iterator(iterator_of(self), block));
}

Seq* flat_map(Value self, Value block) { return make_seq(flatten(map_iterator(iterator_of(self), block))); }

Seq* grep(Value self, Value test, Arguments arguments) {
  if (has_core_shape(test, CoreType::Bool)) throw_exception(bool_matcher_error(".grep"));
  const Report report = report_for_search(arguments, "grep");
  auto* grepper = make_adapter<Grepper>(iterator_of(self));
  grepper->start(test);
  grepper->report = static_cast<int64_t>(report);
  grepper->pending.set(grepper, Value::hole());
  return make_seq(grepper);
}

Value first(Value self, std::optional<Value> test, Want want, Arguments arguments) {
  const Report report = report_for_search(arguments, "first", {"end"_sym});
  const bool from_end = adverb_value(arguments, "end"_sym).value_or(false);
  if (test && has_core_shape(*test, CoreType::Bool)) return make_failure(bool_matcher_error(".first"));
  const auto* code = test ? try_as<Code>(*test) : nullptr;
  if (code != nullptr && code->info->type == CoreType::Regex) code = nullptr;
  if (want != Want::Place) want = test ? want_for_calls(*test) : Want::Value;
  const auto passes = [&](Value item) {
    return !test || (code != nullptr ? truthy(call(*test, {item})) : smartmatch(item, *test));
  };
  Iterator* items = iterator_of(self);
  if (from_end) {
    require_finite(items, "first(:end)");
    List* list = as_plain_list(self) ? as_plain_list(self) : collect(items, want);
    for (int64_t i = finite_size(list, "first(:end)") - 1; i >= 0; --i) {
      if (const Value item = element_at(list, i, want); passes(item)) return reported(report, make_int(i), item);
    }
    return nil();
  }
  int64_t index = 0;
  for (Value item; !(item = items->pull(want)).is_end(); ++index) {
    if (passes(item)) return reported(report, make_int(index), item);
  }
  return nil();
}

constexpr Row kMethods[] = {
    {"map", "(Any: $block)", native<map>},
    {"flatmap", "(Any: &block)", native<flat_map>},
    {"grep", "(Any: Mu $test, *%)", native<grep>},
    {"first", "(Any: Mu $test?, *%)", native<first>},
};
const MethodTable kMethodTable{CoreType::Any, kMethods};

constexpr Row kSubs[] = {
    {"map", "(&block, |)", forward_operands_after_first},
    {"grep", "(Mu $test, |)", forward_operands_after_first},
    {"first", "(Mu $test, |)", forward_operands_after_first},
};
const SubTable kSubTable{kSubs};

}  // namespace

Value loop_exit() {
  if (unwinding_for(UnwindKind::Next)) return Value::hole();
  if (unwinding_for(UnwindKind::Last)) return Value::end();
  throw Unwinding{};
}

Value call_as_loop_body(Value body, std::span<const Value> arguments, Want want) {
  while (true) {
    auto* code = try_as<Code>(body);
    const CallShape* shape = call_shape(arguments.size());
    const Value result = code ? code->enter(arguments.data(), shape, flags_for(want))
                              : try_call(body, {arguments.data(), shape}, flags_for(want));
    if (!result.is_unwinding()) return result;
    if (!unwinding_for(UnwindKind::Redo)) return loop_exit();
  }
}

Iterator* map_iterator(Iterator* source, Value block) {
  auto* mapper = make_adapter<Mapper>(source);
  mapper->start(block);
  return mapper;
}

}  // namespace katachi
