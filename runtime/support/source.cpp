#include "runtime/support/source.h"

#include <fmt/core.h>

#include <algorithm>

#include "runtime/dispatch/code.h"

namespace katachi {
namespace {

std::vector<Location> locations;

}  // namespace

const std::vector<uint32_t>& SourceFile::line_starts() const {
  if (line_starts_.empty()) {
    line_starts_.push_back(0);
    for (size_t at = text.find('\n'); at != std::string::npos; at = text.find('\n', at + 1)) {
      line_starts_.push_back(at + 1);
    }
  }
  return line_starts_;
}

LineColumn SourceFile::position(uint32_t offset) const {
  const auto& starts = line_starts();
  const auto line = static_cast<uint32_t>(std::ranges::upper_bound(starts, offset) - starts.begin());
  const std::string_view before = std::string_view(text).substr(starts[line - 1], offset - starts[line - 1]);
  const auto code_points = std::ranges::count_if(before, [](char byte) { return (byte & 0xC0) != 0x80; });
  return {line, static_cast<uint32_t>(code_points) + 1};
}

std::string_view SourceFile::line_text(uint32_t line) const {
  const std::string_view rest = std::string_view(text).substr(line_starts()[line - 1]);
  return rest.substr(0, rest.find_first_of("\r\n"));
}

LocationId add_location(Location location) {
  locations.push_back(location);
  return locations.size();
}

Location location_of(LocationId id) { return locations[id - 1]; }

std::string position_text(LocationId id) {
  const Location location = location_of(id);
  const SourceFile* file = location.code->file;
  if (file == nullptr) return "<generated code>";
  const LineColumn position = file->position(location.offset);
  return fmt::format("{}:{}:{}", file->name, position.line, position.column);
}

}  // namespace katachi
