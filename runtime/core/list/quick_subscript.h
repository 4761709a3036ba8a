// The commonest subscripts that compiled code leaves to the runtime, done without the general machinery. Each of the
// three entries gives a hole, having changed nothing, for a case that is not its own.
#pragma once

#include <algorithm>

#include "runtime/core/buf/blob.h"
#include "runtime/core/list/shaped.h"
#include "runtime/core/list/subscript_target.h"
#include "runtime/core/num/number.h"

namespace katachi {

// One Str or Int key of an untyped Hash.
inline bool is_plain_lookup(Brackets brackets, Value base, Value key) {
  return brackets == Brackets::Associative && base.is_object() && base.as<Cell>()->shape()->repr == Repr::Hash &&
         type_of(base)->core == CoreType::Hash && (key.is_small_int() || has_core_shape(key, CoreType::Str));
}

// Stores in a bare element of a typed, native or shaped array, or just past the end of one, if no Raku code need run;
// else gives a hole.
inline Value store_directly(Value base, int64_t index, Value value) {
  List* array = as_plain_list(base);
  if (array == nullptr || array->descriptor == nullptr || !has_built_in_type(base) || index < 0 || is_nil(value)) {
    return Value::hole();
  }
  const bool appends = index == array->size && !array->rest && !is_shaped(array);
  if (!appends && (index >= array->size || array->elements[index].is_container())) return Value::hole();
  const Descriptor* descriptor = array->descriptor;
  if (descriptor->native != NativeKind::None) {
    if (value.is_object()) return Value::hole();
    value = to_native(descriptor->native, value);
  } else if (descriptor->type != nullptr && descriptor->type != type_of(value)) {
    return Value::hole();
  }
  if (appends) {
    append_element(array, value.item());
  } else {
    array->word(index).set(array->storage.get(), value.item());
  }
  return value.item();
}

// A core Blob or Buf that has an element at the index; or null.
inline Blob* blob_holding(Brackets brackets, Value base, Value index) {
  auto* blob = brackets == Brackets::Positional && index.is_small_int() ? try_as<Blob>(base) : nullptr;
  const bool is_inside = blob != nullptr && index.as_small_int() >= 0 && index.as_small_int() < blob->size;
  return is_inside && has_built_in_type(base) ? blob : nullptr;
}

// The indices if they are a list of Ints at each of which `list` has a bare element, as in a swap; else null.
inline const List* bare_positions(const List* list, Value indices) {
  const List* positions = indices.is_item() ? nullptr : as_plain_list(indices);
  const auto is_bare = [list](Value index) {
    return index.is_small_int() && index.as_small_int() >= 0 && index.as_small_int() < list->size &&
           !list->elements[index.as_small_int()].is_container() && !list->elements[index.as_small_int()].is_hole();
  };
  return positions != nullptr && !positions->rest && std::ranges::all_of(positions->reified(), is_bare) ? positions
                                                                                                        : nullptr;
}

// Assigns as many plain values as there are such positions in an untyped Array, and gives them; else gives null.
inline List* store_at_bare_positions(Value base, Value indices, Value source) {
  const List* positions = has_flag(base, kPlainArray) ? bare_positions(base.as<List>(), indices) : nullptr;
  const List* values = positions == nullptr || source.is_item() ? nullptr : as_plain_list(source);
  const auto is_plain = [](Value word) { return !word.is_container() && !word.is_hole() && !is_nil(word); };
  if (values == nullptr || values->size != positions->size || base.is(source) || base.is(indices) ||
      !std::ranges::all_of(values->reified(), is_plain)) {
    return nullptr;
  }
  auto* array = base.as<List>();
  ValueList stored;
  for (int64_t i = 0; i < values->size; ++i) {
    stored.push_back(values->elements[i].item());
    array->word(positions->elements[i].as_small_int()).set(array->storage.get(), stored.back());
  }
  return make_list(stored);
}

inline Value read_quickly(Brackets brackets, Value base, Value index, Want want) {
  if (is_plain_lookup(brackets, base, index)) return hash_at(base.as<Hash>(), index, want);
  if (const Blob* blob = want == Want::Place ? nullptr : blob_holding(brackets, base, index))
    return blob->get(index.as_small_int());
  return Value::hole();
}

inline Value copy_quickly(Brackets brackets, Value base, Value index) {
  const List* list = brackets == Brackets::Positional ? as_plain_list(base) : nullptr;
  if (const List* positions = list ? bare_positions(list, index) : nullptr) {
    ValueList values;
    for (const Value position : positions->reified()) values.push_back(list->elements[position.as_small_int()]);
    return make_list(values);
  }
  return read_quickly(brackets, base, index, Want::Value);
}

inline Value assign_quickly(Brackets brackets, Value base, Value index, Value value) {
  if (is_plain_lookup(brackets, base, index) && !value.is_container() && !is_nil(value)) {
    hash_put(base.as<Hash>(), index, value);
    return value.item();
  }
  if (Blob* blob = blob_holding(brackets, base, index); blob && value.is_small_int() && is_a(base, CoreType::Buf)) {
    blob->set(index.as_small_int(), value.as_small_int());
    return value;
  }
  if (brackets == Brackets::Positional && index.is_small_int() && !value.is_container()) {
    if (const Value stored = store_directly(base, index.as_small_int(), value); !stored.is_hole()) return stored;
  }
  if (List* stored = brackets == Brackets::Positional ? store_at_bare_positions(base, index, value) : nullptr)
    return stored;
  return Value::hole();
}

}  // namespace katachi
