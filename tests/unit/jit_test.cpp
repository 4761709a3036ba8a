// What the optimiser and the back end make of small routines, read from their listings.
#include <gtest/gtest.h>

#include "jit/engine.h"
#include "tests/support/embedded.h"
#include "tests/unit/counters.h"

namespace katachi::jit {
namespace {

size_t occurrences(std::string_view text, std::string_view part) {
  size_t count = 0;
  for (size_t at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1)) ++count;
  return count;
}

class Jit : public ::testing::Test {
 protected:
  void SetUp() override {
    options = {.tier = Tier::Eager, .report = [this](const std::string& text) { reports_.push_back(text); }};
  }
  void TearDown() override { options = {.tier = Tier::Interpreter}; }

  // The last listing of the routine named f, after the program has run. Calls through `map` are never inlined.
  std::string listing(Listing kind, const std::string& source) {
    reports_.clear();
    options.listings = 0;
    options.enable(kind);
    testing::run(source);
    for (auto report = reports_.rbegin(); report != reports_.rend(); ++report) {
      if (report->starts_with("optimised f\n") || report->find(".f(") != std::string::npos) return *report;
    }
    ADD_FAILURE() << "f was not compiled";
    return "";
  }
  std::string optimised(const std::string& routines, const std::string& inputs = "^40") {
    return listing(Listing::Optimised, routines + "; (" + inputs + ").map(&f).eager");
  }

  std::vector<std::string> reports_;
};

struct SiteCase {
  size_t shapes;
  size_t compares;
  size_t stub_calls;
};

class PropertyLoad : public Jit, public ::testing::WithParamInterface<SiteCase> {
 protected:
  // A shape is the only 32-bit load, and each comparison loads it anew before LLVM's passes have run.
  void check(const std::string& program) {
    const std::string llvm = listing(Listing::Llvm, program);
    size_t compares = 0;
    for (size_t at = llvm.find("zext i32"); at != std::string::npos; at = llvm.find("zext i32", at + 1)) {
      const size_t next_line = llvm.find('\n', at) + 1;
      compares += occurrences(llvm.substr(next_line, llvm.find('\n', next_line) - next_line), "icmp eq i64");
    }
    EXPECT_EQ(compares, GetParam().compares) << llvm;
    EXPECT_EQ(occurrences(llvm, "call preserve_allcc i64 @katachi_megamorphic_stub"), GetParam().stub_calls) << llvm;
  }
  static std::string inputs() { return "(^40).map(* % " + std::to_string(GetParam().shapes) + ")"; }
};

TEST_P(PropertyLoad, OfAKeyComparesShapesInlineAndThenCallsTheStub) {
  check("sub f($h) { $h<value> }; " + inputs() + ".map({ %(value => 1, \"k$_\" => 2) }).eager.map(&f).eager");
}

TEST_P(PropertyLoad, OfAnAccessorComparesShapesInlineAndThenCallsTheStub) {
  check(R"(my class A { has $.v = 1 }; my class B is A {}; my class C is A {}; my class D is A {}; my class E is A {}
           sub f($o) { $o.v }; )" +
        inputs() + ".map({ (A, B, C, D, E)[$_].new }).eager.map(&f).eager");
}

INSTANTIATE_TEST_SUITE_P(Shapes, PropertyLoad,
                         ::testing::Values(SiteCase{1, 1, 0}, SiteCase{4, 4, 0}, SiteCase{5, 4, 1}));

TEST_F(Jit, IntArithmeticIsCheckedAndGuardedOnce) {
  const std::string graph = optimised("sub f($n) { $n * $n + $n }");
  EXPECT_EQ(occurrences(graph, "Overflowed"), 2U) << graph;
  EXPECT_EQ(occurrences(graph, ", #3\n"), 1U) << graph;
  EXPECT_EQ(occurrences(graph, "LinkFrame"), 0U) << graph;
}

TEST_F(Jit, ALoopCarriesNumsUnboxed) {
  const std::string graph = optimised("sub f($n) { my $x = 0e0; $x = $x * 0.5e0 + 1e0 for ^3; $x > 1e0 }");
  EXPECT_EQ(occurrences(graph, "num64 = Phi"), 1U) << graph;
  EXPECT_EQ(occurrences(graph, "RotateLeft"), 0U) << graph;
}

TEST_F(Jit, AComplexThatDoesNotEscapeIsNeverAllocated) {
  const std::string kept = optimised("sub f($n) { my $z = Complex.new($n, 1e0); ($z * $z + $z).abs > 2 }");
  EXPECT_EQ(occurrences(kept, "CallLeaf"), 0U) << kept;
  const std::string escapes = optimised("sub f($n) { my $z = Complex.new($n, 1e0); $z * $z }");
  EXPECT_EQ(occurrences(escapes, "CallLeaf"), 1U) << escapes;
}

