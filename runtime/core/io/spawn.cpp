// Starting child processes and waiting for them: what the prelude's Proc is built on. And IO::Pipe.
// Roast: S29-os/system.t, S32-io/pipe.t
#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <map>
#include <memory>
#include <set>

#include "runtime/core/any/failure.h"
#include "runtime/core/hash/hash.h"
#include "runtime/core/io/handle.h"
#include "runtime/core/io/output.h"
#include "runtime/core/io/path.h"
#include "runtime/dispatch/call.h"
#include "runtime/dispatch/native.h"

namespace katachi {
namespace {

void check(bool succeeded, std::string_view action) {
  if (!succeeded) throw_message(fmt::format("Failed to {}: {}", action, std::strerror(errno)));
}

// Gives our end, which joins `siblings`, and the child's.
List* connect(Value process, List* siblings, bool is_child_input, Arguments arguments) {
  std::array<int, 2> ends{};
  check(open_pipe(ends), "create a pipe");
  guard_buffered_output();
  const auto handle_for = [](CoreType type, int descriptor) {
    return make_handle(type, Value::small_int(0), Stream::make(descriptor, make_str("<pipe>")));
  };
  Handle* ours = handle_for(CoreType::IOPipe, ends[is_child_input ? 1 : 0]);
  Handle* theirs = handle_for(CoreType::IOHandle, ends[is_child_input ? 0 : 1]);
  NamedArguments options(arguments);
  configure_handle(ours, options);
  ours->process.set(ours, process);
  ours->stream->is_child_input = is_child_input;
  ours->stream->siblings.set(ours->stream.get(), siblings);
  array_push(siblings, ours);
  return make_list(std::array<Value, 2>{ours, theirs});
}

// Another process's output is handed over for good. What was already read from it goes through a file in memory.
int descriptor_for_input(Handle* handle) {
  Stream* stream = open_stream(handle, "spawn");
  if (stream->unread().empty() && stream->descriptor >= 0) {
    stream->is_exhausted = static_cast<bool>(stream->siblings);
    return stream->descriptor;
  }
  if (lseek(stream->descriptor, 0, SEEK_CUR) >= 0) {
    stream->seek(0, SEEK_CUR);
    return stream->descriptor;
  }
  stream->fill_all();
  Stream* copy = Stream::make(memfd_create("input", MFD_CLOEXEC), stream->name.get());
  check(copy->descriptor >= 0, "pass on a handle's input");
  copy->write(stream->take(kNotFound));
  copy->seek(0, SEEK_SET);
  stream->close();
  handle->stream.set(handle, copy);
  return copy->descriptor;
}

// `source` is a handle, False for nothing, or anything else for our own.
void redirect(posix_spawn_file_actions_t* actions, int target, Value source) {
  if (auto* handle = try_as<Handle>(source)) {
    Stream* stream = open_stream(handle, "spawn");
    stream->flush();
    if (stream->descriptor == Stream::kUserDefined)
      throw_not_implemented("Giving a user-defined handle to a child process");
    posix_spawn_file_actions_adddup2(
        actions, target == STDIN_FILENO ? descriptor_for_input(handle) : stream->descriptor, target);
  } else if (source.is(make_bool(false))) {
    posix_spawn_file_actions_addopen(actions, target, "/dev/null", O_RDWR, 0);
  }
}

std::string system_text(Value value) {
  std::string bytes = to_system(to_str(value));
  if (bytes.find('\0') != kNotFound) throw_message("Cannot pass a null character (U+0000) to a child process");
  return bytes;
}

std::vector<char*> pointers_to(std::vector<std::string>& texts) {
  std::vector<char*> pointers;
  pointers.reserve(texts.size() + 1);
  for (std::string& text : texts) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

// A program need never ask how a child ended, so each spawn collects those that have, which would linger as zombies.
class Children {
 public:
  void add(pid_t id) {
    std::erase_if(running_, [this](pid_t other) {
      int status = 0;
      return waitpid(other, &status, WNOHANG) == other && (ended_[other] = status, true);
    });
    ended_.erase(id);
    running_.insert(id);
  }

  int wait_for(pid_t id) {
    if (const auto ended = ended_.extract(id)) return ended.mapped();
    int status = 0;
    while (waitpid(id, &status, 0) < 0) check(errno == EINTR, "wait for a child process");
    running_.erase(id);
    return status;
  }

 private:
  std::set<pid_t> running_;
  std::map<pid_t, int> ended_;
};

Children& children() {
  static Children all;
  return all;
}

// Gives the process id, or a Failure.
Value spawn(Value program, List* words, Value directory, Hash* environment, Value in, Value out, Value err) {
  std::vector<std::string> arguments;
  for (const Value word : reify_all(words)) arguments.push_back(system_text(word));
  std::vector<std::string> variables;
  hash_for_each(environment, [&](Value key, Value stored) {
    const std::string& entry = variables.emplace_back(system_text(key) + "=" + system_text(stored));
    // posix_spawnp searches our own PATH, which nothing else reads once %*ENV exists.
    if (entry.starts_with("PATH=")) setenv("PATH", entry.c_str() + entry.find('=') + 1, 1);
  });
  const std::string name = system_text(program);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  const std::unique_ptr<posix_spawn_file_actions_t, int (*)(posix_spawn_file_actions_t*)> owner(
      &actions, posix_spawn_file_actions_destroy);
  posix_spawn_file_actions_addchdir_np(&actions, system_path(directory).c_str());
  redirect(&actions, STDIN_FILENO, in);
  redirect(&actions, STDOUT_FILENO, out);
  redirect(&actions, STDERR_FILENO, err);
  flush_or_throw();
  flush_files();
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t restored;
  sigemptyset(&restored);
  sigaddset(&restored, SIGPIPE);
  posix_spawnattr_setsigdefault(&attributes, &restored);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);
  pid_t id = 0;
  const int error = posix_spawnp(&id, name.c_str(), &actions, &attributes, pointers_to(arguments).data(),
                                 pointers_to(variables).data());
  posix_spawnattr_destroy(&attributes);
  // Without our copy, the process that writes to it learns when the new one stops reading.
  if (auto* source = try_as<Handle>(in); source != nullptr && source->stream->siblings) source->stream->close();
  if (error != 0) return failure_with(fmt::format("Failed to spawn process {}: {}", name, std::strerror(error)));
  children().add(id);
  return make_int(id);
}

// Gives the exit code and the signal.
List* wait_for(int64_t id, List* pipes) {
  drain_pipes(pipes);
  const int status = children().wait_for(static_cast<pid_t>(id));
  return make_list(std::array{make_int(WIFEXITED(status) ? WEXITSTATUS(status) : 0),
                              make_int(WIFSIGNALED(status) ? WTERMSIG(status) : 0)});
}

constexpr Row kSubs[] = {
    {"OPEN-PIPE", "($process, @siblings, $is-child-input, *%)", native<connect>},
    {"SPAWN", "($program, @words, $directory, %environment, $in, $out, $err)", native<spawn>},
    {"WAIT-FOR-PROCESS", "(Int:D $id, @pipes)", native<wait_for>},
};
const SubTable kSubTable{kSubs};

Value process_of(Handle* self) { return self->process.get().is_object() ? self->process.get() : nil(); }

// Closing the last of a process's pipes waits for it.
Value close_pipe(Handle* self) {
  const List* siblings = self->stream ? self->stream->siblings.get() : nullptr;
  close_handle(self);
  const auto is_closed = [](Value pipe) { return !decont(pipe).as<Handle>()->stream; };
  if (siblings != nullptr && std::ranges::all_of(siblings->reified(), is_closed))
    call_method("exitcode"_sym, {process_of(self)});
  return process_of(self);
}

constexpr Row kPipeMethods[] = {{"proc", "(IO::Pipe:D:)", native<process_of>},
                                {"close", "(IO::Pipe:D:)", native<close_pipe>}};
const MethodTable kPipeTable{CoreType::IOPipe, kPipeMethods};

}  // namespace
}  // namespace katachi
