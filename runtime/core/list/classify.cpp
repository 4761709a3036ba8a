// Filing values under keys. Roast: S32-list/classify.t, classify-list.t, categorize.t, categorize-list.t
#include "runtime/core/list/operands.h"
#include "runtime/core/list/subscript_target.h"

namespace katachi {
namespace {

Hash* new_classification() {
  static Descriptor* const descriptor = [] {
    Descriptor* made = new_descriptor("element"_sym);
    made->key_type = core_type(CoreType::Mu);
    return made;
  }();
  return make_hash(descriptor);
}

// One run of classify or categorize.
class Filing {
 public:
  Filing(Value table, Value test, std::optional<Value> as, bool many_keys)
      : table_(table), test_(test), as_(as), many_keys_(many_keys) {}

  Value file_all(Value items) {
    // A lazy Seq is refused without being used up.
    const auto* seq = try_as<Seq>(items);
    if (seq != nullptr && seq->iterator) require_finite(seq->iterator.get(), verb());
    const bool is_callable = is_a(test_, CoreType::Callable);
    const Brackets brackets = is_a(test_, CoreType::Associative) ? Brackets::Associative : Brackets::Positional;
    for_each_value(require_finite(iterator_of(items), verb()), [&](Value item) {
      Value key = item;
      if (!has_core_shape(test_, CoreType::Whatever)) {
        key = is_callable ? call(test_, {item}) : subscript(brackets, test_, item, Want::Value);
      }
      const Value filed = as_ ? call(*as_, {item}) : item;
      if (!many_keys_) return file(key, filed);
      for_each_value(iterator_of(key), [&](Value one) { file(one, filed); });
    });
    return table_;
  }

 private:
  const char* verb() const { return many_keys_ ? "categorize" : "classify"; }
  const char* noun() const { return many_keys_ ? "categorization" : "classification"; }

  // A list of keys is a path through nested hashes.
  void file(Value key, Value item) {
    Value table = table_;
    if (!is_flattenable(key.bare())) {
      check_depth(1);
    } else {
      const std::span<const Value> path = collect(require_finite(iterator_of(key), "classify by"))->reified();
      if (path.empty()) return;
      if (repr_of(table) == Repr::QuantHash)
        throw_invalid("an Iterable item", fmt::format("Baggy types do not support multi-level {}", noun()));
      check_depth(1 + path.size());
      for (const Value step : path.first(path.size() - 1)) {
        table = entry(table, step, [table] {
          return repr_of(table) == Repr::Hash ? make_hash_like(table.as<Hash>()) : new_classification();
        });
      }
      key = path.back();
    }
    if (auto* weights = try_as<QuantHash>(table)) {
      quant_hash_put(weights, key, add_values(quant_hash_at(weights, key, Want::Value), make_int(1)));
    } else if (const Value group = entry(table, key, [] { return make_array(plain_descriptor()); });
               has_flag(group, kPlainArray)) {
      array_push(group.as<List>(), item);
    } else {
      call_method("push"_sym, {group, item.item()}, Want::Sink);
    }
  }

  template <class Make>
  static Value entry(Value table, Value key, Make make_entry) {
    SubscriptTarget target(Brackets::Associative, table);
    const Value found = target.at(decont(key), Want::Value);
    return decont(is_defined(found) ? found : target.assign(decont(key), make_entry()));
  }

  void check_depth(size_t depth) {
    if (depth_ != 0 && depth != depth_) {
      throw_invalid(
          "an item with different number of elements in it than previous items",
          fmt::format("all values need to have the same number of elements. Mixed-level {} is not supported.", noun()));
    }
    depth_ = depth;
  }

  [[noreturn]] void throw_invalid(const char* value, const std::string& reason) const {
    throw_typed("X::Invalid::ComputedValue", {{"name", "mapper"_sym->str},
                                              {"method", make_str(std::string(verb()) + "-list")},
                                              {"value", make_str(value)},
                                              {"reason", make_str(reason)}});
  }

  Value table_;
  Value test_;
  std::optional<Value> as_;
  bool many_keys_;  // the test gives any number of keys for each item
  size_t depth_ = 0;
};

template <bool kManyKeys>
Value classify(Value self, Value test, std::optional<Value> as, std::optional<Value> into) {
  const Value table = into && is_defined(*into) ? *into : Value(new_classification());
  return Filing(table, test, as, kManyKeys).file_all(self);
}

template <bool kManyKeys>
Value classify_into(Value self, Value test, std::optional<Value> as, Arguments arguments, Callee method) {
  if (auto* weights = try_as<QuantHash>(self)) table_for_changing(weights, method.code->info->name->text);
  return classify<kManyKeys>(list_of_operands(operands_of(arguments, 2, {"as"})), test, as, self);
}

constexpr Row kMethods[] = {
    {"classify", "(Any: $test, :&as, :$into)", native<classify<false>>},
    {"categorize", "(Any: $test, :&as, :$into)", native<classify<true>>},
};
const MethodTable kMethodTable{CoreType::Any, kMethods};

constexpr Row kTableMethods[] = {
    {"classify-list", "(Associative:D: $test, :&as, |)", native<classify_into<false>>},
    {"categorize-list", "(Associative:D: $test, :&as, |)", native<classify_into<true>>},
};
const MethodTable kHashTable{CoreType::Hash, kTableMethods};
const MethodTable kBaggyTable{CoreType::Baggy, kTableMethods};

constexpr Row kSubs[] = {
    {"classify", "($test, |)", forward_operands_after_first},
    {"categorize", "($test, |)", forward_operands_after_first},
};
const SubTable kSubTable{kSubs};

}  // namespace
}  // namespace katachi
