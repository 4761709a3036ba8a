// Roast: S02-literals/allomorphic.t, S32-str/val.t
#include "runtime/core/num/allomorph.h"

#include "runtime/control/errors.h"
#include "runtime/core/list/iterator.h"
#include "runtime/core/num/arithmetic.h"
#include "runtime/core/num/parse.h"
#include "runtime/core/num/rational.h"
#include "runtime/core/num/step.h"
#include "runtime/core/str/text_parameter.h"
#include "runtime/object/type.h"

namespace katachi {
namespace {

Value construct(Value type, Value number, Str* text) {
  const Value both = make_allomorph(to_numeric(number), text);
  if (type_of(both) != type_of(type)) {
    throw_message(fmt::format("Cannot make a {} from a {}", type_of(type)->name->text, type_of(number)->name->text));
  }
  return both;
}

bool is_true(Value self) { return truthy(to_numeric(self)); }
Value successor(Value self) { return increment(to_numeric(self)); }
Value predecessor(Value self) { return decrement(to_numeric(self)); }

std::string as_source(Str* self) {
  return fmt::format("{}.new({}, {})", type_of(self)->name->text, to_utf8(to_raku(to_numeric(self))),
                     to_utf8(to_raku(plain_str(self))));
}

bool accepts(Str* self, Value topic) {
  if (is_type_object(topic)) return false;
  if (is_a(topic, CoreType::Numeric)) return smartmatch(topic, to_numeric(self));
  return str_equal(self, to_str(topic)) && (repr_of(topic) == Repr::Str || smartmatch(topic, to_numeric(self)));
}

Value val(Value value) {
  if (repr_of(value) != Repr::List)
    return has_core_shape(value, CoreType::Str) ? allomorph_or_str(value.as<Str>()) : value;
  List* values = make_list({});
  for (const Value each : reify_all(value.as<List>()))
    append_element(values, val(each.is_hole() ? any() : decont(each)));
  return is_a(value, CoreType::Slip) ? make_slip(iterate_list(values)) : values;
}

constexpr Row kMethods[] = {
    {"new", "(Allomorph: Numeric:D $number, Str:D $text)", native<construct>},
    {"Numeric", "(Allomorph:D:)", native<to_numeric>},
    {"Bool", "(Allomorph:D:)", native<is_true>},
    {"succ", "(Allomorph:D:)", native<successor>},
    {"pred", "(Allomorph:D:)", native<predecessor>},
    {"raku", "(Allomorph:D:)", native<as_source>},
    {"ACCEPTS", "(Allomorph:D: $topic)", native<accepts>},
};
const MethodTable kMethodTable{CoreType::Allomorph, kMethods};

constexpr Row kSubs[] = {{"val", "($text)", native<val>}};
const SubTable kSubTable{kSubs};

}  // namespace

Value allomorph_or_str(Str* text) {
  const std::optional<Value> number = parse_number(text);
  if (!number) return text;
  // The one vulgar fraction that is a whole number.
  return make_allomorph(text->size() == 1 && text->at(0) == U'↉' ? make_rat({*number, make_int(3)}) : *number, text);
}

Value make_allomorph(Value number, const Str* text) {
  using enum CoreType;
  auto* both = make<katachi::Allomorph>(
      std::array{IntStr, RatStr, RatStr, NumStr, ComplexStr}[static_cast<size_t>(level_of(number))]);
  share_text(both, text);
  both->number.set(both, number);
  return both;
}

}  // namespace katachi
