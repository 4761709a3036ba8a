// Scripts as commands: MAIN, the flags that Raku has, modules and the Test module's exit statuses.
#include <gmock/gmock.h>

#include "tests/unit/command.h"

namespace katachi {
namespace {

using ::testing::HasSubstr;
using Script = Command;

TEST_F(Script, MainPrintsItsUsageToErrorsUnlessAskedForHelp) {
  write("greet.raku", "#| Greets\r\nunit sub MAIN(Str $name, Int :$times = 1);\r\nsay $name x $times");
  EXPECT_EQ(run("greet.raku --times=2 é").out, "éé\n");
  const std::string usage = "Usage:\n  greet.raku [--times[=Int]] <name> -- Greets\n";
  const Outcome wrong = run("greet.raku --times=many x");
  EXPECT_EQ(wrong.status, 2);
  EXPECT_EQ(wrong.err, usage);
  const Outcome help = run("greet.raku --help");
  EXPECT_EQ(help.status, 0);
  EXPECT_EQ(help.out, usage);
}

TEST_F(Script, LoopsOverLines) {
  EXPECT_EQ(run("-n -e 'say .chars; LAST say \"end\"'", "one\r\nthree\n").out, "3\n5\nend\n");
  EXPECT_EQ(run("-pe '$_ .= uc'", "a\nb").out, "A\nB\n");
}

TEST_F(Script, ChecksSyntaxWithoutRunning) {
  EXPECT_EQ(run("-c -e 'BEGIN say 1; INIT say 2; say 3; END say 4'").out, "1\nSyntax OK\n");
  EXPECT_EQ(run("-c -e 'say (1'").status, 1);
}

TEST_F(Script, FindsModulesInTheOrderOfTheOptions) {
  for (const char* folder : {"first", "second"}) {
    std::filesystem::create_directory(folder_ + "/" + folder);
    write(fmt::format("{}/Where.rakumod", folder), fmt::format("\xEF\xBB\xBFsub place is export {{ '{}' }}", folder));
  }
  EXPECT_EQ(run("-I first -I second -M Where -e 'say place'").out, "first\n");
  EXPECT_EQ(run("-I first -e 'use lib \"second\"; use Where; say place'").out, "second\n");
  EXPECT_THAT(run("-M Where -e 1").err, HasSubstr("Could not find Where"));
  write("first/META6.json", "not JSON");
  EXPECT_THAT(run("-I first -M Where -e 1").err, HasSubstr("first/META6.json does not hold a JSON object"));
}

TEST_F(Script, TestExitsWithTheNumberOfFailures) {
  write("t.raku", "use Test;\nplan 3;\npass;\nis 1, 2, 'same';\nflunk;");
  const Outcome outcome = run("t.raku");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_EQ(outcome.out, "1..3\nok 1 - \nnot ok 2 - same\nnot ok 3 - \n");
  EXPECT_EQ(outcome.err,
            "# Failed test 'same'\n# at t.raku line 4\n# expected: '2'\n#      got: '1'\n"
            "# Failed test at t.raku line 5\n# You failed 2 tests of 3\n");
  EXPECT_EQ(run("-e 'use Test; plan 2; pass'").status, 255);
  EXPECT_EQ(run("-e 'use Test; plan 2; die'").status, 1);
}

TEST_F(Script, StopsAtWhatTheEngineLacksEvenInsideTry) {
  const Outcome outcome = run("-e 'sub unused(Telemetry $t) { }; say 1; try Telemetry.new; say 2'");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(outcome.out, "1\n");
  EXPECT_THAT(outcome.err, HasSubstr("'Telemetry' not yet implemented"));
}

}  // namespace
}  // namespace katachi
