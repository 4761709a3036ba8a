// A Seq hands out its iterator once, unless it has been cached.
#pragma once

#include "runtime/core/list/iterator.h"

namespace katachi {

struct Seq : Object {
  static constexpr Repr kRepr = Repr::Seq;

  Field<Iterator> iterator;  // null once it is consumed or cached
  Field<List> cache;
};

Seq* make_seq(Iterator* iterator);
Seq* make_seq_of(List* list);

// A native array answers a few methods with another of its type, where anything else gives a Seq.
Value seq_or_native_array(Value invocant, Iterator* items);

// Throws X::Seq::Consumed the second time, unless the Seq is cached.
Iterator* consume(Seq* seq);
// With Want::Place the cache keeps the containers that the iterator can give; otherwise it upgrades nothing.
List* cache_of(Seq* seq, Want want);

}  // namespace katachi
