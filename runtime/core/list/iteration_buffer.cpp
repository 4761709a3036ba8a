// IterationBuffer: a list with no containers and no laziness. Roast: S07-iterationbuffer/iterationbuffer.t
#include "runtime/core/list/operands.h"

namespace katachi {
namespace {

struct IterationBuffer : Object {
  Field<List> items;
};

IterationBuffer* new_buffer(Value /*type*/, std::optional<Value> source) {
  auto* buffer = make<IterationBuffer>(CoreType::IterationBuffer);
  buffer->items.set(buffer,
                    source ? collect(require_finite(iterator_of(*source), "buffer"), Want::Place) : make_list({}));
  return buffer;
}

template <bool kAtEnd>
Value insert_one(IterationBuffer* self, Raw item) {
  replace_elements(self->items.get(), kAtEnd ? int64_t{self->items->size} : 0, 0, {&item.value, 1});
  return item.value;
}

List* as_list(IterationBuffer* self) { return make_list(self->items->reified()); }

template <bool kAtEnd>
IterationBuffer* insert_all(IterationBuffer* self, IterationBuffer* other) {
  replace_elements(self->items.get(), kAtEnd ? int64_t{self->items->size} : 0, 0, as_list(other)->reified());
  return self;
}

void clear(IterationBuffer* self) { self->items.set(self, make_list({})); }
int64_t elems(IterationBuffer* self) { return self->items->size; }
Iterator* iterator(IterationBuffer* self) { return iterate_list(self->items.get()); }
std::string source_text(IterationBuffer* self) { return to_utf8(to_raku(as_list(self))) + ".IterationBuffer"; }

Value at_position(IterationBuffer* self, int64_t index) {
  return index >= 0 && has_element(self->items.get(), index) ? self->items->elements[index] : type_object(CoreType::Mu);
}

Value bind_position(IterationBuffer* self, int64_t index, Raw item) {
  List* items = self->items.get();
  if (index < 0) throw_message("An IterationBuffer has no negative positions");
  if (index >= items->size) reserve_elements(items, index + 1 - items->size);
  while (items->size <= index) append_element(items, Value::hole());
  replace_elements(items, index, 1, {&item.value, 1});
  return item.value;
}

constexpr Row kMethods[] = {
    {"new", "(IterationBuffer: Iterable:D $source?)", native<new_buffer>},
    {"push", "(IterationBuffer:D: Mu \\item)", native<insert_one<true>>},
    {"unshift", "(IterationBuffer:D: Mu \\item)", native<insert_one<false>>},
    {"append", "(IterationBuffer:D: IterationBuffer:D $other)", native<insert_all<true>>},
    {"prepend", "(IterationBuffer:D: IterationBuffer:D $other)", native<insert_all<false>>},
    {"clear", "(IterationBuffer:D:)", native<clear>},
    {"elems", "(IterationBuffer:D:)", native<elems>},
    {"AT-POS", "(IterationBuffer:D: Int() $index)", native<at_position>},
    {"BIND-POS", "(IterationBuffer:D: Int() $index, Mu \\item)", native<bind_position>},
    {"list", "(IterationBuffer:D:)", native<as_list>},
    {"iterator", "(IterationBuffer:D:)", native<iterator>},
    {"raku", "(IterationBuffer:D:)", native<source_text>},
};
const MethodTable kMethodTable{CoreType::IterationBuffer, kMethods};

}  // namespace
}  // namespace katachi
