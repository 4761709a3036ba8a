// The storage of Maps and Hashes, shaped or as dictionaries.
#include "runtime/core/hash/hash.h"

#include <algorithm>

#include "runtime/control/errors.h"
#include "runtime/core/any/coerce.h"
#include "runtime/core/any/failure.h"
#include "runtime/core/hash/dictionary.h"
#include "runtime/core/list/operands.h"
#include "runtime/core/list/subscript.h"
#include "runtime/core/num/number.h"
#include "runtime/core/str/str.h"
#include "runtime/object/attributes.h"
#include "runtime/support/stats.h"

namespace katachi {
namespace {

// Inline capacities are powers of two from this up, so that records with the same keys mostly share a shape.
constexpr size_t kMinInlineCapacity = 4;

// An initialiser may repeat its keys, so room is made at once for no more than these.
constexpr size_t kMaxReservedKeys = 1 << 16;
// Twice what the largest record needs.
constexpr int kMaxNewShapesPerDeclaration = 2 * Shape::kMaxKeys;

Shape* root_shape(size_t key_count) {
  static std::array<Shape*, std::bit_width(Shape::kMaxKeys)> roots;
  const size_t capacity = std::bit_ceil(std::max(key_count, kMinInlineCapacity));
  Shape*& root = roots[std::countr_zero(capacity)];
  return root ? root : root = core_shape(CoreType::Hash)->with_inline_capacity(capacity);
}

// Shape::with_key interns the key and searches every transition; this remembers the recent answers.
const Shape* shape_with_key(Shape* shape, const Str* key) {
  static std::array<const Shape*, 512> recent;
  const Shape*& known = recent[(str_hash(key) ^ shape->id() / sizeof(Shape)) % recent.size()];
  if (known != nullptr && known->parent == shape && str_equal(known->last_key->str, key)) return known;
  return known = shape->with_key(key);
}

bool is_object_hash(const Hash* hash) { return hash->descriptor != nullptr && hash->descriptor->key_type != nullptr; }
Dictionary* dictionary_of(const Hash* hash) { return hash->outside.get().as<Dictionary>(); }
Value default_of(const Hash* hash) { return hash->descriptor ? hash->descriptor->default_value : nil(); }

struct Word {
  Cell* owner = nullptr;
  HeapValue* value = nullptr;  // null if the key is missing

