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

// NFC makes text at most this many times longer (UAX #15).
constexpr size_t kMaxNfcExpansion = 3;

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

// Whether it is in normal form, and a grapheme by itself between any two others of its kind ("\r\n" apart).
bool stands_alone(char32_t code_point) {
  const auto c = static_cast<UChar32>(code_point);
  if (c < kFirstCombining) return true;
  const int kind = u_getIntPropertyValue(c, UCHAR_GRAPHEME_CLUSTER_BREAK);
  return (kind == U_GCB_OTHER || kind == U_GCB_CONTROL || kind == U_GCB_LV || kind == U_GCB_LVT) &&
         u_getIntPropertyValue(c, UCHAR_NFC_QUICK_CHECK) == UNORM_YES;
}

bool grapheme_stands_alone(Grapheme g) { return g == kCrLf || (g >= 0 && stands_alone(g)); }

void normalise_with_icu(const CodePoints& code_points, std::vector<Grapheme>& out) {
  UErrorCode status = U_ZERO_ERROR;
  static UBreakIterator* const breaks = ubrk_open(UBRK_CHARACTER, "", nullptr, 0, &status);
  const std::u16string source = to_utf16(code_points);
  std::u16string composed(source.size() * kMaxNfcExpansion, 0);
  const int32_t size =
      unorm2_normalize(unorm2_getNFCInstance(&status), source.data(), static_cast<int32_t>(source.size()),
                       composed.data(), static_cast<int32_t>(composed.size()), &status);
  ubrk_setText(breaks, composed.data(), size, &status);
  check(status);
  for (int32_t from = 0, to = 0; (to = ubrk_next(breaks)) != UBRK_DONE; from = to) {
    out.push_back(grapheme_for(from_utf16(std::u16string_view(composed).substr(from, to - from))));
  }
}

}  // namespace

void normalise(const CodePoints& code_points, std::vector<Grapheme>& out) {
  if (!std::ranges::all_of(code_points, stands_alone)) return normalise_with_icu(code_points, out);
  for (size_t i = 0; i < code_points.size(); ++i) {
    const bool is_crlf = code_points[i] == '\r' && code_points[i + 1] == '\n';
    out.push_back(is_crlf ? kCrLf : static_cast<Grapheme>(code_points[i]));
    if (is_crlf) ++i;
  }
}

bool combine_slow(Grapheme left, Grapheme right) {
  if (grapheme_stands_alone(left) && grapheme_stands_alone(right)) return false;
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
  result.reserve(text->size());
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

std::u16string to_utf16(const CodePoints& code_points) {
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
