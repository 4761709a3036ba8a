#pragma once

#include "frontend/ast.h"

namespace katachi::frontend {

// What the command line adds to the main program.
struct ProgramOptions {
  enum class LineLoop : uint8_t { None, Reads, ReadsAndPrints };

  std::vector<std::string> modules;  // used before its first statement
  LineLoop line_loop = LineLoop::None;
  bool is_only_checked = false;  // INIT phasers are not run
};

// Parses a whole file as a function of no arguments, running its declarations and BEGIN-time code. `outer` is the scope
// that an EVAL appears in, or null; the unit's own scope is static if it is null. Throws a typed Raku exception with a
// position if the source is wrong or uses something that is not implemented.
ast::Function* parse_unit(const SourceFile& file, ast::Scope* outer);

// The same for the main program, which ends by calling its MAIN.
ast::Function* parse_program(const SourceFile& file, const ProgramOptions& options);
// A file that is the inside of one regex.
ast::Function* parse_pattern(const SourceFile& file);

}  // namespace katachi::frontend
