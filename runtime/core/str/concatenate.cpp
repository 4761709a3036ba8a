// Joining strings. The result is sized once, and renormalised only if graphemes combine at a seam.
#include <charconv>

#include "runtime/core/any/coerce.h"
#include "runtime/core/any/junction.h"
#include "runtime/core/num/format.h"
#include "runtime/core/str/builder.h"
#include "runtime/core/str/grapheme.h"
#include "runtime/core/str/storage.h"
#include "runtime/dispatch/call.h"
#include "runtime/object/type.h"
#include "runtime/support/stats.h"

namespace katachi {
namespace {

// A Str, or a small Int, whose digits are written straight into the result.
bool is_piece(Value value) { return value.is_small_int() || has_core_shape(value, CoreType::Str); }
Str* text_of(Value piece) { return piece.is_small_int() ? number_to_str(piece) : piece.as<Str>(); }

// What the first pass over the pieces learns.
struct Measure {
  size_t length = 0;
  bool is_wide = false;
  bool needs_normalising = false;
  Grapheme last = 0;

  void add(Value piece) {
    if (piece.is_small_int()) return add('0', '0', decimal_length(piece.as_small_int()));
    const Str* text = piece.as<Str>();
    if (text->size() == 0) return;
    add(text->at(0), text->at(text->size() - 1), text->size());
    is_wide |= text->is_wide;
  }

  void add(Grapheme first, Grapheme final, size_t count) {
    needs_normalising |= combine(last, first);
    last = final;
    length += count;
  }
};

// The separator may be null.
Str* join_pieces(const Str* separator, std::span<const Value> pieces) {
  if (pieces.size() == 1) return text_of(pieces[0]);
  if (separator != nullptr && separator->size() == 0) separator = nullptr;
  const auto for_each_piece = [&](auto visit) {
    for (size_t i = 0; i < pieces.size(); ++i) {
      if (i != 0 && separator != nullptr) visit(separator);
      visit(pieces[i]);
    }
  };
  Measure measure;
  for_each_piece([&](Value piece) { measure.add(piece); });
  if (measure.needs_normalising) [[unlikely]] {
    StrBuilder builder;
    for_each_piece([&](Value piece) { builder.append(text_of(piece)); });
    return builder.finish();
  }
  Str* result = allocate_str(measure.length, measure.is_wide);
  char* narrow = narrow_bytes(result);
  size_t position = 0;
  for_each_piece([&](Value piece) {
    if (piece.is_small_int() && !measure.is_wide) {
      position = std::to_chars(narrow + position, narrow + measure.length, piece.as_small_int()).ptr - narrow;
    } else if (const Str* text = text_of(piece); text->size() != 0) {
      copy_graphemes(result, position, text);
      position += text->size();
    }
  });
  return result;
}

// Null for a short string.
TextBuffer* buffer_of(const Str* text) {
  return has_core_shape(text->storage.get(), CoreType::ByteBuffer) ? text->storage.get().as<TextBuffer>() : nullptr;
}

bool ends_its_buffer(const Str* text) {
  return buffer_of(text) != nullptr &&
         static_cast<const char*>(text->data) + bytes_for(text->size(), text->is_wide) == buffer_of(text)->end;
}

bool begins_its_buffer(const Str* text) { return buffer_of(text) != nullptr && text->data == buffer_of(text)->begin; }

// Each adds to `text` within its own buffer, or returns null if there is no room.
Str* grow_at_end(const Str* text, const Str* added) {
  const size_t bytes = bytes_for(added->size(), text->is_wide);
  if (added->is_wide > text->is_wide || buffer_of(text)->room_after() < bytes) return nullptr;
  buffer_of(text)->end += bytes;
  Str* result = view_of(text, 0, text->size() + added->size());
  copy_graphemes(result, text->size(), added);
  return result;
}

Str* grow_at_start(const Str* text, const Str* added) {
  const size_t bytes = bytes_for(added->size(), text->is_wide);
  if (added->is_wide > text->is_wide || buffer_of(text)->room_before() < bytes) return nullptr;
  Str* result = view_of(text, 0, text->size() + added->size());
  result->data = buffer_of(text)->begin -= bytes;
  copy_graphemes(result, 0, added);
  return result;
}

Str* coerce_to_str(Value value) {
  if (!has_core_shape(value, CoreType::Str)) ++stats.string_coercions;
  return to_str(value);
}

Str* join_values(const Str* separator, std::span<const Value> parts, Str* (*stringify)(Value)) {
  size_t ready = 0;
  while (ready < parts.size() && is_piece(parts[ready])) ++ready;
  if (ready == parts.size()) return join_pieces(separator, parts);
  // A copy, since a .Str method may change the list that the parts are in.
  ValueList texts;
  texts.append(parts);
  for (size_t i = ready; i < texts.size(); ++i) {
    const Value part = texts[i].is_hole() ? any() : fetch(texts[i]);
    texts.set(i, is_piece(part) ? part : stringify(part));
  }
  return join_pieces(separator, texts);
}

}  // namespace

Str* to_stringy(Value value) {
  if (has_core_shape(value, CoreType::Str)) [[likely]] {
    return value.as<Str>();
  }
  if (value.is_small_int()) return coerce_to_str(value);
  const bool is_custom = type_of(value)->core == CoreType::None && has_own_method(value, "Stringy"_sym);
  return coerce_to_str(is_custom ? call_method("Stringy"_sym, {value}) : value);
}

Str* join_strings(Str* separator, std::span<const Value> parts) { return join_values(separator, parts, coerce_to_str); }

Str* concatenate(std::span<const Value> parts) { return join_values(nullptr, parts, to_stringy); }

Value interpolate_values(std::span<const Value> parts) {
  for (size_t i = 0; i < parts.size(); ++i) {
    if (!has_flag(parts[i], kNotAny) || repr_of(parts[i]) != Repr::Junction) continue;
    ValueList threaded;
    threaded.append(parts);
    return map_junction(parts[i].as<Junction>(), [&](Value value) {
      threaded.set(i, value);
      return interpolate_values(threaded);
    });
  }
  return concatenate(parts);
}

Str* str_append(Str* left, Str* right) {
  if (left->size() == 0 || right->size() == 0) return plain_str(left->size() == 0 ? right : left);
  if (const size_t last = left->size() - 1; combine(left->at(last), right->at(0))) [[unlikely]] {
    Str* seam = join_pieces(nullptr, std::array<Value, 2>{substring(left, last, 1), right});
    return str_append(substring(left, 0, last), seam);
  }
  const size_t length = left->size() + right->size();
  // A string that outgrows its buffer at one end is likely to go on growing, mostly at that end.
  Spare spare;
  if (length > kMaxInlineTextBytes && length <= kMaxStrLength) {
    if (left->size() > right->size() && ends_its_buffer(left)) {
      if (Str* grown = grow_at_end(left, right)) return grown;
      spare = {length / 16, length / 2};
    } else if (left->size() < right->size() && begins_its_buffer(right)) {
      if (Str* grown = grow_at_start(right, left)) return grown;
      spare = {length / 2, length / 16};
    }
  }
  Str* result = allocate_str(length, left->is_wide || right->is_wide, spare);
  copy_graphemes(result, 0, left);
  copy_graphemes(result, left->size(), right);
  return result;
}

}  // namespace katachi
