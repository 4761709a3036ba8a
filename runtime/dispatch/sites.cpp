#include "runtime/dispatch/sites.h"

#include <algorithm>
#include <map>

#include "runtime/control/unwind.h"
#include "runtime/core/hash/hash.h"
#include "runtime/core/list/list.h"
#include "runtime/core/num/number.h"
#include "runtime/dispatch/binder.h"
#include "runtime/dispatch/build_plan.h"
#include "runtime/dispatch/multi.h"
#include "runtime/dispatch/stub_cache.h"
#include "runtime/object/attributes.h"
#include "runtime/object/methods.h"

namespace katachi {
namespace {

static_assert(offsetof(Hash, outside) == 8 && sizeof(ValueBuffer) == 16, "word_at relies on these");

CacheEntry entry_for_slot(const Shape* shape, const Slot& slot, Action boxed) {
  constexpr Action kUnboxed[] = {Action::Word, Action::RawInt, Action::RawNum, Action::OtherSlot};
  return {shape->id(), slot.kind == SlotKind::Boxed ? boxed : kUnboxed[static_cast<int>(slot.kind)], slot.index, &slot};
}

CacheEntry resolve_attribute(const InlineCache& cache, Value self) {
  const Slot& slot = find_slot(self, static_cast<const Attribute*>(cache.subject));
  const bool is_list_assignment = cache.kind == SiteKind::StoreAttribute && slot.attribute->is_aggregate();
  return entry_for_slot(shape_of(self), slot, is_list_assignment ? Action::OtherSlot : Action::Word);
}

bool has_core_subscripts(const Type* type) {
  return std::ranges::all_of(type->mro, [](const Type* t) { return t->core != CoreType::None; });
}

CacheEntry resolve_key(const InlineCache& cache, Shape* shape) {
  const CacheEntry generic{shape->id(), Action::Generic};
  if (shape->repr != Repr::Hash || shape->is_dictionary || !has_core_subscripts(shape->type)) return generic;
  const bool is_hash = shape->type->core != CoreType::Map;
  const bool stores = cache.kind == SiteKind::StoreKey;
  if (stores && (!is_hash || shape->integrity == Integrity::Frozen)) return generic;
  if (const int index = shape->find(cache.name); index >= shape->inline_capacity) {
    return {shape->id(), Action::Expander, static_cast<uint16_t>(index - shape->inline_capacity)};
  } else if (index >= 0) {
    return {shape->id(), Action::Word, static_cast<uint16_t>(Hash::first_inline_word(shape) + index)};
  }
  if (!stores) return is_hash ? CacheEntry{shape->id(), Action::Absent} : generic;
  const Shape* next = shape->integrity == Integrity::Open ? shape->with_key(cache.name) : nullptr;
  return next ? CacheEntry{shape->id(), Action::AddKey, 0, next} : generic;
}

bool needs_instance(Code* method) {
  const auto does = [](Value code) {
    const auto& parameters = code.as<Code>()->info->signature->parameters;
    return !parameters.empty() && parameters[0].definedness == Definedness::Defined;
  };
  return method->info->dispatcher != nullptr ? std::ranges::all_of(candidates_of(method), does) : does(method);
}

// A type object passes over built-ins that need an instance. If it then reaches one that wants its container, as
// Any.push does, the site must know.
Code* vivifying_method(Code* method, Value type_object) {
  Code* reached = method;
  while (reached != nullptr && needs_instance(reached))
    reached = method_for_type_object(reached, {&type_object, call_shape(1)});
  return reached != nullptr && (reached->info->place_mask & 1) != 0 ? reached : method;
}

// `call` is null when the answer must hold for every site.
CacheEntry resolve_method(const InlineCache& cache, Value invocant, const CallShape* call) {
  const Shape* shape = shape_of(invocant);
  Type* type = shape->type;
  Code* method = find_method(type, cache.name);
  if (method == nullptr || type->kind == TypeKind::Role) return {shape->id(), Action::Generic};
  if (is_type_object(invocant)) method = vivifying_method(method, invocant);
  const Attribute* attribute = method->info->accessor_of;
  if (attribute != nullptr && shape->repr != Repr::TypeObject && cache.subject == cache.name) {
    const bool is_assignable = attribute->is_rw && !attribute->is_aggregate();
    return entry_for_slot(shape, find_slot(invocant, attribute), is_assignable ? Action::Word : Action::BareWord);
  }
  const bool is_plain_class = type->kind == TypeKind::Class && type->is_composed && type->core == CoreType::None;
  if (method->info->primitive == Primitive::Construct && is_plain_class && call != nullptr && call->positional == 1) {
    method = constructor_for(type, call);
  }
  return {shape->id(), Action::Call, 0, method};
}

CacheEntry resolve(const InlineCache& cache, Value receiver, const CallShape* call) {
  if (cache.kind == SiteKind::Method) return resolve_method(cache, receiver, call);
  return cache.kind <= SiteKind::StoreAttribute ? resolve_attribute(cache, receiver)
                                                : resolve_key(cache, shape_of(receiver));
}

uint64_t& miss_counter(SiteKind kind) {
  if (kind == SiteKind::Method) return stats.method_cache_misses;
  return kind <= SiteKind::StoreAttribute ? stats.attribute_cache_misses : stats.key_cache_misses;
}

bool has_fixed_slot(const InlineCache& cache) {
  return cache.kind <= SiteKind::StoreAttribute &&
         static_cast<const Attribute*>(cache.subject)->fixed_slot != Attribute::kNoSlot;
}

void note_case(InlineCache& cache, const MultiCase& outcome, Symbol* name) {
  if (cache.is_megamorphic() || std::ranges::count(cache.used(), &outcome, &CacheEntry::target) != 0) return;
  cache.name = name;
  cache.add(
      {outcome.keys.empty() ? core_shape(CoreType::Nil)->id() : outcome.keys[0] & ~1U, Action::Case, 0, &outcome});
}

}  // namespace

CacheEntry look_up(InlineCache& cache, Value receiver, const CallShape* call) {
  if (!cache.is_megamorphic()) {
    ++miss_counter(cache.kind);
    const CacheEntry entry = resolve(cache, receiver, call);
    // Making a constructor can run Raku code, which may have been through this site.
    if (cache.probe(shape_of(receiver)) == nullptr) cache.add(entry);
    return entry;
  }
  if (has_fixed_slot(cache)) return resolve(cache, receiver, nullptr);
  if (const CacheEntry* entry = stub_cache::probe(shape_of(receiver)->id(), cache.stub_key())) {
    ++stats.stub_hits;
    return *entry;
  }
  ++stats.stub_misses;
  const CacheEntry entry = resolve(cache, receiver, nullptr);
  stub_cache::insert(cache.stub_key(), entry);
  return entry;
}

MatchSite::MatchSite(Value pattern)
    : pattern(pattern.bare()), kind(Kind::Other), number(pattern), outcomes(SiteKind::TypeCheck, nullptr, this, 0) {
  const auto* boxed = try_as<BoxedInt>(pattern);
  if (is_type_object(pattern)) {
    if (is_decided_by_shape(type_of(pattern))) kind = Kind::Type;
  } else if (has_core_shape(pattern, CoreType::Str)) {
    kind = Kind::Text;
  } else if (pattern.is_small_int() || (boxed != nullptr && !boxed->limbs && type_of(pattern)->kind == TypeKind::Enum &&
                                        !is_a(pattern, CoreType::Bool))) {
    kind = Kind::Number;
    if (boxed != nullptr) number = Value::small_int(boxed->small);
  }
}

const TypedStore* TypedStore::of(Value array) {
  static std::map<std::pair<const Shape*, const Type*>, TypedStore> known;
  const Shape* shape = shape_of(array);
  const Descriptor* descriptor = has_flag(array, kPlainList) ? array.as<List>()->descriptor : nullptr;
  if (descriptor == nullptr || (shape->type->core == CoreType::None && shape->type->parameter == nullptr))
    return nullptr;
  const Type* type = descriptor->type;
  const bool takes_nums = type == core_type(CoreType::Num) || descriptor->native == NativeKind::Num64;
  if (type != nullptr && !takes_nums && type != core_type(CoreType::Int) && descriptor->native != NativeKind::Int64)
    return nullptr;
  return &known.try_emplace({shape, type}, TypedStore{shape, type, takes_nums}).first->second;
}

void TypeSite::remember(Value value) {
  const Type* type = descriptor->type;
  if (type == nullptr || is_nil(value) || accepted.probe(shape_of(value)) != nullptr) return;
  // A native is unchanged only by a value of just the boxed type, and a shape does not tell how large an Int is.
  const bool is_exact_num = descriptor->native == NativeKind::Num64 && shape_of(value) == core_shape(CoreType::Num);
  if (is_exact_num || is_decided_by_shape(type)) accepted.add({shape_of(value)->id(), Action::Accept});
}

Value TypeSite::check_slow(Value value) {
  const Value checked = checked_for_store_slow(descriptor, value);
  remember(value);
  return checked;
}

Value call_multi(CallSite& site, Code* proto, const Value* arguments, CallFlags flags) {
  Dispatcher& dispatcher = *proto->info->dispatcher;
  if (dispatcher.body != nullptr) return proto->enter(arguments, site.shape, flags);
  return or_marker([&] {
    const MultiCase& outcome = find_case(dispatcher, {arguments, site.shape});
    note_case(site.multi, outcome, proto->info->name);
    return call_case(proto, outcome, {arguments, site.shape}, flags);
  });
}

}  // namespace katachi
