// A list's elements picked by position, reordered or numbered.
// Roast: S32-list/head.t, tail.t, skip.t, reverse.t, S32-array/rotate.t, kv.t, pairs.t
#include <algorithm>

#include "runtime/core/hash/hash.h"
#include "runtime/core/list/operands.h"
#include "runtime/core/list/range.h"

namespace katachi {
namespace {

struct Head : Adapter {
  Count remaining;

  Value pull(Want want) {
    if (remaining <= 0) return Value::end();
    remaining -= 1;
    return source->pull(want);
  }
  bool is_lazy() const { return false; }
};

struct Skip : Adapter {
  Count remaining;

  Value pull(Want want) {
    for (; remaining > 0; remaining -= 1) {
      if (source->pull(Want::Sink).is_end()) return Value::end();
    }
    return source->pull(want);
  }
};

// Walks `remaining` elements of a list by `step`, wrapping round at its end.
struct Walk : Iterator {
  Field<List> list;
  Count position;
  Count remaining;
  Count step;

  Value pull(Want want) {
    if (remaining <= 0 || list->size == 0) return Value::end();
    remaining -= 1;
    const int64_t index = position < list->size ? int64_t{position} : position % list->size;
    position = index + step;
    return reified_element(list.get(), index, want);
  }
  int64_t count_only() const { return remaining; }
};

Iterator* walk(List* list, int64_t first, int64_t count, int64_t step) {
  auto* walker = make_iterator<Walk>();
  walker->list.set(walker, list);
  walker->position = first;
  walker->remaining = count;
  walker->step = step;
  return walker;
}

enum class Numbering : uint8_t { Keys, KeysAndValues, Pairs, Antipairs };

template <Numbering kNumbering>
struct Numbered : Adapter {
  Count position;
  HeapValue pending;  // the value that follows a key; 0 if there is none
  Count has_pending;

  Value pull(Want want) {
    if (has_pending != 0) {
      has_pending = 0;
      return want == Want::Place ? pending.get() : fetch(pending.get());
    }
    // A Pair holds its element's container, whatever is wanted of the Pair itself.
    const Value item = source->pull(kNumbering == Numbering::Pairs           ? Want::Place
                                    : kNumbering == Numbering::KeysAndValues ? want
                                                                             : Want::Value);
    if (item.is_end()) return item;
    const Value key = Value::small_int(position);
    position += 1;
    if (kNumbering == Numbering::Pairs) return make_pair(key, item);
    if (kNumbering == Numbering::Antipairs) return make_pair(item, key);
    if (kNumbering == Numbering::KeysAndValues) {
      pending.set(this, item);
      has_pending = 1;
    }
    return key;
  }
};

struct Inverter : Adapter {
  Field<Iterator> values;
  HeapValue key;