TEST_F(Jit, APathThatNeverRanIsAnExit) {
  const std::string graph = optimised("sub f($n) { say 'negative' if $n < 0; $n }");
  EXPECT_EQ(occurrences(graph, "Exit[never-ran"), 1U) << graph;
  EXPECT_EQ(occurrences(graph, "SetLocation"), 0U) << graph;
}

TEST_F(Jit, SubsMethodsMultisAndNewAreInlined) {
  const std::string graph = optimised(R"(
    my class Box { has $.n; method twice { $!n * 2 } }
    multi wrap(Int $n) { Box.new(:$n) }; multi wrap(Str $s) { die }
    sub f($n) { wrap($n).twice })");
  EXPECT_EQ(occurrences(graph, "SetLocation"), 0U) << graph;
  EXPECT_EQ(occurrences(graph, "CheckedMultiply"), 1U) << graph;
  EXPECT_EQ(occurrences(graph, "WriteBarrier"), 0U) << graph;
}

TEST_F(Jit, ObjectsThatDoNotEscapeAreNeverAllocated) {
  for (const char* source :
       {"my class P { has $.x is rw }; sub f($n) { my $p = P.new(x => $n); $p.x += 1 if $n % 2; $p.x }",
        "sub two($n) { $n + 1, $n + 2 }; sub f($n) { my ($a, $b) = two($n); $a * $b }",
        "sub f($n) { my $pair = 1 => $n + 1; $pair.key + $pair.value }",
        "sub f($n) { my $sum = 0; my &add = -> $x { $sum += $x }; add($_) for ^3; $sum + $n }"}) {
    const std::string graph = optimised(source);
    EXPECT_EQ(occurrences(graph, "Allocate"), 0U) << source << "\n" << graph;
  }
}

TEST_F(Jit, ObjectsThatEscapeAreAllocatedInline) {
  for (const char* body : {"P.new(x => $n)", "@kept[0] = P.new(x => $n); Nil", "P.new(x => $n).WHICH; Nil"}) {
    const std::string graph =
        optimised(std::string("my class P { has $.x }; my @kept = 0; sub f($n) { ") + body + " }");
    EXPECT_EQ(occurrences(graph, "Allocate[16]"), 1U) << body << "\n" << graph;
  }
}

TEST_F(Jit, ACallsameChainIsInlined) {
  const std::string graph = optimised(R"(
    my class A { method m($n) { $n * 3 } }; my class B is A { method m($n) { callsame() + 1 } }
    my $b = B.new; sub f($n) { $b.m($n) })");
  EXPECT_EQ(occurrences(graph, "CheckedMultiply"), 1U) << graph;
  EXPECT_EQ(occurrences(graph, "SetLocation"), 0U) << graph;
}

TEST_F(Jit, ConstantWhensAndLiteralJunctionsAreComparisons) {
  const std::string graph =
      optimised("sub f($_) { when 1 | 2 { 10 }; when Str { 20 }; $_ %% (3 | 5) ?? 30 !! 40 }", "(^80).map(* % 7)");
  EXPECT_EQ(occurrences(graph, "SetLocation"), 0U) << graph;
}

TEST_F(Jit, AStoreIntoAnOldObjectKeepsItsBarrierUnlessItIsAnInt) {
  EXPECT_EQ(occurrences(optimised("my @a = 0; sub f($n) { @a[0] = $n; Nil }"), "WriteBarrier"), 0U);
  EXPECT_EQ(occurrences(optimised("my @a = 0; sub f($s) { @a[0] = $s; Nil }", "(^40).map(*.Str)"), "WriteBarrier"), 1U);
}

TEST_F(Jit, AFailedGuardRebuildsInlinedFramesAndTeachesTheSite) {
  const auto overflow = [] {
    EXPECT_EQ(testing::gist(R"(
      sub double($n) { $n + $n }
      sub climb($n) { my $x = $n; $x = double($x) + 1 for ^3; $x }
      my $sum = 0;
      $sum += climb($_ < 100 ?? 1 !! 2 ** 59) for ^2000;
      $sum)"),
              "8762203435012037032400");
  };
  const uint64_t deoptimisations = testing::growth_of(stats.deoptimisations, overflow);
  EXPECT_GE(deoptimisations, 1U);
  EXPECT_LE(deoptimisations, 20U);
}

TEST_F(Jit, TopLevelLoopsAreEnteredOnTheStack) {
  EXPECT_GE(testing::growth_of(stats.osr_entries,
                               [] { EXPECT_EQ(testing::gist("my $n = 0; $n += $_ for ^1000; $n"), "499500"); }),
            1U);
}

}  // namespace
}  // namespace katachi::jit
