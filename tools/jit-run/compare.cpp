#include "tools/jit-run/compare.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <csignal>
#include <system_error>

#include "tools/jit-run/program.h"

namespace katachi::cli {
namespace {

struct Run {
  std::string output;
  int status;
  double seconds;
};

int checked(int result) {
  if (result < 0) throw std::system_error(errno, std::generic_category(), "--compare");
  return result;
}

Run run_once(const CommandLine& command, const SourceFile& source, int input) {
  const int output = checked(memfd_create("output", MFD_CLOEXEC));
  const auto started = std::chrono::steady_clock::now();
  const pid_t child = checked(fork());
  if (child == 0) {
    dup2(input, STDIN_FILENO);
    dup2(output, STDOUT_FILENO);
    run_program(command, source);
  }
  int status = 0;
  checked(waitpid(child, &status, 0));
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - started;
  lseek(output, 0, SEEK_SET);
  return {read_to_end(output, "--compare"), WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
          elapsed.count()};
}

// Passes standard input on and keeps a copy. Reading it all first would hang a script that never reads it.
[[noreturn]] void relay_input(int to_program, int copy) {
  std::array<char, 1 << 16> block{};
  ssize_t count = 0;
  while ((count = read(STDIN_FILENO, block.data(), block.size())) > 0 && write(copy, block.data(), count) == count &&
         write(to_program, block.data(), count) == count) {
  }
  std::_Exit(0);
}

void report_difference(std::string_view interpreted, std::string_view compiled) {
  const size_t same = std::ranges::mismatch(interpreted, compiled).in1 - interpreted.begin();
  const size_t line_start = interpreted.substr(0, same).rfind('\n') + 1;
  const auto line_of = [&](std::string_view text) {
    return text.substr(line_start, text.find('\n', line_start) - line_start);
  };
  fmt::print(stderr, "jit-run: the outputs differ at line {}\n  interpreter: {}\n  JIT:         {}\n",
             std::ranges::count(interpreted.substr(0, same), '\n') + 1, line_of(interpreted), line_of(compiled));
}

}  // namespace

int compare_tiers(CommandLine command, const SourceFile& source) {
  const int recorded_input = checked(memfd_create("input", MFD_CLOEXEC));
  std::array<int, 2> live_input{};
  checked(pipe2(live_input.data(), O_CLOEXEC));
  const pid_t relay = checked(fork());
  if (relay == 0) relay_input(live_input[1], recorded_input);
  close(live_input[1]);

  const jit::Tier compiling_tier = command.engine.tier == jit::Tier::Eager ? jit::Tier::Eager : jit::Tier::Jit;
  command.engine.tier = jit::Tier::Interpreter;
  const Run interpreted = run_once(command, source, live_input[0]);
  kill(relay, SIGKILL);
  waitpid(relay, nullptr, 0);
  lseek(recorded_input, 0, SEEK_SET);
  command.engine.tier = compiling_tier;
  const Run compiled = run_once(command, source, recorded_input);

  if (interpreted.output != compiled.output) {
    report_difference(interpreted.output, compiled.output);
    return 1;
  }
  if (interpreted.status != compiled.status) {
    fmt::print(stderr, "jit-run: the exit status was {} interpreted and {} with the JIT\n", interpreted.status,
               compiled.status);
    return 1;
  }
  fmt::print("{}", compiled.output);
  checked(std::fflush(stdout));
  fmt::print(stderr, "interpreter {:9.3f} s\nJIT         {:9.3f} s\nspeed-up    {:9.2f}x, and the outputs agree\n",
             interpreted.seconds, compiled.seconds, interpreted.seconds / compiled.seconds);
  return compiled.status;
}

}  // namespace katachi::cli
