#include "runtime/core/io/output.h"

#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstring>
#include <ctime>
#include <utility>

#include "runtime/control/errors.h"
#include "runtime/core/io/stream.h"

namespace katachi {
namespace {

// As much as a pipe holds.
constexpr size_t kBufferBytes = 65536;
// A slow program's output reaches a pipe or a log as it is made: a write flushes if none has for this long.
constexpr int64_t kMaxQuietMilliseconds = 100;

std::array<char, kBufferBytes> buffer;
size_t buffered = 0;
int64_t printed = 0;
bool has_lost_output = false;

size_t& buffer_limit() {
  static size_t limit = isatty(STDOUT_FILENO) != 0 ? 0 : kBufferBytes;
  return limit;
}

bool is_flush_due() {
  timespec time{};
  clock_gettime(CLOCK_MONOTONIC_COARSE, &time);
  const int64_t now = time.tv_sec * 1000 + time.tv_nsec / 1'000'000;
  static int64_t last_flush = now;
  return now - last_flush >= kMaxQuietMilliseconds && (last_flush = now, true);
}

// Nobody is reading any more, so the program ends as the signal would have ended it.
int write_standard(int descriptor, std::string_view bytes) {
  const int error = write_all(descriptor, bytes);
  if (error == EPIPE) {
    flush_files_at_exit();
    _exit(128 + SIGPIPE);
  }
  return error;
}

int write_buffer() { return write_standard(STDOUT_FILENO, {buffer.data(), std::exchange(buffered, 0)}); }

std::string describe_failure(int error) {
  return fmt::format("Failed to write bytes to filehandle: {}", std::strerror(error));
}

void check(int error) {
  if (error != 0) throw_message(describe_failure(error));
}

void flush_or_report() {
  if (const int error = write_buffer(); error != 0) {
    write_all(STDERR_FILENO, describe_failure(error) + "\n");
    has_lost_output = true;
  }
}

// The handler is reset on entry, so a second signal ends a flush that blocks.
void flush_and_die(int signal) {
  flush_files_at_exit();
  write_buffer();
  std::raise(signal);
}

}  // namespace

int write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor, bytes.data(), bytes.size());
    if (written >= 0) {
      bytes.remove_prefix(written);
    } else if (errno == EAGAIN) {
      pollfd wanted{descriptor, POLLOUT, 0};
      poll(&wanted, 1, -1);
    } else if (errno != EINTR) {
      return errno;
    }
  }
  return 0;
}

void guard_buffered_output() {
  static bool is_guarded = false;
  if (std::exchange(is_guarded, true)) return;
  std::signal(SIGPIPE, SIG_IGN);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGABRT, SIGSEGV}) {
    struct sigaction action{};
    if (sigaction(signal, nullptr, &action) != 0 || action.sa_handler != SIG_DFL) continue;
    action.sa_handler = flush_and_die;
    action.sa_flags = SA_RESETHAND | SA_NODEFER;
    sigaction(signal, &action, nullptr);
  }
}

void flush_or_throw() { check(write_buffer()); }

void limit_output_buffer(size_t bytes) {
  flush_or_throw();
  buffer_limit() = std::min(bytes, kBufferBytes);
}

size_t output_buffer_limit() { return buffer_limit(); }

int64_t standard_output_position() { return printed; }

void write_standard_output(std::string_view bytes) {
  printed += std::ssize(bytes);
  guard_buffered_output();
  if (buffered + bytes.size() > buffer_limit()) flush_or_throw();
  if (bytes.size() > buffer_limit()) return check(write_standard(STDOUT_FILENO, bytes));
  bytes.copy(buffer.data() + buffered, bytes.size());
  buffered += bytes.size();
  if (is_flush_due()) flush_or_throw();
}

void write_standard_error(std::string_view bytes) {
  flush_or_report();
  write_standard(STDERR_FILENO, bytes);
}

bool flush_standard_output() {
  flush_or_report();
  return flush_files_at_exit() && !has_lost_output;
}

}  // namespace katachi
