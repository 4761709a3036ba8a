#include "runtime/heap/buffer.h"

#include <algorithm>
#include <cstring>

#include "runtime/control/errors.h"
#include "runtime/object/shape.h"

namespace katachi {
namespace {

[[gnu::noinline]] void check_affordable(size_t count, size_t element_bytes) {
  if (count > heap::capacity() / element_bytes) {
    throw_message(fmt::format("Out of memory: cannot allocate {} elements", count));
  }
}

template <class Buffer>
[[gnu::always_inline]] inline Buffer* make_buffer(CoreType type, size_t count, size_t element_bytes) {
  if (count > heap::kMaxInlineBytes) check_affordable(count, element_bytes);
  const size_t bytes = sizeof(Buffer) + (count * element_bytes + 7) / 8 * 8;
  auto* buffer = static_cast<Buffer*>(heap::allocate(bytes, core_shape(type)->header));
  const size_t usable = bytes <= heap::kMaxInlineBytes ? bytes : heap::size_of(buffer);
  buffer->capacity = static_cast<int64_t>((usable - sizeof(Buffer)) / element_bytes);
  return buffer;
}

}  // namespace

ValueBuffer* ValueBuffer::make(size_t count) { return make_buffer<ValueBuffer>(CoreType::ValueBuffer, count, 8); }

ByteBuffer* ByteBuffer::make(size_t count) { return make_buffer<ByteBuffer>(CoreType::ByteBuffer, count, 1); }

void ValueBuffer::copy_in(size_t index, std::span<const Value> values) {
  if (values.empty()) return;
  std::memmove(const_cast<Value*>(data()) + index, values.data(), values.size_bytes());
  if (gc_state == GcState::Old) heap::remember(this, data() + index, values.size());
}

void ValueBuffer::fill(size_t index, size_t count, Value value) {
  std::fill_n(const_cast<Value*>(data()) + index, count, value);
  if (value.is_pointer() && value.as<Cell>()->gc_state == GcState::Young) heap::remember(this, data() + index, count);
}

void ValueList::grow() {
  ValueBuffer* grown = ValueBuffer::make(capacity_ * 2);
  grown->copy_in(0, *this);
  spilled_ = grown;
  capacity_ = grown->capacity;
}

}  // namespace katachi
