// The iterators that everything else rests on: over a list, over a user's iterator, flattening and chaining.
#include "runtime/core/list/iterator.h"

#include <algorithm>

#include "runtime/control/errors.h"
#include "runtime/core/any/coerce.h"
#include "runtime/core/list/contents.h"
#include "runtime/core/list/elements.h"
#include "runtime/core/list/operands.h"
#include "runtime/core/list/range.h"
#include "runtime/core/list/seq.h"
#include "runtime/core/num/number.h"
#include "runtime/core/str/str.h"
#include "runtime/dispatch/call.h"
#include "runtime/heap/stack.h"
#include "runtime/object/methods.h"

namespace katachi {
namespace {

struct ListIterator : Iterator {
  ListContents list;
  Count position;

  Value pull(Want want) {
    const int64_t index = position;
    List* source = list.get();
    if (!reify_up_to(source, index + 1)) return Value::end();
    position = index + 1;
    return reified_element(source, index, want);
  }
  void push_all(List* target, Want want) {
    const std::span<const Value> words = list->reified().subspan(std::min<int64_t>(position, list->size));
    reserve_elements(target, words.size());
    const auto is_bare = [](Value word) { return !word.is_hole() && !word.is_container(); };
    if ((want != Want::Place || list->descriptor == nullptr) && target != list.get() &&
        std::ranges::all_of(words, is_bare)) {
      replace_elements(target, target->size, 0, words);
      position += std::ssize(words);
    }
    for (Value item; !(item = pull(want)).is_end();) append_element(target, item);
  }
  void sink_all() {
    reify_up_to(list.get(), INT64_MAX);
    position = list->size;
  }
  int64_t count_only() const { return list->rest ? -1 : std::max<int64_t>(0, list->size - position); }
  bool is_lazy() const { return list->rest && list->rest->is_lazy(); }
};

struct UserIterator : Iterator {
  HeapValue object;

  Value pull(Want want) const {
    if (want == Want::Sink && has_own_method(object.get(), "skip-one"_sym)) {
      return truthy(call_method("skip-one"_sym, {object.get()})) ? nil() : Value::end();
    }
    const Value item = call_method("pull-one"_sym, {object.get()}, want == Want::Place ? want : Want::Value);
    return (is_scalar(item) ? fetch(item) : item).is(iteration_end()) ? Value::end() : item;
  }
  void sink_all() const {
    if (has_own_method(object.get(), "sink-all"_sym))
      return (void)call_method("sink-all"_sym, {object.get()}, Want::Sink);
    while (!pull(Want::Value).is_end()) {
    }
  }
  int64_t count_only() const {
    if (!is_a(object.get(), CoreType::PredictiveIterator)) return -1;
    return to_int64(decont(call_method("count-only"_sym, {object.get()})));
  }
  bool is_lazy() const {
    return find_method(type_of(object.get()), "is-lazy"_sym) != nullptr &&
           truthy(call_method("is-lazy"_sym, {object.get()}));
  }
};

struct Chain : Iterator {
  Field<Iterator> first;  // null once it has ended
  Field<Iterator> second;

  Value pull(Want want) {
    check_stack_depth();
    if (first) {
      if (const Value item = first->pull(want); !item.is_end()) return item;
      first.set(this, nullptr);
    }
    return second->pull(want);
  }
  bool is_lazy() const { return (first && first->is_lazy()) || second->is_lazy(); }
};

// Without consuming it.
bool is_lazy_value(Value value) {
  if (const auto* range = try_as<Range>(value)) return is_infinite(range);
  if (const auto* seq = try_as<Seq>(value); seq != nullptr && seq->iterator) return seq->iterator->is_lazy();
  const auto* list = try_as<List>(value);
  return list != nullptr && list->rest && list->rest->is_lazy();
}

struct Flatten : Adapter {
  Field<Iterator> inner;
  Field<List> outer_list;  // what the source iterates, if that is known
  Count levels;
  Count opens_items;

