// The one iteration protocol, for core and user classes alike.
#pragma once

#include <string_view>

#include "runtime/core/list/list.h"
#include "runtime/dispatch/code.h"

namespace katachi {

struct Iterator : Object {
  static constexpr Repr kRepr = Repr::Iterator;

  // Each may run Raku code and throw Unwinding.
  struct Behaviour {
    Value (*pull)(Iterator* self, Want want);
    void (*push_all)(Iterator* self, List* target, Want want);
    void (*sink_all)(Iterator* self);
    int64_t (*count_only)(Iterator* self);  // -1 if it cannot tell without producing the values
    bool (*is_lazy)(Iterator* self);
  };
  const Behaviour* behaviour;

  // The next item, or Value::end(). It is a container only if a place is wanted.
  Value pull(Want want) { return behaviour->pull(this, want); }
  // Appends all that is left to a List that is being built.
  void push_all(List* target, Want want) { behaviour->push_all(this, target, want); }
  void sink_all() { behaviour->sink_all(this); }
  int64_t count_only() { return behaviour->count_only(this); }
  bool is_lazy() { return behaviour->is_lazy(this); }
};

// Whether T has the member itself, and does not only inherit it from Iterator.
#define KATACHI_OVERRIDES(T, member) (!std::is_same_v<decltype(&T::member), decltype(&Iterator::member)>)

// A zeroed T, which derives from Iterator and has a `pull` of its own. It may have any of the other four as well.
template <class T>
T* make_iterator() {
  static_assert(KATACHI_OVERRIDES(T, pull));
  static constexpr Iterator::Behaviour kBehaviour{
      [](Iterator* self, Want want) { return static_cast<T*>(self)->pull(want); },
      [](Iterator* self, List* target, Want want) {
        if constexpr (KATACHI_OVERRIDES(T, push_all)) {
          static_cast<T*>(self)->push_all(target, want);
        } else {
          for (Value item; !(item = static_cast<T*>(self)->pull(want)).is_end();) append_element(target, item);
        }
      },
      [](Iterator* self) {
        if constexpr (KATACHI_OVERRIDES(T, sink_all)) {
          static_cast<T*>(self)->sink_all();
        } else {
          while (!static_cast<T*>(self)->pull(Want::Sink).is_end()) {
          }
        }
      },
      []([[maybe_unused]] Iterator* self) -> int64_t {
        if constexpr (KATACHI_OVERRIDES(T, count_only)) return static_cast<T*>(self)->count_only();
        return -1;
      },
      []([[maybe_unused]] Iterator* self) -> bool {
        if constexpr (KATACHI_OVERRIDES(T, is_lazy)) return static_cast<T*>(self)->is_lazy();
        return false;
      }};
  T* iterator = make<T>(CoreType::CoreIterator);
  iterator->behaviour = &kBehaviour;
  return iterator;
}

// The base of an iterator that draws on one other, and is lazy if that is.
struct Adapter : Iterator {
  Field<Iterator> source;

  bool is_lazy() const { return source->is_lazy(); }
};

template <class T>
T* make_adapter(Iterator* source) {
  T* adapter = make_iterator<T>();
  adapter->source.set(adapter, source);
  return adapter;
}

// Calls `visit` with each value that is left.
template <class Visit>
void for_each_value(Iterator* iterator, Visit visit) {
  for (Value item; !(item = iterator->pull(Want::Value)).is_end();) visit(item);
}

// The iterator of a value's own .iterator, whether or not the value is itemised.
Iterator* iterator_of(Value value);
// As `for value` iterates: an item or a container is a single element.
Iterator* iterate_argument(Value value);
// By the single-argument rule: one argument is iterated as `for` would, and several are the elements.
Iterator* iterate_arguments(std::span<const Value> arguments);
// Sees elements that are added while it runs.
Iterator* iterate_list(List* list);
// Of a list that is fully reified.
Iterator* iterate_reversed(List* list);
// An object that does the Iterator role, of the core or of a user's class.
Iterator* as_iterator(Value object);
// The items of `source`, with those that are Iterable and not itemised replaced by their own, at any depth.
Iterator* flatten(Iterator* source);
Iterator* chain(Iterator* first, Iterator* second);

// What Raku code sees in place of Value::end().
Value iteration_end();
// Whether it does Iterable and is neither a type object, an item nor a container.
bool is_flattenable(Value value);

// X::Cannot::Lazy, for an `action` such as "sort".
Value lazy_error(std::string_view action);
// Returns `iterator`, or throws that error if it is lazy.
Iterator* require_finite(Iterator* iterator, std::string_view action);
// A List of all that is left.
List* collect(Iterator* iterator, Want want = Want::Value);

}  // namespace katachi
