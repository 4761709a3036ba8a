// IO::Handle: its state and reading from it; and the standard handles.
// Roast: S16-io/basic-open.t, lines.t, words.t, prompt.t, S16-filehandles/argfiles.t
#include "runtime/core/io/handle.h"

#include <unistd.h>

#include "runtime/control/dynamics.h"
#include "runtime/core/io/output.h"
#include "runtime/core/io/path.h"
#include "runtime/core/list/seq.h"
#include "runtime/core/num/allomorph.h"
#include "runtime/dispatch/call.h"
#include "runtime/dispatch/native.h"

namespace katachi {
namespace {

Value variable_holding(Value value) { return make_scalar(plain_descriptor(), value.item()); }

template <int kDescriptor>
Value standard_handle() {
  return variable_holding(
      make_handle(new Stream(kDescriptor, std::array{"<STDIN>", "<STDOUT>", "<STDERR>"}[kDescriptor])));
}

// The files named in @*ARGS, or else $*IN.
Value argument_files() {
  std::list<std::string> paths;
  if (const Value arguments = find_dynamic("@*ARGS"_sym); !arguments.is_hole()) {
    for_each_value(iterator_of(decont(arguments)), [&](Value path) { paths.push_back(path_text(path)); });
  }
  return paths.empty() ? find_dynamic("$*IN"_sym) : variable_holding(make_handle(new Stream(std::move(paths))));
}

constexpr TermRow kTerms[] = {
    {"$*IN", standard_handle<STDIN_FILENO>},
    {"$*OUT", standard_handle<STDOUT_FILENO>},
    {"$*ERR", standard_handle<STDERR_FILENO>},
    {"$*ARGFILES", argument_files},
};
const TermTable kTermTable{kTerms};

int64_t descriptor_of(Handle* self) { return self->stream->descriptor(); }
bool is_open(Handle* self) { return self->stream->descriptor() != Stream::kClosed; }
bool is_terminal(Handle* self) { return isatty(self->stream->descriptor()) != 0; }
std::string name_of(Handle* self) { return self->stream->name(); }
Value path_of(Handle* self) { return make_path(name_of(self)); }
Str* get(Handle* self) { return self->stream->line(); }
bool at_end(Handle* self) { return self->stream->at_end(); }

bool flush(Handle* /*self*/) {
  flush_or_throw();
  return true;
}

bool close_handle(Handle* self) {
  self->stream->close();
  return true;
}

Str* slurp(Handle* self, bool closes) {
  Str* text = self->stream->rest();
  if (closes) close_handle(self);
  return text;
}

Value words(Handle* self, bool closes) { return call_method("words"_sym, {slurp(self, closes)}); }

struct LineIterator : Iterator {
  Field<Handle> handle;  // null once the lines have run out
  Count closes;

  Value pull(Want /*want*/) {
    if (const Str* line = handle ? get(handle.get()) : nullptr) return line;
    if (handle && closes != 0) close_handle(handle.get());
    handle.set(this, nullptr);
    return Value::end();
  }
};

Seq* lines(Handle* self, bool closes) {
  auto* iterator = make_iterator<LineIterator>();
  iterator->handle.set(iterator, self);
  iterator->closes = closes ? 1 : 0;
  return make_seq(iterator);
}

constexpr Row kMethods[] = {
    {"native-descriptor", "(IO::Handle:D:)", native<descriptor_of>},
    {"opened", "(IO::Handle:D:)", native<is_open>},
    {"t", "(IO::Handle:D:)", native<is_terminal>},
    {"Str", "(IO::Handle:D:)", native<name_of>},
    {"path", "(IO::Handle:D:)", native<path_of>},
    {"IO", "(IO::Handle:D:)", native<path_of>},
    {"flush", "(IO::Handle:D:)", native<flush>},
    {"close", "(IO::Handle:D:)", native<close_handle>},
    {"get", "(IO::Handle:D:)", native<get>},
    {"eof", "(IO::Handle:D:)", native<at_end>},
    {"slurp", "(IO::Handle:D: :$close)", native<slurp>},
    {"lines", "(IO::Handle:D: :$close)", native<lines>},
    {"words", "(IO::Handle:D: :$close)", native<words>},
};
const MethodTable kMethodTable{CoreType::IOHandle, kMethods};

// The method of the same name, on the first argument or else on the script's input.
Value read_from(Arguments arguments, Callee callee) {
  ArgumentBuilder builder;
  if (arguments.shape->positional == 0) builder.add(current_stream("$*ARGFILES"_sym));
  builder.add_all(arguments);
  return call_method(callee.code->info->name, builder.finish());
}

// A string names a file.
Value slurp_from(Arguments arguments, Callee callee) {
  if (arguments.shape->positional == 0 || repr_of(fetch(arguments.values[0])) != Repr::Str)
    return read_from(arguments, callee);
  ArgumentBuilder builder;
  builder.add(make_path(path_text(arguments.values[0])));
  builder.add_all(arguments, 1);
  return read_from(builder.finish(), callee);
}

Value prompt(std::optional<Value> message) {
  if (message) call_method("print"_sym, {current_stream("$*OUT"_sym), *message});
  const Value line = decont(call_method("get"_sym, {current_stream("$*IN"_sym)}));
  return is_type_object(line) ? line : allomorph_or_str(to_str(line));
}

constexpr Row kSubs[] = {
    {"get", "(|)", native<read_from>},
    {"lines", "(|)", native<read_from>},
    {"words", "(|)", native<read_from>},
    {"slurp", "(|)", native<slurp_from>},
    {"close", "($handle)", forward_to_method, Primitive::Forward},
    {"prompt", "($message?)", native<prompt>},
};
const SubTable kSubTable{kSubs};

}  // namespace

Handle* make_handle(Stream* stream) {
  auto* handle = make<Handle>(CoreType::IOHandle);
  handle->stream = stream;
  return handle;
}

Value current_stream(Symbol* name) { return decont(find_dynamic(name)); }

}  // namespace katachi
