// Roast: S02-types/version.t, S02-literals/version.t
#include "runtime/core/any/version.h"

#include <unicode/uchar.h>
#include <algorithm>

#include "runtime/core/any/construct.h"
#include "runtime/core/any/identity.h"
#include "runtime/core/num/integer.h"
#include "runtime/core/str/grapheme.h"
#include "runtime/core/str/text_parameter.h"
#include "runtime/dispatch/call.h"

namespace katachi {
namespace {

bool is_wildcard(Value part) { return has_core_shape(part, CoreType::Whatever); }

enum class Kind : uint8_t { Separator, Wildcard, Digit, Letter };

Kind kind_of(Grapheme g) {
  const auto base = static_cast<UChar32>(base_of(g));
  return g == '*'                      ? Kind::Wildcard
         : u_isdigit(g)                ? Kind::Digit
         : u_isalpha(base) || g == '_' ? Kind::Letter
                                       : Kind::Separator;
}

Version* construct(Value type, std::optional<Value> given, Arguments arguments) {
  Str* source = !given ? make_str("") : is_wildcard(*given) ? make_str("*") : to_str(*given);
  List* parts = make_list({});
  ValueList texts;
  for (size_t from = 0, to = 0; from < source->size(); from = to) {
    const Kind kind = kind_of(source->at(from));
    for (to = from + 1; to < source->size() && kind != Kind::Wildcard && kind_of(source->at(to)) == kind;) ++to;
    if (kind == Kind::Separator) continue;
    texts.push_back(substring(source, from, to - from));
    const Value text = texts.back();
    append_element(parts, kind == Kind::Digit    ? to_int(text)
                          : kind == Kind::Letter ? text
                                                 : decont(call_method("new"_sym, {type_object(CoreType::Whatever)})));
  }
  const Grapheme last = texts.empty() ? 0 : source->at(source->size() - 1);
  auto* version = instantiate<Version>(type, arguments);
  version->parts.set(version, parts);
  version->reach = last == '+' ? 1 : last == '-' ? -1 : 0;
  version->text.set(version, str_append(join_strings(make_str("."), texts), make_str(last == '+'   ? "+"
                                                                                     : last == '-' ? "-"
                                                                                                   : "")));
  return version;
}

Version* construct_empty(Value type, Arguments arguments) { return construct(type, std::nullopt, arguments); }

// A missing part is 0.
Value part_at(const Version* version, int64_t index) {
  return index < version->parts->size ? version->parts->elements[index] : make_int(0);
}

// A wildcard comes before letters, and letters before any number: 1.0b is earlier than 1.0.
int compare_parts(Value a, Value b) {
  const auto rank = [](Value part) { return is_wildcard(part) ? 0 : repr_of(part) == Repr::Str ? 1 : 2; };
  if (rank(a) != rank(b) || rank(a) == 0) return rank(a) - rank(b);
  return rank(a) == 1 ? str_compare(a.as<Str>(), b.as<Str>()) : int_compare(a, b);
}

bool accepts(Version* self, Value topic) {
  const auto* other = try_as<Version>(topic);
  for (int64_t i = 0; other != nullptr && i < self->parts->size; ++i) {
    if (is_wildcard(part_at(self, i)) || is_wildcard(part_at(other, i))) continue;
    if (const int order = compare_parts(part_at(other, i), part_at(self, i)); order != 0)
      return order * self->reach > 0;
  }
  return other != nullptr;
}

List* parts(Version* self) { return self->parts.get(); }
bool has_plus(Version* self) { return self->reach > 0; }
bool has_wildcard(Version* self) { return std::ranges::any_of(self->parts->reified(), is_wildcard); }
Str* as_str(Version* self) { return self->text.get(); }
std::string gist(Version* self) { return "v" + to_utf8(as_str(self)); }
Value which(Version* self) { return identity_by_value(self, to_utf8(as_str(self))); }

std::string as_source(Version* self) {
  if (self->parts->size != 0 && repr_of(part_at(self, 0)) == Repr::Int) return gist(self);
  return type_of(self)->name->text + (self->parts->size == 0 ? ".new" : ".new('" + to_utf8(as_str(self)) + "')");
}

Value as_version(Value self) {
  if (is_a(self, CoreType::Version)) return self;
  return call_method("new"_sym, {type_object(CoreType::Version), to_str(self)});
}

constexpr Row kMethods[] = {
    {"new", "(Version: $text?, *%)", native<construct>},
    {"bless", "(Version: *%)", native<construct_empty>},
    {"CREATE", "(Version:)", native<construct_empty>},
    {"parts", "(Version:D:)", native<parts>},
    {"plus", "(Version:D:)", native<has_plus>},
    {"whatever", "(Version:D:)", native<has_wildcard>},
    {"Str", "(Version:D:)", native<as_str>},
    {"gist", "(Version:D:)", native<gist>},
    {"raku", "(Version:D:)", native<as_source>},
    {"WHICH", "(Version:D:)", native<which>},
    {"ACCEPTS", "(Version:D: $topic)", native<accepts>},
    {"Version", "(Version:)", native<as_version>},
};
const MethodTable kMethodTable{CoreType::Version, kMethods};

constexpr Row kCoolMethods[] = {{"Version", "(Cool:)", native<as_version>}};
const MethodTable kCoolTable{CoreType::Cool, kCoolMethods};

}  // namespace

int compare_versions(const Version* a, const Version* b) {
  for (int64_t i = 0; i < std::max<int64_t>(a->parts->size, b->parts->size); ++i) {
    if (const int order = compare_parts(part_at(a, i), part_at(b, i)); order != 0) return order;
  }
  return static_cast<int>(a->reach - b->reach);
}

}  // namespace katachi
