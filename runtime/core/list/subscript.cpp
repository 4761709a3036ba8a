// Subscripts without adverbs: reading, assigning and binding one element or a slice. Roast: S09-subscript/slice.t
#include "runtime/core/any/failure.h"
#include "runtime/core/any/junction.h"
#include "runtime/core/list/operands.h"
#include "runtime/core/list/quick_subscript.h"
#include "runtime/core/list/range.h"
#include "runtime/core/list/shaped.h"
#include "runtime/core/list/subscript_target.h"

namespace katachi {
namespace {

struct MissingElement : VirtualContainer {
  HeapValue base;  // a place, since it may be missing too
  HeapValue key;
  HeapValue absent;
  HeapValue vivified;  // the element's own container, once there is one; else 0
  Count brackets;

  Value fetch() const { return vivified.get().is_container() ? katachi::fetch(vivified.get()) : absent.get(); }
  void store(Value value) {
    if (vivified.get().is_container()) return assign(vivified.get(), value);
    SubscriptTarget target(static_cast<Brackets>(int64_t{brackets}), base.get());
    target.assign(key.get(), value);
    vivified.set(this, bindable(target.at(key.get(), Want::Place)));
  }
};

// A slice by a range of positions that all exist; or null.
List* contiguous_slice(List* list, Value indices, Want want) {
  const auto* range = try_as<Range>(indices);
  const std::optional<IntegerSpan> span = range ? integer_span(range) : std::nullopt;
  if (!span || span->first < 0 || span->first + span->count > list->size) return nullptr;
  List* results = make_list({});
  reserve_elements(results, span->count);
  for (int64_t i = 0; i < span->count; ++i) append_element(results, reified_element(list, span->first + i, want));
  return results;
}

Value read_key(const SubscriptTarget& target, Value key, Want want) {
  const auto* junction = try_as<Junction>(key);
  if (junction == nullptr) return target.at(key, want);
  return map_junction(junction,
                      [&](Value one) { return subscript(target.brackets(), target.value(), one, Want::Value); });
}

Value read(Brackets brackets, Value base, Value index, Want want, Want slice_want) {
  const SubscriptTarget target(brackets, base);
  if (brackets == Brackets::Positional && has_core_shape(index, CoreType::HyperWhatever)) {
    return collect(flatten_to_depth(iterator_of(target.value()), kEndless, true));
  }
  if (!target.resolve(index)) return read_key(target, index, want);
  List* list = target.list();
  if (list != nullptr && is_native(list) && !is_shaped(list) && repr_of(index) == Repr::Range) {
    auto copy = [&](Value key, List* results) { append_element(results, target.at(key, Want::Value)); };
    return make_list_like(list, iterate_list(slice(target, index, copy)));
  }
  if (List* results = list ? contiguous_slice(list, index, slice_want) : nullptr) return results;
  const bool is_lone_value = brackets == Brackets::Positional && list == nullptr && !is_flattenable(target.value());
  auto select = [&](Value key, List* results) {
    const Value element = read_key(target, key, slice_want);
    append_element(results, is_lone_value && !element.is_container() ? throw_if_failure(element) : element);
  };
  return slice(target, index, select);
}

// Calls `store(key, value)` for each key of a slice, with Nil once the source has ended, and gives a List of the
// results that nests as the indices do. All keys and values are known before the first is stored, so that a swap works.
template <class Store>
List* store_slice(const SubscriptTarget& target, Value indices, Value source, Want want, Store store) {
  Iterator* items = nullptr;
  bool has_ended = false;
  ValueList places;
  auto keep = [&](Value key, List* results) {
    if (items == nullptr) items = iterate_argument(source);
    const Value item = has_ended ? Value::end() : items->pull(want);
    has_ended = item.is_end();
    places.append(std::array<Value, 3>{results, make_int(results->size), has_ended ? nil() : item});
    append_element(results, key);
  };
  List* all = slice(target, indices, keep);
  for (size_t i = 0; i < places.size(); i += 3) {
    auto* results = places[i].as<List>();
    const int64_t position = places[i + 1].as_small_int();
    const Value stored = store(results->elements[position], places[i + 2]);
    results->word(position).set(results->storage.get(), stored);
  }
  return all;
}

}  // namespace

Value index_error(Value index) {
  return make_exception("X::OutOfRange", {{"what", "Index"_sym->str}, {"got", index}, {"range", make_str("0..^Inf")}});
}

Value missing_place(Brackets brackets, Value base, Value key, Value absent) {
  auto* missing = make_virtual_container<MissingElement>();
  missing->base.set(missing, base);
  missing->key.set(missing, key);
  missing->absent.set(missing, absent);
  missing->brackets = static_cast<int64_t>(brackets);
  return missing;
}

// A slice holds its elements' containers whatever its consumer wants, since the List that it gives is itself a value.
Value subscript(Brackets brackets, Value base, Value index, Want want) {
  if (const Value found = read_quickly(brackets, base, index, want); !found.is_hole()) return found;
  return read(brackets, base, index, want == Want::Place ? want : Want::Value, Want::Place);
}

Value subscript_for_copy(Brackets brackets, Value base, Value index) {
  if (const Value found = copy_quickly(brackets, base, index); !found.is_hole()) return found;
  return read(brackets, base, index, Want::Value, Want::Value);
}

Value assign_subscript(Brackets brackets, Value base, Value index, Value value) {
  if (const Value stored = assign_quickly(brackets, base, index, value); !stored.is_hole()) return stored;
  SubscriptTarget target(brackets, base);
  if (!target.resolve(index)) {
    const auto* junction = try_as<Junction>(index);
    if (junction == nullptr) return target.assign(index, fetch(value));
    return map_junction(junction, [&](Value key) { return assign_subscript(brackets, base, key, value); });
  }
  return store_slice(target, index, value, Want::Value,
                     [&](Value key, Value item) { return target.assign(key, item); });
}

void bind_subscript(Brackets brackets, Value base, Value index, Value place) {
  SubscriptTarget target(brackets, base);
  if (!target.resolve(index)) return target.bind(index, place);
  store_slice(target, index, decont(place), Want::Place,
              [&](Value key, Value item) { return target.bind(key, item), item; });
}

Value follow_indices(Value self, Want want, Arguments arguments, Callee method) {
  Symbol* name = method.code->info->name;
  const SubscriptTarget target(Brackets::Positional, self);
  Value index = arguments.values[1];
  if (target.resolve(index)) throw_message(fmt::format("An index given to {} must be a number", name->text));
  if (name == "EXISTS-POS"_sym && !target.exists(index)) return make_bool(false);
  Value inner = target.at(index, Want::Value);
  if (repr_of(inner) == Repr::Failure) return inner;
  if (is_type_object(inner) && (want == Want::Place || name == "ASSIGN-POS"_sym || name == "BIND-POS"_sym)) {
    inner = target.at(index, Want::Place);
  }
  ArgumentBuilder builder;
  builder.add(inner);
  builder.add_all(arguments, 2);
  return call_method(name, builder.finish(), want);
}

}  // namespace katachi
