// Graphemes: normalising code points into them, and the synthetics that stand for clusters of several.
#pragma once

#include <vector>

#include "runtime/core/str/str.h"

namespace katachi {

using CodePoints = std::u32string;

constexpr Grapheme kCrLf = -1;
constexpr char32_t kMaxCodePoint = 0x10FFFF;
// No code point below this combines with a neighbour, but for "\r\n".
constexpr Grapheme kFirstCombining = 0x300;

// Appends the graphemes of the NFC form.
void normalise(const CodePoints& code_points, std::vector<Grapheme>& out);

// Whether each is a grapheme as it stands.
bool are_graphemes(const CodePoints& code_points);

enum class NormalForm : uint8_t { Nfc, Nfd, Nfkc, Nfkd };
CodePoints in_normal_form(std::u32string_view code_points, NormalForm form);

// The synthetics by which utf8-c8 keeps a byte that is not text.
Grapheme raw_byte_grapheme(uint8_t byte);
bool is_raw_byte(Grapheme grapheme);
uint8_t raw_byte_of(Grapheme grapheme);

void append_code_points(CodePoints& out, Grapheme grapheme);
CodePoints code_points_of(const Str* text);
// The first code point, which gives a grapheme its properties.
char32_t base_of(Grapheme grapheme);

// The first code point of its NFD form.
char32_t without_marks(Grapheme grapheme);

bool combine_slow(Grapheme left, Grapheme right);
// Whether the two, side by side, normalise to something else.
inline bool combine(Grapheme left, Grapheme right) {
  if (static_cast<uint32_t>(left) < kFirstCombining && static_cast<uint32_t>(right) < kFirstCombining) [[likely]] {
    return left == '\r' && right == '\n';
  }
  return combine_slow(left, right);
}

bool is_wide_space(Grapheme grapheme);
inline bool is_space(Grapheme g) { return g > ' ' && g < 0x80 ? false : g == ' ' || is_wide_space(g); }
inline bool is_newline(Grapheme g) {
  return (g >= '\n' && g <= '\r') || g == kCrLf || g == 0x85 || g == 0x2028 || g == 0x2029;
}

// ICU works in UTF-16.
std::u16string to_utf16(std::u32string_view code_points);
CodePoints from_utf16(std::u16string_view units);

}  // namespace katachi
