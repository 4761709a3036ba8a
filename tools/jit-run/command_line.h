#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "frontend/parser.h"
#include "jit/engine.h"

namespace katachi::cli {

struct CommandLine {
  enum class Action : uint8_t { Run, Compare, Help, Version };

  Action action = Action::Run;
  std::optional<std::string> code;  // -e
  std::string script = "-";
  std::vector<std::string> arguments;
  std::vector<std::string> module_folders;  // the last is searched first
  frontend::ProgramOptions program;

  jit::Options engine;
  bool stress_gc = false;
  bool dump_ast = false;
  bool dump_ir = false;
  bool prints_stats = false;
  size_t stub_entries = 0;
  std::optional<std::string> ic_log;
};

struct UsageError : std::runtime_error {
  using runtime_error::runtime_error;
};

// Throws UsageError.
CommandLine parse_command_line(int argc, char** argv);

extern const char* const kHelp;

}  // namespace katachi::cli
