// Operations on attributes, keys and elements.
#include "runtime/control/errors.h"
#include "runtime/core/hash/hash.h"
#include "runtime/core/list/subscript.h"
#include "runtime/core/num/number.h"
#include "runtime/core/str/str.h"
#include "runtime/dispatch/sites.h"
#include "runtime/object/attributes.h"
#include "runtime/ops/ops.h"

namespace katachi::ops {
namespace {

Brackets brackets_of(const Operands& in) {
  return (in.mode & kAssociative) != 0 ? Brackets::Associative : Brackets::Positional;
}

// One Str or Int into a Hash.
bool is_plain_key(const Operands& in) {
  const bool is_hash = (in.mode & kAssociative) != 0 && in[0].is_object() &&
                       in[0].as<Cell>()->shape()->type == core_type(CoreType::Hash) && !is_type_object(in[0]);
  return is_hash && (in[1].is_small_int() || has_core_shape(in[1], CoreType::Str));
}

void store_through(const CacheEntry& entry, TypeSite& types, Value self, Value value) {
  HeapValue& word = word_of(self.as<Cell>(), entry.index);
  if (entry.action == Action::Word && !entry.slot().attribute->is_aggregate() && !word.get().is_container()) {
    word.set(self.as<Cell>(), types.check(value));
  } else {
    assign_attribute(self.as(), entry.slot(), value);
  }
}

}  // namespace

Value load_attribute(const Operands& in) {
  const CacheEntry entry = cached_look_up<SiteKind::LoadAttribute>(in.datum<PropertySite>()->cache, in[0]);
  return read_slot(in[0].as(), entry.slot());
}

Value store_attribute(const Operands& in) {
  auto* site = in.datum<PropertySite>();
  store_through(cached_look_up<SiteKind::StoreAttribute>(site->cache, in[0]), *site->stored, in[0], in[1]);
  return nil();
}

Value store_accessor(const Operands& in) {
  auto* site = in.datum<CallSite>();
  const CacheEntry entry = cached_look_up<SiteKind::Method>(site->method, in[0], site->shape);
  if (entry.action > Action::OtherSlot || !entry.slot().attribute->is_rw) {
    assign(in[1], in[2]);
    return nil();
  }
  Attribute* attribute = entry.slot().attribute;
  if (attribute->accessor_checks == nullptr) attribute->accessor_checks = new TypeSite(attribute->descriptor);
  store_through(entry, *attribute->accessor_checks, in[0], in[2]);
  return nil();
}

Value alias_accessor(const Operands& in) {
  auto* site = in.datum<CallSite>();
  const CacheEntry entry = cached_look_up<SiteKind::Method>(site->method, in[0], site->shape);
  const bool is_rw_attribute = entry.action <= Action::OtherSlot && entry.slot().attribute->is_rw;
  return is_rw_attribute ? attribute_place(in[0].as(), entry.slot()) : in[1];
}

Value alias_attribute(const Operands& in) {
  return attribute_place(in[0].as(), find_slot(in[0], in.datum<Attribute>()));
}

Value bind_attribute(const Operands& in) {
  katachi::bind_attribute(in[0].as(), find_slot(in[0], in.datum<Attribute>()), in[1]);
  return nil();
}

Value is_attribute_set(const Operands& in) {
  return make_bool(katachi::is_attribute_set(in[0].as(), *in.datum<Slot>()));
}

Value throw_missing_attribute(const Operands& in) {
  const Attribute* attribute = in.datum<Slot>()->attribute;
  const Value why = attribute->why_required.is_hole() ? Value::small_int(1) : attribute->why_required;
  throw_typed("X::Attribute::Required", {{"name", attribute->name->str}, {"why", why}});
}

Value new_object(const Operands& in) { return create_instance(in.datum<Type>()); }

Value load_key(const Operands& in) {
  InlineCache& cache = in.datum<PropertySite>()->cache;
  const CacheEntry entry = cached_look_up<SiteKind::LoadKey>(cache, in[0]);
  if (entry.action <= Action::Expander) return fetch(word_at(entry, in[0]).word.get());
  if (entry.action == Action::Absent) return any().item();
  return katachi::subscript(Brackets::Associative, in[0], cache.name->str, Want::Value);
}

Value store_key(const Operands& in) {
  InlineCache& cache = in.datum<PropertySite>()->cache;
  const CacheEntry entry = cached_look_up<SiteKind::StoreKey>(cache, in[0]);
  if (!is_nil(in[1]) && entry.action == Action::AddKey) {
    hash_append(in[0].as<Hash>(), static_cast<const Shape*>(entry.target), in[1].item());
    return in[1].item();
  }
  if (!is_nil(in[1]) && entry.action <= Action::Expander) {
    if (const FoundWord found = word_at(entry, in[0]); !found.word.get().is_container()) {
      found.word.set(found.owner, in[1].item());
      return in[1].item();
    }
  }
  return katachi::assign_subscript(Brackets::Associative, in[0], cache.name->str, in[1]);
}

Value subscript(const Operands& in) {
  if (is_plain_key(in)) return hash_at(in[0].as<Hash>(), in[1].bare(), want_of(in.mode));
  return katachi::subscript(brackets_of(in), in[0], in[1], want_of(in.mode));
}

Value key_exists(const Operands& in) {
  if (is_plain_key({in.values, in.count, kAssociative}))
    return make_bool(!hash_lookup(in[0].as<Hash>(), in[1].bare()).is_hole());
  static const CallShape* const shape = call_shape(2, std::array{"exists"_sym});
  const std::array arguments{in[0], in[1], make_bool(true)};
  return in.datum<Code>()->enter(arguments.data(), shape, flags_for(Want::Value));
}

Value assign_subscript(const Operands& in) {
  if (is_plain_key(in)) {
    hash_put(in[0].as<Hash>(), in[1].bare(), in[2]);
    return nil();
  }
  return katachi::assign_subscript(brackets_of(in), in[0], in[1], in[2]);
}

Value bind_subscript(const Operands& in) {
  katachi::bind_subscript(brackets_of(in), in[0], in[1], in[2]);
  return nil();
}

}  // namespace katachi::ops
