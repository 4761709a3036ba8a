// Buf: changing its elements.
// Roast: S32-container/buf.t, S03-operators/buf.t
#include "runtime/core/any/failure.h"
#include "runtime/core/buf/blob_methods.h"
#include "runtime/dispatch/native.h"

namespace katachi {
namespace {

Value index_error(const Blob* self, int64_t index) {
  return range_error("Index", make_int(index), fmt::format("0..{}", self->size - 1));
}

Value element_or_zero(const Blob* self, int64_t index) { return index < self->size ? self->get(index) : make_int(0); }

Value assign_position(Blob* self, int64_t index, Value value) {
  if (index < 0) throw_exception(index_error(self, index));
  const uint64_t bits = element_bits(self, value, "assignment");
  if (index >= self->size) self->resize(index + 1);
  self->set(index, bits);
  return self->get(index);
}

struct ElementPlace : VirtualContainer {
  Field<Blob> owner;
  Count index;

  Value fetch() const { return element_or_zero(owner.get(), index); }
  void store(Value value) const { assign_position(owner.get(), index, value.bare()); }
};

Value at_position(Blob* self, int64_t index, Want want) {
  if (index < 0) return make_failure(index_error(self, index));
  return want == Want::Place ? buf_element_place(self, index) : element_or_zero(self, index);
}

template <bool kAtEnd>
Blob* insert(Blob* self, Arguments arguments, Callee callee) {
  const std::span<const Value> values = arguments.positional().subspan(1);
  if (kAtEnd && values.size() == 1 && values[0].is_small_int()) {
    assign_position(self, self->size, values[0]);
  } else {
    self->replace(kAtEnd ? int64_t{self->size} : 0, 0, blob_of(self, values, callee.code->info->name->text));
  }
  return self;
}

template <bool kAtEnd>
Value remove(Blob* self, Callee callee) {
  if (self->size == 0) {
    return make_failure(make_exception("X::Cannot::Empty",
                                       {{"action", callee.code->info->name->str}, {"what", type_of(self)->name->str}}));
  }
  const Value element = self->get(kAtEnd ? self->size - 1 : 0);
  if (!kAtEnd) self->start += self->width();
  // The last element may still be another's, so nothing may be written over it.
  if (kAtEnd && self->sharing != Blob::kUnshared) self->sharing = Blob::kShared;
  self->size -= 1;
  return element;
}

Blob* reallocate(Blob* self, int64_t count) {
  self->resize(count);
  return self;
}

Value splice(Blob* self, std::optional<Value> from, std::optional<Value> count, Arguments arguments) {
  const BlobExtent extent = blob_extent(self, from.value_or(Value::hole()), count.value_or(Value::hole()));
  if (!extent.failure.is_hole()) return extent.failure;
  const size_t first = std::min<size_t>(3, arguments.shape->positional);
  const Blob* added = blob_of(self, arguments.positional().subspan(first), "splice");
  Blob* removed = sub_blob(self, extent);
  self->replace(extent.from, extent.count, added);
  return removed;
}

struct SubBufPlace : VirtualContainer {
  Field<Blob> owner;
  Count from;
  Count count;

  BlobExtent extent() const {
    const int64_t start = std::min<int64_t>(from, owner->size);
    return {start, std::min<int64_t>(count, owner->size - start)};
  }
  Value fetch() const { return sub_blob(owner.get(), extent()); }
  void store(Value value) {
    const Blob* added = blob_of(owner.get(), {&value, 1}, "assignment");
    owner->replace(extent().from, extent().count, added);
    count = int64_t{added->size};
  }
};

Value writable_subbuf(Blob* self, std::optional<Value> from, std::optional<Value> count) {
  const BlobExtent extent = blob_extent(self, from.value_or(Value::hole()), count.value_or(Value::hole()));
  if (!extent.failure.is_hole()) return extent.failure;
  auto* place = make_virtual_container<SubBufPlace>();
  place->owner.set(place, self);
  place->from = extent.from;
  place->count = extent.count;
  return place;
}

constexpr Row kMethods[] = {
    {"AT-POS", "(Buf:D: Any:D $index)", native<at_position>},
    {"ASSIGN-POS", "(Buf:D: Any:D $index, Mu $value)", native<assign_position>},
    {"push", "(Buf:D: |)", native<insert<true>>},
    {"append", "(Buf:D: |)", native<insert<true>>},
    {"unshift", "(Buf:D: |)", native<insert<false>>},
    {"prepend", "(Buf:D: |)", native<insert<false>>},
    {"pop", "(Buf:D:)", native<remove<true>>},
    {"shift", "(Buf:D:)", native<remove<false>>},
    {"reallocate", "(Buf:D: Int:D $count)", native<reallocate>},
    {"splice", "(Buf:D: $from?, $count?, |)", native<splice>},
    {"subbuf-rw", "(Buf:D: $from?, $count?)", native<writable_subbuf>},
};
const MethodTable kMethodTable{CoreType::Buf, kMethods};

constexpr Row kSubs[] = {{"subbuf-rw", "(Buf:D $buf, $from?, $count?)", native<writable_subbuf>}};
const SubTable kSubTable{kSubs};

}  // namespace

Value buf_element_place(Blob* buf, int64_t index) {
  auto* place = make_virtual_container<ElementPlace>();
  place->owner.set(place, buf);
  place->index = index;
  return place;
}

}  // namespace katachi
