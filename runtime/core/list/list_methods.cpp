// List, Slip and Seq: size, truth, elements and smartmatching.
// Roast: S02-types/list.t, S32-list/seq.t, S03-smartmatch/array-array.t
#include <algorithm>

#include "runtime/core/list/operands.h"
#include "runtime/core/list/shaped.h"
#include "runtime/core/list/subscript.h"

namespace katachi {
namespace {

// A Seq answers these from its cache.
List* elements_of(Value self, Want want = Want::Value) {
  auto* seq = try_as<Seq>(self);
  return seq ? cache_of(seq, want) : self.as<List>();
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
  return index < 0 ? make_failure(index_error(make_int(index))) : element_at(elements_of(self, want), index, want);
}
bool has_position(Value self, int64_t index) { return index >= 0 && has_element(elements_of(self), index); }

// A ** among the patterns stands for any number of elements.
bool match_elements(std::span<const Value> topics, std::span<const Value> patterns) {
  size_t resume_pattern = 0;  // after the last **; 0 if there has been none
  size_t resume_topic = 0;
  size_t at = 0;
  for (size_t next = 0; next < topics.size() || at < patterns.size();) {
    if (at < patterns.size() && has_core_shape(patterns[at], CoreType::HyperWhatever)) {
      resume_pattern = ++at;
      resume_topic = next;
    } else if (at < patterns.size() && next < topics.size() && smartmatch(topics[next], patterns[at])) {
      ++at;
      ++next;
    } else if (resume_pattern != 0 && resume_topic < topics.size()) {
      at = resume_pattern;
      next = ++resume_topic;
    } else {
      return false;
    }
  }
  return true;
}

bool accepts(Value self, Value topic) {
  if (self == topic) return true;
  if (!is_flattenable(topic)) return false;
  Iterator* patterns = iterate_list(to_list(self));
  Iterator* topics = iterate_list(to_list(topic));
  if (patterns->is_lazy() || topics->is_lazy()) return false;
  const List* pattern_values = collect(patterns);
  return match_elements(collect(topics)->reified(), pattern_values->reified());
}

constexpr Row kSharedMethods[] = {
    {"Numeric", "(Iterable:D:)", native<numeric>},
    {"Int", "(Iterable:D:)", native<numeric>},
    {"Real", "(Iterable:D:)", native<numeric>},
    {"Bool", "(Iterable:D:)", native<is_not_empty>},
    {"AT-POS", "(Iterable:D: Int() $index)", native<at_position>},
    {"EXISTS-POS", "(Iterable:D: Int() $index)", native<has_position>},
    {"AT-POS", "(Iterable:D: $index, $next, |)", native<follow_indices>},
    {"EXISTS-POS", "(Iterable:D: $index, $next, |)", native<follow_indices>},
    {"ACCEPTS", "(Iterable:D: $topic)", native<accepts>},
};
const MethodTable kSharedListTable{CoreType::List, kSharedMethods};
const MethodTable kSharedNativeArrayTable{CoreType::NativeArray, kSharedMethods};
const MethodTable kSharedSeqTable{CoreType::Seq, kSharedMethods};

List* new_list(Value type, List* elements, Arguments arguments) {
  auto* list = new_instance<List>(type, arguments);
  append_all(list, iterate_list(elements), Want::Place);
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

[[noreturn]] Value refuse_change(Value self, Callee method) {
  throw_typed("X::Immutable", {{"typename", type_of(self)->name->str}, {"method", method.code->info->name->str}});
}

Iterator* iterate_elements(List* self) { return has_rows(self) ? iterate_leaves(self) : iterate_list(self); }

constexpr Row kStorageMethods[] = {
    {"elems", "(Positional:D:)", native<elems>, Primitive::Elems},
    {"end", "(Positional:D:)", native<end>, Primitive::End},
    {"list", "(Positional:D:)", native<itself>},
    {"iterator", "(Positional:D:)", native<iterate_elements>},
    {"is-lazy", "(Positional:D:)", native<is_lazy>},
    {"of", "(Positional:)", native<element_type>},
    {"STORE", "(Positional:D: |)", native<store>},
};
const MethodTable kListStorageTable{CoreType::List, kStorageMethods};
const MethodTable kNativeArrayStorageTable{CoreType::NativeArray, kStorageMethods};

// Of a list of Matches.
Value from(List* self) {
  return has_element(self, 0) ? call_method("from"_sym, {element_at(self, 0, Want::Value)}) : nil();
}
Value to(List* self) {
  return has_element(self, 0) ? call_method("to"_sym, {element_at(self, end(self), Want::Value)}) : nil();
}

constexpr Row kListMethods[] = {
    {"new", "(List: **@elements is raw, *%)", native<new_list>},
    {"from-iterator", "(List: Iterator:D $iterator)", native<from_iterator>},
    {"from", "(List:D:)", native<from>},
    {"to", "(List:D:)", native<to>},
};
const MethodTable kListTable{CoreType::List, kListMethods};

constexpr Row kRefusals[] = {
    {"push", "(Positional:D: |)", native<refuse_change>},    {"append", "(Positional:D: |)", native<refuse_change>},
    {"unshift", "(Positional:D: |)", native<refuse_change>}, {"prepend", "(Positional:D: |)", native<refuse_change>},
    {"pop", "(Positional:D: |)", native<refuse_change>},     {"shift", "(Positional:D: |)", native<refuse_change>},
};
const MethodTable kListRefusalTable{CoreType::List, kRefusals};
const MethodTable kRangeRefusalTable{CoreType::Range, kRefusals};

constexpr Row kSlipMethods[] = {{"defined", "(Slip:D:)", native<is_not_empty>}};
const MethodTable kSlipTable{CoreType::Slip, kSlipMethods};

constexpr Row kSeqMethods[] = {{"elems", "(Seq:D:)", native<elems>}};
const MethodTable kSeqTable{CoreType::Seq, kSeqMethods};

}  // namespace
}  // namespace katachi
