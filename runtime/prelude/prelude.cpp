#include "runtime/prelude/prelude.h"

#include <algorithm>
#include <string>
#include <unordered_map>

namespace katachi {
namespace {

constexpr std::string_view kModuleExtension = ".rakumod";

using Index = std::unordered_map<std::string, const PreludeFile*>;

void index_line(std::string_view line, const PreludeFile& file, Index& index) {
  for (const std::string_view declarator : {"class ", "role ", "enum ", "subset ", "constant ", "sub ", "multi sub "}) {
    if (!line.starts_with(declarator)) continue;
    line.remove_prefix(declarator.size());
    const size_t operator_end = line.find(">(");
    const bool is_operator = line.find(":<") < line.find_first_of(" (") && operator_end != std::string_view::npos;
    const std::string_view name = line.substr(0, is_operator ? operator_end + 1 : line.find_first_of(" ([;"));
    index.emplace((declarator.ends_with("sub ") ? "&" : "") + std::string(name), &file);
    return;
  }
}

Index build_index() {
  Index index;
  for (const PreludeFile& file : prelude_files()) {
    if (file.name.ends_with(kModuleExtension)) continue;
    for (std::string_view rest = file.text; !rest.empty();) {
      const std::string_view line = rest.substr(0, rest.find('\n'));
      if (!line.starts_with(' ')) index_line(line, file, index);
      rest.remove_prefix(std::min(rest.size(), line.size() + 1));
    }
  }
  return index;
}

}  // namespace

const PreludeFile* prelude_file_declaring(std::string_view name) {
  static const Index index = build_index();
  const auto found = index.find(std::string(name));
  return found == index.end() ? nullptr : found->second;
}

const PreludeFile* bundled_module(std::string_view name) {
  const std::span<const PreludeFile> files = prelude_files();
  const auto found = std::ranges::find(files, std::string(name).append(kModuleExtension), &PreludeFile::name);
  return found == files.end() ? nullptr : &*found;
}

}  // namespace katachi
