// Ordering and structural equivalence.
// Roast: S03-operators/cmp.t, eqv.t, minmax.t
#include "runtime/core/any/compare.h"

#include <cmath>

#include "runtime/control/errors.h"
#include "runtime/core/any/junction.h"
#include "runtime/core/any/operator_entry.h"
#include "runtime/core/any/version.h"
#include "runtime/core/buf/blob_methods.h"
#include "runtime/core/hash/hash.h"
#include "runtime/core/list/iterator.h"
#include "runtime/core/list/range.h"
#include "runtime/core/num/arithmetic.h"
#include "runtime/core/num/integer.h"
#include "runtime/core/num/order.h"
#include "runtime/core/set/quant_hash.h"
#include "runtime/core/time/dateish.h"
#include "runtime/dispatch/call.h"
#include "runtime/heap/stack.h"

namespace katachi {
namespace {

bool is_real(Value value) { return !value.is_object() || (!is_type_object(value) && is_a(value, CoreType::Real)); }

bool is_sequence(Value value) {
  const Repr repr = repr_of(value);
  return repr == Repr::List || repr == Repr::Seq || repr == Repr::Range;
}

// 1 for Inf and -1 for -Inf, which lie beyond values of every type; else 0.
int infinity_sign(Value value) {
  const double number = repr_of(value) == Repr::Num ? to_double(value) : 0;
  return !std::isinf(number) ? 0 : number > 0 ? 1 : -1;
}

int compare_numbers(Value a, Value b) {
  const std::partial_ordering ordering = compare_reals(a, b);
  if (ordering == std::partial_ordering::unordered)
    return str_compare(to_str(make_num(to_double(a))), to_str(make_num(to_double(b))));
  return ordering < 0 ? -1 : ordering > 0 ? 1 : 0;
}

// The first result of `compare` on corresponding elements that is not 0. A list comes before a longer one.
int compare_elements(Value a, Value b, int (*compare)(Value, Value)) {
  Iterator* left = iterator_of(repr_of(a) == Repr::Seq ? to_list(a) : a);
  Iterator* right = iterator_of(repr_of(b) == Repr::Seq ? to_list(b) : b);
  while (true) {
    const Value x = left->pull(Want::Value);
    const Value y = right->pull(Want::Value);
    if (x.is_end() || y.is_end()) return int{y.is_end()} - int{x.is_end()};
    if (const int result = compare(x, y); result != 0) return result;
  }
}

int compare_ranges(const Range* a, const Range* b) {
  const auto exclusion = [&](RangeExcludes end) { return static_cast<int>((a->excludes & end) - (b->excludes & end)); };
  int result = compare_values(a->min.get(), b->min.get());
  if (result == 0) result = exclusion(kExcludesMin);
  if (result == 0) result = compare_values(a->max.get(), b->max.get());
  return result != 0 ? result : -exclusion(kExcludesMax);
}

int compare_structures(Value a, Value b) {
  check_stack_depth();
  if (repr_of(a) == Repr::Pair && repr_of(b) == Repr::Pair) {
    const int by_key = compare_values(a.as<Pair>()->key.get(), b.as<Pair>()->key.get());
    return by_key != 0 ? by_key : compare_values(a.as<Pair>()->value.get(), b.as<Pair>()->value.get());
  }
  if (repr_of(a) == Repr::Range && repr_of(b) == Repr::Range) return compare_ranges(a.as<Range>(), b.as<Range>());
  if (repr_of(a) == Repr::Range && is_real(b)) return compare_ranges(a.as<Range>(), make_range(b, b, 0));
  if (is_real(a) && repr_of(b) == Repr::Range) return compare_ranges(make_range(a, a, 0), b.as<Range>());
  if (are_versions(a, b)) return compare_versions(a.as<Version>(), b.as<Version>());
  if (is_dateish(a) && repr_of(a) == repr_of(b)) return compare_numbers(a, b);
  if (repr_of(a) == Repr::Blob && repr_of(b) == Repr::Blob) return compare_blobs(a.as<Blob>(), b.as<Blob>());
  if (is_sequence(a) && is_sequence(b)) return compare_elements(a, b, compare_values);
  if ((repr_of(a) == Repr::Complex || is_real(a)) && (repr_of(b) == Repr::Complex || is_real(b))) {
    const ComplexParts x = complex_parts(to_numeric(a));
    const ComplexParts y = complex_parts(to_numeric(b));
    const int by_real_part = compare_numbers(make_num(x.re), make_num(y.re));
    return by_real_part != 0 ? by_real_part : compare_numbers(make_num(x.im), make_num(y.im));
  }
  if (infinity_sign(a) != infinity_sign(b)) return infinity_sign(a) - infinity_sign(b);
  const Str* left = to_str(a);
  return str_compare(left, to_str(b));
}

bool lists_eqv(Value a, Value b) {
  const bool is_lazy = truthy(call_method("is-lazy"_sym, {a}));
  if (is_lazy != truthy(call_method("is-lazy"_sym, {b}))) return false;
  if (is_lazy) throw_typed("X::Cannot::Lazy", {{"action", make_str("eqv")}});
  return compare_elements(a, b, [](Value x, Value y) { return is_eqv(x, y) ? 0 : 1; }) == 0;
}

bool hashes_eqv(Value a, Value b) {
  if (decont(call_method("elems"_sym, {a})) != decont(call_method("elems"_sym, {b}))) return false;
  ValueList entries;
  hash_for_each(a.as<Hash>(), [&](Value key, Value stored) { entries.append(std::array{key, stored}); });
  for (size_t i = 0; i < entries.size(); i += 2) {
    if (!truthy(call_method("EXISTS-KEY"_sym, {b, entries[i]}))) return false;
    if (!is_eqv(entries[i + 1], call_method("AT-KEY"_sym, {b, entries[i]}))) return false;
  }
  return true;
}

bool captures_eqv(Arguments a, Arguments b) {
  if (a.shape->positional != b.shape->positional || a.shape->size() != b.shape->size()) return false;
  for (size_t i = 0; i < a.shape->size(); ++i) {
    const Value other = i < a.shape->positional ? b.values[i] : b.named(a.shape->names[i - a.shape->positional]);
    if (other.is_hole() || !is_eqv(a.values[i], other)) return false;
  }
  return true;
}

Value order(Value a, Value b) { return make_order(compare_values(a, b)); }
bool is_before(Value a, Value b) { return compare_values(a, b) < 0; }
bool is_after(Value a, Value b) { return compare_values(a, b) > 0; }

Value equivalent(Value a, Value b) { return compare_threading("infix:<eqv>", is_eqv, a, b); }

// Undefined operands are passed over.
template <int kSign>
Value extreme(Arguments arguments) {
  if (!arguments.shape->names.empty())
    throw_message(fmt::format("Unexpected named argument '{}' passed", arguments.shape->names[0]->text));
  Value best = Value::hole();
  for (const Value argument : arguments.positional()) {
    const Value next = decont(argument);
    if (best.is_hole() || is_type_object(best) || (!is_type_object(next) && compare_values(best, next) * kSign < 0))
      best = next;
  }
  return best.is_hole() ? make_num(-kSign * HUGE_VAL) : best;
}

constexpr Row kOperators[] = {
    {"infix:<cmp>", "($a, $b)", infix<order, kExactlyTwo>, Primitive::Compare},
    {"infix:<before>", "($a?, $b?)", infix<is_before, kChaining>},
    {"infix:<after>", "($a?, $b?)", infix<is_after, kChaining>},
    {"infix:<eqv>", "(Mu $a?, Mu $b?)", infix<equivalent, kChaining>},
    {"infix:<min>", "(|)", native<extreme<-1>>, Primitive::Min},
    {"infix:<max>", "(|)", native<extreme<1>>, Primitive::Max},
};
const SubTable kOperatorTable{kOperators};

}  // namespace

int compare_values(Value a, Value b) {
  a = decont(a);
  b = decont(b);
  if (both_small(a, b)) return int_compare(a, b);
  if (has_core_shape(a, CoreType::Str) && has_core_shape(b, CoreType::Str))
    return str_compare(a.as<Str>(), b.as<Str>());
  if (!is_real(a) || !is_real(b)) return compare_structures(a, b);
  const int result = compare_numbers(a, b);
  const bool are_allomorphs = repr_of(a) == Repr::Str && repr_of(b) == Repr::Str;
  return result == 0 && are_allomorphs ? str_compare(a.as<Str>(), b.as<Str>()) : result;
}

bool is_eqv(Value a, Value b) {
  a = decont(a);
  b = decont(b);
  if (a == b) return true;
  if (type_of(a) != type_of(b) || is_type_object(a) || is_type_object(b)) return false;
  check_stack_depth();
  switch (repr_of(a)) {
    case Repr::Int:
    case Repr::Num:
    case Repr::Rat:
    case Repr::Complex:
    case Repr::Date:
    case Repr::Code: return is_identical(a, b);
    case Repr::Str: return is_a(a, CoreType::IOPath) ? str_equal(to_raku(a), to_raku(b)) : is_identical(a, b);
    case Repr::Blob:
    case Repr::Version: return compare_structures(a, b) == 0;
    case Repr::List:
    case Repr::Seq: return lists_eqv(a, b);
    case Repr::Match: return truthy(call(core_sub("infix:<eqv>"), {a, b}));
    case Repr::Hash: return hashes_eqv(a, b);
    case Repr::QuantHash: return have_same_weights(a.as<QuantHash>()->table(), b.as<QuantHash>()->table());
    case Repr::Pair:
      return is_eqv(a.as<Pair>()->key.get(), b.as<Pair>()->key.get()) &&
             is_eqv(a.as<Pair>()->value.get(), b.as<Pair>()->value.get());
    case Repr::Capture: return captures_eqv(a.as<Capture>()->arguments(), b.as<Capture>()->arguments());
    default: return is_identical(a, b) || str_equal(to_raku(a), to_raku(b));
  }
}

}  // namespace katachi
