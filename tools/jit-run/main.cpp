#include <fmt/core.h>
#include <unistd.h>

#include "tools/jit-run/compare.h"
#include "tools/jit-run/program.h"

namespace {

using katachi::cli::CommandLine;

int run(const CommandLine& command) {
  if (command.action == CommandLine::Action::Help) {
    fmt::print("{}", katachi::cli::kHelp);
    return 0;
  }
  if (command.action == CommandLine::Action::Version) {
    fmt::print("jit-run (Katachi) {}, for Raku 6.d\n", KATACHI_VERSION);
    return 0;
  }
  if (!command.code && command.script == "-" && isatty(STDIN_FILENO) != 0) {
    fmt::print(stderr, "Reading a program from the terminal; end it with Ctrl-D.\n");
  }
  const katachi::SourceFile& source = katachi::cli::read_source(command);
  if (command.action == CommandLine::Action::Compare) return katachi::cli::compare_tiers(command, source);
  katachi::cli::run_program(command, source);
}

}  // namespace

int main(int argc, char** argv) try {
  return run(katachi::cli::parse_command_line(argc, argv));
} catch (const katachi::cli::UsageError& error) {
  std::fprintf(stderr, "jit-run: %s\nTry jit-run --help.\n", error.what());
  return 2;
} catch (const std::exception& error) {
  std::fprintf(stderr, "jit-run: %s\n", error.what());
  return 1;
}
