// Lowering: the part of binding that needs the routine's scope. A function's binder has done the rest before its body
// starts; an inline block does that here too.
#include "frontend/lower/lowering.h"
#include "runtime/dispatch/sites.h"
#include "runtime/heap/buffer.h"

namespace katachi::frontend {

std::vector<Reg> Lowering::bind_inline(const Node& block, const std::vector<Reg>& arguments) {
  const Signature& signature = *block.signature;
  if (signature.direct_shape == nullptr)
    not_implemented("A named or slurpy parameter on the block of a control statement");
  if (arguments.size() < signature.min_positional) {
    code_.emit(Op::ThrowArity, {}, {&signature, static_cast<uint8_t>(arguments.size())});
  }
  std::vector<Reg> bound;
  for (const Parameter& parameter : signature.parameters) {
    if (bound.size() >= arguments.size()) {
      bound.push_back(constant(Value::hole()));
      continue;
    }
    const Reg argument = arguments[bound.size()];
    const Reg result =
        bound.emplace_back(parameter.takes_anything && !parameter.itemises ? argument : code_.temporary());
    if (result == argument) continue;
    const Label is_missing = code_.new_label();
    if (parameter.is_optional) {
      code_.move(result, argument);
      code_.branch(Op::TestSame, {argument, constant(Value::hole())}, true, is_missing);
    }
    code_.emit_to(result, Op::BindParameter, {argument}, &parameter);
    code_.place(is_missing);
  }
  return bound;
}

void Lowering::bind_params(const Signature& signature, std::vector<ast::Param>& params, const std::vector<Reg>& bound,
                           bool rebinds) {
  for (size_t i = 0; i < params.size(); ++i) {
    const size_t mark = code_.mark();
    bind_param(signature.parameters[i], params[i], bound[i], rebinds);
    code_.release(mark);
  }
}

Reg Lowering::default_for(const Parameter& parameter, const ast::Param& param) {
  if (param.default_value != nullptr) {
    const bool keeps_place = parameter.keeps_container() && param.variable != nullptr && param.variable->may_be_written;
    const Reg given = lower(*param.default_value, keeps_place ? Use::Place : Use::Value);
    return parameter.keeps_container() ? given : code_.compute(Op::BindParameter, {given}, &parameter);
  }
  if (parameter.sigil == '@' || parameter.sigil == '%') {
    return code_.compute(
        Op::NewAggregate, {},
        {parameter.declared_type ? new_descriptor(parameter.name, parameter.declared_type) : plain_descriptor(),
         static_cast<uint8_t>(parameter.sigil)});
  }
  if (parameter.native != NativeKind::None)
    return constant(new_descriptor(nullptr, parameter.declared_type)->default_value);
  return constant(parameter.coerce_to ? nominal_type(parameter.coerce_to)->object : parameter.nominal->object);
}

void Lowering::bind_param(const Parameter& parameter, ast::Param& param, Reg bound, bool rebinds) {
  ast::Variable* variable = param.variable;
  if (!variable && !param.target && !param.type_capture && !parameter.sub_signature) return;
  if (parameter.is_optional) {
    const Label is_passed = code_.new_label();
    bound = code_.compute(Op::Move, {bound});
    code_.branch(Op::TestSame, {bound, constant(Value::hole())}, false, is_passed);
    code_.move(bound, default_for(parameter, param));
    code_.place(is_passed);
  }
  const auto fetched = [&] { return parameter.keeps_container() ? code_.compute(Op::Fetch, {bound}) : bound; };
  if (param.type_capture != nullptr) {
    define_variable(*param.type_capture, code_.compute(Op::Macro, {fetched()}, Extra::of_mode(MacroKind::What)));
  }
  if (variable != nullptr && rebinds) {
    bind_variable(*variable, bound);
  } else if (variable != nullptr && variable->binding == ast::Binding::Own) {
    initialise(*variable);
    store_variable(*variable, bound);
  } else if (variable != nullptr) {
    define_variable(*variable, bound);
  }
  if (param.condition != nullptr) {
    const Label holds = code_.new_label();
    branch(*param.condition, true, holds);
    code_.emit(Op::Return, {code_.compute(Op::FailBind, {fetched(), trial_flags()}, &parameter)});
    code_.place(holds);
  }
  if (parameter.sub_signature != nullptr) unpack(*parameter.sub_signature, param.unpacked, fetched(), rebinds);
  if (param.target != nullptr) store(place(*param.target, true), fetched());
}

// Only the function's own parameters can be on trial.
Reg Lowering::trial_flags() { return is_in_prologue_ ? ir::kFlagsRegister : constant(Value::small_int(0)); }

// Whether a list of the right size can be bound element by element, with no failure that another candidate would take.
bool Lowering::unpacks_by_index(const Signature& signature, const std::vector<ast::Param>& params) const {
  const bool may_be_on_trial = is_in_prologue_ && function_.info->is_multi;
  for (size_t i = 0; i < params.size(); ++i) {
    const Parameter& parameter = signature.parameters[i];
    const bool needs_place = parameter.keeps_container() && params[i].variable && params[i].variable->may_be_written;
    if (!parameter.is_positional() || parameter.is_optional || needs_place || !parameter.is_simple) return false;
    if (may_be_on_trial && (parameter.declared_type != nullptr || parameter.sigil != '$')) return false;
  }
  return true;
}

void Lowering::unpack(const Signature& signature, std::vector<ast::Param>& params, Reg value, bool rebinds) {
  std::vector<Reg> bound;
  while (bound.size() < params.size()) bound.push_back(code_.temporary());
  const Label general = code_.new_label();
  const Label is_bound = code_.new_label();
  const Label done = code_.new_label();
  if (!rebinds && unpacks_by_index(signature, params)) {
    code_.branch(Op::TestItems, {value}, false, general, Extra::number(params.size()));
    for (size_t i = 0; i < params.size(); ++i) {
      code_.emit_to(bound[i], Op::LoadIndex, {value, constant(Value::small_int(static_cast<int64_t>(i)))});
      // A Pair would be a named argument.
      code_.branch(Op::TestShape, {bound[i]}, true, general, core_shape(CoreType::Pair));
      code_.emit_to(bound[i], Op::BindParameter, {bound[i]}, &signature.parameters[i]);
    }
    code_.jump(done);
  }
  code_.place(general);
  const Reg buffer = code_.compute(Op::Unpack, {value, trial_flags()}, &signature);
  code_.branch(Op::TestSame, {buffer, constant(Value::rejected())}, false, is_bound);
  code_.emit(Op::Return, {buffer});
  code_.place(is_bound);
  for (size_t i = 0; i < params.size(); ++i)
    code_.emit_to(bound[i], Op::LoadWord, {buffer}, Extra::number(sizeof(ValueBuffer) / 8 + i));
  code_.place(done);
  bind_params(signature, params, bound, rebinds);
}

}  // namespace katachi::frontend
