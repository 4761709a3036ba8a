// Reading standard input as UTF-8. A byte order mark is dropped, and "\r\n" reads as "\n".
// Roast: S16-io/lines.t, words.t, getc.t, prompt.t
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "runtime/control/dynamics.h"
#include "runtime/control/errors.h"
#include "runtime/core/io/handle.h"
#include "runtime/core/io/output.h"
#include "runtime/core/list/seq.h"
#include "runtime/core/num/allomorph.h"
#include "runtime/dispatch/call.h"
#include "runtime/dispatch/native.h"

namespace katachi {
namespace {

class StandardInput {
 public:
  bool at_end() { return start_ == pending_.size() && !fill(); }

  // Without its ending; null at the end of the input.
  Str* line() {
    size_t length = 0;
    for (size_t scanned = 0; (length = unread().find('\n', scanned)) == kNotFound;) {
      scanned = unread().size();
      if (!fill()) return unread().empty() ? nullptr : decode_utf8(take(unread().size()));
    }
    std::string_view text = take(length + 1);
    text.remove_suffix(text.ends_with("\r\n") ? 2 : 1);
    return decode_utf8(text);
  }

  Str* rest() {
    while (fill()) {
    }
    std::string text;
    for (const char byte : take(unread().size())) {
      if (byte == '\n' && text.ends_with('\r')) text.pop_back();
      text += byte;
    }
    return decode_utf8(text);
  }

 private:
  static constexpr size_t kChunkBytes = 65536;

  std::string_view unread() const { return std::string_view(pending_).substr(start_); }

  std::string_view take(size_t count) {
    constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
    std::string_view bytes = unread().substr(0, count);
    start_ += count;
    if (std::exchange(is_first_, false) && bytes.starts_with(kByteOrderMark))
      bytes.remove_prefix(kByteOrderMark.size());
    return bytes;
  }

  // Output is flushed first, since whoever writes the input may be waiting for it.
  bool fill() {
    if (is_exhausted_) return false;
    flush_or_throw();
    pending_.erase(0, std::exchange(start_, 0));
    std::array<char, kChunkBytes> chunk;
    ssize_t count = 0;
    while ((count = read(STDIN_FILENO, chunk.data(), chunk.size())) < 0) {
      if (errno != EINTR) throw_message(fmt::format("Reading from filehandle failed: {}", std::strerror(errno)));
    }
    pending_.append(chunk.data(), count);
    is_exhausted_ = count == 0;
    return !is_exhausted_;
  }

  std::string pending_;
  size_t start_ = 0;
  bool is_first_ = true;
  bool is_exhausted_ = false;
};

StandardInput& input_of(const Handle* handle) {
  if (handle->descriptor != STDIN_FILENO) throw_message("Cannot read from a handle that is open for writing");
  static StandardInput input;
  return input;
}

Str* get(Handle* self) { return input_of(self).line(); }
Str* slurp(Handle* self) { return input_of(self).rest(); }
bool at_end(Handle* self) { return input_of(self).at_end(); }
Value words(Handle* self) { return call_method("words"_sym, {slurp(self)}); }

struct LineIterator : Iterator {
  Field<Handle> handle;

  Value pull(Want /*want*/) const {
    const Str* line = get(handle.get());
    return line ? line : Value::end();
  }
};

Seq* lines(Handle* self) {
  auto* iterator = make_iterator<LineIterator>();
  iterator->handle.set(iterator, self);
  return make_seq(iterator);
}

constexpr Row kMethods[] = {
    {"get", "(IO::Handle:D:)", native<get>},     {"slurp", "(IO::Handle:D:)", native<slurp>},
    {"eof", "(IO::Handle:D:)", native<at_end>},  {"lines", "(IO::Handle:D:)", native<lines>},
    {"words", "(IO::Handle:D:)", native<words>},
};
const MethodTable kMethodTable{CoreType::IOHandle, kMethods};

// The method of the same name, on the first argument or else on the script's input.
Value read_from(Arguments arguments, Callee callee) {
  Symbol* name = callee.code->info->name;
  if (arguments.shape->positional != 0) return call_method(name, arguments);
  if (const Value files = find_dynamic("@*ARGS"_sym); !files.is_hole() && truthy(files)) {
    throw_not_implemented("Reading the files named in @*ARGS ($*ARGFILES)");
  }
  ArgumentBuilder builder;
  builder.add(current_stream("$*IN"_sym));
  builder.add_all(arguments);
  return call_method(name, builder.finish());
}

Value prompt(std::optional<Value> message) {
  if (message) call_method("print"_sym, {current_stream("$*OUT"_sym), *message});
  const Value line = decont(call_method("get"_sym, {current_stream("$*IN"_sym)}));
  return is_type_object(line) ? line : allomorph_or_str(to_str(line));
}

constexpr Row kSubs[] = {
    {"get", "(|)", native<read_from>},   {"lines", "(|)", native<read_from>},       {"words", "(|)", native<read_from>},
    {"slurp", "(|)", native<read_from>}, {"prompt", "($message?)", native<prompt>},
};
const SubTable kSubTable{kSubs};

}  // namespace
}  // namespace katachi
