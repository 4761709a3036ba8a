// Signature and Parameter, as introspection sees them. Roast: S06-signature/introspection.t
#include <cmath>

#include "runtime/core/list/operands.h"
#include "runtime/meta/meta_objects.h"

namespace katachi {
namespace {

using SignatureObject = MetaObject<const Signature>;
using ParameterObject = MetaObject<const Parameter>;

// One object for each, so that a trait's mixin is there when it is asked for again.
template <class T>
Value object_for(CoreType type, const T* subject) {
  static std::unordered_map<const T*, Value> known;
  const auto found = known.find(subject);
  if (found != known.end()) return found->second;
  return known[subject] = heap::pin(MetaObject<const T>::of(type, subject));
}

List* parameters(SignatureObject* self) {
  return list_of(self->subject->parameters, [](const Parameter& p) { return object_for(CoreType::Parameter, &p); });
}

int64_t arity(SignatureObject* self) { return self->subject->min_positional; }

Value count(SignatureObject* self) {
  const uint32_t most = self->subject->max_positional;
  return most == Signature::kUnbounded ? make_num(HUGE_VAL) : make_int(most);
}

Value returns(SignatureObject* self) {
  return self->subject->returns ? self->subject->returns->object : type_object(CoreType::Mu);
}

std::string gist(SignatureObject* self) { return self->subject->text(); }
std::string source_text(SignatureObject* self) { return ":" + gist(self); }

bool accepts(SignatureObject* self, Value topic) {
  if (is_a(topic, CoreType::Signature)) throw_not_implemented("Smartmatching one Signature against another");
  const auto* capture = try_as<Capture>(topic);
  if (capture == nullptr) capture = decont(call_method("Capture"_sym, {topic})).as<Capture>();
  return can_bind(*self->subject, capture->arguments());
}

constexpr Row kSignatureMethods[] = {
    {"params", "(Signature:D:)", native<parameters>}, {"arity", "(Signature:D:)", native<arity>},
    {"count", "(Signature:D:)", native<count>},       {"returns", "(Signature:D:)", native<returns>},
    {"gist", "(Signature:D:)", native<gist>},         {"Str", "(Signature:D:)", native<gist>},
    {"raku", "(Signature:D:)", native<source_text>},  {"ACCEPTS", "(Signature:D: Mu $topic)", native<accepts>},
};
const MethodTable kSignatureTable{CoreType::Signature, kSignatureMethods};

std::string name(ParameterObject* self) { return self->subject->name ? self->subject->name->text : ""; }
std::string sigil(ParameterObject* self) {
  return {self->subject->kind == ParameterKind::Capture ? '|' : self->subject->sigil};
}
std::string usage_name(ParameterObject* self) {
  const std::string text = name(self);
  return text.substr(std::min(text.size(), text.find_first_not_of("$@%&*!.")));
}
Value type(ParameterObject* self) { return self->subject->nominal->object; }
std::string text(ParameterObject* self) { return parameter_text(*self->subject); }

std::string modifier(ParameterObject* self) {
  const Definedness definedness = self->subject->definedness;
  return definedness == Definedness::Any ? "" : definedness == Definedness::Defined ? ":D" : ":U";
}

List* named_names(ParameterObject* self) {
  return list_of(self->subject->names, [](const Symbol* symbol) { return symbol->str; });
}

Value sub_signature(ParameterObject* self) {
  const Signature* inner = self->subject->sub_signature;
  return inner ? meta_object_of(inner) : type_object(CoreType::Signature);
}

template <ParameterKind... kKinds>
bool has_kind(ParameterObject* self) {
  return ((self->subject->kind == kKinds) || ...);
}
template <Passing kPassing>
bool is_passed(ParameterObject* self) {
  return self->subject->passing == kPassing;
}
bool is_optional(ParameterObject* self) { return self->subject->is_optional; }
bool is_invocant(ParameterObject* self) { return self->subject->is_invocant; }

using Kind = ParameterKind;
constexpr Row kParameterMethods[] = {
    {"name", "(Parameter:D:)", native<name>},
    {"usage-name", "(Parameter:D:)", native<usage_name>},
    {"sigil", "(Parameter:D:)", native<sigil>},
    {"type", "(Parameter:D:)", native<type>},
    {"modifier", "(Parameter:D:)", native<modifier>},
    {"gist", "(Parameter:D:)", native<text>},
    {"raku", "(Parameter:D:)", native<text>},
    {"named_names", "(Parameter:D:)", native<named_names>},
    {"sub_signature", "(Parameter:D:)", native<sub_signature>},
    {"positional", "(Parameter:D:)", native<has_kind<Kind::Positional>>},
    {"named", "(Parameter:D:)", native<has_kind<Kind::Named, Kind::SlurpyNamed>>},
    {"capture", "(Parameter:D:)", native<has_kind<Kind::Capture>>},
    {"slurpy", "(Parameter:D:)",
     native<has_kind<Kind::Slurpy, Kind::SlurpyUnflat, Kind::SlurpySingle, Kind::SlurpyNamed>>},
    {"optional", "(Parameter:D:)", native<is_optional>},
    {"invocant", "(Parameter:D:)", native<is_invocant>},
    {"readonly", "(Parameter:D:)", native<is_passed<Passing::ReadOnly>>},
    {"copy", "(Parameter:D:)", native<is_passed<Passing::Copy>>},
    {"rw", "(Parameter:D:)", native<is_passed<Passing::Rw>>},
    {"raw", "(Parameter:D:)", native<is_passed<Passing::Raw>>},
};
const MethodTable kParameterTable{CoreType::Parameter, kParameterMethods};

}  // namespace

Value meta_object_of(const Signature* signature) { return object_for(CoreType::Signature, signature); }

bool can_bind(const Signature& signature, Arguments arguments) {
  std::vector<Value> unused(signature.parameters.size());
  if (!bind_arguments(signature, arguments, 0, unused.data())) return false;
  for (const Parameter& parameter : signature.parameters) {
    // Those are checked by the routine's own code, which cannot be run on its own.
    if (parameter.has_constraint) throw_not_implemented("Testing arguments against a signature with constraints");
  }
  return true;
}

}  // namespace katachi
