#pragma once

#include <string_view>

namespace katachi::frontend {

// Whether Raku itself defines a routine, type or term of this name, written without a sigil. That tells something the
// engine lacks from a mistake in the program.
bool is_standard_name(std::string_view name);
bool is_standard_type(std::string_view name);
// Whether `».name` applies the method to each element as a whole, and not to the leaves of nested lists.
bool is_nodal_method(std::string_view name);
// For a method that a program declares with `is nodal`.
void mark_nodal(std::string_view name);

}  // namespace katachi::frontend
