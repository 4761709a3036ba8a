#include "runtime/control/errors.h"

#include <utility>

#include "runtime/control/frame.h"
#include "runtime/control/handlers.h"
#include "runtime/core/any/coerce.h"
#include "runtime/core/io/output.h"
#include "runtime/core/str/str.h"
#include "runtime/dispatch/call.h"
#include "runtime/dispatch/core_tables.h"
#include "runtime/object/type.h"
#include "runtime/support/fatal.h"

namespace katachi {
namespace {

// An error while making an exception makes another; past this depth the library itself is at fault.
constexpr int kMaxNestedConstruction = 16;

// Returns a hole if every handler passes the exception on.
Value offer(HandlerKind kind, Value exception) {
  Value& innermost = innermost_handler(kind)->binding;
  const Value at_throw = innermost;
  for (Value at = at_throw; !at.is_hole(); at = at.as<Handler>()->outer.get()) {
    const auto* handler = at.as<Handler>();
    if (handler->block.get().is_hole()) continue;
    Value verdict = nil();
    if (!is_nil(handler->block.get())) {
      // What a handler itself throws goes to those outside it.
      innermost = handler->outer.get();
      verdict = try_call(handler->block.get(), {&exception, call_shape(1)}, flags_for(Want::Sink));
      innermost = at_throw;
    }
    if (verdict.is_end()) continue;
    if (!verdict.is_unwinding()) return begin_unwind(UnwindKind::Caught, handler, exception);
    const Unwind* unwind = pending_unwind();
    return unwind->kind() == UnwindKind::Resume && unwind->target.get().is(exception) ? nil() : verdict;
  }
  return Value::hole();
}

Exception* as_exception(Value value) {
  auto* exception = try_as<Exception>(value);
  if (exception == nullptr)
    throw_message(fmt::format("Only an Exception can be thrown, not {}", type_of(value)->name->text));
  return exception;
}

void record_throw(Value exception, bool is_resumable) {
  auto* thrown = as_exception(exception);
  if (!thrown->backtrace) thrown->backtrace.set(thrown, capture_backtrace());
  thrown->is_resumable = is_resumable ? 1 : 0;
}

}  // namespace

Handler* make_handler(HandlerKind kind, Value block) {
  auto* handler = make<Handler>(CoreType::Internal);
  handler->outer.set(handler, innermost_handler(kind)->binding);
  handler->block.set(handler, block);
  return handler;
}

bool has_control_handlers() {
  Value at = innermost_handler(HandlerKind::Control)->binding;
  while (!at.is_hole() && at.as<Handler>()->block.get().is_hole()) at = at.as<Handler>()->outer.get();
  return !at.is_hole();
}

Value offer_to_control_handlers(Value exception) {
  record_throw(exception, true);
  return offer(HandlerKind::Control, exception.bare());
}

Value make_exception(std::string_view type, std::initializer_list<NamedValue> attributes) {
  static int depth = 0;
  const std::optional<Value> type_object =
      depth < kMaxNestedConstruction ? find_core_symbol(intern(type)) : std::nullopt;
  if (!type_object) {
    std::string details;
    for (const auto& [name, value] : attributes) {
      const Str* text = try_as<Str>(value);
      details += fmt::format(" {}={}", name, text ? to_utf8(text) : type_of(fetch(value))->name->text);
    }
    fatal(fmt::format("internal error: cannot create {}{}", type, details));
  }
  ArgumentBuilder builder;
  builder.add(*type_object);
  for (const auto& [name, value] : attributes) builder.add_named(intern(name), value);
  ++depth;
  const Value exception = try_call_method("new"_sym, builder.finish(), flags_for(Want::Value));
  --depth;
  return or_throw(exception).bare();
}

Value make_failure(Value exception) {
  record_throw(exception, false);
  auto* failure = make<Failure>(CoreType::Failure);
  failure->exception.set(failure, exception.bare());
  return failure;
}

Value raise(Value exception, bool is_resumable) {
  record_throw(exception, is_resumable);
  const Value outcome = offer(HandlerKind::Catch, exception.bare());
  if (!outcome.is_hole()) return outcome;
  return or_marker([&] {
    report_uncaught(exception.bare());
    return begin_unwind(UnwindKind::Exit, nil(), Value::small_int(1));
  });
}

void throw_exception(Value exception) {
  or_throw(raise(exception, false));
  throw_message("This exception is not resumable");
}

void throw_typed(std::string_view type, std::initializer_list<NamedValue> attributes) {
  throw_exception(make_exception(type, attributes));
}

void throw_in_source(Value exception, const SourceFile& file, uint32_t offset) {
  auto* thrown = as_exception(exception);
  thrown->backtrace.set(thrown, backtrace_at(file, offset));
  throw_exception(exception);
}

void throw_message(std::string_view message) { throw_typed("X::AdHoc", {{"payload", make_str(message)}}); }

void throw_not_implemented(std::string_view feature) { throw_typed("X::NYI", {{"feature", make_str(feature)}}); }

void warn(std::string_view message) {
  if (has_control_handlers()) {
    const Value warning = make_exception("CX::Warn", {{"message", make_str(message)}});
    if (!or_throw(offer_to_control_handlers(warning)).is_hole()) return;
  }
  const std::string frames = format_backtrace(capture_backtrace());
  write_standard_error(fmt::format("{}\n{}", message, frames.substr(0, frames.find('\n') + 1)));
}

void report_uncaught(Value exception) {
  static bool is_reporting = false;
  if (std::exchange(is_reporting, true)) {
    fatal(fmt::format("{} was thrown while reporting another exception\n{}", type_of(exception)->name->text,
                      format_backtrace(exception.as<Exception>()->backtrace.get())));
  }
  const ValueBuffer* backtrace = exception.as<Exception>()->backtrace.get();
  const Value message = call_method("message"_sym, {exception});
  const std::string text =
      is_defined(message) ? to_utf8(to_str(message)) : "Died with " + type_of(exception)->name->text;
  write_standard_error(fmt::format("{}\n{}{}", text, format_excerpt(backtrace), format_backtrace(backtrace)));
  is_reporting = false;
}

}  // namespace katachi
