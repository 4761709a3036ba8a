// List, Slip and Seq: size, truth, elements and smartmatching.
// Roast: S02-types/list.t, S32-list/seq.t, S03-smartmatch/array-array.t
#include <algorithm>

#include "runtime/core/list/operands.h"
#include "runtime/core/list/subscript.h"

namespace katachi {
namespace {

// A Seq answers these from its cache.
List* elements_of(Value self) {
  auto* seq = try_as<Seq>(self);
  return seq ? cache_of(seq, Want::Value) : self.as<List>();
}

Value elems(Value self) {
  const auto* seq = try_as<Seq>(self);
  if (const int64_t count = seq && seq->iterator ? seq->iterator->count_only() : -1; count >= 0) return make_int(count);
  List* list = elements_of(self);
  return reify_unless_lazy(list) ? make_int(list->size) : make_failure(lazy_error(".elems"));
}

int64_t end(List* self) { return finite_size(self, ".end") - 1; }
Value numeric(Value self) { return has_flag(self, kPlainList) ? elems(self) : call_method("elems"_sym, {self}); }
bool is_not_empty(Value self) { return reify_up_to(elements_of(self), 1); }

Value at_position(Value self, int64_t index, Want want) {
  return index < 0 ? make_failure(index_error(make_int(index))) : element_at(elements_of(self), index, want);
}
bool has_position(Value self, int64_t index) { return index >= 0 && has_element(elements_of(self), index); }

bool accepts(Value self, Value topic) {
  if (self == topic) return true;
  if (!is_flattenable(topic)) return false;
  Iterator* patterns = iterate_list(elements_of(self));
  Iterator* topics = iterate_list(to_list(topic));
  if (patterns->is_lazy() || topics->is_lazy()) return false;
  const List* pattern_values = collect(patterns);
  return std::ranges::equal(collect(topics)->reified(), pattern_values->reified(), smartmatch);
}

constexpr Row kSharedMethods[] = {
    {"Numeric", "(Iterable:D:)", native<numeric>},
    {"Int", "(Iterable:D:)", native<numeric>},
    {"Bool", "(Iterable:D:)", native<is_not_empty>},
    {"AT-POS", "(Iterable:D: Int() $index)", native<at_position>},
    {"EXISTS-POS", "(Iterable:D: Int() $index)", native<has_position>},
    {"ACCEPTS", "(Iterable:D: $topic)", native<accepts>},
};
const MethodTable kSharedListTable{CoreType::List, kSharedMethods};
const MethodTable kSharedSeqTable{CoreType::Seq, kSharedMethods};

List* new_list(Value type, Arguments arguments) {
  auto* list = new_instance<List>(type, arguments);
  for (const Value element : arguments.positional().subspan(1)) append_slipping(list, element);
  return list;
}

List* from_iterator(Value type, Value iterator, Arguments arguments) {
  auto* list = new_instance<List>(type, arguments);
  if (list->descriptor != nullptr) list->descriptor = descriptor_for(type_of(type));
  list->rest.set(list, as_iterator(iterator));
  return list;
}

List* store(List* self, Arguments arguments) {
  const std::span<const Value> operands = operands_of(arguments, 1, {"INITIALIZE"});
  array_store(self, operands.size() == 1 ? operands[0] : Value(make_list_slipping(operands)));
  return self;
}

List* itself(List* self) { return self; }
bool is_lazy(List* self) { return self->rest && self->rest->is_lazy(); }

Value element_type(Value self) {
  const auto* list = try_as<List>(self);
  const Descriptor* descriptor = list && list->descriptor ? list->descriptor : descriptor_for(type_of(self));
  return descriptor->type ? descriptor->type->object : type_object(CoreType::Mu);
}

[[noreturn]] Value refuse_change(List* self, Callee method) {
  throw_typed("X::Immutable", {{"typename", type_of(self)->name->str}, {"method", method.code->info->name->str}});
}

constexpr Row kListMethods[] = {
    {"new", "(List: |)", native<new_list>},
    {"from-iterator", "(List: Iterator:D $iterator)", native<from_iterator>},
    {"elems", "(List:D:)", native<elems>, Primitive::Elems},
    {"end", "(List:D:)", native<end>, Primitive::End},
    {"list", "(List:D:)", native<itself>},
    {"iterator", "(List:D:)", native<iterate_list>},
    {"is-lazy", "(List:D:)", native<is_lazy>},
    {"of", "(List:)", native<element_type>},
    {"STORE", "(List:D: |)", native<store>},
    {"push", "(List:D: |)", native<refuse_change>},
    {"append", "(List:D: |)", native<refuse_change>},
    {"unshift", "(List:D: |)", native<refuse_change>},
    {"prepend", "(List:D: |)", native<refuse_change>},
    {"pop", "(List:D: |)", native<refuse_change>},
    {"shift", "(List:D: |)", native<refuse_change>},
};
const MethodTable kListTable{CoreType::List, kListMethods};

constexpr Row kSlipMethods[] = {{"defined", "(Slip:D:)", native<is_not_empty>}};
const MethodTable kSlipTable{CoreType::Slip, kSlipMethods};

Seq* new_seq(Value type, Value iterator, Arguments arguments) {
  auto* seq = new_instance<Seq>(type, arguments);
  seq->iterator.set(seq, as_iterator(iterator));
  return seq;
}

List* cache(Seq* self) { return cache_of(self, Want::Place); }
bool is_seq_lazy(Seq* self) { return (self->iterator ? self->iterator.get() : consume(self))->is_lazy(); }

void sink_seq(Seq* self) {
  if (self->iterator) consume(self)->sink_all();
}

constexpr Row kSeqMethods[] = {
    {"new", "(Seq: Iterator:D $iterator)", native<new_seq>},
    {"elems", "(Seq:D:)", native<elems>},
    {"iterator", "(Seq:D:)", native<consume>},
    {"list", "(Seq:D:)", native<cache>},
    {"is-lazy", "(Seq:D:)", native<is_seq_lazy>},
    {"sink", "(Seq:D:)", native<sink_seq>},
};
const MethodTable kSeqTable{CoreType::Seq, kSeqMethods};

}  // namespace
}  // namespace katachi
