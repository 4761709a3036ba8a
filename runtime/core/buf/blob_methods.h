// What the methods of Blob, Buf and Uni share.
#pragma once

#include "runtime/core/buf/blob.h"

namespace katachi {

// The elements of `values` (Ints, or lists or Blobs of them) as a new Blob of the type of `model`. `action` is named
// if one is not an Int.
Blob* blob_of(Value model, std::span<const Value> values, std::string_view action);
// One element, checked likewise.
uint64_t element_bits(const Blob* blob, Value value, std::string_view action);

Value buf_element_place(Blob* buf, int64_t index);

struct BlobExtent {
  int64_t from;
  int64_t count;
  Value failure = Value::hole();
};
// What the arguments of subbuf select. Either may be a hole.
BlobExtent blob_extent(const Blob* blob, Value from, Value count);
Blob* sub_blob(const Blob* blob, BlobExtent extent);

// Shorter first, and then element by element.
int compare_blobs(const Blob* a, const Blob* b);
Blob* concatenate_blobs(Blob* a, const Blob* b);
// Element by element. The result is as long as the longer operand.
Blob* combine_blobs(const Blob* a, const Blob* b, uint64_t (*operation)(uint64_t, uint64_t));

// A Blob or a Buf, but not a Uni; or null.
inline Blob* as_blob(Value value) {
  return repr_of(value) == Repr::Blob && is_a(value, CoreType::Blob) ? value.as<Blob>() : nullptr;
}

}  // namespace katachi
