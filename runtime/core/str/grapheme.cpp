#include "runtime/core/str/grapheme.h"

#include <fmt/core.h>
#include <unicode/ubrk.h>
#include <unicode/uchar.h>
#include <unicode/unorm2.h>
#include <unicode/utf16.h>

#include <algorithm>
#include <unordered_map>

#include "runtime/support/fatal.h"

namespace katachi {
namespace {

// A private-use code point, which Rakudo shows too.
constexpr char32_t kRawByteMarker = 0x10FFFD;

// Synthetic -1 is the first cluster. They are immortal.
struct Synthetics {
  std::vector<CodePoints> clusters{U"\r\n"};
  std::unordered_map<CodePoints, Grapheme> by_cluster{{U"\r\n", kCrLf}};
};

Synthetics& synthetics() {
  static Synthetics table;
  return table;
}

const CodePoints& cluster_of(Grapheme synthetic) { return synthetics().clusters[-synthetic - 1]; }

Grapheme grapheme_for(const CodePoints& cluster) {
  if (cluster.size() == 1) return static_cast<Grapheme>(cluster[0]);
  Synthetics& table = synthetics();
  const auto [entry, is_new] = table.by_cluster.try_emplace(cluster, -static_cast<Grapheme>(table.clusters.size() + 1));
  if (is_new) table.clusters.push_back(cluster);
  return entry->second;
}

void check(UErrorCode status) {
  if (U_FAILURE(status)) fatal(fmt::format("ICU failed: {}", u_errorName(status)));
}

bool looks_up_as_alone(UChar32 c) {
  const int kind = u_getIntPropertyValue(c, UCHAR_GRAPHEME_CLUSTER_BREAK);
  return (kind == U_GCB_OTHER || kind == U_GCB_CONTROL || kind == U_GCB_LV || kind == U_GCB_LVT) &&
         u_getIntPropertyValue(c, UCHAR_NFC_QUICK_CHECK) == UNORM_YES;
}

// Whether it is in normal form, and a grapheme by itself between any two others of its kind ("\r\n" apart).
bool stands_alone(char32_t code_point) {
  if (code_point < kFirstCombining) return true;
  enum class Answer : uint8_t { Unknown, No, Yes };
  static std::array<Answer, kMaxCodePoint + 1> answers;
  Answer& answer = answers[code_point];
  if (answer == Answer::Unknown)
    answer = looks_up_as_alone(static_cast<UChar32>(code_point)) ? Answer::Yes : Answer::No;
  return answer == Answer::Yes;
}

bool grapheme_stands_alone(Grapheme g) { return g == kCrLf || (g >= 0 && stands_alone(g)); }

std::u16string normal_units(std::u32string_view code_points, NormalForm form) {
  UErrorCode status = U_ZERO_ERROR;
  const UNormalizer2* normaliser = std::array{unorm2_getNFCInstance, unorm2_getNFDInstance, unorm2_getNFKCInstance,
                                              unorm2_getNFKDInstance}[static_cast<size_t>(form)](&status);
  const std::u16string source = to_utf16(code_points);
  std::u16string result;
  for (auto size = static_cast<int32_t>(source.size() + source.size() / 2);;) {
    result.resize(size);
    size =
        unorm2_normalize(normaliser, source.data(), static_cast<int32_t>(source.size()), result.data(), size, &status);
    if (status != U_BUFFER_OVERFLOW_ERROR) {
      check(status);
      result.resize(size);
      return result;
    }
    status = U_ZERO_ERROR;
  }
}

void normalise_with_icu(std::u32string_view code_points, std::vector<Grapheme>& out) {
  UErrorCode status = U_ZERO_ERROR;
  const std::u16string composed = normal_units(code_points, NormalForm::Nfc);
  static UBreakIterator* const breaks = ubrk_open(UBRK_CHARACTER, "", nullptr, 0, &status);
  ubrk_setText(breaks, composed.data(), static_cast<int32_t>(composed.size()), &status);
  check(status);
  for (int32_t from = 0, to = 0; (to = ubrk_next(breaks)) != UBRK_DONE; from = to) {
    out.push_back(grapheme_for(from_utf16(std::u16string_view(composed).substr(from, to - from))));
  }
}

}  // namespace

// ICU sees only the runs that need it, each with the neighbours that it may combine with.
void normalise(const CodePoints& code_points, std::vector<Grapheme>& out) {
  const size_t size = code_points.size();
  const auto is_crlf = [&](size_t at) { return code_points[at] == '\r' && code_points[at + 1] == '\n'; };
  const auto breaks_after = [&](size_t at) {
    return at + 1 == size || (stands_alone(code_points[at]) && stands_alone(code_points[at + 1]) && !is_crlf(at));
  };
  out.reserve(out.size() + (out.empty() ? size : 0));
  for (size_t from = 0, last = 0; from < size; from = last + 1) {
    for (last = from; !breaks_after(last);) ++last;
    if (last == from && stands_alone(code_points[from])) {
      out.push_back(static_cast<Grapheme>(code_points[from]));
    } else if (last == from + 1 && is_crlf(from)) {
      out.push_back(kCrLf);
    } else {
      normalise_with_icu(std::u32string_view(code_points).substr(from, last + 1 - from), out);
    }
  }
}

bool are_graphemes(const CodePoints& code_points) {
  return std::ranges::all_of(code_points,
                             [](char32_t code_point) { return code_point != '\r' && stands_alone(code_point); });
}

CodePoints in_normal_form(std::u32string_view code_points, NormalForm form) {
  return from_utf16(normal_units(code_points, form));
}

Grapheme raw_byte_grapheme(uint8_t byte) {
  constexpr std::string_view kDigits = "0123456789ABCDEF";
  return grapheme_for(
      {kRawByteMarker, 'x', static_cast<char32_t>(kDigits[byte >> 4]), static_cast<char32_t>(kDigits[byte & 15])});
}

bool is_raw_byte(Grapheme grapheme) {
  return grapheme < kCrLf && cluster_of(grapheme)[0] == kRawByteMarker && cluster_of(grapheme)[1] == 'x';
}

uint8_t raw_byte_of(Grapheme grapheme) {
  const auto digit = [&](size_t at) { return u_digit(static_cast<UChar32>(cluster_of(grapheme)[at]), 16); };
  return digit(2) << 4 | digit(3);
}

bool combine_slow(Grapheme left, Grapheme right) {
  if (grapheme_stands_alone(left) && grapheme_stands_alone(right)) return false;
  if (is_raw_byte(left) || is_raw_byte(right)) return false;
  CodePoints both;
  append_code_points(both, left);
  append_code_points(both, right);
  std::vector<Grapheme> normal;
  normalise(both, normal);
  return normal != std::vector{left, right};
}

void append_code_points(CodePoints& out, Grapheme grapheme) {
  if (grapheme >= 0) {
    out += static_cast<char32_t>(grapheme);
  } else {
    out += cluster_of(grapheme);
  }
}

CodePoints code_points_of(const Str* text) {
  CodePoints result;
  if (!text->is_wide)
    return {static_cast<const uint8_t*>(text->data), static_cast<const uint8_t*>(text->data) + text->size()};
  if (std::ranges::none_of(text->wide(), [](Grapheme g) { return g < 0; }))
    return {text->wide().begin(), text->wide().end()};
  for (size_t i = 0; i < text->size(); ++i) append_code_points(result, text->at(i));
  return result;
}

char32_t base_of(Grapheme grapheme) { return grapheme >= 0 ? grapheme : cluster_of(grapheme)[0]; }

char32_t without_marks(Grapheme grapheme) {
  const char32_t base = base_of(grapheme);
  if (base < 0x80) return base;
  std::array<char16_t, 8> parts{};
  UErrorCode status = U_ZERO_ERROR;
  const int32_t size = unorm2_getDecomposition(unorm2_getNFDInstance(&status), static_cast<UChar32>(base), parts.data(),
                                               parts.size(), &status);
  check(status);
  return size > 0 ? from_utf16({parts.data(), static_cast<size_t>(size)})[0] : base;
}

bool is_wide_space(Grapheme grapheme) { return u_isUWhiteSpace(static_cast<UChar32>(base_of(grapheme))) != 0; }

std::u16string to_utf16(std::u32string_view code_points) {
  std::u16string units(code_points.size() * U16_MAX_LENGTH, 0);
  size_t size = 0;
  for (const char32_t code_point : code_points) U16_APPEND_UNSAFE(units, size, code_point);
  units.resize(size);
  return units;
}

CodePoints from_utf16(std::u16string_view units) {
  CodePoints code_points;
  for (size_t i = 0; i < units.size();) {
    UChar32 code_point = 0;
    U16_NEXT(units, i, units.size(), code_point);
    code_points += static_cast<char32_t>(code_point);
  }
  return code_points;
}

}  // namespace katachi
