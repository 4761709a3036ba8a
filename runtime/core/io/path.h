// IO::Path: its text, and the directory that was $*CWD when it was made. The process's own directory is not used.
#pragma once

#include <string>

#include "runtime/core/str/str.h"

namespace katachi {

struct Path : Str {
  Field<Str> directory;
  HeapValue spec;  // 0 for IO::Spec::Unix
};

Value make_path(std::string_view bytes);
// Of the same class, rules and directory as `model`.
Path* path_like(const Path* model, Str* text);
// As `value.IO`.
Path* to_path(Value value);
// Absolute, for a system call.
std::string system_path(Value value);
// $*CWD.
Str* current_directory();

}  // namespace katachi
