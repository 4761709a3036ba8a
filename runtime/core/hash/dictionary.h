// An insertion-ordered hash table: entries are appended to one array, and an open-addressed index points into it.
//
// A deleted entry keeps its position, with a hole for its key, until the table is rebuilt. A rebuild always makes a new
// array of entries, so whoever iterates the old one sees stable positions.
#pragma once

#include "runtime/heap/buffer.h"
#include "runtime/object/shape.h"

namespace katachi {

enum class KeyKind : uint8_t {
  Text,      // a Str, or a small Int in place of its canonical decimal form
  Identity,  // any value, compared as === does; that may run Raku code
};

// A key with its hash worked out.
struct DictionaryKey {
  Value value;
  uint32_t hash;
  KeyKind kind;
};

// `key` is a Str or a small Int.
DictionaryKey text_key(Value key);
DictionaryKey identity_key(Value key);

struct Dictionary : Object {
  static constexpr int64_t kMissing = -1;
  enum Word : uint8_t { kKey, kValue, kHash, kEntryWords };

  Field<ValueBuffer> entries;
  Field<ByteBuffer> index;  // of uint32_t: a position plus one
  Count mask;
  Count used;  // positions, deleted ones included
  Count size;

  static Dictionary* make(size_t expected_size);

  int64_t find(const DictionaryKey& key) const;
  // The key must be missing. Returns its position.
  int64_t add(const DictionaryKey& key, Value value);
  // Adds the key unless it is there, and says whether it did.
  bool insert(const DictionaryKey& key);
  void erase(int64_t position);

  // Its owner is `entries`.
  HeapValue& value_at(int64_t position) const {
    return word_of(entries.get(), sizeof(ValueBuffer) / 8 + position * kEntryWords + kValue);
  }

 private:
  void rebuild(size_t expected_size);
};

}  // namespace katachi
