// say, put, print, note and printf: as subs, as methods of what is printed, and as methods of a handle; and spurt.
// Roast: S16-io/print.t, say.t, put.t, note.t, S32-io/spurt.t
#include "runtime/core/any/failure.h"
#include "runtime/core/any/junction.h"
#include "runtime/core/buf/blob_methods.h"
#include "runtime/core/io/handle.h"
#include "runtime/core/str/sprintf.h"
#include "runtime/core/str/text_parameter.h"
#include "runtime/dispatch/call.h"

namespace katachi {
namespace {

enum class Style : uint8_t { Print, Put, Say };

// Null for any other object, which is printed to through its methods.
Handle* plain_handle(Value stream) {
  auto* handle = try_as<Handle>(stream);
  return handle != nullptr && type_of(stream)->core != CoreType::None ? handle : nullptr;
}

Str* line_ending_of(Value stream) {
  const Handle* handle = plain_handle(stream);
  if (handle == nullptr) return to_str(call_method("nl-out"_sym, {stream}));
  return handle->line_ending ? handle->line_ending.get() : "\n"_sym->str;
}

void write_to(Value stream, std::span<const Value> parts, std::string_view action) {
  if (Handle* handle = plain_handle(stream)) return write_text(handle, parts, action);
  call_method("print"_sym, {stream, concatenate(parts)}, Want::Sink);
}

void append_values(ValueList& parts, Style style, std::span<const Value> values) {
  for (const Value argument : values) {
    const Value value = argument.is_hole() ? any() : fetch(argument);
    if (has_core_shape(value, CoreType::Slip) && !value.is_item()) {
      append_values(parts, style, reify_all(value.as<List>()));
    } else {
      parts.push_back(style == Style::Say ? to_gist(value) : to_str(value));
    }
  }
}

// The values to print are the positional arguments from `first` on.
Value print_values(Value stream, Style style, Arguments arguments, size_t first, Callee callee) {
  if (!arguments.shape->names.empty()) NamedArguments(arguments).reject_rest();
  for (size_t i = first; style != Style::Say && i < arguments.shape->positional; ++i) {
    if (!is_scalar(arguments.values[i]) && arguments.values[i].is_container()) continue;
    if (repr_of(fetch(arguments.values[i])) == Repr::Junction) return autothread(callee.code, arguments, {&i, 1});
  }
  ValueList parts;
  if (arguments.shape->positional == first + 1 && style == Style::Say) {
    parts.push_back(to_gist(arguments.values[first]));
  } else {
    append_values(parts, style, arguments.positional().subspan(first));
  }
  if (style != Style::Print) parts.push_back(line_ending_of(stream));
  const std::string& action = callee.code->info->name->text;
  if (first == 1 && style == Style::Print) {
    write_text(stream.as<Handle>(), parts, action);
  } else {
    write_to(stream, parts, action);
  }
  return make_bool(true);
}

template <Style kStyle>
Value to_output(Arguments arguments, Callee callee) {
  return print_values(current_stream("$*OUT"_sym), kStyle, arguments, 0, callee);
}

Value note(Arguments arguments, Callee callee) {
  const Value noted = "Noted"_sym->str;
  return print_values(current_stream("$*ERR"_sym), Style::Say,
                      arguments.shape->size() == 0 ? Arguments{&noted, call_shape(1)} : arguments, 0, callee);
}

template <Style kStyle>
Value to_handle(Value self, Arguments arguments, Callee callee) {
  return print_values(self, kStyle, arguments, 1, callee);
}

bool format_to_handle(Value self, Text format, List* values) {
  const Value text = format_threading(format, reify_all(values));
  if (repr_of(text) == Repr::Junction) return truthy(call_method("print"_sym, {self, text}));
  write_to(self, {&text, 1}, "printf");
  return true;
}

bool format_to_output(Text format, List* values) {
  return format_to_handle(current_stream("$*OUT"_sym), format, values);
}

bool print_line_ending(Value self) {
  write_to(self, std::array<Value, 1>{line_ending_of(self)}, "print-nl");
  return true;
}

Str* usual_line_ending(Value /*self*/) { return "\n"_sym->str; }

bool write_bytes(Handle* self, Blob* bytes) {
  open_stream(self, "write")->write(bytes->bytes());
  return true;
}

bool spurt_to_handle(Handle* self, Value contents, bool closes) {
  if (Blob* bytes = as_blob(contents)) {
    write_bytes(self, bytes);
  } else {
    write_to(self, std::array<Value, 1>{to_str(contents)}, "spurt");
  }
  if (closes) close_handle(self);
  return true;
}

// The text is made first, so that a file is not emptied for contents that turn out to be an error.
Value spurt(Value self, std::optional<Value> given, std::optional<Value> encoding, bool appends, bool creates_only) {
  const Value contents = !given ? make_str("") : as_blob(*given) ? *given : to_str(*given);
  const Value handle = decont(call_method_with("open"_sym, {self},
                                               {{creates_only ? "x"
                                                 : appends    ? "a"
                                                              : "w",
                                                 make_bool(true)},
                                                {"enc", encoding.value_or(nil())}}));
  if (repr_of(handle) != Repr::Handle) return handle;
  return make_bool(spurt_to_handle(handle.as<Handle>(), contents, !handle.is(current_stream("$*OUT"_sym))));
}

Value spurt_sub(Value target, Arguments arguments) {
  return call_method_on("spurt"_sym, repr_of(target) == Repr::Handle ? target : call_method("IO"_sym, {target}),
                        arguments, 1);
}

constexpr Row kSubs[] = {
    {"say", "(|)", native<to_output<Style::Say>>},
    {"put", "(|)", native<to_output<Style::Put>>},
    {"print", "(|)", native<to_output<Style::Print>>},
    {"note", "(|)", native<note>},
    {"printf", "(Cool $format, *@values)", native<format_to_output>},
    {"spurt", "(Any:D $target, |)", native<spurt_sub>},
};
const SubTable kSubTable{kSubs};

constexpr Row kMuMethods[] = {
    {"say", "(Mu:)", native<to_output<Style::Say>>},
    {"put", "(Mu:)", native<to_output<Style::Put>>},
    {"print", "(Mu:)", native<to_output<Style::Print>>},
    {"note", "(Mu:)", native<note>},
};
const MethodTable kMuTable{CoreType::Mu, kMuMethods};

constexpr Row kAnyMethods[] = {{"nl-out", "(Any:)", native<usual_line_ending>},
                               {"print-nl", "(Any:)", native<print_line_ending>}};
const MethodTable kAnyTable{CoreType::Any, kAnyMethods};

constexpr Row kCoolMethods[] = {{"printf", "(Cool: *@values)", native<format_to_output>}};
const MethodTable kCoolTable{CoreType::Cool, kCoolMethods};

constexpr Row kHandleMethods[] = {
    {"say", "(IO::Handle:D: |)", native<to_handle<Style::Say>>},
    {"put", "(IO::Handle:D: |)", native<to_handle<Style::Put>>},
    {"print", "(IO::Handle:D: |)", native<to_handle<Style::Print>>},
    {"printf", "(IO::Handle:D: Cool $format, *@values)", native<format_to_handle>},
    {"write", "(IO::Handle:D: Blob:D $bytes)", native<write_bytes>},
    {"spurt", "(IO::Handle:D: $contents, :$close)", native<spurt_to_handle>},
};
const MethodTable kHandleTable{CoreType::IOHandle, kHandleMethods};

constexpr Row kPathMethods[] = {{"spurt", "(IO::Path:D: $contents?, :$enc, :$append, :$createonly)", native<spurt>}};
const MethodTable kPathTable{CoreType::IOPath, kPathMethods};

}  // namespace
}  // namespace katachi
