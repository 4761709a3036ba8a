#include "runtime/core/buf/blob.h"

#include <algorithm>
#include <cstring>
#include <map>

#include "runtime/control/errors.h"
#include "runtime/core/num/integer.h"
#include "runtime/dispatch/core_tables.h"
#include "runtime/object/attributes.h"

namespace katachi {
namespace {

using enum NativeKind;

Type* derive_class(Symbol* name, std::vector<Type*> parents) {
  Type* type = new_type(name, TypeKind::Class);
  type->parents = std::move(parents);
  compose_class(type);
  return type;
}

// An instance of plain Buf is a blob8, which a Buf[uint16] must not be, so it has a class of its own.
Type* punned(Type* type) {
  if (type->core != CoreType::Buf) return type;
  static Type* const pun = derive_class(type->name, {type, blob8_type()});
  return pun;
}

NativeKind element_kind(const Type* type) {
  for (const Type* ancestor : type->mro) {
    if (ancestor->parameter != nullptr) return ancestor->parameter->native;
    if (ancestor->core == CoreType::Uni) return UInt32;
  }
  return UInt8;
}

template <class T>
Value load(const char* data, int64_t index) {
  T element;
  std::memcpy(&element, data + index * sizeof element, sizeof element);
  if constexpr (std::is_same_v<T, uint64_t>) return int_from_unsigned(element);
  return make_int(static_cast<int64_t>(element));
}

template <CoreType kBase, SymbolText kElement>
Value sized_term() {
  return sized_blob_type(core_type(kBase), find_native_type(kElement.chars))->object;
}

constexpr TermRow kTerms[] = {
    {"blob8", sized_term<CoreType::Blob, "uint8">},   {"blob16", sized_term<CoreType::Blob, "uint16">},
    {"blob32", sized_term<CoreType::Blob, "uint32">}, {"blob64", sized_term<CoreType::Blob, "uint64">},
    {"buf8", sized_term<CoreType::Buf, "uint8">},     {"buf16", sized_term<CoreType::Buf, "uint16">},
    {"buf32", sized_term<CoreType::Buf, "uint32">},   {"buf64", sized_term<CoreType::Buf, "uint64">},
    {"utf8", [] { return utf_type(1)->object; }},     {"utf16", [] { return utf_type(2)->object; }},
    {"utf32", [] { return utf_type(4)->object; }},
};
const TermTable kTermTable{kTerms};

}  // namespace

int64_t Blob::width() const {
  switch (kind()) {
    case Int8:
    case UInt8: return 1;
    case Int16:
    case UInt16: return 2;
    case Int32:
    case UInt32: return 4;
    default: return 8;
  }
}

Value Blob::get(int64_t index) const {
  switch (kind()) {
    case UInt8: return load<uint8_t>(data(), index);
    case Int8: return load<int8_t>(data(), index);
    case UInt16: return load<uint16_t>(data(), index);
    case Int16: return load<int16_t>(data(), index);
    case UInt32: return load<uint32_t>(data(), index);
    case Int32: return load<int32_t>(data(), index);
    case UInt64: return load<uint64_t>(data(), index);
    default: return load<int64_t>(data(), index);
  }
}

void Blob::unshare() {
  if (sharing == kUnshared) return;
  ByteBuffer* own = ByteBuffer::make(bytes().size());
  std::ranges::copy(bytes(), own->data<char>());
  storage.set(this, own);
  start = 0;
  sharing = kUnshared;
}

void Blob::become_joined(Blob* a, const Blob* b) {
  const auto left = std::ssize(a->bytes());
  const auto total = left + std::ssize(b->bytes());
  if (a->storage && a->sharing != kShared && a->start + total <= a->storage->capacity) {
    storage.set(this, a->storage.get());
    start = int64_t{a->start};
    sharing = kSharedLongest;
    a->sharing = kShared;
  } else {
    storage.set(this, ByteBuffer::make(total + left / 2));
    std::ranges::copy(a->bytes(), data());
  }
  std::ranges::copy(b->bytes(), data() + left);
  size = a->size + b->size;
}

void Blob::set(int64_t index, uint64_t bits) {
  if (sharing != kUnshared) unshare();
  static_assert(std::endian::native == std::endian::little);
  if (width() == 1) {
    data()[index] = static_cast<char>(bits);
  } else {
    std::memcpy(data() + index * width(), &bits, width());
  }
}

void Blob::resize(int64_t count) {
  if (static_cast<size_t>(count) > heap::capacity() / width()) {
    throw_message(fmt::format("Unable to allocate a buffer of {} elements", count));
  }
  unshare();
  const int64_t used = size * width();
  const int64_t wanted = count * width();
  if (wanted > (storage ? storage->capacity - start : 0)) {
    ByteBuffer* grown = ByteBuffer::make(std::max(wanted, used + used / 2));
    std::copy_n(data(), used, grown->data<char>());
    storage.set(this, grown);
    start = 0;
  } else if (wanted > used) {
    std::fill_n(data() + used, wanted - used, 0);
  }
  size = count;
}

void Blob::replace(int64_t index, int64_t removed, const Blob* added) {
  unshare();
  const int64_t growth = added->size - removed;
  const int64_t after = (size - index - removed) * width();
  if (index == 0 && after != 0) {
    if (growth * width() > start) {
      // Room in front for as many again, so that unshifting is amortised constant time.
      const int64_t room = growth * width() + after;
      ByteBuffer* grown = ByteBuffer::make(room + bytes().size());
      std::ranges::copy(bytes(), grown->data<char>() + room);
      storage.set(this, grown);
      start = room;
    }
    start -= growth * width();
    size += growth;
  } else {
    resize(size + growth);
    if (after != 0) std::memmove(data() + (index + added->size) * width(), data() + (index + removed) * width(), after);
  }
  std::ranges::copy(added->bytes(), data() + index * width());
}

Type* sized_blob_type(Type* base, Type* element) {
  if (element->native == None || element->native > UInt8) {
    throw_message(
        fmt::format("Can only parameterize {} with native int types, not '{}'", base->name->text, element->name->text));
  }
  static std::map<std::pair<Type*, Type*>, Type*> known;
  Type*& type = known[{base, element}];
  if (type == nullptr) {
    std::vector parents{base};
    if (base->core == CoreType::Buf) parents.push_back(sized_blob_type(core_type(CoreType::Blob), element));
    type = derive_class(intern(base->name->text + "[" + element->name->text + "]"), parents);
    type->base = base;
    type->parameter = element;
  }
  return type;
}

Type* blob8_type() {
  static Type* const type = sized_blob_type(core_type(CoreType::Blob), find_native_type("uint8"));
  return type;
}

Type* buf8_type() {
  static Type* const type = sized_blob_type(core_type(CoreType::Buf), find_native_type("uint8"));
  return type;
}

Type* utf_type(size_t unit_size) {
  static std::array<Type*, 5> known;
  Type*& type = known[unit_size];
  if (type == nullptr) {
    Type* element = find_native_type(fmt::format("uint{}", unit_size * 8));
    type = derive_class(intern(fmt::format("utf{}", unit_size * 8)),
                        {sized_blob_type(core_type(CoreType::Blob), element)});
  }
  return type;
}

Blob* make_blob(Type* type) {
  type = punned(type);
  Blob* blob = type->slots.empty() ? make<Blob>(type->instance_shape) : static_cast<Blob*>(create_instance(type));
  blob->kind_index = static_cast<int64_t>(element_kind(type));
  return blob;
}

Blob* make_blob(Type* type, std::string_view bytes) {
  Blob* blob = make_blob(type);
  blob->resize(std::ssize(bytes) / blob->width());
  bytes.copy(blob->data(), blob->bytes().size());
  return blob;
}

uint64_t low_bits(Value integer) {
  return integer.is_small_int() ? integer.as_small_int() : int_low_bits(to_int(integer));
}

}  // namespace katachi
