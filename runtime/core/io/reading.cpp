// Reading from a handle, or from the script's input.
// Roast: S16-io/lines.t, words.t, getc.t, readchars.t, comb.t, split.t, prompt.t, S32-io/slurp.t
#include "runtime/core/any/failure.h"
#include "runtime/core/buf/blob.h"
#include "runtime/core/io/handle.h"
#include "runtime/core/io/path.h"
#include "runtime/core/list/seq.h"
#include "runtime/core/num/allomorph.h"
#include "runtime/core/str/limit.h"
#include "runtime/core/str/words.h"
#include "runtime/dispatch/call.h"
#include "runtime/dispatch/native.h"

namespace katachi {
namespace {

constexpr int64_t kDefaultReadSize = 65536;

void finish(Handle* self, bool closes) {
  if (closes) truthy(call_method("close"_sym, {self}));
}

Str* get(Handle* self) {
  Handle* source = readable_handle(self);
  Str* line = source ? read_line(source) : nullptr;
  // A source may hold nothing but a byte order mark.
  return line == nullptr && source != nullptr && source != self ? get(self) : line;
}

bool at_end(Handle* self) {
  // The end is not known until something has been read.
  const Handle* first = as_cat_handle(self) ? as_cat_handle(self)->active.get() : self;
  if (first != nullptr && first->stream && first->stream->descriptor >= 0 && first->stream->is_at_start &&
      !first->stream->input)
    return false;
  Handle* source = readable_handle(self);
  if (source == nullptr || (!source->stream && !has_own_method(source, "READ"_sym))) return true;
  return open_stream(source, "eof")->at_end();
}

Str* characters(Handle* self, int64_t count, std::string_view action) {
  if (as_cat_handle(self) == nullptr) return read_characters(self, count, action);
  Str* text = make_str("");
  while (Handle* source = std::cmp_less(text->size(), count) ? readable_handle(self) : nullptr) {
    text = str_append(text, read_characters(source, count - static_cast<int64_t>(text->size()), action));
  }
  return text;
}

Str* read_some(Handle* self, std::optional<int64_t> count) {
  return characters(self, count.value_or(kDefaultReadSize), "readchars");
}

Str* get_character(Handle* self) {
  Str* text = characters(self, 1, "getc");
  return text->size() == 0 ? nullptr : text;
}

Blob* read_bytes(Handle* self, std::optional<int64_t> wanted) {
  const int64_t count = wanted.value_or(kDefaultReadSize);
  if (count < 0) throw_exception(range_error("Number of bytes to read", make_int(count), "0..^Inf"));
  std::string bytes;
  while (Handle* source = std::ssize(bytes) < count ? readable_handle(self) : nullptr) {
    Stream* stream = open_stream(source, "read");
    stream->fill_to(count - bytes.size());
    bytes += stream->take(count - bytes.size());
    if (source == self) break;
  }
  return make_blob(buf8_type(), bytes);
}

Value slurp(Handle* self, bool closes, bool is_binary) {
  if (as_cat_handle(self) != nullptr && !as_cat_handle(self)->active) return nil();
  Value contents = make_str("");
  if (is_binary || self->is_binary()) {
    contents = read_bytes(self, INT64_MAX);
  } else {
    while (Handle* source = readable_handle(self)) {
      contents = str_append(contents.as<Str>(), read_rest(source));
      if (source == self) break;
    }
  }
  finish(self, closes);
  return contents;
}

Value slurp_rest(Handle* self, bool closes, bool is_binary, std::optional<Value> encoding) {
  if (encoding) call_method("encoding"_sym, {self, *encoding});
  return slurp(self, closes, is_binary);
}

struct HandleReader : Iterator {
  Field<Handle> handle;  // null once it has stopped
  Count allowed;
  Count closes;

  Value take(Value item) {
    allowed -= 1;
    if (allowed == 0) stop();
    return item;
  }

  Value stop() {
    finish(handle.get(), closes != 0);
    handle.set(this, nullptr);
    return Value::end();
  }
};

struct Lines : HandleReader {
  Count calls_get;  // which a user's class overrides

  Value next_line() const {
    if (calls_get == 0) return detail::box(get(handle.get()));
    return decont(call_method("get"_sym, {handle.get()}));
  }

  Value pull(Want /*want*/) {
    if (!handle) return Value::end();
    if (const Value line = allowed > 0 ? next_line() : nil(); !is_type_object(line)) {
      return take(line);
    }
    return stop();
  }
};

Lines* iterate_lines(Handle* self, int64_t limit, bool closes, std::string_view action) {
  const bool calls_get = has_own_method(self, "get"_sym);
  if (!calls_get && as_cat_handle(self) == nullptr) text_stream(self, action);
  auto* lines = make_iterator<Lines>();
  lines->handle.set(lines, self);
  lines->allowed = limit;
  lines->closes = closes ? 1 : 0;
  lines->calls_get = calls_get ? 1 : 0;
  return lines;
}

Seq* lines(Handle* self, std::optional<Value> limit, bool closes) {
  return make_seq(iterate_lines(self, limit_from(limit), closes, "lines"));
}

// A line at a time, so that a pipe or a terminal is not read to its end first.
struct Words : HandleReader {
  Field<Iterator> in_line;

