// --log-ic: one line for each change to an inline cache, in the CSV format of `node --log-ic`.
#pragma once

#include <string>

namespace katachi::jit {

// Returns false, with errno set, if the file cannot be created.
bool open_ic_log(const std::string& path);
// Returns false, with errno set, if some of the log could not be written. Does nothing if none is open.
bool close_ic_log();

// A field as V8 writes it.
std::string escape_for_log(std::string_view utf8);

}  // namespace katachi::jit
