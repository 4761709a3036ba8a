#include "runtime/control/frame.h"

#include <fmt/core.h>

#include "runtime/dispatch/code.h"
#include "runtime/heap/buffer.h"

namespace katachi {
namespace {

// Deeper frames tell a reader nothing more, and recording them would make each throw cost the depth of the stack.
constexpr size_t kMaxBacktraceFrames = 64;
// Of a long source line, this many bytes are shown on each side of the caret.
constexpr size_t kExcerptReach = 100;

ValueBuffer* collect_frames(LocationId innermost) {
  ValueList frames;
  if (innermost != 0) frames.push_back(Value::small_int(innermost));
  walk_frames([&](LocationId id) {
    const SourceFile* file = location_of(id).code->file;
    if (file != nullptr && !file->is_core) frames.push_back(Value::small_int(id));
    return frames.size() < kMaxBacktraceFrames;
  });
  ValueBuffer* backtrace = ValueBuffer::make(frames.size() + 1);
  backtrace->copy_in(0, frames);
  return backtrace;
}

LocationId frame_at(const ValueBuffer* backtrace, size_t index) { return backtrace->get(index).as_small_int(); }

const char* kind_of(const CodeInfo& code) {
  switch (code.type) {
    case CoreType::Sub: return "sub";
    case CoreType::Method: return "method";
    case CoreType::Submethod: return "submethod";
    default: return "block";
  }
}

bool continues_code_point(char byte) { return (byte & 0xC0) == 0x80; }

}  // namespace

ValueBuffer* capture_backtrace() { return collect_frames(0); }

ValueBuffer* backtrace_at(const SourceFile& file, uint32_t offset) {
  return collect_frames(add_location({new CodeInfo{.file = &file}, offset, 0}));
}

std::string format_excerpt(const ValueBuffer* backtrace) {
  if (frame_at(backtrace, 0) == 0) return "";
  const Location location = location_of(frame_at(backtrace, 0));
  const SourceFile& file = *location.code->file;
  const LineColumn position = file.position(location.offset);
  const std::string_view line = file.line_text(position.line);
  const size_t caret = std::min<size_t>(file.text.data() + location.offset - line.data(), line.size());
  size_t begin = caret - std::min(caret, kExcerptReach);
  size_t end = std::min(line.size(), caret + kExcerptReach);
  while (begin < caret && continues_code_point(line[begin])) ++begin;
  while (end < line.size() && continues_code_point(line[end])) ++end;
  std::string indent;
  for (const char byte : line.substr(begin, caret - begin)) {
    if (!continues_code_point(byte)) indent += byte == '\t' ? '\t' : ' ';
  }
  return fmt::format("  at {}:{}:{}\n    {}\n    {}^\n", file.name, position.line, position.column,
                     line.substr(begin, end - begin), indent);
}

std::string format_backtrace(const ValueBuffer* backtrace) {
  std::string text;
  for (size_t i = 0; frame_at(backtrace, i) != 0; ++i) {
    const Location location = location_of(frame_at(backtrace, i));
    const CodeInfo& code = *location.code;
    if (code.name == nullptr) continue;  // a position in source that was being compiled
    text += fmt::format("  in {} {} at {} line {}\n", kind_of(code), code.name->text, code.file->name,
                        code.file->position(location.offset).line);
    if (i + 1 == kMaxBacktraceFrames) text += "  ...\n";
  }
  return text;
}

}  // namespace katachi
