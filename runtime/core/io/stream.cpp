#include "runtime/core/io/stream.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <cstring>
#include <set>
#include <utility>

#include "runtime/control/errors.h"
#include "runtime/core/any/coerce.h"
#include "runtime/core/buf/blob.h"
#include "runtime/core/io/handle.h"
#include "runtime/core/io/output.h"
#include "runtime/core/num/number.h"
#include "runtime/dispatch/call.h"

namespace katachi {
namespace {

constexpr size_t kChunkBytes = 65536;

// The room for the next read grows with what has been read, so that a small file gets a small buffer.
size_t room_after(size_t filled) { return std::clamp<size_t>(filled * 2, 2048, kChunkBytes / 2); }

// The head of a list linked through next_unflushed, or 0.
Value& unflushed() {
  static Value* const head = heap::new_root(Value::small_int(0));
  return *head;
}

std::set<int>& open_descriptors() {
  static std::set<int> descriptors;
  return descriptors;
}

// The standard descriptors are not listed: they stay open, so that no file is ever given their numbers.
int release(int descriptor) {
  return open_descriptors().erase(descriptor) != 0 && ::close(descriptor) != 0 ? errno : 0;
}

void close_unreachable_streams() {
  static std::set<int> unreachable;
  flush_files();
  unreachable = open_descriptors();
  heap::for_each_cell([](Cell* cell) {
    if (cell->shape() == core_shape(CoreType::IOStream)) unreachable.erase(static_cast<Stream*>(cell)->descriptor);
  });
  std::ranges::for_each(unreachable, release);
}

int write_output(Stream* stream) {
  const size_t size = std::exchange(stream->output_size, 0);
  return size == 0 ? 0 : write_all(stream->descriptor, {stream->output->data<char>(), size});
}

void check_write(const Stream* stream, int error) {
  if (error == 0) return;
  throw_message(
      fmt::format("Failed to write bytes to filehandle {}: {}", to_utf8(stream->name.get()), std::strerror(error)));
}

void make_room(Stream* stream, size_t wanted) {
  const size_t capacity = stream->input ? int64_t{stream->input->capacity} : 0;
  if (capacity - stream->input_end >= wanted) return;
  stream->discarded_lines = stream->line_number() - 1;
  const std::string_view kept = stream->unread();
  ByteBuffer* target = stream->input.get();
  if (capacity < kept.size() * 2 + wanted) target = ByteBuffer::make(kept.size() * 2 + wanted);
  if (!kept.empty()) std::memmove(target->data(), kept.data(), kept.size());
  stream->input.set(stream, target);
  stream->input_start = 0;
  stream->input_end = kept.size();
}

bool read_descriptor(Stream* stream) {
  make_room(stream, room_after(stream->input_end));
  const size_t room = stream->input->capacity - stream->input_end;
  ssize_t count = 0;
  while ((count = read(stream->descriptor, stream->input->data() + stream->input_end, room)) < 0) {
    if (errno != EINTR) throw_message(fmt::format("Reading from filehandle failed: {}", std::strerror(errno)));
  }
  stream->input_end += count;
  stream->is_exhausted = count == 0;
  // Programs seldom close a pipe that they have read to its end.
  if (count == 0 && stream->siblings) release(std::exchange(stream->descriptor, Stream::kEndedPipe));
  return count != 0;
}

bool read_owner(Stream* stream) {
  const Value bytes = decont(call_method("READ"_sym, {stream->owner.get(), make_int(kChunkBytes)}));
  const auto* blob = try_as<Blob>(bytes);
  if (blob == nullptr) throw_message("READ must return a Blob, not " + type_of(bytes)->name->text);
  make_room(stream, blob->bytes().size() + 1);
  std::ranges::copy(blob->bytes(), stream->input->data<char>() + stream->input_end);
  stream->input_end += blob->bytes().size();
  return blob->size != 0;
}

// Reads what a child process has written to any of its pipes, until `awaited` is ready or, without one, all have ended.
void pump(const List* handles, const Stream* awaited) {
  flush_or_throw();
  while (true) {
    std::vector<pollfd> polled;
    std::vector<Stream*> streams;
    for (const Value handle : handles->reified()) {
      Stream* stream = decont(handle).as<Handle>()->stream.get();
      if (stream == nullptr || (stream != awaited && (stream->is_child_input || stream->is_exhausted))) continue;
      polled.push_back({stream->descriptor, static_cast<int16_t>(stream->is_child_input ? POLLOUT : POLLIN), 0});
      streams.push_back(stream);
    }
    if (polled.empty()) return;
    if (poll(polled.data(), polled.size(), -1) < 0) continue;
    for (size_t i = 0; i < polled.size(); ++i) {
      if (polled[i].revents == 0) continue;
      if (streams[i] == awaited) return;
      read_descriptor(streams[i]);
    }
  }
}

void write_to_child(Stream* stream, std::string_view bytes) {
  for (size_t at = 0; at < bytes.size(); at += PIPE_BUF) {
    pump(stream->siblings.get(), stream);
    check_write(stream, write_all(stream->descriptor, bytes.substr(at, PIPE_BUF)));
  }
}

}  // namespace

int open_file(const std::string& path, int flags) {
  flush_files();
  int descriptor = open(path.c_str(), flags | O_CLOEXEC, DEFFILEMODE);
  if (descriptor < 0 && errno == EMFILE) {
    close_unreachable_streams();
    descriptor = open(path.c_str(), flags | O_CLOEXEC, DEFFILEMODE);
  }
  struct stat status{};
  if (descriptor < 0 || fstat(descriptor, &status) != 0 || !S_ISDIR(status.st_mode)) return descriptor;
  ::close(descriptor);
  errno = EISDIR;
  return Stream::kClosed;
}

bool open_pipe(std::array<int, 2>& ends) {
  if (pipe2(ends.data(), O_CLOEXEC) == 0) return true;
  close_unreachable_streams();
  return pipe2(ends.data(), O_CLOEXEC) == 0;
}

void flush_files() {
  for (Stream* stream = unflushed().as<Stream>(); stream != nullptr; stream = stream->next_unflushed.get()) {
    if (!stream->has_chosen_limit) stream->flush();
  }
  for (Stream* stream = std::exchange(unflushed(), Value::small_int(0)).as<Stream>(); stream != nullptr;) {
    Stream* next = stream->next_unflushed.get();
    stream->is_listed = stream->output_size != 0;
    stream->next_unflushed.set(stream, stream->is_listed ? unflushed().as<Stream>() : nullptr);
    if (stream->is_listed) unflushed() = stream;
    stream = next;
  }
}

bool flush_files_at_exit() {
  bool is_whole = true;
  for (Stream* stream = unflushed().as<Stream>(); stream != nullptr; stream = stream->next_unflushed.get()) {
    if (const int error = write_output(stream); error != 0) {
      write_all(STDERR_FILENO, fmt::format("Failed to write bytes to filehandle {}: {}\n", to_utf8(stream->name.get()),
                                           std::strerror(error)));
      is_whole = false;
    }
  }
  return is_whole;
}

void drain_pipes(const List* handles) { pump(handles, nullptr); }

Stream* Stream::make(int descriptor, Str* name) {
  auto* stream = katachi::make<Stream>(CoreType::IOStream);
  stream->name.set(stream, name);
  stream->descriptor = descriptor;
  stream->is_at_start = true;
  if (descriptor > STDERR_FILENO) open_descriptors().insert(descriptor);
  return stream;
}

int64_t Stream::line_number() const {
  return 1 + discarded_lines + (input ? std::count(input->data<char>(), input->data<char>() + input_start, '\n') : 0);
}

std::string_view Stream::take(size_t count) {
  const std::string_view bytes = unread().substr(0, count);
  input_start += bytes.size();
  is_at_start &= bytes.empty();
  return bytes;
}

bool Stream::fill() {
  if (descriptor == kUserDefined) return read_owner(this);
  if (descriptor == kClosed) return false;
  if (siblings) {
    if (is_exhausted) return false;
    pump(siblings.get(), this);
  } else if (descriptor == STDIN_FILENO) {
    // A terminal would wait again after its end of file.
    if (is_exhausted) return false;
    // Whoever writes the input may be waiting for our output.
    flush_or_throw();
  } else if (is_exhausted) {
    flush_files();
  }
  flush();
  return read_descriptor(this);
}

bool Stream::fill_to(size_t count) {
  while (unread().size() < count) {
    if (!fill()) return false;
  }
  return true;
}

void Stream::fill_all() {
  struct stat status{};
  if (descriptor >= 0 && fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode)) {
    const size_t rest = std::max<int64_t>(0, status.st_size - lseek(descriptor, 0, SEEK_CUR));
    make_room(this, rest + room_after(input_end + rest));
  }
  while (fill()) {
  }
}

