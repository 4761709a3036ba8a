// Lowering: calls of core routines that have a cheaper form in the cases that programs mostly meet.
#include <algorithm>

#include "frontend/lower/lowering.h"
#include "runtime/core/any/coerce.h"
#include "runtime/core/list/list.h"
#include "runtime/core/num/number.h"
#include "runtime/dispatch/binder.h"
#include "runtime/dispatch/call.h"
#include "runtime/dispatch/core_tables.h"
#include "runtime/dispatch/multi.h"
#include "runtime/dispatch/sites.h"

namespace katachi::frontend {
namespace {

// Folding is for literals such as 2**32 - 1, and should neither take long nor go deep.
constexpr int kMaxFoldingDepth = 4;
constexpr int64_t kMaxFoldedOperand = 1024;
constexpr size_t kMaxExpandedAlternatives = 16;

Primitive core_primitive(const Node& node) {
  const CodeInfo* callee =
      node.kind == Kind::Call && node.kids[0]->kind == Kind::Constant ? known_callee(*node.kids[0]) : nullptr;
  return callee ? callee->primitive : Primitive::None;
}

bool is_plain_argument(const Node* argument) {
  return argument->kind != Kind::Named && argument->kind != Kind::Flatten;
}

std::optional<Value> folded(Node& written, int depth) {
  Node& node = without_parentheses(written);
  if (node.kind == Kind::Constant) return node.value.is_small_int() ? std::optional(node.value) : std::nullopt;
  const Primitive primitive = core_primitive(node);
  const bool grows = primitive == Primitive::Power || primitive == Primitive::ShiftLeft;
  const bool is_arithmetic = grows || (primitive >= Primitive::Add && primitive <= Primitive::Divide);
  const auto right =
      is_arithmetic && node.kids.size() == 3 && depth > 0 ? folded(*node.kids[2], depth - 1) : std::nullopt;
  if (!right || !right->is_small_int() || right->as_small_int() <= 0 ||
      (grows && right->as_small_int() > kMaxFoldedOperand)) {
    return std::nullopt;
  }
  const auto left = folded(*node.kids[1], depth - 1);
  if (!left || (grows && !left->is_small_int())) return std::nullopt;
  return decont(katachi::call(node.kids[0]->value, {*left, *right}));
}

// The constants of `1 | 2` or `any <a b>`; or none.
std::vector<Value> literal_alternatives(Node& written) {
  Node& node = without_parentheses(written);
  if (!is_core_call(node, "infix:<|>"_sym) && !is_core_call(node, "any"_sym)) return {};
  std::vector<Value> constants;  // pinned with the tree
  for (const Node* argument : std::span(node.kids).subspan(1)) {
    if (argument->kind != Kind::Constant) return {};
    const bool is_words = node.kids.size() == 2 && has_core_shape(argument->value, CoreType::List) &&
                          !argument->value.is_item() && !argument->value.as<List>()->rest;
    for (const Value each : is_words ? argument->value.as<List>()->reified() : std::span(&argument->value, 1)) {
      if (each.is_container() || each.is_marker() ||
          (repr_of(each) != Repr::Int && repr_of(each) != Repr::Str && !is_type_object(each)))
        return {};
      constants.push_back(each);
    }
  }
  return constants.size() <= kMaxExpandedAlternatives ? constants : std::vector<Value>{};
}

// Whether matching against it always gives a Bool.
bool is_simple_pattern(Value pattern) {
  const bool is_plain =
      is_type_object(pattern) || repr_of(pattern) == Repr::Int || has_core_shape(pattern, CoreType::Str);
  return !pattern.is_container() && is_plain && !has_own_method(pattern, "ACCEPTS"_sym);
}

// Whether a user's candidates for a core operator leave all its Ints and Nums to the core.
bool leaves_numbers_alone(Code* proto) {
  const auto may_take_numbers = [](Value candidate) {
    const CodeInfo& info = *candidate.as<Code>()->info;
    const auto takes_one = [](const Parameter& parameter) {
      return !parameter.is_positional() || accepts_shape(parameter, core_shape(CoreType::Int)) ||
             accepts_shape(parameter, core_shape(CoreType::Num));
    };
    return !info.is_built_in() && std::ranges::all_of(info.signature->parameters, takes_one);
  };
  return proto->info->dispatcher->body == nullptr && std::ranges::none_of(candidates_of(proto), may_take_numbers);
}

}  // namespace

std::optional<Reg> Lowering::idiom(Node& call, Use use) {
  const auto arguments = std::span(call.kids).subspan(1);
  if (is_grid_element(call) && use != Use::Place && !function_.info->is_rw)
    return finish_call(load(place(call, false)), use);
  const bool tests_existence = arguments.size() == 3 && arguments[2]->kind == Kind::Named &&
                               arguments[2]->name == "exists"_sym && arguments[2]->kids[0]->value == make_bool(true) &&
                               is_core_call(call, "postcircumfix:<{ }>"_sym);
  if (tests_existence) return code_.compute(Op::KeyExists, values(arguments.first(2)), call.kids[0]->value.as<Code>());
  if (!std::ranges::all_of(arguments, is_plain_argument)) return std::nullopt;
  if (const std::optional<Value> known = folded(call, kMaxFoldingDepth)) return constant(*known);
  if (is_smartmatch(call) && arguments[1]->kind == Kind::Constant && is_simple_pattern(arguments[1]->value))
    return truth_of(call);
  if (core_primitive(call) == Primitive::Power && arguments.size() == 2 && arguments[1]->value == Value::small_int(2)) {
    const Reg base = snapshot(value(*arguments[0]));
    return for_numbers(
        {base, base}, core_sub("infix:<*>"),
        [&] {
          return call_with(Op::Call, nullptr, {value(*call.kids[0]), base, constant(Value::small_int(2))},
                           kCallForValue);
        },
        use);
  }
  const Primitive extreme = core_primitive(call);
  if ((extreme == Primitive::Least || extreme == Primitive::Greatest) && arguments.size() > 1) {
    std::vector<Reg> inputs = values(arguments);
    return for_numbers(
        inputs, core_sub(extreme == Primitive::Least ? "infix:<min>" : "infix:<max>"),
        [&] {
          inputs.insert(inputs.begin(), value(*call.kids[0]));
          return call_with(Op::Call, nullptr, inputs, kCallForValue);
        },
        use);
  }
  return extended_operator(call, use);
}

// Applies a core operator from left to right if all the operands are small Ints or inline Nums.
Reg Lowering::for_numbers(const std::vector<Reg>& operands, Code* core, const std::function<Reg()>& otherwise,
                          Use use) {
  const Reg result = code_.temporary();
  const Label general = code_.new_label();
  const Label done = code_.new_label();
  Node routine{.kind = Kind::Constant, .value = core};
  for (const Reg operand : operands) code_.branch(Op::TestImmediate, {operand}, false, general);
  for (size_t i = 1; i < operands.size(); ++i)
    code_.move(result, apply_operator(routine, i == 1 ? operands[0] : result, operands[i]));
  code_.jump(done);
  code_.place(general);
  code_.move(result, otherwise());
  code_.place(done);
  return finish_call(result, use);
}

// An arithmetic operator to which the program has added candidates for its own types.
std::optional<Reg> Lowering::extended_operator(Node& call, Use use) {
  Code* proto = call.kids[0]->kind == Kind::Variable && call.kids.size() == 3 ? call.kids[0]->variable->proto : nullptr;
  if (proto == nullptr || proto->info->place_mask != 0 || candidates_of(proto).empty()) return std::nullopt;
  Code* core = candidates_of(proto)[0].as<Code>();
  const Primitive primitive = core->info->primitive;
  if (primitive < Primitive::Add || primitive > Primitive::NotEqual || !leaves_numbers_alone(proto))
    return std::nullopt;
  const std::vector<Reg> inputs = values(std::span(call.kids).subspan(1));
  return for_numbers(
      inputs, core,
      [&] { return call_with(Op::Call, nullptr, {value(*call.kids[0]), inputs[0], inputs[1]}, kCallForValue); }, use);
}

// A comparison with a constant pattern, or with a junction of constants.
bool Lowering::branch_on_constants(Node& test, bool when, Label target) {
  const bool matches = test.kind == Kind::Call && is_smartmatch(test);
  const Primitive primitive = core_primitive(test);
  const bool compares =
      primitive == Primitive::Equal || primitive == Primitive::TextEqual || primitive == Primitive::Divisible;
  if (!matches && !(compares && test.kids.size() == 3 && is_plain_argument(test.kids[1]))) return false;
  Node& right = *test.kids[2];
  const std::vector<Value> constants =
      matches && right.kind == Kind::Constant ? std::vector{right.value} : literal_alternatives(right);
  if (constants.empty() || (matches && !std::ranges::all_of(constants, is_simple_pattern))) return false;

  const Reg subject = snapshot(lower(*test.kids[1], Use::Tested));
  const Label skip = code_.new_label();
  const Label general = code_.new_label();
  const Label if_true = when ? target : skip;
  // Which of two junctions is threaded first depends on their kinds.
  if (right.kind != Kind::Constant) code_.branch(Op::TestFlag, {subject}, true, general, Extra::number(kNotAny));
  for (const Value& each : constants) {
    const bool is_last = &each == &constants.back();
    const Reg tested = matches ? subject : apply_operator(*test.kids[0], subject, constant(each));
    code_.branch(matches ? Op::TestMatches : Op::TestTrue, {tested}, when || !is_last, is_last ? target : if_true,
                 matches ? new MatchSite(each) : nullptr);
  }
  if (right.kind != Kind::Constant) {
    code_.jump(skip);
    code_.place(general);
    code_.branch(Op::TestTrue, {apply_operator(*test.kids[0], subject, value(right))}, when, target);
  }
  code_.place(skip);
  return true;
}

// `@a[$i;$j]`
bool Lowering::is_grid_element(const Node& node) {
  if (!is_core_call(node, "postcircumfix:<[; ]>"_sym) || node.kids.size() != 3 || node.kids[2]->kind != Kind::List)
    return false;
  const Node& base = *node.kids[1];
  const bool is_array = (base.kind == Kind::Variable && base.variable->sigil() == '@') ||
                        (base.kind == Kind::Attribute && base.attribute->sigil() == '@');
  const auto may_be_index = [](const Node* index) {
    return index->kind != Kind::Closure && index->kind != Kind::List && is_plain_argument(index);
  };
  return is_array && node.kids[2]->kids.size() == 2 && std::ranges::all_of(node.kids[2]->kids, may_be_index);
}

// Leaves for `general` unless both indices are small Ints and the row exists and is a plain list.
Reg Lowering::grid_row(const Place& place, Label general) {
  code_.branch(Op::TestFlag, {place.subject}, false, general, Extra::number(kPlainList));
  for (const Reg index : {place.key, place.column}) code_.branch(Op::TestSmallInt, {index}, false, general);
  const Reg row = code_.compute(Op::LoadIndex, {place.subject, place.key});
  code_.branch(Op::TestFlag, {row}, false, general, Extra::number(kPlainList));
  return row;
}

Reg Lowering::grid_call(const Place& place, uint8_t mode) {
  const Reg indices = code_.compute(Op::MakeList, {place.key, place.column});
  return call_with(Op::Call, nullptr, {value(*place.node->kids[0]), place.subject, indices}, mode);
}

// Stores, if there is a value, and otherwise loads.
Reg Lowering::access_grid(const Place& place, std::optional<Reg> stored) {
  const Reg result = code_.temporary();
  const Label general = code_.new_label();
  const Label done = code_.new_label();
  const Reg row = grid_row(place, general);
  stored ? code_.emit(Op::StoreIndex, {row, place.column, *stored})
         : code_.emit_to(result, Op::LoadIndex, {row, place.column});
  code_.jump(done);
  code_.place(general);
  stored ? code_.emit(Op::StoreInto, {grid_call(place, kCallForPlace), *stored})
         : code_.move(result, grid_call(place, kCallForValue));
  code_.place(done);
  return result;
}

}  // namespace katachi::frontend
