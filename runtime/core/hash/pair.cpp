// Pair. Roast: S02-types/pair.t
#include <algorithm>

#include <unicode/uchar.h>
#include "runtime/core/hash/hash.h"
#include "runtime/core/list/operands.h"
#include "runtime/core/str/sprintf.h"
#include "runtime/heap/stack.h"

namespace katachi {
namespace {

Pair* pair_of(Value key, Raw value) { return make_pair(key, value.value); }

Pair* new_pair(Value type, Value key, Raw value, Arguments arguments) {
  auto* pair = type_of(type)->core == CoreType::Pair ? make<Pair>(CoreType::Pair) : new_instance<Pair>(type, arguments);
  pair->key.set(pair, key);
  pair->value.set(pair, value.value);
  return pair;
}

Value key(Pair* self) { return self->key.get(); }
Value value(Pair* self) { return self->value.get(); }
Pair* antipair(Pair* self) { return make_pair(value(self), key(self)); }
Value itself(Value self) { return self; }

Seq* seq_of(std::initializer_list<Value> items) { return make_seq_of(make_list(items)); }
Seq* keys(Pair* self) { return seq_of({key(self)}); }
Seq* values(Pair* self) { return seq_of({value(self)}); }
Seq* key_and_value(Pair* self) { return seq_of({key(self), value(self)}); }
Seq* pairs(Pair* self) { return seq_of({self}); }
Seq* antipairs(Pair* self) { return seq_of({antipair(self)}); }

bool has_key(Pair* self, Value wanted) { return str_equal(to_str(key(self)), to_str(wanted)); }
Value at_key(Pair* self, Value wanted) { return has_key(self, wanted) ? value(self) : nil(); }

Value element_type(Value /*self*/) { return type_object(CoreType::Mu); }

Value key_type(Value /*self*/) { return coercion_type(core_type(CoreType::Str), core_type(CoreType::Any))->object; }

Pair* clone(Pair* self) {
  auto* copy = static_cast<Pair*>(heap::clone(self));
  if (value(self).is_container()) copy->value.set(copy, make_scalar(plain_descriptor(), fetch(value(self)).item()));
  return copy;
}

Value freeze(Pair* self) {
  self->value.set(self, decont(value(self)));
  return value(self);
}

// Against anything but a Pair or a hash, the key names a method whose truth must be the value's.
bool accepts(Pair* self, Value topic) {
  if (const auto* other = try_as<Pair>(topic)) {
    return smartmatch(other->key.get(), key(self)) && smartmatch(other->value.get(), value(self));
  }
  if (is_a(topic, CoreType::Associative)) return smartmatch(call_method("AT-KEY"_sym, {topic, key(self)}), value(self));
  return truthy(call_method(intern(to_str(key(self))), {topic})) == truthy(value(self));
}

Str* as_str(Pair* self) { return concatenate(std::array<Value, 3>{key(self), "\t"_sym->str, fetch(value(self))}); }

std::string gist(Pair* self) {
  check_stack_depth();
  const std::string text = to_utf8(to_gist(key(self)));
  return (repr_of(key(self)) == Repr::Pair ? "(" + text + ")" : text) + " => " + to_utf8(to_gist(value(self)));
}

bool is_identifier(const Str* text) {
  const auto is_letter = [text](size_t at) {
    return at < text->size() && (u_isalpha(text->at(at)) != 0 || text->at(at) == '_');
  };
  for (size_t i = 0; i < text->size(); ++i) {
    const bool joins = (text->at(i) == '-' || text->at(i) == '\'') && is_letter(i + 1);
    if (!is_letter(i) && (i == 0 || (!joins && u_isdigit(text->at(i)) == 0))) return false;
  }
  return text->size() != 0;
}

std::string source_text(Pair* self) {
  check_stack_depth();
  if (has_core_shape(key(self), CoreType::Str)) {
    if (const std::string name = to_utf8(key(self).as<Str>()); is_identifier(key(self).as<Str>())) {
      if (value(self) == make_bool(true) || value(self) == make_bool(false))
        return (truthy(value(self)) ? ":" : ":!") + name;
      return ":" + name + "(" + to_utf8(to_raku(value(self))) + ")";
    }
  }
  const std::string text = to_utf8(to_raku(key(self)));
  const bool is_plain = !is_type_object(key(self)) && repr_of(key(self)) != Repr::Pair;
  return (is_plain ? text : "(" + text + ")") + " => " + to_utf8(to_raku(value(self)));
}

Str* format(Pair* self, Str* text) {
  return format_values(text ? text : "%s\t%s"_sym->str, std::array{key(self), fetch(value(self))});
}

constexpr Row kMethods[] = {
    {"new", "(Pair: Mu $key, Mu \\value)", native<new_pair>},
    {"new", "(Pair: Mu :$key!, Mu :$value! is raw)", native<new_pair>},
    {"key", "(Pair:D:)", native<key>, Primitive::PairKey},
    {"value", "(Pair:D:)", native<value>, Primitive::PairValue},
    {"antipair", "(Pair:D:)", native<antipair>},
    {"Pair", "(Pair:)", native<itself>},
    {"keys", "(Pair:D:)", native<keys>},
    {"values", "(Pair:D:)", native<values>},
    {"kv", "(Pair:D:)", native<key_and_value>},
    {"pairs", "(Pair:D:)", native<pairs>},
    {"antipairs", "(Pair:D:)", native<antipairs>},
    {"AT-KEY", "(Pair:D: $key)", native<at_key>},
    {"EXISTS-KEY", "(Pair:D: $key)", native<has_key>},
    {"of", "(Pair:)", native<element_type>},
    {"keyof", "(Pair:)", native<key_type>},
    {"clone", "(Pair:D:)", native<clone>},
    {"freeze", "(Pair:D:)", native<freeze>},
    {"ACCEPTS", "(Pair:D: $topic)", native<accepts>},
    {"Str", "(Pair:D:)", native<as_str>},
    {"gist", "(Pair:D:)", native<gist>},
    {"raku", "(Pair:D:)", native<source_text>},
    {"fmt", "(Pair:D: Str() $format?)", native<format>},
};
const MethodTable kMethodTable{CoreType::Pair, kMethods};

constexpr Row kSubs[] = {
    {"infix:<=>>", "(Mu $key, Mu \\value)", native<pair_of>},
    {"pair", "(Mu $key, Mu \\value)", native<pair_of>},
};
const SubTable kSubTable{kSubs};

}  // namespace
}  // namespace katachi