bool Stream::at_end() {
  if (!unread().empty()) return false;
  return descriptor == kUserDefined ? truthy(call_method("EOF"_sym, {owner.get()})) : !fill();
}

void Stream::write(std::string_view bytes) {
  if (descriptor == STDOUT_FILENO) return write_standard_output(bytes);
  if (descriptor == STDERR_FILENO) return write_standard_error(bytes);
  is_at_start = false;
  if (descriptor == kUserDefined) return void(call_method("WRITE"_sym, {owner.get(), make_blob(buf8_type(), bytes)}));
  if (is_child_input) return write_to_child(this, bytes);
  // What was read ahead has not been consumed, so the write belongs before it.
  if (!unread().empty() && lseek(descriptor, -std::ssize(unread()), SEEK_CUR) >= 0) input_end = input_start;
  if (output_size + bytes.size() > output_limit) flush();
  if (bytes.size() >= output_limit) {
    flush_or_throw();
    return check_write(this, write_all(descriptor, bytes));
  }
  if (!output) output.set(this, ByteBuffer::make(output_limit));
  bytes.copy(output->data<char>() + output_size, bytes.size());
  output_size += bytes.size();
  if (!std::exchange(is_listed, true)) {
    guard_buffered_output();
    next_unflushed.set(this, unflushed().as<Stream>());
    unflushed() = this;
  }
}

