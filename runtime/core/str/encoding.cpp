#include "runtime/core/str/encoding.h"

#include <unicode/utf8.h>

#include <algorithm>

#include "runtime/control/errors.h"
#include "runtime/core/num/integer.h"
#include "runtime/core/str/storage.h"

namespace katachi {
namespace {

constexpr char32_t kReplacement = 0xFFFD;

// Whether every code point is below 256, in which case each is a grapheme but for "\r\n".
bool is_latin1(std::string_view utf8) {
  constexpr uint8_t kLastLatin1Lead = 0xC3;
  uint8_t highest = 0;
  for (const char byte : utf8) highest = std::max(highest, static_cast<uint8_t>(byte));
  return highest <= kLastLatin1Lead;
}

}  // namespace

int32_t next_code_point(std::string_view utf8, size_t& position) {
  const auto* bytes = reinterpret_cast<const uint8_t*>(utf8.data());
  UChar32 code_point = 0;
  U8_NEXT(bytes, position, utf8.size(), code_point);  // NOLINT(bugprone-*): inside ICU's macro
  return code_point;
}

bool is_ascii(std::string_view bytes) {
  uint64_t seen = 0;
  size_t at = 0;
  for (uint64_t word = 0; at + sizeof word <= bytes.size(); at += sizeof word) {
    std::memcpy(&word, bytes.data() + at, sizeof word);
    seen |= word;
  }
  for (; at < bytes.size(); ++at) seen |= static_cast<uint8_t>(bytes[at]);
  return (seen & 0x8080808080808080) == 0;
}

size_t find_malformed_utf8(std::string_view bytes) {
  if (is_ascii(bytes)) return kNotFound;
  for (size_t position = 0; position < bytes.size();) {
    const size_t start = position;
    if (next_code_point(bytes, position) < 0) return start;
  }
  return kNotFound;
}

CodePoints code_points_of(std::string_view utf8) {
  CodePoints code_points(utf8.size(), 0);
  size_t count = 0;
  for (size_t position = 0; position < utf8.size();) {
    const UChar32 code_point = next_code_point(utf8, position);
    code_points[count++] = code_point < 0 ? kReplacement : code_point;
  }
  code_points.resize(count);
  return code_points;
}

Str* make_str(const CodePoints& code_points) {
  if (are_graphemes(code_points))
    return make_wide_str({reinterpret_cast<const Grapheme*>(code_points.data()), code_points.size()});
  std::vector<Grapheme> graphemes;
  normalise(code_points, graphemes);
  return make_wide_str(graphemes);
}

Str* make_str(std::string_view utf8) {
  if (utf8.find("\r\n") == kNotFound) [[likely]] {
    if (is_ascii(utf8)) return make_narrow_str(utf8);
    if (is_latin1(utf8) && find_malformed_utf8(utf8) == kNotFound) {
      std::string latin1;
      for (size_t position = 0; position < utf8.size();) latin1 += static_cast<char>(next_code_point(utf8, position));
      return make_narrow_str(latin1);
    }
  }
  return make_str(code_points_of(utf8));
}

Str* decode_utf8(std::string_view bytes) {
  if (const size_t at = find_malformed_utf8(bytes); at != kNotFound) throw_malformed_utf8(bytes, at, 1, "");
  return make_str(bytes);
}

void throw_malformed_utf8(std::string_view bytes, size_t position, int64_t first_line, std::string_view file) {
  const std::string_view before = bytes.substr(0, position);
  const bool is_cut_short =
      position + U8_COUNT_TRAIL_BYTES(bytes[position]) >= bytes.size() && U8_IS_LEAD(bytes[position]) && file.empty();
  throw_message(
      fmt::format("Malformed {}UTF-8 near byte {:02x} at line {} col {}{}{}", is_cut_short ? "termination of " : "",
                  static_cast<uint8_t>(bytes[position]), first_line + std::ranges::count(before, '\n'),
                  code_points_of(before.substr(before.rfind('\n') + 1)).size() + 1, file.empty() ? "" : " of ", file));
}

void append_utf8(std::string& out, char32_t code_point) {
  if (code_point < 0x80) return out.push_back(static_cast<char>(code_point));
  std::array<char, U8_MAX_LENGTH> bytes{};
  size_t size = 0;
  U8_APPEND_UNSAFE(bytes, size, code_point);  // NOLINT(bugprone-*): inside ICU's macro
  out.append(bytes.data(), size);
}

void append_utf8(std::string& out, const Str* text) {
  if (!text->is_wide && is_ascii(text->narrow())) [[likely]] {
    out += text->narrow();
    return;
  }
  // A block at a time, so that room is checked once for each.
  constexpr size_t kBlockGraphemes = 256;
  std::array<char, kBlockGraphemes * U8_MAX_LENGTH> block;
  for (size_t i = 0; i < text->size();) {
    const size_t end = std::min(i + kBlockGraphemes, text->size());
    size_t size = 0;
    for (Grapheme g = 0; i < end && (g = text->at(i)) >= 0; ++i)
      U8_APPEND_UNSAFE(block, size, g);  // NOLINT(bugprone-*): inside ICU's macro
    out.append(block.data(), size);
    if (i == end) continue;
    CodePoints cluster;
    append_code_points(cluster, text->at(i++));
    for (const char32_t code_point : cluster) append_utf8(out, code_point);
  }
}

std::string to_utf8(const Str* text) {
  std::string utf8;
  append_utf8(utf8, text);
  return utf8;
}

char32_t to_code_point(Value integer) {
  if (!integer.is_small_int() || static_cast<uint64_t>(integer.as_small_int()) > kMaxCodePoint) {
    throw_message(
        fmt::format("chr codepoint {} (0x{}) is out of bounds", int_to_text(integer), int_to_text(integer, 16)));
  }
  return static_cast<char32_t>(integer.as_small_int());
}

}  // namespace katachi
