#include "frontend/parse/module_path.h"

#include <cstdlib>
#include <cstring>
#include <deque>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>

#include "runtime/control/errors.h"
#include "runtime/prelude/prelude.h"

namespace katachi::frontend {
namespace {

using std::filesystem::path;

constexpr std::string_view kExtensions[] = {".rakumod", ".pm6", ".pm"};

path folder_named(std::string_view text) {
  constexpr std::string_view kPlainFolder = "file#";
  return text.starts_with(kPlainFolder) ? text.substr(kPlainFolder.size()) : text;
}

std::deque<path>& folders() {
  static std::deque<path> all = [] {
    const char* variable = std::getenv("RAKULIB");
    std::istringstream listed(variable ? variable : "");
    std::deque<path> found;
    for (std::string folder; std::getline(listed, folder, ',');) found.push_back(folder_named(folder));
    return found;
  }();
  return all;
}

const SourceFile* read_source(const path& file) {
  std::error_code ignored;
  if (!is_regular_file(file, ignored)) return nullptr;
  std::ifstream stream(file, std::ios::binary);
  if (!stream) throw_message(fmt::format("Could not read {}: {}", file.native(), std::strerror(errno)));
  return new SourceFile(file, {std::istreambuf_iterator<char>(stream), {}});
}

// A distribution has only the modules that its META6.json provides.
const SourceFile* find_in_distribution(const path& folder, const SourceFile& description, std::string_view name) {
  const auto meta = nlohmann::json::parse(description.text, nullptr, false);
  if (!meta.is_object()) throw_message(fmt::format("{} does not hold a JSON object", description.name));
  const auto provides = meta.find("provides");
  if (provides == meta.end()) return nullptr;
  const auto file = provides->find(name);
  return file != provides->end() && file->is_string() ? read_source(folder / file->get<std::string>()) : nullptr;
}

const SourceFile* find_in_folder(const path& folder, std::string_view name) {
  if (const std::unique_ptr<const SourceFile> description{read_source(folder / "META6.json")}) {
    return find_in_distribution(folder, *description, name);
  }
  std::string stem(name);
  for (size_t at = 0; (at = stem.find("::")) != std::string::npos;) stem.erase(at, 1)[at] = '/';
  for (const std::string_view extension : kExtensions) {
    if (const SourceFile* source = read_source(folder / std::string(stem).append(extension))) return source;
  }
  return nullptr;
}

}  // namespace

void add_module_folder(std::string_view folder) { folders().push_front(folder_named(folder)); }

const SourceFile* find_module_source(std::string_view name) {
  for (const path& folder : folders()) {
    if (const SourceFile* source = find_in_folder(folder, name)) return source;
  }
  const PreludeFile* bundled = bundled_module(name);
  if (bundled == nullptr) return nullptr;
  auto* source = new SourceFile(std::string(bundled->name), std::string(bundled->text));
  source->is_core = true;
  return source;
}

const SourceFile* find_file_source(const std::string& path) {
  if (const SourceFile* source = read_source(path)) return source;
  for (const auto& folder : folders()) {
    if (const SourceFile* source = read_source(folder / path)) return source;
  }
  return nullptr;
}

}  // namespace katachi::frontend
