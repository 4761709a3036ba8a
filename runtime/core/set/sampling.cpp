// Choosing from Sets, Bags and Mixes at random. Roast: S02-types/set.t, sethash.t, bag.t, baghash.t, mix.t
#include <algorithm>

#include "runtime/core/hash/hash.h"
#include "runtime/core/list/operands.h"
#include "runtime/core/num/random.h"
#include "runtime/core/set/quant_hash.h"

namespace katachi {
namespace {

// Draws elements in proportion to their weights, from a Fenwick tree of them, in logarithmic time.
struct Urn : Iterator {
  Field<List> elements;
  Field<ByteBuffer> storage;  // of doubles: the tree, counted from 1, and then what is left of each weight
  Count remaining;
  Count replaces;

  double* tree() const { return storage->data<double>(); }
  double* weights() const { return tree() + elements->size + 1; }

  void add_weight(int64_t index, double change) const {
    weights()[index] += change;
    for (int64_t node = index + 1; node <= elements->size; node += node & -node) tree()[node] += change;
  }

  double total() const {
    double sum = 0;
    for (int64_t node = elements->size; node > 0; node -= node & -node) sum += tree()[node];
    return sum;
  }

  int64_t index_at(double point) const {
    int64_t index = 0;
    for (auto step = static_cast<int64_t>(std::bit_floor<uint64_t>(elements->size)); step > 0; step /= 2) {
      if (index + step > elements->size || tree()[index + step] > point) continue;
      index += step;
      point -= tree()[index];
    }
    return index;
  }

  Value pull(Want /*want*/) {
    if (remaining <= 0 || total() <= 0) return Value::end();
    if (remaining != kEndless) remaining -= 1;
    // Rounding may land past the end, or on an element that is used up.
    int64_t index = elements->size;
    while (index == elements->size || weights()[index] <= 0) index = index_at(random_unit() * total());
    if (replaces == 0) add_weight(index, -1);
    return elements->elements[index];
  }
  bool is_lazy() const { return remaining == kEndless && replaces != 0 && total() > 0; }
};

Urn* make_urn(const QuantHash* self, int64_t count, bool replaces) {
  auto* urn = make_iterator<Urn>();
  std::vector<double> weights;
  urn->elements.set(urn, make_list({}));
  self->table()->for_each([&](const DictionaryKey& key, Value weight) {
    append_element(urn->elements.get(), key.value);
    weights.push_back(std::max(0.0, to_double(weight)));
  });
  urn->storage.set(urn, ByteBuffer::make((2 * weights.size() + 1) * sizeof(double)));
  for (int64_t i = 0; i < std::ssize(weights); ++i) urn->add_weight(i, weights[i]);
  urn->remaining = count;
  urn->replaces = replaces ? 1 : 0;
  return urn;
}

// Each element is as likely as any other, whatever its weight.
Value any_element(const QuantHash* self) {
  const Dictionary* table = self->table();
  Value element = table->size == 0 ? Value::end() : Value::hole();
  while (element.is_hole()) {
    const auto position = static_cast<int64_t>(random_below(table->used));
    element = Dictionary::key_in(table->entries.get(), position, KeyKind::Identity).value;
  }
  return element;
}

Value weighted_element(const QuantHash* self) {
  return self->kind().weights == Weights::Set ? any_element(self) : make_urn(self, 1, true)->pull(Want::Value);
}

Value or_nil(Value drawn) { return drawn.is_end() ? nil() : drawn; }

Value roll(QuantHash* self, std::optional<Value> count) {
  if (!count) return or_nil(weighted_element(self));
  return make_seq(make_urn(self, count_argument(*count, total_weight(self)), true));
}

Value pick(QuantHash* self, std::optional<Value> count) {
  if (self->kind().weights == Weights::Mix) {
    return failure_saying(
        fmt::format(".pick is not supported on a {}, maybe use .roll instead?", type_of(self)->name->text));
  }
  if (!count) return or_nil(weighted_element(self));
  return make_seq(make_urn(self, count_argument(*count, total_weight(self)), false));
}

Value grab(QuantHash* self, std::optional<Value> count) {
  const Weights weights = self->kind().weights;
  if (weights == Weights::Mix && self->kind().is_mutable) return failure_saying(".grab is not supported on a MixHash");
  Dictionary* table = table_for_changing(self, "grab");
  const Value drawn = pick(self, count);
  const auto remove_one = [&](Value element) {
    const DictionaryKey key = identity_key(element);
    set_weight(table, weights, key, add_values(weight_in(table, key), make_int(-1)));
  };
  if (count) {
    std::ranges::for_each(reify_all(cache_of(drawn.as<Seq>(), Want::Value)), remove_one);
  } else {
    remove_one(drawn);
  }
  return drawn;
}

template <bool kRemoves>
Value draw_pairs(QuantHash* self, std::optional<Value> count) {
  if (kRemoves) table_for_changing(self, "grabpairs");
  const auto pair_for = [self](Value element) -> Value {
    return make_pair(element, kRemoves ? quant_hash_delete(self, element) : quant_hash_at(self, element, Want::Value));
  };
  if (!count) return self->size() == 0 ? nil() : pair_for(any_element(self));
  List* pairs = make_list({});
  const Value elements = call_method("pick"_sym, {call_method("keys"_sym, {self}), *count});
  for_each_value(iterator_of(elements), [&](Value element) { append_element(pairs, pair_for(element)); });
  return make_seq_of(pairs);
}

constexpr Row kMethods[] = {
    {"roll", "(QuantHash:D: $count?)", native<roll>},
    {"pick", "(QuantHash:D: $count?)", native<pick>},
    {"grab", "(QuantHash:D: $count?)", native<grab>},
    {"pickpairs", "(QuantHash:D: $count?)", native<draw_pairs<false>>},
    {"grabpairs", "(QuantHash:D: $count?)", native<draw_pairs<true>>},
};
const MethodTable kMethodTable{CoreType::QuantHash, kMethods};

}  // namespace
}  // namespace katachi
