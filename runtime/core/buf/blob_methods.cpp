// Blob: making one, reading its elements and showing it.
// Roast: S32-container/buf.t, S03-operators/buf.t
#include "runtime/core/buf/blob_methods.h"

#include <xxhash.h>

#include <algorithm>

#include "runtime/core/any/failure.h"
#include "runtime/core/any/identity.h"
#include "runtime/core/list/range.h"
#include "runtime/core/list/seq.h"
#include "runtime/core/num/integer.h"
#include "runtime/dispatch/call.h"
#include "runtime/dispatch/native.h"

namespace katachi {
namespace {

// A .gist shows this many bytes' worth of elements.
constexpr int64_t kMaxGistBytes = 100;

Value element_type(Value self) {
  for (const Type* type : type_of(self)->mro) {
    if (type->parameter != nullptr) return type->parameter->object;
  }
  return find_native_type(is_a(self, CoreType::Uni) ? "uint32" : "uint8")->object;
}

void append_values(Blob* target, Value source, std::string_view action) {
  const int64_t end = target->size;
  if (const auto* blob = try_as<Blob>(source)) {
    target->resize(end + blob->size);
    if (blob->width() == target->width())
      return void(std::ranges::copy(blob->bytes(), target->data() + end * target->width()));
    for (int64_t i = 0; i < blob->size; ++i) target->set(end + i, low_bits(blob->get(i)));
  } else if (!source.is_small_int() && !is_type_object(source) && is_a(source, CoreType::Iterable)) {
    for_each_value(require_finite(iterator_of(source), action),
                   [&](Value item) { append_values(target, item.bare(), action); });
  } else {
    const uint64_t bits = element_bits(target, source, action);
    target->resize(end + 1);
    target->set(end, bits);
  }
}

Blob* construct(Value type, Arguments arguments) {
  return blob_of(type, arguments.positional().subspan(1), "initializing element");
}

Blob* allocate(Value type, int64_t count, std::optional<Value> pattern) {
  Blob* blob = make_blob(type_of(type));
  blob->resize(count);
  if (!pattern) return blob;
  const Blob* filling = blob_of(type, {&*pattern, 1}, "allocate");
  for (int64_t i = 0; i < count && filling->size != 0; ++i) blob->set(i, low_bits(filling->get(i % filling->size)));
  return blob;
}

// An aggregate variable declared `is Blob` is given its elements once.
Blob* store(Blob* self, Value values, bool is_first) {
  if (!is_first && !is_a(self, CoreType::Buf)) throw_typed("X::Assignment::RO", {{"value", self}});
  self->replace(0, self->size, blob_of(self, {&values, 1}, "initializing element"));
  return self;
}

struct Elements : Iterator {
  Field<Blob> blob;
  Count next;

