// IO::CatHandle, and $*ARGFILES.
// Roast: S32-io/io-cathandle.t, S16-filehandles/argfiles.t
#include "runtime/control/dynamics.h"
#include "runtime/core/any/construct.h"
#include "runtime/core/any/failure.h"
#include "runtime/core/io/handle.h"
#include "runtime/core/list/seq.h"
#include "runtime/dispatch/call.h"
#include "runtime/dispatch/native.h"

namespace katachi {
namespace {

Value or_nil(const Handle* handle) { return handle ? Value(handle) : nil(); }

Handle* open_source(const CatHandle* self, Value source) {
  if (repr_of(source) != Repr::Handle) source = decont(call_method("IO"_sym, {source}));
  if (repr_of(source) != Repr::Handle || !truthy(call_method("opened"_sym, {source}))) {
    source = throw_if_failure(decont(call_method("open"_sym, {source})));
  }
  auto* handle = detail::unbox<Handle*>(source);
  handle->separators.set(handle, self->separators.get());
  handle->keeps_endings = int64_t{self->keeps_endings};
  handle->encoding_index = int64_t{self->encoding_index};
  return handle;
}

void announce_switch(const CatHandle* self, Value previous) {
  const auto* code = try_as<Code>(self->on_switch.get());
  if (code == nullptr) return;
  const std::array handles{or_nil(self->active.get()), previous};
  const Signature& signature = *code->info->signature;
  if (signature.max_positional > 2 && signature.max_positional != Signature::kUnbounded) {
    throw_message(fmt::format("Don't know how to handle :&on-switch of count {}", signature.max_positional));
  }
  call(code, Arguments{handles.data(), call_shape(std::min(signature.max_positional, 2U))}, Want::Sink);
}

// The source that is left is closed only afterwards, so that on-switch can still use it.
Value next_handle(CatHandle* self) {
  Handle* previous = self->active.get();
  const Value source = self->sources ? self->sources->pull(Want::Value) : Value::end();
  self->active.set(self, source.is_end() ? nullptr : open_source(self, source.bare()));
  announce_switch(self, or_nil(previous));
  if (previous != nullptr && previous != self->active.get() && !Value(previous).is(current_stream("$*IN"_sym))) {
    truthy(call_method("close"_sym, {previous}));
  }
  return or_nil(self->active.get());
}

CatHandle* begin_with(CatHandle* self, Iterator* sources) {
  self->sources.set(self, sources);
  next_handle(self);
  return self;
}

CatHandle* construct(Value type, List* sources, Arguments arguments) {
  auto* self = instantiate<CatHandle>(type, arguments);
  NamedArguments options(arguments);
  configure_handle(self, options);
  if (const Value code = options.take("on-switch"_sym); !code.is_hole()) self->on_switch.set(self, code);
  if (type_of(type)->core != CoreType::None) options.reject_rest();
  return begin_with(self, iterate_list(sources));
}

bool close_all(CatHandle* self) {
  if (self->active) truthy(call_method("close"_sym, {self->active.get()}));
  if (self->sources && !self->sources->is_lazy()) {
    for_each_value(self->sources.get(), [](Value source) {
      if (repr_of(source) == Repr::Handle) truthy(call_method("close"_sym, {source}));
    });
  }
  self->sources.set(self, nullptr);
  self->active.set(self, nullptr);
  return true;
}

struct Handles : Iterator {
  Field<CatHandle> cat;
  Count has_begun;

  Value pull(Want /*want*/) {
    if (has_begun != 0 && cat->active) next_handle(cat.get());
    has_begun = 1;
    return cat->active ? Value(cat->active.get()) : Value::end();
  }
};

Seq* handles(CatHandle* self) {
  auto* iterator = make_iterator<Handles>();
  iterator->cat.set(iterator, self);
  return make_seq(iterator);
}

struct SwitchPlace : VirtualContainer {
  Field<CatHandle> cat;

