// IO::Handle: opening, closing and settings; and the standard handles.
// Roast: S32-io/io-handle.t, open.t, seek.t, tell.t, lock.t, out-buffering.t, S16-filehandles/mode.t
#include "runtime/core/io/handle.h"

#include <fcntl.h>
#include <unistd.h>

#include <sys/stat.h>
#include <algorithm>
#include <cerrno>
#include <cstring>

#include "runtime/control/dynamics.h"
#include "runtime/core/any/construct.h"
#include "runtime/core/any/failure.h"
#include "runtime/core/any/forward.h"
#include "runtime/core/io/output.h"
#include "runtime/core/io/path.h"
#include "runtime/dispatch/call.h"
#include "runtime/dispatch/native.h"

namespace katachi {
namespace {

constexpr Value kUnset = Value::small_int(0);

constexpr std::array kStandardNames{"<STDIN>", "<STDOUT>", "<STDERR>"};

// Of a path that is an IO::Special, or only the name of one.
std::optional<int> standard_descriptor(Value path) {
  const auto found = std::ranges::find(kStandardNames, to_utf8(to_str(path)));
  if (found == kStandardNames.end() || is_a(path, CoreType::IOPath)) return std::nullopt;
  return static_cast<int>(found - kStandardNames.begin());
}

bool is_given(Value option) { return !option.is_hole() && !is_type_object(option); }

// A CatHandle's settings are also those of the source that it is reading.
template <void (*kSet)(Handle*, Value)>
void set_through(Handle* self, Value value) {
  kSet(self, value);
  if (const CatHandle* cat = as_cat_handle(self); cat != nullptr && cat->active)
    set_through<kSet>(cat->active.get(), value);
}

template <Value (*kGet)(Handle*), void (*kSet)(Handle*, Value)>
Value setting(Handle* self, Want want) {
  struct Place : VirtualContainer {
    Field<Handle> handle;

    Value fetch() const { return kGet(handle.get()); }
    void store(Value value) const { set_through<kSet>(handle.get(), value.bare()); }
  };
  if (want != Want::Place) return kGet(self);
  auto* place = make_virtual_container<Place>();
  place->handle.set(place, self);
  return place;
}

Value chomps(Handle* self) { return make_bool(self->keeps_endings == 0); }
void set_chomps(Handle* self, Value value) { self->keeps_endings = truthy(value) ? 0 : 1; }

Value separators(Handle* self) {
  if (self->separators.get() != kUnset) return self->separators.get().item();
  return Value(make_array_from(make_list(std::array<Value, 2>{make_str("\n"), make_str("\r\n")}))).item();
}

void set_separators(Handle* self, Value value) {
  if (!is_a(value, CoreType::Iterable)) return self->separators.set(self, to_str(value));
  List* texts = is_a(value, CoreType::Array) ? make_array(plain_descriptor()) : make_list({});
  for_each_value(require_finite(iterator_of(value), "set nl-in to"),
                 [&](Value each) { append_element(texts, to_str(each)); });
  self->separators.set(self, texts);
}

Value line_ending(Handle* self) { return self->line_ending ? self->line_ending.get() : "\n"_sym->str; }
void set_line_ending(Handle* self, Value value) { self->line_ending.set(self, to_str(value)); }

Value output_limit(Handle* self) {
  const Stream* stream = open_stream(self, "out-buffer");
  return make_int(
      static_cast<int64_t>(stream->descriptor == STDOUT_FILENO ? output_buffer_limit() : stream->output_limit));
}

void set_output_limit(Handle* self, Value value) {
  const bool is_default = is_type_object(value) || value.is(make_bool(true));
  open_stream(self, "out-buffer")
      ->set_output_limit(is_default ? Stream::kDefaultOutputLimit : std::max<int64_t>(0, to_int64(value)));
}

void set_encoding(Handle* self, Value name) {
  const bool is_binary = is_type_object(name) || str_equal(to_str(name), "bin"_sym->str);
  self->encoding_index = is_binary ? Handle::kBinary : static_cast<int64_t>(encoding_named(name));
}

Value encoding(Handle* self, std::optional<Value> name, std::optional<Value> replacement) {
  if (name) set_through<set_encoding>(self, *name);
  if (replacement && truthy(*replacement)) self->replacement.set(self, to_str(*replacement));
  return self->is_binary() ? nil() : make_str(name_of(self->encoding()));
}

int open_flags(NamedArguments& options) {
  const auto flag = [&](const char* name) { return options.take_flag(intern(name)); };
  const bool r = flag("r");
  const bool w = flag("w");
  const bool a = flag("a");
  const bool x = flag("x");
  const bool rw = flag("rw") || (r && w);
  const bool ra = flag("ra") || (r && a);
  const bool rx = flag("rx") || (r && x);
  int access = flag("update") || rw || ra || rx ? O_RDWR : w || a || x ? O_WRONLY : O_RDONLY;
  if (const Value mode = options.take("mode"_sym); is_given(mode)) {
    const std::string name = to_utf8(to_str(mode));
    if (name != "ro" && name != "wo" && name != "rw")
      throw_message(fmt::format("Unknown mode '{}'; use ro, wo or rw", name));
    access = name == "ro" ? O_RDONLY : name == "wo" ? O_WRONLY : O_RDWR;
  }
  const bool appends = flag("append") || a || ra;
  return access | (flag("create") || w || a || x || rw || ra || rx ? O_CREAT : 0) | (appends ? O_APPEND : 0) |
         (flag("truncate") || (w && !rw && !appends) ? O_TRUNC : 0) | (flag("exclusive") || x || rx ? O_EXCL : 0);
}

bool is_empty_file(int descriptor) {
  struct stat status{};
  return fstat(descriptor, &status) == 0 && status.st_size == 0;
}

Value open_failure(const std::string& path) {
  if (errno == EISDIR)
    return make_failure(
        make_exception("X::IO::Directory", {{"path", from_system(path)}, {"trying", make_str("open")}}));
  const char* reason = std::strerror(errno);
  return failure_with(fmt::format("Failed to open file {}: {}", path, reason));
}

Handle* construct(Value type, Arguments arguments) {
  auto* handle = instantiate<Handle>(type, arguments);
  NamedArguments options(arguments);
  if (const Value path = options.take("path"_sym); !path.is_hole()) handle->path.set(handle, path);
  configure_handle(handle, options);
  if (type_of(type)->core != CoreType::None) options.reject_rest();
  return handle;
}

Value open_method(Handle* self, Arguments arguments) {
  NamedArguments options(arguments);
  return open_handle(self, options);
}

Value path_of(Handle* self) {
  const Value path = self->path.get();
  if (path == kUnset) return type_object(CoreType::IOPath);
  if (standard_descriptor(path)) return call_method("new"_sym, {core_symbol("IO::Special"_sym), to_str(path)});
  return call_method("IO"_sym, {path});
}

Str* as_str(Handle* self) { return self->path.get() == kUnset ? make_str("") : to_str(self->path.get()); }
bool is_open(Handle* self) { return static_cast<bool>(self->stream); }
int64_t descriptor_of(Handle* self) { return open_stream(self, "native-descriptor")->descriptor; }
bool is_terminal(Handle* self) { return self->stream && isatty(self->stream->descriptor) != 0; }

std::string gist(Handle* self) {
  return fmt::format("{}<{}>({})", type_of(self)->name->text, to_utf8(to_gist(path_of(self))),
                     is_open(self) ? "opened" : "closed");
}

std::string as_source(Handle* self) {
  const auto shown = [](Value value) { return to_utf8(to_raku(value)); };
  return fmt::format("{}.new(path => {}, chomp => {}, nl-in => {}, nl-out => {}, encoding => {})",
                     type_of(self)->name->text, shown(path_of(self)), shown(chomps(self)), shown(separators(self)),
                     shown(line_ending(self)), shown(encoding(self, std::nullopt, std::nullopt)));
}

Value flush(Handle* self) {
  if (!self->stream)
    return make_failure(make_exception("X::IO::Flush", {{"os-error", make_str("the handle is not open")}}));
  self->stream->flush();
  return make_bool(true);
}

bool close_method(Handle* self) {
  close_handle(self);
  return true;
}

void destroy(Handle* self) {
  if (self->stream && self->stream->descriptor > STDERR_FILENO) close_handle(self);
}

bool seek(Handle* self, int64_t offset, std::optional<int64_t> whence) {
  open_stream(self, "seek")->seek(offset, static_cast<int>(whence.value_or(SEEK_SET)));
  return true;
}

int64_t tell(Handle* self) { return open_stream(self, "tell")->tell(); }

Value set_lock(Handle* self, int kind, bool is_non_blocking) {
  Stream* stream = open_stream(self, "lock");
  stream->flush();
  flush_or_throw();
  struct flock whole_file{.l_type = static_cast<int16_t>(kind), .l_whence = SEEK_SET};
  if (fcntl(stream->descriptor, is_non_blocking ? F_SETLK : F_SETLKW, &whole_file) == 0) return make_bool(true);
  const Value reason = make_str(std::strerror(errno));
  const std::string type =
      fmt::format("{}blocking, {}", is_non_blocking ? "non-" : "", kind == F_RDLCK ? "shared" : "exclusive");
  return make_failure(make_exception("X::IO::Lock", {{"os-error", reason}, {"lock-type", make_str(type)}}));
}

Value lock(Handle* self, bool is_non_blocking, bool is_shared) {
  return set_lock(self, is_shared ? F_RDLCK : F_WRLCK, is_non_blocking);
}
Value unlock(Handle* self) { return set_lock(self, F_UNLCK, true); }

constexpr Row kMethods[] = {
    {"new", "(IO::Handle: *%)", native<construct>},
    {"open", "(IO::Handle:D: *%)", native<open_method>},
    {"close", "(IO::Handle:D:)", native<close_method>},
    {"DESTROY", "(IO::Handle:D:)", native<destroy>},
    {"flush", "(IO::Handle:D:)", native<flush>},
    {"chomp", "(IO::Handle:D:)", native<setting<chomps, set_chomps>>},
    {"nl-in", "(IO::Handle:D:)", native<setting<separators, set_separators>>},
    {"nl-out", "(IO::Handle:D:)", native<setting<line_ending, set_line_ending>>},
    {"out-buffer", "(IO::Handle:D:)", native<setting<output_limit, set_output_limit>>},
    {"encoding", "(IO::Handle:D: $name?, :$replacement)", native<encoding>},
    {"native-descriptor", "(IO::Handle:D:)", native<descriptor_of>},
    {"opened", "(IO::Handle:D:)", native<is_open>},
    {"t", "(IO::Handle:D:)", native<is_terminal>},
    {"Str", "(IO::Handle:D:)", native<as_str>},
    {"gist", "(IO::Handle:D:)", native<gist>},
    {"raku", "(IO::Handle:D:)", native<as_source>},
    {"path", "(IO::Handle:D:)", native<path_of>},
    {"IO", "(IO::Handle:D:)", native<path_of>},
    {"seek", "(IO::Handle:D: Int:D $offset, Int:D $whence?)", native<seek>},
    {"tell", "(IO::Handle:D:)", native<tell>},
    {"lock", "(IO::Handle:D: :$non-blocking, :$shared)", native<lock>},
    {"unlock", "(IO::Handle:D:)", native<unlock>},
};
const MethodTable kMethodTable{CoreType::IOHandle, kMethods};

Value open_sub(Value path, Arguments arguments) {
  return call_method_on("open"_sym, call_method("IO"_sym, {path}), arguments, 1);
}

constexpr Row kSubs[] = {
    {"open", "(Any:D $path, *%)", native<open_sub>},
    {"close", "($handle)", forward_to_method, Primitive::Forward},
};
const SubTable kSubTable{kSubs};

// The path is a Str until it is asked for, since IO::Special is in the prelude.
template <int kDescriptor>
Value standard_handle() {
  Str* name = make_str(kStandardNames[kDescriptor]);
  const Value handle = make_handle(CoreType::IOHandle, name, Stream::make(kDescriptor, name));
  return make_scalar(plain_descriptor(), handle.item());
}

constexpr TermRow kTerms[] = {
    {"$*IN", standard_handle<STDIN_FILENO>},
    {"$*OUT", standard_handle<STDOUT_FILENO>},
    {"$*ERR", standard_handle<STDERR_FILENO>},
};
const TermTable kTermTable{kTerms};

}  // namespace

Handle* make_handle(CoreType type, Value path, Stream* stream) {
  auto* handle = make<Handle>(core_shape(type));
  handle->path.set(handle, path);
  handle->stream.set(handle, stream);
  return handle;
}

void configure_handle(Handle* handle, NamedArguments& options) {
  Value name = options.take("enc"_sym);
  if (const Value spelt_out = options.take("encoding"_sym); is_given(spelt_out)) name = spelt_out;
  if (options.take_flag("bin"_sym)) {
    if (is_given(name)) throw_typed("X::IO::BinaryAndEncoding");
    set_encoding(handle, nil());
  }
  if (is_given(name)) set_encoding(handle, name);
  if (const Value value = options.take("chomp"_sym); !value.is_hole()) set_chomps(handle, value);
  if (const Value value = options.take("nl-in"_sym); is_given(value)) set_separators(handle, value);
  if (const Value value = options.take("nl-out"_sym); is_given(value)) set_line_ending(handle, value);
}

Value open_handle(Handle* handle, NamedArguments& options) {
  const int flags = open_flags(options);
  const Value limit = options.take("out-buffer"_sym);
  configure_handle(handle, options);
  options.reject_rest();
  const bool reads = (flags & O_ACCMODE) == O_RDONLY;
  const Value given = handle->path.get();
  if (given == kUnset) throw_message("Cannot open a handle that has no path");
  if (const std::optional<int> standard = standard_descriptor(given)) {
    handle->stream.set(handle, Stream::make(*standard, to_str(given)));
  } else if (to_utf8(to_str(given)) == "-") {
    if ((flags & O_ACCMODE) == O_RDWR) throw_message("Cannot open standard stream in mode 'rw'");
    Handle* shared = try_as<Handle>(current_stream(reads ? "$*IN"_sym : "$*OUT"_sym));
    if (shared == nullptr) return current_stream(reads ? "$*IN"_sym : "$*OUT"_sym);
    if (shared->stream) {
      configure_handle(shared, options);
      return shared;
    }
    if (shared != handle) return open_handle(shared, options);
    handle->stream.set(handle, Stream::make(reads ? STDIN_FILENO : STDOUT_FILENO, to_str(given)));
  } else {
    const std::string path = system_path(given);
    const int descriptor = open_file(path, flags);
    if (descriptor == Stream::kClosed) return open_failure(path);
    handle->stream.set(handle, Stream::make(descriptor, from_system(path)));
    if (!reads && isatty(descriptor) == 0) handle->stream->output_limit = Stream::kDefaultOutputLimit;
    if (!reads && handle->encoding() == Encoding::Utf16 && is_empty_file(descriptor)) handle->stream->write(kUtf16Mark);
  }
  if (!limit.is_hole() && !reads) set_output_limit(handle, limit);
  return handle;
}

Value open_path(Value path, NamedArguments& options) {
  return open_handle(make_handle(CoreType::IOHandle, path, nullptr), options);
}

void close_handle(Handle* handle) {
  Stream* stream = handle->stream.get();
  handle->stream.set(handle, nullptr);
  if (stream != nullptr) stream->close();
}

Value current_stream(Symbol* name) { return decont(find_dynamic(name)); }

Stream* open_stream(Handle* handle, std::string_view action) {
  if (handle->stream && handle->stream->descriptor != Stream::kClosed) [[likely]] {
    return handle->stream.get();
  }
  if (!has_own_method(handle, "READ"_sym) && !has_own_method(handle, "WRITE"_sym)) {
    if (as_cat_handle(handle) != nullptr) throw_not_implemented(fmt::format("'{}' on an IO::CatHandle", action));
    throw_typed("X::IO::Closed", {{"trying", make_str(action)}});
  }
  Stream* stream = Stream::make(Stream::kUserDefined, type_of(handle)->name->str);
  stream->owner.set(stream, handle);
  handle->stream.set(handle, stream);
  return stream;
}

Stream* text_stream(Handle* handle, std::string_view action) {
  Stream* stream = open_stream(handle, action);
  if (handle->is_binary()) throw_typed("X::IO::BinaryMode", {{"trying", make_str(action)}});
  return stream;
}

}  // namespace katachi
