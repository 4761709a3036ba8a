// Lists of sublists. Roast: S32-list/rotor.t, batch.t, combinations.t, permutations.t
#include <algorithm>
#include <numeric>

#include "runtime/core/hash/hash.h"
#include "runtime/core/list/operands.h"
#include "runtime/core/list/range.h"
#include "runtime/core/num/integer.h"

namespace katachi {
namespace {

struct Rotor : Adapter {
  Field<List> cycle;   // sizes, or Pairs of a size and the gap after it
  Field<List> window;  // what overlaps from the last group; null at the end
  Count position;
  Count gap;
  Count keeps_partial;
  Count is_exhausted;

  Value next_item() {
    const Value item = is_exhausted != 0 ? Value::end() : source->pull(Want::Value);
    is_exhausted = item.is_end() ? 1 : 0;
    return item;
  }

  Value pull(Want /*want*/) {
    if (!window || (is_exhausted != 0 && window->size == 0)) return Value::end();
    if (!has_element(cycle.get(), position)) position = 0;
    const Value step = decont(element_at(cycle.get(), position, Want::Value));
    position += 1;
    const auto* pair = try_as<Pair>(step);
    const int64_t size = count_argument(pair ? pair->key.get() : step);
    if (size < 0 || (size == 0 && cycle->size == 1 && !cycle->rest)) throw_bad_size("Batching sublist length", size);
    for (; gap > 0 && !next_item().is_end(); gap -= 1) {
    }
    for (Value item; window->size < size && !(item = next_item()).is_end();) append_element(window.get(), item);
    const int64_t taken = std::min<int64_t>(size, window->size);
    List* group = make_list(window->reified().first(taken));
    if (taken < size && (taken == 0 || (keeps_partial == 0 && size != kEndless))) {
      window.set(this, nullptr);
      return Value::end();
    }
    const int64_t advance = size + (pair ? count_argument(pair->value.get()) : 0);
    if (advance < 0) throw_bad_size("Rotorizing gap", advance - size);
    gap = std::clamp<int64_t>(advance - window->size, 0, kEndless);
    replace_elements(window.get(), 0, std::min<int64_t>(advance, window->size), {});
    if (taken < size && advance == 0) window.set(this, nullptr);
    return group;
  }

  [[noreturn]] static void throw_bad_size(const char* what, int64_t size) {
    throw_typed("X::OutOfRange", {{"what", make_str(what)}, {"got", make_int(size)}, {"range", make_str("1..^Inf")}});
  }
};

Seq* rotor(Value self, List* cycle, bool keeps_partial) {
  if (!has_element(cycle, 0)) throw_message("Must specify *how* to rotor a List");
  auto* groups = make_adapter<Rotor>(iterator_of(self));
  groups->cycle.set(groups, cycle);
  groups->window.set(groups, make_list({}));
  groups->keeps_partial = keeps_partial ? 1 : 0;
  return make_seq(groups);
}

Seq* batch(Value self, Value size) { return rotor(self, make_list({&size, 1}), true); }

// Gives the items at `indices`, which an heir moves on.
struct Arrangements : Iterator {
  Field<List> items;
  Field<ByteBuffer> storage;  // null at the end
  Count size;
  Count has_begun;

  std::span<int64_t> indices() const { return {storage->data<int64_t>(), static_cast<size_t>(int64_t{size})}; }

  void restart(int64_t new_size) {
    size = new_size;
    storage.set(this, ByteBuffer::make(new_size * sizeof(int64_t)));
    std::iota(indices().begin(), indices().end(), 0);
  }

  // `advance` says whether there is another.
  template <class Advance>
  Value next(Advance advance) {
    if (!storage) return Value::end();
    has_begun = 1;
    ValueList chosen;
    for (const int64_t index : indices()) chosen.push_back(items->elements[index]);
    List* arrangement = make_list(chosen);
    if (!advance()) storage.set(this, nullptr);
    return arrangement;
  }
};

struct Combinations : Arrangements {
  Count last_size;

