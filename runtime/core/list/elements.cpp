// The storage of lists: growing it, reifying into it, and reading and writing one element.
#include "runtime/core/list/elements.h"

#include <algorithm>

#include "runtime/control/errors.h"
#include "runtime/control/unwind.h"
#include "runtime/core/list/shaped.h"
#include "runtime/core/list/subscript.h"
#include "runtime/core/num/number.h"
#include "runtime/core/str/str.h"

namespace katachi {
namespace {

constexpr size_t kFirstCapacity = 4;

size_t offset_of(const List* list) { return list->storage ? list->elements - list->storage->data() : 0; }

void move_to_new_storage(List* list, size_t room_before, size_t capacity) {
  ValueBuffer* storage = ValueBuffer::make(capacity);
  storage->copy_in(room_before, list->reified());
  list->storage.set(list, storage);
  list->elements = storage->data() + room_before;
}

std::string native_array_name(const List* array) {
  const std::string& type = array->descriptor->type->name->text;
  return "a native " + type.substr(0, type.find_first_of("0123456789")) + " array";
}

HeapValue& word_for_writing(List* array, int64_t index) {
  if (index == INT64_MAX || !reify_up_to(array, index + 1)) {
    if (is_shaped(array)) throw_outside_shape(array, index);
    const size_t added = static_cast<size_t>(index) + 1 - array->size;
    reserve_elements(array, added);
    array->storage->fill(offset_of(array) + array->size, added, unset_word(array));
    array->size = index + 1;
  }
  return array->word(index);
}

// Moving the start of the window makes a change at the front cost no more than the words it touches.
void replace_front(List* list, int64_t removed, std::span<const Value> words) {
  const int64_t growth = std::ssize(words) - removed;
  const size_t size = list->size;
  if (growth > 0 && offset_of(list) < static_cast<size_t>(growth)) {
    const size_t room = growth + size / 2;
    move_to_new_storage(list, room, room + size + size / 2);
  }
  if (growth < 0) list->storage->fill(offset_of(list), -growth, Value::small_int(0));
  list->elements -= growth;
  list->size += growth;
  if (!words.empty()) list->storage->copy_in(offset_of(list), words);
}

}  // namespace

void reserve_elements(List* list, size_t count) {
  const size_t size = list->size;
  if (count == 0) return;
  if (!list->storage) return move_to_new_storage(list, 0, std::max(count, kFirstCapacity));
  if (list->storage->capacity - offset_of(list) - size >= count) return;
  move_to_new_storage(list, 0, std::max({size + count, size * 2, kFirstCapacity}));
}

bool reify_more(List* list, int64_t count) {
  while (list->size < count && list->rest) {
    Value item = list->rest->pull(list->descriptor ? Want::Value : Want::Place);
    if (item.is_end()) {
      list->rest.set(list, nullptr);
    } else {
      append_element(list, list->descriptor ? checked_for_store(list->descriptor, item) : item);
    }
  }
  return list->size >= count;
}

bool reify_unless_lazy(List* list) {
  if (!list->rest) return true;
  if (list->rest->is_lazy()) return false;
  if (list->descriptor != nullptr) return !reify_more(list, INT64_MAX);
  // While it is being filled the list has no rest, or a Slip would be chained behind the very iterator that gave it.
  Iterator* rest = list->rest.get();
  list->rest.set(list, nullptr);
  const Value outcome = or_marker([&] { return rest->push_all(list, Want::Place), nil(); });
  if (outcome.is_unwinding()) list->rest.set(list, list->rest ? chain(list->rest.get(), rest) : rest);
  or_throw(outcome);
  return !list->rest;
}

int64_t finite_size(List* list, std::string_view action) {
  if (!reify_unless_lazy(list)) throw_exception(lazy_error(action));
  return list->size;
}

std::span<const Value> reify_all(List* list) {
  finite_size(list, "reify");
  return list->reified();
}

Value element_place(List* list, int64_t index) {
  const Value word = list->elements[index];
  if (list->descriptor == nullptr) return word.is_hole() ? nil() : word;
  if (has_rows(list)) return word;
  if (word.is_hole()) return missing_place(Brackets::Positional, list, make_int(index), default_element(list));
  return upgrade_slot(list->storage.get(), list->word(index), list->descriptor);
}

Value element_at(List* list, int64_t index, Want want) {
  if (index < INT64_MAX && reify_up_to(list, index + 1)) return reified_element(list, index, want);
  if (is_shaped(list)) throw_outside_shape(list, index);
  if (want != Want::Place || list->descriptor == nullptr) return default_element(list);
  return missing_place(Brackets::Positional, list, make_int(index), default_element(list));
}

bool has_element(List* list, int64_t index) {
  return index < INT64_MAX && reify_up_to(list, index + 1) && !list->elements[index].is_hole();
}

void assign_element(List* list, int64_t index, Value value) {
  if (list->descriptor == nullptr) {
    const Value place = element_at(list, index, Want::Place);
    if (!place.is_container()) throw_typed("X::Assignment::RO", {{"value", list}});
    return assign(place, value);
  }
  if (has_rows(list)) throw_on_row(list, "assign to");
  if (has_element(list, index) && list->elements[index].is_container()) return assign(list->elements[index], value);
  // The check may run Raku code, so it comes before the word is found.
  value = checked_for_store(list->descriptor, value);
  HeapValue& word = word_for_writing(list, index);
  word.set(list->storage.get(), value);
}

void bind_element(List* array, int64_t index, Value place) {
  if (has_rows(array)) throw_on_row(array, "bind to");
  if (is_native(array)) throw_message("Cannot bind to " + native_array_name(array));
  if (Type* type = array->descriptor->type; type != nullptr && !type_accepts(type, decont(place))) {
    throw_typed("X::TypeCheck::Binding", {{"got", fetch(place)}, {"expected", type->object}});
  }
  place = bindable(place);
  HeapValue& word = word_for_writing(array, index);
  word.set(array->storage.get(), place);
}

Value delete_element(List* array, int64_t index) {
  if (has_rows(array)) throw_on_row(array, "delete from");
  if (is_native(array)) throw_typed("X::Delete", {{"target", make_str(native_array_name(array))}});
  if (!has_element(array, index)) return element_at(array, index, Want::Value);
  const Value word = array->elements[index];
  array->word(index).set(array->storage.get(), Value::hole());
  if (index + 1 == array->size && !array->rest && !is_shaped(array)) {
    while (array->size > 0 && array->elements[array->size - 1].is_hole()) array->size -= 1;
  }
  return fetch(word);
}

void replace_elements(List* list, int64_t index, int64_t removed, std::span<const Value> words) {
  if (removed == 0 && words.empty()) return;
  if (index == 0 && removed < list->size) return replace_front(list, removed, words);
  const int64_t growth = std::ssize(words) - removed;
  if (growth > 0) reserve_elements(list, growth);
  ValueBuffer* storage = list->storage.get();
  const size_t at = offset_of(list) + index;
  if (growth != 0) storage->copy_in(at + words.size(), list->reified().subspan(index + removed));
  storage->copy_in(at, words);
  list->size += growth;
  if (growth < 0) storage->fill(offset_of(list) + list->size, -growth, Value::small_int(0));
}

}  // namespace katachi
