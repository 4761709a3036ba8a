// Str.encode and Blob.decode.
// Roast: S32-str/encode.t
#include "runtime/control/errors.h"
#include "runtime/core/buf/blob.h"
#include "runtime/core/str/codec.h"
#include "runtime/core/str/text_parameter.h"

namespace katachi {
namespace {

bool is_utf(const Blob* self) { return self->width() < 8 && is_subtype(type_of(self), utf_type(self->width())); }

Value encoding(Value self) {
  const Blob* model = make_blob(type_of(self));
  return is_utf(model) ? make_str(fmt::format("utf-{}", model->width() * 8)) : any();
}

Fallback fallback_from(std::optional<Value> replacement, bool is_strict, Encoding encoding) {
  if (!replacement || is_type_object(*replacement)) return {nullptr, is_strict};
  if (!has_core_shape(*replacement, CoreType::Bool)) return {to_str(*replacement), is_strict};
  const bool is_unicode = name_of(encoding).starts_with("utf");
  return {truthy(*replacement) ? make_str(is_unicode ? "\uFFFD" : "?") : nullptr, is_strict};
}

Str* decode_blob(Blob* self, std::optional<Value> name, std::optional<Value> replacement, bool is_strict) {
  const Encoding own = !is_utf(self) || self->width() == 1 ? Encoding::Utf8
                       : self->width() == 2                ? Encoding::Utf16
                                                           : Encoding::Utf32;
  const Encoding encoding = name && !is_type_object(*name) ? encoding_named(*name) : own;
  std::string_view bytes = self->bytes();
  if (encoding == Encoding::Utf8 && bytes.starts_with(kUtf8Mark)) bytes.remove_prefix(kUtf8Mark.size());
  return decode(bytes, encoding, fallback_from(replacement, is_strict, encoding));
}

Blob* encode_text(Text self, std::optional<Value> name, std::optional<Value> replacement, bool is_strict,
                  bool /*translates*/) {
  const Encoding encoding = name ? encoding_named(*name) : Encoding::Utf8;
  std::string bytes;
  encode(bytes, self, encoding, fallback_from(replacement, is_strict, encoding));
  const bool is_utf = encoding == Encoding::Utf8 || encoding == Encoding::Utf16 || encoding == Encoding::Utf32;
  return make_blob(is_utf ? utf_type(unit_size(encoding)) : blob8_type(), bytes);
}

Str* refuse_as_text(Blob* self, Callee callee) {
  throw_typed("X::Buf::AsStr", {{"object", self}, {"method", callee.code->info->name->str}});
}

Str* as_str(Blob* self, Callee callee) {
  return is_utf(self) ? decode_blob(self, std::nullopt, std::nullopt, false) : refuse_as_text(self, callee);
}

constexpr Row kMethods[] = {
    {"encoding", "(Blob:)", native<encoding>},
    {"decode", "(Blob:D: $encoding?, :$replacement, :$strict)", native<decode_blob>},
    {"Str", "(Blob:D:)", native<as_str>},
    {"Stringy", "(Blob:D:)", native<as_str>},
    {"chars", "(Blob:D:)", native<refuse_as_text>},
    {"codes", "(Blob:D:)", native<refuse_as_text>},
};
const MethodTable kMethodTable{CoreType::Blob, kMethods};

constexpr Row kCoolMethods[] = {
    {"encode", "(Cool: $encoding?, :$replacement, :$strict, :$translate-nl)", native<encode_text>}};
const MethodTable kCoolTable{CoreType::Cool, kCoolMethods};

}  // namespace
}  // namespace katachi
