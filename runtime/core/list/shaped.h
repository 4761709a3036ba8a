// A shaped array is an Array or a native array whose size is fixed, which its shape records as an integrity level.
//
// One of a single dimension is Sealed. One of more is Frozen: its elements are its rows, themselves shaped, and cannot
// be replaced. It lacks kPlainList, since iterating it gives the leaves and not the rows.
#pragma once

#include "runtime/core/list/iterator.h"

namespace katachi {

inline bool is_shaped(const List* list) { return list->shape()->integrity != Integrity::Open; }
inline bool has_rows(const List* list) { return list->shape()->integrity == Integrity::Frozen; }
// The value if it is a shaped array of several dimensions; else null.
inline List* as_rows(Value value) {
  auto* list = try_as<List>(value);
  return list != nullptr && has_rows(list) ? list : nullptr;
}

// Gives an empty array the dimensions that `shape` lists. A lone * leaves it as it is.
void give_shape(List* array, Value shape);
List* dimensions_of(const List* array);
// `@array = source`.
void store_shaped(List* array, Value source);
Iterator* iterate_leaves(List* rows);
// For each leaf, the List of its indices.
Iterator* iterate_leaf_indices(List* rows);

// `dimension` counts from 1.
[[noreturn]] void throw_outside_shape(const List* array, int64_t index, int64_t dimension = 1);
// Throws X::NotEnoughDimensions for an `operation` such as "assign to".
[[noreturn]] void throw_on_row(const List* rows, std::string_view operation, int64_t given = 1);
// Throws X::IllegalOnFixedDimensionArray if it is shaped.
void require_resizable(const List* array, std::string_view operation);

}  // namespace katachi
