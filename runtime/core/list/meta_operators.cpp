// Each meta-operator is a routine that takes an operator and gives another.
// Roast: S03-metaops/hyper.t, S03-metaops/reverse.t, S03-metaops/not.t
#include <algorithm>

#include "runtime/core/hash/hash.h"
#include "runtime/core/list/binary_call.h"
#include "runtime/core/list/map.h"
#include "runtime/core/list/operands.h"
#include "runtime/core/list/reduce.h"
#include "runtime/core/list/structure.h"
#include "runtime/core/list/subscript_target.h"
#include "runtime/core/list/zip.h"
#include "runtime/heap/stack.h"

namespace katachi {
namespace {

using Body = Value (*)(Value op, int64_t options, std::span<const Value> operands);

template <Body kBody>
Value enter_derived(Code* code, const Value* arguments, const CallShape* shape, CallFlags flags) {
  return or_marker([&] {
    const Value result =
        kBody(code->capture(0).get(), code->capture(1).get().as_small_int(), operands_of({arguments, shape}));
    return want_of(flags) == Want::Value ? fetch(result) : result;
  });
}

// A Code that calls kBody with the operator and the options that it was made from, and with its own operands.
template <Body kBody>
Code* derive(Value op, int64_t options = 0) {
  static const std::array infos = [] {
    std::array<CodeInfo*, 2> both{};
    for (CodeInfo*& info : both) info = new_native_info({"", "(|)", enter_derived<kBody>}, CoreType::Sub, 2);
    both[0]->place_mask = 0;
    both[1]->place_mask = ~uint64_t{0};
    return both;
  }();
  // It is given containers only if the operator has a use for them.
  Code* code = make_code(infos[want_for_calls(op) == Want::Place ? 1 : 0]);
  code->capture(0).set(code, op);
  code->capture(1).set(code, Value::small_int(options));
  return code;
}

Value call_zipped(Value op, int64_t /*options*/, std::span<const Value> operands) { return zip(operands, op); }
Value call_crossed(Value op, int64_t /*options*/, std::span<const Value> operands) { return cross(operands, op); }

Value call_reversed(Value op, int64_t /*options*/, std::span<const Value> operands) {
  if (operands.size() == 2) return call_binary(op, operands[1], operands[0]);
  const List* reversed = collect(iterate_reversed(make_list(operands)), Want::Place);
  return call(op, Arguments{reversed->elements, call_shape(operands.size())});
}

Value call_negated(Value op, int64_t /*options*/, std::span<const Value> operands) {
  return make_bool(operands.size() < 2 || !truthy(call(op, Arguments{operands.data(), call_shape(operands.size())})));
}

template <bool kIsTriangle>
Value call_reduced(Value op, int64_t options, std::span<const Value> operands) {
  const auto associativity = static_cast<Associativity>(options);
  if (kIsTriangle) return make_seq(produce(op, associativity, iterate_arguments(operands)));
  if (op.is("infix:<+>"_op)) return call_method("sum"_sym, {list_of_operands(operands)});
  return reduce(op, associativity, iterate_arguments(operands));
}

enum Dwim : uint8_t { kLeft = 1, kRight = 2 };

// An infix applied element by element. A side that the operator points at is repeated or cut to fit the other.
class Hyper {
 public:
  Hyper(Value op, int64_t dwim) : op_(op), dwim_(dwim), want_(want_for_calls(op)) {}

  Value apply(Value left, Value right) const {
    check_stack_depth();
    const Value a = decont(left);
    const Value b = decont(right);
    if (is_table(a) && is_table(b)) return on_tables(a, b);
    const auto size_of = [](Value table) { return count_argument(call_method("elems"_sym, {table})); };
    if (is_table(a) && (dwim_ & kRight) == 0 && size_of(a) != 1) throw_mismatch(size_of(a), 1);
    if (is_table(b) && (dwim_ & kLeft) == 0 && size_of(b) != 1) throw_mismatch(1, size_of(b));
    if (is_table(a)) return map_structure(a, want_, [&](Value item) { return apply(item, right); });
    if (is_table(b)) return map_structure(b, Want::Value, [&](Value item) { return apply(left, item); });
    if (!is_flattenable(a) && !is_flattenable(b)) return call_binary(op_, left, right);
    // A lone value that the operator does not point at cannot cut a list down to fit.
    const bool is_rigid = (!is_flattenable(a) && (dwim_ & kLeft) == 0) || (!is_flattenable(b) && (dwim_ & kRight) == 0);
    const Value result =
        like_container(is_flattenable(a) ? a : b, on_lists(as_list(left), as_list(right), is_rigid ? 0 : dwim_));
    return fetch(is_flattenable(a) ? left : right).is_item() ? result.item() : result;
  }

 private:
  static bool is_table(Value value) {
    return repr_of(value) == Repr::Hash || repr_of(value) == Repr::QuantHash || repr_of(value) == Repr::Pair;
  }

  static List* as_list(Value operand) {
    return elements_of_operand(is_flattenable(decont(operand)) ? decont(operand) : operand);
  }

  // A list that ends in * goes on with its last element.
  static bool extends(const List* list) {
    return !list->rest && list->size > 1 && has_core_shape(list->reified().back(), CoreType::Whatever);
  }

  [[noreturn]] void throw_mismatch(int64_t left, int64_t right) const {
    throw_typed("X::HyperOp::NonDWIM",
                {{"operator", op_}, {"left-elems", make_int(left)}, {"right-elems", make_int(right)}});
  }

