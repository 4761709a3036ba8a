// The sites that instructions refer to, and how each finds its answer: its own cache, then the stub, then a lookup.
#pragma once

#include "runtime/dispatch/code.h"
#include "runtime/dispatch/inline_cache.h"
#include "runtime/object/symbol.h"
#include "runtime/support/stats.h"

namespace katachi {

struct MultiCase;

// Checks what is stored in a typed place, bound to a typed variable or returned from a typed routine.
struct TypeSite {
  explicit TypeSite(const Descriptor* descriptor)
      : descriptor(descriptor), accepted(SiteKind::TypeCheck, descriptor->name, descriptor, 0) {}

  bool passes_unchanged(Value value) const {
    return descriptor->type == nullptr ? !is_nil(value) : accepted.probe(shape_of(value)) != nullptr;
  }
  // As checked_for_store, remembering the shapes that pass unchanged.
  Value check(Value value) { return passes_unchanged(value) ? value.item() : check_slow(value); }
  Value check_slow(Value value);
  void remember(Value value);

  const Descriptor* descriptor;
  InlineCache accepted;
};

// A smartmatch against a constant: a type, a Str, an Int or an enum.
struct MatchSite {
  enum class Kind : uint8_t { Type, Text, Number, Other };

  explicit MatchSite(Value pattern);

  Value pattern;  // pinned
  Kind kind;
  Value number;          // its value as a small Int
  InlineCache outcomes;  // for a type: Accept or Absent
};

// A typed, native or shaped array that a store has met, and that takes one kind of value unchanged.
struct TypedStore {
  static const TypedStore* of(Value array);

  bool takes(Value value) const {
    return element_type == nullptr ? !is_nil(value) : takes_nums ? value.is_inline_num() : value.is_small_int();
  }

  const Shape* shape;
  const Type* element_type;
  bool takes_nums;
};

// $!x, or %h<x>.
struct PropertySite {
  InlineCache cache;
  TypeSite* stored = nullptr;  // of an attribute store
};

struct CallSite {
  // More closures' code than this at one site is not worth inlining.
  static constexpr size_t kMaxCallees = 2;

  CallSite(Symbol* name, const CallShape* shape, LocationId location)
      : shape(shape), method(SiteKind::Method, name, name, location), multi(SiteKind::Multi, name, name, location) {
    // Only a call with no arguments may treat an accessor as a load, so the stub keeps the two kinds apart.
    if (shape->size() != 1) method.subject = &name->str;
  }

  void note_callee(const CodeInfo* info) {
    if (callees[0] == info || callees[1] == info) [[likely]] {
      return;
    }
    has_many_callees |= callees[1] != nullptr;
    callees[callees[0] == nullptr ? 0 : 1] = info;
  }

  const CallShape* shape;
  uint64_t place_mask = 0;  // the arguments that are places, but were passed as values
  InlineCache method;
  InlineCache multi;
  std::array<const CodeInfo*, kMaxCallees> callees{};
  bool has_many_callees = false;
};

CacheEntry look_up(InlineCache& cache, Value receiver, const CallShape* call = nullptr);

inline uint64_t& hit_counter(SiteKind kind) {
  if (kind == SiteKind::Method) return stats.method_cache_hits;
  return kind <= SiteKind::StoreAttribute ? stats.attribute_cache_hits : stats.key_cache_hits;
}

// `kKind` is the cache's, or its counterpart for loads. The receiver is not a container.
template <SiteKind kKind>
CacheEntry cached_look_up(InlineCache& cache, Value receiver, const CallShape* call = nullptr) {
  if (const CacheEntry* entry = cache.probe(shape_of(receiver))) [[likely]] {
    ++hit_counter(kKind);
    return *entry;
  }
  return look_up(cache, receiver, call);
}

// The word that a Word, BareWord or Expander entry names, and the cell that holds it.
struct FoundWord {
  Cell* owner;
  HeapValue& word;
};
inline FoundWord word_at(const CacheEntry& entry, Value receiver) {
  auto* object = receiver.as<Cell>();
  if (entry.action != Action::Expander) return {object, word_of(object, entry.index)};
  auto* expander = word_of(object, 1).get().as<Cell>();
  return {expander, word_of(expander, 2 + entry.index)};
}

// Calls a proto from a site, which remembers the cases that it meets. Returns the unwinding marker.
Value call_multi(CallSite& site, Code* proto, const Value* arguments, CallFlags flags);

inline Value call_from_site(CallSite& site, Code* callee, const Value* arguments, CallFlags flags) {
  if (callee->info->dispatcher != nullptr) return call_multi(site, callee, arguments, flags);
  return callee->enter(arguments, site.shape, flags);
}

}  // namespace katachi
