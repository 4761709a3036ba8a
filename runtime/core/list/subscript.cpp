// Subscripts: one element, slices, and the adverbs. Roast: S09-subscript/slice.t, S32-array/adverbs.t
#include "runtime/core/list/subscript.h"

#include <algorithm>

#include "runtime/control/errors.h"
#include "runtime/core/any/junction.h"
#include "runtime/core/hash/hash.h"
#include "runtime/core/list/elements.h"
#include "runtime/core/list/range.h"
#include "runtime/dispatch/call.h"
#include "runtime/dispatch/native.h"
#include "runtime/heap/stack.h"

namespace katachi {
namespace {

// A core type or a parameterisation of one, whose methods nobody has overridden.
bool has_built_in_type(Value value) {
  const Type* type = type_of(value);
  return type->core != CoreType::None || type->parameter != nullptr;
}

// What is being subscripted. Its operations take one key, which for a position is an Int.
class Target {
 public:
  Target(Brackets brackets, Value base) : brackets_(brackets), place_(base) { look(); }

  bool is_positional() const { return brackets_ == Brackets::Positional; }
  Value value() const { return value_; }

  Value at(Value key, Want want) const {
    if (is_negative(key)) return make_failure(index_error(key));
    if (list_ != nullptr) return element_at(list_, position(key), want);
    if (hash_ != nullptr) return hash_at(hash_, key, want);
    if (is_absent()) {
      if (want == Want::Place && is_writable(place_)) return missing_place(brackets_, place_, key, any().item());
      return is_nil(value_) ? nil() : any().item();
    }
    return call_method(is_positional() ? "AT-POS"_sym : "AT-KEY"_sym, {value_, key}, want);
  }

  bool exists(Value key) const {
    if (is_negative(key) || is_absent()) return false;
    if (list_ != nullptr) return has_element(list_, position(key));
    if (hash_ != nullptr) return !hash_lookup(hash_, key).is_hole();
    return truthy(call_method(is_positional() ? "EXISTS-POS"_sym : "EXISTS-KEY"_sym, {value_, key}));
  }

  Value remove(Value key) const {
    if (is_negative(key)) return make_failure(index_error(key));
    if (is_absent()) return nil();
    if (hash_ != nullptr) return hash_delete(hash_, key);
    return call_method(is_positional() ? "DELETE-POS"_sym : "DELETE-KEY"_sym, {value_, key});
  }

  Value assign(Value key, Value value) {
    prepare_write(key);
    if (hash_ != nullptr) {
      hash_put(hash_, key, value);
      if (hash_->descriptor == nullptr || hash_->descriptor->type != nullptr || is_nil(value)) {
        return hash_at(hash_, key, Want::Value);
      }
      return value.item();
    }
    if (list_ != nullptr && has_built_in_type(value_)) {
      assign_element(list_, position(key), value);
      return element_at(list_, position(key), Want::Value);
    }
    return call_method(is_positional() ? "ASSIGN-POS"_sym : "ASSIGN-KEY"_sym, {value_, key, value});
  }

  void bind(Value key, Value place) {
    prepare_write(key);
    if (hash_ != nullptr) return hash_bind_key(hash_, key, place);
    call_method(is_positional() ? "BIND-POS"_sym : "BIND-KEY"_sym, {value_, key, place}, Want::Place);
  }

  int64_t size() const {
    if (list_ != nullptr) return finite_size(list_, ".elems");
    return is_absent() ? 0 : to_int64(decont(call_method("elems"_sym, {value_})));
  }

  // What `*` selects.
  Value all_keys() const {
    if (is_positional()) return make_range(Value::small_int(0), make_int(size()), kExcludesMax);
    return is_absent() ? Value(make_list({})) : call_method("keys"_sym, {value_}).bare();
  }

  // Whether a lazy slice goes on past this key.
  bool reaches(Value key) const {
    if (list_ == nullptr) return exists(key);
    return position(key) < INT64_MAX && reify_up_to(list_, position(key) + 1);
  }

