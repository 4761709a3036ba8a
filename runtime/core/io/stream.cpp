#include "runtime/core/io/stream.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <utility>

#include "runtime/control/errors.h"
#include "runtime/core/io/output.h"
#include "runtime/core/io/path.h"

namespace katachi {
namespace {

constexpr size_t kChunkBytes = 65536;
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

[[noreturn]] void throw_closed(std::string_view action) {
  throw_message(fmt::format("Cannot do '{}' on a closed handle", action));
}

}  // namespace

int open_file(const std::string& path, int flags) {
  const int descriptor = open(path.c_str(), flags | O_CLOEXEC, DEFFILEMODE);
  struct stat status{};
  if (descriptor < 0 || fstat(descriptor, &status) != 0 || !S_ISDIR(status.st_mode)) return descriptor;
  ::close(descriptor);
  errno = EISDIR;
  return Stream::kClosed;
}

Value open_error(const std::string& path) {
  const char* reason = std::strerror(errno);
  const std::string message = fmt::format("Failed to open file {}: {}", absolute_path(path), reason);
  return make_exception("X::AdHoc", {{"payload", make_str(message)}});
}

std::string_view Stream::take(size_t count) {
  std::string_view bytes = unread().substr(0, count);
  start_ += count;
  if (std::exchange(is_at_start_, false) && bytes.starts_with(kByteOrderMark))
    bytes.remove_prefix(kByteOrderMark.size());
  return bytes;
}

bool Stream::fill() {
  if (is_exhausted_) return false;
  if (descriptor_ == kClosed) throw_closed("read");
  // Whoever writes the input may be waiting for our output.
  if (descriptor_ == STDIN_FILENO) flush_or_throw();
  pending_.erase(0, std::exchange(start_, 0));
  std::array<char, kChunkBytes> chunk;
  ssize_t count = 0;
  while ((count = read(descriptor_, chunk.data(), chunk.size())) < 0) {
    if (errno != EINTR) throw_message(fmt::format("Reading from filehandle failed: {}", std::strerror(errno)));
  }
  pending_.append(chunk.data(), count);
  is_exhausted_ = count == 0;
  return !is_exhausted_;
}

void Stream::open_next() {
  release();
  name_ = later_paths_.front();
  later_paths_.pop_front();
  descriptor_ = name_ == "-" ? STDIN_FILENO : open_file(name_, O_RDONLY);
  if (descriptor_ == kClosed) throw_exception(open_error(name_));
  is_at_start_ = true;
  is_exhausted_ = false;
}

bool Stream::at_end() {
  while (unread().empty() && !fill()) {
    if (later_paths_.empty()) return true;
    open_next();
  }
  return false;
}

Str* Stream::line() {
  if (at_end()) return nullptr;
  size_t length = 0;
  for (size_t scanned = 0; (length = unread().find('\n', scanned)) == kNotFound;) {
    scanned = unread().size();
    if (!fill()) return decode_utf8(take(unread().size()));
  }
  std::string_view text = take(length + 1);
  text.remove_suffix(text.ends_with("\r\n") ? 2 : 1);
  return decode_utf8(text);
}

Str* Stream::rest() {
  std::string text;
  while (!at_end()) {
    while (fill()) {
    }
    for (const char byte : take(unread().size())) {
      if (byte == '\n' && text.ends_with('\r')) text.pop_back();
      text += byte;
    }
  }
  return decode_utf8(text);
}

void Stream::write(std::string_view bytes) {
  switch (descriptor_) {
    case kClosed: throw_closed("print");
    case STDOUT_FILENO: return write_standard_output(bytes);
    case STDERR_FILENO: return write_standard_error(bytes);
    default:
      // What was read ahead has not been consumed, so the write belongs before it.
      if (!unread().empty() && lseek(descriptor_, -std::ssize(unread()), SEEK_CUR) >= 0) pending_.resize(start_);
      write_or_throw(descriptor_, bytes);
  }
}

// The standard descriptors stay open, so that no file is ever given their numbers.
int Stream::release() {
  const int descriptor = std::exchange(descriptor_, kClosed);
  std::string().swap(pending_);
  start_ = 0;
  return descriptor > STDERR_FILENO ? ::close(descriptor) : 0;
}

void Stream::close() {
  later_paths_.clear();
  is_exhausted_ = false;
  if (release() != 0) throw_message(fmt::format("Failed to close filehandle: {}", std::strerror(errno)));
}

}  // namespace katachi
