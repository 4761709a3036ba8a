// Signature, as introspection sees it.
// Roast: S06-signature/introspection.t, S03-smartmatch/capture-signature.t, signature-signature.t
#include <algorithm>
#include <cmath>

#include "runtime/core/any/compare.h"
#include "runtime/core/list/operands.h"
#include "runtime/meta/meta_objects.h"
#include "runtime/meta/notes.h"

namespace katachi {
namespace {

struct SignatureObject : Object {
  const Signature* subject;
  Field<Code> code;  // null for a sub-signature
};

List* parameters(SignatureObject* self) {
  List* list =
      list_of(self->subject->parameters, [](const Parameter& parameter) { return meta_object_of(&parameter); });
  static const Parameter* const implicit_named = [] {
    auto* signature =
        new Signature{.parameters = {{.name = "%_"_sym, .sigil = '%', .kind = ParameterKind::SlurpyNamed}}};
    signature->finish(CoreType::Mu);
    return signature->parameters.data();
  }();
  if (self->subject->ignores_extra_named) append_element(list, meta_object_of(implicit_named));
  return list;
}

int64_t arity(SignatureObject* self) { return self->subject->min_positional; }

Value count(SignatureObject* self) {
  const uint32_t most = self->subject->max_positional;
  return most == Signature::kUnbounded ? make_num(HUGE_VAL) : make_int(most);
}

Value result_of(const Signature* signature) {
  const Value constant = notes_of(signature).constant_result;
  return signature->returns ? signature->returns->object : constant.is_hole() ? type_object(CoreType::Mu) : constant;
}

Value returns(SignatureObject* self) { return result_of(self->subject); }
std::string gist(SignatureObject* self) { return self->subject->text(); }
std::string source_text(SignatureObject* self) { return gist(self).insert(0, 1, ':'); }

bool covers(const Signature& wide, const Signature& narrow);

bool takes_positionals(const Parameter& parameter) {
  return parameter.kind != ParameterKind::Named && parameter.kind != ParameterKind::SlurpyNamed;
}

// Whether `wide` takes every argument that `narrow` does.
bool covers(const Parameter& wide, const Parameter& narrow) {
  if (!is_subtype(narrow.nominal, wide.nominal) || (narrow.is_optional && !wide.is_optional)) return false;
  if (wide.definedness != Definedness::Any && wide.definedness != narrow.definedness) return false;
  if (wide.refinement != nullptr && wide.refinement != narrow.refinement) return false;
  if (wide.passing == Passing::Rw && narrow.passing != Passing::Rw) return false;
  // Two `where` clauses cannot be compared, and two literals can.
  if (!wide.constraint_text.empty() &&
      (wide.constraint_text.starts_with("where") || wide.constraint_text != narrow.constraint_text))
    return false;
  const auto inner = [](const Signature* a, const Signature* b) {
    return a == nullptr || (b != nullptr && covers(*a, *b));
  };
  return inner(wide.sub_signature, narrow.sub_signature) &&
         inner(notes_of(&wide).callable_signature, notes_of(&narrow).callable_signature);
}

bool takes_any_named(const Signature& signature) {
  return signature.ignores_extra_named || std::ranges::any_of(signature.parameters, [](const Parameter& p) {
           return p.kind >= ParameterKind::SlurpyNamed;
         });
}

bool covers_named(const Signature& wide, const Signature& narrow) {
  const auto counterpart = [](const Signature& signature, const Parameter& named) {
    const auto found = std::ranges::find_if(signature.parameters, [&](const Parameter& other) {
      return std::ranges::find_first_of(other.names, named.names) != other.names.end();
    });
    return found == signature.parameters.end() ? nullptr : &*found;
  };
  for (const Parameter& parameter : narrow.parameters) {
    if (parameter.kind != ParameterKind::Named) continue;
    const Parameter* other = counterpart(wide, parameter);
    if (other ? !covers(*other, parameter) : !takes_any_named(wide)) return false;
  }
  const auto is_unmet = [&](const Parameter& parameter) {
    return parameter.kind == ParameterKind::Named && !parameter.is_optional && !counterpart(narrow, parameter);
  };
  return std::ranges::none_of(wide.parameters, is_unmet) && (takes_any_named(wide) || !takes_any_named(narrow));
}

bool covers(const Signature& wide, const Signature& narrow) {
  if (wide.min_positional > narrow.min_positional || wide.max_positional < narrow.max_positional) return false;
  auto other = narrow.parameters.begin();
  for (const Parameter& parameter : wide.parameters) {
    if (!parameter.is_positional()) continue;
    other = std::find_if(other, narrow.parameters.end(), takes_positionals);
    if (other == narrow.parameters.end() || !other->is_positional()) break;
    if (!covers(parameter, *other++)) return false;
  }
  return covers_named(wide, narrow) && result_of(&wide).is(result_of(&narrow));
}

bool accepts_signature(SignatureObject* self, SignatureObject* topic) {
  return covers(*self->subject, *topic->subject);
}

bool accepts_capture(SignatureObject* self, Capture* topic) {
  return self->code ? can_bind(self->code.get(), topic->arguments()) : can_bind(*self->subject, topic->arguments());
}

bool accepts_value(SignatureObject* self, Value topic) {
  auto* capture = try_as<Capture>(decont(call(core_sub("CAPTURE_IF_POSSIBLE"), {topic})));
  return capture != nullptr && accepts_capture(self, capture);
}

bool are_equivalent(SignatureObject* a, SignatureObject* b) {
  return a->subject == b->subject || (accepts_signature(a, b) && accepts_signature(b, a));
}

constexpr Row kMethods[] = {
    {"params", "(Signature:D:)", native<parameters>},
    {"arity", "(Signature:D:)", native<arity>},
    {"count", "(Signature:D:)", native<count>},
    {"returns", "(Signature:D:)", native<returns>},
    {"gist", "(Signature:D:)", native<gist>},
    {"Str", "(Signature:D:)", native<gist>},
    {"raku", "(Signature:D:)", native<source_text>},
    {"ACCEPTS", "(Signature:D: Signature:D $topic)", native<accepts_signature>},
    {"ACCEPTS", "(Signature:D: Capture:D $topic)", native<accepts_capture>},
    {"ACCEPTS", "(Signature:D: Any $topic)", native<accepts_value>},
};
const MethodTable kMethodTable{CoreType::Signature, kMethods};

constexpr Row kSubs[] = {{"infix:<eqv>", "(Signature:D $a, Signature:D $b)", native<are_equivalent>}};
const SubTable kSubTable{kSubs};

}  // namespace

Value meta_object_of(const Signature* signature, Code* code) {
  auto* object = make<SignatureObject>(CoreType::Signature);
  object->subject = signature;
  object->code.set(object, code);
  return object;
}

bool can_bind(const Signature& signature, Arguments arguments) {
  if (std::ranges::any_of(signature.parameters, &Parameter::has_constraint)) {
    throw_not_implemented("Testing arguments against the constraints of a signature that has no code of its own");
  }
  std::vector<Value> unused(signature.parameters.size());
  return bind_arguments(signature, arguments, 0, unused.data());
}

bool can_bind(Code* code, Arguments arguments) {
  const Signature& signature = *code->info->signature;
  if (code->info->syntax == nullptr || std::ranges::none_of(signature.parameters, &Parameter::has_constraint))
    return can_bind(signature, arguments);
  return or_throw(code->enter(arguments.values, arguments.shape, kOnTrial | kBindOnly)) != Value::rejected();
}

}  // namespace katachi
