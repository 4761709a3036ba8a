// List, Array and Slip share one representation.
//
// An element is a hole, a container, or a bare value. An Array keeps its bare values itemised and upgrades them when
// aliased (see object/container.h); a List's bare values are immutable. The reified elements are a window on the
// storage, so that shifting is as cheap as popping.
#pragma once

#include "runtime/heap/buffer.h"
#include "runtime/object/container.h"

namespace katachi {

struct Iterator;

struct List : Object {
  static constexpr Repr kRepr = Repr::List;

  const Value* elements;  // inside `storage`
  Count size;             // reified so far
  Field<ValueBuffer> storage;
  Field<Iterator> rest;          // yields the elements not yet reified; null if there are none
  const Descriptor* descriptor;  // null unless it is an Array

  std::span<const Value> reified() const { return {elements, static_cast<size_t>(int64_t{size})}; }
  // Its owner is the storage.
  HeapValue& word(int64_t index) const { return reinterpret_cast<HeapValue*>(const_cast<Value*>(elements))[index]; }
};

// A List of exactly these elements.
List* make_list(std::span<const Value> elements);
// The comma operator: like make_list, but Slips among the elements are flattened in.
List* make_list_slipping(std::span<const Value> elements);
// Empty. A descriptor that is not plain gives an Array[T], or at least one without kPlainArray.
List* make_array(const Descriptor* descriptor);
// `[source]`, by the single-argument rule.
List* make_array_from(Value source);

// A List that draws its elements from `source` as they are needed.
List* make_list_from(Iterator* source);
// The same as a Slip.
List* make_slip(Iterator* source);
List* empty_slip();

// Makes room for `count` more elements after the last.
void reserve_elements(List* list, size_t count);
// Adds a word as it is, to a list with no `rest`.
inline void append_element(List* list, Value element) {
  const ValueBuffer* storage = list->storage.get();
  if (storage == nullptr || list->elements + list->size == storage->data() + storage->capacity) [[unlikely]] {
    reserve_elements(list, 1);
  }
  list->word(list->size).set(list->storage.get(), element);
  list->size += 1;
}
// Adds to a List that is being built, flattening a Slip.
void append_slipping(List* list, Value element);
// Array.push of one value.
void array_push(List* array, Value value);
// `@array = source`.
void array_store(List* array, Value source);
// `($a, $b, @c) = source`: each target is a container, an Array, a Hash or a Whatever.
void assign_to_places(std::span<const Value> targets, Value source);

enum class Slurp : uint8_t { Flatten, Keep, SingleArgument };
// What *@, **@ and +@ bind: an Array, or with `raw` a List that keeps containers. Lazy arguments stay lazy.
List* slurp_arguments(std::span<const Value> arguments, Slurp how, bool raw);
// The value as a List: itself, a Seq's cache, or its .list.
List* to_list(Value value);
// Every element. Throws if the list is lazy.
std::span<const Value> reify_all(List* list);

}  // namespace katachi
