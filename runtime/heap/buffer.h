// Variable-length storage on the collected heap.
#pragma once

#include <span>

#include "runtime/heap/heap.h"

namespace katachi {

struct ValueBuffer : Object {
  Count capacity;

  // At least `count` words, each the Int 0. Throws if the heap could never hold them.
  static ValueBuffer* make(size_t count);

  const Value* data() const { return reinterpret_cast<const Value*>(this + 1); }
  Value get(size_t index) const { return data()[index]; }
  void set(size_t index, Value value) { reinterpret_cast<HeapValue*>(this + 1)[index].set(this, value); }
  // The ranges may overlap.
  void copy_in(size_t index, std::span<const Value> values);
  void fill(size_t index, size_t count, Value value);
};

// Bytes that the collector does not look into.
struct ByteBuffer : Object {
  Count capacity;

  // At least `count` zero bytes. Throws if the heap could never hold them.
  static ByteBuffer* make(size_t count);

  template <class T = uint8_t>
  T* data() {
    return reinterpret_cast<T*>(this + 1);
  }
};

// A growable list of values for C++ locals, in place of std::vector<Value>, which the collector cannot see.
class ValueList {
 public:
  ValueList() = default;
  ValueList(const ValueList&) = delete;
  ValueList& operator=(const ValueList&) = delete;

  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  const Value* data() const { return spilled_ ? spilled_->data() : local_.data(); }
  const Value* begin() const { return data(); }
  const Value* end() const { return data() + size_; }
  Value operator[](size_t index) const { return data()[index]; }
  Value back() const { return data()[size_ - 1]; }

  void set(size_t index, Value value) {
    if (spilled_) {
      spilled_->set(index, value);
    } else {
      local_[index] = value;
    }
  }
  void push_back(Value value) {
    if (size_ == capacity_) grow();
    set(size_++, value);
  }
  void append(std::span<const Value> values) {
    for (const Value value : values) push_back(value);
  }
  void truncate(size_t size) { size_ = size; }

 private:
  static constexpr size_t kLocalCapacity = 8;
  void grow();

  ValueBuffer* spilled_ = nullptr;
  size_t size_ = 0;
  size_t capacity_ = kLocalCapacity;
  std::array<Value, kLocalCapacity> local_{};
};

}  // namespace katachi
