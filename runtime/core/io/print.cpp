// say, put, print, note and printf: as subs, as methods of what is printed, and as methods of a handle.
// Roast: S16-io/print.t, say.t, put.t, note.t
#include "runtime/control/errors.h"
#include "runtime/core/any/junction.h"
#include "runtime/core/io/handle.h"
#include "runtime/core/str/sprintf.h"
#include "runtime/core/str/text_parameter.h"
#include "runtime/dispatch/call.h"

namespace katachi {
namespace {

enum class Style : uint8_t { Print, Put, Say };

void write_to(Value stream, std::string_view text) {
  if (has_core_shape(stream, CoreType::IOHandle)) {
    stream.as<Handle>()->stream->write(text);
  } else {
    call_method("print"_sym, {stream, make_str(text)}, Want::Sink);
  }
}

void append_values(std::string& out, Style style, std::span<const Value> values) {
  for (const Value argument : values) {
    const Value value = argument.is_hole() ? any() : fetch(argument);
    if (has_core_shape(value, CoreType::Slip) && !value.is_item()) {
      append_values(out, style, reify_all(value.as<List>()));
    } else {
      append_utf8(out, style == Style::Say ? to_gist(value) : to_str(value));
    }
  }
}

// The values to print are the positional arguments from `first` on.
Value print_values(Value stream, Style style, Arguments arguments, size_t first, Callee callee) {
  if (!arguments.shape->names.empty())
    throw_message(fmt::format("Unexpected named argument '{}' passed", arguments.shape->names[0]->text));
  for (size_t i = first; style != Style::Say && i < arguments.shape->positional; ++i) {
    if (!is_scalar(arguments.values[i]) && arguments.values[i].is_container()) continue;
    if (repr_of(fetch(arguments.values[i])) == Repr::Junction) return autothread(callee.code, arguments, {&i, 1});
  }
  std::string text;
  append_values(text, style, arguments.positional().subspan(first));
  if (style != Style::Print) text += '\n';
  write_to(stream, text);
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
  write_to(self, to_utf8(format_values(format, reify_all(values))));
  return true;
}

bool format_to_output(Text format, List* values) {
  return format_to_handle(current_stream("$*OUT"_sym), format, values);
}

constexpr Row kSubs[] = {
    {"say", "(|)", native<to_output<Style::Say>>},
    {"put", "(|)", native<to_output<Style::Put>>},
    {"print", "(|)", native<to_output<Style::Print>>},
    {"note", "(|)", native<note>},
    {"printf", "(Cool $format, *@values)", native<format_to_output>},
};
const SubTable kSubTable{kSubs};

constexpr Row kMuMethods[] = {
    {"say", "(Mu:)", native<to_output<Style::Say>>},
    {"put", "(Mu:)", native<to_output<Style::Put>>},
    {"print", "(Mu:)", native<to_output<Style::Print>>},
    {"note", "(Mu:)", native<note>},
};
const MethodTable kMuTable{CoreType::Mu, kMuMethods};

constexpr Row kCoolMethods[] = {{"printf", "(Cool: *@values)", native<format_to_output>}};
const MethodTable kCoolTable{CoreType::Cool, kCoolMethods};

constexpr Row kHandleMethods[] = {
    {"say", "(IO::Handle:D: |)", native<to_handle<Style::Say>>},
    {"put", "(IO::Handle:D: |)", native<to_handle<Style::Put>>},
    {"print", "(IO::Handle:D: |)", native<to_handle<Style::Print>>},
    {"printf", "(IO::Handle:D: Cool $format, *@values)", native<format_to_handle>},
};
const MethodTable kHandleTable{CoreType::IOHandle, kHandleMethods};

}  // namespace
}  // namespace katachi
