// Runs Raku inside a test or benchmark process.
#pragma once

#include <functional>
#include <string>

#include "ir/ir.h"

namespace katachi::testing {

// Runs `body` on the Raku stack, with the frontend and the engine installed, and ends the process with its result.
[[noreturn]] void run_embedded(const std::function<int()>& body);

// The value of a program's last statement, pinned. Throws std::runtime_error if the program dies.
Value run(const std::string& source);
// The same, as .gist shows it.
std::string gist(const std::string& source);
// The IR of the routine that a program ends with.
const ir::Function& lowered(const std::string& source);

}  // namespace katachi::testing
