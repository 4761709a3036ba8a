// Making lists, and assigning to them and from them.
#include "runtime/core/list/list.h"

#include <algorithm>
#include <utility>

#include "runtime/control/errors.h"
#include "runtime/core/hash/hash.h"
#include "runtime/core/list/contents.h"
#include "runtime/core/list/elements.h"
#include "runtime/core/list/seq.h"
#include "runtime/core/list/shaped.h"
#include "runtime/core/str/str.h"
#include "runtime/dispatch/call.h"

namespace katachi {
namespace {

void adopt_storage(List* list, ValueBuffer* storage, int64_t size) {
  list->storage.set(list, storage);
  list->elements = storage ? storage->data() : nullptr;
  list->size = size;
  list->rest.set(list, nullptr);
}

// Gives an array new contents, and its old ones to any iterators.
void replace_contents(List* list, ValueBuffer* storage, int64_t size) {
  auto* array = static_cast<Array*>(list);
  if (List* former = array->former.get()) {
    former->descriptor = array->descriptor;
    adopt_storage(former, array->storage.get(), array->size);
    former->elements = array->elements;
    former->rest.set(former, array->rest.get());
    array->former.set(array, nullptr);
  }
  adopt_storage(array, storage, size);
}

void copy_into_array(List* array, const List* source) {
  const std::span<const Value> words = source->reified();
  ValueBuffer* storage = words.empty() ? nullptr : ValueBuffer::make(words.size());
  const Descriptor* descriptor = array->descriptor;
  size_t size = 0;
  for (const Value word : words) {
    const bool stays_unset = word.is_hole() && is_native(array);
    storage->set(size++, stays_unset ? unset_word(array) : checked_for_store(descriptor, value_of_word(source, word)));
  }
  replace_contents(array, storage, std::ssize(words));
}

bool takes_the_rest(Value target) {
  if (target.is_container() || target.is_item()) return false;
  const auto* list = try_as<List>(target);
  return list ? list->descriptor != nullptr : repr_of(target) == Repr::Hash;
}

// Pairs each target with its value. Nothing is assigned until all are known, so that a swap works.
void match_targets(std::span<const Value> targets, Iterator*& source, ValueList& assignments) {
  for (const Value target : targets) {
    Value value = nil();
    if (takes_the_rest(target)) {
      List* rest = make_list({});
      if (source != nullptr) append_all(rest, std::exchange(source, nullptr), Want::Value);
      value = rest;
    } else if (auto* nested = target.is_item() ? nullptr : try_as<List>(target)) {
      match_targets(reify_all(nested), source, assignments);
      continue;
    } else if (source != nullptr) {
      const Value item = source->pull(Want::Value);
      if (item.is_end()) source = nullptr;
      if (!item.is_end()) value = item;
    }
    if (has_core_shape(target, CoreType::Whatever)) continue;
    assignments.push_back(target);
    assignments.push_back(value);
  }
}

}  // namespace

List* make_list(std::span<const Value> elements) {
  ValueBuffer* storage = elements.empty() ? nullptr : ValueBuffer::make(elements.size());
  for (size_t i = 0; i < elements.size(); ++i) storage->set(i, elements[i]);
  auto* list = make<List>(CoreType::List);
  adopt_storage(list, storage, std::ssize(elements));
  return list;
}

List* make_list_slipping(std::span<const Value> elements) {
  if (std::ranges::none_of(elements, as_slip)) return make_list(elements);
  List* list = make_list({});
  for (const Value element : elements) append_slipping(list, element);
  return list;
}

List* make_list_from(Iterator* source) {
  auto* list = make<List>(CoreType::List);
  list->rest.set(list, source);
  return list;
}

List* make_slip(Iterator* source) {
  auto* slip = make<List>(CoreType::Slip);
  slip->rest.set(slip, source);
  return slip;
}

List* empty_slip() {
  static List* const empty = heap::pin(make_slip(nullptr));
  return empty;
}

List* make_array(const Descriptor* descriptor) {
  List* array = nullptr;
  if (descriptor->is_plain()) [[likely]] {
    array = make<Array>(CoreType::Array);
  } else if (descriptor->type != nullptr) {
    Type* base = core_type(descriptor->native == NativeKind::None ? CoreType::Array : CoreType::NativeArray);
    array = make<List>(parameterised_type(base, descriptor->type)->instance_shape);
  } else {
    array = make<List>(core_shape(CoreType::Array)->without_flags(kPlainArray));
  }
  array->descriptor = descriptor;
  return array;
}

List* make_array_from(Value source) {
  List* array = make_array(plain_descriptor());
  // Unlike an assignment, it takes a Set as one element.
  array_store(array, !source.is_container() && repr_of(source) == Repr::QuantHash ? source.item() : source);
  return array;
}

void move_into_array(List* array, List* values) {
  ValueBuffer* storage = values->storage.get();
  const Descriptor* descriptor = array->descriptor;
  for (int64_t i = 0, size = values->size; i < size; ++i) {
    const Value word = storage->get(i);
    if (word.is_pointer() || descriptor->type != nullptr) storage->set(i, checked_for_store(descriptor, fetch(word)));
  }
  replace_contents(array, storage, values->size);
  array->rest.set(array, values->rest.get());
}

List* make_list_like(const List* model, Iterator* values) {
  if (model->descriptor == nullptr) return collect(values);
  List* array = make_array(model->descriptor);
  array_store_from(array, values);
  return array;
}

void append_all(List* list, Iterator* source, Want want) {
  if (list->rest) {
    list->rest.set(list, chain(list->rest.get(), source));
  } else if (source->is_lazy()) {
    list->rest.set(list, source);
  } else {
    source->push_all(list, want);
  }
}

void append_slipping(List* list, Value element) {
  if (List* slip = as_slip(element)) {
    if (slip->size > 0 || slip->rest) append_all(list, iterate_list(slip), Want::Place);
  } else if (list->rest) {
    append_all(list, iterate_list(make_list({&element, 1})), Want::Place);
  } else {
    append_element(list, element);
  }
}

void array_push(List* array, Value value) {
  if (array->rest || !array->has(kPlainArray)) [[unlikely]] {
    require_resizable(array, "push");
    finite_size(array, "push to");
  }
  value = fetch(value);
  if (List* slip = as_slip(value)) [[unlikely]] {
    for_each_value(require_finite(iterate_list(slip), "push"),
                   [array](Value item) { append_element(array, checked_for_store(array->descriptor, item)); });
  } else {
    append_element(array, checked_for_store(array->descriptor, value));
  }
}

void array_store_from(List* array, Iterator* source) {
  if (is_native(array) && source->is_lazy()) {
    throw_typed("X::Cannot::Lazy", {{"action", "initialize"_sym->str}, {"what", type_of(array)->name->str}});
  }
  List* values = make_list({});
  append_all(values, source, Want::Value);
  move_into_array(array, values);
}

void array_store(List* array, Value source) {
  if (array->descriptor == nullptr) return assign_to_places(reify_all(array), source);
  if (is_shaped(array)) return store_shaped(array, source);
  if (const List* list = as_plain_list(source); list != nullptr && !source.is_item() && !list->rest) {
    return copy_into_array(array, list);
  }
  array_store_from(array, iterate_argument(source));
}

void assign_to_places(std::span<const Value> targets, Value source) {
  Iterator* values = iterate_argument(source);
  ValueList assignments;
  match_targets(targets, values, assignments);
  for (size_t i = 0; i < assignments.size(); i += 2) assign(assignments[i], assignments[i + 1]);
}

List* slurp_arguments(std::span<const Value> arguments, Slurp how, bool raw) {
  List* list = make_list({});
  const Want want = raw ? Want::Place : Want::Value;
  const bool iterates = how == Slurp::Flatten || (how == Slurp::SingleArgument && arguments.size() == 1);
  for (const Value argument : arguments) {
    if (iterates && is_flattenable(argument)) {
      Iterator* items = iterator_of(argument);
      append_all(list, how == Slurp::Flatten ? flatten(items) : items, want);
    } else {
      append_slipping(list, argument);
    }
  }
  if (raw) return list;
  List* array = make_array(plain_descriptor());
  move_into_array(array, list);
  return array;
}

List* to_list(Value value) {
  value = decont(value);
  if (auto* list = try_as<List>(value)) return has_rows(list) ? make_list_from(iterate_leaves(list)) : list;
  if (auto* seq = try_as<Seq>(value)) return cache_of(seq, Want::Place);
  const Value result = call_method("list"_sym, {value}).bare();
  if (auto* list = try_as<List>(result)) return list;
  return make_list_from(iterator_of(result));
}

}  // namespace katachi
