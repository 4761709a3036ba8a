// The notes, and .WHY. Roast: S26-documentation/why-leading.t, why-trailing.t
#include "runtime/meta/notes.h"

#include "runtime/dispatch/call.h"
#include "runtime/dispatch/native.h"
#include "runtime/meta/meta_objects.h"
#include "runtime/meta/roles.h"

namespace katachi {
namespace {

template <class Notes>
Notes& notes_for(const void* subject) {
  static std::unordered_map<const void*, Notes> notes;
  return notes[subject];
}

Documentation*& documentation_of(Value subject) {
  if (is_type_object(subject)) return notes_of(type_of(subject)).documentation;
  if (const auto* code = try_as<Code>(subject)) return notes_of(code->info).documentation;
  if (is_a(subject, CoreType::Attribute)) return notes_of(subject.as<MetaObject<Attribute>>()->subject).documentation;
  if (is_a(subject, CoreType::Parameter)) return notes_of(subject.as<MetaObject<Parameter>>()->subject).documentation;
  return notes_of(type_of(subject)).documentation;
}

Value why(Value self) { return documentation_object(documentation_of(self), self); }

void set_why(Value self, Value object) { documentation_of(self) = new Documentation{.object = heap::pin(object)}; }

constexpr Row kMethods[] = {{"WHY", "(Mu:)", native<why>}, {"set_why", "(Mu: $why)", native<set_why>}};
const MethodTable kMethodTable{CoreType::Mu, kMethods};

}  // namespace

RoutineNotes& notes_of(const CodeInfo* code) { return notes_for<RoutineNotes>(code); }
ParameterNotes& notes_of(const Parameter* parameter) { return notes_for<ParameterNotes>(parameter); }
TypeNotes& notes_of(const Type* type) { return notes_for<TypeNotes>(type); }
AttributeNotes& notes_of(const Attribute* attribute) { return notes_for<AttributeNotes>(attribute); }
SignatureNotes& notes_of(const Signature* signature) { return notes_for<SignatureNotes>(signature); }

Value documentation_object(Documentation* documentation, Value subject) {
  if (documentation == nullptr) return nil();
  if (!documentation->object.is_hole()) return documentation->object;
  if (documentation->leading.empty() && documentation->trailing.empty()) return nil();
  ArgumentBuilder builder;
  builder.add(find_core_symbol("Pod::Block::Declarator"_sym).value_or(nil()));
  builder.add_named("WHEREFORE"_sym, subject);
  if (!documentation->leading.empty()) builder.add_named("leading"_sym, make_str(documentation->leading));
  if (!documentation->trailing.empty()) builder.add_named("trailing"_sym, make_str(documentation->trailing));
  return documentation->object = heap::pin(call_method("new"_sym, builder.finish()).bare());
}

}  // namespace katachi
