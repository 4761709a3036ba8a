// What the files that implement subscripts share: the thing subscripted, and the walk over a slice.
#pragma once

#include "runtime/core/hash/hash.h"
#include "runtime/core/list/elements.h"
#include "runtime/core/list/seq.h"
#include "runtime/core/list/subscript.h"
#include "runtime/core/set/quant_hash.h"
#include "runtime/heap/stack.h"

namespace katachi {

// A core type or a parameterisation of one, whose methods nobody has overridden.
inline bool has_built_in_type(Value value) {
  const Type* type = type_of(value);
  return type->core != CoreType::None || type->parameter != nullptr;
}

// Its operations take one key, which for a position is an Int.
class SubscriptTarget {
 public:
  SubscriptTarget(Brackets brackets, Value base) : brackets_(brackets), place_(base) { look(); }

  Brackets brackets() const { return brackets_; }
  bool is_positional() const { return brackets_ == Brackets::Positional; }
  Value value() const { return value_; }
  // Null unless it is a list whose elements can be reached directly.
  List* list() const { return list_; }

  Value at(Value key, Want want) const;
  bool exists(Value key) const;
  Value remove(Value key) const;
  Value assign(Value key, Value value);
  void bind(Value key, Value place);

  // What `*` selects.
  Value all_keys() const;
  // Whether a lazy slice goes on past this key.
  bool reaches(Value key) const;
  // Turns an index into one key, or into an Iterable of further indices, for which it returns true.
  bool resolve(Value& index) const;

 private:
  int64_t size() const;
  bool is_negative(Value key) const;
  bool is_absent() const;
  void look();
  void prepare_write(Value key);

  Brackets brackets_;
  Value place_;
  Value value_{};
  List* list_ = nullptr;
  Hash* hash_ = nullptr;
  QuantHash* weights_ = nullptr;
};

// Calls `select(key, results)` for each key of a slice. A nested list of indices gives a nested list of results.
template <class Select>
List* slice(const SubscriptTarget& target, Value indices, Select& select, bool is_nested = true) {
  check_stack_depth();
  List* results = make_list({});
  // An assignment may be followed by a read of the same slice.
  auto* seq = try_as<Seq>(indices);
  Iterator* iterator = seq ? iterate_list(cache_of(seq, Want::Value)) : iterator_of(indices);
  const bool is_lazy = iterator->is_lazy();
  for (Value index; !(index = iterator->pull(Want::Value)).is_end();) {
    if (target.resolve(index)) {
      List* inner = slice(target, index, select, is_nested);
      if (is_nested) {
        append_element(results, inner);
      } else {
        append_all(results, iterate_list(inner), Want::Place);
      }
    } else if (is_lazy && !target.reaches(index)) {
      break;
    } else {
      select(index, results);
    }
  }
  return results;
}

}  // namespace katachi
