// Changing an Array. Roast: S32-array/push.t, pop.t, shift.t, unshift.t, splice.t, delete.t
#include <algorithm>

#include "runtime/core/list/operands.h"
#include "runtime/core/list/subscript.h"

namespace katachi {
namespace {

// The operands as words of `array`. With `flattens` they follow the single-argument rule.
List* words_for(const List* array, std::span<const Value> operands, bool flattens, std::string_view action) {
  Iterator* items = flattens ? iterate_arguments(operands) : iterate_list(make_list_slipping(operands));
  List* words = make_list({});
  for_each_value(require_finite(items, action),
                 [&](Value item) { append_element(words, checked_for_store(array->descriptor, item)); });
  return words;
}

List* push_one(List* self, Raw value) {
  array_push(self, value.value);
  return self;
}

template <bool kAtEnd, bool kFlattens>
List* insert(List* self, Arguments arguments, Callee method) {
  const std::string& action = method.code->info->name->text;
  const List* words = words_for(self, operands_of(arguments, 1), kFlattens, action);
  replace_elements(self, kAtEnd ? finite_size(self, action + " onto") : 0, 0, words->reified());
  return self;
}

Value take_element(List* self, int64_t index, const char* action) {
  if (self->size == 0) {
    return make_failure(
        make_exception("X::Cannot::Empty", {{"action", make_str(action)}, {"what", type_of(self)->name->str}}));
  }
  const Value word = self->elements[index];
  replace_elements(self, index, 1, {});
  return value_of_word(self, word);
}

Value pop(List* self) { return take_element(self, finite_size(self, "pop from") - 1, "pop"); }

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
  const int64_t size = finite_size(self, "splice");
  const int64_t start = operands.empty() ? 0 : splice_argument(operands[0], size, false, "Offset");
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
  if (!arguments.named("shape"_sym).is_hole()) throw_not_implemented("A shaped array");
  auto* array = new_instance<List>(type, arguments);
  array->descriptor = descriptor_for(type_of(type));
  if (const auto operands = arguments.positional().subspan(1); !operands.empty()) {
    array_store(array, list_of_operands(operands));
  }
  return array;
}

List* clone(List* self) {
  auto* copy = static_cast<List*>(heap::clone(self));
  if (reify_unless_lazy(self)) {
    array_store_from(copy, iterate_list(make_list({})));
    reserve_elements(copy, self->size);
    for (const Value word : self->reified()) append_element(copy, word.is_hole() ? word : fetch(word).item());
  } else {
    array_store_from(copy, iterate_list(self));
  }
  return copy;
}

List* itself(List* self) { return self; }
Value default_value(List* self) { return self->descriptor->default_value.bare(); }
Str* name(List* self) { return self->descriptor->name->str; }
List* shape(List* /*self*/) { return make_list(std::array{whatever()}); }

constexpr Row kMethods[] = {
    {"new", "(Array: |)", native<new_array>},
    {"push", "(Array:D: Mu $value)", native<push_one>, Primitive::Push},
    {"push", "(Array:D: |)", native<insert<true, false>>},
    {"append", "(Array:D: |)", native<insert<true, true>>},
    {"unshift", "(Array:D: |)", native<insert<false, false>>},
    {"prepend", "(Array:D: |)", native<insert<false, true>>},
    {"pop", "(Array:D:)", native<pop>},
    {"shift", "(Array:D:)", native<shift>},
    {"splice", "(Array:D: |)", native<splice>},
    {"ASSIGN-POS", "(Array:D: Int() $index, Mu $value)", native<assign_position>},
    {"BIND-POS", "(Array:D: Int() $index, Mu \\place)", native<bind_position>},
    {"DELETE-POS", "(Array:D: Int() $index)", native<delete_position>},
    {"clone", "(Array:D:)", native<clone>},
    {"Array", "(Array:D:)", native<itself>},
    {"default", "(Array:D:)", native<default_value>},
    {"name", "(Array:D:)", native<name>},
    {"shape", "(Array:D:)", native<shape>},
};
const MethodTable kMethodTable{CoreType::Array, kMethods};

// An undefined invocant becomes an Array, or an instance of its own type if that is a container.
Value vivify(Raw invocant, Arguments arguments, Callee method) {
  const Value type = decont(invocant.value);
  const bool is_container = is_a(type, CoreType::Array) || is_a(type, CoreType::Hash);
  const Value made = is_container ? call_method("new"_sym, {type}) : Value(make_array(plain_descriptor()));
  assign(invocant.value, made);
  ArgumentBuilder builder;
  builder.add(made);
  builder.add_all(arguments, 1);
  return call_method(method.code->info->name, builder.finish());
}

constexpr Row kVivifyingMethods[] = {
    {"push", "(Any:U \\SELF: |)", native<vivify>},
    {"append", "(Any:U \\SELF: |)", native<vivify>},
    {"unshift", "(Any:U \\SELF: |)", native<vivify>},
    {"prepend", "(Any:U \\SELF: |)", native<vivify>},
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
