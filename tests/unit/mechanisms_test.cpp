// That each mechanism of docs/mechanisms.md is in effect, by counters and sizes. The stub's are in cache_test.cpp.
#include <gtest/gtest.h>

#include "runtime/control/lexpad.h"
#include "runtime/core/str/str.h"
#include "runtime/dispatch/call.h"
#include "runtime/object/type.h"
#include "tests/support/embedded.h"
#include "tests/unit/counters.h"

namespace katachi {
namespace {

using testing::allocations_in;
using testing::growth_of;
using testing::run;

// The closure that a program ends with, called once so that it is lowered and its caches are warm.
auto warmed(const std::string& source) {
  const auto repeat = [code = run(source)] { call(code, {}); };
  repeat();
  return repeat;
}

TEST(AttributeSlots, AreFixedUnderSingleInheritance) {
  const Value object = run("my class A { has $.a }; my class B is A { has $.b }; my class C is B { has $.c }; C.new");
  int index = 1;
  for (const Slot& slot : type_of(object)->slots) EXPECT_EQ(slot.attribute->fixed_slot, index++);
  EXPECT_EQ(index, 4);

  const auto reads = [] {
    EXPECT_EQ(testing::gist(R"(
      my class Base { has $!n = 1; method n { $!n } }
      my class A is Base { has $.a }; my class B is A {}; my class C is B {}; my class D is Base {}; my class E is D {}
      (Base, A, B, C, D, E).map(*.new.n).sum)"),
              "6");
  };
  EXPECT_EQ(growth_of(stats.attribute_lookups, reads), 0U);
}

TEST(AttributeSlots, AreLookedUpOnceForEachShapeOtherwise) {
  const std::string classes = R"(
    my class Left { has $!l = 1; method l { $!l } }
    my class Right { has $!r = 2; method r { $!r } }
    my role Named { has $!name = 3; method name { $!name } }
    my class Both is Left is Right does Named {}
    my $both = Both.new;
    -> { $both.l + $both.r + $both.name })";
  const Value sum = run(classes);
  EXPECT_EQ(growth_of(stats.attribute_lookups, [&] { EXPECT_EQ(call(sum, {}), Value::small_int(6)); }), 2U);
  EXPECT_EQ(growth_of(stats.attribute_lookups, [&] { call(sum, {}); }), 0U);
}

TEST(LeanObjects, TwoAttributesTake24Bytes) {
  EXPECT_EQ(heap::size_of(run("my class P { has $.x; has $.y }; P.new(x => 1, y => 2)").as<Cell>()), 24U);
  EXPECT_EQ(allocations_in(warmed("my class P { has $.x; has $.y }; -> { P.new(x => 1, y => 2.5e0) }")), 1U);
}

TEST(LeanObjects, NativesAreStoredUnboxed) {
  const auto* words =
      run("my class N { has int $.i; has num $.n }; N.new(i => 2 ** 63 - 1, n => 1e200)").as<uint64_t>();
  EXPECT_EQ(words[1], uint64_t{INT64_MAX});
  EXPECT_EQ(words[2], std::bit_cast<uint64_t>(1e200));
}

TEST(LeanObjects, AMixinAddsNoSlotToTheObject) {
  const Value object = run("my class P { has $.x; has $.y }; my $p = P.new; $p does role { has $.z = 3 }; $p");
  EXPECT_EQ(heap::size_of(object.as<Cell>()), 24U);
  EXPECT_EQ(call_method("z"_sym, {object}), Value::small_int(3));
}

TEST(Containers, ExistOnlyOnceAliased) {
  const auto reads = warmed("-> { my @a = 1, 2, 3; my $n = 0; for @a -> $x { $n += $x }; $n + @a.grep(* > 1).sum }");
  EXPECT_EQ(growth_of(stats.containers_upgraded, reads), 0U);
  EXPECT_EQ(growth_of(stats.containers_upgraded, warmed("-> { my @a = 1, 2, 3; $_++ for @a.grep(* > 1) }")), 3U);
}

TEST(Strings, ConstantsAreNeverRebuilt) {
  EXPECT_EQ(allocations_in(warmed("-> { my $s = 'a constant'; $s = \"another\"; $s eq 'a third' }")), 0U);
}

TEST(Strings, JoiningUnboxesAndDoesNotCoerce) {
  const auto joins = warmed(R"(my $a = 'left'; my @parts = <x y z>; -> { "$a and $a" ~ @parts.join($a) })");
  EXPECT_EQ(growth_of(stats.string_coercions, joins), 0U);
  EXPECT_EQ(growth_of(stats.string_coercions, warmed(R"(my $o = class { method Str { 'o' } }.new; -> { "<$o>" })")),
            1U);
}

TEST(LexPad, BuildsItsHashOnceAndKeepsAPointerToIt) {
  const Value make_pad = run("sub ($x) { my $y = 2; MY:: }");
  EXPECT_EQ(growth_of(stats.lexpad_hashes_built,
                      [&] {
                        auto* first = call(make_pad, {Value::small_int(1)}).as<LexPad>();
                        EXPECT_EQ(first->slot_hash, nullptr);
                        EXPECT_EQ(fetch(first->find("$y"_sym)), Value::small_int(2));
                        auto* second = call(make_pad, {Value::small_int(5)}).as<LexPad>();
                        EXPECT_EQ(second->slot_hash, first->slot_hash);
                        EXPECT_EQ(second->find("$x"_sym), Value::small_int(5));
                      }),
            1U);
}

TEST(C3, IsMergedOnceAndOnlyForSeveralParents) {
  EXPECT_EQ(growth_of(stats.c3_merges, [] { run("my class A {}; my class B is A {}; my class C is B {}; C.^mro"); }),
            0U);
  EXPECT_EQ(
      growth_of(
          stats.c3_merges,
          [] { run("my class A { method m {} }; my class B {}; my class C is A is B {}; C.new.m, C.^mro for ^10"); }),
      1U);
}

TEST(C3, ComposingAClassCostsTheSameHoweverManyThereAre) {
  const auto compose_5000 = [code = run(R"(my class Base { has $.a }; -> {
    for ^5000 { my $c := Metamodel::ClassHOW.new_type(:name<C>); $c.^add_parent(Base); $c.^compose; $c.new.a }; Nil })")] {
    call(code, {});
  };
  const uint64_t first = allocations_in(compose_5000);
  uint64_t second = 0;
  // Clearing the caches for each class is what would make this quadratic.
  EXPECT_EQ(growth_of(stats.cache_invalidations, [&] { second = allocations_in(compose_5000); }), 0U);
  EXPECT_LE(second, first);
}

constexpr const char* kMultis = R"(
  multi f(Int:D $a, Str:D $b) { 1 }; multi f(Int:D $a, Int:D $b) { 2 }; multi f(Str:D $a, Any $b) { 3 }
  my @values = 1, 'a';
  -> { my $n = 0; for @values -> $a { for @values -> $b { $n += f($a, $b) } }; $n })";

TEST(MultiCache, AHitAllocatesNothing) {
  const auto dispatches = warmed(kMultis);
  EXPECT_EQ(growth_of(stats.multi_cache_hits, dispatches), 4U);
  EXPECT_EQ(growth_of(stats.multi_cache_misses, dispatches), 0U);
  EXPECT_EQ(allocations_in(dispatches), 0U);
}

TEST(Binder, DoesNotRepeatWhatDispatchProved) {
  const std::string calls = "my @values = 1, True; -> { f($_) for @values; Nil }";
  EXPECT_EQ(growth_of(stats.binder_type_checks, warmed("sub f(Int $a) {}; " + calls)), 2U);
  EXPECT_EQ(growth_of(stats.binder_type_checks, warmed("multi f(Int $a) {}; multi f(Str $a) {}; " + calls)), 0U);
}

}  // namespace
}  // namespace katachi
