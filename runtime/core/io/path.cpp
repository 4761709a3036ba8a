// IO::Path: taking paths apart and putting them together, which touches no file.
// Roast: S32-io/io-path.t, io-path-unix.t, io-path-extension.t, io-path-subclasses.t
#include "runtime/core/io/path.h"

#include <cmath>
#include <filesystem>

#include "runtime/control/dynamics.h"
#include "runtime/core/any/construct.h"
#include "runtime/core/any/failure.h"
#include "runtime/core/io/spec.h"
#include "runtime/core/list/list.h"
#include "runtime/core/list/range.h"
#include "runtime/core/str/codec.h"
#include "runtime/core/str/text_parameter.h"
#include "runtime/dispatch/call.h"

namespace katachi {
namespace {

bool is_unix(const Path* path) { return !path->spec.get().is_object(); }
Value spec_of(Path* self) { return is_unix(self) ? type_object(CoreType::IOSpecUnix) : self->spec.get(); }
Str* text_of(Path* self) { return plain_str(self); }
Str* directory_of(Path* self) { return self->directory.get(); }

Path* fill(Path* path, Str* text, Str* directory, Value spec) {
  if (text->size() == 0) throw_message("Must specify a non-empty string as a path");
  if (str_find(text, make_str({"\0", 1}), 0) != kNotFound) throw_typed("X::IO::Null");
  share_text(path, text);
  path->directory.set(path, directory);
  path->spec.set(path, spec.is(type_object(CoreType::IOSpecUnix)) ? Value::small_int(0) : spec);
  return path;
}

Value current_spec() { return decont(find_dynamic("$*SPEC"_sym)); }

struct Parts {
  Str* volume;
  Str* directory;
  Str* base;
};

// The rules of other systems are in the prelude.
Parts parts_of(Path* self) {
  if (is_unix(self)) {
    const auto [directory, base] = unix_path::split(to_system(self));
    return {make_str(""), from_system(directory), from_system(base)};
  }
  const Value parts = call_method("split"_sym, {spec_of(self), text_of(self)});
  const auto part = [&](Symbol* name) { return to_str(call_method(name, {parts})); };
  return {part("volume"_sym), part("dirname"_sym), part("basename"_sym)};
}

Str* joined(Value spec, Parts parts) {
  if (spec.is(type_object(CoreType::IOSpecUnix)))
    return from_system(unix_path::join(to_system(parts.directory), to_system(parts.base)));
  return to_str(call_method("join"_sym, {spec, parts.volume, parts.directory, parts.base}));
}

Path* with_parts(Path* self, Parts parts) { return path_like(self, joined(spec_of(self), parts)); }

Path* with_base(Path* self, Str* base) {
  const Parts parts = parts_of(self);
  return with_parts(self, {parts.volume, parts.directory, base});
}

Path* construct(Value type, Text text, std::optional<Value> spec, std::optional<Text> directory, Arguments arguments) {
  auto* path = instantiate<Path>(type, arguments);
  return fill(path, text, directory ? plain_str(*directory) : current_directory(), spec.value_or(current_spec()));
}

Path* construct_from_parts(Value type, Text base, std::optional<Text> directory, std::optional<Text> volume,
                           std::optional<Value> spec, std::optional<Text> current, Arguments arguments) {
  const Text empty{make_str("")};
  return construct(type,
                   {joined(spec.value_or(current_spec()), {volume.value_or(empty), directory.value_or(empty), base})},
                   spec, current, arguments);
}

Value as_path(Value self) {
  if (is_a(self, CoreType::IOPath)) return self;
  return is_type_object(self) ? type_object(CoreType::IOPath)
                              : fill(make<Path>(CoreType::IOPath), as_text(self), current_directory(), current_spec());
}

Str* volume(Path* self) { return parts_of(self).volume; }
Str* directory_name(Path* self) { return parts_of(self).directory; }
Str* base_name(Path* self) { return parts_of(self).base; }
Value parts(Path* self) { return call_method("split"_sym, {spec_of(self), text_of(self)}); }
bool is_absolute(Path* self) { return truthy(call_method("is-absolute"_sym, {spec_of(self), text_of(self)})); }
bool is_relative(Path* self) { return !is_absolute(self); }

Str* absolute(Path* self, std::optional<Text> base) {
  return to_str(
      call_method("rel2abs"_sym, {spec_of(self), text_of(self), base ? plain_str(*base) : directory_of(self)}));
}

Str* relative(Path* self, std::optional<Text> base) {
  return to_str(call_method(
      "abs2rel"_sym, {spec_of(self), absolute(self, std::nullopt), base ? plain_str(*base) : current_directory()}));
}

Path* cleanup(Path* self) {
  return path_like(self, to_str(call_method("canonpath"_sym, {spec_of(self), text_of(self)})));
}
Path* child(Path* self, Text name) { return with_parts(self, {make_str(""), text_of(self), name}); }
Path* sibling(Path* self, Text name) { return with_base(self, name); }

Path* add(Path* self, List* names) {
  for (const Value name : reify_all(names)) self = child(self, {to_str(name)});
  return self;
}

Path* parent_once(Path* self) {
  const auto [volume, directory, base] = parts_of(self);
  const std::string above = to_utf8(directory);
  const std::string name = to_utf8(base);
  if (above == "." && name == ".") return with_parts(self, {volume, directory, make_str("..")});
  const bool only_climbs = name == ".." && (above == "." || above.ends_with("..")) && is_relative(self);
  return only_climbs ? child(self, {base}) : with_parts(self, {volume, directory, make_str("")});
}

Value parent(Path* self, std::optional<int64_t> levels) {
  if (levels && *levels < 0) return make_failure(range_error("Depth of .parent", make_int(*levels), "0..*"));
  for (int64_t left = levels.value_or(1); left > 0; --left) self = parent_once(self);
  return self;
}

// Where the dot before the extension is: that with the most parts allowed. kNotFound if there are too few.
size_t extension_start(const Str* base, std::optional<Value> parts) {
  double fewest = 1;
  double most = 1;
  if (const auto* range = parts ? try_as<Range>(*parts) : nullptr) {
    if (!is_a(range->min.get(), CoreType::Real) ||
        !(to_double(range->min.get()) <= HUGE_VAL && to_double(range->max.get()) <= HUGE_VAL)) {
      throw_message("Can only use numeric, non-NaN Ranges as :parts");
    }
    fewest = to_double(range->min.get()) + (range->excludes_min() ? 1 : 0);
    most = to_double(range->max.get()) - (range->excludes_max() ? 1 : 0);
  } else if (parts) {
    fewest = most = to_double(*parts);
  }
  size_t start = base->size();
  int64_t count = 0;
  for (size_t at = base->size(); at-- > 0 && static_cast<double>(count + 1) <= most;) {
    if (base->at(at) != '.') continue;
    start = at;
    ++count;
  }
  return static_cast<double>(count) >= fewest && most >= 0 ? start : kNotFound;
}

Str* extension(Path* self, std::optional<Value> parts) {
  Str* base = base_name(self);
  const size_t start = extension_start(base, parts);
  return start >= base->size() ? make_str("") : substring(base, start + 1, base->size() - start - 1);
}

Path* with_extension(Path* self, Text replacement, std::optional<Value> parts, std::optional<Text> joiner) {
  Str* base = base_name(self);
  const size_t start = extension_start(base, parts);
  if (start == kNotFound) return self;
  Str* between = joiner ? plain_str(*joiner) : make_str(replacement->size() == 0 ? "" : ".");
  Str* renamed = concatenate(std::array<Value, 3>{substring(base, 0, start), between, plain_str(replacement)});
  return with_base(self, renamed->size() == 0 ? make_str(".") : renamed);
}

Path* step(Path* self, Callee callee) {
  return with_base(self, to_str(call_method(callee.code->info->name, {base_name(self)})));
}
Value as_number(Path* self) { return call_method("Numeric"_sym, {base_name(self)}); }
std::string gist(Path* self) {
  return "\"" + to_utf8(!is_unix(self) && is_absolute(self) ? absolute(self, std::nullopt) : self) + "\".IO";
}

std::string as_source(Path* self) {
  const std::string spec =
      type_of(self)->name->text.starts_with("IO::Path::") ? "" : ":SPEC(" + to_utf8(to_raku(spec_of(self))) + "), ";
  return fmt::format("{}.new({}, {}:CWD({}))", type_of(self)->name->text, to_utf8(to_raku(text_of(self))), spec,
                     to_utf8(to_raku(directory_of(self))));
}

bool accepts(Path* self, Value other) {
  if (is_type_object(other) || !is_a(other, CoreType::Cool)) return false;
  return str_equal(absolute(self, std::nullopt), absolute(to_path(other), std::nullopt));
}

void refuse_no_path(Value /*type*/) { throw_message("Must specify a non-empty string as a path"); }

constexpr Row kMethods[] = {
    {"new", "(IO::Path: :$SPEC, :$CWD)", native<refuse_no_path>},
    {"new", "(IO::Path: Cool:D $path, :$SPEC, :$CWD)", native<construct>},
    {"new", "(IO::Path: :$basename!, :$dirname, :$volume, :$SPEC, :$CWD)", native<construct_from_parts>},
    {"bless", "(IO::Path: :$path!, :$SPEC, :$CWD, *%)", native<construct>},
    {"CREATE", "(IO::Path:)", native<refuse_no_path>},
    {"Str", "(IO::Path:D:)", native<text_of>},
    {"path", "(IO::Path:D:)", native<text_of>},
    {"CWD", "(IO::Path:D:)", native<directory_of>},
    {"SPEC", "(IO::Path:D:)", native<spec_of>},
    {"gist", "(IO::Path:D:)", native<gist>},
    {"raku", "(IO::Path:D:)", native<as_source>},
    {"Numeric", "(IO::Path:D:)", native<as_number>},
    {"ACCEPTS", "(IO::Path:D: $other)", native<accepts>},
    {"volume", "(IO::Path:D:)", native<volume>},
    {"dirname", "(IO::Path:D:)", native<directory_name>},
    {"basename", "(IO::Path:D:)", native<base_name>},
    {"parts", "(IO::Path:D:)", native<parts>},
    {"extension", "(IO::Path:D: :$parts)", native<extension>},
    {"extension", "(IO::Path:D: Cool:D $replacement, :$parts, :$joiner)", native<with_extension>},
    {"parent", "(IO::Path:D: Int:D $levels?)", native<parent>},
    {"add", "(IO::Path:D: *@names)", native<add>},
    {"child", "(IO::Path:D: $name)", native<child>},
    {"sibling", "(IO::Path:D: $name)", native<sibling>},
    {"succ", "(IO::Path:D:)", native<step>},
    {"pred", "(IO::Path:D:)", native<step>},
    {"cleanup", "(IO::Path:D:)", native<cleanup>},
    {"absolute", "(IO::Path:D: $base?)", native<absolute>},
    {"relative", "(IO::Path:D: $base?)", native<relative>},
    {"is-absolute", "(IO::Path:D:)", native<is_absolute>},
    {"is-relative", "(IO::Path:D:)", native<is_relative>},
};
const MethodTable kMethodTable{CoreType::IOPath, kMethods};

// As Roast requires, .IO ignores these two and uses $*SPEC and $*CWD.
constexpr Row kCoercion[] = {{"IO", "(Any: :$SPEC, :$CWD)", native<as_path>}};
const MethodTable kCoolTable{CoreType::Cool, kCoercion};

Value date_as_path(Value self) {
  if (is_type_object(self))
    throw_message(fmt::format("Cannot make a path from the type object {}", type_of(self)->name->text));
  return as_path(self);
}

constexpr Row kDateishMethods[] = {{"IO", "(Dateish:)", native<date_as_path>}};
const MethodTable kDateishTable{CoreType::Dateish, kDateishMethods};

// If the directory has been removed, relative paths are left to the system.
Value starting_directory() {
  std::error_code error;
  const std::string bytes = std::filesystem::current_path(error);
  Str* text = from_system(error ? "." : bytes);
  const Value path = fill(make<Path>(CoreType::IOPath), text, text, type_object(CoreType::IOSpecUnix));
  return make_scalar(plain_descriptor(), path.item());
}

constexpr TermRow kTerms[] = {{"$*CWD", starting_directory}};
const TermTable kTermTable{kTerms};

}  // namespace

Value make_path(std::string_view bytes) { return as_path(from_system(bytes)); }

Path* path_like(const Path* model, Str* text) {
  auto* path = static_cast<Path*>(heap::clone(model));
  path->hash = 0;
  return fill(path, text, model->directory.get(), model->spec.get());
}

Path* to_path(Value value) {
  value = decont(value);
  if (!is_a(value, CoreType::IOPath)) value = throw_if_failure(decont(call_method("IO"_sym, {value})));
  if (is_type_object(value) || !is_a(value, CoreType::IOPath))
    throw_message(fmt::format("Cannot use {} as a path", to_utf8(to_gist(value))));
  return value.as<Path>();
}

std::string system_path(Value value) {
  const Path* path = to_path(value);
  return unix_path::absolute(to_system(path), to_system(path->directory.get()));
}

Str* current_directory() { return plain_str(as_text(decont(find_dynamic("$*CWD"_sym)))); }

}  // namespace katachi
