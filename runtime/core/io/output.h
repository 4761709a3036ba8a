// The process's standard streams. Standard output is buffered unless it is a terminal.
#pragma once

#include <cstdint>
#include <string_view>

namespace katachi {

void write_standard_output(std::string_view bytes);
// Flushes standard output first, so that the two keep their order.
void write_standard_error(std::string_view bytes);
// Before the process ends: flushes standard output and every file. Returns false, having said why on standard error,
// if any output could not be written.
bool flush_standard_output();
// Standard output alone. A failure is a Raku exception, as it is for write_standard_output.
void flush_or_throw();
// 0 turns buffering off.
void limit_output_buffer(size_t bytes);
size_t output_buffer_limit();
// How many bytes the program has printed.
int64_t standard_output_position();

// From now on, buffered output is written before a signal ends the process, and a closed pipe is seen as an error.
void guard_buffered_output();
// Unbuffered. Returns 0 or the errno.
int write_all(int descriptor, std::string_view bytes);

}  // namespace katachi
