// Unicode names and properties.
// Roast: S15-unicode-information/uniname.t, uniprop.t, unival.t, S32-str/uniparse.t
#include "runtime/core/str/unicode.h"

#include <unicode/uchar.h>

#include <cmath>

#include "runtime/control/errors.h"
#include "runtime/core/list/seq.h"
#include "runtime/core/num/integer.h"
#include "runtime/core/num/parse.h"
#include "runtime/core/str/encoding.h"
#include "runtime/core/str/text_parameter.h"
#include "runtime/dispatch/call.h"
#include "runtime/object/type.h"

namespace katachi {
namespace {

using Describe = Value (*)(UChar32, const Str* property);

Value name_of(UChar32 code_point, const Str* /*property*/) {
  std::array<char, 128> name{};
  UErrorCode status = U_ZERO_ERROR;
  const std::string_view text(name.data(),
                              u_charName(code_point, U_EXTENDED_CHAR_NAME, name.data(), name.size(), &status));
  return make_str(text.starts_with("<unassigned") ? fmt::format("<reserved-{:04X}>", code_point) : text);
}

Value number_of(UChar32 code_point, const Str* /*property*/) {
  return parse_number_character(code_point).value_or(make_num(std::nan("")));
}

Value property_of(UChar32 code_point, const Str* wanted) {
  const std::string name = wanted ? to_utf8(wanted) : "General_Category";
  const UProperty property = u_getPropertyEnum(name.c_str());
  if (property == UCHAR_NAME) return name_of(code_point, wanted);
  if (property == UCHAR_NUMERIC_VALUE) return number_of(code_point, wanted);
  if (property >= UCHAR_BINARY_START && property < UCHAR_INT_START)
    return make_bool(u_hasBinaryProperty(code_point, property) != 0);
  if (property != UCHAR_GENERAL_CATEGORY && property != UCHAR_SCRIPT)
    throw_not_implemented("The Unicode property " + name);
  return make_str(u_getPropertyValueName(property, u_getIntPropertyValue(code_point, property),
                                         property == UCHAR_SCRIPT ? U_LONG_PROPERTY_NAME : U_SHORT_PROPERTY_NAME));
}

// An Int is a code point; anything else stands for its first character.
template <Describe kDescribe>
Value of_first(Value self, const Str* property) {
  if (is_a(self, CoreType::Int)) return kDescribe(static_cast<UChar32>(to_code_point(to_int(self))), property);
  const Str* text = as_text(self);
  return text->size() == 0 ? nil() : kDescribe(static_cast<UChar32>(base_of(text->at(0))), property);
}

template <Describe kDescribe>
Value of_each(Value self, const Str* property) {
  ValueList results;
  for (const char32_t code_point : code_points_of(as_text(self)))
    results.push_back(kDescribe(static_cast<UChar32>(code_point), property));
  return make_seq_of(make_list(results));
}

template <Value (*kQuery)(Value, const Str*)>
Value without_property(Value self) {
  return kQuery(self, nullptr);
}

// Names separated by commas.
Str* parse_names(Text self) {
  CodePoints code_points;
  for (const Value part : reify_all(to_list(call_method("split"_sym, {self.str, make_str(",")})))) {
    const std::string name = to_utf8(to_str(call_method("trim"_sym, {part})));
    const std::optional<char32_t> code_point = code_point_named(name);
    if (!code_point && !name.empty()) throw_message(fmt::format("Unrecognized character name [{}]", name));
    if (code_point) code_points += *code_point;
  }
  return make_str(code_points);
}

constexpr Row kMethods[] = {
    {"uniname", "(Cool:D:)", native<without_property<of_first<name_of>>>},
    {"uninames", "(Cool:D:)", native<without_property<of_each<name_of>>>},
    {"unival", "(Cool:D:)", native<without_property<of_first<number_of>>>},
    {"univals", "(Cool:D:)", native<without_property<of_each<number_of>>>},
    {"uniprop", "(Cool:D: Str:D $property?)", native<of_first<property_of>>},
    {"uniprops", "(Cool:D: Str:D $property?)", native<of_each<property_of>>},
    {"uniparse", "(Cool:D:)", native<parse_names>},
};
const MethodTable kMethodTable{CoreType::Cool, kMethods};

constexpr Row kSubs[] = {
    {"uniname", "($character)", forward_to_method, Primitive::Forward},
    {"uninames", "($text)", forward_to_method, Primitive::Forward},
    {"unival", "($character)", forward_to_method, Primitive::Forward},
    {"univals", "($text)", forward_to_method, Primitive::Forward},
    {"uniprop", "($character, $property?)", forward_to_method, Primitive::Forward},
    {"uniprops", "($text, $property?)", forward_to_method, Primitive::Forward},
    {"uniparse", "($names)", forward_to_method, Primitive::Forward},
};
const SubTable kSubTable{kSubs};

}  // namespace

std::optional<char32_t> code_point_named(const std::string& name) {
  for (const UCharNameChoice choice : {U_UNICODE_CHAR_NAME, U_CHAR_NAME_ALIAS}) {
    UErrorCode status = U_ZERO_ERROR;
    const UChar32 code_point = u_charFromName(choice, name.c_str(), &status);
    if (U_SUCCESS(status)) return code_point;
  }
  return std::nullopt;
}

}  // namespace katachi
