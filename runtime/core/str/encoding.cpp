#include "runtime/core/str/encoding.h"

#include <unicode/utf8.h>

#include "runtime/control/errors.h"
#include "runtime/core/num/integer.h"
#include "runtime/core/str/storage.h"

namespace katachi {
namespace {

constexpr char32_t kReplacement = 0xFFFD;

// Negative if the bytes at `position` are malformed.
UChar32 next_code_point(std::string_view utf8, size_t& position) {
  const auto* bytes = reinterpret_cast<const uint8_t*>(utf8.data());
  UChar32 code_point = 0;
  U8_NEXT(bytes, position, utf8.size(), code_point);  // NOLINT(bugprone-*): inside ICU's macro
  return code_point;
}

}  // namespace

bool is_ascii(std::string_view bytes) {
  uint8_t seen = 0;
  for (const char byte : bytes) seen |= static_cast<uint8_t>(byte);
  return seen < 0x80;
}

CodePoints code_points_of(std::string_view utf8) {
  CodePoints code_points;
  for (size_t position = 0; position < utf8.size();) {
    const UChar32 code_point = next_code_point(utf8, position);
    code_points += code_point < 0 ? kReplacement : code_point;
  }
  return code_points;
}

Str* make_str(const CodePoints& code_points) {
  std::vector<Grapheme> graphemes;
  normalise(code_points, graphemes);
  return make_wide_str(graphemes);
}

Str* make_str(std::string_view utf8) {
  if (is_ascii(utf8) && utf8.find("\r\n") == kNotFound) [[likely]] {
    return make_narrow_str(utf8);
  }
  return make_str(code_points_of(utf8));
}

Str* decode_utf8(std::string_view bytes) {
  for (size_t position = 0; position < bytes.size();) {
    const size_t start = position;
    if (next_code_point(bytes, position) < 0) {
      throw_message(fmt::format("Malformed UTF-8 near byte {:02x}", static_cast<uint8_t>(bytes[start])));
    }
  }
  return make_str(bytes);
}

void append_utf8(std::string& out, char32_t code_point) {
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
  for (const char32_t code_point : code_points_of(text)) append_utf8(out, code_point);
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
