#pragma once

#include "runtime/support/source.h"
#include "tools/jit-run/command_line.h"

namespace katachi::cli {

// Throws std::system_error if the script cannot be read.
const SourceFile& read_source(const CommandLine& command);

// Runs the program and ends the process, without waiting for the compile thread.
[[noreturn]] void run_program(const CommandLine& command, const SourceFile& source);

// All that is left to read. Throws std::system_error, whose text starts with `what`.
std::string read_to_end(int descriptor, const std::string& what);

}  // namespace katachi::cli
