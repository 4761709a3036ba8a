// jit-run as a user meets it: options, logs, errors and exit statuses.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <filesystem>
#include <sstream>

#include "jit/log/ic_log.h"
#include "tests/unit/command.h"

namespace katachi {
namespace {

using ::testing::ContainsRegex;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::StartsWith;

constexpr const char* kHotLoop = "-e 'my $n = 0; $n += $_ < 500 ?? 1 !! 0.5e0 for ^1000; say $n'";

TEST_F(Command, RunsAFileCodeOrStandardInput) {
  write("hello.raku", "say 'file'");
  EXPECT_EQ(run("hello.raku").out, "file\n");
  EXPECT_EQ(run("-e 'say 6 * 7'").out, "42\n");
  EXPECT_EQ(run("", "say 'input'").out, "input\n");
}

TEST_F(Command, LeavesEverythingAfterTheScriptToTheScript) {
  write("args.raku", "say @*ARGS.join('|')");
  EXPECT_EQ(run("args.raku --help -e 'a b'").out, "--help|-e|a b\n");
  EXPECT_EQ(run("-e 'say @*ARGS.elems' --version x").out, "2\n");
}

TEST_F(Command, ReadsSourceAsPeopleSaveIt) {
  write("é.raku", "\xEF\xBB\xBFmy $café = 'naïve';\r\nsay $café.chars");
  EXPECT_EQ(run("é.raku").out, "5\n");
  write("latin1.raku", "say 1;\nsay '\xE9'");
  EXPECT_THAT(run("latin1.raku").err, ContainsRegex("UTF-8 in latin1.raku at line 2"));
}

TEST_F(Command, ExplainsItsOptions) {
  EXPECT_THAT(run("--help").out, HasSubstr("--log-ic"));
  EXPECT_THAT(run("--version").out, StartsWith("jit-run (Katachi) "));
  for (const char* wrong : {"--tier=fast", "--stub-cache=1000", "--nonsense", "-e"})
    EXPECT_EQ(run(wrong).status, 2) << wrong;
  EXPECT_THAT(run("--dump=everything").err, HasSubstr("ast, ir, opt, llvm, asm"));
  EXPECT_THAT(run("missing.raku").err, HasSubstr("missing.raku: No such file"));
}

TEST_F(Command, ReportsASyntaxErrorWithItsLine) {
  write("bad.raku", "say 'not run';\nsay 1 +* ;\nsay (;");
  const Outcome outcome = run("bad.raku");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(outcome.out, "");
  EXPECT_THAT(outcome.err, ContainsRegex("bad.raku:3:[0-9]+\n +say \\(;\n"));
}

TEST_F(Command, ReportsAnUncaughtExceptionAlikeOnEveryTier) {
  write("die.raku",
        "sub inner($n) {\n  die \"at $n\" if $n == 99\n}\nsub outer($n) { inner($n); 1 }\nouter($_) for ^100;");
  for (const char* tier : {"interp", "eager"}) {
    const Outcome outcome = run(fmt::format("--tier={} die.raku", tier));
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(outcome.err, R"(at 99
  at die.raku:2:3
      die "at $n" if $n == 99
      ^
  in sub inner at die.raku line 2
  in sub outer at die.raku line 4
  in block <unit> at die.raku line 5
)");
  }
}

TEST_F(Command, NamesWhatIsNotImplemented) {
  const Outcome outcome = run("-e 'say 1; use NativeCall'");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("NativeCall"));
}

TEST_F(Command, GivesTheProgramsExitStatusAndFailsIfItCannotWrite) {
  EXPECT_EQ(run("-e 'END { say 1 }; exit 3'").status, 3);
  EXPECT_EQ(run("-e 'say 1' >/dev/full").status, 1);
}

TEST_F(Command, EndlessRecursionIsAnErrorThatCanBeCaught) {
  EXPECT_EQ(run("-e 'sub f($n) { 1 + f($n + 1) }; try f(0); say $!.message'").out,
            "Recursion too deep: the call stack is full\n");
}

TEST_F(Command, LogsEachChangeOfACache) {
  write("sites.raku", "sub get(%h) {\n  %h<a,b>\n}\nget(%('a,b' => 1, \"k$_\" => 2)) for ^7;");
  ASSERT_EQ(run("--log-ic sites.raku").status, 0);
  const std::string log = read("inline-cache.log");
  EXPECT_THAT(log, StartsWith("v8-version,"));
  EXPECT_THAT(log, ContainsRegex("code-creation,JS,10,[0-9]+,0x[0-9a-f]+,[0-9]+,get /[^\n]*/sites.raku:1:"));
  std::vector<std::string> changes;
  std::istringstream lines(log);
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with("KeyedLoadIC,")) continue;
    EXPECT_THAT(line, ContainsRegex("^KeyedLoadIC,0x[0-9a-f]+,[0-9]+,2,5,.,.,0x[0-9a-f]+,a\\\\x2Cb,,$"));
    changes.push_back(line.substr(line.find(",2,5,") + 5, 3));
  }
  EXPECT_THAT(changes, ElementsAre("0,1", "1,P", "P,P", "P,P", "P,N"));
}

