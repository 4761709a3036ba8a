// Lowering: core operators that have an op of their own, native integer arithmetic, op= and ++.
#include <utility>

#include "frontend/lower/lowering.h"

namespace katachi::frontend {
namespace {

std::optional<Op> op_for(Primitive primitive, size_t operand_count) {
  if (operand_count != 2)
    return operand_count == 1 && primitive == Primitive::Negate ? std::optional(Op::Negate) : std::nullopt;
  switch (primitive) {
#define SAME_NAME(name) \
  case Primitive::name: return Op::name
    SAME_NAME(Add);
    SAME_NAME(Subtract);
    SAME_NAME(Multiply);
    SAME_NAME(Divide);
    SAME_NAME(IntDivide);
    SAME_NAME(Modulo);
    SAME_NAME(Divisible);
    SAME_NAME(Min);
    SAME_NAME(Max);
    SAME_NAME(BitAnd);
    SAME_NAME(BitOr);
    SAME_NAME(BitXor);
    SAME_NAME(ShiftLeft);
    SAME_NAME(ShiftRight);
    SAME_NAME(Less);
    SAME_NAME(LessEqual);
    SAME_NAME(Greater);
    SAME_NAME(GreaterEqual);
    SAME_NAME(Equal);
    SAME_NAME(NotEqual);
#undef SAME_NAME
    default: return std::nullopt;
  }
}

const Code* core_routine(const Node& callee) {
  return callee.kind == Kind::Constant ? try_as<Code>(callee.value) : nullptr;
}

std::optional<Op> native_op_for(const Node& call) {
  const Code* routine = call.kind == Kind::Call && call.kids.size() == 3 ? core_routine(*call.kids[0]) : nullptr;
  switch (routine ? routine->info->primitive : Primitive::None) {
    case Primitive::Add: return Op::NativeAdd;
    case Primitive::Subtract: return Op::NativeSubtract;
    case Primitive::Multiply: return Op::NativeMultiply;
    default: return std::nullopt;
  }
}

bool holds_native_int(const Descriptor* descriptor, char sigil) {
  return sigil == '$' && descriptor != nullptr && descriptor->native >= NativeKind::Int64 &&
         descriptor->native <= NativeKind::UInt8 && descriptor->native != NativeKind::UInt64;
}

bool is_int_literal(const Node& node) { return node.kind == Kind::Constant && node.value.is_small_int(); }

}  // namespace

std::optional<Reg> Lowering::primitive(Node& call, const Code& routine, Use use) {
  const auto arguments = std::span(call.kids).subspan(1);
  const Primitive primitive = routine.info->primitive;
  if ((primitive == Primitive::Not || primitive == Primitive::So) && arguments.size() == 1) return truth_of(call);
  const std::optional<Op> op = op_for(primitive, arguments.size());
  if (!op) return std::nullopt;
  if (is_native_int(call)) return code_.compute(Op::BoxInt, {native_int(call)});

  const bool updates = arguments[0]->kind == Kind::Current;
  if (updates) identity_from_ = nullptr;
  const size_t mark = code_.mark();
  std::vector<Reg> inputs = values(arguments);
  for (size_t i = 0; *op != Op::Min && *op != Op::Max && i < inputs.size(); ++i) {
    inputs[i] = numeric_operand(*arguments[i], inputs[i]);
  }
  code_.release(mark);
  const Reg result = code_.compute(*op, inputs, {&routine, updates ? kUpdates : uint8_t{0}});
  return use == Use::Sink || *op == Op::Divide || *op == Op::IntDivide || *op == Op::Modulo ? finish_call(result, use)
                                                                                            : result;
}

Reg Lowering::apply_operator(Node& routine, Reg left, Reg right) {
  const Code* core = core_routine(routine);
  if (const auto op = core ? op_for(core->info->primitive, 2) : std::nullopt)
    return code_.compute(*op, {left, right}, core);
  return call_with(Op::Call, nullptr, {value(routine), left, right}, kCallForValue);
}

Reg Lowering::numeric_operand(Node& node, Reg reg) {
  const Node& operand = without_parentheses(node);
  const bool is_array = (operand.kind == Kind::Variable && operand.variable->sigil() == '@') ||
                        (operand.kind == Kind::Attribute && operand.attribute->sigil() == '@');
  return is_array ? code_.compute(Op::Numify, {reg}) : reg;
}

bool Lowering::is_native_int(Node& node) {
  switch (node.kind) {
    case Kind::Variable: return holds_native_int(node.variable->descriptor, node.variable->sigil());
    case Kind::Attribute: return holds_native_int(node.attribute->descriptor, node.attribute->sigil());
    case Kind::Current:
      return current_->node != nullptr && current_->node != &node && current_->node->kind != Kind::Call &&
             is_native_int(*current_->node);
    case Kind::Group: return is_native_int(*node.kids[0]);
    default: break;
  }
  if (!native_op_for(node)) return false;
  if (const auto known = native_ints_.find(&node); known != native_ints_.end()) return known->second;
  Node& left = *node.kids[1];
  Node& right = *node.kids[2];
  const bool is_native =
      is_native_int(right) ? is_int_literal(left) || is_native_int(left) : is_int_literal(right) && is_native_int(left);
  return native_ints_[&node] = is_native;
}

Reg Lowering::native_int(Node& expression) {
  Node& node = without_parentheses(expression);
  if (const std::optional<Op> op = native_op_for(node); op && is_native_int(node)) {
    const Reg left = native_int(*node.kids[1]);
    return code_.compute(*op, {left, native_int(*node.kids[2])});
  }
  const Node* named = node.kind == Kind::Current ? current_->node : &node;
  if (named != nullptr && named->kind == Kind::Variable && access_of(*named->variable) == Access::NativeInt) {
    return own_register(*named->variable);
  }
  return code_.compute(Op::UnboxInt, {value(node)});
}

Reg Lowering::load_current() {
  const Reg loaded = load(*current_);
  if (identity_from_ == nullptr) return loaded;
  const Reg result = code_.compute(Op::Move, {loaded});
  const Label is_defined = code_.new_label();
  code_.branch(Op::TestTypeObject, {result}, false, is_defined);
  code_.move(result, call_with(Op::Call, nullptr, {value(*identity_from_)}, kCallForValue));
  code_.place(is_defined);
  return result;
}

Reg Lowering::update(Node& node, Use use) {
  const Place target = place(*node.kids[0], true);
  Node& computed = *node.kids[1];
  const bool is_operator =
      computed.kind == Kind::Call && computed.kids.size() == 3 && computed.kids[1]->kind == Kind::Current;
  const Place* outer = std::exchange(current_, &target);
  Node* outer_identity = std::exchange(identity_from_, is_operator ? computed.kids[0] : nullptr);
  const Label done = code_.new_label();
  Node* stored = &computed;
  if (computed.kind == Kind::And || computed.kind == Kind::Or || computed.kind == Kind::DefinedOr) {
    const Op test = computed.kind == Kind::DefinedOr ? Op::TestDefined : Op::TestTrue;
    code_.branch(test, {load(target)}, computed.kind != Kind::And, done);
    stored = computed.kids[1];
  }
  assign_to(target, *stored);
  code_.place(done);
  current_ = outer;
  identity_from_ = outer_identity;
  return use_place(target, use);
}

Reg Lowering::increment(Node& node, Use use) {
  const Place target = place(*node.kids[0], true);
  const bool gives_old = node.has(ast::kPostfix) && use != Use::Sink;
  const Reg old = gives_old ? code_.compute(Op::Move, {load(target)}) : load(target);
  if (target.node != nullptr && target.form != Place::Form::Container && is_native_int(*target.node)) {
    const Reg one = code_.compute(Op::UnboxInt, {constant(Value::small_int(node.has(ast::kDecrement) ? -1 : 1))});
    store(target, code_.compute(Op::BoxInt, {code_.compute(Op::NativeAdd, {code_.compute(Op::UnboxInt, {old}), one})}));
  } else {
    store(target, code_.compute(Op::Step, {old}, Extra::of_mode(node.has(ast::kDecrement))));
  }
  if (!gives_old) return use_place(target, use);
  const Label is_defined = code_.new_label();
  code_.branch(Op::TestTypeObject, {old}, false, is_defined);
  code_.emit_to(old, Op::BeforeStep, {old});
  code_.place(is_defined);
  return old;
}

}  // namespace katachi::frontend
