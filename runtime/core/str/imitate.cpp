// Str: giving one string the marks or the spaces of another.
// Roast: S32-str/samemark.t
#include <algorithm>

#include "runtime/core/str/builder.h"
#include "runtime/core/str/encoding.h"
#include "runtime/core/str/text_parameter.h"

namespace katachi {
namespace {

CodePoints decomposed(Grapheme g) {
  CodePoints code_points;
  append_code_points(code_points, g);
  return in_normal_form(code_points, NormalForm::Nfd);
}

size_t end_of_run(const Str* text, size_t at, bool of_spaces) {
  while (at < text->size() && is_space(text->at(at)) == of_spaces) ++at;
  return at;
}

Str* with_same_marks(Text text, Text pattern) {
  if (pattern->size() == 0) return plain_str(text);
  CodePoints result;
  for (size_t i = 0; i < text->size(); ++i) {
    result += without_marks(text->at(i));
    result += decomposed(pattern->at(std::min(i, pattern->size() - 1))).substr(1);
  }
  return make_str(result);
}

Str* with_same_spaces(Text text, Text pattern) {
  StrBuilder result;
  for (size_t at = 0, model = 0; at < text->size();) {
    const size_t spaces = end_of_run(text, at, false);
    const size_t model_spaces = end_of_run(pattern, model, false);
    result.append(text, at, spaces - at);
    at = end_of_run(text, spaces, true);
    model = end_of_run(pattern, model_spaces, true);
    if (at != spaces && model != model_spaces) {
      result.append(pattern, model_spaces, model - model_spaces);
    } else {
      result.append(text, spaces, at - spaces);
    }
  }
  return result.finish();
}

constexpr Row kMethods[] = {
    {"samemark", "(Cool: Cool:D $pattern)", native<with_same_marks>},
    {"samespace", "(Cool: Cool:D $pattern)", native<with_same_spaces>},
};
const MethodTable kMethodTable{CoreType::Cool, kMethods};

constexpr Row kSubs[] = {
    {"samemark", "($text, $pattern)", forward_to_method, Primitive::Forward},
};
const SubTable kSubTable{kSubs};

}  // namespace

}  // namespace katachi
