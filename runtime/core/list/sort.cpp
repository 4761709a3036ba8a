// Sorting, which is stable. Roast: S32-list/sort.t
#include <algorithm>
#include <cmath>

#include <boost/container/small_vector.hpp>
#include <memory>
#include "runtime/core/hash/hash.h"
#include "runtime/core/list/ordering.h"
#include "runtime/core/list/shaped.h"
#include "runtime/core/num/arithmetic.h"
#include "runtime/heap/stack.h"

namespace katachi {
namespace {

// An item's position, and a word that orders as its key does, or at least never against it.
struct Ranked {
  uint64_t rank;
  size_t position;
};

// Below this many entries, comparing beats counting.
constexpr size_t kMinRadixSize = 48;
// Longer halves are first tested for being in order already, which makes sorted input cost one pass.
constexpr size_t kMinCheckedSize = 8;

// The standard sorts may read out of bounds when a comparison contradicts itself, as a user's can.
template <class IsAfter>
void merge_sort(std::span<Ranked> entries, Ranked* scratch, IsAfter& is_after) {
  if (entries.size() < 2) return;
  const size_t half = entries.size() / 2;
  merge_sort(entries.first(half), scratch, is_after);
  merge_sort(entries.subspan(half), scratch, is_after);
  if (entries.size() > kMinCheckedSize && !is_after(entries[half - 1], entries[half])) return;
  std::copy_n(entries.begin(), half, scratch);
  const Ranked* left = scratch;
  const Ranked* right = &entries[half];
  Ranked* out = entries.data();
  while (left != scratch + half && right != entries.data() + entries.size()) {
    if (is_after(*left, *right)) {
      *out++ = *right++;
    } else {
      *out++ = *left++;
    }
  }
  std::copy(left, static_cast<const Ranked*>(scratch + half), out);
}

template <class IsAfter>
void sort_by_comparing(std::span<Ranked> entries, IsAfter is_after) {
  boost::container::small_vector<Ranked, kMinRadixSize / 2> scratch(entries.size() / 2, boost::container::default_init);
  merge_sort(entries, scratch.data(), is_after);
}

// Least significant byte first, passing over the bytes in which no two ranks differ.
void sort_by_rank(std::span<Ranked> entries) {
  if (entries.size() < kMinRadixSize)
    return sort_by_comparing(entries, [](Ranked a, Ranked b) { return a.rank > b.rank; });
  const uint64_t least = std::ranges::min(entries, {}, &Ranked::rank).rank;
  uint64_t varying = 0;
  for (const Ranked& entry : entries) varying |= entry.rank - least;
  const auto scratch = std::make_unique_for_overwrite<Ranked[]>(entries.size());
  std::span<Ranked> from = entries;
  std::span<Ranked> to(scratch.get(), entries.size());
  for (int shift = 0; shift < 64; shift += 8) {
    if ((varying >> shift & 0xFF) == 0) continue;
    std::array<size_t, 256> starts{};
    for (const Ranked& entry : from) ++starts[(entry.rank - least) >> shift & 0xFF];
    size_t total = 0;
    for (size_t& start : starts) start = std::exchange(total, total + start);
    for (const Ranked& entry : from) to[starts[(entry.rank - least) >> shift & 0xFF]++] = entry;
    std::swap(from, to);
  }
  if (from.data() != entries.data()) std::ranges::copy(from, entries.begin());
}

constexpr uint64_t kSignBit = uint64_t{1} << 63;

// Each gives no rank for a key of another kind.
std::optional<uint64_t> rank_of_int(Value key) {
  return key.is_small_int() ? std::optional(static_cast<uint64_t>(key.as_small_int()) ^ kSignBit) : std::nullopt;
}

std::optional<uint64_t> rank_of_real(Value key) {
  const bool is_core = !key.is_marker() && !is_type_object(key) && type_of(key)->core != CoreType::None;
  const Value number = is_core ? number_within(key.bare()) : Value::hole();
  if (number.is_hole() || repr_of(number) == Repr::Complex) return std::nullopt;
  // Adding zero makes -0 into 0, which it equals.
  const double nearest = to_double(number) + 0.0;
  const auto bits = std::bit_cast<uint64_t>(nearest);
  return std::isnan(nearest) ? std::nullopt : std::optional((bits & kSignBit) != 0 ? ~bits : bits | kSignBit);
}

std::optional<uint64_t> rank_of_str(Value key) {
  if (!has_core_shape(key, CoreType::Str) || key.as<Str>()->is_wide) return std::nullopt;
  uint64_t prefix = 0;
  const std::string_view text = key.as<Str>()->narrow();
  for (size_t i = 0; i < sizeof prefix; ++i)
    prefix = prefix << 8 | (i < text.size() ? static_cast<uint8_t>(text[i]) : 0);
  return prefix;
}

// Sorts as `cmp` does, ranking keys wherever they are all of one kind. Keys that are all Pairs, or all Lists, are
// ranked by their first column, and those that tie by the next.
class KeySorter {
 public:
  explicit KeySorter(std::span<const Value> keys)
      : keys_(keys),
        are_pairs_(std::ranges::all_of(keys, [](Value key) { return has_core_shape(key, CoreType::Pair); })),
        are_lists_(std::ranges::all_of(keys, [](Value key) { return as_plain_list(key) != nullptr; })) {}

