#include "runtime/heap/heap.h"

#include <gtest/gtest.h>

#include <cmath>
#include <limits>

#include "runtime/core/hash/hash.h"
#include "runtime/core/num/number.h"
#include "runtime/heap/side_slots.h"
#include "runtime/heap/space.h"
#include "tests/unit/counters.h"

namespace katachi {
namespace {

using heap::Collection;

// These keep the new cell's address off the caller's stack, where the collector would find it.
[[gnu::noinline]] void store_fresh_pair(ValueBuffer* buffer, size_t index, int64_t key) {
  buffer->set(index, make_pair(Value::small_int(key), nil()));
}

[[gnu::noinline]] void churn(size_t pairs) {
  for (size_t i = 0; i < pairs; ++i) make_pair(nil(), nil());
}

int64_t key_at(const ValueBuffer* buffer, size_t index) {
  return buffer->get(index).as<Pair>()->key.get().as_small_int();
}

TEST(Value, HoldsIntsOf62Bits) {
  for (const int64_t n : {int64_t{0}, int64_t{-1}, Value::kMaxSmallInt, Value::kMinSmallInt}) {
    EXPECT_TRUE(make_int(n).is_small_int());
    EXPECT_EQ(make_int(n).as_small_int(), n);
  }
  EXPECT_TRUE(make_int(Value::kMaxSmallInt + 1).is_object());
  EXPECT_EQ(to_int64(make_int(INT64_MIN)), INT64_MIN);
}

TEST(Value, HoldsUsualNumsInlineAndBoxesTheRest) {
  using Limits = std::numeric_limits<double>;
  for (const double usual :
       {0.0, -0.0, 1.5, -1e30, 1e-30, Limits::infinity(), Limits::quiet_NaN(), -Limits::quiet_NaN()}) {
    ASSERT_TRUE(make_num(usual).is_inline_num()) << usual;
    EXPECT_EQ(std::bit_cast<uint64_t>(make_num(usual).as_inline_num()), std::bit_cast<uint64_t>(usual));
  }
  for (const double extreme : {1e100, -1e-100}) {
    EXPECT_TRUE(make_num(extreme).is_object());
    EXPECT_EQ(to_double(make_num(extreme)), extreme);
  }
}

TEST(Value, ItemisationLeavesIdentityAndNumbersAlone) {
  const Value pair = make_pair(nil(), nil());
  EXPECT_TRUE(pair.item().is_item());
  EXPECT_TRUE(pair.item().is(pair));
  EXPECT_EQ(pair.item().bare(), pair);
  EXPECT_EQ(Value::small_int(3).item(), Value::small_int(3));
  EXPECT_EQ(make_num(0.5).item().bare(), make_num(0.5));
}

TEST(Heap, CellsAreBornZeroed) {
  for (int round = 0; round < 3; ++round) {
    for (size_t size = 1; size < 20'000; size *= 3) {
      ValueBuffer* buffer = ValueBuffer::make(size);
      ASSERT_GE(static_cast<size_t>(buffer->capacity), size);
      ASSERT_EQ(buffer->get(size - 1), Value::small_int(0));
      buffer->fill(0, size, nil());
    }
    heap::collect(Collection::Major);
  }
}

TEST(Heap, GarbageIsReusedAndTheHeapStaysSmall) {
  churn(1'000'000);
  const size_t blocks = heap::space.block_count();
  EXPECT_GT(testing::growth_of(stats.minor_collections, [] { churn(10'000'000); }), 5U);
  EXPECT_LT(heap::space.block_count(), blocks + 64);
}

TEST(Heap, AnInteriorPointerOnTheStackKeepsItsCell) {
  const Value* volatile middle = [] {
    ValueBuffer* buffer = ValueBuffer::make(10);
    buffer->set(5, Value::small_int(55));
    return buffer->data() + 5;
  }();
  heap::collect(Collection::Major);
  for (int i = 0; i < 10'000; ++i) ValueBuffer::make(10);
  EXPECT_EQ(*middle, Value::small_int(55));
}

TEST(Heap, SurvivorsBecomeOldAndDoNotMove) {
  Pair* pair = make_pair(Value::small_int(7), nil());
  EXPECT_EQ(pair->gc_state, GcState::Young);
  heap::collect(Collection::Minor);
  EXPECT_EQ(pair->gc_state, GcState::Old);
  EXPECT_EQ(pair->key.get(), Value::small_int(7));
}

TEST(Heap, TheBarrierKeepsYoungCellsStoredInOldOnes) {
  for (const size_t size : {size_t{4}, size_t{100'000}}) {
    ValueBuffer* old = ValueBuffer::make(size);
    heap::collect(Collection::Minor);
    store_fresh_pair(old, size - 1, 42);
    // A large cell dirties one card and stays old; a small one is remembered whole.
    EXPECT_EQ(old->gc_state, size > 4 ? GcState::Old : GcState::Remembered);
    EXPECT_TRUE(heap::barriers_hold());
    heap::collect(Collection::Minor);
    churn(100'000);
    EXPECT_EQ(key_at(old, size - 1), 42);
  }
}

TEST(Heap, VerificationFindsAStoreThatSkippedTheBarrier) {
  ValueBuffer* old = ValueBuffer::make(4);
  heap::collect(Collection::Minor);
  auto* raw = const_cast<Value*>(old->data());
  raw[0] = make_pair(nil(), nil());
  EXPECT_FALSE(heap::barriers_hold());
  raw[0] = nil();
  EXPECT_TRUE(heap::barriers_hold());
}

TEST(Heap, SideSlotsLiveAsLongAsTheirOwnerAndAreCloned) {
  Pair* owner = make_pair(nil(), nil());
  heap::collect(Collection::Minor);
  store_fresh_pair(heap::side_slots(owner, 1), 0, 9);
  heap::collect(Collection::Minor);
  heap::collect(Collection::Major);
  churn(100'000);
  Cell* copy = heap::clone(owner);
  store_fresh_pair(heap::side_slots(owner, 1), 0, 10);
  EXPECT_EQ(key_at(heap::side_slots(copy, 1), 0), 9);
  EXPECT_EQ(key_at(heap::side_slots(owner, 1), 0), 10);
}

TEST(Heap, AValueListSurvivesCollections) {
  ValueList list;
  for (int64_t i = 0; i < 1000; ++i) {
    list.push_back(make_pair(Value::small_int(i), nil()));
    if (i % 100 == 0) heap::collect(Collection::Minor);
  }
  churn(500'000);
  for (int64_t i = 0; i < 1000; ++i) ASSERT_EQ(list[i].as<Pair>()->key.get(), Value::small_int(i));
}

}  // namespace
}  // namespace katachi
