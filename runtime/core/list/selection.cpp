// A list's elements picked by position, or reordered.
// Roast: S32-list/head.t, tail.t, skip.t, reverse.t, S32-array/rotate.t, S32-list/toggle.t
#include <algorithm>

#include "runtime/core/list/contents.h"
#include "runtime/core/list/operands.h"
#include "runtime/core/list/shaped.h"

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

// Walks `remaining` elements of a list by `step`, wrapping round at what was its end when it began.
struct Walk : Iterator {
  ListContents list;
  Count size;
  Count position;
  Count remaining;
  Count step;

  Value pull(Want want) {
    if (remaining <= 0) return Value::end();
    remaining -= 1;
    const int64_t index = position == size ? 0 : int64_t{position};
    position = index + step;
    List* source = list.get();
    return index < source->size ? reified_element(source, index, want) : default_element(source);
  }
  int64_t count_only() const { return remaining; }
};

Iterator* walk(List* list, int64_t first, int64_t count, int64_t step) {
  auto* walker = make_iterator<Walk>();
  walker->list.set(walker, list);
  walker->size = list->size;
  walker->position = first;
  walker->remaining = count;
  walker->step = step;
  return walker;
}

// The elements of a list, which is the invocant itself if it is one; null if it is lazy.
List* finite_list_or_null(Value self) {
  if (List* list = as_plain_list(self)) return reify_unless_lazy(list) ? list : nullptr;
  Iterator* items = iterator_of(self);
  return items->is_lazy() ? nullptr : collect(items);
}

List* finite_list(Value self, std::string_view action) {
  List* list = finite_list_or_null(self);
  if (list == nullptr) throw_exception(lazy_error(action));
  return list;
}

// A count may be given as code of the length, as in `*-2`.
int64_t count_within(Value count, const List* list) {
  return std::clamp<int64_t>(count_argument(count, make_int(list->size)), 0, list->size);
}

Value first_element(Value self, Want want) {
  const Value item = iterator_of(self)->pull(want == Want::Place ? want : Want::Value);
  return item.is_end() ? nil() : item;
}

// Gives all but the last few items, without having to see the end first.
struct AllButLast : Adapter {
  Field<List> held;
  Count lag;

  Value pull(Want /*want*/) const {
    while (held->size <= lag) {
      const Value item = source->pull(Want::Value);
      if (item.is_end()) return item;
      append_element(held.get(), item);
    }
    const Value oldest = held->elements[0];
    replace_elements(held.get(), 0, 1, {});
    return oldest;
  }
};

Iterator* iterate_head(Value self, Value count) {
  Iterator* items = iterator_of(self);
  if (repr_of(count) == Repr::Code && items->is_lazy()) {
    auto* kept = make_adapter<AllButLast>(items);
    kept->held.set(kept, make_list({}));
    kept->lag = std::max<int64_t>(0, -count_argument(call(count, {make_int(0)})));
    return kept;
  }
  if (repr_of(count) == Repr::Code) {
    List* list = as_plain_list(self) ? finite_list(self, "head") : collect(items);
    return walk(list, 0, count_within(count, list), 1);
  }
  if (count_argument(count) == kEndless) return items;
  auto* taken = make_adapter<Head>(items);
  taken->remaining = count_argument(count);
  return taken;
}

Value head(Value self, Value count) { return seq_or_native_array(self, iterate_head(self, count)); }

Value last_element(Value self, Want want) {
  if (List* list = as_plain_list(self)) {
    return finite_size(list, "tail") == 0 ? nil() : reified_element(list, list->size - 1, want);
  }
  Value last = nil();
  Iterator* items = require_finite(iterator_of(self), "tail");
  if (const int64_t count = items->count_only(); count >= 0) {
    for (int64_t i = 1; i < count; ++i) items->pull(Want::Sink);
    if (count > 0) last = items->pull(Want::Value);
    return last.is_end() ? nil() : last;
  }
  for_each_value(items, [&](Value item) { last = item; });
  return last;
}

