// The process's standard streams. Standard output is buffered unless it is a terminal.
#pragma once

#include <string_view>

namespace katachi {

void write_standard_output(std::string_view bytes);
// Flushes standard output first, so that the two keep their order.
void write_standard_error(std::string_view bytes);
// Returns false, having said why on standard error, if the output could not be written.
bool flush_standard_output();
// The same, but the failure is a Raku exception, as it is for write_standard_output.
void flush_or_throw();
// Unbuffered, to any file.
void write_or_throw(int descriptor, std::string_view bytes);

}  // namespace katachi
