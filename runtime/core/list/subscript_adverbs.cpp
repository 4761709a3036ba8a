// Subscripts with adverbs or with several dimensions.
// Roast: S32-array/adverbs.t, S32-hash/adverbs.t, S32-array/multislice-6e.t, S09-subscript/multidim-assignment.t
#include <algorithm>

#include "runtime/core/any/junction.h"
#include "runtime/core/list/operands.h"
#include "runtime/core/list/report.h"
#include "runtime/core/list/shaped.h"
#include "runtime/core/list/subscript_target.h"

namespace katachi {
namespace {

// The adverbs of one subscript.
struct Adverbs {
  Want want = Want::Place;
  bool deletes = false;
  std::optional<bool> tests_existence;  // false for :!exists
  Report report = Report::Value;
  bool skips_missing = false;

  // `name` is what the key is reported as.
  void select(const SubscriptTarget& target, Value key, Value name, List* results) const {
    if (const auto* junction = try_as<Junction>(key)) {
      return append_element(results, map_junction(junction, [&](Value one) { return single(target, one); }));
    }
    const bool exists = (skips_missing || tests_existence) && target.exists(key);
    if (skips_missing && !exists) return;
    Value value = Value::hole();
    if (deletes) value = target.remove(key);
    if (tests_existence) value = make_bool(exists == *tests_existence);
    if (value.is_hole() && report != Report::Key) value = target.at(key, want);
    if (report == Report::Key || report == Report::KeyValue) append_element(results, name);
    if (report != Report::Key) append_element(results, report == Report::Pair ? make_pair(name, value) : value);
  }

  Value single(const SubscriptTarget& target, Value key) const {
    if (report == Report::Value && !skips_missing && repr_of(key) != Repr::Junction) {
      if (tests_existence && !deletes) return make_bool(target.exists(key) == *tests_existence);
      if (deletes && !tests_existence) return target.remove(key);
    }
    List* results = make_list({});
    select(target, key, key, results);
    return results->size == 1 ? results->elements[0] : Value(results);
  }
};

// `what` is the kind of subscript, for the error.
Adverbs read_adverbs(Brackets brackets, Arguments arguments, const char* what) {
  Adverbs adverbs;
  const std::optional<bool> exists = adverb_value(arguments, "exists"_sym);
  adverbs.tests_existence = exists;
  adverbs.deletes = adverb_value(arguments, "delete"_sym).value_or(false);
  if (std::ssize(arguments.shape->names) == (exists ? 1 : 0) + (adverbs.deletes ? 1 : 0)) return adverbs;
  const ReportAdverb asked = read_report(arguments, what, {"exists"_sym, "delete"_sym});
  const bool wants_value = asked.report == Report::Value && (asked.is_on || brackets == Brackets::Associative);
  if (exists && asked.is_given && (asked.report == Report::Key || wants_value)) {
    throw_bad_adverbs(arguments, what, {});
  }
  adverbs.report = asked.report;
  adverbs.skips_missing = asked.is_on;
  return adverbs;
}

const char* subscript_kind(Brackets brackets, Arguments arguments) {
  const std::span<const Value> operands = arguments.positional();
  if (operands.size() == 1) {
    return brackets == Brackets::Positional ? "zen slice" : arguments.shape->names.size() == 1 ? "{} slice" : "slice";
  }
  const Value index = fetch(operands[1]);
  if (brackets == Brackets::Associative || is_flattenable(index)) return "slice";
  return has_core_shape(index, CoreType::Whatever) ? "whatever slice" : "element access";
}

template <Brackets kBrackets>
Value postcircumfix(Raw base, Want want, Arguments arguments) {
  const std::span<const Value> operands = arguments.positional();
  if (operands.size() == 3 && arguments.shape->names.empty()) {
    return assign_subscript(kBrackets, base.value, operands[1], operands[2]);
  }
  if (operands.size() > 2) throw_message("A subscript takes one index, and either adverbs or a value to assign");
  if (arguments.shape->names.empty()) {
    if (operands.size() == 2) return subscript(kBrackets, base.value, operands[1], want);
    auto* seq = try_as<Seq>(fetch(base.value));
    if (seq != nullptr && kBrackets == Brackets::Positional) cache_of(seq, Want::Place);
    return decont(base.value);
  }
  const SubscriptTarget target(kBrackets, base.value);
  const Adverbs adverbs = read_adverbs(kBrackets, arguments, subscript_kind(kBrackets, arguments));
  Value index = operands.size() == 1 ? target.all_keys() : operands[1];
  if (!target.resolve(index)) return adverbs.single(target, index);
  // An index such as *-1 counts from the end as it was before anything was deleted.
  auto keep = [](Value key, List* keys) { append_element(keys, key); };
  if (adverbs.deletes && kBrackets == Brackets::Positional) index = slice(target, index, keep);
  auto select = [&](Value key, List* results) { adverbs.select(target, key, key, results); };
  return slice(target, index, select);
}

// One multidimensional subscript, followed from its base to its leaves.
class Descent {
 public:
  Descent(Brackets brackets, const Adverbs& adverbs, std::span<const Value> indices)
      : brackets_(brackets), adverbs_(adverbs), indices_(indices) {}

