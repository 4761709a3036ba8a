// Composing a class: its C3 order, the layout of its instances and its accessors.
#include <algorithm>

#include "runtime/control/errors.h"
#include "runtime/dispatch/watchpoint.h"
#include "runtime/object/attributes.h"
#include "runtime/object/methods.h"
#include "runtime/support/stats.h"

namespace katachi {
namespace {

// A raw word needs a bit in the shape's raw_mask; later natives are kept boxed.
constexpr size_t kMaxRawWord = 63;

std::vector<Type*> merge_c3(Type* type) {
  ++stats.c3_merges;
  std::vector<std::span<Type* const>> lists;
  lists.reserve(type->parents.size() + 1);
  for (const Type* parent : type->parents) lists.emplace_back(parent->mro);
  lists.emplace_back(type->parents);
  std::vector<Type*> order{type};
  while (std::erase_if(lists, [](auto list) { return list.empty(); }), !lists.empty()) {
    const auto next = std::ranges::find_if(lists, [&](auto candidate) {
      return std::ranges::none_of(lists, [&](auto list) { return std::ranges::count(list.subspan(1), candidate[0]); });
    });
    if (next == lists.end()) {
      throw_message(fmt::format("Could not build C3 linearization for '{}': ambiguous hierarchy", type->name->text));
    }
    order.push_back(next->front());
    for (auto& list : lists) list = list.subspan(list[0] == order.back() ? 1 : 0);
  }
  return order;
}

std::vector<Type*> linearise(Type* type) {
  if (type->parents.size() > 1) return merge_c3(type);
  std::vector<Type*> order{type};
  order.insert(order.end(), type->parents[0]->mro.begin(), type->parents[0]->mro.end());
  return order;
}

// The core class whose payload the instances begin with.
const Shape* payload_of(const Type* type) {
  const Shape* payload = core_shape(CoreType::Mu);
  for (const Type* ancestor : type->mro) {
    const Shape* shape = ancestor->instance_shape;
    if (ancestor->core == CoreType::None || shape->repr == Repr::Opaque || shape->repr == payload->repr) continue;
    // An allomorph is laid out as a Str, and a number only by name.
    if (is_subtype(payload->type, core_type(CoreType::Allomorph))) continue;
    if (payload->repr != Repr::Opaque) {
      throw_message(fmt::format("'{}' cannot inherit from both {} and {}, whose representations differ",
                                type->name->text, payload->type->name->text, ancestor->name->text));
    }
    payload = shape;
  }
  return payload;
}

SlotKind inline_slot_kind(const Attribute* attribute, size_t word) {
  if (attribute->sigil() != '$' || word > kMaxRawWord) return SlotKind::Boxed;
  const NativeKind native = attribute->descriptor->native;
  return native == NativeKind::Int64   ? SlotKind::RawInt
         : native == NativeKind::Num64 ? SlotKind::RawNum
                                       : SlotKind::Boxed;
}

void record_slot(Type* type, const Slot& slot) {
  type->slots.push_back(slot);
  Attribute* attribute = slot.attribute;
  if (attribute->package == type && slot.kind != SlotKind::Side) {
    attribute->fixed_slot = slot.index;
  } else if (attribute->fixed_slot != Attribute::kNoSlot && attribute->fixed_slot != slot.index) {
    attribute->fixed_slot = Attribute::kNoSlot;
    if (attribute->package->is_observed) invalidate_dispatch();
  }
}

void lay_out(Type* type) {
  const Shape* payload = payload_of(type);
  Shape* shape = type->instance_shape = new_shape();
  *shape = {.raw_mask = payload->raw_mask, .type = type, .repr = payload->repr};
  shape->set_flags(0);
  type->shapes.push_back(shape);
  size_t words = payload->repr == Repr::Opaque ? 1 : payload->words;
  uint16_t side_slots = 0;
  for (auto owner = type->mro.rbegin(); owner != type->mro.rend(); ++owner) {
    for (Attribute* attribute : (*owner)->attributes) {
      if ((*owner)->is_mixin) {
        record_slot(type, {attribute, *owner, side_slots++, SlotKind::Side});
        continue;
      }
      if (words == UINT16_MAX) throw_message(fmt::format("'{}' has too many attributes", type->name->text));
      const SlotKind kind = inline_slot_kind(attribute, words);
      if (words <= kMaxRawWord) shape->raw_mask &= ~(uint64_t{1} << words);
      if (kind != SlotKind::Boxed) shape->raw_mask |= uint64_t{1} << words;
      record_slot(type, {attribute, *owner, static_cast<uint16_t>(words++), kind});
    }
  }
  shape->words = std::max<size_t>(words, 2);
}

}  // namespace

void compose_class(Type* type) {
  if (type->is_composed) forget_subtypes();
  if (!type->is_composed) {
    if (type->parents.empty()) type->parents = {core_type(CoreType::Any)};
    type->mro = linearise(type);
    lay_out(type);
    if (type->is_observed) forget_resolved_methods();
  }
  for (Attribute* attribute : type->attributes) {
    if (!attribute->has_accessor || type->methods.contains(attribute->short_name())) continue;
    attribute->is_rw |= type->is_rw;
    add_method(type, attribute->short_name(), make_accessor(attribute));
  }
  update_shape_flags(type);
  type->is_composed = true;
}

}  // namespace katachi