Value tail(Value self, Value count) {
  if (repr_of(count) != Repr::Code && count_argument(count) == kEndless) return make_seq(iterator_of(self));
  if (repr_of(count) != Repr::Code && as_plain_list(self) == nullptr) {
    const int64_t wanted = count_argument(count);
    List* last = make_list({});
    for_each_value(require_finite(iterator_of(self), "tail"), [&](Value item) {
      append_element(last, item);
      if (last->size > wanted) replace_elements(last, 0, 1, {});
    });
    return make_seq_of(last);
  }
  List* list = finite_list(self, "tail");
  const int64_t kept = count_within(count, list);
  return seq_or_native_array(self, walk(list, list->size - kept, kept, 1));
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

Value reverse(Value self) {
  if (const List* rows = as_rows(self)) require_resizable(rows, "reverse");
  List* list = finite_list_or_null(self);
  return list ? seq_or_native_array(self, iterate_reversed(list)) : make_failure(lazy_error("reverse"));
}

Value rotate(Value self, std::optional<int64_t> by) {
  if (const List* rows = as_rows(self)) require_resizable(rows, "rotate");
  List* list = finite_list_or_null(self);
  if (list == nullptr) return make_failure(lazy_error("rotate"));
  return seq_or_native_array(self,
                             walk(list, list->size == 0 ? 0 : floor_modulo(by.value_or(1), list->size), list->size, 1));
}

// Passes on items while it is on. Each condition is tested in turn until it disagrees with the state, which then flips.
struct Toggle : Adapter {
  Field<List> conditions;
  Count position;
  Count is_on;

  Value pull(Want want) {
    while (is_on != 0 || position < conditions->size) {
      const Value item = source->pull(want == Want::Place ? want : Want::Value);
      if (item.is_end()) return item;
      if (position < conditions->size && truthy(call(conditions->elements[position], {item})) != (is_on != 0)) {
        is_on = 1 - is_on;
        position += 1;
      }
      if (is_on != 0) return item;
    }
    return Value::end();
  }
};

Seq* toggle(Value self, List* conditions, bool starts_off) {
  auto* kept = make_adapter<Toggle>(iterator_of(self));
  finite_size(conditions, "toggle by");
  kept->conditions.set(kept, conditions);
  kept->is_on = starts_off ? 0 : 1;
  return make_seq(kept);
}

struct AtPositions : Adapter {
  Field<Iterator> positions;
  Count position;

  Value pull(Want want) {
    const Value next = positions->pull(Want::Value);
    if (next.is_end()) return next;
    const int64_t wanted = count_argument(next);
    if (wanted < position)
      throw_message(fmt::format("Provided index {}, which is lower than {}", wanted, int64_t{position}));
    for (; position < wanted; position += 1) {
      if (source->pull(Want::Sink).is_end()) return Value::end();
    }
    position += 1;
    return source->pull(want);
  }
  bool is_lazy() const { return source->is_lazy() && positions->is_lazy(); }
};

Seq* slice(Value self, List* positions) {
  auto* chosen = make_adapter<AtPositions>(iterator_of(self));
  chosen->positions.set(chosen, iterate_list(positions));
  return make_seq(chosen);
}

constexpr Row kMethods[] = {
    {"head", "(Any:)", native<first_element>},       {"head", "(Any: $count)", native<head>},
    {"tail", "(Any:)", native<last_element>},        {"tail", "(Any: $count)", native<tail>},
    {"skip", "(Any: $count?)", native<skip>},        {"reverse", "(Any:)", native<reverse>},
    {"rotate", "(Any: Int() $by?)", native<rotate>}, {"toggle", "(Any: *@conditions, :$off)", native<toggle>},
    {"slice", "(Any: *@positions)", native<slice>},
};
const MethodTable kMethodTable{CoreType::Any, kMethods};

constexpr Row kSubs[] = {
    {"head", "($count, |)", forward_operands_after_first},
    {"tail", "($count, |)", forward_operands_after_first},
    {"skip", "($count, |)", forward_operands_after_first},
    {"reverse", "(|)", forward_operands},
    {"rotate", "($list, $by?)", forward_to_method, Primitive::Forward},
};
const SubTable kSubTable{kSubs};

}  // namespace

Iterator* iterate_reversed(List* list) { return walk(list, list->size - 1, list->size, -1); }

}  // namespace katachi