  Value from(Value base) {
    descend(base);
    return is_slice_ || results_->size != 1 ? Value(results_) : results_->elements[0];
  }

 private:
  void descend(Value base) {
    check_stack_depth();
    const SubscriptTarget target(brackets_, base);
    auto visit = [&](Value key, List* /*own_results*/) {
      path_.push_back(key);
      step(target, key);
      path_.truncate(path_.size() - 1);
    };
    Value index = indices_[path_.size()];
    if (!target.resolve(index)) return visit(index, nullptr);
    is_slice_ = true;
    slice(target, index, visit, false);
  }

  void step(const SubscriptTarget& target, Value key) {
    const bool only_tests = adverbs_.tests_existence || adverbs_.skips_missing;
    const List* list = target.list();
    const bool is_outside =
        list != nullptr && is_shaped(list) && key.is_small_int() && key.as_small_int() >= list->size;
    if (is_outside && !only_tests) throw_outside_shape(list, key.as_small_int(), std::ssize(path_));
    if (path_.size() == indices_.size()) {
      const bool needs_name = adverbs_.report != Report::Value;
      return adverbs_.select(target, key, needs_name ? Value(make_list(path_)) : key, results_);
    }
    Value inner = only_tests && !target.exists(key) ? any() : target.at(key, Want::Value);
    if (repr_of(inner) == Repr::Failure) return append_element(results_, inner);
    if (is_type_object(inner) && !only_tests) inner = target.at(key, adverbs_.want);
    descend(inner);
  }

  Brackets brackets_;
  const Adverbs& adverbs_;
  std::span<const Value> indices_;
  ValueList path_;
  List* results_ = make_list({});
  bool is_slice_ = false;
};

bool is_one_key(Value index) { return !index.is_object() || repr_of(index) == Repr::Str; }

// The element at positions that all exist; or a hole.
Value existing_element(Value base, std::span<const Value> indices, Want want) {
  for (const Value& word : indices) {
    const Value index = is_scalar(word) ? fetch(word) : word;
    auto* list = base.is_container() ? nullptr : try_as<List>(base);
    if (list == nullptr || !has_built_in_type(base) || !index.is_small_int() || index.as_small_int() < 0 ||
        index.as_small_int() >= list->size) {
      return Value::hole();
    }
    base = reified_element(list, index.as_small_int(), &word == &indices.back() ? want : Want::Value);
  }
  return base;
}

template <Brackets kBrackets>
Value multidimensional(Raw base, Want want, Arguments arguments) {
  const std::span<const Value> keys = reify_all(to_list(arguments.values[1]));
  if (kBrackets == Brackets::Positional && arguments.shape->names.empty() && !keys.empty()) {
    if (const Value found = existing_element(fetch(base.value), keys, want); !found.is_hole()) return found;
  }
  Adverbs adverbs = read_adverbs(kBrackets, arguments, "multi-dimensional slice");
  if (want != Want::Place && std::ranges::all_of(keys, [](Value key) { return is_one_key(fetch(key)); })) {
    adverbs.want = adverbs.report == Report::Value ? Want::Value : Want::Place;
  }
  return keys.empty() ? decont(base.value) : Descent(kBrackets, adverbs, keys).from(base.value);
}

// These are hot, and take anything, so they do without the binder.
template <Value (*kBody)(Raw, Want, Arguments), uint32_t kLeastOperands>
Value unbound(Code* code, const Value* values, const CallShape* shape, CallFlags flags) {
  return or_marker([&] {
    if (shape->positional < kLeastOperands) return recover_from_failed_bind(code, {values, shape}, flags);
    const Value result = kBody(Raw{values[0]}, want_of(flags), {values, shape});
    return want_of(flags) == Want::Value ? fetch(result) : result;
  });
}

constexpr Row kSubs[] = {
    {"postcircumfix:<[ ]>", "(Mu \\base, |)", unbound<postcircumfix<Brackets::Positional>, 1>},
    {"postcircumfix:<{ }>", "(Mu \\base, |)", unbound<postcircumfix<Brackets::Associative>, 1>},
    {"postcircumfix:<[; ]>", "(Mu \\base, $indices, *%)", unbound<multidimensional<Brackets::Positional>, 2>},
    {"postcircumfix:<{; }>", "(Mu \\base, $indices, *%)", unbound<multidimensional<Brackets::Associative>, 2>},
};
const SubTable kSubTable{kSubs};

}  // namespace
}  // namespace katachi
