// Text to and from bytes, in each encoding that Raku names.
#pragma once

#include <optional>

#include "runtime/core/str/str.h"

namespace katachi {

enum class Encoding : uint8_t {
  Utf8,
  Utf8C8,  // UTF-8 that keeps any bytes as they were
  Ascii,
  Latin1,
  Windows1251,
  Windows1252,
  Utf16,  // with a byte order mark, or else little-endian
  Utf16Le,
  Utf16Be,
  Utf32,
  ShiftJis,
  Gb2312,
  Gb18030,
};

std::optional<Encoding> find_encoding(const Str* name);
// Throws X::Encoding::Unknown.
Encoding encoding_named(Value name);
std::string_view name_of(Encoding encoding);
// The bytes in one code unit.
size_t unit_size(Encoding encoding);

// What becomes of a character or a byte that the other side lacks. Without a replacement it is an error.
struct Fallback {
  const Str* replacement = nullptr;
  bool is_strict = false;  // the bytes that a Windows code page leaves unassigned count as lacking
};

void encode(std::string& out, const Str* text, Encoding encoding, Fallback fallback = {});
// A leading byte order mark of UTF-16 is obeyed and dropped; that of UTF-8 is left to the caller.
Str* decode(std::string_view bytes, Encoding encoding, Fallback fallback = {});
// How many bytes the character at the start of `bytes` takes, which may be more than there are.
size_t character_size(std::string_view bytes, Encoding encoding);

constexpr std::string_view kUtf16Mark = "\xFF\xFE";
constexpr std::string_view kUtf8Mark = "\xEF\xBB\xBF";

// For file names, arguments and the environment, which may hold any bytes.
Str* from_system(std::string_view bytes);
std::string to_system(const Str* text);

}  // namespace katachi
