// Exception and Backtrace; die, warn and exit.
// Roast: S04-exceptions/, S32-exceptions/misc.t, S29-context/die.t, exit.t
#include "runtime/core/any/exception.h"

#include "runtime/control/frame.h"
#include "runtime/core/any/forward.h"
#include "runtime/core/list/list.h"
#include "runtime/dispatch/call.h"
#include "runtime/dispatch/native.h"

namespace katachi {
namespace {

Value no_message(Exception* /*self*/) { return nil(); }
Value backtrace(Exception* self) { return self->backtrace ? make_backtrace(self->backtrace.get()) : nil(); }

Str* as_str(Exception* self) {
  const Value message = call_method("message"_sym, {self});
  return is_defined(message) ? to_str(message)
                             : make_str("Something went wrong in (" + type_of(self)->name->text + ")");
}

std::string gist(Exception* self) {
  const Value message = call_method("message"_sym, {self});
  const std::string& type = type_of(self)->name->text;
  if (!self->backtrace) return is_defined(message) ? to_utf8(to_str(message)) : "Unthrown " + type + " with no message";
  return (is_defined(message) ? to_utf8(to_str(message)) : "Died with " + type) + "\n" +
         format_backtrace(self->backtrace.get());
}

// These return the unwinding marker, which is cheaper than throwing it.
Value rethrow(Exception* self) { return raise(self, true); }

Value throw_afresh(Exception* self) {
  self->backtrace.set(self, nullptr);
  return rethrow(self);
}

Value resume(Exception* self) {
  if (self->is_resumable == 0) throw_message("This exception is not resumable");
  return begin_unwind(UnwindKind::Resume, self, nil());
}

bool is_compile_time(Exception* self) { return type_accepts(type_of(core_symbol("X::Comp"_sym)), self); }

constexpr Row kMethods[] = {
    {"is-compile-time", "(Exception:D:)", native<is_compile_time>},
    {"message", "(Exception:D:)", native<no_message>},
    {"Str", "(Exception:D:)", native<as_str>},
    {"gist", "(Exception:D:)", native<gist>},
    {"backtrace", "(Exception:D:)", native<backtrace>},
    {"throw", "(Exception:D:)", native<throw_afresh>},
    {"die", "(Exception:D:)", native<throw_afresh>},
    {"Failure", "(Exception:D:)", native<make_failure>},
    {"rethrow", "(Exception:D:)", native<rethrow>},
    {"resume", "(Exception:D:)", native<resume>},
};
const MethodTable kMethodTable{CoreType::Exception, kMethods};

Value die(List* values) { return raise(exception_from(reify_all(values), "Died"), true); }

void warn_of(List* values) {
  const Str* message = to_gist(interpolate_values(reify_all(values)));
  warn(message->size() == 0 ? "Warning: something's wrong" : to_utf8(message));
}

Value exit_with(std::optional<int64_t> status) {
  return begin_unwind(UnwindKind::Exit, nil(), make_int(status.value_or(0) & 0xFF));
}

constexpr Row kSubs[] = {
    {"die", "(**@values is raw)", native<die>},
    {"warn", "(*@values)", native<warn_of>},
    {"exit", "($status?)", native<exit_with>},
};
const SubTable kSubTable{kSubs};

}  // namespace

Value exception_from(std::span<const Value> arguments, std::string_view otherwise) {
  Value payload = arguments.size() == 1 ? decont(arguments[0])
                  : arguments.empty()   ? make_str(otherwise)
                                        : concatenate(arguments);
  if (repr_of(payload) == Repr::Exception) return payload;
  if (auto* failure = try_as<Failure>(payload)) {
    failure->is_handled = 1;
    return failure->exception.get();
  }
  if (is_a(payload, CoreType::Exception))
    payload = make_str(fmt::format("{} with undefined {}", otherwise, type_of(payload)->name->text));
  return make_exception("X::AdHoc", {{"payload", payload}});
}

}  // namespace katachi
