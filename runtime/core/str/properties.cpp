// Unicode properties.
// Roast: S15-unicode-information/uniprop.t, unimatch-general.t, unival.t
#include <unicode/uchar.h>

#include <algorithm>
#include <cmath>

#include "runtime/control/errors.h"
#include "runtime/core/list/seq.h"
#include "runtime/core/num/integer.h"
#include "runtime/core/num/parse.h"
#include "runtime/core/str/encoding.h"
#include "runtime/core/str/text_parameter.h"
#include "runtime/core/str/unicode.h"
#include "runtime/dispatch/call.h"

namespace katachi {
namespace {

Str* character(UChar32 code_point) { return make_str(CodePoints(1, code_point)); }
Value name_of(UChar32 code_point, const Str* /*property*/) { return make_str(code_point_name(code_point)); }

Value number_of(UChar32 code_point, const Str* /*property*/) {
  return parse_number_character(code_point).value_or(make_num(std::nan("")));
}

// Each property's values are spelt as Rakudo spells them.
std::string value_name(UProperty property, int value) {
  constexpr std::array kAbbreviated{UCHAR_GENERAL_CATEGORY,        UCHAR_BIDI_CLASS,           UCHAR_LINE_BREAK,
                                    UCHAR_EAST_ASIAN_WIDTH,        UCHAR_HANGUL_SYLLABLE_TYPE, UCHAR_JOINING_TYPE,
                                    UCHAR_BIDI_PAIRED_BRACKET_TYPE};
  const bool is_abbreviated = std::ranges::count(kAbbreviated, property) != 0;
  const char* known =
      u_getPropertyValueName(property, value, is_abbreviated ? U_SHORT_PROPERTY_NAME : U_LONG_PROPERTY_NAME);
  if (known == nullptr || property == UCHAR_CANONICAL_COMBINING_CLASS) return std::to_string(value);
  std::string name = known;
  if (property == UCHAR_JOINING_GROUP) std::ranges::transform(name, name.begin(), u_toupper);
  if (property == UCHAR_BLOCK || property == UCHAR_JOINING_GROUP) std::ranges::replace(name, '_', ' ');
  if (property == UCHAR_BLOCK && name.find(" And ") != kNotFound) name[name.find(" And ") + 1] = 'a';
  if (property == UCHAR_BLOCK && name[name.size() - 2] == ' ') name[name.size() - 2] = '-';
  return name;
}

std::string age_of(UChar32 code_point) {
  UVersionInfo age{};
  u_charAge(code_point, age);
  return age[0] == 0 ? "Unassigned" : fmt::format("{}.{}", age[0], age[1]);
}

Value property_of(UChar32 code_point, const Str* wanted) {
  const std::string name = wanted ? to_utf8(wanted) : "General_Category";
  const UProperty property = u_getPropertyEnum(name.c_str());
  const auto by_method = [&](Symbol* method) { return call_method(method, {character(code_point)}); };
  switch (property) {
    case UCHAR_NAME: return name_of(code_point, wanted);
    case UCHAR_NUMERIC_VALUE: return number_of(code_point, wanted);
    case UCHAR_AGE: return make_str(age_of(code_point));
    case UCHAR_LOWERCASE_MAPPING: return by_method("lc"_sym);
    case UCHAR_UPPERCASE_MAPPING: return by_method("uc"_sym);
    case UCHAR_TITLECASE_MAPPING: return by_method("tc"_sym);
    case UCHAR_CASE_FOLDING: return by_method("fc"_sym);
    case UCHAR_SIMPLE_LOWERCASE_MAPPING: return character(u_tolower(code_point));
    case UCHAR_SIMPLE_UPPERCASE_MAPPING: return character(u_toupper(code_point));
    case UCHAR_SIMPLE_TITLECASE_MAPPING: return character(u_totitle(code_point));
    case UCHAR_BIDI_MIRRORING_GLYPH:
      return u_charMirror(code_point) == code_point ? make_str("") : character(u_charMirror(code_point));
    case UCHAR_BIDI_PAIRED_BRACKET: return character(u_getBidiPairedBracket(code_point));
    default: break;
  }
  if (property >= UCHAR_BINARY_START && property < UCHAR_INT_START)
    return make_bool(u_hasBinaryProperty(code_point, property) != 0);
  if (property >= UCHAR_INT_START && property < UCHAR_GENERAL_CATEGORY_MASK) {
    return make_str(value_name(property, u_getIntPropertyValue(code_point, property)));
  }
  if (name == "ISO_Comment") return make_str("");  // empty for every character since Unicode 5.2
  // A value such as Lu or Latin stands for the property that has it.
  for (const UProperty owner : {UCHAR_GENERAL_CATEGORY, UCHAR_SCRIPT}) {
    if (u_getPropertyValueEnum(owner, name.c_str()) == UCHAR_INVALID_CODE) continue;
    return make_str(value_name(owner, u_getIntPropertyValue(code_point, owner)));
  }
  if (const std::optional<bool> is_member = has_property_value(code_point, name)) return make_bool(*is_member);
  throw_not_implemented("The Unicode property " + name);
}

// An Int is a code point; anything else stands for its first character. Empty for an empty string.
std::optional<UChar32> code_point_in(Value self, Callee callee) {
  if (is_type_object(self))
    throw_typed("X::Multi::NoMatch", {{"dispatcher", callee.code}, {"capture", Capture::from({&self, call_shape(1)})}});
  if (repr_of(self) == Repr::Int) return static_cast<UChar32>(std::clamp(to_double(self), -1.0, kMaxCodePoint + 1.0));
  const Str* text = as_text(self);
  return text->size() == 0 ? std::nullopt : std::optional(static_cast<UChar32>(base_of(text->at(0))));
}

using Describe = Value (*)(UChar32, const Str* property);

template <Describe kDescribe>
Value of_first(Value self, const Str* property, Callee callee) {
  const std::optional<UChar32> code_point = code_point_in(self, callee);
  return code_point ? kDescribe(*code_point, property) : nil();
}

template <Describe kDescribe>
Value of_each(Value self, const Str* property, Callee /*callee*/) {
  List* results = make_list({});
  for (const char32_t code_point : code_points_of(as_text(self)))
    append_element(results, kDescribe(static_cast<UChar32>(code_point), property));
  return make_seq_of(results);
}

template <Value (*kQuery)(Value, const Str*, Callee)>
Value without_property(Value self, Callee callee) {
  return kQuery(self, nullptr, callee);
}

std::optional<bool> matches(Value self, Text value, std::optional<Text> property, Callee callee) {
  const std::optional<UChar32> code_point = code_point_in(self, callee);
  if (!code_point) return std::nullopt;
  const std::string name = to_utf8(value);
  if (!property) {
    if (const std::optional<bool> is_member = has_property_value(*code_point, name)) return is_member;
    throw_not_implemented("The Unicode property " + name);
  }
  const UProperty which = u_getPropertyEnum(to_utf8(*property).c_str());
  if (which == UCHAR_INVALID_CODE) throw_not_implemented("The Unicode property " + to_utf8(*property));
  if (which == UCHAR_GENERAL_CATEGORY) return has_property_value(*code_point, name) == true;
  return u_getPropertyValueEnum(which, name.c_str()) == u_getIntPropertyValue(*code_point, which);
}

constexpr Row kMethods[] = {
    {"uniname", "(Cool:)", native<without_property<of_first<name_of>>>},
    {"uninames", "(Cool:D:)", native<without_property<of_each<name_of>>>},
    {"unival", "(Cool:)", native<without_property<of_first<number_of>>>},
    {"univals", "(Cool:D:)", native<without_property<of_each<number_of>>>},
    {"uniprop", "(Cool: Str:D $property?)", native<of_first<property_of>>},
    {"uniprops", "(Cool:D: Str:D $property?)", native<of_each<property_of>>},
    {"unimatch", "(Cool: Cool:D $value, Cool:D $property?)", native<matches>},
};
const MethodTable kMethodTable{CoreType::Cool, kMethods};

constexpr Row kSubs[] = {
    {"uniname", "($character)", forward_to_method, Primitive::Forward},
    {"uninames", "($text)", forward_to_method, Primitive::Forward},
    {"unival", "($character)", forward_to_method, Primitive::Forward},
    {"univals", "($text)", forward_to_method, Primitive::Forward},
    {"uniprop", "($character, $property?)", forward_to_method, Primitive::Forward},
    {"uniprops", "($text, $property?)", forward_to_method, Primitive::Forward},
    {"unimatch", "($character, $value, $property?)", forward_to_method, Primitive::Forward},
};
const SubTable kSubTable{kSubs};

// Unicode derives each of these properties from some general categories and a list of others, named Other_...
struct Contribution {
  std::string_view name;
  UProperty whole;
  uint32_t categories;
};
constexpr Contribution kContributions[] = {
    {"Other_Alphabetic", UCHAR_ALPHABETIC, U_GC_L_MASK | U_GC_NL_MASK},
    {"Other_Lowercase", UCHAR_LOWERCASE, U_GC_LL_MASK},
    {"Other_Uppercase", UCHAR_UPPERCASE, U_GC_LU_MASK},
    {"Other_Math", UCHAR_MATH, U_GC_SM_MASK},
    {"Other_Grapheme_Extend", UCHAR_GRAPHEME_EXTEND, U_GC_ME_MASK | U_GC_MN_MASK},
};

}  // namespace

std::optional<bool> has_property_value(int32_t code_point, const std::string& name) {
  if (const int mask = u_getPropertyValueEnum(UCHAR_GENERAL_CATEGORY_MASK, name.c_str()); mask != UCHAR_INVALID_CODE) {
    return (U_GET_GC_MASK(code_point) & mask) != 0;
  }
  if (const UProperty property = u_getPropertyEnum(name.c_str());
      property >= UCHAR_BINARY_START && property < UCHAR_INT_START) {
    return u_hasBinaryProperty(code_point, property) != 0;
  }
  for (const UProperty property : {UCHAR_SCRIPT, UCHAR_BLOCK}) {
    const int value = u_getPropertyValueEnum(property, name.c_str());
    if (value != UCHAR_INVALID_CODE) return u_getIntPropertyValue(code_point, property) == value;
  }
  const auto* part = std::ranges::find(kContributions, name, &Contribution::name);
  if (part == std::end(kContributions)) return std::nullopt;
  return u_hasBinaryProperty(code_point, part->whole) != 0 && (U_GET_GC_MASK(code_point) & part->categories) == 0;
}

}  // namespace katachi
