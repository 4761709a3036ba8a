#include "runtime/core/list/seq.h"

#include "runtime/control/errors.h"
#include "runtime/core/list/elements.h"
#include "runtime/core/list/shaped.h"
#include "runtime/object/type.h"

namespace katachi {
namespace {

// A List reifies places, unless this stands in the way.
struct ValuesOnly : Adapter {
  Value pull(Want /*want*/) const { return source->pull(Want::Value); }
  void push_all(List* target, Want /*want*/) const { source->push_all(target, Want::Value); }
};

}  // namespace

Seq* make_seq(Iterator* iterator) {
  auto* seq = make<Seq>(CoreType::Seq);
  seq->iterator.set(seq, iterator);
  return seq;
}

Seq* make_seq_of(List* list) { return make_seq(iterate_list(list)); }

Value seq_or_native_array(Value invocant, Iterator* items) {
  const auto* list = try_as<List>(invocant);
  return list != nullptr && is_native(list) && !is_shaped(list) ? Value(make_list_like(list, items)) : make_seq(items);
}

Iterator* consume(Seq* seq) {
  if (seq->cache) return iterate_list(seq->cache.get());
  Iterator* iterator = seq->iterator.get();
  if (iterator == nullptr) throw_typed("X::Seq::Consumed", {{"kind", type_of(seq)->object}});
  seq->iterator.set(seq, nullptr);
  return iterator;
}

List* cache_of(Seq* seq, Want want) {
  if (!seq->cache) {
    Iterator* source = consume(seq);
    seq->cache.set(seq, make_list_from(want == Want::Place ? source : make_adapter<ValuesOnly>(source)));
  }
  return seq->cache.get();
}

}  // namespace katachi
