// IO::Path: opening, testing and changing files.
// Roast: S32-io/open.t, slurp.t, spurt.t, file-tests.t, dir.t, mkdir_rmdir.t, S16-filehandles/unlink.t
#include <fcntl.h>
#include <unistd.h>

#include <filesystem>

#include "runtime/control/errors.h"
#include "runtime/core/any/failure.h"
#include "runtime/core/io/handle.h"
#include "runtime/core/io/path.h"
#include "runtime/core/list/seq.h"
#include "runtime/core/str/text_parameter.h"
#include "runtime/dispatch/call.h"

namespace katachi {
namespace {

namespace fs = std::filesystem;

Value open_path(Value self, bool r, bool w, bool a, bool x, bool rw, bool updates) {
  const std::string path = path_text(self);
  const bool writes = w || a || x;
  const int access = rw || updates || (r && writes) ? O_RDWR : writes ? O_WRONLY : O_RDONLY;
  const int creation = (writes || rw ? O_CREAT : 0) | (a ? O_APPEND : w && !r ? O_TRUNC : 0) | (x ? O_EXCL : 0);
  const int descriptor = open_file(path, access | creation);
  return descriptor == Stream::kClosed ? make_failure(open_error(path)) : make_handle(new Stream(descriptor, path));
}

Value slurp(Value self) {
  const std::string path = path_text(self);
  const int descriptor = open_file(path, O_RDONLY);
  return descriptor == Stream::kClosed ? make_failure(open_error(path)) : Stream(descriptor, path).rest();
}

Value spurt(Value self, std::optional<Text> text, bool appends, bool creates_only) {
  const std::string path = path_text(self);
  const int descriptor = open_file(path, O_WRONLY | O_CREAT | (creates_only ? O_EXCL : appends ? O_APPEND : O_TRUNC));
  if (descriptor == Stream::kClosed) return make_failure(open_error(path));
  Stream stream(descriptor, path);
  if (text) stream.write(to_utf8(*text));
  stream.close();
  return make_bool(true);
}

Value lines(Value self) {
  const std::array arguments{throw_if_failure(open_path(self, true, false, false, false, false, false)),
                             make_bool(true)};
  return call_method("lines"_sym, {arguments.data(), call_shape(1, std::array{"close"_sym})});
}

// For words, comb and split, which Cool would apply to the path's own text.
Value on_contents(Value self, Arguments arguments, Callee callee) {
  ArgumentBuilder builder;
  builder.add(throw_if_failure(slurp(self)));
  builder.add_all(arguments, 1);
  return call_method(callee.code->info->name, builder.finish());
}

Value failed(std::string_view action, Value self, const std::error_code& error) {
  const std::string message =
      fmt::format("Failed to {} '{}': {}", action, absolute_path(path_text(self)), error.message());
  return make_failure(make_exception("X::AdHoc", {{"payload", make_str(message)}}));
}

Value outcome(std::string_view action, Value self, int status) {
  return status == 0 ? make_bool(true) : failed(action, self, {errno, std::generic_category()});
}

bool exists(Value self) { return access(path_text(self).c_str(), F_OK) == 0; }

Value missing(Value self, Callee callee) {
  return make_failure(make_exception("X::IO::DoesNotExist", {{"path", make_str(absolute_path(path_text(self)))},
                                                             {"trying", callee.code->info->name->str}}));
}

template <fs::file_type kType>
Value is_of_type(Value self, Callee callee) {
  std::error_code error;
  const fs::file_status status =
      kType == fs::file_type::symlink ? fs::symlink_status(path_text(self), error) : fs::status(path_text(self), error);
  return error ? missing(self, callee) : make_bool(status.type() == kType);
}

template <int kMode>
Value permits(Value self, Callee callee) {
  return exists(self) ? make_bool(access(path_text(self).c_str(), kMode) == 0) : missing(self, callee);
}

Value size_of(Value self, Callee callee) {
  std::error_code error;
  const auto size = static_cast<int64_t>(fs::file_size(path_text(self), error));
  return !error ? make_int(size) : exists(self) ? failed("get the size of", self, error) : missing(self, callee);
}

Value remove_file(Value self) {
  return outcome("remove the file", self, unlink(path_text(self).c_str()) == 0 || errno == ENOENT ? 0 : -1);
}
Value remove_directory(Value self) { return outcome("remove the directory", self, rmdir(path_text(self).c_str())); }
Value rename_to(Value self, Value target) {
  return outcome("rename", self, std::rename(path_text(self).c_str(), path_text(target).c_str()));
}

Value make_directory(Value self) {
  std::error_code error;
  fs::create_directories(path_text(self), error);
  return error ? failed("create directory", self, error) : make_path(path_text(self));
}

Value copy_to(Value self, Value target) {
  std::error_code error;
  fs::copy_file(path_text(self), path_text(target), fs::copy_options::overwrite_existing, error);
  return error ? failed("copy", self, error) : make_bool(true);
}

Value entries(std::optional<Value> self, std::optional<Value> test) {
  const std::string path = self ? path_text(*self) : ".";
  ValueList found;
  std::error_code error;
  for (fs::directory_iterator at(path, error); !error && at != fs::directory_iterator(); at.increment(error)) {
    const std::string name = at->path().filename();
    if (!test || smartmatch(make_str(name), *test)) found.push_back(make_path(join_paths(path, name)));
  }
  if (error) throw_if_failure(failed("get the directory contents of", make_path(path), error));
  return make_seq_of(make_list(found));
}

constexpr Row kMethods[] = {
    {"open", "(IO::Path:D: :$r, :$w, :$a, :$x, :$rw, :$update)", native<open_path>},
    {"slurp", "(IO::Path:D:)", native<slurp>},
    {"spurt", "(IO::Path:D: Cool:D $text?, :$append, :$createonly)", native<spurt>},
    {"lines", "(IO::Path:D:)", native<lines>},
    {"words", "(IO::Path:D: |)", native<on_contents>},
    {"comb", "(IO::Path:D: |)", native<on_contents>},
    {"split", "(IO::Path:D: |)", native<on_contents>},
    {"e", "(IO::Path:D:)", native<exists>},
    {"f", "(IO::Path:D:)", native<is_of_type<fs::file_type::regular>>},
    {"d", "(IO::Path:D:)", native<is_of_type<fs::file_type::directory>>},
    {"l", "(IO::Path:D:)", native<is_of_type<fs::file_type::symlink>>},
    {"r", "(IO::Path:D:)", native<permits<R_OK>>},
    {"w", "(IO::Path:D:)", native<permits<W_OK>>},
    {"x", "(IO::Path:D:)", native<permits<X_OK>>},
    {"s", "(IO::Path:D:)", native<size_of>},
    {"unlink", "(IO::Path:D:)", native<remove_file>},
    {"rmdir", "(IO::Path:D:)", native<remove_directory>},
    {"mkdir", "(IO::Path:D:)", native<make_directory>},
    {"rename", "(IO::Path:D: Cool:D $to)", native<rename_to>},
    {"copy", "(IO::Path:D: Cool:D $to)", native<copy_to>},
    {"dir", "(IO::Path:D: Mu :$test)", native<entries>},
};
const MethodTable kMethodTable{CoreType::IOPath, kMethods};

// Gives the paths that it removed.
template <Value (*kRemove)(Value)>
List* remove_each(List* paths) {
  ValueList removed;
  for (const Value path : reify_all(paths)) {
    if (truthy(kRemove(path))) removed.push_back(decont(path));
  }
  return make_array_from(make_list(removed));
}

constexpr Row kSubs[] = {
    {"open", "(Cool:D $path, :$r, :$w, :$a, :$x, :$rw, :$update)", native<open_path>},
    {"spurt", "(Cool:D $path, Cool:D $text?, :$append, :$createonly)", native<spurt>},
    {"unlink", "(*@paths)", native<remove_each<remove_file>>},
    {"rmdir", "(*@paths)", native<remove_each<remove_directory>>},
    {"mkdir", "(Cool:D $path)", native<make_directory>},
    {"rename", "(Cool:D $from, Cool:D $to)", native<rename_to>},
    {"copy", "(Cool:D $from, Cool:D $to)", native<copy_to>},
    {"dir", "(Cool:D $path?, Mu :$test)", native<entries>},
};
const SubTable kSubTable{kSubs};

}  // namespace
}  // namespace katachi