  Value get() const { return value ? value->get() : Value::hole(); }
};

Word shaped_word(Hash* hash, const Shape* shape, size_t index) {
  if (index < shape->inline_capacity) return {hash, &word_of(hash, Hash::first_inline_word(shape) + index)};
  auto* expander = hash->outside.get().as<ValueBuffer>();
  return {expander, &word_of(expander, sizeof(ValueBuffer) / 8 + index - shape->inline_capacity)};
}

void drop_shaped_values(Hash* hash) {
  const Shape* shape = hash->shape();
  for (size_t i = 0; i < shape->inline_capacity; ++i) shaped_word(hash, shape, i).value->set(hash, Value::small_int(0));
  hash->outside.set(hash, Value::small_int(0));
}

void become_dictionary(Hash* hash) {
  ++stats.dictionaries;
  Shape* shape = hash->shape();
  Dictionary* dictionary = Dictionary::make(shape->key_count + 1);
  for (size_t i = 0; i < shape->key_count; ++i) {
    dictionary->add(text_key(shape->keys()[i]->str), shaped_word(hash, shape, i).get());
  }
  const Shape* next = shape->as_dictionary();
  drop_shaped_values(hash);
  hash->outside.set(hash, dictionary);
  change_shape(hash, next);
}

void outgrow_shape(Hash* hash) {
  become_dictionary(hash);
  if (hash->descriptor != nullptr && hash->descriptor != plain_descriptor())
    hash->descriptor->prefers_dictionary = true;
}

Value converted_key(const Hash* hash, Value key) {
  if (is_object_hash(hash)) {
    if (Type* type = hash->descriptor->key_type; type != type_of(key) && !type_accepts(type, key)) {
      throw_typed("X::TypeCheck::Binding::Parameter",
                  {{"symbol", "key"_sym->str}, {"got", key}, {"expected", type->object}});
    }
    const Type* type = hash->descriptor->key_type;
    return type->kind == TypeKind::Coercion ? throw_if_failure(decont(coerce(type->base, key))) : key;
  }
  return to_str(key);
}

// A key as the hash keeps it: any value in an object hash, else a Str, or for a dictionary perhaps a small Int.
[[gnu::always_inline]] inline Value normal_key(const Hash* hash, Value key) {
  key = decont(key);
  const bool is_text = key.is_small_int() ? hash->shape()->is_dictionary : has_core_shape(key, CoreType::Str);
  return is_text && !is_object_hash(hash) ? key : converted_key(hash, key);
}

DictionaryKey dictionary_key(const Hash* hash, Value key) {
  return is_object_hash(hash) ? identity_key(key) : text_key(key);
}

Word find_word(Hash* hash, Value key) {
  const Shape* shape = hash->shape();
  if (!shape->is_dictionary) {
    const int index = shape->find(key.as<Str>());
    return index < 0 ? Word{} : shaped_word(hash, shape, index);
  }
  const DictionaryKey hashed = dictionary_key(hash, key);
  const Dictionary* dictionary = dictionary_of(hash);
  const int64_t position = dictionary->find(hashed);
  return position == Dictionary::kMissing ? Word{} : Word{dictionary->entries.get(), &dictionary->value_at(position)};
}

[[noreturn]] void throw_restricted(const Hash* hash, Value key, std::string_view action) {
  if (hash->descriptor == nullptr) {
    throw_message(fmt::format("Cannot {} key '{}' in an immutable {}", action, to_utf8(to_str(key)),
                              hash->shape()->type->name->text));
  }
  const bool is_frozen = hash->shape()->integrity == Integrity::Frozen;
  throw_typed(is_frozen ? "X::Shapes::Frozen" : "X::Shapes::Sealed",
              {{"key", is_object_hash(hash) ? key : Value(to_str(key))}, {"action", make_str(action)}});
}

void check_may_write(const Hash* hash, Value key, bool exists) {
  const Integrity integrity = hash->shape()->integrity;
  if (hash->descriptor == nullptr || integrity >= (exists ? Integrity::Frozen : Integrity::Sealed)) [[unlikely]] {
    throw_restricted(hash, key, exists ? "change" : "add");
  }
}

// Hashes from one declaration that keep making shapes nobody has needed before are tables, not records.
void note_new_shape(Descriptor* descriptor) {
  static std::unordered_map<const Descriptor*, int> counts;
  if (descriptor == nullptr || descriptor == plain_descriptor()) return;
  if (++counts[descriptor] > kMaxNewShapesPerDeclaration) descriptor->prefers_dictionary = true;
}

void add_word(Hash* hash, Value key, Value word) {
  if (!hash->shape()->is_dictionary) {
    const auto known_shapes = stats.shapes;
    if (const Shape* next = shape_with_key(hash->shape(), key.as<Str>())) {
      if (stats.shapes != known_shapes) note_new_shape(hash->descriptor);
      return hash_append(hash, next, word);
    }
    outgrow_shape(hash);
  }
  const DictionaryKey hashed = dictionary_key(hash, key);
  dictionary_of(hash)->add(hashed, word);
}

void set_word(Hash* hash, Value key, Value word) {
  const Word found = find_word(hash, key);
  return found.value ? found.value->set(found.owner, word) : add_word(hash, key, word);
}

void put(Hash* hash, Value key, Value value) {
  const Word word = find_word(hash, key);
  if (word.get().is_container()) return assign(word.get(), value);
  check_may_write(hash, key, word.value != nullptr);
  const Value stored = checked_for_store(hash->descriptor, value);
  // A type check may have run Raku code, and moved the word.
  if (hash->descriptor->type != nullptr) return set_word(hash, key, stored);
  return word.value ? word.value->set(word.owner, stored) : add_word(hash, key, stored);
}

// It is a dictionary from then on, which is how a cursor over its shape can tell.
void replace_contents(Hash* hash, Dictionary* contents) {
  if (!hash->shape()->is_dictionary) become_dictionary(hash);
  contents->is_replacement = 1;
  hash->outside.set(hash, contents);
}

bool has_plain_dictionary(const Hash* hash) {
  return hash->shape()->is_dictionary && type_of(hash)->core == CoreType::Hash && hash->descriptor->is_plain();
}

// Gives `hash` the entries of `source`, a dictionary, but none of its containers.
void copy_dictionary(Hash* hash, const Hash* source) {
  Dictionary* copy = dictionary_of(source)->clone();
  for (int64_t position = 0; position < copy->used; ++position) {
    if (const Value word = copy->value_at(position).get(); word.is_container())
      copy->set_value(position, fetch(word).item());
  }
  replace_contents(hash, copy);
}

size_t expected_keys(Value source) {
  if (const auto* hash = try_as<Hash>(source)) return hash_size(hash);
  const List* list = as_plain_list(source);
  if (list == nullptr) return 0;
  const std::span<const Value> words = list->reified();
  return !words.empty() && try_as<Pair>(words[0]) != nullptr ? words.size() : words.size() / 2;
}

// Assigning to a sealed hash is allowed when it leaves the keys as they are.
void store_restricted(Hash* hash, Value source) {
  Hash* wanted = make_hash(hash->descriptor);
  hash_store(wanted, source);
  hash_for_each(wanted, [&](Value key, Value) { check_may_write(hash, key, !hash_lookup(hash, key).is_hole()); });
  hash_for_each(hash, [&](Value key, Value) {
    if (hash_lookup(wanted, key).is_hole()) throw_restricted(hash, key, "delete");
  });
  hash_for_each(wanted, [&](Value key, Value stored) { hash_put(hash, key, stored); });
}

}  // namespace

Pair* make_pair(Value key, Value value) {
  auto* pair = make<Pair>(CoreType::Pair);
  pair->key.set(pair, decont(key));
  pair->value.set(pair, value);
  return pair;
}

Hash* make_hash_of_type(Type* type, Descriptor* descriptor) {
  return adopt_descriptor(static_cast<Hash*>(create_instance(type)), descriptor);
}

Hash* make_hash_like(const Hash* model) {
  if (!is_object_hash(model)) return make_hash(plain_descriptor());
  const Descriptor untyped{.key_type = model->descriptor->key_type};
  return make_hash(descriptor_for(hash_type_for(&untyped)));
}

Hash* adopt_descriptor(Hash* hash, Descriptor* descriptor) {
  hash->descriptor = descriptor;
  if (descriptor != nullptr && (descriptor->prefers_dictionary || !descriptor->is_plain())) become_dictionary(hash);
  return hash;
}

Hash* make_hash(Descriptor* descriptor) {
  if (descriptor->prefers_dictionary || !descriptor->is_plain()) {
    return make_hash_of_type(hash_type_for(descriptor), descriptor);
  }
  auto* hash = make<Hash>(root_shape(0));
  hash->descriptor = descriptor;
  return hash;
}

Hash* make_hash_of_entries(Value source) {
  const size_t keys = expected_keys(source);
  auto* hash = make<Hash>(keys > Shape::kMaxKeys ? root_shape(0) : root_shape(keys));
  hash->descriptor = plain_descriptor();
  if (keys > Shape::kMaxKeys) become_dictionary(hash);
  for_each_entry(source, [hash](Value key, Value value) { hash_put(hash, key, value); });
  return hash;
}

void fill_map(Hash* map, Value source) {
  for_each_entry(source, [map](Value key, Value value) { set_word(map, normal_key(map, key), value); });
}

void hash_store(Hash* hash, Value source) {
  if (hash->descriptor == nullptr) throw_typed("X::Assignment::RO", {{"value", hash}});
  if (hash->shape()->integrity != Integrity::Open) return store_restricted(hash, source);
  const auto* other = source.is_item() ? nullptr : try_as<Hash>(source);
  if (other != nullptr && hash->descriptor->is_plain() && has_plain_dictionary(other))
    return copy_dictionary(hash, other);
  // The source may read the hash, so it is used up first.
  ValueList entries;
  for_each_entry(source, [&](Value key, Value value) {
    entries.push_back(key);
    entries.push_back(value);
  });
  if (hash_size(hash) > 0) replace_contents(hash, Dictionary::make(0));
  if (hash->shape()->is_dictionary) dictionary_of(hash)->reserve(std::min(entries.size() / 2, kMaxReservedKeys));
  for (size_t i = 0; i < entries.size(); i += 2) hash_put(hash, entries[i], entries[i + 1]);
}

Hash* copy_hash(Hash* hash) {
  auto* copy = static_cast<Hash*>(heap::clone(hash));
  const Shape* shape = hash->shape();
  Shape* root = shape->type->instance_shape;
  if (shape->is_dictionary) {
    change_shape(copy, root->as_dictionary());
    copy_dictionary(copy, hash);
    return copy;
  }
  drop_shaped_values(copy);
  change_shape(copy, root->with_inline_capacity(shape->inline_capacity));
  hash_for_each(hash, [&](Value key, Value stored) { add_word(copy, key, fetch(stored)); });
  return copy;
}

void restrict_hash(Hash* hash, Integrity level) {
  if (level == Integrity::Frozen) {
    // Aliases that exist already keep their containers, which no longer belong to the hash.
    hash_for_each(hash, [hash](Value key, Value stored) { set_word(hash, key, fetch(stored)); });
  }
  change_shape(hash, hash->shape()->with_integrity(level));
}

void hash_append(Hash* hash, const Shape* next, Value value) {
  const size_t index = next->key_count - 1;
  if (index >= next->inline_capacity) {
    const size_t used = index - next->inline_capacity;
    const auto* expander = hash->outside.get().as<ValueBuffer>();
    if (expander == nullptr || used == static_cast<size_t>(int64_t{expander->capacity})) {
      ValueBuffer* grown = ValueBuffer::make(std::max(kMinInlineCapacity, used * 2));
      if (expander != nullptr) grown->copy_in(0, {expander->data(), used});
      hash->outside.set(hash, grown);
    }
  }
  const Word word = shaped_word(hash, next, index);
  word.value->set(word.owner, value);
  change_shape(hash, next);
}

Value hash_find(Hash* hash, const Str* key) { return find_word(hash, key).get(); }
Value hash_lookup(Hash* hash, Value key) { return find_word(hash, normal_key(hash, key)).get(); }
void hash_assign(Hash* hash, Str* key, Value value) { hash_put(hash, key, value); }

void hash_put(Hash* hash, Value key, Value value) {
  // No record has numbers for keys.
  const Shape* shape = hash->shape();
  if (key.is_small_int() && !shape->is_dictionary && shape->integrity == Integrity::Open) outgrow_shape(hash);
  put(hash, normal_key(hash, key), value);
}

void hash_bind(Hash* hash, Str* key, Value place) { hash_bind_key(hash, key, place); }

Value hash_at(Hash* hash, Value key, Want want) {
  key = normal_key(hash, key);
  const Word word = find_word(hash, key);
  if (want != Want::Place || hash->descriptor == nullptr) return word.value ? fetch(word.get()) : default_of(hash);
  if (word.value == nullptr) return missing_place(Brackets::Associative, hash, key, default_of(hash));
  // This container writes by way of the hash, which refuses.
  if (hash->shape()->integrity == Integrity::Frozen) return missing_place(Brackets::Associative, hash, key, word.get());
  return upgrade_slot(word.owner, *word.value, hash->descriptor);
}

void hash_bind_key(Hash* hash, Value key, Value place) {
  key = normal_key(hash, key);
  if (hash->descriptor == nullptr) throw_typed("X::Bind", {{"target", hash->shape()->type->name->str}});
  check_may_write(hash, key, find_word(hash, key).value != nullptr);
  if (Type* type = hash->descriptor->type; type != nullptr && !type_accepts(type, decont(place))) {
    throw_typed("X::TypeCheck::Binding", {{"got", fetch(place)}, {"expected", type->object}});
  }
  set_word(hash, key, bindable(place));
}

Value hash_delete(Hash* hash, Value key) {
  key = normal_key(hash, key);
  if (hash->descriptor == nullptr) throw_restricted(hash, key, "delete");
  const Value stored = find_word(hash, key).get();
  if (stored.is_hole()) return default_of(hash);
  if (hash->shape()->integrity != Integrity::Open) throw_restricted(hash, key, "delete");
  if (!hash->shape()->is_dictionary) outgrow_shape(hash);
  const DictionaryKey hashed = dictionary_key(hash, key);
  Dictionary* dictionary = dictionary_of(hash);
  if (const int64_t position = dictionary->find(hashed); position != Dictionary::kMissing) dictionary->erase(position);
  return fetch(stored);
}

int64_t hash_size(const Hash* hash) {
  return hash->shape()->is_dictionary ? int64_t{dictionary_of(hash)->size} : hash->shape()->key_count;
}

void hash_for_each(Hash* hash, const std::function<void(Value key, Value stored)>& visit) {
  HashCursor* cursor = HashCursor::make(hash);
  for (Value key, stored; cursor->next(key, stored);) visit(key, stored);
}

HashCursor* HashCursor::make(Hash* hash) {
  auto* cursor = katachi::make<HashCursor>(CoreType::Internal);
  cursor->hash.set(cursor, hash);
  if (hash->shape()->is_dictionary) {
    const Dictionary* dictionary = dictionary_of(hash);
    cursor->table.set(cursor, dictionary);
    cursor->entries.set(cursor, dictionary->entries.get());
    cursor->position = dictionary->first;
    cursor->end = dictionary->used;
    return cursor;
  }
  const Shape* shape = cursor->keys = hash->shape();
  cursor->end = shape->key_count;
  cursor->entries.set(cursor, ValueBuffer::make(shape->key_count));
  for (size_t i = 0; i < shape->key_count; ++i) cursor->entries->set(i, shaped_word(hash, shape, i).get());
  return cursor;
}

bool HashCursor::is_detached() const {
  if (!hash->shape()->is_dictionary) return false;
  return table ? dictionary_of(hash.get()) != table.get() : dictionary_of(hash.get())->is_replacement != 0;
}

bool HashCursor::next(Value& key, Value& stored) {
  Hash* source = hash.get();
  while (position < end) {
    const int64_t at = position;
    position = at + 1;
    if (keys != nullptr) {
      key = keys->keys()[at]->str;
      stored = source->shape() == keys ? shaped_word(source, keys, at).get()
               : is_detached()         ? entries->get(at)
                                       : find_word(source, key).get();
    } else {
      const KeyKind kind = is_object_hash(source) ? KeyKind::Identity : KeyKind::Text;
      const int64_t now = table->current_position(entries.get(), at, kind);
      if (now == Dictionary::kMissing) continue;
      key = Dictionary::key_in(entries.get(), at, kind).value;
      stored = table->value_at(now).get();
      if (key.is_small_int() && !is_object_hash(source)) key = to_str(key);
    }
    if (!stored.is_hole()) return true;
  }
  return false;
}

Value HashCursor::value(Value key, Value stored, Want want) const {
  Hash* source = hash.get();
  if (want != Want::Place || source->descriptor == nullptr) return fetch(stored);
  if (stored.is_container()) return unwrap_bound(stored);
  if (is_detached()) return make_scalar(source->descriptor, stored);
  const bool is_in_place = table && table->entries.get() == entries.get() &&
                           source->shape()->integrity == Integrity::Open &&
                           table->value_at(position - 1).get() == stored;
  return is_in_place ? upgrade_slot(entries.get(), table->value_at(position - 1), source->descriptor)
                     : hash_at(source, key, want);
}

int64_t HashCursor::count_only() const {
  if (keys != nullptr) return hash->shape() == keys ? end - position : -1;
  return table->count_from(entries.get(), position, end);
}

}  // namespace katachi
