// The rules of Unix paths, on their bytes. None of these touches a file.
#pragma once

#include <string>

namespace katachi::unix_path {

// With no empty or "." parts. A ".." stays unless it `climbs`, since what precedes it may be a link.
std::string canonical(std::string_view path, bool climbs = false);

struct Parts {
  std::string directory;
  std::string base;
};
Parts split(std::string_view path);
std::string join(std::string_view directory, std::string_view base);

// `base` is absolute, and for `relative` so is `path`.
std::string absolute(std::string_view path, std::string_view base);
std::string relative(std::string_view path, std::string_view base);

}  // namespace katachi::unix_path
