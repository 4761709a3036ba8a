// Reading and writing an object's attributes.
#pragma once

#include "runtime/object/type.h"

namespace katachi {

// Throws if `self` is a type object or lacks the attribute.
const Slot& find_slot(Value self, const Attribute* attribute);

Value read_slot(Object* self, const Slot& slot);
// A read-only accessor drops the itemisation.
Value read_through_accessor(Object* self, const Slot& slot);
// As `$!x = value`, or `@!x = values`.
void assign_attribute(Object* self, const Slot& slot, Value value);
// As `$!x := place`.
void bind_attribute(Object* self, const Slot& slot, Value place);
// An alias to the attribute.
Value attribute_place(Object* self, const Slot& slot);

// What an attribute holds before anything is assigned: its default, or a new Array or Hash.
Value empty_attribute_value(const Attribute* attribute);
// Assignment itemises and the empty value is not itemised, which tells an attribute that was never assigned.
bool is_attribute_set(Object* self, const Slot& slot);
// An instance whose attributes all hold that.
Object* create_instance(Type* type);

// The generated method for a public attribute. Caches turn a call to it into a load.
Code* make_accessor(Attribute* attribute);

}  // namespace katachi
