// The string operators.
// Roast: S03-operators/repeat.t, relational.t, equality.t, S32-str/append.t
#include <cmath>

#include "runtime/control/errors.h"
#include "runtime/core/any/junction.h"
#include "runtime/core/any/operator_entry.h"
#include "runtime/core/buf/blob_methods.h"
#include "runtime/core/num/integer.h"
#include "runtime/core/num/order.h"
#include "runtime/core/str/encoding.h"
#include "runtime/core/str/storage.h"
#include "runtime/dispatch/call.h"

namespace katachi {
namespace {

Value stringify(Value value) { return as_blob(value) ? value : to_stringy(value); }
Value empty_string() { return make_str(""); }

bool are_strs(Value a, Value b) { return has_core_shape(a, CoreType::Str) && has_core_shape(b, CoreType::Str); }
bool are_blobs(Value a, Value b) { return as_blob(a) != nullptr && as_blob(b) != nullptr; }

Value append(Value a, Value b) {
  if (are_strs(a, b)) return str_append(a.as<Str>(), b.as<Str>());
  if (are_blobs(a, b)) return concatenate_blobs(a.as<Blob>(), b.as<Blob>());
  Str* left = to_stringy(a);
  return str_append(left, to_stringy(b));
}

Value repeat(Value a, Value b) {
  Str* text = to_stringy(a);
  if (repr_of(b) == Repr::Num && std::isinf(to_double(b)) && to_double(b) > 0) throw_not_implemented("Cat object");
  const int64_t count = to_int64(is_type_object(b) ? call_method("Numeric"_sym, {b}) : b);
  if (count <= 0 || text->size() == 0) return empty_string();
  if (static_cast<size_t>(count) > kMaxStrLength / text->size()) {
    throw_message(fmt::format("Can't repeat string: the result would be longer than {} characters", kMaxStrLength));
  }
  if (combine(text->at(text->size() - 1), text->at(0))) {
    const CodePoints once = code_points_of(text);
    CodePoints all;
    for (int64_t i = 0; i < count; ++i) all += once;
    return make_str(all);
  }
  Str* result = allocate_str(text->size() * count, text->is_wide);
  copy_graphemes(result, 0, text);
  for (size_t done = text->size(); done < result->size(); done *= 2) {
    copy_graphemes(result, done, view_of(result, 0, std::min(done, result->size() - done)));
  }
  return result;
}

bool equal(Value a, Value b) {
  if (are_strs(a, b)) return str_equal(a.as<Str>(), b.as<Str>());
  if (are_blobs(a, b)) return compare_blobs(a.as<Blob>(), b.as<Blob>()) == 0;
  const Str* left = to_stringy(a);
  return str_equal(left, to_stringy(b));
}

bool not_equal(Value a, Value b) { return negated("infix:<eq>", equal, a, b); }

int compare(Value a, Value b) {
  if (are_blobs(a, b)) return compare_blobs(a.as<Blob>(), b.as<Blob>());
  const Str* left = to_stringy(a);
  return str_compare(left, to_stringy(b));
}

template <class Relation>
bool related(Value a, Value b) {
  return Relation{}(compare(a, b), 0);
}

Value order(Value a, Value b) { return make_order(compare(a, b)); }

// Code point by code point. The result is as long as the longer operand if `kPads`, and else as the shorter.
template <class Operation, bool kPads>
Value bitwise(Value a, Value b) {
  if (are_blobs(a, b))
    return combine_blobs(a.as<Blob>(), b.as<Blob>(), [](uint64_t x, uint64_t y) { return Operation{}(x, y); });
  CodePoints left = code_points_of(to_stringy(a));
  CodePoints right = code_points_of(to_stringy(b));
  left.resize(kPads ? std::max(left.size(), right.size()) : std::min(left.size(), right.size()));
  right.resize(left.size());
  for (size_t i = 0; i < left.size(); ++i) left[i] = to_code_point(make_int(Operation{}(left[i], right[i])));
  return make_str(left);
}

constexpr Fewer kConcatenation{empty_string, stringify};
constexpr Fewer kRepetition{nullptr, stringify};

// Two Junctions of one kind give one flat Junction.
Value enter_append(Code* code, const Value* arguments, const CallShape* shape, CallFlags flags) {
  const Value result = infix<append, kConcatenation>(code, arguments, shape, flags);
  const auto* outer = has_flag(result, kNotAny) ? try_as<Junction>(result) : nullptr;
  if (outer == nullptr || outer->kind() == JunctionKind::One || outer->kind() == JunctionKind::None) return result;
  return or_marker([outer] {
    List* values = make_list({});
    for (const Value value : outer->values->reified()) {
      const auto* inner = try_as<Junction>(value);
      for (const Value each : inner && inner->kind() == outer->kind() ? inner->values->reified() : std::span(&value, 1))
        append_element(values, each);
    }
    return make_junction(outer->kind(), values);
  });
}

constexpr Row kOperators[] = {
    {"infix:<~>", "($a?, $b?)", enter_append},
    {"infix:<x>", "($text?, $count?)", infix<repeat, kRepetition>},
    {"infix:<~|>", "($a?, $b?)", infix<bitwise<std::bit_or<>, true>, kConcatenation>},
    {"infix:<~^>", "($a?, $b?)", infix<bitwise<std::bit_xor<>, true>, kConcatenation>},
    {"infix:<~&>", "($a?, $b?)", infix<bitwise<std::bit_and<>, false>, kRepetition>},
    {"infix:<eq>", "($a?, $b?)", infix<equal, kChaining>, Primitive::TextEqual},
    {"infix:<ne>", "(Mu $a?, Mu $b?)", infix<not_equal, kChaining>, Primitive::TextNotEqual},
    {"infix:<lt>", "($a?, $b?)", infix<related<std::less<>>, kChaining>},
    {"infix:<le>", "($a?, $b?)", infix<related<std::less_equal<>>, kChaining>},
    {"infix:<gt>", "($a?, $b?)", infix<related<std::greater<>>, kChaining>},
    {"infix:<ge>", "($a?, $b?)", infix<related<std::greater_equal<>>, kChaining>},
    {"infix:<leg>", "($a, $b)", infix<order, kExactlyTwo>},
    {"prefix:<~>", "($a)", native<to_stringy>},
};
const SubTable kOperatorTable{kOperators};

}  // namespace
}  // namespace katachi
