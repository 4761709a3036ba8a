// Blob, Buf and Uni: packed integers of one size, in the machine's byte order.
//
// The elements are a window on the storage, so that shifting is as cheap as popping. A concatenation may extend the
// storage of its left operand, so that `~=` takes amortised constant time; whichever of the two is then changed makes a
// copy first.
#pragma once

#include <string_view>

#include "runtime/heap/buffer.h"
#include "runtime/object/type.h"

namespace katachi {

struct Blob : Object {
  static constexpr Repr kRepr = Repr::Blob;

  Field<ByteBuffer> storage;  // null until it has elements
  Count start;                // in bytes
  Count size;                 // in elements
  Count kind_index;           // a NativeKind; 0 in an instance that was only blessed

  // Of those that share storage, only the longest may extend it.
  enum Sharing : uint8_t { kUnshared, kSharedLongest, kShared };
  Count sharing;

  NativeKind kind() const { return kind_index == 0 ? NativeKind::UInt8 : static_cast<NativeKind>(int64_t{kind_index}); }
  int64_t width() const;
  char* data() const { return storage ? storage->data<char>() + start : nullptr; }
  std::string_view bytes() const { return {data(), static_cast<size_t>(size * width())}; }

  Value get(int64_t index) const;
  // Keeps the low bits.
  void set(int64_t index, uint64_t bits);
  // Before any write through data(). The others here see to it themselves.
  void unshare();
  // New elements are zero.
  void resize(int64_t count);
  // Replaces `removed` elements at `index` with those of `added`, which has the same width and is not this.
  void replace(int64_t index, int64_t removed, const Blob* added);
  // Makes this, which is empty, hold the elements of `a` and then of `b`. All three have one width.
  void become_joined(Blob* a, const Blob* b);
};

// Buf[T] or Blob[T]. `base` is Buf or Blob.
Type* sized_blob_type(Type* base, Type* element);
Type* blob8_type();
Type* buf8_type();
// utf8, utf16 or utf32, by the bytes in a unit.
Type* utf_type(size_t unit_size);

// Empty. For Blob and Buf themselves it is of their punned class, which holds uint8.
Blob* make_blob(Type* type);
Blob* make_blob(Type* type, std::string_view bytes);

// The low 64 bits of an Int, in two's complement.
uint64_t low_bits(Value integer);

}  // namespace katachi
