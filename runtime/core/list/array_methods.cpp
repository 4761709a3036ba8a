// Changing an Array or a native array. Roast: S32-array/push.t, pop.t, shift.t, unshift.t, splice.t, delete.t
#include <algorithm>

#include "runtime/core/list/contents.h"
#include "runtime/core/list/operands.h"
#include "runtime/core/list/shaped.h"
#include "runtime/core/list/subscript.h"
#include "runtime/core/num/random.h"

namespace katachi {
namespace {

// Roast asks for X::TypeCheck where a native variable would only say that it cannot unbox.
Value word_for(const List* array, Value item, std::string_view action) {
  const Type* type = array->descriptor->type;
  if (action == "splice in" && type != nullptr && !is_nil(item) && !type_accepts(type, item.bare())) {
    throw_typed("X::TypeCheck::Splice",
                {{"action", "splice"_sym->str}, {"got", type_of(item)->object}, {"expected", type->object}});
  }
  if (is_native(array) && !type_accepts(type, item.bare())) {
    throw_typed("X::TypeCheck", {{"operation", make_str(fmt::format("{} to {}", action, type_of(array)->name->text))},
                                 {"got", item},
                                 {"expected", type->object}});
  }
  return checked_for_store(array->descriptor, item);
}

// The operands as words of `array`. With `flattens` they follow the single-argument rule.
List* words_for(const List* array, std::span<const Value> operands, bool flattens, std::string_view action) {
  Iterator* items = iterator_of(flattens ? list_of_operands(operands) : Value(make_list_slipping(operands)));
  if (items->is_lazy())
    throw_typed("X::Cannot::Lazy", {{"action", make_str(action)}, {"what", type_of(array)->name->str}});
  List* words = make_list({});
  for_each_value(items, [&](Value item) { append_element(words, word_for(array, item, action)); });
  return words;
}

List* push_one(List* self, Raw value) {
  const Value item = fetch(value.value);
  const bool needs_check =
      is_native(self) && type_of(item) != self->descriptor->type->base && !is_shaped(self) && as_slip(item) == nullptr;
  array_push(self, needs_check ? word_for(self, item, "push") : item);
  return self;
}

List* unshift_one(List* self, Raw value) {
  const Value item = fetch(value.value);
  require_resizable(self, "unshift");
  if (as_slip(item) != nullptr) {
    replace_elements(self, 0, 0, words_for(self, {&item, 1}, false, "unshift")->reified());
  } else {
    replace_elements(self, 0, 0, std::array{word_for(self, item, "unshift")});
  }
  return self;
}

template <bool kAtEnd, bool kFlattens>
List* insert(List* self, Arguments arguments, Callee method) {
  const std::string& action = method.code->info->name->text;
  require_resizable(self, action);
  const List* words = words_for(self, operands_of(arguments, 1), kFlattens, action);
  replace_elements(self, kAtEnd ? (self->rest ? finite_size(self, action + " to") : int64_t{self->size}) : 0, 0,
                   words->reified());
  return self;
}

Value take_element(List* self, int64_t index, const char* action) {
  require_resizable(self, action);
  if (self->size == 0) {
    return make_failure(
        make_exception("X::Cannot::Empty", {{"action", make_str(action)}, {"what", type_of(self)->name->str}}));
  }
  const Value word = self->elements[index];
  if (index == 0 || index == self->size - 1) {
    self->word(index).set(self->storage.get(), Value::small_int(0));
    self->elements += index == 0 && self->size > 1 ? 1 : 0;
    self->size -= 1;
  } else {
    replace_elements(self, index, 1, {});
  }
  return value_of_word(self, word);
}

Value pop(List* self) {
  return reify_unless_lazy(self) ? take_element(self, self->size - 1, "pop") : make_failure(lazy_error("pop from"));
}

Value grab(List* self, std::optional<Value> count) {
  const auto grab_one = [self] { return take_element(self, static_cast<int64_t>(random_below(self->size)), "grab"); };
  const int64_t size = finite_size(self, "grab from");
  if (!count) return size == 0 ? nil() : grab_one();
  List* grabbed = make_list({});
  const int64_t wanted = count_argument(*count, make_int(size));
  while (grabbed->size < wanted && self->size > 0) append_element(grabbed, grab_one());
  return make_seq_of(grabbed);
}

Value shift(List* self) {
  reify_up_to(self, 1);
  return take_element(self, 0, "shift");
}

// `limit` is what * stands for, and what code is given.
int64_t splice_argument(Value given, int64_t limit, bool may_exceed, const char* what) {
  given = decont(given);
  if (repr_of(given) == Repr::Code) given = call(given, {make_int(limit)});
  const int64_t number = count_argument(given);
  if (number < 0 || (number > limit && number != kEndless && !may_exceed)) {
    throw_typed("X::OutOfRange", {{"what", make_str(fmt::format("{} argument to splice", what))},
                                  {"got", given},
                                  {"range", make_str(fmt::format("0..{}{}", may_exceed ? "^" : "", limit))}});
  }
  return std::min(number, limit);
}

List* splice(List* self, Arguments arguments) {
  const std::span<const Value> operands = operands_of(arguments, 1);
  require_resizable(self, "splice");
  // Taking everything is an assignment, as far as iterators go.
  if (operands.empty()) {
    List* removed = make_list_like(self, require_finite(iterate_list(self), "splice"));
    array_store(self, make_list({}));
    return removed;
  }
  const auto is_number = [](Value operand) { return fetch(operand).is_small_int(); };
  if (operands.size() >= 2 && std::ranges::all_of(operands.first(2), is_number) && !reify_unless_lazy(self)) {
    reify_up_to(self, count_argument(operands[0]) + count_argument(operands[1]));
  } else {
    finite_size(self, "splice");
  }
  const int64_t size = self->size;
  const int64_t start = splice_argument(operands[0], size, false, "Offset");
  const int64_t count = operands.size() < 2 ? size - start : splice_argument(operands[1], size - start, true, "Size");
  const std::span<const Value> given = operands.subspan(std::min<size_t>(2, operands.size()));
  // A lone list is the replacement even if it is an item.
  const Value lone = given.size() == 1 ? decont(given[0]) : nil();
  const List* words =
      words_for(self, is_a(lone, CoreType::Positional) ? std::span(&lone, 1) : given, true, "splice in");
  if (self->size != size) throw_message("The array changed size while the arguments of splice were being read");
  List* removed = make_array(self->descriptor);
  replace_elements(removed, 0, 0, self->reified().subspan(start, count));
  replace_elements(self, start, count, words->reified());
  return removed;
}

int64_t checked(int64_t index) {
  if (index < 0) throw_exception(index_error(make_int(index)));
  return index;
}

Value assign_position(List* self, int64_t index, Raw value, Want want) {
  assign_element(self, checked(index), value.value);
  return element_at(self, index, want);
}

Value bind_position(List* self, int64_t index, Raw place) {
  bind_element(self, checked(index), place.value);
  return place.value;
}

Value delete_position(List* self, int64_t index) { return delete_element(self, checked(index)); }

List* new_array(Value type, Arguments arguments) {
  auto* array = new_instance<List>(type, arguments);
  array->descriptor = descriptor_for(type_of(type));
  if (is_a(type, CoreType::NativeArray) && !is_native(array)) {
    throw_message("Must first parameterize the native array type, as in array[int]");
  }
  if (const Value shape = arguments.named("shape"_sym); !shape.is_hole()) give_shape(array, shape);
  if (const auto operands = arguments.positional().subspan(1); !operands.empty()) {
    array_store(array, has_rows(array) ? Value(make_list_slipping(operands)) : list_of_operands(operands));
  }
  return array;
}

List* clone(List* self) {
  List* copy = clone_array_cell(self);
  if (reify_unless_lazy(self)) {
    array_store_from(copy, iterate_list(make_list({})));
    reserve_elements(copy, self->size);
    for (const Value word : self->reified()) {
      append_element(copy,
                     word.is_hole() ? word : (has_rows(self) ? Value(clone(word.as<List>())) : fetch(word)).item());
    }
  } else {
    array_store_from(copy, iterate_list(self));
  }
  return copy;
}

Value default_value(List* self) { return self->descriptor->default_value.bare(); }
Str* name(List* self) { return self->descriptor->name->str; }
bool is_dynamic(List* self) { return self->descriptor->is_dynamic; }

constexpr Row kMethods[] = {
    {"new", "(Positional: |)", native<new_array>},
    {"push", "(Positional:D: Mu $value)", native<push_one>, Primitive::Push},
    {"push", "(Positional:D: |)", native<insert<true, false>>},
    {"append", "(Positional:D: |)", native<insert<true, true>>},
    {"unshift", "(Positional:D: Mu $value)", native<unshift_one>},
    {"unshift", "(Positional:D: |)", native<insert<false, false>>},
    {"prepend", "(Positional:D: |)", native<insert<false, true>>},
    {"pop", "(Positional:D:)", native<pop>, Primitive::Pop},
    {"shift", "(Positional:D:)", native<shift>},
    {"grab", "(Positional:D: $count?)", native<grab>},
    {"splice", "(Positional:D: |)", native<splice>},
    {"ASSIGN-POS", "(Positional:D: Int() $index, Mu $value)", native<assign_position>},
    {"ASSIGN-POS", "(Positional:D: $index, $next, Mu $more, |)", native<follow_indices>},
    {"BIND-POS", "(Positional:D: Int() $index, Mu \\place)", native<bind_position>},
    {"BIND-POS", "(Positional:D: $index, $next, Mu \\more, |)", native<follow_indices>},
    {"DELETE-POS", "(Positional:D: Int() $index)", native<delete_position>},
    {"DELETE-POS", "(Positional:D: $index, $next, |)", native<follow_indices>},
    {"clone", "(Positional:D:)", native<clone>},
    {"default", "(Positional:D:)", native<default_value>},
    {"name", "(Positional:D:)", native<name>},
    {"dynamic", "(Positional:D:)", native<is_dynamic>},
    {"shape", "(Positional:D:)", native<dimensions_of>},
};
const MethodTable kArrayTable{CoreType::Array, kMethods};
const MethodTable kNativeArrayTable{CoreType::NativeArray, kMethods};

// An undefined invocant becomes an Array, or an instance of its own type if that is a container.
Value vivify(Raw invocant, Arguments arguments, Callee method) {
  const Value type = decont(invocant.value);
  if (!is_type_object(type)) {
    throw_typed("X::Multi::NoMatch", {{"dispatcher", method.code}, {"capture", Capture::from(arguments)}});
  }
  if (is_nil(type)) throw_message(fmt::format("Use of Nil.{} not allowed", method.code->info->name->text));
  const bool is_container =
      is_a(type, CoreType::Array) || is_a(type, CoreType::NativeArray) || is_a(type, CoreType::Hash);
  const Value made = is_container ? call_method("new"_sym, {type}) : Value(make_array(plain_descriptor()));
  assign(invocant.value, made);
  ArgumentBuilder builder;
  builder.add(made);
  builder.add_all(arguments, 1);
  return call_method(method.code->info->name, builder.finish());
}

constexpr Row kVivifyingMethods[] = {
    {"push", "(Any \\SELF: |)", native<vivify>},
    {"append", "(Any \\SELF: |)", native<vivify>},
    {"unshift", "(Any \\SELF: |)", native<vivify>},
    {"prepend", "(Any \\SELF: |)", native<vivify>},
};
const MethodTable kVivifyingTable{CoreType::Any, kVivifyingMethods};

constexpr Row kSubs[] = {
    {"push", "(\\array, |)", forward_to_method, Primitive::Forward},
    {"append", "(\\array, |)", forward_to_method, Primitive::Forward},
    {"unshift", "(\\array, |)", forward_to_method, Primitive::Forward},
    {"prepend", "(\\array, |)", forward_to_method, Primitive::Forward},
    {"pop", "(@array)", forward_to_method, Primitive::Forward},
    {"shift", "(@array)", forward_to_method, Primitive::Forward},
    {"splice", "(@array, |)", forward_to_method, Primitive::Forward},
};
const SubTable kSubTable{kSubs};

}  // namespace
}  // namespace katachi