  Value fetch() const {
    return cat->on_switch.get().is_object() ? cat->on_switch.get() : type_object(CoreType::Callable);
  }
  void store(Value code) const { cat->on_switch.set(cat.get(), code.bare()); }
};

Value on_switch(CatHandle* self) {
  auto* place = make_virtual_container<SwitchPlace>();
  place->cat.set(place, self);
  return place;
}

Value on_active(CatHandle* self, Arguments arguments, Callee callee) {
  return self->active ? call_method_on(callee.code->info->name, self->active.get(), arguments, 1) : nil();
}

Value test_active(CatHandle* self, Arguments arguments, Callee callee) {
  return make_bool(truthy(on_active(self, arguments, callee)));
}
Value itself(CatHandle* self) { return self; }
Str* as_str(CatHandle* self) { return self->active ? to_str(self->active.get()) : make_str("<closed IO::CatHandle>"); }

std::string gist(CatHandle* self) {
  const std::string state = self->active ? "opened on " + to_utf8(to_gist(call_method("path"_sym, {self}))) : "closed";
  return fmt::format("{}({})", type_of(self)->name->text, state);
}

std::string as_source(CatHandle* self) {
  List* rest = self->sources ? collect(require_finite(self->sources.get(), ".raku")) : make_list({});
  if (self->sources) self->sources.set(self, iterate_list(rest));
  std::string text = type_of(self)->name->text + ".new(";
  if (self->active) text += to_utf8(to_raku(self->active.get())) + ", ";
  for (const Value source : rest->reified()) text += to_utf8(to_raku(source)) + ", ";
  const auto setting = [self](Symbol* name) { return to_utf8(to_raku(call_method(name, {self}))); };
  const std::string encoding = self->is_binary() ? ":bin" : ":encoding(" + setting("encoding"_sym) + ")";
  return fmt::format("{}:chomp({}), :nl-in({}), {})", text, setting("chomp"_sym), setting("nl-in"_sym), encoding);
}

void refuse_writing(CatHandle* /*self*/, Callee callee) { throw_not_implemented(callee.code->info->name->text); }

constexpr Row kMethods[] = {
    {"new", "(IO::CatHandle: *@sources, *%)", native<construct>},
    {"open", "(IO::CatHandle:D: |)", native<itself>},
    {"close", "(IO::CatHandle:D:)", native<close_all>},
    {"DESTROY", "(IO::CatHandle:D:)", native<close_all>},
    {"next-handle", "(IO::CatHandle:D:)", native<next_handle>},
    {"handles", "(IO::CatHandle:D:)", native<handles>},
    {"on-switch", "(IO::CatHandle:D:)", native<on_switch>},
    {"Str", "(IO::CatHandle:D:)", native<as_str>},
    {"gist", "(IO::CatHandle:D:)", native<gist>},
    {"raku", "(IO::CatHandle:D:)", native<as_source>},
    {"opened", "(IO::CatHandle:D:)", native<test_active>},
    {"t", "(IO::CatHandle:D:)", native<test_active>},
    {"path", "(IO::CatHandle:D:)", native<on_active>},
    {"IO", "(IO::CatHandle:D:)", native<on_active>},
    {"native-descriptor", "(IO::CatHandle:D:)", native<on_active>},
    {"seek", "(IO::CatHandle:D: |)", native<on_active>},
    {"tell", "(IO::CatHandle:D:)", native<on_active>},
    {"lock", "(IO::CatHandle:D: |)", native<on_active>},
    {"unlock", "(IO::CatHandle:D:)", native<on_active>},
    {"flush", "(IO::CatHandle:D: |)", native<refuse_writing>},
    {"nl-out", "(IO::CatHandle:D: |)", native<refuse_writing>},
    {"out-buffer", "(IO::CatHandle:D: |)", native<refuse_writing>},
    {"print", "(IO::CatHandle:D: |)", native<refuse_writing>},
    {"printf", "(IO::CatHandle:D: |)", native<refuse_writing>},
    {"print-nl", "(IO::CatHandle:D: |)", native<refuse_writing>},
    {"put", "(IO::CatHandle:D: |)", native<refuse_writing>},
    {"say", "(IO::CatHandle:D: |)", native<refuse_writing>},
    {"write", "(IO::CatHandle:D: |)", native<refuse_writing>},
};
const MethodTable kMethodTable{CoreType::IOCatHandle, kMethods};

// The files named in @*ARGS, or else $*IN.
Value argument_files() {
  const Value arguments = find_dynamic("@*ARGS"_sym);
  if (arguments.is_hole() || !truthy(arguments)) return find_dynamic("$*IN"_sym);
  auto* files = make<CatHandle>(CoreType::IOArgFiles);
  begin_with(files, iterate_list(collect(iterator_of(decont(arguments)))));
  return make_scalar(plain_descriptor(), Value(files).item());
}

constexpr TermRow kTerms[] = {{"$*ARGFILES", argument_files}};
const TermTable kTermTable{kTerms};

}  // namespace

Handle* readable_handle(Handle* handle) {
  CatHandle* cat = as_cat_handle(handle);
  if (cat == nullptr) return handle;
  for (; cat->active; next_handle(cat)) {
    Handle* source = readable_handle(cat->active.get());
    if (source != nullptr && source->stream && !source->stream->at_end()) return source;
  }
  return nullptr;
}

}  // namespace katachi
