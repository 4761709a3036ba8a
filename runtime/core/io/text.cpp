// Decoding what a handle reads and encoding what it writes.
// Roast: S16-io/lines.t, bom.t, newline.t, readchars.t, S32-io/utf16.t
#include <algorithm>
#include <utility>

#include "runtime/core/io/handle.h"
#include "runtime/core/str/encoding.h"
#include "runtime/core/str/storage.h"

namespace katachi {
namespace {

// Drops a byte order mark, and gives the encoding that the rest is in.
Encoding begin_reading(const Handle* handle, Stream* stream) {
  const Encoding encoding = handle->encoding();
  // Nothing is awaited unless the first byte begins a mark.
  const auto take_mark = [&](std::string_view mark) {
    return stream->fill_to(1) && stream->unread()[0] == mark[0] && stream->fill_to(mark.size()) &&
           stream->unread().starts_with(mark) && (stream->take(mark.size()), true);
  };
  if (stream->is_at_start && encoding == Encoding::Utf8) take_mark(kUtf8Mark);
  if (encoding != Encoding::Utf16) return encoding;
  if (stream->is_at_start && !take_mark(kUtf16Mark)) stream->is_big_endian = take_mark("\xFE\xFF");
  return stream->is_big_endian ? Encoding::Utf16Be : Encoding::Utf16Le;
}

// Of the first `count` unread bytes.
Str* decode_unread(const Handle* handle, const Stream* stream, Encoding encoding, size_t count) {
  const std::string_view bytes = stream->unread().substr(0, count);
  if (encoding == Encoding::Utf8 && !handle->replacement) {
    if (const size_t at = find_malformed_utf8(bytes); at != kNotFound) {
      throw_malformed_utf8(bytes, at, stream->line_number(), to_utf8(stream->name.get()));
    }
    return make_str(bytes);
  }
  return decode(bytes, encoding, {handle->replacement.get()});
}

Str* with_plain_newlines(Str* text) {
  if (!text->is_wide || std::ranges::find(text->wide(), kCrLf) == text->wide().end()) return text;
  std::vector<Grapheme> graphemes(text->wide().begin(), text->wide().end());
  std::ranges::replace(graphemes, kCrLf, '\n');
  return make_wide_str(graphemes);
}

struct LineEnd {
  size_t text;   // bytes before the separator
  size_t whole;  // and with it
};

LineEnd find_newline(Stream* stream) {
  size_t at = 0;
  for (size_t scanned = 0; (at = stream->unread().find('\n', scanned)) == kNotFound;) {
    scanned = stream->unread().size();
    if (!stream->fill()) return {scanned, scanned};
  }
  return {at != 0 && stream->unread()[at - 1] == '\r' ? at - 1 : at, at + 1};
}

// Longest first. One that holds "\n" is also looked for with "\r\n".
std::vector<std::string> encoded_separators(Value given, Encoding encoding) {
  if (given == Value::small_int(0)) given = "\n"_sym->str;
  std::vector<std::string> separators;
  for (const Value each : repr_of(given) == Repr::List ? given.as<List>()->reified() : std::span(&given, 1)) {
    Str* separator = decont(each).as<Str>();
    if (separator->size() == 0) continue;
    encode(separators.emplace_back(), separator, encoding);
    CodePoints with_returns;
    for (size_t i = 0; i < separator->size(); ++i)
      append_code_points(with_returns, separator->at(i) == '\n' ? kCrLf : separator->at(i));
    encode(separators.emplace_back(), make_str(with_returns), encoding);
  }
  std::ranges::sort(separators, std::greater{}, &std::string::size);
  return separators;
}

LineEnd find_separator(Stream* stream, const std::vector<std::string>& separators, Encoding encoding) {
  for (size_t at = 0; stream->fill_to(at + 1); at += character_size(stream->unread().substr(at), encoding)) {
    for (const std::string& separator : separators) {
      // More is awaited only while what has come may be the start of this separator.
      while (stream->unread().size() < at + separator.size() && separator.starts_with(stream->unread().substr(at)) &&
             stream->fill()) {
      }
      if (!stream->unread().substr(at).starts_with(separator)) continue;
      const size_t end = at + separator.size();
      const bool splits_crlf = separator.back() == '\r' && stream->fill_to(end + 1) && stream->unread()[end] == '\n';
      if (!splits_crlf) return {at, end};
    }
    stream->fill_to(at + unit_size(encoding));
  }
  return {stream->unread().size(), stream->unread().size()};
}

// The next character, and how many bytes it takes.
std::pair<Str*, size_t> peek_character(const Handle* handle, Stream* stream, Encoding encoding) {
  stream->fill_to(encoding == Encoding::Gb18030 ? 2 : unit_size(encoding));
  const size_t size = character_size(stream->unread(), encoding);
  stream->fill_to(size);
  return {decode_unread(handle, stream, encoding, size), size};
}

}  // namespace

Str* read_line(Handle* handle) {
  Stream* stream = text_stream(handle, "get");
  const Encoding encoding = begin_reading(handle, stream);
  if (!stream->fill_to(1)) return nullptr;
  const bool is_usual = handle->separators.get() == Value::small_int(0) && unit_size(encoding) == 1;
  const LineEnd end = is_usual
                          ? find_newline(stream)
                          : find_separator(stream, encoded_separators(handle->separators.get(), encoding), encoding);
  if (is_usual && handle->keeps_endings == 0 && is_ascii(stream->unread().substr(0, end.text))) [[likely]] {
    return make_narrow_str(stream->take(end.whole).substr(0, end.text));
  }
  Str* line = decode_unread(handle, stream, encoding, handle->keeps_endings != 0 ? end.whole : end.text);
  stream->take(end.whole);
  return with_plain_newlines(line);
}

Str* read_characters(Handle* handle, int64_t count, std::string_view action) {
  Stream* stream = text_stream(handle, action);
  const Encoding encoding = begin_reading(handle, stream);
  // An ASCII character that is followed by another is a whole grapheme, unless the two are "\r\n".
  if (const std::string_view next = stream->unread().substr(0, 2);
      count == 1 && next.size() == 2 && next[0] != '\r' && unit_size(encoding) == 1 && is_ascii(next)) {
    return make_narrow_str(stream->take(1));
  }
  Str* text = make_str("");
  while (count > 0 && stream->fill_to(1)) {
    const auto [character, size] = peek_character(handle, stream, encoding);
    Str* longer = str_append(text, character);
    if (std::cmp_greater(longer->size(), count)) break;
    text = longer;
    stream->take(size);
    // Nothing combines with a newline, so a terminal is not asked for another line.
    if (std::cmp_equal(text->size(), count) && is_newline(text->at(count - 1)) && text->at(count - 1) != '\r') break;
  }
  return with_plain_newlines(text);
}

Str* read_rest(Handle* handle) {
  Stream* stream = text_stream(handle, "slurp");
  stream->fill_all();
  const Encoding encoding = begin_reading(handle, stream);
  Str* text = decode_unread(handle, stream, encoding, kNotFound);
  stream->take(kNotFound);
  return with_plain_newlines(text);
}

void write_text(Handle* handle, std::span<const Value> parts, std::string_view action) {
  Stream* stream = text_stream(handle, action);
  // Kept between calls to save an allocation; a user's WRITE gets a copy before it runs.
  static std::string bytes;
  constexpr size_t kMaxKeptBytes = 1 << 16;
  bytes.clear();
  for (const Value part : parts) encode(bytes, part.as<Str>(), handle->encoding(), {handle->replacement.get()});
  stream->write(bytes);
  if (bytes.capacity() > kMaxKeptBytes) std::string().swap(bytes);
}

}  // namespace katachi