  Value pull(Want /*want*/) {
    Value value = values ? values->pull(Want::Value) : Value::end();
    while (value.is_end()) {
      const Value item = source->pull(Want::Value);
      if (item.is_end()) return item;
      const auto* pair = try_as<Pair>(item);
      if (pair == nullptr) {
        throw_typed("X::TypeCheck",
                    {{"operation", "invert"_sym->str}, {"got", item}, {"expected", type_object(CoreType::Pair)}});
      }
      key.set(this, pair->key.get());
      values.set(this, iterate_argument(decont(pair->value.get())));
      value = values->pull(Want::Value);
    }
    return make_pair(value, key.get());
  }
};

// The elements of a finite list, which is the invocant itself if it is one.
List* finite_list(Value self, std::string_view action) {
  List* list = as_plain_list(self);
  if (list == nullptr) return collect(require_finite(iterator_of(self), action));
  finite_size(list, action);
  return list;
}

// A count may be given as code of the length, as in `*-2`.
int64_t count_within(Value count, const List* list) {
  if (repr_of(count) == Repr::Code) count = call(count, {make_int(list->size)});
  return std::clamp<int64_t>(count_argument(count), 0, list->size);
}

Value first_element(Value self, Want want) {
  const Value item = iterator_of(self)->pull(want == Want::Place ? want : Want::Value);
  return item.is_end() ? nil() : item;
}

Seq* head(Value self, Value count) {
  if (repr_of(count) == Repr::Code) {
    List* list = finite_list(self, "head");
    return make_seq(walk(list, 0, count_within(count, list), 1));
  }
  if (count_argument(count) == kEndless) return make_seq(iterator_of(self));
  auto* taken = make_adapter<Head>(iterator_of(self));
  taken->remaining = count_argument(count);
  return make_seq(taken);
}

Value last_element(Value self, Want want) {
  if (List* list = as_plain_list(self)) {
    return finite_size(list, "tail") == 0 ? nil() : reified_element(list, list->size - 1, want);
  }
  Value last = nil();
  for_each_value(require_finite(iterator_of(self), "tail"), [&](Value item) { last = item; });
  return last;
}

Seq* tail(Value self, Value count) {
  List* list = finite_list(self, "tail");
  const int64_t kept = count_within(count, list);
  return make_seq(walk(list, list->size - kept, kept, 1));
}

Seq* skip(Value self, std::optional<Value> count) {
  if (count && repr_of(*count) == Repr::Code) {
    List* list = finite_list(self, "skip");
    const int64_t skipped = count_within(*count, list);
    return make_seq(walk(list, skipped, list->size - skipped, 1));
  }
  auto* rest = make_adapter<Skip>(iterator_of(self));
  rest->remaining = count ? count_argument(*count) : 1;
  return rest->remaining == kEndless ? make_seq_of(make_list({})) : make_seq(rest);
}

Seq* reverse(Value self) { return make_seq(iterate_reversed(finite_list(self, "reverse"))); }

Seq* rotate(Value self, std::optional<int64_t> by) {
  List* list = finite_list(self, "rotate");
  return make_seq(walk(list, list->size == 0 ? 0 : floor_modulo(by.value_or(1), list->size), list->size, 1));
}

template <Numbering kNumbering>
Value numbered(Value self) {
  if (is_type_object(self)) return make_list({});
  Iterator* items = iterator_of(self);
  if (const int64_t count = kNumbering == Numbering::Keys ? items->count_only() : -1; count >= 0) {
    return make_seq(iterate_integers({0, count}, 1));
  }
  return make_seq(make_adapter<Numbered<kNumbering>>(items));
}

Value values(Value self) { return is_type_object(self) ? Value(make_list({})) : make_seq(iterator_of(self)); }

Value invert(Value self) {
  return is_type_object(self) ? Value(make_list({})) : make_seq(make_adapter<Inverter>(iterator_of(self)));
}

constexpr Row kMethods[] = {
    {"head", "(Any:)", native<first_element>},
    {"head", "(Any: $count)", native<head>},
    {"tail", "(Any:)", native<last_element>},
    {"tail", "(Any: $count)", native<tail>},
    {"skip", "(Any: $count?)", native<skip>},
    {"reverse", "(Any:)", native<reverse>},
    {"rotate", "(Any: Int() $by?)", native<rotate>},
    {"keys", "(Any:)", native<numbered<Numbering::Keys>>},
    {"kv", "(Any:)", native<numbered<Numbering::KeysAndValues>>},
    {"pairs", "(Any:)", native<numbered<Numbering::Pairs>>},
    {"antipairs", "(Any:)", native<numbered<Numbering::Antipairs>>},
    {"values", "(Any:)", native<values>},
    {"invert", "(Any:)", native<invert>},
};
const MethodTable kMethodTable{CoreType::Any, kMethods};

constexpr Row kSubs[] = {
    {"head", "($count, |)", forward_operands_after_first},
    {"tail", "($count, |)", forward_operands_after_first},
    {"skip", "($count, |)", forward_operands_after_first},
    {"reverse", "(|)", forward_operands},
    {"rotate", "($list, $by?)", forward_to_method, Primitive::Forward},
    {"keys", "($list)", forward_to_method, Primitive::Forward},
    {"kv", "($list)", forward_to_method, Primitive::Forward},
    {"pairs", "($list)", forward_to_method, Primitive::Forward},
    {"values", "($list)", forward_to_method, Primitive::Forward},
};
const SubTable kSubTable{kSubs};

}  // namespace

Iterator* iterate_reversed(List* list) { return walk(list, list->size - 1, list->size, -1); }

}  // namespace katachi
