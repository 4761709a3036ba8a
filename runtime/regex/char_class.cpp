#include "runtime/regex/char_class.h"

#include <unicode/uchar.h>

#include <algorithm>

#include "runtime/core/str/grapheme.h"

namespace katachi::regex {
namespace {

UChar32 base(Grapheme g) { return g >= 0 ? g : static_cast<UChar32>(base_of(g)); }

template <uint32_t kMask>
bool in_category(Grapheme g) {
  return (U_GET_GC_MASK(base(g)) & kMask) != 0;
}

bool is_alpha(Grapheme g) { return g == '_' || in_category<U_GC_L_MASK>(g); }
bool is_white(Grapheme g) { return is_space(g); }
bool is_vertical(Grapheme g) { return is_newline(g); }
bool is_horizontal(Grapheme g) { return is_space(g) && !is_newline(g); }
bool is_return(Grapheme g) { return g == '\r' || g == kCrLf; }
bool is_hex_digit(Grapheme g) { return base(g) < 0x80 && u_isxdigit(base(g)) != 0; }
bool is_graphic(Grapheme g) { return is_word(g) || in_category<U_GC_P_MASK>(g); }
bool is_printable(Grapheme g) { return !in_category<U_GC_CC_MASK>(g); }

constexpr std::pair<std::string_view, CharTest::Predicate> kRules[] = {
    {"alpha", is_alpha},
    {"alnum", is_word},
    {"blank", is_horizontal},
    {"cntrl", in_category<U_GC_CC_MASK>},
    {"digit", in_category<U_GC_ND_MASK>},
    {"graph", is_graphic},
    {"lower", in_category<U_GC_LL_MASK>},
    {"print", is_printable},
    {"punct", in_category<U_GC_P_MASK>},
    {"space", is_white},
    {"upper", in_category<U_GC_LU_MASK>},
    {"xdigit", is_hex_digit},
};

std::optional<CharTest> property_value(UProperty property, const char* value) {
  if (property == UCHAR_GENERAL_CATEGORY) property = UCHAR_GENERAL_CATEGORY_MASK;
  const int32_t number = u_getPropertyValueEnum(property, value);
  if (number == UCHAR_INVALID_CODE) return std::nullopt;
  return CharTest{.first = number, .unicode_property = property};
}

}  // namespace

bool is_word(Grapheme grapheme) { return grapheme == '_' || in_category < U_GC_L_MASK | U_GC_ND_MASK > (grapheme); }

Grapheme Leniency::fold(Grapheme grapheme) const {
  if (of_marks && grapheme != kCrLf) grapheme = static_cast<Grapheme>(without_marks(grapheme));
  return of_case && grapheme >= 0 ? u_foldCase(grapheme, U_FOLD_CASE_DEFAULT) : grapheme;
}

std::optional<CharTest> CharTest::escape(char letter) {
  CharTest test;
  switch (letter | 0x20) {
    case 'd': test.predicate = in_category<U_GC_ND_MASK>; break;
    case 'w': test.predicate = is_word; break;
    case 's': test.predicate = is_white; break;
    case 'h': test.predicate = is_horizontal; break;
    case 'n':
    case 'v': test.predicate = is_vertical; break;
    case 'r': test.predicate = is_return; break;
    case 't': test = range('\t', '\t'); break;
    case 'f': test = range('\f', '\f'); break;
    case 'e': test = range('\x1b', '\x1b'); break;
    default: return std::nullopt;
  }
  test.is_negated = letter < 'a';
  return test;
}

std::optional<CharTest> CharTest::rule(std::string_view name) {
  const auto* row = std::ranges::find(kRules, name, [](const auto& each) { return each.first; });
  return row == std::end(kRules) ? std::nullopt : std::optional(CharTest{.predicate = row->second});
}

std::optional<CharTest> CharTest::property(const std::string& name, const std::string& value) {
  const UProperty property = u_getPropertyEnum(name.c_str());
  if (!value.empty()) return property_value(property, value.c_str());
  if (const auto category = property_value(UCHAR_GENERAL_CATEGORY, name.c_str())) return category;
  if (property >= UCHAR_BINARY_START && property < UCHAR_INT_START) return property_value(property, "Y");
  if (const auto script = property_value(UCHAR_SCRIPT, name.c_str())) return script;
  if (name == "ASCII") return range(0, 0x7F);
  if (name == "Any") return range(0, kMaxCodePoint);
  if (name == "Assigned") return CharTest{.predicate = in_category<~U_GC_CN_MASK>};
  return name.starts_with("In") ? property_value(UCHAR_BLOCK, name.c_str() + 2) : std::nullopt;
}

bool CharTest::accepts(Grapheme grapheme) const {
  bool holds = false;
  if (predicate != nullptr) {
    holds = predicate(grapheme);
  } else if (unicode_property) {
    const int32_t value = u_getIntPropertyValue(base(grapheme), static_cast<UProperty>(*unicode_property));
    holds = *unicode_property == UCHAR_GENERAL_CATEGORY_MASK ? (value & first) != 0 : value == first;
  } else {
    holds = first == last ? grapheme == first : base(grapheme) >= first && base(grapheme) <= last;
  }
  return holds != is_negated;
}

CharClass::CharClass(std::vector<Term> terms, Leniency leniency) : terms_(std::move(terms)), leniency_(leniency) {
  for (Grapheme g = 0; g < 256; ++g) table_[g] = compute(g) ? 1 : 0;
}

CharClass::CharClass(const FirstSet& set) : terms_{{{}, set.has_wide}} {
  for (Grapheme g = 0; g < 256; ++g) table_[g] = set.narrow[g] ? 1 : 0;
}

const CharClass* CharClass::anything() {
  static const CharClass all(std::vector{Term{.subtracts = true}});
  return &all;
}

bool CharClass::passes(const CharTest& test, Grapheme grapheme) const {
  if (!leniency_.any() || test.predicate != nullptr || test.unicode_property) return test.accepts(grapheme);
  const Grapheme folded = leniency_.fold(grapheme);
  if (test.first == test.last) return (folded == leniency_.fold(test.first)) != test.is_negated;
  return test.accepts(grapheme) || test.accepts(folded) ||
         (leniency_.of_case && folded >= 0 && test.accepts(u_toupper(folded))) ||
         (leniency_.of_marks && test.accepts(Leniency{.of_marks = true}.fold(grapheme)));
}

bool CharClass::compute(Grapheme grapheme) const {
  bool is_member = terms_[0].subtracts;
  for (const Term& term : terms_) {
    if (is_member != term.subtracts) continue;
    is_member ^= std::ranges::any_of(term.any_of, [&](const CharTest& test) { return passes(test, grapheme); });
  }
  return is_member;
}

FirstSet CharClass::first_set() const {
  FirstSet set{.has_wide = terms_[0].subtracts || leniency_.any()};
  for (size_t g = 0; g < 256; ++g) set.narrow[g] = table_[g] != 0;
  for (const Term& term : terms_) {
    // A range also takes a cluster whose base is in it.
    set.has_wide |= !term.subtracts && std::ranges::any_of(term.any_of, [](const CharTest& test) {
      return test.predicate || test.unicode_property || test.is_negated || test.first != test.last ||
             static_cast<uint32_t>(test.first) > 255;
    });
  }
  return set;
}

}  // namespace katachi::regex
