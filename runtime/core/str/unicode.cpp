// Unicode names.
// Roast: S15-unicode-information/uniname.t, S32-str/uniparse.t, S02-literals/char-by-name.t
#include "runtime/core/str/unicode.h"

#include <unicode/uchar.h>

#include <algorithm>

#include "runtime/control/errors.h"
#include "runtime/core/list/list.h"
#include "runtime/core/str/encoding.h"
#include "runtime/core/str/text_parameter.h"
#include "runtime/dispatch/call.h"

namespace katachi {
namespace {

// The aliases of Unicode's NameAliases.txt that ICU leaves out, each followed by a comma.
// clang-format off
constexpr std::pair<char32_t, std::string_view> kAliases[] = {
    {0x00, "NULL,NUL,"}, {0x01, "START OF HEADING,SOH,"}, {0x02, "START OF TEXT,STX,"}, {0x03, "END OF TEXT,ETX,"},
    {0x04, "END OF TRANSMISSION,EOT,"}, {0x05, "ENQUIRY,ENQ,"}, {0x06, "ACKNOWLEDGE,ACK,"}, {0x07, "ALERT,BEL,"},
    {0x08, "BACKSPACE,BS,"}, {0x09, "CHARACTER TABULATION,HORIZONTAL TABULATION,HT,TAB,"},
    {0x0A, "LINE FEED,NEW LINE,END OF LINE,LF,NL,EOL,"}, {0x0B, "LINE TABULATION,VERTICAL TABULATION,VT,"},
    {0x0C, "FORM FEED,FF,"}, {0x0D, "CARRIAGE RETURN,CR,"}, {0x0E, "SHIFT OUT,SO,"}, {0x0F, "SHIFT IN,SI,"},
    {0x10, "DATA LINK ESCAPE,DLE,"}, {0x11, "DEVICE CONTROL ONE,DC1,"}, {0x12, "DEVICE CONTROL TWO,DC2,"},
    {0x13, "DEVICE CONTROL THREE,DC3,"}, {0x14, "DEVICE CONTROL FOUR,DC4,"}, {0x15, "NEGATIVE ACKNOWLEDGE,NAK,"},
    {0x16, "SYNCHRONOUS IDLE,SYN,"}, {0x17, "END OF TRANSMISSION BLOCK,ETB,"}, {0x18, "CANCEL,CAN,"},
    {0x19, "END OF MEDIUM,EOM,EM,"}, {0x1A, "SUBSTITUTE,SUB,"}, {0x1B, "ESCAPE,ESC,"},
    {0x1C, "INFORMATION SEPARATOR FOUR,FILE SEPARATOR,FS,"}, {0x1D, "INFORMATION SEPARATOR THREE,GROUP SEPARATOR,GS,"},
    {0x1E, "INFORMATION SEPARATOR TWO,RECORD SEPARATOR,RS,"}, {0x1F, "INFORMATION SEPARATOR ONE,UNIT SEPARATOR,US,"},
    {0x20, "SP,"}, {0x7F, "DELETE,DEL,"}, {0x85, "NEXT LINE,NEL,"}, {0x9B, "CONTROL SEQUENCE INTRODUCER,CSI,"},
    {0xA0, "NBSP,"}, {0xAD, "SHY,"}, {0x34F, "CGJ,"}, {0x200B, "ZWSP,"}, {0x200C, "ZWNJ,"}, {0x200D, "ZWJ,"},
    {0x200E, "LRM,"}, {0x200F, "RLM,"}, {0x202F, "NNBSP,"}, {0x2060, "WJ,"}, {0xFE0E, "VS15,"}, {0xFE0F, "VS16,"},
    {0xFEFF, "BYTE ORDER MARK,BOM,ZWNBSP,"},
};
// clang-format on

// Names separated by commas.
Value parse_names(Text self) {
  CodePoints code_points;
  for (const Value part : reify_all(to_list(call_method("split"_sym, {self.str, make_str(",")})))) {
    const Str* name = to_str(call_method("trim"_sym, {part}));
    if (name->size() == 0) continue;
    const std::optional<char32_t> code_point = code_point_named(to_utf8(name));
    if (!code_point) return make_failure(make_exception("X::Str::InvalidCharName", {{"name", name}}));
    code_points += *code_point;
  }
  return make_str(code_points);
}

constexpr Row kMethods[] = {{"uniparse", "(Cool:D:)", native<parse_names>},
                            {"parse-names", "(Cool:D:)", native<parse_names>}};
const MethodTable kMethodTable{CoreType::Cool, kMethods};

constexpr Row kSubs[] = {{"uniparse", "(Cool:D $names)", native<parse_names>},
                         {"parse-names", "(Cool:D $names)", native<parse_names>}};
const SubTable kSubTable{kSubs};

}  // namespace

std::optional<char32_t> code_point_named(const std::string& name) {
  std::string wanted = "," + name + ",";
  std::ranges::transform(wanted, wanted.begin(), [](char c) { return c >= 'a' && c <= 'z' ? c ^ ' ' : c; });
  for (const auto& [code_point, aliases] : kAliases) {
    if (aliases.starts_with(std::string_view(wanted).substr(1)) || aliases.find(wanted) != kNotFound) return code_point;
  }
  for (const UCharNameChoice choice : {U_UNICODE_CHAR_NAME, U_CHAR_NAME_ALIAS}) {
    UErrorCode status = U_ZERO_ERROR;
    const UChar32 code_point = u_charFromName(choice, name.c_str(), &status);
    if (U_SUCCESS(status)) return code_point;
  }
  return std::nullopt;
}

std::string code_point_name(int32_t code_point) {
  if (code_point < 0) return "<illegal>";
  if (code_point > static_cast<int32_t>(kMaxCodePoint)) return "<unassigned>";
  std::array<char, 128> name{};
  UErrorCode status = U_ZERO_ERROR;
  const std::string text(name.data(), u_charName(code_point, U_EXTENDED_CHAR_NAME, name.data(), name.size(), &status));
  const auto label = [&](std::string_view kind) { return fmt::format("<{}-{:04X}>", kind, code_point); };
  if (text.starts_with("<unassigned")) return label("reserved");
  return text.starts_with("<private") ? label("private-use") : U_IS_SURROGATE(code_point) ? label("surrogate") : text;
}

}  // namespace katachi
