#include "runtime/core/io/output.h"

#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstring>
#include <utility>

#include "runtime/control/errors.h"

namespace katachi {
namespace {

// As much as a pipe holds.
constexpr size_t kBufferBytes = 65536;

std::array<char, kBufferBytes> buffer;
size_t buffered = 0;
bool has_lost_output = false;

// Returns 0 or the errno.
int write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor, bytes.data(), bytes.size());
    if (written >= 0) {
      bytes.remove_prefix(written);
    } else if (errno == EPIPE) {
      _exit(128 + SIGPIPE);  // as the signal would have ended the process, had it not been ignored
    } else if (errno != EINTR) {
      return errno;
    }
  }
  return 0;
}

int write_buffer() { return write_all(STDOUT_FILENO, {buffer.data(), std::exchange(buffered, 0)}); }

std::string describe_failure(int error) {
  return fmt::format("Failed to write bytes to filehandle: {}", std::strerror(error));
}

void check(int error) {
  if (error != 0) throw_message(describe_failure(error));
}

}  // namespace

void flush_or_throw() { check(write_buffer()); }

void write_or_throw(int descriptor, std::string_view bytes) { check(write_all(descriptor, bytes)); }

void write_standard_output(std::string_view bytes) {
  static const bool is_terminal = isatty(STDOUT_FILENO) != 0;
  if (bytes.size() > kBufferBytes - buffered) flush_or_throw();
  if (is_terminal || bytes.size() > kBufferBytes) return write_or_throw(STDOUT_FILENO, bytes);
  buffered += bytes.copy(buffer.data() + buffered, bytes.size());
}

void write_standard_error(std::string_view bytes) {
  flush_standard_output();
  write_all(STDERR_FILENO, bytes);
}

bool flush_standard_output() {
  if (const int error = write_buffer(); error != 0) {
    write_all(STDERR_FILENO, describe_failure(error) + "\n");
    has_lost_output = true;
  }
  return !has_lost_output;
}

}  // namespace katachi
