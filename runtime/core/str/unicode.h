// Unicode names and properties.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace katachi {

// By its Unicode name or alias, in either case.
std::optional<char32_t> code_point_named(const std::string& name);
// Or a label such as <control-0000>.
std::string code_point_name(int32_t code_point);
// `name` is a general category, a binary property, a script or a block; if it is none of those the result is empty.
std::optional<bool> has_property_value(int32_t code_point, const std::string& name);

}  // namespace katachi
