#include "ir/ir.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "ir/builder.h"
#include "ir/liveness.h"
#include "tests/support/embedded.h"

namespace katachi::ir {
namespace {

using testing::lowered;

size_t count(const std::string& source, Op op) {
  return std::ranges::count(lowered(source).code, op, &Instruction::op);
}

Builder empty_function() { return Builder(testing::run("sub { }").as<Code>()->info); }

TEST(Ir, PrintsStably) {
  EXPECT_EQ(print(lowered("sub half($n) { $n < 2 ?? 0 !! $n div 2 }")), R"(function half
  r4: value $n
    0  r4 = Move r2
    1  r6 = Less r4, 2
    2  TestTrue r6 -> 5
    3  r5 = Move 0
    4  Jump -> 7
    5  r6 = IntDivide r4, 2
    6  r5 = Move r6
    7  r3 = Move r5
    8  Return r3
)");
}

TEST(Ir, ACoreOperatorIsAnOpAndAUsersIsACall) {
  EXPECT_EQ(count("sub ($a) { $a + 1 }", Op::Add), 1U);
  const std::string overloaded = "multi infix:<+>(Str $a, Str $b) { 0 }; sub ($a) { $a + 1 }";
  EXPECT_EQ(count(overloaded, Op::Add), 1U);
  EXPECT_EQ(count(overloaded, Op::Call), 1U);
  EXPECT_EQ(count("multi infix:<+>(Int $a, Int $b where 7) { 0 }; sub ($a) { $a + 1 }", Op::Add), 0U);
}

TEST(Ir, AVariableHasAScalarOnlyIfCapturedOrAliased) {
  EXPECT_EQ(count("sub { my $x = 1; $x + 1 }", Op::NewScalar) + count("sub { my $x = 1; $x + 1 }", Op::Upgrade), 0U);
  EXPECT_EQ(count("sub { my $x = 1; -> { $x++ } }", Op::NewScalar), 1U);
  EXPECT_EQ(count("sub bump($n is rw) { $n++ }; sub { my $x = 1; bump($x); $x }", Op::Upgrade), 1U);
}

TEST(Ir, SubscriptsAndSwapsNeedNoClosureOrContainer) {
  EXPECT_EQ(count("sub (@a) { @a[*-1] }", Op::NewCode), 0U);
  const std::string swap = "sub (@a, $i, $j) { @a[$i, $j] = @a[$j, $i]; Nil }";
  EXPECT_EQ(count(swap, Op::StoreIndex), 2U);
  EXPECT_EQ(count(swap, Op::Subscript), 0U);
}

TEST(Ir, NativeIntsLiveInInt64Registers) {
  const Function& function = lowered("sub { my int $h = 1; $h = $h * 31 + 7; $h }");
  EXPECT_EQ(std::ranges::count(function.code, Op::NativeMultiply, &Instruction::op), 1);
  EXPECT_NE(print(function).find("int $h"), std::string::npos);
  EXPECT_EQ(verify(function), "");
}

TEST(Ir, LexicalLoopControlIsAJump) {
  EXPECT_EQ(count("sub { for ^9 { next if $_; last }; Nil }", Op::BeginUnwind), 0U);
  EXPECT_EQ(count("sub { last }", Op::BeginUnwind), 1U);
}

TEST(Verifier, RejectsAReadBeforeAnyWrite) {
  Builder code = empty_function();
  code.emit(Op::Return, {code.new_register()});
  EXPECT_EQ(verify(*code.finish()), "r2 may be read before it is written");
}

TEST(Verifier, RejectsTheWrongRepresentation) {
  Builder code = empty_function();
  code.emit(Op::Return, {code.compute(Op::UnboxInt, {code.constant(Value::small_int(1))})});
  EXPECT_EQ(verify(*code.finish()), "1: input of the wrong representation");
}

TEST(Verifier, RejectsCodeThatRunsOffTheEnd) {
  Builder code = empty_function();
  code.compute(Op::Move, {code.constant(nil())});
  EXPECT_EQ(verify(*code.finish()), "0: runs off the end");
}

TEST(Liveness, FollowsLandingPads) {
  Builder code = empty_function();
  const Reg saved = code.compute(Op::Move, {code.constant(nil())});
  const Label pad = code.new_label();
  code.set_pad(pad);
  code.emit(Op::Sink, {code.constant(any())});
  code.emit(Op::Return, {code.constant(any())});
  code.place(pad);
  code.compute(Op::Catch, {});
  code.emit(Op::Return, {saved});
  const std::vector<RegisterSet> live = compute_liveness(*code.finish());
  EXPECT_FALSE(live[0][saved]);
  EXPECT_TRUE(live[1][saved]);
  EXPECT_FALSE(live[2][saved]);
}

}  // namespace
}  // namespace katachi::ir
