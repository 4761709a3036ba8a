// Source files, and the locations in them that frames, errors and logs refer to.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace katachi {

struct CodeInfo;

struct LineColumn {
  uint32_t line;    // from 1
  uint32_t column;  // from 1, in code points
};

// Immortal.
class SourceFile {
 public:
  SourceFile(std::string name, std::string text) : name(std::move(name)), text(std::move(text)) {}

  LineColumn position(uint32_t offset) const;
  // Without its line ending.
  std::string_view line_text(uint32_t line) const;

  const std::string name;
  const std::string text;  // UTF-8
  bool is_core = false;    // part of the core library, and so left out of backtraces

 private:
  const std::vector<uint32_t>& line_starts() const;
  mutable std::vector<uint32_t> line_starts_;
};

// A small number, so that machine code records where it is with one store. 0 is nowhere.
using LocationId = uint32_t;

struct Location {
  const CodeInfo* code;
  uint32_t offset;          // in bytes, into the code's file
  LocationId inlined_into;  // the call that this code was inlined at, or 0
};

LocationId add_location(Location location);
Location location_of(LocationId id);
// As file:line:column.
std::string position_text(LocationId id);

}  // namespace katachi
