// Str: changing case.
// Roast: S32-str/uc.t, lc.t, tc.t, tclc.t, fc.t, capitalize.t
#include <unicode/uchar.h>
#include <unicode/ustring.h>

#include <algorithm>

#include "runtime/core/str/builder.h"
#include "runtime/core/str/encoding.h"
#include "runtime/core/str/storage.h"
#include "runtime/core/str/text_parameter.h"
#include "runtime/dispatch/call.h"

namespace katachi {
namespace {

enum class Case : uint8_t { Upper, Lower, Title, Folded };

// A case mapping makes text at most this many times longer.
constexpr size_t kMaxCaseExpansion = 3;

Str* convert_with_icu(const Str* text, Case wanted) {
  const std::u16string source = to_utf16(code_points_of(text));
  std::u16string result(source.size() * kMaxCaseExpansion, 0);
  const auto size = static_cast<int32_t>(source.size());
  const auto room = static_cast<int32_t>(result.size());
  UErrorCode status = U_ZERO_ERROR;
  switch (wanted) {
    case Case::Upper: result.resize(u_strToUpper(result.data(), room, source.data(), size, "", &status)); break;
    case Case::Lower: result.resize(u_strToLower(result.data(), room, source.data(), size, "", &status)); break;
    case Case::Title:
      result.resize(u_strToTitle(result.data(), room, source.data(), size, nullptr, "", &status));
      break;
    case Case::Folded: result.resize(u_strFoldCase(result.data(), room, source.data(), size, 0, &status)); break;
  }
  return make_str(from_utf16(result));
}

// Where a cluster's base becomes several letters, its marks stay on the first.
Str* convert_clusters(Str* text, Case wanted) {
  StrBuilder result;
  size_t from = 0;
  for (size_t at = 0; text->is_wide && at < text->size(); ++at) {
    if (text->at(at) >= kCrLf ||
        !u_hasBinaryProperty(static_cast<UChar32>(base_of(text->at(at))), UCHAR_CHANGES_WHEN_NFKC_CASEFOLDED))
      continue;
    const CodePoints cluster = code_points_of(substring(text, at, 1));
    CodePoints letters = code_points_of(convert_with_icu(make_str(cluster.substr(0, 1)), wanted));
    result.append(convert_with_icu(substring(text, from, at - from), wanted));
    result.append(make_str(letters.insert(1, cluster, 1)));
    from = at + 1;
  }
  result.append(convert_with_icu(substring(text, from, text->size() - from), wanted));
  return result.finish();
}

// The one character that another becomes, whatever its neighbours; or a negative number.
template <Case kWanted>
Grapheme simple_mapping(Grapheme g) {
  constexpr Grapheme kNotSimple = -1;
  static std::array<Grapheme, 0x10000> known;  // 0 until it is looked up
  if (static_cast<size_t>(g) >= known.size() || (g == U'Σ' && kWanted == Case::Lower)) return kNotSimple;
  if (known[g] == 0) {
    const Str* mapped = convert_with_icu(make_wide_str({&g, 1}), kWanted);
    known[g] = mapped->size() == 1 ? mapped->at(0) : kNotSimple;
  }
  return known[g];
}

template <Case kWanted>
Str* convert_beyond_ascii(Str* text) {
  std::vector<Grapheme> mapped(text->size());
  for (size_t i = 0; i < mapped.size(); ++i) {
    mapped[i] = simple_mapping<kWanted>(text->at(i));
    if (mapped[i] < 0) return convert_clusters(text, kWanted);
  }
  return make_wide_str(mapped);
}

template <Case kWanted>
Str* convert(Text self) {
  if (self->is_wide || !is_ascii(self->narrow())) return convert_beyond_ascii<kWanted>(self);
  constexpr char kFirst = kWanted == Case::Upper || kWanted == Case::Title ? 'a' : 'A';
  Str* result = allocate_str(self->size(), false);
  std::ranges::transform(self->narrow(), narrow_bytes(result), [](char c) {
    return static_cast<char>(c >= kFirst && c < kFirst + 26 ? c ^ ('a' - 'A') : c);
  });
  return result;
}

template <bool kLowersRest>
Str* title_case(Text self) {
  if (self->size() == 0) return plain_str(self);
  Str* rest = substring(self, 1, self->size() - 1);
  const std::array<Value, 2> parts{convert<Case::Title>({substring(self, 0, 1)}),
                                   kLowersRest ? convert<Case::Lower>({rest}) : rest};
  return concatenate(parts);
}

// The end of the identifier-like word at `from`; `from` itself if none starts there.
size_t end_of_word(const Str* text, size_t from) {
  const auto base = [&](size_t i) { return i < text->size() ? static_cast<UChar32>(base_of(text->at(i))) : 0; };
  size_t at = from;
  while (u_isalpha(base(at))) {
    while (u_isalnum(base(at)) || base(at) == '_') ++at;
    if ((base(at) == '-' || base(at) == '\'') && u_isalpha(base(at + 1))) ++at;
  }
  return at;
}

Str* word_case(Text self, std::optional<Value> filter, std::optional<Value> where) {
  StrBuilder result;
  for (size_t from = 0; from < self->size();) {
    const size_t end = end_of_word(self, from);
    Str* piece = substring(self, from, std::max<size_t>(end - from, 1));
    const bool is_changed = end != from && (!where || smartmatch(piece, *where));
    result.append(!is_changed ? piece : filter ? to_str(call(*filter, {piece})) : title_case<true>({piece}));
    from += piece->size();
  }
  return result.finish();
}

// Each character takes the case of the pattern's at that position, or of its last.
Str* with_same_case(Text text, Text pattern) {
  if (pattern->size() == 0) return plain_str(text);
  StrBuilder result;
  for (size_t i = 0; i < text->size(); ++i) {
    const auto model = static_cast<UChar32>(base_of(pattern->at(std::min(i, pattern->size() - 1))));
    const Text one{substring(text, i, 1)};
    result.append(u_isupper(model)   ? convert<Case::Upper>(one)
                  : u_islower(model) ? convert<Case::Lower>(one)
                                     : one.str);
  }
  return result.finish();
}

constexpr Row kMethods[] = {
    {"samecase", "(Cool: Cool:D $pattern)", native<with_same_case>},
    {"uc", "(Cool:)", native<convert<Case::Upper>>},
    {"lc", "(Cool:)", native<convert<Case::Lower>>},
    {"fc", "(Cool:)", native<convert<Case::Folded>>},
    {"tc", "(Cool:)", native<title_case<false>>},
    {"tclc", "(Cool:)", native<title_case<true>>},
    {"wordcase", "(Cool: :&filter, Mu :$where)", native<word_case>},
};
const MethodTable kMethodTable{CoreType::Cool, kMethods};

constexpr Row kSubs[] = {
    {"samecase", "($text, $pattern)", forward_to_method, Primitive::Forward},
    {"uc", "($text)", forward_to_method, Primitive::Forward},
    {"lc", "($text)", forward_to_method, Primitive::Forward},
    {"fc", "($text)", forward_to_method, Primitive::Forward},
    {"tc", "($text)", forward_to_method, Primitive::Forward},
    {"tclc", "($text)", forward_to_method, Primitive::Forward},
    {"wordcase", "($text, |)", forward_to_method, Primitive::Forward},
};
const SubTable kSubTable{kSubs};

}  // namespace

}  // namespace katachi