 private:
  static int64_t position(Value key) { return key.is_small_int() ? key.as_small_int() : to_int64(key); }
  bool is_negative(Value key) const {
    return is_positional() && (list_ != nullptr || is_absent()) && position(key) < 0;
  }
  bool is_absent() const {
    return is_type_object(value_) && type_of(value_)->kind != TypeKind::Enum && is_vivifiable();
  }
  bool is_vivifiable() const { return has_built_in_type(value_) || place_.is_container(); }

  void look() {
    value_ = decont(place_);
    list_ = is_positional() ? as_plain_list(value_) : nullptr;
    hash_ = !is_positional() && has_built_in_type(value_) ? try_as<Hash>(value_) : nullptr;
  }

  void prepare_write(Value key) {
    if (is_absent()) {
      const CoreType wanted = is_positional() ? CoreType::Array : CoreType::Hash;
      Value made = Value::hole();
      if (is_a(value_, wanted)) {
        made = call_method("new"_sym, {value_});
      } else {
        made = is_positional() ? Value(make_array(plain_descriptor())) : Value(make_hash(plain_descriptor()));
      }
      katachi::assign(place_, made);
      place_ = made;
      look();
    }
    if (is_negative(key)) throw_exception(index_error(key));
  }

  Brackets brackets_;
  Value place_;
  Value value_{};
  List* list_ = nullptr;
  Hash* hash_ = nullptr;
};

struct MissingElement : VirtualContainer {
  HeapValue base;  // a place, since it may be missing too
  HeapValue key;
  HeapValue absent;
  HeapValue vivified;  // the element's own container, once there is one; else 0
  Count brackets;

  Value fetch() const { return vivified.get().is_container() ? katachi::fetch(vivified.get()) : absent.get(); }
  void store(Value value) {
    if (vivified.get().is_container()) return assign(vivified.get(), value);
    Target target(static_cast<Brackets>(int64_t{brackets}), base.get());
    target.assign(key.get(), value);
    vivified.set(this, bindable(target.at(key.get(), Want::Place)));
  }
};

// Turns an index into one key, or into an Iterable of further indices, for which it returns true.
bool resolve(const Target& target, Value& index) {
  index = fetch(index);
  if (index.is_small_int()) return false;
  if (has_core_shape(index, CoreType::Whatever)) index = target.all_keys();
  if (is_flattenable(index)) return true;
  index = index.bare();
  if (!target.is_positional() || repr_of(index) == Repr::Junction) return false;
  if (const auto* code = try_as<Code>(index)) {
    const Signature& signature = *code->info->signature;
    ValueList sizes;
    const uint32_t count = std::max(signature.min_positional, std::min(signature.max_positional, 1U));
    for (uint32_t i = 0; i < count; ++i) sizes.push_back(make_int(target.size()));
    index = call(index, Arguments{sizes.data(), call_shape(count)});
    check_stack_depth();
    return resolve(target, index);
  }
  if (is_type_object(index)) {
    throw_message(
        fmt::format("Unable to call postcircumfix [ ({0}) ] with a type object\n"
                    "Indexing requires a defined object",
                    type_of(index)->name->text));
  }
  index = make_int(to_int64(repr_of(index) == Repr::Int ? index : decont(call_method("Int"_sym, {index}))));
  return false;
}

// Calls `select(key, results)` for each key of a slice. A nested list of indices gives a nested list of results.
template <class Select>
List* slice(const Target& target, Value indices, Select& select, bool is_nested = true) {
  check_stack_depth();
  List* results = make_list({});
  Iterator* iterator = iterator_of(indices);
  const bool is_lazy = iterator->is_lazy();
  for (Value index; !(index = iterator->pull(Want::Value)).is_end();) {
    if (resolve(target, index)) {
      List* inner = slice(target, index, select, is_nested);
      if (is_nested) {
        append_element(results, inner);
      } else {
        append_all(results, iterate_list(inner), Want::Place);
      }
    } else if (is_lazy && !target.reaches(index)) {
      break;
    } else {
      select(index, results);
    }
  }
  return results;
}

Value read(Brackets brackets, Value base, Value index, Want want, Want slice_want) {
  const Target target(brackets, base);
  if (resolve(target, index)) {
    auto select = [&](Value key, List* results) {
      append_element(results, read(brackets, base, key.item(), slice_want, slice_want));
    };
    return slice(target, index, select);
  }
  if (const auto* junction = try_as<Junction>(index)) {
    return map_junction(junction, [&](Value key) { return subscript(brackets, base, key, Want::Value); });
  }
  return target.at(index, want);
}

enum class Report : uint8_t { Value, Key, KeyValue, Pair };

// The adverbs of one subscript.
struct Selection {
  Target target;
  Want want = Want::Place;
  bool deletes = false;
  std::optional<bool> tests_existence;  // false for :!exists
  Report report = Report::Value;
  bool skips_missing = false;

