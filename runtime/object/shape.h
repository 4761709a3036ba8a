// A Shape says how a cell is laid out and what type it has. Every cell's header names one, so a cache that has seen a
// shape needs one comparison to know both.
//
// A class has one shape for its instances and another for its type object. A string-keyed hash has a shape for each
// sequence of keys it has been given, found by following transitions from an empty root:
//
//   {} --name--> {name} --age--> {name, age}
//
// The first inline_capacity values live in the hash itself, the rest in its expander. A hash with more than kMaxKeys
// keys, or that loses one, becomes a dictionary: its shape then says nothing about keys.
//
// Shapes are immortal and never change, so caches hold them without weak references.
#pragma once

#include <array>
#include <span>

#include "runtime/heap/heap.h"

namespace katachi {

struct Str;
struct Symbol;
struct Type;

enum class CoreType : uint8_t {
#define CLASS(id, ...) id,
#define ROLE(id, ...) id,
#include "runtime/object/core_types.def"
  None,
};
constexpr size_t kCoreTypeCount = static_cast<size_t>(CoreType::None);

// Which C++ struct a cell begins with. Built-ins unbox by this, so they serve subclasses and mixins too.
enum class Repr : uint8_t {
  TypeObject,
  Opaque,    // attributes only
  Internal,  // a struct known only to its own core type, which cannot be subclassed
  Int,
  Num,
  Rat,
  Complex,
  Str,
  List,
  Seq,
  Range,
  Pair,
  Hash,
  Junction,
  Capture,
  Iterator,
  Code,
  Exception,
  Failure,
  QuantHash,
  Blob,
  Date,
  DateTime,
  Version,
  Handle,
  Match,
};

enum class Integrity : uint8_t { Open, Sealed, Frozen };

struct KeyTable;

struct alignas(64) Shape {
  static constexpr uint64_t kAllRaw = ~uint64_t{0};
  // Records rarely have more fields; past this a hash is being used as a table.
  static constexpr size_t kMaxKeys = 32;
  // With this many shapes, hashes get no new transitions, which bounds the memory that ever-new keys can take.
  static constexpr size_t kTransitionCap = 250'000;
  static constexpr size_t kMaxShapes = 1'000'000;

  uint64_t header;    // of a new cell
  uint64_t raw_mask;  // see cell.h
  Type* type;
  Repr repr;
  uint8_t key_count;
  uint8_t inline_capacity;
  Integrity integrity;
  bool is_dictionary;
  uint16_t words;  // of a new cell, with its header
  Shape* parent;   // without the last key
  Symbol* last_key;
  mutable KeyTable* table;  // built on the first lookup

  uint32_t id() const { return static_cast<uint32_t>(reinterpret_cast<uintptr_t>(this)); }
  uint16_t flags() const { return static_cast<uint16_t>(header >> 32); }
  void set_flags(uint16_t flags) { header = id() | uint64_t{flags} << 32; }

  // A new shape equal to this one, for the caller to adjust before use.
  Shape* derive() const;

  // The index of a key in insertion order, or -1.
  int find(const Symbol* key) const;
  int find(const Str* key) const;
  std::span<Symbol* const> keys() const;

  // Null when the hash must become a dictionary instead.
  Shape* with_key(Symbol* key);
  Shape* with_key(const Str* key);
  Shape* with_integrity(Integrity level);
  // The same layout and keys for another type, as a mixin needs.
  Shape* with_type(Type* other);
  // For an empty root: the root with room for `capacity` values in the hash itself.
  Shape* with_inline_capacity(size_t capacity);
  Shape* as_dictionary();
  // The same shape less the given CellFlags.
  Shape* without_flags(uint16_t removed);
};

// The first shapes are those of the core types' instances, so fast paths compare with a link-time constant.
extern std::array<Shape, Shape::kMaxShapes> shape_arena;
inline Shape* core_shape(CoreType type) { return &shape_arena[static_cast<size_t>(type)]; }
Shape* new_shape();

inline Shape* shape_of(Value value) {
  if ((value.bits() & 1) != 0) return value.as<Cell>()->shape();
  return core_shape(value.is_small_int() ? CoreType::Int : CoreType::Num);
}
inline Repr repr_of(Value value) { return shape_of(value)->repr; }
inline Type* type_of(Value value) { return shape_of(value)->type; }
inline bool has_flag(Value value, CellFlag flag) { return value.is_object() && value.as<Cell>()->has(flag); }
inline bool is_type_object(Value value) { return has_flag(value, kTypeObject); }
inline bool has_core_shape(Value value, CoreType type) {
  return value.is_object() && value.as<Cell>()->shape() == core_shape(type);
}

inline void change_shape(Cell* cell, const Shape* shape) {
  cell->shape_id = shape->id();
  cell->flags = shape->flags() | (cell->flags & kHasSideSlots);
}

// The T that `value` is an instance of, or null. T names its representation as kRepr.
template <class T>
T* try_as(Value value) {
  return value.is_object() && value.as<Cell>()->shape()->repr == T::kRepr ? value.as<T>() : nullptr;
}

// A zeroed T, followed by `extra_words`.
template <class T>
T* make(CoreType type, size_t extra_words = 0) {
  static_assert(sizeof(T) >= 16);
  return static_cast<T*>(heap::allocate(sizeof(T) + extra_words * 8, core_shape(type)->header));
}

// A zeroed instance of any shape, which may have attributes after T's fields.
template <class T = Object>
T* make(const Shape* shape) {
  return static_cast<T*>(heap::allocate(size_t{shape->words} * 8, shape->header));
}

// Objects outside the heap, at addresses known at link time.
extern std::array<Object, kCoreTypeCount> core_type_objects;
inline Value type_object(CoreType type) { return &core_type_objects[static_cast<size_t>(type)]; }
inline Type* core_type(CoreType type) { return core_shape(type)->type; }
inline Value nil() { return type_object(CoreType::Nil); }
inline Value any() { return type_object(CoreType::Any); }
inline bool is_nil(Value value) { return value.is(nil()); }

}  // namespace katachi
