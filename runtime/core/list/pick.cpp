// Choosing elements at random. Roast: S32-list/pick.t, S32-list/roll.t
#include <algorithm>

#include "runtime/core/hash/dictionary.h"
#include "runtime/core/list/operands.h"
#include "runtime/core/list/range.h"
#include "runtime/core/num/random.h"

namespace katachi {
namespace {

// A longer range is not made into a list, since only a little of its shuffle may ever be read.
constexpr int64_t kMaxShuffledIntegers = 1 << 22;

struct Sampler : Iterator {
  Field<List> list;  // null for the integers from `first`, which are never made into a list
  Count first;
  Count size;
  Count remaining;
  Count replaces;
  // Without replacement, a list is shuffled in place; of integers, only the positions that have moved are recorded.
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
    if (list && replaces == 0) {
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

template <bool kReplaces>
Value sample(Value self, std::optional<Value> count) {
  auto* sampler = make_iterator<Sampler>();
  const auto* range = try_as<Range>(self);
  if (const std::optional<IntegerSpan> span = range ? integer_span(range) : std::nullopt) {
    sampler->first = span->first;
    sampler->size = span->count;
  } else {
    if (range != nullptr && repr_of(range->max.get()) == Repr::Int && !range->max.get().is_small_int()) {
      throw_not_implemented("Choosing at random from a range of integers beyond 62 bits");
    }
    List* list = as_plain_list(self);
    const char* action = kReplaces ? ".roll from" : ".pick from";
    // Several are drawn from a copy, since the list may change before they are.
    if (list == nullptr || count) list = collect(require_finite(iterator_of(self), action));
    sampler->list.set(sampler, list);
    sampler->size = finite_size(list, action);
  }
  sampler->remaining = 1;
  sampler->replaces = kReplaces || !count ? 1 : 0;
  if (!count) return sampler->size == 0 ? nil() : sampler->pull(Want::Value);
  sampler->remaining = count_argument(repr_of(*count) == Repr::Code ? call(*count, {make_int(sampler->size)}) : *count);
  if (!kReplaces && !sampler->list) {
    const bool takes_most = sampler->remaining >= sampler->size / 8 && sampler->size <= kMaxShuffledIntegers;
    if (takes_most) sampler->list.set(sampler, collect(iterate_integers({sampler->first, sampler->size}, 1)));
    if (!takes_most) sampler->moved.set(sampler, Dictionary::make(0));
  }
  return make_seq(sampler);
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
