#include <gtest/gtest.h>

#include "runtime/core/hash/hash.h"
#include "runtime/core/list/list.h"
#include "runtime/dispatch/sites.h"
#include "runtime/dispatch/stub_cache.h"
#include "runtime/dispatch/watchpoint.h"
#include "tests/support/embedded.h"
#include "tests/unit/counters.h"

namespace katachi {
namespace {

using testing::growth_of;

// Each has a shape of its own, with its position under `value`.
std::span<const Value> records(size_t count) {
  return testing::run("[(^" + std::to_string(count) + ").map({ %(\"other$_\" => 0, value => $_) })]")
      .as<List>()
      ->reified();
}

std::span<const Value> objects(size_t count) {
  return testing::run("[(^" + std::to_string(count) + R"().map({
      my $class := Metamodel::ClassHOW.new_type(name => "C$_");
      $class.^add_method('value', method { 1 });
      $class.^compose;
      $class.CREATE })])")
      .as<List>()
      ->reified();
}

InlineCache key_site() { return {SiteKind::LoadKey, "value"_sym, "value"_sym, 0}; }

Value load(InlineCache& site, Value record) {
  return word_at(cached_look_up<SiteKind::LoadKey>(site, record), record).word.get();
}

TEST(InlineCache, GoesFromUninitialisedToMegamorphic) {
  InlineCache site = key_site();
  EXPECT_EQ(site.state, CacheState::Uninitialised);
  using enum CacheState;
  const std::array expected{Monomorphic, Polymorphic, Polymorphic, Polymorphic, Megamorphic, Megamorphic};
  int64_t index = 0;
  for (const Value record : records(expected.size())) {
    EXPECT_EQ(load(site, record), Value::small_int(index));
    EXPECT_EQ(load(site, record), Value::small_int(index));
    EXPECT_EQ(site.state, expected[index++]);
  }
  EXPECT_EQ(site.used().size(), InlineCache::kMaxEntries);
}

TEST(InlineCache, RemembersThatAKeyIsAbsent) {
  InlineCache site = key_site();
  EXPECT_EQ(look_up(site, testing::run("%(other => 1)")).action, Action::Absent);
  EXPECT_EQ(site.state, CacheState::Monomorphic);
}

TEST(InlineCache, AnAccessorIsALoadAndAMethodACall) {
  const Value object = testing::run("my class C { has $.a; has $.b is rw; has int $.n; method m {} }; C.new");
  const auto action_for = [&](Symbol* name) {
    return look_up((new CallSite(name, call_shape(1), 0))->method, object).action;
  };
  EXPECT_EQ(action_for("a"_sym), Action::BareWord);
  EXPECT_EQ(action_for("b"_sym), Action::Word);
  EXPECT_EQ(action_for("n"_sym), Action::RawInt);
  EXPECT_EQ(action_for("m"_sym), Action::Call);
}

TEST(InlineCache, AChangeToDispatchEmptiesMethodCaches) {
  auto* site = new CallSite("value"_sym, call_shape(1), 0);
  look_up(site->method, objects(1)[0]);
  EXPECT_EQ(site->method.state, CacheState::Monomorphic);
  invalidate_dispatch();
  EXPECT_EQ(site->method.state, CacheState::Uninitialised);
}

class Stub : public ::testing::TestWithParam<SiteKind> {
 protected:
  void TearDown() override { stub_cache::pin_size(0); }

  // The stub's misses in one pass over `count` shapes from each of `site_count` sites, once it has settled.
  static uint64_t settled_misses(size_t count, size_t site_count = 1) {
    const std::span<const Value> receivers = GetParam() == SiteKind::Method ? objects(count) : records(count);
    std::vector<InlineCache*> sites;
    for (size_t i = 0; i < site_count; ++i) {
      Symbol* name = i == 0 ? "value"_sym : intern("rival" + std::to_string(i));
      sites.push_back(new InlineCache(GetParam(), name, name, 0));
    }
    const auto pass = [&] {
      for (InlineCache* site : sites) {
        for (const Value receiver : receivers) cached_look_up<SiteKind::LoadKey>(*site, receiver);
      }
    };
    for (int i = 0; i < 20; ++i) pass();
    return growth_of(stats.stub_misses, pass);
  }
};

TEST_P(Stub, IsNotAskedAboutFourShapes) {
  for (const size_t count : {1, 2, 4})
    EXPECT_EQ(growth_of(stats.stub_hits, [&] { EXPECT_EQ(settled_misses(count), 0U); }), 0U);
}

TEST_P(Stub, AnswersForAnyNumberOfShapes) {
  for (const size_t count : {5, 100, 1000, 10'000}) {
    EXPECT_GT(growth_of(stats.stub_hits, [&] { EXPECT_LE(settled_misses(count), count / 100) << count; }), 0U);
  }
}

TEST_P(Stub, GrowsWhenManySitesCompete) {
  stub_cache::pin_size(0);
  EXPECT_LE(settled_misses(200, 50), 200U * 50 / 100);
  EXPECT_GT(stats.stub_entries, stub_cache::kInitialEntries);
}

TEST_P(Stub, FallsOffACliffIfItsSizeIsPinned) {
  stub_cache::pin_size(1024);
  EXPECT_LE(settled_misses(200), 2U);
  EXPECT_GT(settled_misses(10'000), 9000U);
  EXPECT_EQ(stats.stub_entries, 1024U);
}

INSTANTIATE_TEST_SUITE_P(KeysAndMethods, Stub, ::testing::Values(SiteKind::LoadKey, SiteKind::Method));

}  // namespace
}  // namespace katachi
