// Backtrace. Its frames are those of the user's code; Backtrace::Frame is in the prelude.
// Roast: integration/error-reporting.t
#include "runtime/control/frame.h"
#include "runtime/core/any/exception.h"
#include "runtime/core/any/forward.h"
#include "runtime/core/any/identity.h"
#include "runtime/core/list/list.h"
#include "runtime/dispatch/call.h"
#include "runtime/dispatch/native.h"

namespace katachi {
namespace {

struct Backtrace : Object {
  Field<ValueBuffer> frames;
};

ValueBuffer* frames_of(Value self) { return self.as<Backtrace>()->frames.get(); }

Value construct(Value /*type*/, std::optional<int64_t> offset) {
  const ValueBuffer* all = capture_backtrace();
  int64_t skipped = 0;
  while (skipped < offset.value_or(0) && all->get(skipped) != Value::small_int(0)) ++skipped;
  ValueBuffer* kept = ValueBuffer::make(all->capacity);
  kept->copy_in(0, {all->data() + skipped, static_cast<size_t>(all->capacity - skipped)});
  return make_backtrace(kept);
}

Value make_frame(Location location) {
  const CodeInfo& code = *location.code;
  const Value type = code.name ? type_object(code.type) : type_object(CoreType::Block);
  return call_method_with("new"_sym, {core_symbol("Backtrace::Frame"_sym)},
                          {{"file", make_str(code.file->name)},
                           {"line", make_int(code.file->position(location.offset).line)},
                           {"subname", code.name ? code.name->str : make_str("")},
                           {"kind", type}});
}

List* as_list(Value self) {
  List* list = make_list({});
  for (const Value* id = frames_of(self)->data(); *id != Value::small_int(0); ++id)
    append_element(list, make_frame(location_of(id->as_small_int())));
  return list;
}

std::string as_str(Value self) { return format_backtrace(frames_of(self)); }
Value at_position(Value self, Value index) { return call_method("AT-POS"_sym, {as_list(self), index}); }
Value which(Value self) { return identity_by_value(self, std::to_string(Value(frames_of(self)).bits())); }
bool is_runtime(Value self) {
  return as_list(self)->size != 0 && location_of(frames_of(self)->get(0).as_small_int()).code->name != nullptr;
}

std::string gist(Value self) {
  const int64_t count = as_list(self)->size;
  return fmt::format("Backtrace({} frame{})", count, count == 1 ? "" : "s");
}

// Of routines only.
std::string concise(Value self, bool is_one_line) {
  std::string text;
  for (const Value frame : as_list(self)->reified()) {
    if (truthy(call_method("is-routine"_sym, {frame})) && (text.empty() || !is_one_line))
      append_utf8(text, to_str(frame));
  }
  return text;
}

std::string nice(Value self, bool is_one_line) { return is_one_line ? concise(self, true) : as_str(self); }

constexpr Row kMethods[] = {
    {"new", "(Backtrace: Int:D $offset?)", native<construct>},
    {"list", "(Backtrace:D:)", native<as_list>},
    {"flat", "(Backtrace:D:)", native<as_list>},
    {"AT-POS", "(Backtrace:D: $index)", native<at_position>},
    {"Str", "(Backtrace:D:)", native<as_str>},
    {"full", "(Backtrace:D:)", native<as_str>},
    {"summary", "(Backtrace:D:)", native<as_str>},
    {"nice", "(Backtrace:D: :$oneline)", native<nice>},
    {"concise", "(Backtrace:D: :$oneline)", native<concise>},
    {"gist", "(Backtrace:D:)", native<gist>},
    {"is-runtime", "(Backtrace:D:)", native<is_runtime>},
    {"WHICH", "(Backtrace:D:)", native<which>},
};
const MethodTable kMethodTable{CoreType::Backtrace, kMethods};

}  // namespace

Value make_backtrace(ValueBuffer* frames) {
  auto* backtrace = make<Backtrace>(CoreType::Backtrace);
  backtrace->frames.set(backtrace, frames);
  return backtrace;
}

}  // namespace katachi