void Stream::flush() {
  // A file may be the one that standard output goes to, so that goes first.
  if (descriptor == STDOUT_FILENO || output_size != 0) flush_or_throw();
  check_write(this, write_output(this));
}

void Stream::set_output_limit(size_t bytes) {
  if (descriptor == STDOUT_FILENO) return limit_output_buffer(bytes);
  flush();
  output.set(this, nullptr);
  output_limit = bytes;
  has_chosen_limit = true;
}

void Stream::seek(int64_t offset, int whence) {
  flush();
  const int64_t position = lseek(descriptor, whence == SEEK_CUR ? offset - std::ssize(unread()) : offset, whence);
  if (position < 0) throw_message(fmt::format("Failed to seek in filehandle: {}", std::strerror(errno)));
  input_start = input_end = 0;
  discarded_lines = 0;
  is_at_start = position == 0;
  is_exhausted = false;
}

int64_t Stream::tell() const {
  if (descriptor == STDOUT_FILENO) return standard_output_position();
  const int64_t position = lseek(descriptor, 0, SEEK_CUR);
  if (position < 0) throw_message(fmt::format("Failed to tell in filehandle: {}", std::strerror(errno)));
  return position - std::ssize(unread()) + static_cast<int64_t>(output_size);
}

void Stream::close() {
  if (descriptor == STDOUT_FILENO || output_size != 0) flush_or_throw();
  const int write_error = write_output(this);
  const int close_error = release(std::exchange(descriptor, kClosed));
  input_start = input_end = 0;
  input.set(this, nullptr);
  check_write(this, write_error != 0 ? write_error : close_error);
}

}  // namespace katachi