  int64_t result_size(int64_t left, int64_t right, int64_t dwim) const {
    const int64_t size = dwim == kLeft ? right : dwim == kRight ? left : std::max(left, right);
    if (size == kEndless) {
      const char* side = left != kEndless ? "right" : right != kEndless ? "left" : "both";
      throw_typed("X::HyperOp::Infinite", {{"operator", op_}, {"side", make_str(side)}});
    }
    if (dwim == 0 && left != right) throw_mismatch(left, right);
    return left == 0 || right == 0 ? 0 : size;
  }

  // One side of the operator, which starts again when it runs out.
  struct Side {
    List* list;
    bool is_extended;
    int64_t position = 0;

    Value next(Want want) {
      if (is_extended && position == list->size - 1) position -= 1;
      if (!reify_up_to(list, position + 1)) position = 0;
      return position < list->size ? reified_element(list, position++, want) : nil();
    }
  };

  List* on_lists(List* left, List* right, int64_t dwim) const {
    const int64_t left_size = reify_unless_lazy(left) ? int64_t{left->size} : kEndless;
    const int64_t right_size = reify_unless_lazy(right) ? int64_t{right->size} : kEndless;
    Side first{left, extends(left)};
    Side second{right, extends(right)};
    const int64_t size = result_size(left_size - (first.is_extended ? 1 : 0), right_size - (second.is_extended ? 1 : 0),
                                     dwim | (first.is_extended ? kLeft : 0) | (second.is_extended ? kRight : 0));
    List* results = make_list({});
    reserve_elements(results, size);
    for (int64_t i = 0; i < size; ++i) {
      const Value a = first.next(want_);
      const Value b = second.next(Want::Value);
      append_element(results, a.is_pointer() || b.is_pointer() ? apply(a, b) : call_binary(op_, a, b));
    }
    return results;
  }

  // A side that the operator points at keeps only the keys that the other side has too.
  Value on_tables(Value left, Value right) const {
    const SubscriptTarget first(Brackets::Associative, left);
    const SubscriptTarget second(Brackets::Associative, right);
    List* results = make_list({});
    const auto combine = [&](Value key) {
      append_element(results, make_pair(key, apply(first.at(key, want_), second.at(key, Want::Value))));
    };
    // The keys are chosen first, since an assignment operator may remove them from a SetHash.
    ValueList keys;
    for_each_value(iterator_of(first.all_keys()), [&](Value key) {
      if ((dwim_ & kLeft) == 0 || second.exists(key)) keys.push_back(key);
    });
    for_each_value(iterator_of(second.all_keys()), [&](Value key) {
      if ((dwim_ & kRight) == 0 && !first.exists(key)) keys.push_back(key);
    });
    std::ranges::for_each(keys, combine);
    return table_like(left, results);
  }

  Value op_;
  int64_t dwim_;
  Want want_;
};

Value call_hyper(Value op, int64_t dwim, std::span<const Value> operands) {
  if (operands.size() < 2) return operands.empty() ? call(op, {}) : operands[0];
  if (operands.size() != 2) throw_message("A hyper operator needs two operands");
  return Hyper(op, dwim).apply(operands[0], operands[1]);
}

Value call_on_leaves(Value op, int64_t /*options*/, std::span<const Value> operands) {
  if (operands.size() != 1) throw_message("A unary hyper operator needs one operand");
  return deep_map(decont(operands[0]), op);
}

Code* meta_zip(Value op) { return derive<call_zipped>(op); }
Code* meta_cross(Value op) { return derive<call_crossed>(op); }
Code* meta_reverse(Value op) { return derive<call_reversed>(op); }
Code* meta_negate(Value op) { return derive<call_negated>(op); }
Code* meta_hyper(Value op, bool left, bool right) {
  return derive<call_hyper>(op, (left ? kLeft : 0) | (right ? kRight : 0));
}

Code* meta_hyper_unary(Value op) { return derive<call_on_leaves>(op); }

Code* meta_reduce(Value op, Str* associativity, bool is_triangle) {
  const std::optional<Associativity> known = associativity_named(to_utf8(associativity));
  if (!known) throw_message(fmt::format("Cannot reduce with a {} operator", to_utf8(associativity)));
  return (is_triangle ? derive<call_reduced<true>> : derive<call_reduced<false>>)(op, static_cast<int64_t>(*known));
}

constexpr Row kSubs[] = {
    {"METAOP_ZIP", "(&op)", native<meta_zip>},
    {"METAOP_CROSS", "(&op)", native<meta_cross>},
    {"METAOP_REVERSE", "(&op)", native<meta_reverse>},
    {"METAOP_NEGATE", "(&op)", native<meta_negate>},
    {"METAOP_HYPER", "(&op, $dwim-left, $dwim-right)", native<meta_hyper>},
    {"METAOP_HYPER_UNARY", "(&op)", native<meta_hyper_unary>},
    {"METAOP_REDUCE", "(&op, Str:D $associativity, $triangle)", native<meta_reduce>},
};
const SubTable kSubTable{kSubs};

}  // namespace

bool draws_on_lists(Value op) {
  const auto* code = try_as<Code>(op);
  return code != nullptr &&
         (code == "infix:<Z>"_op || code == "infix:<X>"_op || code->info->entry == enter_derived<call_zipped> ||
          code->info->entry == enter_derived<call_crossed>);
}

}  // namespace katachi
