// The methods of Map and Hash. Roast: S02-types/hash.t, S32-hash/
#include <algorithm>

#include "runtime/core/any/compare.h"
#include "runtime/core/any/visit.h"
#include "runtime/core/hash/hash.h"
#include "runtime/core/hash/view.h"
#include "runtime/core/list/cyclic_source.h"
#include "runtime/core/list/operands.h"
#include "runtime/core/num/random.h"

namespace katachi {
namespace {

template <View kView>
Iterator* iterate(Hash* self) {
  return iterate_view<kView>(HashCursor::make(self));
}

template <View kView>
Seq* view(Hash* self) {
  return make_seq(iterate<kView>(self));
}

List* as_list(Hash* self) { return collect(iterate<View::Pairs>(self)); }
bool is_not_empty(Hash* self) { return hash_size(self) != 0; }
bool has_key(Hash* self, Value key) { return !hash_lookup(self, key).is_hole(); }
Hash* itself(Hash* self) { return self; }

Value assign_key(Hash* self, Value key, Raw value, Want want) {
  hash_put(self, key, value.value);
  return hash_at(self, key, want);
}

Value bind_key(Hash* self, Value key, Raw place) {
  hash_bind_key(self, key, place.value);
  return place.value;
}

Hash* store(Hash* self, Arguments arguments) {
  hash_store(self, list_of_operands(operands_of(arguments, 1, {"INITIALIZE"})));
  return self;
}

// Named arguments are entries, unless there are positional ones.
Value initialiser_of(Arguments arguments, size_t skip) {
  const std::span<const Value> operands = arguments.positional().subspan(skip);
  if (!operands.empty()) return slurp_arguments(operands, Slurp::Flatten, true);
  List* pairs = make_list({});
  for (Symbol* name : arguments.shape->names) append_element(pairs, make_pair(name->str, arguments.named(name)));
  return pairs;
}

Hash* new_hash(Value type, Arguments arguments) {
  Descriptor* descriptor = is_a(type, CoreType::Hash) ? descriptor_for(type_of(type)) : nullptr;
  Hash* hash = nullptr;
  if (type_of(type)->core == CoreType::Hash) {
    hash = make_hash(descriptor);
  } else {
    hash = type_of(type)->slots.empty() ? make_hash_of_type(type_of(type), descriptor)
                                        : adopt_descriptor(new_instance<Hash>(type, arguments), descriptor);
  }
  const bool names_are_attributes = !type_of(type)->slots.empty() && arguments.shape->positional == 1;
  if (!names_are_attributes) (descriptor ? hash_store : fill_map)(hash, initialiser_of(arguments, 1));
  return hash;
}

Hash* hash_of(Arguments arguments) {
  Hash* hash = make_hash_from(initialiser_of(arguments, 0));
  for (Symbol* name : arguments.shape->names) hash_assign(hash, name->str, fetch(arguments.named(name)));
  return hash;
}

// Its keys keep their types, and a missing one gives Mu.
Hash* object_hash_of(Arguments arguments) {
  static Descriptor* const descriptor = [] {
    Descriptor* made = new_descriptor("element"_sym, nullptr, type_object(CoreType::Mu));
    made->key_type = core_type(CoreType::Mu);
    return made;
  }();
  Hash* hash = make_hash(descriptor);
  hash_store(hash, list_of_operands(operands_of(arguments)));
  return hash;
}

// Pairs that hold the values themselves, and not their containers.
List* detached_pairs(Hash* self) {
  List* pairs = make_list({});
  hash_for_each(self, [pairs](Value key, Value stored) { append_element(pairs, make_pair(key, decont(stored))); });
  return pairs;
}

Value sample(Hash* self, std::optional<Value> count, Callee method) {
  if (count) return call_method(method.code->info->name, {detached_pairs(self), *count});
  HashCursor* cursor = HashCursor::make(self);
  const int64_t positions = cursor->end;
  for (Value key, stored; hash_size(self) != 0;) {
    cursor->position = static_cast<int64_t>(random_below(positions));
    cursor->end = cursor->position + 1;
    if (cursor->next(key, stored)) return make_pair(key, decont(stored));
  }
  return nil();
}

// A second value for a key makes an Array of both.
template <bool kFlattens>
Hash* push(Hash* self, Arguments arguments) {
  for_each_entry(list_of_operands(operands_of(arguments, 1)), [self](Value key, Value value) {
    if (!has_key(self, key)) return hash_put(self, key, value);
    Value held = decont(hash_at(self, key, Want::Value));
    if (!is_a(held, CoreType::Array) || is_type_object(held)) {
      held = make_array_from(kFlattens ? held : held.item());
      hash_put(self, key, held);
    }
    call_method(kFlattens ? "append"_sym : "push"_sym, {held, kFlattens ? value.bare() : value}, Want::Sink);
  });
  return self;
}

bool accepts(Hash* self, Value topic) {
  if (repr_of(topic) == Repr::Hash) return is_eqv(self, topic);
  if (!is_type_object(topic) && is_a(topic, CoreType::Regex)) {
    return std::ranges::any_of(collect(iterate<View::Keys>(self))->reified(),
                               [topic](Value key) { return smartmatch(key, topic); });
  }
  if (!is_a(topic, CoreType::Positional) || is_type_object(topic)) return has_key(self, topic);
  return std::ranges::any_of(collect(require_finite(iterator_of(topic), "match"))->reified(),
                             [self](Value key) { return has_key(self, key); });
}

const Descriptor* descriptor_of(Value self) {
  const auto* hash = try_as<Hash>(self);
  return hash && hash->descriptor ? hash->descriptor : descriptor_for(type_of(self));
}

Value value_type(Value self) {
  const Type* type = descriptor_of(self)->type;
  return type ? type->object : descriptor_of(self)->key_type ? any() : type_object(CoreType::Mu);
}

Value key_type(Value self) {
  const Type* type = descriptor_of(self)->key_type;
  return (type ? type : coercion_type(core_type(CoreType::Str), core_type(CoreType::Any)))->object;
}

Value default_value(Hash* self) { return self->descriptor->default_value.bare(); }
bool is_dynamic(Hash* self) { return self->descriptor->is_dynamic; }
Str* name(Hash* self) { return self->descriptor->name->str; }

// In the order of their keys, which for a .gist are compared as text even in an object hash.
std::string show_pairs(Hash* self, int64_t limit, std::string_view separator, Str* (*show)(Value)) {
  List* ranked = make_list({});
  hash_for_each(self, [&](Value key, Value stored) {
    const Value rank = show != to_gist ? key : is_type_object(key) ? ""_sym->str : to_str(key);
    append_element(ranked, make_pair(rank, make_pair(key, fetch(stored))));
  });
  std::string text;
  int64_t shown = 0;
  for (const Value entry : reify_all(to_list(call_method("sort"_sym, {ranked})))) {
    if (shown > 0) text += separator;
    if (shown++ == limit) return text + "...";
    append_utf8(text, show(entry.as<Pair>()->value.get()));
  }
  return text;
}

std::string as_str(Hash* self) {
  return describe_once(self, "(\\", [self] { return show_pairs(self, INT64_MAX, "\n", to_str); });
}

std::string gist(Hash* self) {
  return describe_once(self, "(\\", [self] {
    const std::string text = show_pairs(self, kMaxGistElements, ", ", to_gist);
    return self->descriptor ? "{" + text + "}" : type_of(self)->name->text + ".new((" + text + "))";
  });
}

std::string hash_source(Hash* self) {
  const std::string text = show_pairs(self, INT64_MAX, self->descriptor ? ", " : ",", to_raku);
  const Descriptor* descriptor = self->descriptor;
  if (descriptor == nullptr) return type_of(self)->name->text + (text.empty() ? ".new" : ".new((" + text + "))");
  if (descriptor->type == nullptr && descriptor->key_type == nullptr) return "{" + text + "}";
  if (descriptor->type == nullptr && descriptor->default_value.is(type_object(CoreType::Mu))) return ":{" + text + "}";
  return fmt::format("(my {} %{}{}{})", descriptor->type ? descriptor->type->name->text : "Any",
                     descriptor->key_type ? "{" + descriptor->key_type->name->text + "}" : "",
                     text.empty() ? "" : " = ", text);
}

std::string source_text(Hash* self, Arguments arguments) {
  std::string text = source_with_cycles(self, '%', [self] { return hash_source(self); });
  if (!fetch(arguments.values[0]).is_item() || text[0] == '%') return text;
  return self->descriptor && text[0] != ':' ? "$" + text : "$(" + text + ")";
}

constexpr Row kMapMethods[] = {
    {"new", "(Map: |)", native<new_hash>},
    {"elems", "(Map:D:)", native<hash_size>},
    {"Numeric", "(Map:D:)", native<hash_size>},
    {"Int", "(Map:D:)", native<hash_size>},
    {"Bool", "(Map:D:)", native<is_not_empty>},
    {"AT-KEY", "(Map:D: Mu $key)", native<hash_at>},
    {"EXISTS-KEY", "(Map:D: Mu $key)", native<has_key>},
    {"ASSIGN-KEY", "(Map:D: Mu $key, Mu $value)", native<assign_key>},
    {"BIND-KEY", "(Map:D: Mu $key, Mu \\place)", native<bind_key>},
    {"DELETE-KEY", "(Map:D: Mu $key)", native<hash_delete>},
    {"STORE", "(Map:D: |)", native<store>},
    {"iterator", "(Map:D:)", native<iterate<View::Pairs>>},
    {"list", "(Map:D:)", native<as_list>},
    {"keys", "(Map:D:)", native<view<View::Keys>>},
    {"values", "(Map:D:)", native<view<View::Values>>},
    {"kv", "(Map:D:)", native<view<View::KeysAndValues>>},
    {"pairs", "(Map:D:)", native<view<View::Pairs>>},
    {"antipairs", "(Map:D:)", native<view<View::Antipairs>>},
    {"hash", "(Map:D:)", native<itself>},
    {"pick", "(Map:D: $count?)", native<sample>},
    {"roll", "(Map:D: $count?)", native<sample>},
    {"clone", "(Map:D:)", native<copy_hash>},
    {"ACCEPTS", "(Map:D: $topic)", native<accepts>},
    {"of", "(Map:)", native<value_type>},
    {"keyof", "(Map:)", native<key_type>},
    {"Str", "(Map:D:)", native<as_str>},
    {"gist", "(Map:D:)", native<gist>},
    {"raku", "(Map:D:)", native<source_text>},
    {"fmt", "(Map:D: Str() $format?, Str() $separator?)", native<format_entries>},
};
const MethodTable kMapTable{CoreType::Map, kMapMethods};

constexpr Row kHashMethods[] = {
    {"push", "(Hash:D: |)", native<push<false>>}, {"append", "(Hash:D: |)", native<push<true>>},
    {"Hash", "(Hash:D:)", native<itself>},        {"name", "(Hash:D:)", native<name>},
    {"dynamic", "(Hash:D:)", native<is_dynamic>}, {"default", "(Hash:D:)", native<default_value>},
};
const MethodTable kHashTable{CoreType::Hash, kHashMethods};

constexpr Row kSubs[] = {{"hash", "(|)", native<hash_of>}, {"circumfix:<:{ }>", "(|)", native<object_hash_of>}};
const SubTable kSubTable{kSubs};

}  // namespace

Str* format_entries(Value self, Str* format, Str* separator) {
  if (format == nullptr) format = "%s\t%s"_sym->str;
  // A format with one directive takes the keys alone.
  std::string directives = to_utf8(format);
  for (size_t at = 0; (at = directives.find("%%")) != std::string::npos;) directives.erase(at, 2);
  const Value items = call_method(std::ranges::count(directives, '%') == 1 ? "keys"_sym : "pairs"_sym, {self});
  return to_str(call_method("fmt"_sym, {items, format, separator ? separator : "\n"_sym->str}));
}

}  // namespace katachi
