// Reaching single elements of a List or an Array. Anything here may reify, and so run Raku code.
#pragma once

#include "runtime/core/list/iterator.h"
#include "runtime/object/type.h"

namespace katachi {

bool reify_more(List* list, int64_t count);
// Whether the list has at least `count` elements, reifying no more than that.
inline bool reify_up_to(List* list, int64_t count) {
  return list->size >= count || (list->rest && reify_more(list, count));
}
// Reifies all of a list unless it is lazy, and says whether it did.
bool reify_unless_lazy(List* list);
// Throws X::Cannot::Lazy for the action.
int64_t finite_size(List* list, std::string_view action);

// What reading a hole or a missing element gives.
inline Value default_element(const List* list) { return list->descriptor ? list->descriptor->default_value : nil(); }
inline bool is_native(const List* list) { return list->descriptor && list->descriptor->native != NativeKind::None; }
// What an element holds before anything is assigned to it. A native array has no holes.
inline Value unset_word(const List* array) { return is_native(array) ? default_element(array) : Value::hole(); }
inline Value value_of_word(const List* list, Value word) {
  return word.is_hole() ? default_element(list) : fetch(word);
}

Value element_place(List* list, int64_t index);
// `index` is below the reified size.
inline Value reified_element(List* list, int64_t index, Want want) {
  return want == Want::Place ? element_place(list, index) : value_of_word(list, list->elements[index]);
}

// For these the index is not negative.
Value element_at(List* list, int64_t index, Want want);
bool has_element(List* list, int64_t index);
void assign_element(List* list, int64_t index, Value value);
void bind_element(List* array, int64_t index, Value place);
Value delete_element(List* array, int64_t index);

// Replaces `removed` reified words at `index` with `words`, which must not lie in the list's own storage.
void replace_elements(List* list, int64_t index, int64_t removed, std::span<const Value> words);
// Turns a List that was just built, which nothing else refers to, into the elements of an Array.
void move_into_array(List* array, List* values);
// An unshaped array of the same element type, or a List if `model` is one, holding the values of an iterator.
List* make_list_like(const List* model, Iterator* values);
// Gives an Array the values of an iterator, at once unless it is lazy.
void array_store_from(List* array, Iterator* source);
// Adds all that is left to a List that is being built; a lazy source becomes part of its `rest`.
void append_all(List* list, Iterator* source, Want want);

// The Slip that a value or a Scalar holds, or null.
inline List* as_slip(Value value) {
  if (is_scalar(value)) value = value.as<Scalar>()->value.get();
  const bool may_be_slip = has_flag(value, kCustomDefined) && repr_of(value) == Repr::List;
  return may_be_slip && is_a(value, CoreType::Slip) ? value.as<List>() : nullptr;
}

// A List, Array or Slip whose class leaves its elements as they are stored; or null.
inline List* as_plain_list(Value value) { return has_flag(value, kPlainList) ? value.as<List>() : nullptr; }

}  // namespace katachi
