#pragma once

#include "runtime/support/source.h"
#include "tools/jit-run/command_line.h"

namespace katachi::cli {

// --compare: runs the program in a process for each tier, prints its output once, and then the timings on standard
// error. Returns the program's exit status, or 1 if the tiers disagree. Throws std::system_error.
int compare_tiers(CommandLine command, const SourceFile& source);

}  // namespace katachi::cli
