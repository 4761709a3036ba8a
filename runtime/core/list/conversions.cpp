// Any value as a list of one kind or another. Roast: S02-types/list.t, S32-list/flat.t, S02-types/slip.t
#include "runtime/core/hash/hash.h"
#include "runtime/core/list/operands.h"
#include "runtime/core/list/shaped.h"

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
Seq* flat(Value self, std::optional<Value> levels, bool opens_items) {
  return make_seq(flatten_to_depth(iterator_of(self), levels ? count_argument(*levels) : kEndless, opens_items));
}
Seq* flat_of(bool opens_items, Arguments arguments) {
  const std::span<const Value> operands = operands_of(arguments, 0, {"hammer"});
  const bool is_one_list = operands.size() == 1 && is_flattenable(decont(operands[0]));
  return flat(is_one_list ? decont(operands[0]) : make_list_slipping(operands), std::nullopt, opens_items);
}
Seq* lazy(Value self) { return make_seq(make_adapter<MarkedLazy>(iterator_of(self))); }
bool is_lazy(Value self) { return is_flattenable(self) && iterator_of(self)->is_lazy(); }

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
  if (has_rows(source)) return collect(iterator_of(self));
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

Value as_hash(Value self) {
  if (!is_type_object(self)) return make_hash_of_entries(self);
  return is_a(self, CoreType::Map) ? type_object(CoreType::Hash) : make_hash(plain_descriptor());
}

Value as_map(Value self) {
  if (is_type_object(self) && is_a(self, CoreType::Map)) return type_object(CoreType::Map);
  if (type_of(self)->core == CoreType::Map) return self;
  Hash* map = make_hash_of_type(core_type(CoreType::Map), nullptr);
  fill_map(map, self);
  return map;
}

Value lazy_if(Value self, bool is_wanted) { return is_wanted ? lazy(self) : self; }

template <CoreType kType>
Seq* as_parallel_seq(Value self, std::optional<Value> batch, std::optional<Value> degree, Callee method) {
  for (const auto& [name, given] : {std::pair("batch", batch), std::pair("degree", degree)}) {
    if (!given || !is_defined(*given) || count_argument(*given) > 0) continue;
    throw_typed("X::Invalid::Value",
                {{"method", method.code->info->name->str}, {"name", make_str(name)}, {"value", *given}});
  }
  Iterator* items = iterator_of(self);
  auto* seq = make<Seq>(kType);
  seq->iterator.set(seq, items);
  return seq;
}

Value serial(Value self) {
  return repr_of(self) == Repr::Seq && !has_core_shape(self, CoreType::Seq) ? as_seq(self) : self;
}

Value elems(Value self) {
  List* list = to_list(self);
  return reify_unless_lazy(list) ? make_int(list->size) : make_failure(lazy_error(".elems"));
}

Value end(Value self) { return add_values(call_method("elems"_sym, {self}), Value::small_int(-1)); }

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
    {"flat", "(Any: $levels?, :$hammer)", native<flat>},
    {"lazy", "(Any:)", native<lazy>},
    {"eager", "(Any:)", native<eager>},
    {"is-lazy", "(Any:)", native<is_lazy>},
    {"serial", "(Any:)", native<serial>},
    {"lazy-if", "(Any: $is-lazy)", native<lazy_if>},
    // One thread gives the results that any number would.
    {"hyper", "(Any: :$batch, :$degree)", native<as_parallel_seq<CoreType::HyperSeq>>},
    {"race", "(Any: :$batch, :$degree)", native<as_parallel_seq<CoreType::RaceSeq>>},
    {"elems", "(Any:)", native<elems>},
    {"end", "(Any:)", native<end>},
};
const MethodTable kMethodTable{CoreType::Any, kMethods};

Iterator* iterate_alone(Value self) { return iterate_list(single(self)); }

constexpr Row kMuMethods[] = {{"iterator", "(Mu:)", native<iterate_alone>}};
const MethodTable kMuTable{CoreType::Mu, kMuMethods};

List* comma(Arguments arguments) { return make_list_slipping(operands_of(arguments)); }
List* list_of(Arguments arguments) { return to_list(list_of_operands(operands_of(arguments))); }
List* slip_of(Arguments arguments) {
  const std::span<const Value> operands = operands_of(arguments);
  if (operands.size() == 1 && is_flattenable(decont(operands[0]))) return as_slip_of(decont(operands[0]));
  return operands.empty() ? empty_slip() : as_slip_of(list_of_operands(operands));
}
List* array_of(Arguments arguments) { return make_array_from(list_of_operands(operands_of(arguments))); }

constexpr Row kSubs[] = {
    {"infix:<,>", "(|)", native<comma>},
    {"circumfix:<[ ]>", "(|)", native<array_of>},
    {"list", "(|)", native<list_of>},
    {"slip", "(|)", native<slip_of>},
    {"prefix:<|>", "(Mu $operand)", native<slip_operand>},
    {"flat", "(:$hammer, |operands is raw)", native<flat_of>},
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
