// Attribute, as traits and introspection see it. Roast: S12-introspection/attributes.t
#include "runtime/core/list/operands.h"
#include "runtime/meta/meta_objects.h"
#include "runtime/object/attributes.h"

namespace katachi {
namespace {

using Self = MetaObject<Attribute>;

Value create(Value /*type*/, Str* name, Value type, Value package, bool has_accessor, std::optional<bool> is_built,
             bool is_rw) {
  Symbol* symbol = intern(name);
  const std::string& text = symbol->text;
  if (text.size() < 3 || std::string_view("$@%&").find(text[0]) == std::string_view::npos || text[1] != '!') {
    throw_message(fmt::format("An attribute's name needs a sigil and '!', as in '$!x'; got '{}'", text));
  }
  // The type of an @ or % attribute is that of the whole container.
  const bool is_aggregate = text[0] == '@' || text[0] == '%';
  Type* constraint = is_aggregate ? type_of(type)->parameter : type_of(type);
  return meta_object_of(new Attribute{.name = symbol,
                                      .package = type_of(package),
                                      .descriptor = new_descriptor(symbol, constraint),
                                      .has_accessor = has_accessor,
                                      .is_rw = is_rw,
                                      .is_built = is_built.value_or(has_accessor)});
}

Str* name(Self* self) { return self->subject->name->str; }
Value package(Self* self) { return self->subject->package->object; }

Value type(Self* self) {
  const Attribute* attribute = self->subject;
  Type* constraint = attribute->descriptor->type;
  if (attribute->sigil() == '$') return constraint ? constraint->object : type_object(CoreType::Mu);
  Type* role = core_type(attribute->sigil() == '@'   ? CoreType::Positional
                         : attribute->sigil() == '%' ? CoreType::Associative
                                                     : CoreType::Callable);
  return (constraint && attribute->is_aggregate() ? parameterised_type(role, constraint) : role)->object;
}

std::string gist(Self* self) { return type_of(type(self))->name->text + " " + self->subject->name->text; }

template <bool Attribute::* kFlag>
bool flag(Self* self) {
  return self->subject->*kFlag;
}
template <bool Attribute::* kFlag, bool kValue>
void set_flag(Self* self) {
  self->subject->*kFlag = kValue;
}
bool is_read_only(Self* self) { return !self->subject->is_rw; }
int64_t required(Self* self) { return self->subject->is_required ? 1 : 0; }

Value build(Self* self) {
  return self->subject->initialiser.is_hole() ? type_object(CoreType::Mu) : self->subject->initialiser;
}

void set_build(Self* self, Value initialiser) {
  if (!is_a(initialiser, CoreType::Code)) throw_not_implemented("Attribute.set_build with a value that is not code");
  self->subject->initialiser = heap::pin(initialiser);
}

void set_required(Self* self, bool is_required) { self->subject->is_required = is_required; }

Value get_value(Self* self, Value object, Want want) {
  const Slot& slot = find_slot(object, self->subject);
  return want == Want::Place ? attribute_place(object.as(), slot) : read_slot(object.as(), slot);
}

Value set_value(Self* self, Value object, Value value) {
  const Slot& slot = find_slot(object, self->subject);
  (self->subject->is_aggregate() ? bind_attribute : assign_attribute)(object.as(), slot, value);
  return value;
}

constexpr Row kMethods[] = {
    {"new", "(Attribute: Str:D :$name!, Mu :$type!, Mu :$package!, :$has_accessor, :$is_built, :$rw)", native<create>},
    {"name", "(Attribute:D:)", native<name>},
    {"Str", "(Attribute:D:)", native<name>},
    {"gist", "(Attribute:D:)", native<gist>},
    {"package", "(Attribute:D:)", native<package>},
    {"type", "(Attribute:D:)", native<type>},
    {"has_accessor", "(Attribute:D:)", native<flag<&Attribute::has_accessor>>},
    {"rw", "(Attribute:D:)", native<flag<&Attribute::is_rw>>},
    {"is_built", "(Attribute:D:)", native<flag<&Attribute::is_built>>},
    {"readonly", "(Attribute:D:)", native<is_read_only>},
    {"required", "(Attribute:D:)", native<required>},
    {"build", "(Attribute:D:)", native<build>},
    {"set_build", "(Attribute:D: Mu $code)", native<set_build>},
    {"set_required", "(Attribute:D: Mu $required)", native<set_required>},
    {"set_rw", "(Attribute:D:)", native<set_flag<&Attribute::is_rw, true>>},
    {"set_readonly", "(Attribute:D:)", native<set_flag<&Attribute::is_rw, false>>},
    {"get_value", "(Attribute:D: Mu $object)", native<get_value>},
    {"set_value", "(Attribute:D: Mu $object, Mu $value)", native<set_value>},
};
const MethodTable kMethodTable{CoreType::Attribute, kMethods};

}  // namespace

Value meta_object_of(Attribute* attribute) {
  if (attribute->meta_object.is_hole()) attribute->meta_object = heap::pin(Self::of(CoreType::Attribute, attribute));
  return attribute->meta_object;
}

}  // namespace katachi
