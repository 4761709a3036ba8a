// An open file, read and written as UTF-8. On reading, a byte order mark is dropped and "\r\n" becomes "\n".
#pragma once

#include <list>
#include <string>

#include "runtime/core/str/str.h"

namespace katachi {

class Stream {
 public:
  static constexpr int kClosed = -1;

  Stream(int descriptor, std::string name) : descriptor_(descriptor), name_(std::move(name)) {}
  // Reads the files one after another.
  explicit Stream(std::list<std::string> paths) : is_exhausted_(true), later_paths_(std::move(paths)) {}
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;
  ~Stream() { release(); }

  int descriptor() const { return descriptor_; }
  const std::string& name() const { return name_; }

  bool at_end();
  // Without its ending; null at the end.
  Str* line();
  Str* rest();
  // Only standard output is buffered.
  void write(std::string_view bytes);
  void close();

 private:
  std::string_view unread() const { return std::string_view(pending_).substr(start_); }
  std::string_view take(size_t count);
  bool fill();
  void open_next();
  int release();

  int descriptor_ = kClosed;
  std::string name_;
  std::string pending_;
  size_t start_ = 0;
  bool is_at_start_ = true;
  bool is_exhausted_ = false;
  std::list<std::string> later_paths_;
};

// As open(2). A directory fails with EISDIR.
int open_file(const std::string& path, int flags);
// The exception for the errno that open_file left.
Value open_error(const std::string& path);

}  // namespace katachi
