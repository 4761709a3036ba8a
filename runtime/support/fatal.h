#pragma once

#include <string_view>

namespace katachi {

// Ends the process with status 1, for the few faults that cannot become a Raku exception.
[[noreturn]] void fatal(std::string_view message);

}  // namespace katachi
