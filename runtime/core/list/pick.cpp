// Choosing elements at random. Roast: S32-list/pick.t, S32-list/roll.t
#include <algorithm>

#include "runtime/core/hash/dictionary.h"
#include "runtime/core/list/operands.h"
#include "runtime/core/list/range.h"
#include "runtime/core/num/integer.h"
#include "runtime/core/num/random.h"

namespace katachi {
namespace {

// A longer range is not made into a list, since only a little of its shuffle may ever be read.
constexpr int64_t kMaxShuffledIntegers = 1 << 22;

// To draw less than this part of a list, it is not worth copying.
constexpr int64_t kFewFraction = 16;

struct Sampler : Iterator {
  Field<List> list;  // null for the integers from `first`, which are never made into a list
  Count first;
  Count size;
  Count remaining;
  Count replaces;
  // Without replacement, either `list` is a copy that is shuffled in place, or this has the positions that have moved.
  Field<Dictionary> moved;

  int64_t position_at(int64_t index) const {
    const int64_t entry = moved->find(identity_key(Value::small_int(index)));
    return entry == Dictionary::kMissing ? index : moved->value_at(entry).get().as_small_int();
  }

  int64_t take_position(int64_t index) {
    const int64_t taken = position_at(index);
    size -= 1;
    const Value last = Value::small_int(position_at(size));
    const DictionaryKey key = identity_key(Value::small_int(index));
    moved->insert(key);
    moved->value_at(moved->find(key)).set(moved->entries.get(), last);
    return taken;
  }

  Value pull(Want /*want*/) {
    if (remaining <= 0 || size == 0) return Value::end();
    if (remaining != kEndless) remaining -= 1;
    auto index = static_cast<int64_t>(random_below(size));
    if (list && replaces == 0 && !moved) {
      const Value taken = list->elements[index];
      size -= 1;
      list->word(index).set(list->storage.get(), list->elements[size]);
      return taken;
    }
    if (moved) index = take_position(index);
    return list ? element_at(list.get(), index, Want::Value) : Value::small_int(first + index);
  }
  bool is_lazy() const { return remaining == kEndless && replaces != 0 && size != 0; }
};

// From 0 up to an Int of any size, which is excluded.
Value random_int_below(Value limit) {
  constexpr int kChunkBits = 32;
  const auto bits = static_cast<int64_t>(int_bit_count(limit));
  while (true) {
    Value number = make_int(0);
    for (int64_t left = bits; left > 0; left -= kChunkBits) {
      const int64_t taken = std::min<int64_t>(left, kChunkBits);
      number = int_add(int_shift(number, taken), make_int(static_cast<int64_t>(random_below(uint64_t{1} << taken))));
    }
    if (int_compare(number, limit) < 0) return number;
  }
}

// For a range of Ints that do not all fit in a word.
struct WideSampler : Iterator {
  HeapValue first;
  HeapValue size;
  Field<Dictionary> taken;  // null with replacement
  Count remaining;

  Value pull(Want /*want*/) {
    if (remaining <= 0 || int_compare(make_int(taken ? int64_t{taken->size} : 0), size.get()) >= 0) return Value::end();
    if (remaining != kEndless) remaining -= 1;
    Value offset = random_int_below(size.get());
    while (taken && !taken->insert(identity_key(offset))) offset = random_int_below(size.get());
    return int_add(first.get(), offset);
  }
  bool is_lazy() const { return remaining == kEndless && !taken; }
};

Iterator* sample_wide_range(const Range* range, Value count, bool replaces) {
  auto* sampler = make_iterator<WideSampler>();
  sampler->first.set(sampler, int_add(to_int(range->min.get()), make_int(range->excludes_min() ? 1 : 0)));
  sampler->size.set(sampler, decont(call_method("elems"_sym, {range})));
  sampler->remaining = count_argument(count, sampler->size.get());
  if (!replaces) sampler->taken.set(sampler, Dictionary::make(0));
  return sampler;
}

Iterator* sample_of(Value self, Value count, bool replaces, const char* action) {
  const auto* range = try_as<Range>(self);
  const std::optional<IntegerSpan> span = range ? integer_span(range) : std::nullopt;
  if (!span && range != nullptr && repr_of(range->min.get()) == Repr::Int && repr_of(range->max.get()) == Repr::Int) {
    return sample_wide_range(range, count, replaces);
  }
  List* list = span                  ? nullptr
               : as_plain_list(self) ? as_plain_list(self)
                                     : collect(require_finite(iterator_of(self), action));
  auto* sampler = make_iterator<Sampler>();
  sampler->first = span ? span->first : 0;
  sampler->size = span ? span->count : finite_size(list, action);
  sampler->remaining = count_argument(count, make_int(sampler->size));
  sampler->replaces = replaces ? 1 : 0;
  const bool takes_few = sampler->remaining <= std::max<int64_t>(1, sampler->size / kFewFraction);
  if (span && (replaces || takes_few || span->count > kMaxShuffledIntegers)) {
    if (!replaces) sampler->moved.set(sampler, Dictionary::make(0));
    return sampler;
  }
  if (!takes_few) {
    // They are drawn from a copy, since the list may change before they are.
    sampler->list.set(sampler, collect(span ? iterate_integers(*span, 1) : iterate_list(list)));
    return sampler;
  }
  sampler->list.set(sampler, list);
  if (!replaces) sampler->moved.set(sampler, Dictionary::make(0));
  return iterate_list(collect(sampler));
}

// One shuffle after another, for ever.
struct Reshuffler : Iterator {
  Field<List> items;
  Field<Iterator> current;

  Value pull(Want want) {
    if (const Value item = current ? current->pull(want) : Value::end(); !item.is_end()) return item;
    current.set(this, sample_of(items.get(), whatever(), false, ".pick from"));
    return current->pull(want);
  }
  bool is_lazy() const { return true; }
};

template <bool kReplaces>
Value sample(Value self, std::optional<Value> count) {
  const char* action = kReplaces ? ".roll from" : ".pick from";
  if (List* list = count ? nullptr : as_plain_list(self)) {
    const int64_t size = finite_size(list, action);
    return size == 0 ? nil() : reified_element(list, static_cast<int64_t>(random_below(size)), Want::Value);
  }
  if (!count) {
    const Value item = sample_of(self, make_int(1), true, action)->pull(Want::Value);
    return item.is_end() ? nil() : item;
  }
  if (!has_core_shape(*count, CoreType::HyperWhatever)) return make_seq(sample_of(self, *count, kReplaces, action));
  auto* shuffles = make_iterator<Reshuffler>();
  shuffles->items.set(shuffles, collect(require_finite(iterator_of(self), action)));
  return make_seq(shuffles);
}

constexpr Row kMethods[] = {
    {"pick", "(Any: $count?)", native<sample<false>>},
    {"roll", "(Any: $count?)", native<sample<true>>},
};
const MethodTable kMethodTable{CoreType::Any, kMethods};

constexpr Row kSubs[] = {
    {"pick", "($count, |)", forward_operands_after_first},
    {"roll", "($count, |)", forward_operands_after_first},
};
const SubTable kSubTable{kSubs};

}  // namespace
}  // namespace katachi
