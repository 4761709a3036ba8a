// Map and Hash.
//
// While its shape lists its keys, the value of key i is inline slot i, or past the shape's inline capacity a word of
// the expander. A value is a container or is bare, as in an Array; it is never a hole. A hash whose descriptor is not
// plain is always a dictionary, so a cached store needs to check only the shape.
#pragma once

#include <functional>

#include "runtime/heap/buffer.h"
#include "runtime/object/container.h"

namespace katachi {

struct Hash : Object {
  static constexpr Repr kRepr = Repr::Hash;

  HeapValue outside;       // the expander (a ValueBuffer), the dictionary, or 0
  Descriptor* descriptor;  // null in a Map

  // The inline slots follow the attributes that a subclass adds.
  static size_t first_inline_word(const Shape* shape) { return shape->words - shape->inline_capacity; }
};

struct Pair : Object {
  static constexpr Repr kRepr = Repr::Pair;

  HeapValue key;
  HeapValue value;  // may be a container
};

Pair* make_pair(Value key, Value value);

// Empty.
Hash* make_hash(Descriptor* descriptor);
// `%(source)` and `{ source }`: all its keys go in the object itself.
Hash* make_hash_from(Value source);
// `%hash = source`.
void hash_store(Hash* hash, Value source);

// The stored word, which may be a container; or a hole.
Value hash_find(Hash* hash, const Str* key);
void hash_assign(Hash* hash, Str* key, Value value);
void hash_bind(Hash* hash, Str* key, Value place);
// Gives a shaped hash one more key, `next` being the shape that results, and stores an itemised value under it.
void hash_append(Hash* hash, const Shape* next, Value value);
// Visits each key and stored word.
void hash_for_each(Hash* hash, const std::function<void(Value key, Value stored)>& visit);

}  // namespace katachi