  Value pull(Want want) {
    while (handle) {
      if (const Value word = in_line && allowed > 0 ? in_line->pull(want) : Value::end(); !word.is_end()) {
        return take(word);
      }
      if (Str* line = allowed > 0 ? next_line() : nullptr) {
        in_line.set(this, iterate_words(line));
      } else {
        stop();
      }
    }
    return Value::end();
  }

  Str* next_line() const {
    Handle* source = readable_handle(handle.get());
    if (source == nullptr || source->separators.get() == Value::small_int(0)) return get(handle.get());
    return open_stream(source, "words")->at_end() ? nullptr : read_rest(source);
  }
};

Seq* words(Handle* self, std::optional<Value> limit, bool closes) {
  if (as_cat_handle(self) == nullptr) text_stream(self, "words");
  auto* iterator = make_iterator<Words>();
  iterator->handle.set(iterator, self);
  iterator->allowed = limit_from(limit);
  iterator->closes = closes ? 1 : 0;
  return make_seq(iterator);
}

// comb and split, which see the whole text.
Value on_contents(Handle* self, Arguments arguments, Callee callee) {
  Symbol* name = callee.code->info->name;
  if (self->is_binary()) throw_typed("X::IO::BinaryMode", {{"trying", name->str}});
  const Value contents = slurp(self, NamedArguments(arguments).take_flag("close"_sym), false);
  if (is_nil(contents)) return make_seq_of(make_list({}));
  ArgumentBuilder builder;
  builder.add(contents);
  for (const Value value : arguments.positional().subspan(1)) builder.add(value);
  for (Symbol* key : arguments.shape->names) {
    if (key != "close"_sym) builder.add_named(key, arguments.named(key));
  }
  return call_method(name, builder.finish());
}

constexpr Row kMethods[] = {
    {"get", "(IO::Handle:D:)", native<get>},
    {"getc", "(IO::Handle:D:)", native<get_character>},
    {"readchars", "(IO::Handle:D: Int(Cool) $count?)", native<read_some>},
    {"read", "(IO::Handle:D: Int(Cool) $count?)", native<read_bytes>},
    {"eof", "(IO::Handle:D:)", native<at_end>},
    {"slurp", "(IO::Handle:D: :$close, :$bin)", native<slurp>},
    {"slurp-rest", "(IO::Handle:D: :$close, :$bin, :$enc)", native<slurp_rest>},
    {"lines", "(IO::Handle:D: $limit?, :$close)", native<lines>},
    {"words", "(IO::Handle:D: $limit?, :$close)", native<words>},
    {"comb", "(IO::Handle:D: |)", native<on_contents>},
    {"split", "(IO::Handle:D: |)", native<on_contents>},
};
const MethodTable kMethodTable{CoreType::IOHandle, kMethods};

// The method of the same name on a handle that is opened for it, and closed when it has been read.
Value read_file(Value self, Arguments arguments, Callee callee) {
  Symbol* name = callee.code->info->name;
  ArgumentBuilder opening;
  ArgumentBuilder reading;
  for (Symbol* key : arguments.shape->names) {
    const bool opens = key == "enc"_sym || key == "bin"_sym || key == "chomp"_sym || key == "nl-in"_sym;
    (opens ? opening : reading).add_named(key, arguments.named(key));
  }
  NamedArguments options(opening.finish());
  const Value handle = open_path(self, options);
  if (repr_of(handle) == Repr::Failure) return name == "slurp"_sym ? handle : throw_if_failure(handle);
  reading.add(handle);
  for (const Value value : arguments.positional().subspan(1)) reading.add(value);
  reading.add_named("close"_sym, make_bool(!handle.is(current_stream("$*IN"_sym))));
  return call_method(name, reading.finish());
}

constexpr Row kPathMethods[] = {
    {"slurp", "(IO::Path:D: |)", native<read_file>}, {"lines", "(IO::Path:D: |)", native<read_file>},
    {"words", "(IO::Path:D: |)", native<read_file>}, {"comb", "(IO::Path:D: |)", native<read_file>},
    {"split", "(IO::Path:D: |)", native<read_file>},
};
const MethodTable kPathTable{CoreType::IOPath, kPathMethods};

// The method of the same name, on the first argument or else on the script's input.
Value read_from(Arguments arguments, Callee callee) {
  Symbol* name = callee.code->info->name;
  if (arguments.shape->positional != 0) return call_method(name, arguments);
  return call_method_on(name, current_stream("$*ARGFILES"_sym), arguments, 0);
}

// Anything but a handle names a file.
Value slurp_from(Arguments arguments, Callee callee) {
  if (arguments.shape->positional == 0 || repr_of(fetch(arguments.values[0])) == Repr::Handle)
    return read_from(arguments, callee);
  return call_method_on("slurp"_sym, call_method("IO"_sym, {arguments.values[0]}), arguments, 1);
}

Value prompt(std::optional<Value> message) {
  if (message) call_method("print"_sym, {current_stream("$*OUT"_sym), *message});
  const Value line = decont(call_method("get"_sym, {current_stream("$*IN"_sym)}));
  return is_type_object(line) ? line : allomorph_or_str(to_str(line));
}

constexpr Row kSubs[] = {
    {"get", "(|)", native<read_from>},    {"getc", "(|)", native<read_from>},
    {"lines", "(|)", native<read_from>},  {"words", "(|)", native<read_from>},
    {"slurp", "(|)", native<slurp_from>}, {"prompt", "($message?)", native<prompt>},
};
const SubTable kSubTable{kSubs};

}  // namespace
}  // namespace katachi
