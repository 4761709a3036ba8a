#include "runtime/core/hash/dictionary.h"

#include <algorithm>

#include "runtime/control/errors.h"
#include "runtime/core/any/coerce.h"
#include "runtime/core/any/compare.h"
#include "runtime/core/hash/hash.h"
#include "runtime/core/num/integer.h"
#include "runtime/core/set/quant_hash.h"
#include "runtime/core/str/str.h"
#include "runtime/heap/stack.h"
#include "runtime/object/methods.h"

namespace katachi {
namespace {

constexpr size_t kMinBuckets = 16;
constexpr size_t kMaxBuckets = size_t{1} << 31;
// Any number of this many digits is a small Int.
constexpr uint32_t kMaxDecimalDigits = 18;
constexpr int64_t kDecimalLimit = 1'000'000'000'000'000'000;

uint32_t hash_word(uint64_t word) {
  static const uint64_t seed = "seed"_sym->hash;
  const __uint128_t product = static_cast<__uint128_t>(word ^ seed) * 0x9E3779B97F4A7C15;
  return static_cast<uint32_t>((static_cast<uint64_t>(product) >> 32) ^ static_cast<uint64_t>(product >> 64));
}

// The Int that prints as `text`, or a hole.
Value as_canonical_decimal(const Str* text) {
  if (text->length == 0 || text->at(0) > '9') return Value::hole();
  const uint32_t start = text->at(0) == '-' ? 1 : 0;
  const uint32_t digits = text->length - start;
  if (digits == 0 || digits > kMaxDecimalDigits || (text->length > 1 && text->at(start) == '0')) {
    return Value::hole();
  }
  int64_t number = 0;
  for (uint32_t at = start; at < text->length; ++at) {
    const int32_t digit = text->at(at);
    if (digit < '0' || digit > '9') return Value::hole();
    number = number * 10 + (digit - '0');
  }
  return Value::small_int(start == 0 ? number : -number);
}

// Identical values hash alike. Only where that takes a .WHICH is one made.
uint32_t identity_hash(Value key) {
  if (!key.is_object() || is_type_object(key)) return hash_word(key.bits());
  if (has_core_shape(key, CoreType::Str)) return str_hash(key.as<Str>());
  if (type_of(key)->core == CoreType::None && has_own_method(key, "WHICH"_sym)) return str_hash(which_of(key));
  check_stack_depth();
  switch (repr_of(key)) {
    case Repr::Int: {
      constexpr int64_t kPrime = (int64_t{1} << 61) - 1;
      return hash_word(int_modulo(plain_int(key.as<BoxedInt>()), Value::small_int(kPrime)).bits());
    }
    case Repr::Rat:
      return combine_hashes(identity_hash(key.as<Rat>()->numerator.get().bare()),
                            identity_hash(key.as<Rat>()->denominator.get().bare()));
    case Repr::Str: return str_hash(key.as<Str>());
    case Repr::Pair: {
      const Value value = key.as<Pair>()->value.get();
      if (value.is_container()) return hash_word(key.bits());
      return combine_hashes(identity_hash(key.as<Pair>()->key.get()), identity_hash(value.bare()));
    }
    case Repr::QuantHash:
      return key.as<QuantHash>()->kind().is_mutable ? hash_word(key.bits()) : hash_of_elements(key.as<QuantHash>());
    case Repr::Opaque:
    case Repr::List:
    case Repr::Seq:
    case Repr::Hash:
    case Repr::Code: return hash_word(key.bits());
    default: return str_hash(which_of(key));
  }
}

void link(uint32_t* buckets, uint32_t mask, uint32_t hash, int64_t position) {
  uint32_t at = hash & mask;
  while (buckets[at] != 0) at = (at + 1) & mask;
  buckets[at] = (hash & ~mask) | static_cast<uint32_t>(position + 1);
}

bool is_same_text(const Str* a, const Str* b) {
  return a->is_wide || b->is_wide ? str_equal(a, b) : a->narrow() == b->narrow();
}

bool matches(const DictionaryKey& key, Value stored) {
  if (stored.is_hole()) return false;
  const bool are_strs = has_core_shape(stored, CoreType::Str) && has_core_shape(key.value, CoreType::Str);
  if (key.kind == KeyKind::Identity && !are_strs) return is_identical(stored, key.value);
  return stored.is_object() && key.value.is_object() && is_same_text(stored.as<Str>(), key.value.as<Str>());
}

}  // namespace

DictionaryKey text_key(Value key) {
  if (key.is_small_int()) {
    const int64_t number = key.as_small_int();
    if (number > -kDecimalLimit && number < kDecimalLimit) return {key, hash_word(number), KeyKind::Text};
    return text_key(make_str(std::to_string(number)));
  }
  const Value number = as_canonical_decimal(key.as<Str>());
  return number.is_hole() ? DictionaryKey{key.bare(), str_hash(key.as<Str>()), KeyKind::Text} : text_key(number);
}

DictionaryKey identity_key(Value key) {
  key = key.bare();
  return {key, key.is_object() ? identity_hash(key) : hash_word(key.bits()), KeyKind::Identity};
}

uint32_t combine_hashes(uint32_t first, uint32_t second) { return hash_word(uint64_t{first} << 32 | second); }

Dictionary* Dictionary::empty() {
  static Dictionary* const shared = heap::pin(make(0));
  return shared;
}

Dictionary* Dictionary::clone() const {
  auto* copy = static_cast<Dictionary*>(heap::clone(this));
  copy->entries.set(copy, static_cast<ValueBuffer*>(heap::clone(entries.get())));
  copy->index.set(copy, static_cast<ByteBuffer*>(heap::clone(index.get())));
  return copy;
}

Dictionary* Dictionary::make(size_t expected_size) {
  auto* dictionary = katachi::make<Dictionary>(CoreType::Internal);
  dictionary->rebuild(expected_size);
  return dictionary;
}

int64_t Dictionary::find(const DictionaryKey& key) const {
  const uint32_t* buckets = index->data<uint32_t>();
  const Value* words = entries->data();
  const uint32_t last = mask;
  for (uint32_t at = key.hash & last; buckets[at] != 0; at = (at + 1) & last) {
    if ((buckets[at] ^ key.hash) > last) continue;
    const size_t position = (buckets[at] & last) - 1;
    const Value* entry = words + position * kEntryWords;
    if (entry[kKey] == key.value) return static_cast<int64_t>(position);
    if (entry[kHash] != Value::small_int(key.hash) || !matches(key, entry[kKey])) continue;
    // A user's WHICH may have changed the table.
    return words == entries->data() ? static_cast<int64_t>(position) : find(key);
  }
  return kMissing;
}

int64_t Dictionary::add(const DictionaryKey& key, Value value) {
  if (used * 2 > mask) rebuild(size + size / 2 + 1);
  const int64_t position = used;
  ValueBuffer* words = entries.get();
  words->set(position * kEntryWords + kKey, key.value);
  words->set(position * kEntryWords + kValue, value);
  words->set(position * kEntryWords + kHash, Value::small_int(key.hash));
  link(index->data<uint32_t>(), mask, key.hash, position);
  used = position + 1;
  size += 1;
  return position;
}

bool Dictionary::insert(const DictionaryKey& key) {
  if (find(key) != kMissing) return false;
  add(key, Value::small_int(0));
  return true;
}

void Dictionary::erase(int64_t position) {
  entries->set(position * kEntryWords + kKey, Value::hole());
  entries->set(position * kEntryWords + kValue, Value::hole());
  size -= 1;
  while (first < used && entries->get(first * kEntryWords + kKey).is_hole()) first += 1;
  if (used > static_cast<int64_t>(kMinBuckets) && size * 4 < used) rebuild(size * 2);
}

// At most half of the buckets are ever in use.
void Dictionary::rebuild(size_t expected_size) {
  const size_t buckets = std::max(kMinBuckets, std::bit_ceil(expected_size * 2));
  if (buckets > kMaxBuckets) throw_message("Too many keys: a hash holds at most 1,073,741,824");
  ValueBuffer* new_entries = ValueBuffer::make(buckets / 2 * kEntryWords);
  ByteBuffer* new_index = ByteBuffer::make(buckets * sizeof(uint32_t));
  const ValueBuffer* old = entries.get();
  const int64_t old_used = used;
  entries.set(this, new_entries);
  index.set(this, new_index);
  mask = static_cast<int64_t>(buckets - 1);
  int64_t kept = 0;
  for (int64_t position = 0; position < old_used; ++position) {
    const Value* entry = old->data() + position * kEntryWords;
    if (entry[kKey].is_hole()) continue;
    for (int word = 0; word < kEntryWords; ++word) new_entries->set(kept * kEntryWords + word, entry[word]);
    link(new_index->data<uint32_t>(), buckets - 1, entry[kHash].as_small_int(), kept++);
  }
  first = 0;
  used = kept;
  size = kept;
}

}  // namespace katachi
