// Capture and Whatever. Roast: S02-types/capture.t, S02-types/whatever.t
#include "runtime/core/hash/hash.h"
#include "runtime/core/list/operands.h"
#include "runtime/object/attributes.h"

namespace katachi {
namespace {

List* positional(Capture* self) { return make_list(self->arguments().positional()); }

Hash* named(Capture* self) {
  List* pairs = make_list({});
  for (Symbol* name : self->shape->names) append_element(pairs, make_pair(name->str, self->arguments().named(name)));
  return call_method("Map"_sym, {pairs}).as<Hash>();
}

Hash* named_in_hash(Capture* self) { return make_hash_from(named(self)); }
int64_t elems(Capture* self) { return self->shape->positional; }
bool is_not_empty(Capture* self) { return self->shape->size() != 0; }
bool has_position(Capture* self, int64_t index) { return index >= 0 && index < elems(self); }
bool has_key(Capture* self, Str* name) { return !self->arguments().named(intern(name)).is_hole(); }
Value at_position(Capture* self, int64_t index) { return has_position(self, index) ? self->values->get(index) : nil(); }
Value at_key(Capture* self, Str* name) { return has_key(self, name) ? self->arguments().named(intern(name)) : nil(); }
Capture* itself(Capture* self) { return self; }

// What the method gives for the positional part, and then for the named part.
Seq* both_parts(Capture* self, Callee method) {
  Iterator* first = iterator_of(call_method(method.code->info->name, {positional(self)}));
  return make_seq(chain(first, iterator_of(call_method(method.code->info->name, {named(self)}))));
}

// A Pair is written so that it would not be taken for a named argument.
Str* positional_source(Value value) {
  const auto* pair = try_as<Pair>(fetch(value));
  if (pair == nullptr || !has_core_shape(pair->key.get(), CoreType::Str)) return to_raku(value);
  return join_strings(" => "_sym->str, std::array<Value, 2>{to_raku(pair->key.get()), to_raku(pair->value.get())});
}

Str* show(Capture* self, Str* (*as_text)(Value), Symbol* separator) {
  ValueList parts;
  for (const Value value : self->arguments().positional()) {
    parts.push_back(as_text == to_raku ? positional_source(value) : as_text(value));
  }
  for_each_value(iterator_of(call_method("sort"_sym, {named(self)})),
                 [&](Value pair) { parts.push_back(as_text(pair)); });
  return join_strings(separator->str, parts);
}

Str* as_str(Capture* self) { return show(self, to_str, " "_sym); }
std::string source_text(Capture* self) { return "\\(" + to_utf8(show(self, to_raku, ", "_sym)) + ")"; }

Capture* new_capture(Value /*type*/, std::optional<Value> list, std::optional<Value> hash) {
  ArgumentBuilder builder;
  if (list) builder.add_flattened(to_list(*list));
  if (hash) builder.add_flattened(*hash);
  return Capture::from(builder.finish());
}

constexpr Row kMethods[] = {
    {"new", "(Capture: :$list, :$hash)", native<new_capture>},
    {"list", "(Capture:D:)", native<positional>},
    {"hash", "(Capture:D:)", native<named>},
    {"Hash", "(Capture:D:)", native<named_in_hash>},
    {"elems", "(Capture:D:)", native<elems>},
    {"Numeric", "(Capture:D:)", native<elems>},
    {"Bool", "(Capture:D:)", native<is_not_empty>},
    {"AT-POS", "(Capture:D: Int() $index)", native<at_position>},
    {"EXISTS-POS", "(Capture:D: Int() $index)", native<has_position>},
    {"AT-KEY", "(Capture:D: Str() $name)", native<at_key>},
    {"EXISTS-KEY", "(Capture:D: Str() $name)", native<has_key>},
    {"keys", "(Capture:D:)", native<both_parts>},
    {"values", "(Capture:D:)", native<both_parts>},
    {"kv", "(Capture:D:)", native<both_parts>},
    {"pairs", "(Capture:D:)", native<both_parts>},
    {"antipairs", "(Capture:D:)", native<both_parts>},
    {"Capture", "(Capture:D:)", native<itself>},
    {"Str", "(Capture:D:)", native<as_str>},
    {"gist", "(Capture:D:)", native<source_text>},
    {"raku", "(Capture:D:)", native<source_text>},
};
const MethodTable kMethodTable{CoreType::Capture, kMethods};

// What a sub-signature unpacks: a list's elements, with its Pairs as named ones; or an object's public attributes.
Capture* as_capture(Value self) {
  ArgumentBuilder builder;
  if (const auto* pair = try_as<Pair>(self)) {
    builder.add_named("key"_sym, pair->key.get());
    builder.add_named("value"_sym, pair->value.get());
  } else if (repr_of(self) == Repr::Rat || repr_of(self) == Repr::Complex) {
    const auto names =
        repr_of(self) == Repr::Rat ? std::array{"numerator"_sym, "denominator"_sym} : std::array{"re"_sym, "im"_sym};
    for (Symbol* name : names) builder.add_named(name, call_method(name, {self}));
  } else if (repr_of(self) == Repr::Hash) {
    builder.add_flattened(self);
  } else if (is_flattenable(self) || repr_of(self) == Repr::Blob) {
    List* list = to_list(self);
    for (int64_t i = 0; i < finite_size(list, "create a Capture from"); ++i) {
      const Value word = list->elements[i];
      if (repr_of(value_of_word(list, word)) == Repr::Pair) {
        builder.add_flattened(word);
      } else {
        builder.add(word.is_hole() ? default_element(list) : word);
      }
    }
  } else if (!is_type_object(self)) {
    const bool is_star = is_a(self, CoreType::Whatever) || is_a(self, CoreType::HyperWhatever);
    if (is_star || (repr_of(self) != Repr::Opaque && repr_of(self) != Repr::Exception)) {
      throw_typed("X::Cannot::Capture", {{"what", self}});
    }
    for (const Slot& slot : type_of(self)->slots) {
      Symbol* name = slot.attribute->short_name();
      if (slot.attribute->has_accessor) builder.add_named(name, call_method(name, {self}));
    }
  }
  return Capture::from(builder.finish());
}

constexpr Row kAnyMethods[] = {{"Capture", "(Any:)", native<as_capture>}};
const MethodTable kAnyTable{CoreType::Any, kAnyMethods};

bool accepts_anything(Value /*self*/, Value /*topic*/) { return true; }
std::string star(Value self) { return is_a(self, CoreType::Whatever) ? "*" : "**"; }

constexpr Row kWhateverMethods[] = {
    {"ACCEPTS", "(Any:D: Mu $topic)", native<accepts_anything>},
    {"raku", "(Any:D:)", native<star>},
    {"Str", "(Any:D:)", native<star>},
};
const MethodTable kWhateverTable{CoreType::Whatever, kWhateverMethods};
const MethodTable kHyperWhateverTable{CoreType::HyperWhatever, kWhateverMethods};

}  // namespace

Value whatever() {
  static const Value star = heap::pin(make(core_shape(CoreType::Whatever)));
  return star;
}

}  // namespace katachi
