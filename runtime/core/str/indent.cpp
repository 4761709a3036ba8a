// Str.indent.
// Roast: S32-str/indent.t
#include <algorithm>

#include "runtime/control/errors.h"
#include "runtime/core/num/integer.h"
#include "runtime/core/str/builder.h"
#include "runtime/core/str/text_parameter.h"

namespace katachi {
namespace {

constexpr size_t kTabStop = 8;

struct Line {
  size_t start;
  size_t body;  // after the indentation
  size_t end;   // after the line ending
  size_t width;
  bool is_blank;
};

size_t column_after(size_t column, Grapheme g) {
  return g == '\t' ? column - column % kTabStop + kTabStop : column + 1;
}

std::vector<Line> lines_of(const Str* text) {
  std::vector<Line> lines;
  for (size_t at = 0; at < text->size();) {
    Line line{.start = at};
    for (; at < text->size() && is_space(text->at(at)) && !is_newline(text->at(at)); ++at)
      line.width = column_after(line.width, text->at(at));
    line.body = at;
    line.is_blank = at == text->size() || is_newline(text->at(at));
    while (at < text->size() && !is_newline(text->at(at))) ++at;
    line.end = at = std::min(at + 1, text->size());
    lines.push_back(line);
  }
  return lines;
}

// A line that is indented with one kind of space gets more of that kind.
void add_indentation(StrBuilder& out, const Str* text, const Line& line, size_t steps) {
  out.append(text, line.start, line.body - line.start);
  if (line.is_blank && line.width == 0) return;
  Grapheme kind = line.width == 0 ? ' ' : text->at(line.start);
  for (size_t at = line.start; at < line.body; ++at) kind = text->at(at) == kind ? kind : ' ';
  if (kind == '\t') out.append_repeated('\t', steps / kTabStop);
  out.append_repeated(kind == '\t' ? ' ' : kind, kind == '\t' ? steps % kTabStop : steps);
}

// From the left. What is removed beyond `steps`, as part of a tab, comes back as spaces at the right.
void remove_indentation(StrBuilder& out, const Str* text, const Line& line, size_t steps) {
  size_t column = 0;
  size_t at = line.start;
  for (; at < line.body && column < steps; ++at) column = column_after(column, text->at(at));
  // Spaces before a tab take no room of their own, so they go with it.
  for (size_t tab = at; column % kTabStop != 0 && tab < line.body && column % kTabStop + (tab - at) < kTabStop; ++tab) {
    if (text->at(tab) != '\t') continue;
    column = column_after(column, '\t');
    at = tab + 1;
  }
  out.append(text, at, line.body - at);
  out.append_repeated(' ', column - std::min(column, steps));
}

// A negative count outdents, and Whatever removes what all the lines share.
Str* indent(Text self, Value steps) {
  const std::vector<Line> lines = lines_of(self);
  size_t common = SIZE_MAX;
  for (const Line& line : lines) common = line.is_blank ? common : std::min(common, line.width);
  const bool removes_all = has_core_shape(steps, CoreType::Whatever);
  const int64_t count = !removes_all ? to_int64(steps) : common == SIZE_MAX ? 0 : -static_cast<int64_t>(common);
  if (count == 0) return plain_str(self);
  if (count < 0 && -static_cast<size_t>(count) > common) {
    warn(fmt::format("Asked to remove {} spaces, but the shortest indent is {} spaces", -count, common));
  }
  StrBuilder out;
  for (const Line& line : lines) {
    count > 0 ? add_indentation(out, self, line, count)
              : remove_indentation(out, self, line, -static_cast<size_t>(count));
    out.append(self, line.body, line.end - line.body);
  }
  return out.finish();
}

constexpr Row kMethods[] = {{"indent", "(Cool: $steps)", native<indent>}};
const MethodTable kMethodTable{CoreType::Cool, kMethods};

}  // namespace
}  // namespace katachi
