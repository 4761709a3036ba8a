// IO::Path, whose representation is its text. A relative path is relative to the process's directory.
#pragma once

#include <string>

#include "runtime/heap/value.h"

namespace katachi {

Value make_path(std::string_view text);
// The .Str of any value, for a system call. Throws if it is empty or holds a NUL.
std::string path_text(Value path);
std::string absolute_path(const std::string& path);
std::string join_paths(const std::string& directory, std::string_view name);

}  // namespace katachi
