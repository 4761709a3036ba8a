// Joining strings. The result is sized once, and renormalised only if graphemes combine at a seam.
#include "runtime/core/any/coerce.h"
#include "runtime/core/str/encoding.h"
#include "runtime/core/str/storage.h"
#include "runtime/dispatch/call.h"
#include "runtime/object/type.h"
#include "runtime/support/stats.h"

namespace katachi {
namespace {

// What the first pass over the pieces learns.
struct Measure {
  size_t length = 0;
  bool is_wide = false;
  bool needs_normalising = false;
  Grapheme last = 0;

  void add(const Str* piece) {
    if (piece->size() == 0) return;
    needs_normalising |= combine(last, piece->at(0));
    last = piece->at(piece->size() - 1);
    length += piece->size();
    is_wide |= piece->is_wide;
  }
};

// Every part is a Str. The separator may be null.
Str* join_pieces(const Str* separator, std::span<const Value> parts) {
  const auto for_each_piece = [&](auto visit) {
    for (size_t i = 0; i < parts.size(); ++i) {
      if (i != 0 && separator != nullptr) visit(separator);
      visit(parts[i].as<Str>());
    }
  };
  Measure measure;
  for_each_piece([&](const Str* piece) { measure.add(piece); });
  if (measure.needs_normalising) [[unlikely]] {
    CodePoints code_points;
    for_each_piece([&](const Str* piece) { code_points += code_points_of(piece); });
    return make_str(code_points);
  }
  Str* result = allocate_str(measure.length, measure.is_wide);
  size_t position = 0;
  for_each_piece([&](const Str* piece) {
    if (piece->size() != 0) copy_graphemes(result, position, piece);
    position += piece->size();
  });
  return result;
}

// The buffer whose used part ends where `text` does; or null.
TextBuffer* buffer_ending_with(const Str* text) {
  if (!has_core_shape(text->storage.get(), CoreType::ByteBuffer)) return nullptr;
  auto* buffer = text->storage.get().as<TextBuffer>();
  const char* end = static_cast<const char*>(text->data) + bytes_for(text->size(), text->is_wide);
  return end == buffer->bytes() + buffer->used ? buffer : nullptr;
}

Str* coerce_to_str(Value value) {
  if (!has_core_shape(value, CoreType::Str)) ++stats.string_coercions;
  return to_str(value);
}

Str* join_values(const Str* separator, std::span<const Value> parts, Str* (*stringify)(Value)) {
  size_t ready = 0;
  while (ready < parts.size() && has_core_shape(parts[ready], CoreType::Str)) ++ready;
  if (ready == parts.size()) return ready == 1 ? parts[0].as<Str>() : join_pieces(separator, parts);
  // A copy, since a .Str method may change the list that the parts are in.
  ValueList texts;
  texts.append(parts);
  for (size_t i = ready; i < texts.size(); ++i) texts.set(i, stringify(texts[i].is_hole() ? any() : fetch(texts[i])));
  return texts.size() == 1 ? texts[0].as<Str>() : join_pieces(separator, texts);
}

}  // namespace

Str* to_stringy(Value value) {
  if (has_core_shape(value, CoreType::Str)) [[likely]] {
    return value.as<Str>();
  }
  const bool is_custom = type_of(value)->core == CoreType::None && has_own_method(value, "Stringy"_sym);
  return coerce_to_str(is_custom ? call_method("Stringy"_sym, {value}) : value);
}

Str* join_strings(Str* separator, std::span<const Value> parts) { return join_values(separator, parts, coerce_to_str); }

Str* concatenate(std::span<const Value> parts) { return join_values(nullptr, parts, to_stringy); }

Str* str_append(Str* left, Str* right) {
  if (left->size() == 0 || right->size() == 0) return plain_str(left->size() == 0 ? right : left);
  if (combine(left->at(left->size() - 1), right->at(0))) [[unlikely]] {
    return join_pieces(nullptr, std::array<Value, 2>{left, right});
  }
  const size_t length = left->size() + right->size();
  const bool is_wide = left->is_wide || right->is_wide;
  const size_t added_bytes = bytes_for(right->size(), is_wide);
  TextBuffer* buffer = buffer_ending_with(left);
  Str* result = nullptr;
  if (buffer != nullptr && is_wide == left->is_wide && buffer->room() >= added_bytes && length <= kMaxStrLength) {
    buffer->used += added_bytes;
    result = view_of(left, 0, length);
  } else {
    result = allocate_str(length, is_wide, buffer != nullptr && left->size() > right->size() ? length / 2 : 0);
    copy_graphemes(result, 0, left);
  }
  copy_graphemes(result, left->size(), right);
  return result;
}

}  // namespace katachi
