// Map and Hash.
//
// While its shape lists its keys, the value of key i is inline slot i, or past the shape's inline capacity a word of
// the expander. A value is a container or is bare, as in an Array; it is never a hole. A hash whose descriptor is not
// plain is always a dictionary, so a cached store needs to check only the shape.
#pragma once

#include <functional>

#include "runtime/dispatch/code.h"
#include "runtime/heap/buffer.h"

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
// `{ source }`, which flattens. All its keys go in the object itself.
Hash* make_hash_from(Value source);
// The same for `%(source)`, which does not.
Hash* make_hash_of_entries(Value source);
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

// The same by any key, which is stringified or, for an object hash, checked. These may run Raku code.
Value hash_lookup(Hash* hash, Value key);
// AT-KEY, ASSIGN-KEY, BIND-KEY and DELETE-KEY.
Value hash_at(Hash* hash, Value key, Want want);
void hash_put(Hash* hash, Value key, Value value);
void hash_bind_key(Hash* hash, Value key, Value place);
Value hash_delete(Hash* hash, Value key);

int64_t hash_size(const Hash* hash);
// An empty Map or Hash of a type that may be a subclass, or have attributes.
Hash* make_hash_of_type(Type* type, Descriptor* descriptor);
// Hash, Hash[T] or Hash[T,K].
Type* hash_type_for(const Descriptor* descriptor);
// The K of Hash[T,K], or null.
Type* key_type_of(const Type* type);
// Gives an instance that is still empty its descriptor.
Hash* adopt_descriptor(Hash* hash, Descriptor* descriptor);
// An empty Hash that takes the same keys as `model`, and any values.
Hash* make_hash_like(const Hash* model);
// Reads a hash initialiser: Pairs, other hashes, and keys followed by their values.
void for_each_entry(Value source, const std::function<void(Value key, Value value)>& visit);
// Fills a new Map, which hash_store refuses to change.
void fill_map(Hash* map, Value source);
// A shallow copy with containers of its own, open to change.
Hash* copy_hash(Hash* hash);
void restrict_hash(Hash* hash, Integrity level);

// Visits the keys that a hash had when the cursor was made, less those deleted since. If the whole hash is assigned to,
// it goes on with the old contents.
struct HashCursor : Object {
  Field<Hash> hash;
  Field<struct Dictionary> table;  // that it had then
  const Shape* keys;               // or its shape
  Field<ValueBuffer> entries;      // of that table, or a copy of the values of that shape
  Count position;
  Count end;

  static HashCursor* make(Hash* hash);
  // Returns false at the end. `stored` is as hash_find gives it.
  bool next(Value& key, Value& stored);
  // Of the entry that `next` gave last.
  Value value(Value key, Value stored, Want want) const;
  // -1 if that cannot be told at once.
  int64_t count_only() const;

 private:
  bool is_detached() const;
};

}  // namespace katachi