  Value pull(Want /*want*/) {
    return next([this] { return advance(); });
  }
  int64_t count_only() const {
    Value total = make_int(0);
    Value ways = make_int(1);
    for (int64_t k = 0; k <= last_size && total.is_small_int() && ways.is_small_int(); ++k) {
      if (k >= size) total = int_add(total, ways);
      if (k < last_size) ways = int_divide(int_multiply(ways, make_int(items->size - k)), make_int(k + 1));
    }
    return storage && has_begun == 0 && total.is_small_int() && ways.is_small_int() ? total.as_small_int() : -1;
  }
  bool advance() {
    const std::span<int64_t> chosen = indices();
    for (int64_t i = size - 1; i >= 0; --i) {
      if (chosen[i] == items->size - size + i) continue;
      std::iota(chosen.begin() + i, chosen.end(), chosen[i] + 1);
      return true;
    }
    if (size == last_size) return false;
    restart(size + 1);
    return true;
  }
};

struct Permutations : Arrangements {
  Value pull(Want /*want*/) {
    return next([this] { return advance(); });
  }
  int64_t count_only() const {
    Value ways = make_int(1);
    for (int64_t k = 2; k <= size && ways.is_small_int(); ++k) ways = int_multiply(ways, make_int(k));
    return has_begun == 0 && ways.is_small_int() ? ways.as_small_int() : -1;
  }
  bool advance() { return std::ranges::next_permutation(indices()).found; }
};

Seq* combinations(Value self, std::optional<Value> sizes) {
  auto* choices = make_iterator<Combinations>();
  choices->items.set(choices, collect(require_finite(iterator_of(self), "find the combinations of")));
  int64_t least = 0;
  int64_t most = kEndless;
  if (const auto* range = sizes ? try_as<Range>(*sizes) : nullptr) {
    least = count_argument(range->min.get()) + (range->excludes_min() ? 1 : 0);
    most = count_argument(range->max.get()) - (range->excludes_max() ? 1 : 0);
  } else if (sizes) {
    least = most = count_argument(*sizes);
  }
  least = std::max<int64_t>(least, 0);
  most = std::min<int64_t>(most, choices->items->size);
  choices->last_size = most;
  if (least <= most) choices->restart(least);
  return make_seq(choices);
}

Seq* permutations(Value self) {
  auto* orders = make_iterator<Permutations>();
  orders->items.set(orders, collect(require_finite(iterator_of(self), "permute")));
  orders->restart(orders->items->size);
  return make_seq(orders);
}

// The subs take a number in place of the list of that many indices.
Value population(Value items) {
  return is_flattenable(items) ? items : make_range(make_int(0), make_int(count_argument(items)), kExcludesMax);
}
Seq* combinations_of(Value items, std::optional<Value> sizes) { return combinations(population(items), sizes); }
Seq* permutations_of(Value items) { return permutations(population(items)); }

Seq* pair_up(Value self) {
  List* pairs = make_list({});
  if (is_type_object(self)) return make_seq_of(pairs);
  Iterator* items = require_finite(iterator_of(self), "pair up");
  for_each_value(items, [&](Value item) {
    if (repr_of(item) == Repr::Pair) return append_element(pairs, item.bare());
    if (repr_of(item) == Repr::Hash && !item.is_item()) return append_all(pairs, iterator_of(item), Want::Value);
    const Value value = items->pull(Want::Value);
    if (value.is_end()) throw_typed("X::Pairup::OddNumber");
    append_element(pairs, make_pair(item, value));
  });
  return make_seq_of(pairs);
}

constexpr Row kMethods[] = {
    {"rotor", "(Any: *@cycle, :$partial)", native<rotor>}, {"batch", "(Any: $elems)", native<batch>},
    {"batch", "(Any: :$elems!)", native<batch>},           {"combinations", "(Any: $sizes?)", native<combinations>},
    {"permutations", "(Any:)", native<permutations>},      {"pairup", "(Any:)", native<pair_up>},
};
const MethodTable kMethodTable{CoreType::Any, kMethods};

constexpr Row kSubs[] = {
    {"combinations", "($items, $sizes?)", native<combinations_of>},
    {"permutations", "($items)", native<permutations_of>},
};
const SubTable kSubTable{kSubs};

}  // namespace
}  // namespace katachi
