// Roast: S32-str/encode.t, utf8-c8.t, windows-1251-windows-1252-encode-decode.t, shiftjis-encode-decode.t
#include "runtime/core/str/codec.h"

#include <unicode/ucnv.h>
#include <unicode/utf16.h>
#include <unicode/utf8.h>

#include <algorithm>

#include "runtime/control/errors.h"
#include "runtime/core/any/coerce.h"
#include "runtime/core/str/encoding.h"
#include "runtime/core/str/storage.h"
#include "runtime/dispatch/native.h"
#include "runtime/support/fatal.h"

namespace katachi {
namespace {

using enum Encoding;

struct EncodingRow {
  std::string_view names;  // the first is its own
  std::string_view title;
  const char* converter = nullptr;  // ICU's name, where ICU does the work
};

constexpr EncodingRow kEncodings[] = {
    {"utf8 utf-8 ", "UTF-8"},
    {"utf8-c8 utf8c8 utf-8-c8 ", "UTF-8"},
    {"ascii ", "ASCII"},
    {"iso-8859-1 iso_8859-1:1987 iso_8859-1 iso-ir-100 latin1 latin-1 csisolatin1 l1 ibm819 cp819 ", "Latin-1"},
    {"windows-1251 windows1251 ", "Windows-1251", "windows-1251"},
    {"windows-1252 windows1252 ", "Windows-1252", "windows-1252"},
    {"utf16 utf-16 ", "UTF-16"},
    {"utf16le utf-16le utf16-le utf-16-le ", "UTF-16"},
    {"utf16be utf-16be utf16-be utf-16-be ", "UTF-16"},
    {"utf32 utf-32 ", "UTF-32", "UTF-32LE"},
    {"windows-932 windows932 ", "shiftjis", "windows-932"},
    {"gb2312 ", "gb2312", "GBK"},
    {"gb18030 ", "gb18030", "gb18030"},
};

const EncodingRow& row_of(Encoding encoding) { return kEncodings[static_cast<size_t>(encoding)]; }

UConverter* converter_for(Encoding encoding) {
  static std::array<UConverter*, std::size(kEncodings)> opened;
  UConverter*& converter = opened[static_cast<size_t>(encoding)];
  if (converter == nullptr) {
    UErrorCode status = U_ZERO_ERROR;
    converter = ucnv_open(row_of(encoding).converter, &status);
    ucnv_setFromUCallBack(converter, UCNV_FROM_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
    ucnv_setToUCallBack(converter, UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
    if (U_FAILURE(status)) fatal(fmt::format("ICU cannot convert {}: {}", name_of(encoding), u_errorName(status)));
  }
  return converter;
}

// ICU maps each unassigned byte of a Windows code page to the control character of the same number.
bool is_unassigned(char32_t code_point, Encoding encoding) {
  return (encoding == Windows1251 || encoding == Windows1252) && code_point >= 0x80 && code_point < 0xA0;
}

void append_unit(std::string& out, char16_t unit, bool is_big_endian) {
  out += static_cast<char>(is_big_endian ? unit >> 8 : unit);
  out += static_cast<char>(is_big_endian ? unit : unit >> 8);
}

char16_t unit_at(std::string_view bytes, size_t at, bool is_big_endian) {
  const auto first = static_cast<uint8_t>(bytes[at]);
  const auto second = static_cast<uint8_t>(bytes[at + 1]);
  return is_big_endian ? first << 8 | second : second << 8 | first;
}

// Returns false if the encoding lacks it.
bool encode_one(std::string& out, char32_t code_point, Encoding encoding, bool is_strict) {
  if (U_IS_SURROGATE(code_point) || (is_strict && is_unassigned(code_point, encoding))) return false;
  if (encoding <= Utf8C8) return append_utf8(out, code_point), true;
  if (encoding <= Latin1) {
    return code_point < (encoding == Ascii ? 0x80 : 0x100) && (out += static_cast<char>(code_point), true);
  }
  const std::u16string units = to_utf16({&code_point, 1});
  if (row_of(encoding).converter == nullptr) {
    for (const char16_t unit : units) append_unit(out, unit, encoding == Utf16Be);
    return true;
  }
  std::array<char, 8> bytes{};
  UErrorCode status = U_ZERO_ERROR;
  const int32_t size = ucnv_fromUChars(converter_for(encoding), bytes.data(), bytes.size(), units.data(),
                                       static_cast<int32_t>(units.size()), &status);
  if (U_FAILURE(status) || size == 0) return false;
  out.append(bytes.data(), size);
  return true;
}

// Of exactly one character's bytes. Negative if they are not one.
int32_t decode_one(std::string_view bytes, Encoding encoding, bool is_strict) {
  const auto first = static_cast<uint8_t>(bytes[0]);
  if (encoding == Ascii || encoding == Latin1) return encoding == Latin1 || first < 0x80 ? first : -1;
  if (row_of(encoding).converter == nullptr) {
    const char16_t lead = unit_at(bytes, 0, encoding == Utf16Be);
    if (bytes.size() == 2) return U16_IS_SURROGATE(lead) ? -1 : lead;
    const char16_t trail = unit_at(bytes, 2, encoding == Utf16Be);
    return U16_IS_TRAIL(trail) ? U16_GET_SUPPLEMENTARY(lead, trail) : -1;
  }
  if (first < 0x80 && encoding != Utf32) return first;
  UErrorCode status = U_ZERO_ERROR;
  const char* source = bytes.data();
  ucnv_resetToUnicode(converter_for(encoding));
  const UChar32 code_point = ucnv_getNextUChar(converter_for(encoding), &source, source + bytes.size(), &status);
  return U_FAILURE(status) || (is_strict && is_unassigned(code_point, encoding)) ? -1 : code_point;
}

Str* decode_utf8_replacing(std::string_view bytes, const Str* replacement) {
  CodePoints code_points;
  for (size_t position = 0; position < bytes.size();) {
    const int32_t code_point = next_code_point(bytes, position);
    code_points += code_point < 0 ? code_points_of(replacement) : CodePoints(1, code_point);
  }
  return make_str(code_points);
}

// Text that normalising would change is kept as bytes too, so that it encodes as it was.
void append_clean_run(std::vector<Grapheme>& out, std::string_view run) {
  const CodePoints code_points = code_points_of(run);
  if (in_normal_form(code_points, NormalForm::Nfc) == code_points) return normalise(code_points, out);
  for (const char32_t code_point : code_points) {
    const CodePoints one(1, code_point);
    const bool is_kept = in_normal_form(one, NormalForm::Nfc) == one &&
                         (out.empty() || !combine(out.back(), static_cast<Grapheme>(code_point)));
    if (is_kept) {
      out.push_back(static_cast<Grapheme>(code_point));
      continue;
    }
    std::string bytes;
    append_utf8(bytes, code_point);
    for (const char byte : bytes) out.push_back(raw_byte_grapheme(byte));
  }
}

Str* decode_clean(std::string_view bytes) {
  if (is_ascii(bytes)) return make_str(bytes);
  std::vector<Grapheme> graphemes;
  size_t run = 0;
  for (size_t position = 0; position < bytes.size();) {
    const size_t start = position;
    if (next_code_point(bytes, position) >= 0) continue;
    append_clean_run(graphemes, bytes.substr(run, start - run));
    graphemes.push_back(raw_byte_grapheme(bytes[start]));
    run = position = start + 1;
  }
  append_clean_run(graphemes, bytes.substr(run));
  return make_wide_str(graphemes);
}

// For the prelude's Encoding::Registry.
std::optional<std::string_view> all_names(Str* name) {
  const std::optional<Encoding> encoding = find_encoding(name);
  return encoding ? std::optional(row_of(*encoding).names) : std::nullopt;
}

constexpr Row kSubs[] = {{"ENCODING-NAMES", "(Str:D $name)", native<all_names>}};
const SubTable kSubTable{kSubs};

}  // namespace

std::optional<Encoding> find_encoding(const Str* name) {
  std::string wanted = " " + to_utf8(name) + " ";
  std::ranges::transform(wanted, wanted.begin(), [](char c) { return c >= 'A' && c <= 'Z' ? c | ' ' : c; });
  if (std::ranges::count(wanted, ' ') != 2) return std::nullopt;
  for (const EncodingRow& row : kEncodings) {
    if (row.names.starts_with(std::string_view(wanted).substr(1)) || row.names.find(wanted) != kNotFound) {
      return static_cast<Encoding>(&row - kEncodings);
    }
  }
  return std::nullopt;
}

Encoding encoding_named(Value name) {
  const Str* text = to_str(name);
  if (const std::optional<Encoding> encoding = find_encoding(text)) return *encoding;
  throw_typed("X::Encoding::Unknown", {{"name", text}});
}

std::string_view name_of(Encoding encoding) {
  const std::string_view names = row_of(encoding).names;
  return names.substr(0, names.find(' '));
}

size_t unit_size(Encoding encoding) { return encoding == Utf32 ? 4 : encoding >= Utf16 && encoding <= Utf16Be ? 2 : 1; }

size_t character_size(std::string_view bytes, Encoding encoding) {
  const auto first = static_cast<uint8_t>(bytes[0]);
  switch (encoding) {
    case Utf8:
    case Utf8C8: return 1 + U8_COUNT_TRAIL_BYTES(first);
    case Utf16:
    case Utf16Le:
    case Utf16Be: return bytes.size() > 1 && U16_IS_LEAD(unit_at(bytes, 0, encoding == Utf16Be)) ? 4 : 2;
    case ShiftJis: return (first > 0x80 && first < 0xA0) || (first >= 0xE0 && first <= 0xFC) ? 2 : 1;
    case Gb2312: return first < 0x80 ? 1 : 2;
    case Gb18030: return first < 0x80 ? 1 : bytes.size() > 1 && bytes[1] >= '0' && bytes[1] <= '9' ? 4 : 2;
    default: return unit_size(encoding);
  }
}

void encode(std::string& out, const Str* text, Encoding encoding, Fallback fallback) {
  if (!text->is_wide && unit_size(encoding) == 1 && (encoding == Latin1 || is_ascii(text->narrow()))) [[likely]] {
    out += text->narrow();
    return;
  }
  const auto is_surrogate = [](Grapheme g) { return U_IS_SURROGATE(g); };
  if (encoding == Utf8 && (!text->is_wide || std::ranges::none_of(text->wide(), is_surrogate)))
    return append_utf8(out, text);
  const auto add = [&](char32_t code_point) {
    if (encode_one(out, code_point, encoding, fallback.is_strict)) return;
    if (fallback.replacement == nullptr) {
      throw_message(fmt::format("Error encoding {} string: could not encode codepoint {}", row_of(encoding).title,
                                uint32_t{code_point}));
    }
    encode(out, fallback.replacement, encoding);
  };
  for (size_t i = 0; i < text->size(); ++i) {
    if (const Grapheme g = text->at(i); g >= 0) {
      add(g);
    } else if (encoding == Utf8C8 && is_raw_byte(g)) {
      out += static_cast<char>(raw_byte_of(g));
    } else {
      CodePoints cluster;
      append_code_points(cluster, g);
      std::ranges::for_each(cluster, add);
    }
  }
}

Str* decode(std::string_view bytes, Encoding encoding, Fallback fallback) {
  if (encoding == Utf8C8) return decode_clean(bytes);
  if (encoding == Utf8)
    return fallback.replacement ? decode_utf8_replacing(bytes, fallback.replacement) : decode_utf8(bytes);
  if (unit_size(encoding) == 1 && is_ascii(bytes)) return make_str(bytes);
  if (encoding == Latin1 && bytes.find("\r\n") == kNotFound) return make_narrow_str(bytes);
  if (encoding == Utf16 && (bytes.starts_with("\xFE\xFF") || bytes.starts_with("\xFF\xFE"))) {
    return decode(bytes.substr(2), bytes[0] == '\xFE' ? Utf16Be : Utf16Le, fallback);
  }
  CodePoints code_points;
  for (size_t at = 0; at < bytes.size();) {
    const size_t size = character_size(bytes.substr(at), encoding);
    const int32_t code_point =
        at + size > bytes.size() ? -1 : decode_one(bytes.substr(at, size), encoding, fallback.is_strict);
    if (code_point < 0 && fallback.replacement == nullptr) {
      throw_message(fmt::format("Error decoding {} string: could not decode byte {} at line {} col {}",
                                row_of(encoding).title, static_cast<uint8_t>(bytes[at]),
                                1 + std::ranges::count(code_points, '\n'),
                                code_points.size() - code_points.rfind('\n')));
    }
    code_points += code_point < 0 ? code_points_of(fallback.replacement) : CodePoints(1, code_point);
    at += code_point < 0 ? unit_size(encoding) : size;
  }
  return make_str(code_points);
}

Str* from_system(std::string_view bytes) { return decode_clean(bytes); }

std::string to_system(const Str* text) {
  std::string bytes;
  encode(bytes, text, Utf8C8);
  return bytes;
}

}  // namespace katachi