TEST_F(Command, LogsEveryKindOfSite) {
  run(R"(--log-ic=all.log -e 'class C { has $.n; method m { $!n = $!n } }; multi f(Int) {}; multi f(Str) {}
         C.new.m; f(1); my %h; %h<k> = 1')");
  for (const char* line : {"\nLoadIC,[^\n]*,\\$!n,", "\nStoreIC,[^\n]*,\\$!n,", "\nLoadIC,[^\n]*,m,",
                           "\nLoadIC,[^\n]*,f,", "\nKeyedStoreIC,[^\n]*,k,"}) {
    EXPECT_THAT(read("all.log"), ContainsRegex(line));
  }
}

TEST_F(Command, RefusesAnUnwritableLogBeforeRunning) {
  const Outcome outcome = run("--log-ic=no/such/folder.log -e 'say 1'");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(outcome.out, "");
}

TEST(IcLog, EscapesAsV8Does) {
  EXPECT_EQ(jit::escape_for_log("a,\\\n\té形😀"), R"(a\x2C\\\n\x09\xe9\u5f62\ud83d\ude00)");
}

TEST_F(Command, DumpsEachStage) {
  for (const auto& [stage, mark] :
       {std::pair{"ast", "For"}, {"ir", "LoopHeader"}, {"opt", "Phi"}, {"llvm", "define i64"}, {"asm", "retq"}}) {
    const Outcome outcome = run(fmt::format("--tier=eager --dump={} {}", stage, kHotLoop));
    EXPECT_EQ(outcome.out, "750\n");
    EXPECT_THAT(outcome.err, HasSubstr(mark));
  }
}

TEST_F(Command, TracesCompilationsEntriesAndDeoptimisations) {
  EXPECT_THAT(run(fmt::format("--tier=eager --trace-jit {}", kHotLoop)).err,
              ContainsRegex("compiled a loop.*entered a loop.*deoptimised a loop[^\n]*unprofiled.*compiled a loop"));
}

TEST_F(Command, StressModesCollectAndDeoptimise) {
  EXPECT_THAT(run("--stats --stress=gc -e '[$_] for ^10000'").err, ContainsRegex("minor_collections +[0-9]{3}"));
  EXPECT_THAT(run("--stats --tier=eager --stress=deopt -e 'my $n; $n++ for ^100000'").err,
              ContainsRegex("deoptimisations +[0-9]{3}"));
  EXPECT_THAT(run("--stats --tier=interp -e 'my $n; $n++ for ^100000'").err, ContainsRegex("compilations +0\n"));
}

TEST_F(Command, ComparesTheTiersOnTheSameInput) {
  const Outcome agreeing = run("--compare -e 'say $*IN.get.flip'", "abc\n");
  EXPECT_EQ(agreeing.status, 0);
  EXPECT_EQ(agreeing.out, "cba\n");
  EXPECT_THAT(agreeing.err, HasSubstr("speed-up"));

  const Outcome differing = run(R"(--compare -e 'say 1; say "mark".IO.e; spurt "mark", ""')");
  EXPECT_EQ(differing.status, 1);
  EXPECT_THAT(differing.err, HasSubstr("differ at line 2"));
}

}  // namespace
}  // namespace katachi
