// IO::Path: taking paths apart and putting them together, which touches no file.
// Roast: S32-io/io-path.t, io-path-unix.t
#include "runtime/core/io/path.h"

#include <unistd.h>

#include <cerrno>
#include <climits>
#include <cstring>

#include "runtime/control/errors.h"
#include "runtime/core/str/text_parameter.h"

namespace katachi {
namespace {

// With no empty or "." parts. A ".." stays, since what precedes it may be a link.
std::string cleaned(std::string_view path) {
  std::string result = path.starts_with('/') ? "/" : "";
  for (size_t from = 0, to = 0; from < path.size(); from = to + 1) {
    to = std::min(path.find('/', from), path.size());
    const std::string_view part = path.substr(from, to - from);
    if (part.empty() || part == "." || (part == ".." && result == "/")) continue;
    if (!result.empty() && result.back() != '/') result += '/';
    result += part;
  }
  return result.empty() ? "." : result;
}

std::string without_trailing_slashes(const std::string& path) {
  return path.substr(0, std::max<size_t>(1, path.find_last_not_of('/') + 1));
}

std::string base_name(Value self) {
  const std::string path = without_trailing_slashes(path_text(self));
  return path == "/" ? path : path.substr(path.rfind('/') + 1);
}

std::string directory_name(Value self) {
  const std::string path = without_trailing_slashes(path_text(self));
  const size_t slash = path.rfind('/');
  return slash == kNotFound ? "." : without_trailing_slashes(path.substr(0, slash + 1));
}

std::string extension(Value self) {
  const std::string name = base_name(self);
  const size_t dot = name.rfind('.');
  return dot == kNotFound ? "" : name.substr(dot + 1);
}

Value parent(Value self, std::optional<int64_t> levels) {
  if (levels && *levels < 0) throw_message("parent takes a number of levels that is not negative");
  for (int64_t left = levels.value_or(1); left > 0; --left) {
    const std::string path = path_text(self);
    const bool is_climbing = base_name(self) == ".." && path[0] != '/';
    self = make_path(cleaned(path) == "." ? ".." : is_climbing ? join_paths(path, "..") : directory_name(self));
  }
  return self;
}

Value as_path(Value self) { return has_core_shape(self, CoreType::IOPath) ? self : make_path(path_text(self)); }
Value construct(Value /*type*/, Value text) { return as_path(text); }
Value add(Value self, Text name) { return make_path(join_paths(path_text(self), to_utf8(name))); }
Value sibling(Value self, Text name) { return make_path(join_paths(directory_name(self), to_utf8(name))); }
Value cleanup(Value self) { return make_path(cleaned(path_text(self))); }
std::string absolute(Value self) { return absolute_path(path_text(self)); }
bool is_absolute(Value self) { return path_text(self)[0] == '/'; }
bool is_relative(Value self) { return !is_absolute(self); }
std::string gist(Str* self) { return "\"" + to_utf8(self) + "\".IO"; }
std::string as_source(Str* self) { return "IO::Path.new(" + to_utf8(to_raku(plain_str(self))) + ")"; }
bool accepts(Value self, Value other) { return absolute(self) == absolute(other); }

constexpr Row kMethods[] = {
    {"new", "(IO::Path: Cool:D $path)", native<construct>},
    {"Str", "(IO::Path:D:)", native<plain_str>},
    {"path", "(IO::Path:D:)", native<plain_str>},
    {"gist", "(IO::Path:D:)", native<gist>},
    {"raku", "(IO::Path:D:)", native<as_source>},
    {"ACCEPTS", "(IO::Path:D: Cool:D $other)", native<accepts>},
    {"basename", "(IO::Path:D:)", native<base_name>},
    {"dirname", "(IO::Path:D:)", native<directory_name>},
    {"extension", "(IO::Path:D:)", native<extension>},
    {"parent", "(IO::Path:D: Int:D $levels?)", native<parent>},
    {"add", "(IO::Path:D: Cool:D $name)", native<add>},
    {"child", "(IO::Path:D: Cool:D $name)", native<add>},
    {"sibling", "(IO::Path:D: Cool:D $name)", native<sibling>},
    {"cleanup", "(IO::Path:D:)", native<cleanup>},
    {"absolute", "(IO::Path:D:)", native<absolute>},
    {"is-absolute", "(IO::Path:D:)", native<is_absolute>},
    {"is-relative", "(IO::Path:D:)", native<is_relative>},
};
const MethodTable kMethodTable{CoreType::IOPath, kMethods};

constexpr Row kCoolMethods[] = {{"IO", "(Cool:D:)", native<as_path>}};
const MethodTable kCoolTable{CoreType::Cool, kCoolMethods};

}  // namespace

Value make_path(std::string_view text) {
  auto* path = make<Str>(CoreType::IOPath);
  share_text(path, make_str(text));
  return path;
}

std::string path_text(Value path) {
  std::string text = to_utf8(as_text(path));
  if (text.empty()) throw_message("Must specify a non-empty string as a path");
  if (text.find('\0') != kNotFound) throw_message("Cannot use null character (U+0000) as part of the path");
  return text;
}

std::string absolute_path(const std::string& path) {
  if (path.starts_with('/')) return cleaned(path);
  std::array<char, PATH_MAX> directory{};
  if (getcwd(directory.data(), directory.size()) == nullptr) {
    throw_message(fmt::format("Could not get the current directory: {}", std::strerror(errno)));
  }
  return cleaned(join_paths(directory.data(), path));
}

std::string join_paths(const std::string& directory, std::string_view name) {
  if (directory == "." && !name.empty() && name[0] != '/') return std::string(name);
  return fmt::format("{}{}{}", directory, directory.ends_with('/') ? "" : "/", name);
}

}  // namespace katachi
