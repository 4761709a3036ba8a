// A Cell is anything on the collected heap: one header word, then fields.
//
// Cells are born zeroed and have no constructors, destructors or virtual functions. The collector reads every word
// after the header as a Value, except those that the shape's raw_mask excludes. So a field is one of:
//
//   HeapValue, Field<T>   a reference; the only setter runs the write barrier
//   Count                 an integer or flag, kept in the form of a small Int
//   an aligned pointer to immortal data (Type*, Symbol*, Descriptor*), which reads as a small Int
//   raw bits, named in the raw_mask
#pragma once

#include "runtime/heap/value.h"

namespace katachi {

struct Shape;

enum class GcState : uint8_t {
  Young,       // allocated since the last collection
  Old,         // a store of a young reference into it must be reported
  Remembered,  // old, and already reported
  Immortal,    // outside the heap; refers to nothing
};

// Facts that fast paths test without loading the shape. All but kHasSideSlots come from the shape.
enum CellFlag : uint16_t {
  kTypeObject = 1 << 0,
  kNotAny = 1 << 1,         // a Junction or a direct heir of Mu: an untyped parameter rejects it
  kPlainList = 1 << 2,      // a List whose reified elements may be read directly
  kPlainArray = 1 << 3,     // an Array whose elements take any value, with Any as the default
  kPlainTruth = 1 << 4,     // true and defined unless it is a type object
  kCustomDefined = 1 << 5,  // .defined is overridden
  kNeedsSink = 1 << 6,      // has a .sink method that does something
  kHasSideSlots = 1 << 7,   // see side_slots.h
};

struct alignas(8) Cell {
  uint32_t shape_id;  // the shape's address
  uint16_t flags;
  uint8_t spare;
  GcState gc_state;

  Shape* shape() const { return reinterpret_cast<Shape*>(uintptr_t{shape_id}); }
  bool has(CellFlag flag) const { return (flags & flag) != 0; }
};

// A cell that a Value may refer to.
struct Object : Cell {};

namespace heap {
// Reports that the words [first, first + count) of an old cell may now refer to young cells.
void remember(Cell* owner, const void* first, size_t count);

inline void write_barrier(Cell* owner, const void* field, Value stored) {
  if (owner->gc_state == GcState::Old && stored.is_pointer() && stored.as<Cell>()->gc_state == GcState::Young)
      [[unlikely]] {
    remember(owner, field, 1);
  }
}
}  // namespace heap

class HeapValue {
 public:
  HeapValue() = default;
  HeapValue(const HeapValue&) = delete;
  HeapValue& operator=(const HeapValue&) = delete;

  Value get() const { return value_; }
  void set(Cell* owner, Value value) {
    value_ = value;
    heap::write_barrier(owner, this, value);
  }

 private:
  Value value_;
};

// A nullable, typed reference.
template <class T>
class Field {
 public:
  T* get() const { return word_.get().template as<T>(); }
  T* operator->() const { return get(); }
  explicit operator bool() const { return get() != nullptr; }
  void set(Cell* owner, const T* target) {
    word_.set(owner, Value::from_bits(target ? reinterpret_cast<uint64_t>(target) + Value::kObjectTag : 0));
  }

 private:
  HeapValue word_;
};

class Count {
 public:
  operator int64_t() const { return word_.as_small_int(); }
  Count& operator=(int64_t n) {
    word_ = Value::small_int(n);
    return *this;
  }
  Count& operator+=(int64_t n) { return *this = *this + n; }
  Count& operator-=(int64_t n) { return *this = *this - n; }

 private:
  Value word_;
};

// Word `index` of a cell, counting the header as word 0.
inline HeapValue& word_of(Cell* cell, size_t index) { return reinterpret_cast<HeapValue*>(cell)[index]; }

}  // namespace katachi
