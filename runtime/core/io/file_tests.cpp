// IO::Path: what the file system knows of a file.
// Roast: S32-io/file-tests.t, S16-filehandles/filetest.t, filestat.t, S32-io/io-path.t
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>

#include "runtime/control/errors.h"
#include "runtime/core/io/path.h"
#include "runtime/core/io/stream.h"
#include "runtime/core/num/allomorph.h"
#include "runtime/core/num/integer.h"
#include "runtime/core/str/codec.h"
#include "runtime/core/time/instant.h"
#include "runtime/dispatch/call.h"
#include "runtime/dispatch/native.h"

namespace katachi {
namespace {

using Status = struct statx;

bool look_up(Value path, Status& status, int flags = 0) {
  flush_files();
  return statx(AT_FDCWD, system_path(path).c_str(), flags, STATX_BASIC_STATS | STATX_BTIME, &status) == 0;
}

bool exists(Value self) {
  Status status{};
  return look_up(self, status);
}

Value missing(Value self, Callee callee) {
  return make_failure(make_exception(
      "X::IO::DoesNotExist", {{"path", from_system(system_path(self))}, {"trying", callee.code->info->name->str}}));
}

template <auto kRead, int kFlags = 0>
Value from_status(Value self, Callee callee) {
  Status status{};
  return look_up(self, status, kFlags) ? detail::box(kRead(status)) : missing(self, callee);
}

template <int kType>
bool is_of_type(const Status& status) {
  return (status.stx_mode & S_IFMT) == kType;
}

template <auto kField>
auto field(const Status& status) {
  return status.*kField;
}

template <statx_timestamp Status::* kField>
Value time_of(const Status& status) {
  return instant_at((status.*kField).tv_sec, (status.*kField).tv_nsec);
}

bool is_empty(const Status& status) { return status.stx_size == 0; }
uint64_t device(const Status& status) { return makedev(status.stx_dev_major, status.stx_dev_minor); }
uint64_t device_type(const Status& status) { return makedev(status.stx_rdev_major, status.stx_rdev_minor); }

Value mode(const Status& status) {
  const int permissions = status.stx_mode & ALLPERMS;
  return make_allomorph(make_int(permissions), make_str(fmt::format("{:04o}", permissions)));
}

template <int kMode>
Value permits(Value self, Callee callee) {
  return exists(self) ? make_bool(access(system_path(self).c_str(), kMode) == 0) : missing(self, callee);
}

// Links are followed as far as the path exists; with `is_strict`, only its last part may be missing.
Value resolve(Path* self, bool is_strict) {
  namespace fs = std::filesystem;
  Str* separator = to_str(call_method("dir-sep"_sym, {call_method("SPEC"_sym, {self})}));
  std::string bytes = system_path(self);
  std::ranges::replace(bytes, to_utf8(separator)[0], '/');
  const fs::path path = bytes;
  std::error_code error;
  fs::path resolved = "/";
  bool is_lost = false;
  for (const fs::path& part : path.relative_path()) {
    if (is_lost && is_strict) return make_failure(make_exception("X::IO::Resolve", {{"path", self}}));
    resolved /= part;
    if (is_lost) continue;
    const fs::path real = fs::canonical(resolved, error);
    is_lost = static_cast<bool>(error);
    if (!is_lost) resolved = real;
  }
  Path* result = path_like(self, from_system(resolved.native()));
  result->directory.set(result, separator);
  return result;
}

constexpr Row kMethods[] = {
    {"e", "(IO::Path:D:)", native<exists>},
    {"f", "(IO::Path:D:)", native<from_status<is_of_type<S_IFREG>>>},
    {"d", "(IO::Path:D:)", native<from_status<is_of_type<S_IFDIR>>>},
    {"l", "(IO::Path:D:)", native<from_status<is_of_type<S_IFLNK>, AT_SYMLINK_NOFOLLOW>>},
    {"s", "(IO::Path:D:)", native<from_status<field<&Status::stx_size>>>},
    {"z", "(IO::Path:D:)", native<from_status<is_empty>>},
    {"r", "(IO::Path:D:)", native<permits<R_OK>>},
    {"w", "(IO::Path:D:)", native<permits<W_OK>>},
    {"x", "(IO::Path:D:)", native<permits<X_OK>>},
    {"rw", "(IO::Path:D:)", native<permits<R_OK | W_OK>>},
    {"rwx", "(IO::Path:D:)", native<permits<R_OK | W_OK | X_OK>>},
    {"mode", "(IO::Path:D:)", native<from_status<mode>>},
    {"inode", "(IO::Path:D:)", native<from_status<field<&Status::stx_ino>>>},
    {"user", "(IO::Path:D:)", native<from_status<field<&Status::stx_uid>>>},
    {"group", "(IO::Path:D:)", native<from_status<field<&Status::stx_gid>>>},
    {"dev", "(IO::Path:D:)", native<from_status<device>>},
    {"devtype", "(IO::Path:D:)", native<from_status<device_type>>},
    {"accessed", "(IO::Path:D:)", native<from_status<time_of<&Status::stx_atime>>>},
    {"modified", "(IO::Path:D:)", native<from_status<time_of<&Status::stx_mtime>>>},
    {"changed", "(IO::Path:D:)", native<from_status<time_of<&Status::stx_ctime>>>},
    {"created", "(IO::Path:D:)", native<from_status<time_of<&Status::stx_btime>>>},
    {"resolve", "(IO::Path:D: :$completely)", native<resolve>},
};
const MethodTable kMethodTable{CoreType::IOPath, kMethods};

}  // namespace
}  // namespace katachi
