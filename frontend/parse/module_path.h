// Where the source of a module is found.
#pragma once

#include <string>
#include <string_view>

#include "runtime/support/source.h"

namespace katachi::frontend {

// It is searched before those added earlier, and before those that RAKULIB lists.
void add_module_folder(std::string_view folder);
// Null if it is in no folder and is not bundled. Throws if a file cannot be read.
const SourceFile* find_module_source(std::string_view name);
// A file by its path from the working directory or from one of the folders; or null.
const SourceFile* find_file_source(const std::string& path);

}  // namespace katachi::frontend
