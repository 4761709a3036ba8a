// IO::Handle: a Stream, and how to read and write it as text. The zero of each field is its default.
//
// On reading, a byte order mark is dropped and "\r\n" becomes "\n".
#pragma once

#include "runtime/core/any/forward.h"
#include "runtime/core/io/stream.h"
#include "runtime/core/list/iterator.h"
#include "runtime/core/str/codec.h"
#include "runtime/object/type.h"

namespace katachi {

struct Handle : Object {
  static constexpr Repr kRepr = Repr::Handle;
  static constexpr int64_t kBinary = -1;

  HeapValue path;
  Field<Stream> stream;  // null while it is closed
  HeapValue separators;  // nl-in: a Str or a List of them
  Field<Str> line_ending;
  Count encoding_index;  // an Encoding, or kBinary
  Count keeps_endings;
  Field<Str> replacement;
  HeapValue process;  // of an IO::Pipe

  bool is_binary() const { return encoding_index == kBinary; }
  Encoding encoding() const { return static_cast<Encoding>(int64_t{encoding_index}); }
};

// Reads its sources one after another.
struct CatHandle : Handle {
  Field<Iterator> sources;  // null once it is closed
  Field<Handle> active;
  HeapValue on_switch;
};

inline CatHandle* as_cat_handle(Handle* handle) {
  return !has_core_shape(handle, CoreType::IOHandle) && is_a(handle, CoreType::IOCatHandle)
             ? static_cast<CatHandle*>(handle)
             : nullptr;
}

Handle* make_handle(CoreType type, Value path, Stream* stream);
// Takes :bin, :enc, :chomp, :nl-in, :nl-out and :out-buffer.
void configure_handle(Handle* handle, NamedArguments& options);
// Opens the handle's path as `open` does. Gives the handle or a Failure.
Value open_handle(Handle* handle, NamedArguments& options);
// The same for a new handle.
Value open_path(Value path, NamedArguments& options);
void close_handle(Handle* handle);

// The value of $*IN, $*OUT or $*ERR, which a program may have replaced with any object.
Value current_stream(Symbol* name);

// Each throws if the handle is closed, naming the `action`; the second also if it is binary.
Stream* open_stream(Handle* handle, std::string_view action);
Stream* text_stream(Handle* handle, std::string_view action);

// The handle to read from: itself, or the first source of a CatHandle that has more. Null if none has.
Handle* readable_handle(Handle* handle);

// These take a plain handle. The first gives null at the end.
Str* read_line(Handle* handle);
Str* read_characters(Handle* handle, int64_t count, std::string_view action);
Str* read_rest(Handle* handle);
// Every part is a Str.
void write_text(Handle* handle, std::span<const Value> parts, std::string_view action);

}  // namespace katachi
