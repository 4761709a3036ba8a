// What a routine given to sort, min or max stands for: with two parameters it compares, and with one it gives the key
// to compare by.
#pragma once

#include <optional>

#include "runtime/core/any/compare.h"
#include "runtime/core/list/binary_call.h"
#include "runtime/core/list/operands.h"

namespace katachi {

class Ordering {
 public:
  explicit Ordering(std::optional<Value> by) {
    if (!by) return;
    const auto* code = try_as<Code>(*by);
    const uint32_t count = count_of(*by);
    const bool compares = count == Signature::kUnbounded ? code->info->signature->min_positional != 1 : count >= 2;
    (compares ? comparator_ : key_) = *by;
  }

  bool has_key() const { return !key_.is_hole(); }
  bool has_comparator() const { return !comparator_.is_hole(); }
  Value key_of(Value item) const { return has_key() ? call_unary(key_, item) : item; }

  // Of two keys: negative, zero or positive.
  int compare(Value a, Value b) const {
    if (!has_comparator()) return compare_keys(a, b);
    const Value order = call_binary(comparator_, a, b).bare();
    if (order.is_small_int()) return sign(order.as_small_int());
    if (const auto* boxed = try_as<BoxedInt>(order)) return sign(int64_t{boxed->small});
    const double number = to_double(order);
    return int{number > 0} - int{number < 0};
  }

  // As `cmp` does.
  static int compare_keys(Value a, Value b) {
    if (both_small(a, b)) return sign(a.as_small_int() - b.as_small_int());
    const List* left = as_plain_list(a);
    const List* right = as_plain_list(b);
    if (left == nullptr || right == nullptr || left->rest || right->rest) return compare_values(a, b);
    for (int64_t i = 0; i < left->size && i < right->size; ++i) {
      const Value x = value_of_word(left, left->elements[i]);
      const Value y = value_of_word(right, right->elements[i]);
      const int order = both_small(x, y) ? sign(x.as_small_int() - y.as_small_int()) : compare_values(x, y);
      if (order != 0) return order;
    }
    return sign(left->size - right->size);
  }

 private:
  static int sign(int64_t number) { return int{number > 0} - int{number < 0}; }

  Value key_ = Value::hole();
  Value comparator_ = Value::hole();
};

}  // namespace katachi
