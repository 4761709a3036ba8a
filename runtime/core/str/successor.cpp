// Str.succ and Str.pred: counting in letters and digits, as an odometer does.
// Roast: S03-operators/autoincrement-range.t
#include <unicode/uchar.h>

#include "runtime/control/errors.h"
#include "runtime/core/str/grapheme.h"
#include "runtime/core/str/storage.h"
#include "runtime/dispatch/native.h"

namespace katachi {
namespace {

struct Alphabet {
  Grapheme first;
  Grapheme last;
  bool is_digits = false;
};

constexpr Alphabet kAlphabets[] = {{'a', 'z'},   {'A', 'Z'},     {U'α', U'ω'},  {U'Α', U'Ω'}, {U'а', U'я'},
                                   {U'А', U'Я'}, {U'א', U'ת'},   {U'Ⅰ', U'Ⅻ'},  {U'ⅰ', U'ⅻ'}, {U'①', U'⑳'},
                                   {U'⚀', U'⚅'}, {U'⑴', U'⒇'},   {U'⒜', U'⒵'},  {U'❶', U'❿'}, {U'▁', U'█'},
                                   {U'♳', U'♹'}, {U'🍺', U'🍻'}, {U'🐪', U'🐫'}};

// Counting skips the final sigma, and the gap where its capital would be.
bool is_skipped(Grapheme g) { return g == U'ς' || g == U'Ρ' + 1; }

std::optional<Alphabet> alphabet_of(Grapheme g) {
  if (const int digit = g < 0 ? -1 : u_charDigitValue(g); digit >= 0) return Alphabet{g - digit, g - digit + 9, true};
  for (const Alphabet& alphabet : kAlphabets) {
    if (g >= alphabet.first && g <= alphabet.last) return alphabet;
  }
  return std::nullopt;
}

// What counts is the run of letters and digits before the first dot, so that a file's extension is left alone.
template <int kStep>
Value count(Str* self) {
  std::vector<Grapheme> text(self->size());
  for (size_t i = 0; i < text.size(); ++i) text[i] = self->at(i);
  size_t at = std::min(str_find(self, "."_sym->str, 0), text.size());
  std::optional<Alphabet> wrapped;
  while (const std::optional<Alphabet> alphabet = at > 0 ? alphabet_of(text[at - 1]) : std::nullopt) {
    Grapheme& place = text[--at];
    if (place != (kStep > 0 ? alphabet->last : alphabet->first)) {
      place += is_skipped(place + kStep) ? 2 * kStep : kStep;
      return make_wide_str(text);
    }
    place = kStep > 0 ? alphabet->first : alphabet->last;
    wrapped = alphabet;
  }
  if (!wrapped) return plain_str(self);
  if (kStep < 0) return make_failure(make_exception("X::AdHoc", {{"payload", make_str("Decrement out of range")}}));
  text.insert(text.begin() + static_cast<ptrdiff_t>(at), wrapped->first + (wrapped->is_digits ? 1 : 0));
  return make_wide_str(text);
}

constexpr Row kMethods[] = {{"succ", "(Str:D:)", native<count<1>>}, {"pred", "(Str:D:)", native<count<-1>>}};
const MethodTable kMethodTable{CoreType::Str, kMethods};

}  // namespace
}  // namespace katachi