  Value pull(Want want) {
    if (next >= blob->size) return Value::end();
    const int64_t index = (next += 1) - 1;
    return want == Want::Place && is_a(blob.get(), CoreType::Buf) ? buf_element_place(blob.get(), index)
                                                                  : blob->get(index);
  }
  int64_t count_only() const { return std::max<int64_t>(0, blob->size - next); }
};

Iterator* iterate(Blob* self) {
  auto* elements = make_iterator<Elements>();
  elements->blob.set(elements, self);
  return elements;
}

List* as_list(Blob* self, Want want) { return collect(iterate(self), want == Want::Place ? want : Want::Value); }
int64_t elems(Blob* self) { return self->size; }
size_t byte_count(Blob* self) { return self->bytes().size(); }
bool is_true(Blob* self) { return self->size != 0; }
bool has_position(Blob* self, int64_t index) { return index >= 0 && index < self->size; }

Value at_position(Blob* self, int64_t index) {
  if (has_position(self, index)) return self->get(index);
  return make_failure(range_error("Index", make_int(index), fmt::format("0..{}", self->size - 1)));
}

Value subbuf(Blob* self, std::optional<Value> from, std::optional<Value> count) {
  const BlobExtent extent = blob_extent(self, from.value_or(Value::hole()), count.value_or(Value::hole()));
  return extent.failure.is_hole() ? sub_blob(self, extent) : extent.failure;
}

Blob* copy(Blob* self) { return make_blob(type_of(self), self->bytes()); }

Blob* reverse(Blob* self) {
  Blob* result = copy(self);
  for (int64_t i = 0; i < self->size; ++i) result->set(self->size - 1 - i, low_bits(self->get(i)));
  return result;
}

Blob* complement(Blob* self) {
  return combine_blobs(self, self, [](uint64_t a, uint64_t /*same*/) { return ~a; });
}

template <CoreType kBase>
Blob* converted(Blob* self) {
  if (kBase == CoreType::Buf && is_a(self, kBase)) return self;
  return make_blob(sized_blob_type(core_type(kBase), type_of(element_type(self))), self->bytes());
}

std::string gist(Blob* self) {
  const int64_t shown = std::min<int64_t>(self->size, kMaxGistBytes / self->width());
  std::string text = type_of(self)->name->text + ":0x<";
  for (int64_t i = 0; i < shown; ++i) {
    const uint64_t bits = low_bits(self->get(i)) & ~uint64_t{0} >> (64 - 8 * self->width());
    text += fmt::format("{}{:0{}X}", i == 0 ? "" : " ", bits, 2 * self->width());
  }
  return text + (shown < self->size ? " ...>" : ">");
}

std::string as_source(Blob* self) {
  return fmt::format("{}.new({})", type_of(self)->name->text,
                     to_utf8(join_strings(make_str(","), collect(iterate(self))->reified())));
}

// A Buf may change, so only a Blob is known by its contents.
Value which(Blob* self) {
  if (is_a(self, CoreType::Buf)) return identity_by_address(self);
  const XXH128_hash_t digest = XXH3_128bits(self->data(), self->bytes().size());
  return identity_by_value(self, fmt::format("{:016X}{:016X}", digest.high64, digest.low64));
}

bool accepts(Blob* self, Value topic) {
  return as_blob(topic) != nullptr && compare_blobs(self, topic.as<Blob>()) == 0;
}

Value unpack(Blob* self, Value layout) { return call(core_sub("unpack"), {self, layout}); }

constexpr Row kPackedMethods[] = {
    {"of", "(Any:)", native<element_type>},
    {"elems", "(Any:D:)", native<elems>},
    {"Numeric", "(Any:D:)", native<elems>},
    {"Int", "(Any:D:)", native<elems>},
    {"Bool", "(Any:D:)", native<is_true>},
    {"EXISTS-POS", "(Any:D: Any:D $index)", native<has_position>},
    {"AT-POS", "(Any:D: Any:D $index)", native<at_position>},
    {"iterator", "(Any:D:)", native<iterate>},
    {"list", "(Any:D:)", native<as_list>},
    {"clone", "(Any:D:)", native<copy>},
};
const MethodTable kPackedTables[] = {{CoreType::Blob, kPackedMethods}, {CoreType::Uni, kPackedMethods}};

constexpr Row kMethods[] = {
    {"new", "(Blob: |)", native<construct>},
    {"COERCE", "(Blob: |)", native<construct>},
    {"allocate", "(Blob: Int:D $count, $pattern?)", native<allocate>},
    {"STORE", "(Blob:D: $values, :$INITIALIZE)", native<store>},
    {"contents", "(Blob:D:)", native<as_list>},
    {"bytes", "(Blob:D:)", native<byte_count>},
    {"subbuf", "(Blob:D: $from?, $count?)", native<subbuf>},
    {"unpack", "(Blob:D: $template)", native<unpack>},
    {"reverse", "(Blob:D:)", native<reverse>},
    {"Buf", "(Blob:D:)", native<converted<CoreType::Buf>>},
    {"Blob", "(Blob:D:)", native<converted<CoreType::Blob>>},
    {"gist", "(Blob:D:)", native<gist>},
    {"raku", "(Blob:D:)", native<as_source>},
    {"WHICH", "(Blob:D:)", native<which>},
    {"ACCEPTS", "(Blob:D: $topic)", native<accepts>},
};
const MethodTable kMethodTable{CoreType::Blob, kMethods};

constexpr Row kSubs[] = {{"prefix:<~^>", "(Blob:D $bits)", native<complement>}};
const SubTable kSubTable{kSubs};

// An Int, or code such as *-1 that is given the size. Whatever and Inf are past any end.
int64_t offset_in(const Blob* blob, Value given) {
  if (repr_of(given) == Repr::Code) given = decont(call(given, {make_int(blob->size)}));
  constexpr double kPastAnyEnd = 1e18;
  const bool is_endless = has_core_shape(given, CoreType::Whatever) || to_double(given) > kPastAnyEnd;
  return is_endless ? static_cast<int64_t>(kPastAnyEnd) : to_int64(given);
}

}  // namespace

uint64_t element_bits(const Blob* blob, Value value, std::string_view action) {
  if (!value.is_small_int() && (is_type_object(value) || !is_a(value, CoreType::Int))) {
    throw_if_failure(value);
    const std::string index = action.ends_with("element") ? fmt::format(" #{}", int64_t{blob->size}) : "";
    const std::string operation = fmt::format("{}{} to {}", action, index, type_of(blob)->name->text);
    throw_typed("X::TypeCheck", {{"operation", make_str(operation)}, {"got", value}, {"expected", element_type(blob)}});
  }
  return low_bits(value);
}

Blob* blob_of(Value model, std::span<const Value> values, std::string_view action) {
  Blob* blob = make_blob(type_of(model));
  for (const Value value : values) append_values(blob, decont(value), action);
  return blob;
}

BlobExtent blob_extent(const Blob* blob, Value from, Value count) {
  BlobExtent extent{0, blob->size};
  if (const auto* range = from.is_hole() ? nullptr : try_as<Range>(from)) {
    extent.from = offset_in(blob, range->min.get()) + (range->excludes_min() ? 1 : 0);
    extent.count =
        std::max<int64_t>(0, offset_in(blob, range->max.get()) + (range->excludes_max() ? 0 : 1) - extent.from);
  } else {
    if (!from.is_hole()) extent.from = offset_in(blob, from);
    // Code gives the position of the last element.
    if (!count.is_hole()) extent.count = offset_in(blob, count) - (repr_of(count) == Repr::Code ? extent.from - 1 : 0);
  }
  const auto refuse = [&](std::string_view what, int64_t got) {
    return BlobExtent{.failure =
                          make_failure(range_error(what, make_int(got), fmt::format("0..{}", int64_t{blob->size})))};
  };
  if (extent.from < 0 || extent.from > blob->size) return refuse("From argument to subbuf", extent.from);
  if (extent.count < 0) return refuse("Len element to subbuf", extent.count);
  extent.count = std::min(extent.count, blob->size - extent.from);
  return extent;
}

Blob* sub_blob(const Blob* blob, BlobExtent extent) {
  return make_blob(type_of(blob), blob->bytes().substr(extent.from * blob->width(), extent.count * blob->width()));
}

int compare_blobs(const Blob* a, const Blob* b) {
  if (a->size != b->size) return a->size < b->size ? -1 : 1;
  if (a->kind() == b->kind() && a->bytes() == b->bytes()) return 0;
  for (int64_t i = 0; i < a->size; ++i) {
    if (const int order = int_compare(a->get(i), b->get(i)); order != 0) return order;
  }
  return 0;
}

Blob* concatenate_blobs(Blob* a, const Blob* b) {
  const Value model = type_of(a) == type_of(b) ? Value(a) : type_object(CoreType::Buf);
  Blob* result = make_blob(type_of(model));
  if (a->width() != result->width() || b->width() != result->width())
    return blob_of(model, std::array<Value, 2>{a, b}, "concatenation");
  result->become_joined(a, b);
  return result;
}

Blob* combine_blobs(const Blob* a, const Blob* b, uint64_t (*operation)(uint64_t, uint64_t)) {
  Blob* result = make_blob(type_of(a) == type_of(b) ? type_of(a) : core_type(CoreType::Buf));
  result->resize(std::max<int64_t>(a->size, b->size));
  const auto at = [](const Blob* blob, int64_t index) { return index < blob->size ? low_bits(blob->get(index)) : 0; };
  for (int64_t i = 0; i < result->size; ++i) result->set(i, operation(at(a, i), at(b, i)));
  return result;
}

}  // namespace katachi
