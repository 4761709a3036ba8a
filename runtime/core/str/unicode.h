#pragma once

#include <optional>
#include <string>

namespace katachi {

// By its Unicode name or alias, in either case.
std::optional<char32_t> code_point_named(const std::string& name);

}  // namespace katachi
