// Parameter, as traits and introspection see it. Roast: S06-signature/introspection.t
#include <ranges>

#include "runtime/core/list/operands.h"
#include "runtime/meta/meta_objects.h"
#include "runtime/meta/notes.h"

namespace katachi {
namespace {

using Self = MetaObject<const Parameter>;
using Kind = ParameterKind;

std::string name(Self* self) { return self->subject->name ? self->subject->name->text : ""; }
std::string sigil(Self* self) { return {self->subject->kind == Kind::Capture ? '|' : self->subject->sigil}; }

std::string usage_name(Self* self) {
  const std::string text = name(self);
  return text.substr(std::min(text.size(), text.find_first_not_of("$@%&*!.")));
}

std::string twigil(Self* self) {
  const std::string text = name(self);
  return text.size() > 2 && std::string_view("*!.").find(text[1]) != kNotFound ? text.substr(1, 1) : "";
}

std::string_view prefix(Self* self) {
  return self->subject->kind == Kind::Capture ? "" : parameter_prefix(self->subject->kind);
}

std::string_view suffix(Self* self) {
  const Parameter& parameter = *self->subject;
  if (parameter.kind == Kind::Named) return parameter.is_optional ? "" : "!";
  return parameter.is_optional && !notes_of(&parameter).default_code ? "?" : "";
}

Value nominal(Self* self) { return self->subject->nominal->object; }

Value type(Self* self) {
  const Parameter& parameter = *self->subject;
  const bool is_as_written = parameter.coerce_to != nullptr || parameter.native != NativeKind::None;
  return is_as_written ? parameter.declared_type->object : nominal(self);
}

Value coerce_type(Self* self) {
  return self->subject->coerce_to ? self->subject->coerce_to->object : type_object(CoreType::Mu);
}

std::string text(Self* self) { return parameter_text(*self->subject); }

std::string modifier(Self* self) {
  const Definedness definedness = self->subject->definedness;
  return definedness == Definedness::Any ? "" : definedness == Definedness::Defined ? ":D" : ":U";
}

List* named_names(Self* self) {
  return list_of(std::views::reverse(self->subject->names), [](const Symbol* symbol) { return symbol->str; });
}

Value signature_or_type(const Signature* signature) {
  return signature ? meta_object_of(signature, nullptr) : type_object(CoreType::Signature);
}
Value sub_signature(Self* self) { return signature_or_type(self->subject->sub_signature); }
Value callable_signature(Self* self) { return signature_or_type(notes_of(self->subject).callable_signature); }

Value default_code(Self* self) {
  const Deferred& code = notes_of(self->subject).default_code;
  return code ? code() : type_object(CoreType::Code);
}

List* constraint_list(Self* self) {
  List* list = make_list({});
  if (self->subject->refinement != nullptr) append_element(list, self->subject->refinement->object);
  for (const Deferred& constraint : notes_of(self->subject).constraints) append_element(list, constraint());
  return list;
}

Value constraints(Self* self) { return call_method("all"_sym, {constraint_list(self)}); }

List* type_captures(Self* self) {
  const Symbol* capture = notes_of(self->subject).type_capture;
  return capture ? make_list(std::array<Value, 1>{capture->str}) : make_list({});
}

template <Kind... kKinds>
bool has_kind(Self* self) {
  return ((self->subject->kind == kKinds) || ...);
}
template <Passing kPassing>
bool is_passed(Self* self) {
  return self->subject->passing == kPassing;
}
template <bool Parameter::* kFlag>
bool flag(Self* self) {
  return self->subject->*kFlag;
}

constexpr Row kMethods[] = {
    {"name", "(Parameter:D:)", native<name>},
    {"usage-name", "(Parameter:D:)", native<usage_name>},
    {"sigil", "(Parameter:D:)", native<sigil>},
    {"twigil", "(Parameter:D:)", native<twigil>},
    {"prefix", "(Parameter:D:)", native<prefix>},
    {"suffix", "(Parameter:D:)", native<suffix>},
    {"type", "(Parameter:D:)", native<type>},
    {"nominal_type", "(Parameter:D:)", native<nominal>},
    {"coerce_type", "(Parameter:D:)", native<coerce_type>},
    {"modifier", "(Parameter:D:)", native<modifier>},
    {"gist", "(Parameter:D:)", native<text>},
    {"raku", "(Parameter:D:)", native<text>},
    {"named_names", "(Parameter:D:)", native<named_names>},
    {"sub_signature", "(Parameter:D:)", native<sub_signature>},
    {"signature_constraint", "(Parameter:D:)", native<callable_signature>},
    {"default", "(Parameter:D:)", native<default_code>},
    {"constraint_list", "(Parameter:D:)", native<constraint_list>},
    {"constraints", "(Parameter:D:)", native<constraints>},
    {"type_captures", "(Parameter:D:)", native<type_captures>},
    {"positional", "(Parameter:D:)", native<has_kind<Kind::Positional>>},
    {"named", "(Parameter:D:)", native<has_kind<Kind::Named, Kind::SlurpyNamed>>},
    {"capture", "(Parameter:D:)", native<has_kind<Kind::Capture>>},
    {"onearg", "(Parameter:D:)", native<has_kind<Kind::SlurpySingle>>},
    {"slurpy", "(Parameter:D:)",
     native<has_kind<Kind::Slurpy, Kind::SlurpyUnflat, Kind::SlurpySingle, Kind::SlurpyNamed>>},
    {"optional", "(Parameter:D:)", native<flag<&Parameter::is_optional>>},
    {"invocant", "(Parameter:D:)", native<flag<&Parameter::is_invocant>>},
    {"multi-invocant", "(Parameter:D:)", native<flag<&Parameter::decides_dispatch>>},
    {"readonly", "(Parameter:D:)", native<is_passed<Passing::ReadOnly>>},
    {"copy", "(Parameter:D:)", native<is_passed<Passing::Copy>>},
    {"rw", "(Parameter:D:)", native<is_passed<Passing::Rw>>},
    {"raw", "(Parameter:D:)", native<is_passed<Passing::Raw>>},
};
const MethodTable kMethodTable{CoreType::Parameter, kMethods};

}  // namespace

// One object for each, so that a trait's mixin is there when it is asked for again.
Value meta_object_of(const Parameter* parameter) {
  static std::unordered_map<const Parameter*, Value> known;
  const auto found = known.find(parameter);
  if (found != known.end()) return found->second;
  return known[parameter] = heap::pin(Self::of(CoreType::Parameter, parameter));
}

}  // namespace katachi
