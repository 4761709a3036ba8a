// What `use Shapes` exports: seal, freeze and shape-of.
#include "runtime/core/hash/hash.h"
#include "runtime/core/list/operands.h"

namespace katachi {
namespace {

template <Integrity kLevel>
Hash* restrict(Hash* hash) {
  restrict_hash(hash, kLevel);
  return hash;
}

// Shapes::Shape is written in Raku.
Value describe(Value value) {
  const Shape* shape = shape_of(value);
  List* inside = make_list({});
  List* outside = make_list({});
  List* slots = make_list({});
  const auto record = [&](const Symbol* key, int64_t slot, bool is_inside) {
    append_element(is_inside ? inside : outside, key->str);
    append_element(slots, make_pair(key->str, make_int(slot)));
  };
  if (shape->repr == Repr::Hash) {
    for (int64_t i = 0; i < shape->key_count; ++i) record(shape->keys()[i], i, i < shape->inline_capacity);
  } else if (shape->repr != Repr::TypeObject) {
    for (const Slot& slot : shape->type->slots) record(slot.attribute->name, slots->size, slot.kind != SlotKind::Side);
  }
  const std::array names{"id"_sym,       "type"_sym,          "slots"_sym,     "in-object"_sym,
                         "expander"_sym, "is-dictionary"_sym, "is-sealed"_sym, "is-frozen"_sym};
  const std::array<Value, 9> values{find_core_symbol("Shapes::Shape"_sym).value_or(nil()),
                                    make_int(shape - shape_arena.data()),
                                    shape->type->object,
                                    slots,
                                    inside,
                                    outside,
                                    make_bool(shape->is_dictionary),
                                    make_bool(shape->integrity >= Integrity::Sealed),
                                    make_bool(shape->integrity == Integrity::Frozen)};
  return call_method("new"_sym, Arguments{values.data(), call_shape(1, names)});
}

constexpr Row kSubs[] = {
    {"Shapes::seal", "(Hash:D $hash)", native<restrict<Integrity::Sealed>>},
    {"Shapes::freeze", "(Hash:D $hash)", native<restrict<Integrity::Frozen>>},
    {"Shapes::shape-of", "(Mu $value)", native<describe>},
};
const SubTable kSubTable{kSubs};

}  // namespace
}  // namespace katachi
