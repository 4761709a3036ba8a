// Mu: making and copying objects.
// Roast: S12-construction/, S12-attributes/clone.t
#include "runtime/core/any/construct.h"

#include "runtime/control/errors.h"
#include "runtime/dispatch/build_plan.h"
#include "runtime/dispatch/call.h"
#include "runtime/dispatch/native.h"
#include "runtime/heap/side_slots.h"
#include "runtime/meta/roles.h"
#include "runtime/object/attributes.h"

namespace katachi {
namespace {

Type* class_of(Value invocant) {
  Type* type = type_of(invocant);
  if (type->kind == TypeKind::Role) return pun(type);
  const Repr repr = type->instance_shape ? type->instance_shape->repr : Repr::Opaque;
  if (type->core != CoreType::None && repr != Repr::Opaque && repr != Repr::Exception) {
    throw_message(fmt::format("You cannot create an instance of this type ({})", type->name->text));
  }
  return type;
}

Value construct(Value self, Arguments arguments) {
  Type* type = class_of(self);
  if (type == type_of(self)) return bless(type, arguments);
  ArgumentBuilder builder;
  builder.add(type->object);
  builder.add_all(arguments, 1);
  return call_method("new"_sym, builder.finish());
}

Value create(Value self) { return create_instance(class_of(self)); }

// The copy of a word that was upgraded must not alias the original's container.
void unshare(Object* copy, const Slot& slot) {
  if (slot.kind != SlotKind::Boxed && slot.kind != SlotKind::Side) return;
  ValueBuffer* side = slot.kind == SlotKind::Side ? heap::side_slots(copy, slot.index + 1) : nullptr;
  const Value held = side ? side->get(slot.index) : word_of(copy, slot.index).get();
  if (!is_scalar(held)) return;
  if (side != nullptr) {
    side->set(slot.index, fetch(held));
  } else {
    word_of(copy, slot.index).set(copy, fetch(held));
  }
}

Value clone(Value self, Arguments twiddles) {
  if (is_type_object(self) && !twiddles.shape->names.empty())
    throw_message("Cannot set attribute values when cloning a type object");
  if (!self.is_object() || self.as<Cell>()->gc_state == GcState::Immortal) return self;
  auto* copy = static_cast<Object*>(heap::clone(self.as<Cell>()));
  for (const Slot& slot : type_of(self)->slots) {
    unshare(copy, slot);
    const Attribute* attribute = slot.attribute;
    if (twiddles.shape->names.empty() || !attribute->has_accessor) continue;
    const Value given = twiddles.named(attribute->short_name());
    if (given.is_hole()) continue;
    if (attribute->is_aggregate()) bind_attribute(copy, slot, empty_attribute_value(attribute));
    assign_attribute(copy, slot, attribute->is_aggregate() ? decont(given) : fetch(given));
  }
  return copy;
}

constexpr Row kMethods[] = {
    {"new", "(Mu: |)", native<construct>, Primitive::Construct},
    {"bless", "(Mu: *%)", native<bless_named>},
    {"CREATE", "(Mu:)", native<create>},
    {"clone", "(Mu: *%)", native<clone>},
};
const MethodTable kMethodTable{CoreType::Mu, kMethods};

}  // namespace

Value bless_named(Value invocant, Arguments arguments) {
  Type* type = class_of(invocant);
  if (arguments.shape->positional == 1 && type == type_of(invocant)) return bless(type, arguments);
  ArgumentBuilder builder;
  builder.add(type->object);
  builder.add_all(arguments, arguments.shape->positional);
  return bless(type, builder.finish());
}

}  // namespace katachi
