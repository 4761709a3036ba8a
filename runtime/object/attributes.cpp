#include "runtime/object/attributes.h"

#include <algorithm>

#include "runtime/control/errors.h"
#include "runtime/core/hash/hash.h"
#include "runtime/core/list/list.h"
#include "runtime/dispatch/call.h"
#include "runtime/dispatch/native.h"
#include "runtime/heap/side_slots.h"
#include "runtime/support/stats.h"

namespace katachi {
namespace {

struct Word {
  Cell* owner;
  HeapValue& value;
};

Word word_for(Object* self, const Slot& slot) {
  if (slot.kind != SlotKind::Side) return {self, word_of(self, slot.index)};
  ValueBuffer* slots = heap::side_slots(self, slot.index + 1);
  if (slots->get(slot.index).is_hole()) slots->set(slot.index, empty_attribute_value(slot.attribute));
  return {slots, word_of(slots, sizeof(ValueBuffer) / 8 + slot.index)};
}

template <class T>
T& raw_word(Object* self, const Slot& slot) {
  return reinterpret_cast<T*>(self)[slot.index];
}

bool is_raw(const Slot& slot) { return slot.kind == SlotKind::RawInt || slot.kind == SlotKind::RawNum; }

// An alias to an unboxed attribute.
struct NativeReference : VirtualContainer {
  Field<Object> owner;
  const Slot* slot;

  Value fetch() const { return read_slot(owner.get(), *slot); }
  void store(Value value) const { assign_attribute(owner.get(), *slot, value); }
};

Value call_accessor(Value self, Want want, Callee accessor) {
  const Attribute* attribute = accessor.code->info->accessor_of;
  const Slot& slot = find_slot(self, attribute);
  return want == Want::Place && attribute->is_rw ? attribute_place(self.as(), slot)
                                                 : read_through_accessor(self.as(), slot);
}

}  // namespace

const Slot& find_slot(Value self, const Attribute* attribute) {
  const Type* type = type_of(self);
  if (is_type_object(self)) {
    throw_message(
        fmt::format("Cannot look up attributes in a {} type object. Did you forget a '.new'?", type->name->text));
  }
  // Slots are in order of their index, so a fixed one needs no search.
  if (attribute->fixed_slot != Attribute::kNoSlot && !type->slots.empty()) {
    const size_t position = attribute->fixed_slot - type->slots[0].index;
    if (position < type->slots.size() && type->slots[position].attribute == attribute) return type->slots[position];
  }
  ++stats.attribute_lookups;
  const auto found = std::find_if(type->slots.rbegin(), type->slots.rend(), [&](const Slot& slot) {
    return slot.attribute == attribute || slot.attribute->original == attribute;
  });
  if (found == type->slots.rend()) {
    throw_message(fmt::format("No such attribute '{}' on type {} in a {}", attribute->name->text,
                              attribute->package->name->text, type->name->text));
  }
  return *found;
}

Value read_slot(Object* self, const Slot& slot) {
  if (slot.kind == SlotKind::RawInt) return make_int(raw_word<int64_t>(self, slot));
  if (slot.kind == SlotKind::RawNum) return make_num(raw_word<double>(self, slot));
  return fetch(word_for(self, slot).value.get());
}

Value read_through_accessor(Object* self, const Slot& slot) {
  const Value value = read_slot(self, slot);
  return slot.attribute->is_rw ? value : value.bare();
}

void assign_attribute(Object* self, const Slot& slot, Value value) {
  if (slot.kind == SlotKind::RawInt) {
    raw_word<int64_t>(self, slot) = to_int64(to_native(NativeKind::Int64, value.bare()));
  } else if (slot.kind == SlotKind::RawNum) {
    raw_word<double>(self, slot) = to_double(to_native(NativeKind::Num64, value.bare()));
  } else if (const Word word = word_for(self, slot); slot.attribute->is_aggregate()) {
    assign(word.value.get(), value);
  } else {
    assign_slot(word.owner, word.value, slot.attribute->descriptor, value);
  }
}

void bind_attribute(Object* self, const Slot& slot, Value place) {
  if (is_raw(slot)) throw_message(fmt::format("Cannot bind to the native attribute {}", slot.attribute->name->text));
  const Word word = word_for(self, slot);
  word.value.set(word.owner, slot.attribute->is_aggregate() ? decont(place) : bindable(place));
}

Value attribute_place(Object* self, const Slot& slot) {
  if (is_raw(slot)) {
    auto* reference = make_virtual_container<NativeReference>();
    reference->owner.set(reference, self);
    reference->slot = &slot;
    return reference;
  }
  const Word word = word_for(self, slot);
  if (slot.attribute->is_aggregate()) return word.value.get();
  return upgrade_slot(word.owner, word.value, slot.attribute->descriptor);
}

Value empty_attribute_value(const Attribute* attribute) {
  if (!attribute->make_container.is_hole()) return decont(call(attribute->make_container, {}));
  if (attribute->sigil() == '@') return make_array(attribute->descriptor);
  if (attribute->sigil() == '%') return make_hash(attribute->descriptor);
  return attribute->descriptor->default_value.bare();
}

bool is_attribute_set(Object* self, const Slot& slot) {
  if (is_raw(slot)) return raw_word<int64_t>(self, slot) != 0;
  const Value held = word_for(self, slot).value.get();
  return slot.attribute->is_aggregate() ? truthy(held) : held != slot.attribute->descriptor->default_value.bare();
}

Object* create_instance(Type* type) {
  if (type->instance_shape == nullptr || type->instance_shape->type != type) {
    throw_message(fmt::format("You cannot create an instance of this type ({})", type->name->text));
  }
  Object* self = make(type->instance_shape);
  if (repr_of(self) == Repr::List && is_a(self, CoreType::Array)) {
    static_cast<List*>(self)->descriptor = plain_descriptor();
  } else if (repr_of(self) == Repr::Hash && is_a(self, CoreType::Hash)) {
    static_cast<Hash*>(self)->descriptor = plain_descriptor();
  }
  for (const Slot& slot : type->slots) {
    if (slot.kind == SlotKind::Boxed) word_of(self, slot.index).set(self, empty_attribute_value(slot.attribute));
  }
  return self;
}

Code* make_accessor(Attribute* attribute) {
  static const CodeInfo* const model = new_native_info({"", "(Mu: *%)", native<call_accessor>}, CoreType::Method);
  auto* info = new CodeInfo(*model);
  info->name = attribute->short_name();
  info->accessor_of = attribute;
  info->is_rw = attribute->is_rw;
  return make_code(info);
}

}  // namespace katachi
