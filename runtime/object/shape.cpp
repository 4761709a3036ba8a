#include "runtime/object/shape.h"

#include <boost/container_hash/hash.hpp>
#include <unordered_map>
#include <vector>

#include "runtime/control/errors.h"
#include "runtime/core/str/str.h"
#include "runtime/object/symbol.h"
#include "runtime/object/type.h"
#include "runtime/support/stats.h"

namespace katachi {

std::array<Shape, Shape::kMaxShapes> shape_arena;
std::array<Object, kCoreTypeCount> core_type_objects;

// A shape's keys in order, with an open-addressed index over them.
struct KeyTable {
  static constexpr size_t kBuckets = Shape::kMaxKeys * 2;
  std::vector<Symbol*> keys;
  std::array<uint8_t, kBuckets> buckets{};  // a key's index plus one

  template <class Matches>
  int find(uint32_t hash, Matches matches) const {
    for (size_t at = hash % kBuckets; buckets[at] != 0; at = (at + 1) % kBuckets) {
      if (matches(keys[buckets[at] - 1])) return buckets[at] - 1;
    }
    return -1;
  }
};

namespace {

size_t shape_count = kCoreTypeCount;

enum class Edge : uint8_t { Key, Integrity, Type, Capacity, Dictionary, Flags };
using Transition = std::tuple<const Shape*, Edge, uintptr_t>;
std::unordered_map<Transition, Shape*, boost::hash<Transition>> transitions;

template <class Adjust>
Shape* follow(const Shape* from, Edge edge, uintptr_t label, Adjust adjust) {
  const Transition transition{from, edge, label};
  if (const auto known = transitions.find(transition); known != transitions.end()) return known->second;
  if (edge == Edge::Key && shape_count >= Shape::kTransitionCap) return nullptr;
  Shape* to = from->derive();
  adjust(*to);
  return transitions[transition] = to;
}

const KeyTable& table_of(const Shape& shape) {
  if (shape.table != nullptr) return *shape.table;
  auto* table = shape.table = new KeyTable{.keys = std::vector<Symbol*>(shape.key_count)};
  for (const Shape* step = &shape; step->key_count > 0; step = step->parent) {
    table->keys[step->key_count - 1] = step->last_key;
    size_t at = step->last_key->hash % KeyTable::kBuckets;
    while (table->buckets[at] != 0) at = (at + 1) % KeyTable::kBuckets;
    table->buckets[at] = step->key_count;
  }
  return *table;
}

}  // namespace

Shape* new_shape() {
  if (shape_count == Shape::kMaxShapes) throw_message("Too many types: the limit of 1,000,000 shapes is reached");
  stats.shapes = shape_count + 1;
  return &shape_arena[shape_count++];
}

Shape* Shape::derive() const {
  Shape* copy = new_shape();
  *copy = *this;
  copy->set_flags(flags());
  copy->table = nullptr;
  type->shapes.push_back(copy);
  return copy;
}

int Shape::find(const Symbol* key) const {
  if (key_count == 0) return -1;
  return table_of(*this).find(key->hash, [key](const Symbol* candidate) { return candidate == key; });
}

int Shape::find(const Str* key) const {
  if (key_count == 0) return -1;
  const uint32_t hash = str_hash(key);
  return table_of(*this).find(
      hash, [=](const Symbol* candidate) { return candidate->hash == hash && str_equal(candidate->str, key); });
}

std::span<Symbol* const> Shape::keys() const { return table_of(*this).keys; }

Shape* Shape::with_key(Symbol* key) {
  if (key_count == kMaxKeys) return nullptr;
  return follow(this, Edge::Key, reinterpret_cast<uintptr_t>(key), [&](Shape& to) {
    to.parent = this;
    to.last_key = key;
    ++to.key_count;
  });
}

Shape* Shape::with_key(const Str* key) {
  if (key_count == kMaxKeys) return nullptr;
  // Symbols are immortal, so none is made for a transition that will be refused.
  Symbol* symbol = shape_count < kTransitionCap ? intern(key) : find_symbol(key);
  return symbol ? with_key(symbol) : nullptr;
}

Shape* Shape::with_integrity(Integrity level) {
  if (level <= integrity) return this;
  return follow(this, Edge::Integrity, static_cast<uintptr_t>(level), [&](Shape& to) { to.integrity = level; });
}

Shape* Shape::with_type(Type* other) {
  const auto label = reinterpret_cast<uintptr_t>(other);
  return follow(this, Edge::Type, label, [&](Shape& to) {
    type->shapes.pop_back();
    other->shapes.push_back(&to);
    to.type = other;
    to.set_flags(other->instance_shape->flags() & (flags() | ~(kPlainList | kPlainArray)));
  });
}

Shape* Shape::with_inline_capacity(size_t capacity) {
  if (capacity == inline_capacity) return this;
  return follow(this, Edge::Capacity, capacity, [&](Shape& to) {
    to.words += capacity - inline_capacity;
    to.inline_capacity = capacity;
  });
}

Shape* Shape::as_dictionary() {
  Shape* open = follow(type->instance_shape, Edge::Dictionary, 0, [](Shape& to) { to.is_dictionary = true; });
  return open->with_integrity(integrity);
}

Shape* Shape::without_flags(uint16_t removed) {
  if ((flags() & removed) == 0) return this;
  return follow(this, Edge::Flags, removed, [&](Shape& to) { to.set_flags(flags() & ~removed); });
}

}  // namespace katachi
