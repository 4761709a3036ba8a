// An InlineCache remembers what lookup found at one site, keyed by the receiver's shape, so that a repeat costs a
// comparison and a load. Attribute, constant-key, method and multi sites all use it:
//
//   uninitialised -> monomorphic -> polymorphic (up to kMaxEntries) -> megamorphic
//
// A megamorphic site keeps the entries it has, and asks the shared stub (stub_cache.h) about every other shape.
//
// Invariant: a hit gives the answer that a full lookup would. Whatever changes a method table calls
// invalidate_dispatch(), which empties the caches. Only the running program writes a cache; the optimiser treats the
// entries as hints and guards each one it relies on.
#pragma once

#include "runtime/object/shape.h"
#include "runtime/support/source.h"

namespace katachi {

struct Code;
struct Slot;

// What to do with a receiver of the entry's shape.
enum class Action : uint8_t {
  Word,       // the value is word `index` of the object. For an attribute, target is its Slot
  BareWord,   // the same through a read-only accessor, which drops the itemisation
  Expander,   // the value is element `index` of the hash's expander
  RawInt,     // word `index` is an unboxed attribute; target is its Slot
  RawNum,     //
  OtherSlot,  // an attribute that needs the general path; target is its Slot
  Absent,     // the hash does not have the key
  AddKey,     // the store gives the hash the shape `target`
  Call,       // call the Code `target`
  Case,       // target is the MultiCase for the arguments
  Accept,     // the value passes a type check unchanged
  Generic,    // nothing about this shape helps
};

struct CacheEntry {
  uint32_t shape_id;
  Action action;
  uint16_t index;
  const void* target;

  const Slot& slot() const { return *static_cast<const Slot*>(target); }
  Code* code() const { return static_cast<Code*>(const_cast<void*>(target)); }
};

enum class SiteKind : uint8_t { LoadAttribute, StoreAttribute, LoadKey, StoreKey, Method, Multi, TypeCheck };
enum class CacheState : uint8_t { Uninitialised, Monomorphic, Polymorphic, Megamorphic };

struct InlineCache {
  // More comparisons in a row cost more than the stub does.
  static constexpr size_t kMaxEntries = 4;

  InlineCache(SiteKind kind, Symbol* name, const void* subject, LocationId location)
      : kind(kind), location(location), name(name), subject(subject) {}

  // An unused entry has shape 0, which matches nothing.
  const CacheEntry* probe(const Shape* shape) const {
    for (const CacheEntry& entry : entries) {
      if (entry.shape_id == shape->id()) return &entry;
    }
    return nullptr;
  }
  std::span<const CacheEntry> used() const { return {entries.data(), count}; }
  bool is_megamorphic() const { return state == CacheState::Megamorphic; }
  // Takes in what a miss found, and moves to the next state.
  void add(const CacheEntry& entry);
  // What the stub's table knows this site's lookups by.
  uintptr_t stub_key() const { return reinterpret_cast<uintptr_t>(subject) + static_cast<uintptr_t>(kind); }

  std::array<CacheEntry, kMaxEntries> entries{};
  uint8_t count = 0;
  CacheState state = CacheState::Uninitialised;
  SiteKind kind;
  LocationId location;
  Symbol* name;
  const void* subject;  // what is looked up: the Attribute, or else the name
};

// Told of every change to a cache other than a type check's, for --log-ic.
inline void (*cache_observer)(const InlineCache& cache, CacheState before, const CacheEntry& entry) = nullptr;

}  // namespace katachi
