// Shaped arrays. Roast: S02-types/array-shapes.t, S09-multidim/
#include "runtime/core/list/shaped.h"

#include "runtime/core/any/compare.h"
#include "runtime/core/list/operands.h"
#include "runtime/core/list/range.h"
#include "runtime/core/list/zip.h"
#include "runtime/heap/stack.h"

namespace katachi {
namespace {

List* row(const List* rows, int64_t index) { return rows->elements[index].as<List>(); }

void lay_out(List* array, std::span<const Value> dimensions) {
  check_stack_depth();
  const auto* empty = static_cast<List*>(heap::clone(array));
  const int64_t size = dimensions[0].as_small_int();
  reserve_elements(array, size);
  for (int64_t i = 0; i < size; ++i) {
    List* inner = dimensions.size() > 1 ? static_cast<List*>(heap::clone(empty)) : nullptr;
    if (inner != nullptr) lay_out(inner, dimensions.subspan(1));
    append_element(array, inner ? Value(inner).item() : unset_word(array));
  }
  const bool is_leaf = dimensions.size() == 1;
  change_shape(array, array->shape()
                          ->without_flags(is_leaf ? kPlainArray : kPlainArray | kPlainList)
                          ->with_integrity(is_leaf ? Integrity::Sealed : Integrity::Frozen));
}

// Appends a word for each leaf of `array`, so that nothing is stored until all the source has been read.
void read_leaves(const List* whole, const List* array, Iterator* source, int64_t dimension, ValueList& words) {
  check_stack_depth();
  for (int64_t i = 0; i < array->size; ++i) {
    const Value item = source ? source->pull(Want::Value) : Value::end();
    if (item.is_end()) source = nullptr;
    if (!has_rows(array)) {
      words.push_back(source ? checked_for_store(array->descriptor, item) : unset_word(array));
      continue;
    }
    if (source != nullptr && !is_flattenable(item.bare())) {
      throw_typed("X::Assignment::ToShaped", {{"shape", dimensions_of(whole)}});
    }
    read_leaves(whole, row(array, i), source ? iterator_of(item) : nullptr, dimension + 1, words);
  }
  if (source != nullptr && !source->is_lazy() && !source->pull(Want::Value).is_end()) {
    throw_outside_shape(array, array->size, dimension);
  }
}

const Value* write_leaves(List* array, const Value* words) {
  for (int64_t i = 0; i < array->size; ++i) {
    if (has_rows(array)) {
      words = write_leaves(row(array, i), words);
    } else {
      array->word(i).set(array->storage.get(), *words++);
    }
  }
  return words;
}

struct Leaves : Iterator {
  Field<List> rows;
  Field<Iterator> inner;
  Count position;

  Value pull(Want want) {
    while (true) {
      if (const Value item = inner ? inner->pull(want) : Value::end(); !item.is_end()) return item;
      if (position == rows->size) return Value::end();
      List* next = row(rows.get(), position);
      position += 1;
      inner.set(this, has_rows(next) ? iterate_leaves(next) : iterate_list(next));
    }
  }
};

}  // namespace

void give_shape(List* array, Value shape) {
  shape = decont(shape);
  const bool is_enumeration = is_type_object(shape) && type_of(shape)->kind == TypeKind::Enum;
  const List* given =
      collect(require_finite(iterator_of(is_enumeration ? call_method("elems"_sym, {shape}) : shape), "shape by"));
  if (given->size == 0) throw_message("A shaped array needs at least one dimension");
  ValueList dimensions;
  double leaves = 1;
  for (const Value dimension : given->reified()) {
    if (has_core_shape(dimension, CoreType::Whatever)) {
      if (given->size == 1) return;
      throw_not_implemented("Jagged array shapes");
    }
    dimensions.push_back(Value::small_int(count_argument(dimension)));
    if (dimensions.back().as_small_int() <= 0) throw_typed("X::IllegalDimensionInShape", {{"dim", dimension}});
    leaves *= static_cast<double>(dimensions.back().as_small_int());
  }
  if (leaves * sizeof(Value) > static_cast<double>(heap::capacity())) {
    throw_message(
        fmt::format("An array of shape {} is too large for the memory that there is", to_utf8(to_str(given))));
  }
  lay_out(array, dimensions);
}

List* dimensions_of(const List* array) {
  if (!is_shaped(array)) return make_list(std::array{whatever()});
  List* dimensions = make_list({});
  for (; has_rows(array); array = row(array, 0)) append_element(dimensions, Value::small_int(array->size));
  append_element(dimensions, Value::small_int(array->size));
  return dimensions;
}

void store_shaped(List* array, Value source) {
  ValueList words;
  if (const auto* other = try_as<List>(source); other != nullptr && is_shaped(other)) {
    if (!is_eqv(dimensions_of(array), dimensions_of(other))) {
      throw_typed("X::Assignment::ArrayShapeMismatch",
                  {{"target-shape", dimensions_of(array)}, {"source-shape", dimensions_of(other)}});
    }
    for_each_value(iterator_of(source), [&](Value item) {
      words.push_back(is_type_object(item) && item.is(default_element(other))
                          ? unset_word(array)
                          : checked_for_store(array->descriptor, item));
    });
  } else {
    read_leaves(array, array, iterate_argument(source), 1, words);
  }
  write_leaves(array, words.data());
}

Iterator* iterate_leaves(List* rows) {
  auto* leaves = make_iterator<Leaves>();
  leaves->rows.set(leaves, rows);
  return leaves;
}

Iterator* iterate_leaf_indices(List* rows) {
  ValueList ranges;
  for (const Value size : dimensions_of(rows)->reified()) ranges.push_back(make_range(make_int(0), size, kExcludesMax));
  return consume(cross(ranges, Value::hole()));
}

void throw_outside_shape(const List* array, int64_t index, int64_t dimension) {
  throw_message(
      fmt::format("Index {} for dimension {} out of range (must be 0..{})", index, dimension, array->size - 1));
}

void throw_on_row(const List* rows, std::string_view operation, int64_t given) {
  throw_typed("X::NotEnoughDimensions", {{"operation", make_str(operation)},
                                         {"got-dimensions", make_int(given)},
                                         {"needed-dimensions", make_int(given - 1 + dimensions_of(rows)->size)}});
}

void require_resizable(const List* array, std::string_view operation) {
  if (is_shaped(array)) throw_typed("X::IllegalOnFixedDimensionArray", {{"operation", make_str(operation)}});
}

}  // namespace katachi
