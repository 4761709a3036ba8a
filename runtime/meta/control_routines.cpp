// `next` and its kin as routines, for where they are passed as values or called on a Label.
#include "runtime/control/errors.h"
#include "runtime/dispatch/call.h"
#include "runtime/dispatch/native.h"

namespace katachi {
namespace {

Value loop_control(Str* keyword, Str* label) {
  const Symbol* name = intern(keyword);
  const UnwindKind kind = name == "next"_sym   ? UnwindKind::Next
                          : name == "last"_sym ? UnwindKind::Last
                                               : UnwindKind::Redo;
  return begin_unwind(kind, label ? Value(intern(label)->str) : nil(), nil());
}

Value by_own_name(std::optional<Value> label, Callee routine) {
  Symbol* name = routine.code->info->name;
  return label ? call_method(name, {*label}) : loop_control(name->str, nullptr);
}

// Rakudo lacks it too, so a program may expect this exception.
void leave() { throw_not_implemented("leave"); }

constexpr Row kSubs[] = {
    {"leave", "(|)", native<leave>},
    {"LOOP_CONTROL", "(Str:D $keyword, Str:D $label)", native<loop_control>},
    {"next", "($label?)", native<by_own_name>},
    {"last", "($label?)", native<by_own_name>},
    {"redo", "($label?)", native<by_own_name>},
};
const SubTable kSubTable{kSubs};

}  // namespace
}  // namespace katachi
