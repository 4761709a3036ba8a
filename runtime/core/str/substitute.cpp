// Str: replacing parts, where what is looked for is a string, and making one string look like another.
// Roast: S05-substitution/subst.t, S32-str/samemark.t
#include "runtime/core/str/substitute.h"

#include <algorithm>

#include "runtime/core/str/builder.h"
#include "runtime/core/str/encoding.h"
#include "runtime/core/str/text_parameter.h"
#include "runtime/dispatch/call.h"

namespace katachi {
namespace {

// Code is called afresh for each place that it replaces.
Str* subst(Text self, Text needle, std::optional<Value> replacement, bool is_global) {
  auto* code = replacement ? try_as<Code>(*replacement) : nullptr;
  const Str* fixed = code ? nullptr : replacement ? to_str(*replacement) : make_str("");
  StrBuilder result;
  size_t from = 0;
  for (size_t at = 0; (at = str_find(self, needle, at)) != kNotFound; at += std::max<size_t>(needle->size(), 1)) {
    result.append(self, from, at - from);
    result.append(fixed ? fixed : to_str(pattern_hooks.replace ? pattern_hooks.replace(code, needle.str, self, at) : call(code, {})));
    from = at + needle->size();
    if (!is_global) break;
  }
  result.append(self, from, self->size() - from);
  return result.finish();
}

CodePoints decomposed(Grapheme g) {
  CodePoints code_points;
  append_code_points(code_points, g);
  return in_normal_form(code_points, NormalForm::Nfd);
}

size_t end_of_run(const Str* text, size_t at, bool of_spaces) {
  while (at < text->size() && is_space(text->at(at)) == of_spaces) ++at;
  return at;
}

template <Str* (*kImitate)(Str*, const Str*)>
Str* imitate(Text self, Text pattern) {
  return kImitate(self, pattern);
}

constexpr Row kMethods[] = {
    {"subst", "(Cool: Cool:D $needle, $replacement?, :g(:$global))", native<subst>},
    {"samecase", "(Cool: Cool:D $pattern)", native<imitate<with_same_case>>},
    {"samemark", "(Cool: Cool:D $pattern)", native<imitate<with_same_marks>>},
    {"samespace", "(Cool: Cool:D $pattern)", native<imitate<with_same_spaces>>},
};
const MethodTable kMethodTable{CoreType::Cool, kMethods};

constexpr Row kSubs[] = {
    {"samecase", "($text, $pattern)", forward_to_method, Primitive::Forward},
    {"samemark", "($text, $pattern)", forward_to_method, Primitive::Forward},
};
const SubTable kSubTable{kSubs};

}  // namespace

Str* with_same_marks(Str* text, const Str* pattern) {
  if (pattern->size() == 0) return plain_str(text);
  CodePoints result;
  for (size_t i = 0; i < text->size(); ++i) {
    result += without_marks(text->at(i));
    result += decomposed(pattern->at(std::min(i, pattern->size() - 1))).substr(1);
  }
  return make_str(result);
}

Str* with_same_spaces(Str* text, const Str* pattern) {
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

}  // namespace katachi
