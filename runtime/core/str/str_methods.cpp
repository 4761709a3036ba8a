// Str: construction, conversion, measuring and trimming.
// Roast: S32-str/chomp.t, chop.t, flip.t, length.t, trim.t, S29-conversions/ord_and_chr.t
#include <unicode/uchar.h>

#include <algorithm>

#include "runtime/control/errors.h"
#include "runtime/core/any/construct.h"
#include "runtime/core/any/junction.h"
#include "runtime/core/list/list.h"
#include "runtime/core/num/integer.h"
#include "runtime/core/num/parse.h"
#include "runtime/core/str/encoding.h"
#include "runtime/core/str/limit.h"
#include "runtime/core/str/storage.h"
#include "runtime/core/str/text_parameter.h"

namespace katachi {
namespace {

Value construct(Value type, std::optional<Text> value, Arguments arguments) {
  Str* text = value ? value->str : make_str("");
  if (type_of(type)->core == CoreType::Str) return plain_str(text);
  const Value instance = bless_named(type, arguments);
  share_text(instance.as<Str>(), text);
  return instance;
}

bool is_true(Str* self) { return self->size() != 0; }

bool accepts(Str* self, Value topic) {
  if (const auto* junction = try_as<Junction>(topic))
    return test_junction(junction, [self](Value each) { return accepts(self, each); });
  return !is_type_object(topic) && str_equal(self, to_str(topic));
}

std::string_view escape_for(Grapheme g) {
  switch (g) {
    case 0: return "\\0";
    case '\b': return "\\b";
    case '\t': return "\\t";
    case '\n': return "\\n";
    case '\r': return "\\r";
    case kCrLf: return "\\r\\n";
    default: return "";
  }
}

std::string as_literal(Str* self) {
  std::string out = "\"";
  for (size_t i = 0; i < self->size(); ++i) {
    const Grapheme g = self->at(i);
    const auto base = static_cast<UChar32>(base_of(g));
    if (g >= ' ' && g < 0x7F) [[likely]] {
      if (std::string_view("\"\\$@%&{").find(static_cast<char>(g)) != kNotFound) out += '\\';
      out += static_cast<char>(g);
      continue;
    }
    CodePoints code_points;
    append_code_points(code_points, g);
    if (!escape_for(g).empty()) {
      out += escape_for(g);
    } else if (u_charType(base) == U_CONTROL_CHAR || u_getCombiningClass(base) != 0) {
      out += "\\x[";
      for (const char32_t code_point : code_points) out += fmt::format("{:X},", uint32_t{code_point});
      out.back() = ']';
    } else {
      for (const char32_t code_point : code_points) append_utf8(out, code_point);
    }
  }
  return out + '"';
}

size_t chars(Text self) { return self->size(); }
size_t codes(Text self) { return self->is_wide ? code_points_of(self).size() : self->size(); }
Value ord(Text self) { return self->size() == 0 ? nil() : Value::small_int(base_of(self->at(0))); }

Str* chr(Value self) {
  const char32_t code_point = to_code_point(to_int(self));
  return code_point < kFirstCombining ? make_wide_str(std::array{static_cast<Grapheme>(code_point)})
                                      : make_str(CodePoints(1, code_point));
}

Str* chrs(Value self) {
  CodePoints code_points;
  for (const Value code : reify_all(to_list(self))) code_points += to_code_point(to_int(code.is_hole() ? any() : code));
  return make_str(code_points);
}

Str* flip(Text self) {
  if (self->size() < 2) return plain_str(self);
  if (!self->is_wide && self->narrow().find('\r') == kNotFound) {
    Str* result = allocate_str(self->size(), false);
    std::ranges::reverse_copy(self->narrow(), narrow_bytes(result));
    return result;
  }
  std::vector<Grapheme> reversed(self->size());
  for (size_t i = 0; i < reversed.size(); ++i) reversed[i] = self->at(reversed.size() - 1 - i);
  return make_wide_str(reversed);
}

template <bool kLeading, bool kTrailing>
Str* trim(Text self) {
  size_t from = 0;
  size_t to = self->size();
  while (kLeading && from < to && is_space(self->at(from))) ++from;
  while (kTrailing && from < to && is_space(self->at(to - 1))) --to;
  return substring(self, from, to - from);
}

Str* chomp(Text self, std::optional<Text> ending) {
  const size_t size = self->size();
  if (!ending) return substring(self, 0, size != 0 && is_newline(self->at(size - 1)) ? size - 1 : size);
  const size_t kept = size - ending->str->size();
  return substring(self, 0, str_matches_at(self, *ending, kept) ? kept : size);
}

Str* chop(Text self, std::optional<Value> count) {
  return substring(self, 0, self->size() - std::min<size_t>(count ? limit_from(count) : 1, self->size()));
}

constexpr Row kStrMethods[] = {
    {"new", "(Str: :$value, *%)", native<construct>},
    {"bless", "(Str: :$value, *%)", native<construct>},
    {"Str", "(Str:D:)", native<plain_str>},
    {"Stringy", "(Str:D:)", native<plain_str>},
    {"gist", "(Str:D:)", native<plain_str>},
    {"raku", "(Str:D:)", native<as_literal>},
    {"Bool", "(Str:D:)", native<is_true>},
    {"Numeric", "(Str:D:)", native<str_to_number>},
    {"ACCEPTS", "(Str:D: Mu $topic)", native<accepts>},
};
const MethodTable kStrTable{CoreType::Str, kStrMethods};

constexpr Row kCoolMethods[] = {
    {"chars", "(Cool:)", native<chars>, Primitive::Chars},
    {"codes", "(Cool:)", native<codes>},
    {"ord", "(Cool:)", native<ord>},
    {"chr", "(Cool:)", native<chr>},
    {"chrs", "(Cool:)", native<chrs>},
    {"flip", "(Cool:)", native<flip>},
    {"trim", "(Cool:)", native<trim<true, true>>},
    {"trim-leading", "(Cool:)", native<trim<true, false>>},
    {"trim-trailing", "(Cool:)", native<trim<false, true>>},
    {"chomp", "(Cool: Cool $ending?)", native<chomp>},
    {"chop", "(Cool:D: Cool $count?)", native<chop>},
};
const MethodTable kCoolTable{CoreType::Cool, kCoolMethods};

constexpr Row kSubs[] = {
    {"codes", "($text)", forward_to_method, Primitive::Forward},
    {"chars", "($text)", forward_to_method, Primitive::Forward},
    {"ord", "($text)", forward_to_method, Primitive::Forward},
    {"chr", "($code)", forward_to_method, Primitive::Forward},
    {"chrs", "(*@codes)", native<chrs>},
    {"flip", "($text)", forward_to_method, Primitive::Forward},
    {"trim", "($text)", forward_to_method, Primitive::Forward},
    {"trim-leading", "($text)", forward_to_method, Primitive::Forward},
    {"trim-trailing", "($text)", forward_to_method, Primitive::Forward},
    {"chomp", "($text)", forward_to_method, Primitive::Forward},
    {"chop", "($text, $count?)", forward_to_method, Primitive::Forward},
};
const SubTable kSubTable{kSubs};

}  // namespace
}  // namespace katachi
