// Any value as a list of one kind or another. Roast: S02-types/list.t, S32-list/flat.t, S02-types/slip.t
#include "runtime/core/hash/hash.h"
#include "runtime/core/list/operands.h"

namespace katachi {
namespace {

struct MarkedLazy : Adapter {
  Value pull(Want want) const { return source->pull(want); }
  bool is_lazy() const { return true; }
};

List* single(Value self) { return make_list({&self, 1}); }
List* cached(Value self) { return to_list(self); }
Iterator* iterator(Value self) { return iterate_list(to_list(self)); }
Seq* as_seq(Value self) { return make_seq(iterator_of(self)); }
Seq* flat(Value self) { return make_seq(flatten(iterator_of(self))); }
Seq* lazy(Value self) { return make_seq(make_adapter<MarkedLazy>(iterator_of(self))); }
bool is_lazy(Value self) { return is_flattenable(self) && iterator_of(self)->is_lazy(); }
Value itself(Value self) { return self; }

List* eager(Value self) {
  List* list = try_as<List>(self);
  if (list == nullptr) return collect(iterator_of(self));
  reify_up_to(list, INT64_MAX);
  return list;
}

// Copies values and not containers, so that an Array's later changes do not show.
List* as_list(Value self) {
  const auto* source = try_as<List>(self);
  if (source == nullptr) return to_list(self);
  if (has_core_shape(self, CoreType::List)) return self.as<List>();
  if (!reify_unless_lazy(self.as<List>())) return make_list_from(iterator_of(self));
  List* list = make_list({});
  reserve_elements(list, source->size);
  for (int64_t i = 0; i < source->size; ++i) {
    const Value word = source->elements[i];
    append_element(list, word.is_hole() ? nil() : source->descriptor ? decont(word) : word);
  }
  return list;
}

List* as_array(Value self) {
  List* array = make_array(plain_descriptor());
  array_store_from(array, iterator_of(self));
  return array;
}

List* as_slip_of(Value self) {
  if (List* slip = as_slip(self)) return slip;
  const List* source = as_plain_list(self);
  if (source == nullptr || source->rest) return make_slip(iterator_of(self));
  List* slip = make_slip(nullptr);
  append_all(slip, iterator_of(self), source->descriptor ? Want::Value : Want::Place);
  return slip;
}

Value slip_operand(Value operand) {
  if (const auto* capture = try_as<Capture>(operand)) return as_slip_of(make_list(capture->arguments().positional()));
  return call_method("Slip"_sym, {operand});
}

Hash* as_hash(Value self) { return make_hash_from(is_type_object(self) ? Value(make_list({})) : self); }

Hash* as_map(Value self) {
  Hash* map = make_hash_of_type(core_type(CoreType::Map), nullptr);
  fill_map(map, self);
  return map;
}

Value elems(Value self) {
  List* list = to_list(self);
  return reify_unless_lazy(list) ? make_int(list->size) : make_failure(lazy_error(".elems"));
}

Value end(Value self) { return add_values(call_method("elems"_sym, {self}), Value::small_int(-1)); }

// Any value is a list of itself, as far as a subscript goes.
Value at_position(Value self, int64_t index) {
  if (index == 0 || is_type_object(self)) return is_type_object(self) ? any() : self;
  return make_failure(make_exception(
      "X::OutOfRange", {{"what", "Index"_sym->str}, {"got", make_int(index)}, {"range", make_str("0..0")}}));
}
bool has_position(Value self, int64_t index) { return index == 0 && !is_type_object(self); }
bool has_key(Value /*self*/, Value /*key*/) { return false; }

Value at_key(Value self, Value /*key*/) {
  if (is_type_object(self)) return any();
  return failure_saying(fmt::format("Type {} does not support associative indexing.", type_of(self)->name->text));
}

template <SymbolText kAt>
Value assign_through(Value self, Value key, Raw value) {
  const Value place = call_method(operator""_sym < kAt>(), {self, key}, Want::Place);
  if (repr_of(fetch(place)) == Repr::Failure && !place.is_container()) sink(place);
  assign(place, fetch(value.value));
  return place;
}

constexpr Row kMethods[] = {
    {"list", "(Any:)", native<single>},
    {"cache", "(Any:)", native<cached>},
    {"iterator", "(Any:)", native<iterator>},
    {"List", "(Any:)", native<as_list>},
    {"Array", "(Any:)", native<as_array>},
    {"Slip", "(Any:)", native<as_slip_of>},
    {"Seq", "(Any:)", native<as_seq>},
    {"hash", "(Any:)", native<as_hash>},
    {"Hash", "(Any:)", native<as_hash>},
    {"Map", "(Any:)", native<as_map>},
    {"flat", "(Any:)", native<flat>},
    {"lazy", "(Any:)", native<lazy>},
    {"eager", "(Any:)", native<eager>},
    {"is-lazy", "(Any:)", native<is_lazy>},
    {"serial", "(Any:)", native<itself>},
    // One thread gives the results that any number would.
    {"hyper", "(Any: :$batch, :$degree)", native<as_seq>},
    {"race", "(Any: :$batch, :$degree)", native<as_seq>},
    {"elems", "(Any:)", native<elems>},
    {"end", "(Any:)", native<end>},
    {"AT-POS", "(Any: Int() $index)", native<at_position>},
    {"EXISTS-POS", "(Any: Int() $index)", native<has_position>},
    {"ASSIGN-POS", "(Any: $index, Mu $value)", native<assign_through<"AT-POS">>},
    {"AT-KEY", "(Any: Mu $key)", native<at_key>},
    {"EXISTS-KEY", "(Any: Mu $key)", native<has_key>},
    {"ASSIGN-KEY", "(Any: Mu $key, Mu $value)", native<assign_through<"AT-KEY">>},
};
const MethodTable kMethodTable{CoreType::Any, kMethods};

List* comma(Arguments arguments) { return make_list_slipping(operands_of(arguments)); }
List* list_of(Arguments arguments) { return to_list(list_of_operands(operands_of(arguments))); }
List* slip_of(Arguments arguments) { return as_slip_of(list_of_operands(operands_of(arguments))); }
List* array_of(Arguments arguments) { return make_array_from(list_of_operands(operands_of(arguments))); }

constexpr Row kSubs[] = {
    {"infix:<,>", "(|)", native<comma>},
    {"circumfix:<[ ]>", "(|)", native<array_of>},
    {"list", "(|)", native<list_of>},
    {"slip", "(|)", native<slip_of>},
    {"prefix:<|>", "(Mu $operand)", native<slip_operand>},
    {"flat", "(|)", forward_operands},
    {"cache", "(|)", forward_operands},
    {"eager", "(|)", forward_operands},
    {"lazy", "(|)", forward_operands},
    {"elems", "($list)", forward_to_method, Primitive::Forward},
    {"end", "($list)", forward_to_method, Primitive::Forward},
};
const SubTable kSubTable{kSubs};

constexpr TermRow kTerms[] = {{"Empty", [] { return Value(empty_slip()); }}, {"IterationEnd", iteration_end}};
const TermTable kTermTable{kTerms};

}  // namespace
}  // namespace katachi