  Value pull(Want want) {
    check_stack_depth();
    while (true) {
      if (inner) {
        if (const Value item = inner->pull(want); !item.is_end()) return item;
        inner.set(this, nullptr);
      }
      const Value item = source->pull(want);
      if (!is_flattenable(opens_items != 0 && !item.is_end() ? decont(item) : item)) return item;
      // An Array's elements are items, so flattening would leave them as they are.
      Iterator* items = iterator_of(item);
      const bool is_flat = levels == 1 || (opens_items == 0 && has_flag(item, kPlainArray));
      inner.set(this, is_flat ? items : flatten_to_depth(items, levels - 1, opens_items != 0));
    }
  }
  bool is_lazy() const {
    const auto is_lazy_part = [](Value word) { return !word.is_item() && is_lazy_value(word); };
    return source->is_lazy() || (outer_list && std::ranges::any_of(outer_list->reified(), is_lazy_part));
  }
};

const Iterator::Behaviour* list_behaviour = nullptr;

}  // namespace

Iterator* iterate_list(List* list) {
  auto* iterator = make_iterator<ListIterator>();
  list_behaviour = iterator->behaviour;
  iterator->list.set(iterator, list);
  return iterator;
}

Iterator* as_iterator(Value object) {
  object = decont(object);
  if (auto* iterator = try_as<Iterator>(object)) return iterator;
  auto* iterator = make_iterator<UserIterator>();
  iterator->object.set(iterator, object);
  return iterator;
}

Iterator* iterator_of(Value value) {
  value = decont(value);
  if (List* list = as_plain_list(value)) return iterate_list(list);
  if (has_core_shape(value, CoreType::Seq)) return consume(value.as<Seq>());
  if (has_core_shape(value, CoreType::Range)) return iterate_range(value.as<Range>());
  if (has_flag(value, kNotAny)) return iterate_list(make_list({&value, 1}));
  return as_iterator(call_method("iterator"_sym, {value}));
}

bool is_flattenable(Value value) {
  if (value.tag() != Value::kObjectTag) return false;
  switch (repr_of(value)) {
    case Repr::List:
    case Repr::Seq:
    case Repr::Range:
    case Repr::Hash: return true;
    case Repr::Opaque:
    case Repr::Internal: return is_a(value, CoreType::Iterable);
    default: return false;
  }
}

Iterator* iterate_argument(Value value) {
  const bool has_items =
      is_flattenable(value) || (value.tag() == Value::kObjectTag && repr_of(value) == Repr::QuantHash);
  return has_items ? iterator_of(value) : iterate_list(make_list_slipping({&value, 1}));
}

Iterator* iterate_arguments(std::span<const Value> arguments) {
  return arguments.size() == 1 ? iterate_argument(arguments[0]) : iterate_list(make_list_slipping(arguments));
}

Iterator* flatten(Iterator* source) { return flatten_to_depth(source, kEndless, false); }

Iterator* flatten_to_depth(Iterator* source, int64_t levels, bool opens_items) {
  if (levels <= 0) return source;
  auto* flat = make_adapter<Flatten>(source);
  flat->levels = levels;
  flat->opens_items = opens_items ? 1 : 0;
  if (source->behaviour != list_behaviour) return flat;
  List* list = static_cast<ListIterator*>(source)->list.get();
  if (list->descriptor == nullptr) flat->outer_list.set(flat, list);
  return flat;
}

Iterator* chain(Iterator* first, Iterator* second) {
  auto* both = make_iterator<Chain>();
  both->first.set(both, first);
  both->second.set(both, second);
  return both;
}

Value iteration_end() {
  static const Value sentinel = heap::pin(make(core_shape(CoreType::Mu)));
  return sentinel;
}

Value lazy_error(std::string_view action) { return make_exception("X::Cannot::Lazy", {{"action", make_str(action)}}); }

Iterator* require_finite(Iterator* iterator, std::string_view action) {
  if (iterator->is_lazy()) throw_exception(lazy_error(action));
  return iterator;
}

List* collect(Iterator* iterator, Want want) {
  List* list = make_list({});
  iterator->push_all(list, want);
  return list;
}

}  // namespace katachi
