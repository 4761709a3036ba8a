// The keys, values and pairs of a Map, a Hash or a QuantHash, as lists.
#pragma once

#include "runtime/core/hash/hash.h"
#include "runtime/core/list/iterator.h"

namespace katachi {

enum class View : uint8_t { Keys, Values, KeysAndValues, Pairs, Antipairs };

// A Cursor has `bool next(Value& key, Value& stored)`, `Value value(key, stored, want)` for the entry that it gave
// last, and `count_only()`.
template <View kView, class Cursor>
struct ViewIterator : Iterator {
  Field<Cursor> cursor;
  HeapValue pending_key;  // whose value comes next; or a hole
  HeapValue pending_stored;

  Value pull(Want want) {
    Value key = pending_key.get();
    if (kView == View::KeysAndValues && !key.is_hole()) {
      pending_key.set(this, Value::hole());
      return cursor->value(key, pending_stored.get(), want);
    }
    Value stored = Value::hole();
    if (!cursor->next(key, stored)) return Value::end();
    if (kView == View::KeysAndValues) {
      pending_key.set(this, key);
      pending_stored.set(this, stored);
    }
    if (kView == View::Keys || kView == View::KeysAndValues) return key;
    if (kView == View::Antipairs) return make_pair(cursor->value(key, stored, Want::Value), key);
    // A Pair holds its entry's container, whatever is wanted of the Pair itself.
    return kView == View::Pairs ? make_pair(key, cursor->value(key, stored, Want::Place))
                                : cursor->value(key, stored, want);
  }
  int64_t count_only() const {
    const int64_t count = cursor->count_only();
    if (kView != View::KeysAndValues || count < 0) return count;
    return count * 2 + (pending_key.get().is_hole() ? 0 : 1);
  }
};

template <View kView, class Cursor>
Iterator* iterate_view(Cursor* cursor) {
  auto* iterator = make_iterator<ViewIterator<kView, Cursor>>();
  iterator->cursor.set(iterator, cursor);
  iterator->pending_key.set(iterator, Value::hole());
  return iterator;
}

// .fmt of anything that has .keys and .pairs. A null format or separator is the default one.
Str* format_entries(Value self, Str* format, Str* separator);

}  // namespace katachi
