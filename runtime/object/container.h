// Containers exist on demand. A variable, attribute or element holds its value bare, already itemised, until something
// takes an alias to it. It is then upgraded in place, for good, to point at a Scalar.
//
// Bare or not, a place obeys its Descriptor, which the Scalar inherits.
#pragma once

#include "runtime/object/shape.h"

namespace katachi {

enum class NativeKind : uint8_t { None, Int64, Int32, Int16, Int8, UInt64, UInt32, UInt16, UInt8, Num64, Num32, Str };

// Immortal.
struct Descriptor {
  Symbol* name;
  Type* type;           // null if anything goes
  Value default_value;  // itemised and pinned
  Type* key_type;       // of an object hash
  NativeKind native;
  bool is_dynamic;
  bool prefers_dictionary;  // a hash made here outgrew its shape, so later ones start as dictionaries

  // No type to check, and Nil gives Any.
  bool is_plain() const { return type == nullptr && key_type == nullptr && default_value.is(any()); }
};

// Without an explicit default, that is the type itself, or zero for a native.
Descriptor* new_descriptor(Symbol* name, Type* type = nullptr, Value default_value = Value::hole());
// The nameless, plain descriptor.
Descriptor* plain_descriptor();

Value checked_for_store_slow(const Descriptor* descriptor, Value value);
// What a place holds once `value`, which is not a container, is assigned to it. Throws if the type is wrong.
inline Value checked_for_store(const Descriptor* descriptor, Value value) {
  if (descriptor->type == nullptr && !is_nil(value)) [[likely]] {
    return value.item();
  }
  return checked_for_store_slow(descriptor, value);
}

struct Container : Cell {};

struct Scalar : Container {
  HeapValue value;
  const Descriptor* descriptor;
};

// Any container but a Scalar: a Proxy, a missing element, a native attribute, a value bound into an element.
struct VirtualContainer : Container {
  struct Behaviour {
    Value (*fetch)(VirtualContainer* self);
    // Null if the container is read-only.
    void (*store)(VirtualContainer* self, Value value);
  };
  const Behaviour* behaviour;
};

// T derives from VirtualContainer and has `Value fetch()` and `void store(Value)`.
template <class T>
T* make_virtual_container() {
  static constexpr VirtualContainer::Behaviour kBehaviour{
      [](VirtualContainer* self) { return static_cast<T*>(self)->fetch(); },
      [](VirtualContainer* self, Value value) { static_cast<T*>(self)->store(value); }};
  T* container = make<T>(CoreType::Proxy);
  container->behaviour = &kBehaviour;
  return container;
}

inline bool is_scalar(Value place) {
  return place.is_container() && place.as<Cell>()->shape() == core_shape(CoreType::Scalar);
}

// `value` has been through checked_for_store.
inline Scalar* make_scalar(const Descriptor* descriptor, Value value) {
  auto* scalar = make<Scalar>(CoreType::Scalar);
  scalar->descriptor = descriptor;
  scalar->value.set(scalar, value);
  return scalar;
}

// The value of a place, itemised if it came from a container; any other value unchanged. May run Raku code.
inline Value fetch(Value place) {
  if (!place.is_container()) [[likely]] {
    return place;
  }
  if (is_scalar(place)) return place.as<Scalar>()->value.get();
  auto* container = place.as<VirtualContainer>();
  return container->behaviour->fetch(container);
}

// The value itself, neither in a container nor itemised.
inline Value decont(Value place) { return fetch(place).bare(); }

bool is_writable(Value place);
// Raku's `=` on a container, or on a value: that calls its STORE, or else throws. May run Raku code.
void assign(Value place, Value value);

// Assigns to a word of `owner` that holds a bare value, a hole or a container.
inline void assign_slot(Cell* owner, HeapValue& slot, const Descriptor* descriptor, Value value) {
  if (slot.get().is_container()) [[unlikely]] {
    assign(slot.get(), value);
  } else {
    slot.set(owner, checked_for_store(descriptor, value));
  }
}
// The container of such a word, upgrading it if need be.
Value upgrade_slot(Cell* owner, HeapValue& slot, const Descriptor* descriptor);
// What to put in such a word for `:=`: the container, or a read-only one around a value.
Value bindable(Value place);
// The inverse: the place that an alias to such a container's word should get.
Value unwrap_bound(Value container);

}  // namespace katachi
