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
uint32_t combine_hashes(uint32_t first, uint32_t second);

struct Dictionary : Object {
  static constexpr int64_t kMissing = -1;
  enum Word : uint8_t { kKey, kValue, kHash, kEntryWords };

  Field<ValueBuffer> entries;
  Field<ByteBuffer> index;  // of uint32_t: under the mask a position plus one, and above it that part of the hash
  Count mask;
  Count used;  // positions, deleted ones included
  Count size;
  Count is_replacement;  // its hash had other contents before
  Count first;           // all earlier positions are deleted, so that taking the first key again and again stays cheap

  static Dictionary* make(size_t expected_size);
  // Shared, and never to be changed.
  static Dictionary* empty();
  Dictionary* clone() const;

  void reserve(size_t expected_size) {
    if (expected_size * 2 > static_cast<size_t>(mask + 1)) rebuild(expected_size);
  }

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

  void set_value(int64_t position, Value value) { value_at(position).set(entries.get(), value); }

  // Its value is a hole if the entry was deleted.
  static DictionaryKey key_in(const ValueBuffer* entries, int64_t position, KeyKind kind) {
    const Value* entry = entries->data() + position * kEntryWords;
    return {entry[kKey], static_cast<uint32_t>(entry[kHash].as_small_int()), kind};
  }
  // Where an entry of this or an earlier array of entries is now, if anywhere.
  int64_t current_position(const ValueBuffer* earlier, int64_t position, KeyKind kind) const {
    const DictionaryKey key = key_in(earlier, position, kind);
    return key.value.is_hole() ? kMissing : earlier == entries.get() ? position : find(key);
  }

  // How many entries of such an array are left in a range of its positions; -1 if that cannot be told at once.
  int64_t count_from(const ValueBuffer* earlier, int64_t position, int64_t end) const {
    return earlier == entries.get() && position <= first && end == used ? int64_t{size} : -1;
  }

  // These two are for identity keys, and see the entries that there were when they began.
  template <class Test>
  bool all_of(Test test) const {
    const ValueBuffer* words = entries.get();
    for (int64_t position = 0, end = used; position < end; ++position) {
      const DictionaryKey key = key_in(words, position, KeyKind::Identity);
      if (!key.value.is_hole() && !test(key, words->get(position * kEntryWords + kValue))) return false;
    }
    return true;
  }
  template <class Visit>
  void for_each(Visit visit) const {
    all_of([&](const DictionaryKey& key, Value value) { return visit(key, value), true; });
  }

 private:
  void rebuild(size_t expected_size);
};

}  // namespace katachi