  void sort(std::span<Ranked> entries, int64_t column) const {
    check_stack_depth();
    const bool is_exact = rank<rank_of_int>(entries, column);
    if (!is_exact && !rank<rank_of_str>(entries, column) && !rank<rank_of_real>(entries, column))
      return compare(entries);
    sort_by_rank(entries);
    if (is_exact && !are_pairs_ && !are_lists_) return;
    for (auto run = entries.begin(), end = run; run != entries.end(); run = end) {
      end = std::find_if(run, entries.end(), [&](Ranked entry) { return entry.rank != run->rank; });
      if (end - run > 1) is_exact ? sort({run, end}, column + 1) : compare({run, end});
    }
  }

 private:
  // A hole if there is no such column, or if reading it might run code.
  Value part(Value key, int64_t column) const {
    Value word = key;
    if (are_pairs_)
      word = column == 0 ? key.as<Pair>()->key.get() : column == 1 ? key.as<Pair>()->value.get() : Value::hole();
    if (are_lists_) word = column < key.as<List>()->size ? key.as<List>()->elements[column] : Value::hole();
    return !word.is_container() ? word : is_scalar(word) ? fetch(word) : Value::hole();
  }

  template <std::optional<uint64_t> (*kRankOf)(Value)>
  bool rank(std::span<Ranked> entries, int64_t column) const {
    return std::ranges::all_of(entries, [&](Ranked& entry) {
      const std::optional<uint64_t> found = kRankOf(part(keys_[entry.position], column));
      entry.rank = found.value_or(0);
      return found.has_value();
    });
  }

  void compare(std::span<Ranked> entries) const {
    sort_by_comparing(entries, [this](Ranked a, Ranked b) {
      return Ordering::compare_keys(keys_[a.position], keys_[b.position]) > 0;
    });
  }

  std::span<const Value> keys_;
  bool are_pairs_;
  bool are_lists_;
};

std::vector<Ranked> sorted_order(std::span<const Value> keys, const Ordering& ordering) {
  std::vector<Ranked> entries(keys.size());
  for (size_t i = 0; i < keys.size(); ++i) entries[i].position = i;
  if (ordering.has_comparator()) {
    // Here an entry carries its item, which the caller keeps alive.
    for (Ranked& entry : entries) entry.rank = keys[entry.position].bits();
    sort_by_comparing(entries, [&](Ranked a, Ranked b) {
      return ordering.compare(Value::from_bits(a.rank), Value::from_bits(b.rank)) > 0;
    });
  } else if (keys.size() > 1) {
    KeySorter(keys).sort(entries, 0);
  }
  return entries;
}

Value sort(Value self, std::optional<Value> by, std::optional<Value> named_by, bool gives_positions) {
  const Ordering ordering(by ? by : named_by);
  // An heir of List may define its .iterator by sorting.
  auto* list = as_rows(self) ? nullptr : try_as<List>(self);
  List* items = collect(require_finite(list ? iterate_list(list) : iterator_of(self), "sort"));
  List* keys = items;
  if (ordering.has_key() && items->size > 1) {
    keys = make_list({});
    reserve_elements(keys, items->size);
    for (const Value item : items->reified()) append_element(keys, ordering.key_of(item));
  }
  List* sorted = make_list({});
  reserve_elements(sorted, items->size);
  for (const Ranked& entry : sorted_order(keys->reified(), ordering)) {
    append_element(sorted, gives_positions ? Value::small_int(static_cast<int64_t>(entry.position))
                                           : items->elements[entry.position]);
  }
  if (gives_positions) return sorted;
  return by ? make_seq_of(sorted) : seq_or_native_array(self, iterate_list(sorted));
}

Value sort_operands(Code* code, const Value* arguments, const CallShape* shape, CallFlags flags) {
  if (shape->positional == 0) return or_marker([]() -> Value { throw_message("Must specify something to sort"); });
  const Value first = is_scalar(arguments[0]) ? fetch(arguments[0]) : arguments[0];
  const bool has_routine = !first.is_container() && repr_of(first) == Repr::Code;
  return (has_routine ? forward_operands_after_first : forward_operands)(code, arguments, shape, flags);
}

constexpr Row kMethods[] = {{"sort", "(Any: &comparison?, :&by, :$k)", native<sort>}};
const MethodTable kMethodTable{CoreType::Any, kMethods};

constexpr Row kSubs[] = {{"sort", "(|)", sort_operands}};
const SubTable kSubTable{kSubs};

}  // namespace
}  // namespace katachi
