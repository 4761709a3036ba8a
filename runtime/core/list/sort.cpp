// Sorting, which is stable. Roast: S32-list/sort.t
#include <algorithm>
#include <cmath>

#include "runtime/core/list/ordering.h"
#include "runtime/core/list/shaped.h"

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
    const bool takes_right = is_after(*left, *right);
    *out++ = *(takes_right ? right : left);
    right += takes_right;
    left += !takes_right;
  }
  std::copy(left, static_cast<const Ranked*>(scratch + half), out);
}

template <class IsAfter>
void sort_by_comparing(std::span<Ranked> entries, IsAfter is_after) {
  std::vector<Ranked> scratch(entries.size() / 2);
  merge_sort(entries, scratch.data(), is_after);
}

// Least significant byte first, passing over the bytes in which no two ranks differ.
void sort_by_rank(std::vector<Ranked>& entries) {
  if (entries.size() < kMinRadixSize)
    return sort_by_comparing(entries, [](Ranked a, Ranked b) { return a.rank > b.rank; });
  const uint64_t least = std::ranges::min(entries, {}, &Ranked::rank).rank;
  uint64_t varying = 0;
  for (const Ranked& entry : entries) varying |= entry.rank - least;
  std::vector<Ranked> sorted(entries.size());
  for (int shift = 0; shift < 64; shift += 8) {
    if ((varying >> shift & 0xFF) == 0) continue;
    std::array<size_t, 256> starts{};
    for (const Ranked& entry : entries) ++starts[(entry.rank - least) >> shift & 0xFF];
    size_t total = 0;
    for (size_t& start : starts) start = std::exchange(total, total + start);
    for (const Ranked& entry : entries) sorted[starts[(entry.rank - least) >> shift & 0xFF]++] = entry;
    entries.swap(sorted);
  }
}

constexpr uint64_t kSignBit = uint64_t{1} << 63;

uint64_t rank_of_int(Value key) { return static_cast<uint64_t>(key.as_small_int()) ^ kSignBit; }

uint64_t rank_of_num(Value key) {
  // Adding zero makes -0 into 0, which it equals.
  const auto bits = std::bit_cast<uint64_t>(key.as_inline_num() + 0.0);
  return (bits & kSignBit) != 0 ? ~bits : bits | kSignBit;
}

uint64_t rank_of_str(Value key) {
  uint64_t prefix = 0;
  const std::string_view text = key.as<Str>()->narrow();
  for (size_t i = 0; i < sizeof prefix; ++i)
    prefix = prefix << 8 | (i < text.size() ? static_cast<uint8_t>(text[i]) : 0);
  return prefix;
}

bool is_ordered_num(Value key) { return key.is_inline_num() && !std::isnan(key.as_inline_num()); }
bool is_narrow_str(Value key) { return has_core_shape(key, CoreType::Str) && !key.as<Str>()->is_wide; }

std::vector<Ranked> sorted_order(std::span<const Value> keys, const Ordering& ordering) {
  uint64_t (*rank_of)(Value) = nullptr;
  if (!ordering.has_comparator()) {
    rank_of = std::ranges::all_of(keys, &Value::is_small_int) ? rank_of_int
              : std::ranges::all_of(keys, is_ordered_num)     ? rank_of_num
              : std::ranges::all_of(keys, is_narrow_str)      ? rank_of_str
                                                              : nullptr;
  }
  std::vector<Ranked> entries(keys.size());
  for (size_t i = 0; i < keys.size(); ++i) entries[i] = {rank_of ? rank_of(keys[i]) : 0, i};
  if (rank_of == nullptr) {
    sort_by_comparing(entries,
                      [&](Ranked a, Ranked b) { return ordering.compare(keys[a.position], keys[b.position]) > 0; });
    return entries;
  }
  sort_by_rank(entries);
  for (auto run = entries.begin(); rank_of == rank_of_str && run != entries.end();) {
    const auto end = std::find_if(run, entries.end(), [&](Ranked entry) { return entry.rank != run->rank; });
    if (end - run > 1)
      sort_by_comparing({run, end}, [&](Ranked a, Ranked b) {
        return keys[a.position].as<Str>()->narrow() > keys[b.position].as<Str>()->narrow();
      });
    run = end;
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
