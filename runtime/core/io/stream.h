// A buffered source and sink of bytes: a file descriptor, or a user's object with READ, WRITE and EOF methods.
//
// A stream with unwritten output stays alive until it is flushed. Any other may be collected while it is open; its
// descriptor is closed when the process runs short of them.
#pragma once

#include <string>

#include "runtime/core/list/list.h"
#include "runtime/core/str/str.h"

namespace katachi {

struct Stream : Object {
  static constexpr int kClosed = -1;
  static constexpr int kUserDefined = -2;
  static constexpr int kEndedPipe = -3;  // whose buffer may still be read
  static constexpr size_t kDefaultOutputLimit = 8192;

  Field<Str> name;  // for messages
  HeapValue owner;  // the user's object
  Field<ByteBuffer> input;
  Field<ByteBuffer> output;
  Field<Stream> next_unflushed;
  Field<List> siblings;  // the handles of all the pipes to the same child process

  int descriptor;
  bool is_at_start;
  bool is_exhausted;
  bool is_listed;         // among the unflushed
  bool has_chosen_limit;  // the program asked for its buffering, so nothing flushes it early
  bool is_big_endian;     // UTF-16, by its byte order mark
  bool is_child_input;
  size_t input_start;
  size_t input_end;
  size_t output_size;
  size_t output_limit;
  int64_t discarded_lines;  // before the start of `input`

  static Stream* make(int descriptor, Str* name);

  std::string_view unread() const {
    return {input ? input->data<char>() + input_start : nullptr, input_end - input_start};
  }
  // The line that the unread bytes start on.
  int64_t line_number() const;
  // Valid until the next fill.
  std::string_view take(size_t count);
  // Reads more, and returns false if there is none. May run Raku code.
  bool fill();
  bool fill_to(size_t count);
  void fill_all();
  bool at_end();

  // May run Raku code.
  void write(std::string_view bytes);
  void flush();
  void set_output_limit(size_t bytes);

  // `whence` is as for lseek.
  void seek(int64_t offset, int whence);
  int64_t tell() const;
  void close();
};

// As open(2). A directory fails with EISDIR.
int open_file(const std::string& path, int flags);
// As pipe(2), but says whether it succeeded.
bool open_pipe(std::array<int, 2>& ends);
// So that what the program has written can be seen by whatever looks at the file system next.
void flush_files();
// Returns false, having said why on standard error, if any could not be written. Runs no Raku code.
bool flush_files_at_exit();
// Reads all that a child process writes to these pipes, so that it can never be blocked on one of them.
void drain_pipes(const List* handles);

}  // namespace katachi
