// EVAL, and the contexts that it can be given. Roast: S29-context/eval.t, evalfile.t
#include "runtime/control/compiler.h"
#include "runtime/control/dynamics.h"
#include "runtime/control/errors.h"
#include "runtime/control/lexpad.h"
#include "runtime/dispatch/call.h"
#include "runtime/dispatch/native.h"

namespace katachi {
namespace {

Value evaluate(Value code, LexPad* context, Str* language) {
  if (context == nullptr) throw_not_implemented("Calling EVAL indirectly with no :context");
  if (language != nullptr && to_utf8(language) != "Raku" && to_utf8(language) != "Perl6") {
    throw_typed("X::Eval::NoSuchLang", {{"lang", language}});
  }
  if (is_a(code, CoreType::Code)) throw_message("EVAL() in Raku is intended to evaluate strings, did you mean 'try'?");
  return compiler->eval(to_str(repr_of(code) == Repr::Blob ? call_method("decode"_sym, {code}) : code), context);
}

Value evaluate_file(Value path, LexPad* context, Str* language) {
  return evaluate(call(core_sub("slurp"), {path}), context, language);
}

// A call that names the sub binds its own lexicals to the dynamic variable.
Value caller_pad(Str* variable) {
  const Value pad = find_dynamic(intern(variable));
  if (!pad.is_hole()) return pad;
  return make_failure(
      make_exception("X::NYI", {{"feature", make_str("CALLER:: in a sub that was called indirectly")}}));
}

constexpr Row kSubs[] = {
    {"EVAL", "($code, PseudoStash:D :$context, Str() :$lang)", native<evaluate>},
    {"EVALFILE", "($path, PseudoStash:D :$context, Str() :$lang)", native<evaluate_file>},
    {"CALLER_PAD", "(Str:D $variable)", native<caller_pad>},
};
const SubTable kSubTable{kSubs};

}  // namespace
}  // namespace katachi
