// Identity: .WHICH, .WHERE, === and =:=.
// Roast: S02-types/WHICH.t, S03-operators/value_equivalence.t, identity.t
#include "runtime/core/any/identity.h"

#include <cmath>

#include "runtime/control/errors.h"
#include "runtime/core/any/compare.h"
#include "runtime/core/any/operator_entry.h"
#include "runtime/core/hash/hash.h"
#include "runtime/core/num/arithmetic.h"
#include "runtime/core/num/rational.h"
#include "runtime/core/set/quant_hash.h"
#include "runtime/core/str/text_parameter.h"
#include "runtime/core/time/dateish.h"
#include "runtime/dispatch/call.h"
#include "runtime/heap/stack.h"

namespace katachi {
namespace {

Value make_object_at(CoreType type, const Str* text) {
  auto* identity = make<Str>(type);
  share_text(identity, text);
  return identity;
}

int64_t address_of(Value value) {
  return static_cast<int64_t>(value.is_object() ? value.bare().bits() - Value::kObjectTag : value.bits());
}

std::string number_identity(Value number) {
  if (const auto* z = try_as<Complex>(number))
    return number_identity(make_num(z->re)) + "|" + number_identity(make_num(z->im));
  if (repr_of(number) != Repr::Rat) return to_utf8(to_str(number));
  return int_to_text(fraction_of(number).numerator) + "/" + int_to_text(fraction_of(number).denominator);
}

// A Pair is a value if it cannot be changed and what it holds is a value too.
bool is_value_pair(const Pair* pair) {
  const Value value = pair->value.get();
  if (value.is_container()) return false;
  return !value.is_object() || has_core_shape(value, CoreType::Str) ||
         has_core_shape(decont(call_method("WHICH"_sym, {value})), CoreType::ValueObjAt);
}

bool are_identical_pairs(const Pair* a, const Pair* b) {
  return is_value_pair(a) && is_value_pair(b) && is_identical(a->key.get(), b->key.get()) &&
         is_identical(a->value.get(), b->value.get());
}

std::optional<std::string> pair_identity(const Pair* pair) {
  if (!is_value_pair(pair)) return std::nullopt;
  const Value value = pair->value.get();
  const std::string key = to_utf8(which_of(pair->key.get()));
  return fmt::format("{}|{}|{}", key.size(), key, to_utf8(which_of(value)));
}

// What follows the type's name, if the value is known by its contents and not by its address.
std::optional<std::string> value_identity(Value value) {
  const Value number = number_within(value);
  switch (repr_of(value)) {
    case Repr::TypeObject: return fmt::format("U{}", address_of(value));
    case Repr::Str:
      if (is_a(value, CoreType::IOPath)) return std::nullopt;
      if (number.is_hole()) return to_utf8(value.as<Str>());
      return to_utf8(which_of(number)) + "|Str|" + to_utf8(value.as<Str>());
    case Repr::Range: return to_utf8(to_raku(value));
    case Repr::Pair: return pair_identity(value.as<Pair>());
    default: return number.is_hole() ? std::nullopt : std::optional(number_identity(number));
  }
}

Value which(Value self) {
  check_stack_depth();
  const std::optional<std::string> contents = value_identity(self);
  return contents ? identity_by_value(self, *contents) : identity_by_address(self);
}

bool is_same_place(Raw first, Raw second) {
  const Value a = first.value;
  const Value b = second.value;
  return b.is_hole() || (a.is_container() || b.is_container() ? a == b : a.bare() == b.bare());
}

constexpr Row kMuMethods[] = {{"WHICH", "(Mu:)", native<which>}, {"WHERE", "(Mu:)", native<address_of>}};
const MethodTable kMuTable{CoreType::Mu, kMuMethods};

Value new_object_at(Value type, Text text) {
  if (type_of(type)->core == CoreType::None) throw_not_implemented("Inheriting from ObjAt");
  return make_object_at(type_of(type)->core, text);
}

std::string object_at_source(Str* self) {
  return type_of(self)->name->text + ".new(" + to_utf8(to_raku(plain_str(self))) + ")";
}

constexpr Row kObjAtMethods[] = {
    {"new", "(ObjAt: Cool:D $text)", native<new_object_at>},
    {"Str", "(ObjAt:D:)", native<plain_str>},
    {"gist", "(ObjAt:D:)", native<plain_str>},
    {"raku", "(ObjAt:D:)", native<object_at_source>},
};
const MethodTable kObjAtTable{CoreType::ObjAt, kObjAtMethods};

Value identical(Value a, Value b) { return compare_threading("infix:<===>", is_identical, a, b); }

constexpr Row kOperators[] = {
    {"infix:<===>", "(Mu $a?, Mu $b?)", infix<identical, kChaining>, Primitive::Identical},
    {"infix:<⩶>", "(Mu $a?, Mu $b?)", infix<identical, kChaining>},
    {"infix:<=:=>", "(Mu $a? is raw, Mu $b? is raw)", native<is_same_place>},
};
const SubTable kOperatorTable{kOperators};

}  // namespace

Str* which_of(Value value) { return to_str(call_method("WHICH"_sym, {decont(value)})); }

bool is_identical(Value a, Value b) {
  a = decont(a);
  b = decont(b);
  if (a == b) return true;
  if (type_of(a) != type_of(b) || is_type_object(a) || is_type_object(b) || both_small(a, b)) return false;
  if (has_core_shape(a, CoreType::Str)) return str_equal(a.as<Str>(), b.as<Str>());
  if (a.is_inline_num() && b.is_inline_num() && !std::isnan(a.as_inline_num())) return false;
  if (has_core_shape(a, CoreType::Rat) && fraction_of(a).is_finite()) return numbers_equal(a, b);
  if (has_core_shape(a, CoreType::Date)) return a.as<Date>()->day_count() == b.as<Date>()->day_count();
  if (type_of(a)->core != CoreType::None) {
    if (const auto* set = try_as<QuantHash>(a))
      return !set->kind().is_mutable && have_same_weights(set->table(), b.as<QuantHash>()->table());
    if (const auto* pair = try_as<Pair>(a)) return are_identical_pairs(pair, b.as<Pair>());
    if (is_a(a, CoreType::Allomorph))
      return str_equal(a.as<Str>(), b.as<Str>()) && is_identical(number_within(a), number_within(b));
  }
  if (repr_of(a) == Repr::Int || repr_of(a) == Repr::Opaque) {
    if (!has_own_method(a, "WHICH"_sym)) return repr_of(a) == Repr::Int && numbers_equal(a, b);
  }
  const Str* left = which_of(a);
  return str_equal(left, which_of(b));
}

Value identity_by_address(Value object) {
  return make_object_at(CoreType::ObjAt,
                        make_str(fmt::format("{}|{}", type_of(object)->name->text, address_of(object))));
}

Value identity_by_value(Value object, std::string_view contents) {
  return make_object_at(CoreType::ValueObjAt, make_str(fmt::format("{}|{}", type_of(object)->name->text, contents)));
}

}  // namespace katachi
