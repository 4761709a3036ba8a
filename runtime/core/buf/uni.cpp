// Uni and the normal forms: text as code points.
// Roast: S15-string-types/, S15-normalization/
#include "runtime/control/errors.h"
#include "runtime/core/buf/blob_methods.h"
#include "runtime/core/list/seq.h"
#include "runtime/core/str/encoding.h"
#include "runtime/core/str/text_parameter.h"
#include "runtime/dispatch/call.h"

namespace katachi {
namespace {

using enum NormalForm;

Type* type_of_form(NormalForm form) {
  static std::array<Type*, 4> known;
  Type*& type = known[static_cast<size_t>(form)];
  if (type == nullptr) {
    type = new_type(intern(std::array{"NFC", "NFD", "NFKC", "NFKD"}[static_cast<size_t>(form)]), TypeKind::Class);
    type->parents = {core_type(CoreType::Uni)};
    compose_class(type);
  }
  return type;
}

CodePoints code_points_in(Value self) {
  const auto* codes = try_as<Blob>(self);
  if (codes == nullptr) return code_points_of(as_text(self));
  CodePoints code_points;
  for (int64_t i = 0; i < codes->size; ++i) code_points += to_code_point(codes->get(i));
  return code_points;
}

Blob* make_uni(Type* type, const CodePoints& code_points) {
  return make_blob(type, {reinterpret_cast<const char*>(code_points.data()), code_points.size() * sizeof(char32_t)});
}

Blob* construct(Value type, Arguments arguments) {
  if (type_of(type)->core == CoreType::None && type_of(type)->name->text.starts_with("NF")) {
    throw_message(fmt::format("Cannot create a {} directly", type_of(type)->name->text));
  }
  return blob_of(type, arguments.positional().subspan(1), "initializing element");
}

template <NormalForm kForm>
Blob* normalised(Value self) {
  return make_uni(type_of_form(kForm), in_normal_form(code_points_in(self), kForm));
}

Blob* as_uni(Value self) { return make_uni(core_type(CoreType::Uni), code_points_in(self)); }
Str* as_str(Value self) { return make_str(code_points_in(self)); }
int64_t codes(Blob* self) { return self->size; }
bool accepts(Blob* self, Value topic) {
  return repr_of(topic) == Repr::Blob && compare_blobs(self, topic.as<Blob>()) == 0;
}

std::string listed(Blob* self, std::string_view prefix, std::string_view separator) {
  std::string text;
  for (int64_t i = 0; i < self->size; ++i) {
    text += fmt::format("{}{}{:04x}", i == 0 ? "" : separator, prefix, low_bits(self->get(i)));
  }
  return text;
}

std::string gist(Blob* self) { return type_of(self)->name->text + ":0x<" + listed(self, "", " ") + ">"; }

std::string as_source(Blob* self) {
  return "Uni.new(" + listed(self, "0x", ", ") + ")" +
         (has_core_shape(self, CoreType::Uni) ? "" : "." + type_of(self)->name->text);
}

constexpr Row kForms[] = {
    {"NFC", "(Any:D:)", native<normalised<Nfc>>},
    {"NFD", "(Any:D:)", native<normalised<Nfd>>},
    {"NFKC", "(Any:D:)", native<normalised<Nfkc>>},
    {"NFKD", "(Any:D:)", native<normalised<Nfkd>>},
};
const MethodTable kFormTables[] = {{CoreType::Cool, kForms}, {CoreType::Uni, kForms}};

constexpr Row kMethods[] = {
    {"new", "(Uni: |)", native<construct>},
    {"Uni", "(Uni:D:)", native<as_uni>},
    {"Str", "(Uni:D:)", native<as_str>},
    {"codes", "(Uni:D:)", native<codes>},
    {"gist", "(Uni:D:)", native<gist>},
    {"raku", "(Uni:D:)", native<as_source>},
    {"ACCEPTS", "(Uni:D: $topic)", native<accepts>},
};
const MethodTable kMethodTable{CoreType::Uni, kMethods};

constexpr TermRow kTerms[] = {
    {"NFC", [] { return type_of_form(Nfc)->object; }},
    {"NFD", [] { return type_of_form(Nfd)->object; }},
    {"NFKC", [] { return type_of_form(Nfkc)->object; }},
    {"NFKD", [] { return type_of_form(Nfkd)->object; }},
};
const TermTable kTermTable{kTerms};

}  // namespace
}  // namespace katachi