  void operator()(Value key, List* results) const {
    if (const auto* junction = try_as<Junction>(key)) {
      return append_element(results, map_junction(junction, [this](Value one) { return single(one); }));
    }
    const bool exists = (skips_missing || tests_existence) && target.exists(key);
    if (skips_missing && !exists) return;
    Value value = Value::hole();
    if (deletes) value = target.remove(key);
    if (tests_existence) value = make_bool(exists == *tests_existence);
    if (value.is_hole() && report != Report::Key) value = target.at(key, want);
    if (report == Report::Key || report == Report::KeyValue) append_element(results, key);
    if (report != Report::Key) append_element(results, report == Report::Pair ? make_pair(key, value) : value);
  }

  Value single(Value key) const {
    List* results = make_list({});
    (*this)(key, results);
    return results->size == 1 ? results->elements[0] : Value(results);
  }

  Value select(Value index) const { return resolve(target, index) ? slice(target, index, *this) : single(index); }
};

void read_adverbs(Selection& selection, Arguments arguments) {
  const std::pair<const Symbol*, Report> reports[] = {
      {"v"_sym, Report::Value}, {"k"_sym, Report::Key}, {"kv"_sym, Report::KeyValue}, {"p"_sym, Report::Pair}};
  bool has_report = false;
  for (Symbol* name : arguments.shape->names) {
    const bool is_on = truthy(arguments.named(name));
    const auto* report = std::ranges::find(reports, name, &std::pair<const Symbol*, Report>::first);
    if (name == "exists"_sym) {
      selection.tests_existence = is_on;
    } else if (name == "delete"_sym) {
      selection.deletes = is_on;
    } else if (report == std::end(reports)) {
      throw_message(fmt::format("Unexpected adverb '{}' passed to a subscript", name->text));
    } else if (std::exchange(has_report, true)) {
      throw_message(fmt::format("Unsupported combination of adverbs with '{}' passed to a subscript", name->text));
    } else {
      selection.report = report->second;
      selection.skips_missing = is_on;
    }
  }
}

template <Brackets kBrackets>
Value postcircumfix(Raw base, Want want, Arguments arguments) {
  const std::span<const Value> operands = arguments.positional();
  if (operands.size() > 2) throw_not_implemented("A subscript routine with more than two arguments");
  if (arguments.shape->names.empty()) {
    return operands.size() == 1 ? decont(base.value) : subscript(kBrackets, base.value, operands[1], want);
  }
  Selection selection{Target(kBrackets, base.value)};
  read_adverbs(selection, arguments);
  return selection.select(operands.size() == 1 ? selection.target.all_keys() : operands[1]);
}

// Follows all but the last of `indices`, then selects. Returns whether any of them was a slice.
bool descend(const Selection& adverbs, Value base, std::span<const Value> indices, List* results) {
  check_stack_depth();
  Selection selection = adverbs;
  const Target& target = selection.target =
      Target(adverbs.target.is_positional() ? Brackets::Positional : Brackets::Associative, base);
  bool is_slice = false;
  auto step = [&](Value key, List* /*own_results*/) {
    if (indices.size() == 1) return selection(key, results);
    Value inner = target.at(key, Want::Value);
    if (is_type_object(inner)) inner = target.at(key, adverbs.want);
    is_slice |= descend(adverbs, inner, indices.subspan(1), results);
  };
  Value index = indices[0];
  if (!resolve(target, index)) {
    step(index, results);
    return is_slice;
  }
  slice(target, index, step, false);
  return true;
}

template <Brackets kBrackets>
Value multidimensional(Raw base, Value indices, Want want, Arguments arguments) {
  Selection selection{Target(kBrackets, base.value), want};
  read_adverbs(selection, arguments);
  if (selection.report != Report::Value) throw_not_implemented(":k, :kv or :p on a multidimensional subscript");
  List* results = make_list({});
  const bool is_slice = descend(selection, base.value, reify_all(to_list(indices)), results);
  return is_slice || results->size != 1 ? Value(results) : results->elements[0];
}

constexpr Row kSubs[] = {
    {"postcircumfix:<[ ]>", "(Mu \\base, |)", native<postcircumfix<Brackets::Positional>>},
    {"postcircumfix:<{ }>", "(Mu \\base, |)", native<postcircumfix<Brackets::Associative>>},
    {"postcircumfix:<[; ]>", "(Mu \\base, $indices, *%)", native<multidimensional<Brackets::Positional>>},
    {"postcircumfix:<{; }>", "(Mu \\base, $indices, *%)", native<multidimensional<Brackets::Associative>>},
};
const SubTable kSubTable{kSubs};

}  // namespace

Value index_error(Value index) {
  return make_exception("X::OutOfRange", {{"what", "Index"_sym->str}, {"got", index}, {"range", make_str("0..^Inf")}});
}

Value missing_place(Brackets brackets, Value base, Value key, Value absent) {
  auto* missing = make_virtual_container<MissingElement>();
  missing->base.set(missing, base);
  missing->key.set(missing, key);
  missing->absent.set(missing, absent);
  missing->brackets = static_cast<int64_t>(brackets);
  return missing;
}

// A slice holds its elements' containers whatever its consumer wants, since the List that it gives is itself a value.
Value subscript(Brackets brackets, Value base, Value index, Want want) {
  return read(brackets, base, index, want == Want::Place ? want : Want::Value, Want::Place);
}

Value subscript_for_copy(Brackets brackets, Value base, Value index) {
  return read(brackets, base, index, Want::Value, Want::Value);
}

Value assign_subscript(Brackets brackets, Value base, Value index, Value value) {
  Target target(brackets, base);
  if (!resolve(target, index)) {
    const auto* junction = try_as<Junction>(index);
    if (junction == nullptr) return target.assign(index, fetch(value));
    return map_junction(junction, [&](Value key) { return assign_subscript(brackets, base, key, value); });
  }
  // All keys and values are known before the first is assigned, so that a swap works.
  auto keep_key = [](Value key, List* keys) { append_element(keys, key); };
  List* results = slice(target, index, keep_key, false);
  Iterator* source = iterate_argument(value);
  ValueList values;
  for (int64_t i = 0; i < results->size; ++i) {
    const Value item = source ? source->pull(Want::Value) : Value::end();
    if (item.is_end()) source = nullptr;
    values.push_back(item.is_end() ? nil() : item);
  }
  for (int64_t i = 0; i < results->size; ++i) {
    const Value assigned = target.assign(results->elements[i], values[i]);
    results->word(i).set(results->storage.get(), assigned);
  }
  return results;
}

void bind_subscript(Brackets brackets, Value base, Value index, Value place) {
  Target target(brackets, base);
  if (resolve(target, index)) throw_not_implemented("Binding to a slice");
  target.bind(index, place);
}

}  // namespace katachi
