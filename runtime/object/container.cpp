#include "runtime/object/container.h"

#include "runtime/control/errors.h"
#include "runtime/core/num/number.h"
#include "runtime/core/str/str.h"
#include "runtime/dispatch/call.h"
#include "runtime/object/methods.h"
#include "runtime/support/stats.h"

namespace katachi {
namespace {

// A value bound into an element or attribute, where a bare one would be taken as writable.
struct BoundValue : VirtualContainer {
  HeapValue value;
};
constexpr VirtualContainer::Behaviour kBoundValue{
    [](VirtualContainer* self) { return static_cast<BoundValue*>(self)->value.get(); }, nullptr};

Value default_for(Type* type) {
  if (type == nullptr) return any();
  switch (type->native) {
    case NativeKind::None: return nominal_type(type)->object;
    case NativeKind::Str: return make_str("");
    case NativeKind::Num64:
    case NativeKind::Num32: return make_num(0);
    default: return Value::small_int(0);
  }
}

}  // namespace

Descriptor* new_descriptor(Symbol* name, Type* type, Value default_value) {
  if (default_value.is_hole()) default_value = default_for(type);
  return new Descriptor{.name = name,
                        .type = type == core_type(CoreType::Mu) ? nullptr : type,
                        .default_value = heap::pin(default_value.item()),
                        .native = type ? type->native : NativeKind::None};
}

Descriptor* plain_descriptor() {
  static Descriptor* const descriptor = new_descriptor("element"_sym);
  return descriptor;
}

Value checked_for_store_slow(const Descriptor* descriptor, Value value) {
  if (descriptor->native != NativeKind::None) return to_native(descriptor->native, value.bare()).item();
  Type* type = descriptor->type;
  if (is_nil(value)) {
    value = descriptor->default_value;
    if (type == nullptr || type->kind != TypeKind::Definite) return value;
  }
  if (type == nullptr || type_of(value) == type) return value.item();
  if (!type_accepts(type, value.bare())) {
    if (repr_of(value) == Repr::Failure) throw_exception(value.as<Failure>()->exception.get());
    throw_typed("X::TypeCheck::Assignment",
                {{"symbol", descriptor->name->str}, {"got", value}, {"expected", type->object}});
  }
  return (type->kind == TypeKind::Coercion ? coerce(type->base, value.bare()) : value).item();
}

bool is_writable(Value place) {
  return place.is_container() && (is_scalar(place) || place.as<VirtualContainer>()->behaviour->store != nullptr);
}

void assign(Value place, Value value) {
  if (is_scalar(place)) {
    auto* scalar = place.as<Scalar>();
    scalar->value.set(scalar, checked_for_store(scalar->descriptor, value));
  } else if (is_writable(place)) {
    auto* container = place.as<VirtualContainer>();
    container->behaviour->store(container, value);
  } else if (const Value target = fetch(place);
             !target.is_item() && !is_type_object(target) && find_method(type_of(target), "STORE"_sym) != nullptr) {
    call_method("STORE"_sym, {target, value}, Want::Sink);
  } else {
    throw_typed("X::Assignment::RO", {{"value", target}});
  }
}

Value upgrade_slot(Cell* owner, HeapValue& slot, const Descriptor* descriptor) {
  const Value held = slot.get();
  if (held.is_container()) return unwrap_bound(held);
  ++stats.containers_upgraded;
  slot.set(owner, make_scalar(descriptor, held.is_hole() ? descriptor->default_value : held.item()));
  return slot.get();
}

Value bindable(Value place) {
  if (place.is_container()) return place;
  auto* bound = make<BoundValue>(CoreType::Proxy);
  bound->behaviour = &kBoundValue;
  bound->value.set(bound, place);
  return bound;
}

Value unwrap_bound(Value container) {
  const bool is_bound = !is_scalar(container) && container.as<VirtualContainer>()->behaviour == &kBoundValue;
  return is_bound ? container.as<BoundValue>()->value.get() : container;
}

}  // namespace katachi
