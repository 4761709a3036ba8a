// IO::Path: making, changing, removing and listing files and directories.
// Roast: S32-io/copy.t, move.t, rename.t, dir.t, mkdir_rmdir.t, chdir.t, S16-filehandles/unlink.t, chmod.t
#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>

#include "runtime/control/dynamics.h"
#include "runtime/core/any/failure.h"
#include "runtime/core/io/handle.h"
#include "runtime/core/io/path.h"
#include "runtime/core/io/spec.h"
#include "runtime/core/list/seq.h"
#include "runtime/core/str/text_parameter.h"
#include "runtime/dispatch/call.h"

namespace katachi {
namespace {

namespace fs = std::filesystem;

constexpr int64_t kDefaultDirectoryMode = 0777;

Value open_method(Value self, Arguments arguments) {
  NamedArguments options(arguments);
  return open_path(self, options);
}

std::error_code error_of(int status) { return {status == 0 ? 0 : errno, std::generic_category()}; }
Value shown(Value path) { return from_system(system_path(path)); }

std::string reason_for(std::string_view action, const std::error_code& error) {
  std::string reason = error.message();
  reason[0] = static_cast<char>(std::tolower(reason[0]));
  return fmt::format("Failed to {}: {}", action, reason);
}

Value failed(std::string_view type, Value path, std::string_view reason, int64_t mode = 0) {
  return make_failure(
      make_exception(type, {{"path", shown(path)}, {"mode", make_int(mode)}, {"os-error", make_str(reason)}}));
}

Value outcome(int status, std::string_view type, std::string_view action, Value path, int64_t mode = 0) {
  return status == 0 ? make_bool(true) : failed(type, path, reason_for(action, error_of(status)), mode);
}

Value remove_file(Value self) {
  return outcome(unlink(system_path(self).c_str()) == 0 || errno == ENOENT ? 0 : -1, "X::IO::Unlink", "delete file",
                 self);
}

Value remove_directory(Value self) { return outcome(rmdir(system_path(self).c_str()), "X::IO::Rmdir", "rmdir", self); }

Value change_mode(Value self, int64_t mode) {
  return outcome(chmod(system_path(self).c_str(), mode), "X::IO::Chmod", "set permissions on path", self, mode);
}

Value change_owner(Value self, std::optional<int64_t> user, std::optional<int64_t> group) {
  return outcome(chown(system_path(self).c_str(), user.value_or(-1), group.value_or(-1)), "X::IO::Chown",
                 "change owner", self);
}

Value make_directory(Value self, std::optional<int64_t> given_mode) {
  const int64_t mode = given_mode.value_or(kDefaultDirectoryMode);
  fs::path made;
  for (const fs::path& part : fs::path(system_path(self))) {
    made /= part;
    std::error_code ignored;
    const std::error_code error = error_of(mkdir(made.c_str(), mode));
    if (error && !fs::is_directory(made, ignored))
      return failed("X::IO::Mkdir", self, "Failed to mkdir: " + error.message(), mode);
  }
  return to_path(self);
}

// Each gives the reason that it failed, or nothing.
std::string copy_file(const std::string& from, const std::string& to) {
  std::error_code error;
  if (fs::equivalent(from, to, error)) return "source and target are the same";
  if (fs::is_directory(from, error)) return "cannot copy a directory to a file";
  fs::copy_file(from, to, fs::copy_options::overwrite_existing, error);
  return error ? reason_for("copy file", error) : "";
}

std::string rename_file(const std::string& from, const std::string& to) {
  const std::error_code error = error_of(std::rename(from.c_str(), to.c_str()));
  return error ? reason_for("rename file", error) : "";
}

std::string move_file(const std::string& from, const std::string& to) {
  if (std::string reason = copy_file(from, to); !reason.empty()) return reason;
  const std::error_code error = error_of(unlink(from.c_str()));
  return error ? reason_for("delete file", error) : "";
}

template <std::string (*kTransfer)(const std::string&, const std::string&), SymbolText kError>
Value transfer(Value self, Value target, bool creates_only) {
  flush_files();
  const std::string to = system_path(target);
  const bool is_refused = creates_only && access(to.c_str(), F_OK) == 0;
  const std::string reason =
      is_refused ? ":createonly specified and destination exists" : kTransfer(system_path(self), to);
  if (reason.empty()) return make_bool(true);
  return make_failure(
      make_exception(kError.chars, {{"from", shown(self)}, {"to", shown(target)}, {"os-error", make_str(reason)}}));
}

Value link_outcome(int status, std::string_view type, std::string_view action, Value target, Value name) {
  if (status == 0) return make_bool(true);
  const Value reason = make_str(reason_for(action, error_of(status)));
  return make_failure(make_exception(type, {{"target", shown(target)}, {"name", shown(name)}, {"os-error", reason}}));
}

Value hard_link(Value self, Value name) {
  return link_outcome(link(system_path(self).c_str(), system_path(name).c_str()), "X::IO::Link", "link file", self,
                      name);
}

Value symbolic_link(Value self, Value name, std::optional<bool> is_absolute) {
  const std::string target = is_absolute == false ? to_system(to_path(self)) : system_path(self);
  return link_outcome(symlink(target.c_str(), system_path(name).c_str()), "X::IO::Symlink", "symlink file", self, name);
}

// The test sees the directory as $*CWD, so that it can look at the file that it is given the name of.
bool passes_in(Value directory, Value name, Value test) {
  return truthy(call(core_sub("TEST-IN-DIRECTORY"), {directory, name, test}));
}

Value entries(std::optional<Value> given, std::optional<Value> test) {
  Path* self = to_path(given.value_or(make_str(".")));
  std::vector<std::string> names;
  if (test) names = {".", ".."};
  std::error_code error;
  for (fs::directory_iterator at(system_path(self), error); !error && at != fs::directory_iterator();
       at.increment(error)) {
    names.push_back(at->path().filename());
  }
  if (error) throw_if_failure(failed("X::IO::Dir", self, "Failed to open dir: " + error.message()));
  const std::string prefix = to_system(self) == "./" ? "." : to_system(self);
  const Value directory = path_like(self, shown(self).as<Str>());
  List* found = make_list({});
  for (const std::string& name : names) {
    if (test && !passes_in(directory, from_system(name), *test)) continue;
    append_element(found, path_like(self, from_system(unix_path::join(prefix, name))));
  }
  return make_seq_of(found);
}

bool has_entries(Value self) { return truthy(entries(self, std::nullopt)); }

// The directory that `target` names from `self`, if it passes the tests.
Value enter(Path* self, Value target, std::optional<bool> is_directory, bool r, bool w, bool x) {
  const std::string from = is_a(target, CoreType::IOPath) ? system_path(target) : to_system(to_str(target));
  Path* result = path_like(self, from_system(unix_path::canonical(unix_path::absolute(from, system_path(self)), true)));
  const std::string path = system_path(result);
  const auto lacks = [&](int mode) { return access(path.c_str(), mode) != 0; };
  std::error_code ignored;
  if (is_directory != false && !fs::is_directory(path, ignored)) {
    return failed("X::IO::Chdir", result, lacks(F_OK) ? "does not exist" : "is not a directory");
  }
  const char* test = r && lacks(R_OK) ? "r" : w && lacks(W_OK) ? "w" : x && lacks(X_OK) ? "x" : nullptr;
  return test ? failed("X::IO::Chdir", result, fmt::format("did not pass :{} test", test)) : result;
}

Value change_directory(Value target, std::optional<bool> is_directory, bool r, bool w, bool x) {
  const Value variable = find_dynamic("$*CWD"_sym);
  const Value result = enter(to_path(variable), target, is_directory, r, w, x);
  if (repr_of(result) != Repr::Failure) assign(variable, result);
  return result;
}

// &*chdir, which moves the process itself too.
Value change_process_directory(Value target) {
  const Value result = change_directory(target, true, false, false, true);
  if (repr_of(result) == Repr::Failure || chdir(system_path(result).c_str()) == 0) return result;
  return failed("X::IO::Chdir", result, error_of(-1).message());
}

constexpr Row kMethods[] = {
    {"open", "(IO::Path:D: *%)", native<open_method>},
    {"unlink", "(IO::Path:D:)", native<remove_file>},
    {"rmdir", "(IO::Path:D:)", native<remove_directory>},
    {"mkdir", "(IO::Path:D: Int() $mode?)", native<make_directory>},
    {"chmod", "(IO::Path:D: Int() $mode)", native<change_mode>},
    {"chown", "(IO::Path:D: :$uid, :$gid)", native<change_owner>},
    {"copy", "(IO::Path:D: Any:D $to, :$createonly)", native<transfer<copy_file, "X::IO::Copy">>},
    {"move", "(IO::Path:D: Any:D $to, :$createonly)", native<transfer<move_file, "X::IO::Move">>},
    {"rename", "(IO::Path:D: Any:D $to, :$createonly)", native<transfer<rename_file, "X::IO::Rename">>},
    {"link", "(IO::Path:D: Any:D $name)", native<hard_link>},
    {"symlink", "(IO::Path:D: Any:D $name, :$absolute)", native<symbolic_link>},
    {"dir", "(IO::Path:D: Mu :$test)", native<entries>},
    {"dir-with-entries", "(IO::Path:D:)", native<has_entries>},
    {"chdir", "(IO::Path:D: Any:D $path, :$d, :$r, :$w, :$x)", native<enter>},
};
const MethodTable kMethodTable{CoreType::IOPath, kMethods};

// The paths for which it succeeds.
template <class Change>
List* change_each(List* paths, Change change) {
  List* changed = make_array(plain_descriptor());
  for (const Value path : reify_all(paths)) {
    if (truthy(change(path))) array_push(changed, decont(path));
  }
  return changed;
}

List* remove_files(List* paths) { return change_each(paths, remove_file); }
List* remove_directories(List* paths) { return change_each(paths, remove_directory); }
List* change_modes(int64_t mode, List* paths) {
  return change_each(paths, [mode](Value path) { return change_mode(path, mode); });
}

List* change_owners(List* paths, std::optional<int64_t> user, std::optional<int64_t> group) {
  return change_each(paths, [&](Value path) { return change_owner(path, user, group); });
}

Value on_path(Value path, Arguments arguments, Callee callee) {
  return call_method_on(callee.code->info->name, to_path(path), arguments, 1);
}

constexpr Row kSubs[] = {
    {"unlink", "(*@paths)", native<remove_files>},
    {"rmdir", "(*@paths)", native<remove_directories>},
    {"chmod", "(Int() $mode, *@paths)", native<change_modes>},
    {"chown", "(*@paths, :$uid, :$gid)", native<change_owners>},
    {"mkdir", "($path, |)", native<on_path>},
    {"copy", "($from, |)", native<on_path>},
    {"move", "($from, |)", native<on_path>},
    {"rename", "($from, |)", native<on_path>},
    {"link", "($target, |)", native<on_path>},
    {"symlink", "($target, |)", native<on_path>},
    {"dir", "(Any:D $path?, Mu :$test)", native<entries>},
    {"chdir", "(Any:D $path, :$d, :$r, :$w, :$x)", native<change_directory>},
};
const SubTable kSubTable{kSubs};

constexpr TermRow kTerms[] = {
    {"&*chdir", []() -> Value {
       return make_code(new_native_info({"chdir", "(Any:D $path)", native<change_process_directory>}, CoreType::Sub));
     }}};
const TermTable kTermTable{kTerms};

}  // namespace
}  // namespace katachi
