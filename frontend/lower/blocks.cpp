// Lowering: a function's body and inline blocks, with their parameters, variables and phasers.
#include <algorithm>
#include <utility>

#include "frontend/analysis.h"
#include "frontend/lower/lowering.h"
#include "runtime/control/handlers.h"
#include "runtime/core/list/list.h"
#include "runtime/core/num/number.h"

namespace katachi::frontend {
namespace {

using ast::PhaserKind;
using ast::Variable;

void collect_parameters(const std::vector<ast::Param>& params, std::vector<const Variable*>& found) {
  for (const ast::Param& param : params) {
    found.insert(found.end(), {param.variable, param.type_capture});
    collect_parameters(param.unpacked, found);
  }
}

// The variable that a statement such as `my $x = ...` declares, if it needs no value before then.
Variable* declared_by(const Node& statement, const ast::Scope* scope) {
  const bool has_value = statement.kind == Kind::Assign || statement.kind == Kind::Bind;
  const Node& declaration = has_value ? *statement.kids[0] : statement;
  if (declaration.kind != Kind::Variable || !declaration.has(ast::kDeclares) || scope == nullptr ||
      !scope->phasers.empty())
    return nullptr;
  Variable* variable = declaration.variable;
  const bool is_local =
      variable->scope == scope && !variable->is_captured && !variable->is_dynamic && variable->once == nullptr;
  return is_local && variable->constant.is_hole() && !variable->routine && !variable->proto ? variable : nullptr;
}

// Whether a node of this kind belongs to this block and not to one inside it.
bool contains_directly(const Node& node, Kind kind) {
  return std::ranges::any_of(node.kids, [&](const Node* kid) {
    return kid != nullptr && (kid->kind == kind || (kid->kind != Kind::Block && contains_directly(*kid, kind)));
  });
}

}  // namespace

std::unique_ptr<ir::Function> Lowering::run() {
  Node& body = *function_.body;
  std::vector<Reg> parameters;
  parameters.reserve(body.params.size());
  for (size_t i = 0; i < body.params.size(); ++i) parameters.push_back(code_.new_register());
  if (function_.own_code != nullptr) registers_[function_.own_code] = ir::kCodeRegister;
  if (function_.own_arguments != nullptr) {
    registers_[function_.own_arguments] = code_.new_register();
    code_.function().keeps_arguments = true;
    while (function_.info->signature->direct_shape && passed_.size() < parameters.size())
      passed_.push_back(code_.new_register());
    if (function_.own_arguments->is_captured) own_arguments(function_);
  }

  const auto lower_body = [&] {
    const bool gives_value = function_.return_value == nullptr && !function_.is_handler;
    const Reg result = block(body, gives_value ? Use::Tail : Use::Sink, parameters);
    return_from_function(function_.is_handler ? constant(Value::end()) : result);
  };
  if (function_.return_token == nullptr) {
    lower_body();
  } else {
    const Reg token = own_register(*function_.return_token);
    code_.emit_to(token, Op::NewCell, {constant(nil())});
    const auto expire = [&] { code_.emit(Op::StoreWord, {token, constant(Value::hole())}, Extra::number(1)); };
    in_region({.cleanup = expire}, lower_body, [&](Reg unwind) {
      on_unwind_for(unwind, UnwindKind::Return, token, [&](Reg payload) { return_from_function(payload); });
    });
    code_.emit(Op::Return, {constant(nil())});
  }
  return must_run_again_ ? nullptr : code_.finish();
}

Reg Lowering::block(Node& node, Use use, const std::vector<Reg>& arguments) {
  const Reg result = code_.temporary();
  const size_t mark = code_.mark();
  enter_scope(node, arguments);
  const bool are_fatal = node.has(ast::kFatal) || (failures_are_fatal_ && !node.has(ast::kNegated));
  const bool were_fatal = std::exchange(failures_are_fatal_, are_fatal);
  const std::optional<Reg> outer = std::exchange(leaving_with_, std::nullopt);
  &node == function_.body ? function_body(node, use, result) : guarded_body(node, use, result, 0);
  leaving_with_ = outer;
  failures_are_fatal_ = were_fatal;
  code_.release(mark);
  return result;
}

void Lowering::enter_scope(Node& node, const std::vector<Reg>& arguments) {
  std::vector<const Variable*> initialised_later;
  collect_parameters(node.params, initialised_later);
  for (const Node* statement : node.kids) initialised_later.push_back(declared_by(*statement, node.scope));
  std::ranges::sort(initialised_later);
  for (Variable* variable : node.scope ? node.scope->variables : std::vector<Variable*>{}) {
    const bool has_storage = variable->constant.is_hole() && !is_static(*variable) && !variable->is_state;
    if (has_storage && !variable->routine && !variable->proto &&
        !std::ranges::binary_search(initialised_later, variable))
      initialise(*variable);
  }
  if (node.signature != nullptr) {
    const bool is_inline = &node != function_.body;
    const bool outer = std::exchange(is_in_prologue_, !is_inline);
    bind_params(*node.signature, node.params, is_inline ? bind_inline(node, arguments) : arguments, false);
    is_in_prologue_ = outer;
  }
  if (node.scope != nullptr) create_routines(*node.scope);
}

// Wraps the statements in a region for each dynamic variable, for LEAVE, for `temp`, for each handler and for `when`.
// `stage` counts through those, outermost first.
void Lowering::guarded_body(Node& node, Use use, Reg result, size_t stage) {
  static const ast::Scope no_scope;
  const ast::Scope& scope = node.scope ? *node.scope : no_scope;
  const auto inner = [&] { guarded_body(node, use, result, stage + 1); };
  for (; stage < scope.variables.size(); ++stage) {
    if (Variable& variable = *scope.variables[stage]; variable.is_dynamic) {
      return with_binding(dynamic_variable(variable.name), bound_place(variable), variable.name, inner);
    }
  }
  for (; stage < scope.variables.size() + scope.phasers.size(); ++stage) {
    const ast::Phaser& phaser = scope.phasers[stage - scope.variables.size()];
    const bool takes_result = phaser.kind == PhaserKind::Leave && !phaser.body->params.empty();
    if (takes_result || phaser.kind == PhaserKind::Keep || phaser.kind == PhaserKind::Undo) {
      const auto valued = [&] {
        guarded_body(node, use == Use::Sink || use == Use::Tail ? Use::Tested : use, result, stage + 1);
        leaving_with_ = result;
      };
      return in_region({.cleanup = [&] { keep_or_undo(phaser); }}, valued);
    }
    if (phaser.kind == PhaserKind::End) code_.emit(Op::AddEndPhaser, {value(*phaser.body)});
    if (phaser.kind == PhaserKind::Leave) return in_region({.cleanup = [&] { lower(*phaser.body, Use::Sink); }}, inner);
  }
  for (; stage < scope.variables.size() + 2 * scope.phasers.size(); ++stage) {
    const ast::Phaser& phaser = scope.phasers[stage - scope.variables.size() - scope.phasers.size()];
    if (phaser.kind != PhaserKind::Catch && phaser.kind != PhaserKind::Control) continue;
    const auto kind = phaser.kind == PhaserKind::Catch ? HandlerKind::Catch : HandlerKind::Control;
    Variable* error = kind == HandlerKind::Catch ? std::exchange(caught_into_, nullptr) : nullptr;
    return with_handler(kind, value(*phaser.body), inner, [&](Reg exception) {
      if (error != nullptr) store_variable(*error, exception);
      code_.move(result, constant(nil()));
    });
  }
  if (!contains_directly(node, Kind::Temporise)) return topical_body(node, use, result);
  const Reg saved = code_.new_register();
  code_.emit_to(saved, Op::MakeList, {});
  const Reg outer = std::exchange(temporised_, saved);
  in_region({.cleanup = [&] { code_.emit(Op::RestoreTemps, {saved}); }}, [&] { topical_body(node, use, result); });
  temporised_ = outer;
}

void Lowering::keep_or_undo(const ast::Phaser& phaser) {
  const std::optional<Reg> value = std::exchange(leaving_with_, std::nullopt);
  const Label done = code_.new_label();
  const bool undoes = phaser.kind == PhaserKind::Undo;
  const bool always = phaser.kind == PhaserKind::Leave;
  if (value && !always) code_.branch(Op::TestDefined, {code_.compute(Op::Fetch, {*value})}, undoes, done);
  if (value || undoes || always) {
    block(*phaser.body, Use::Sink, std::vector<Reg>(phaser.body->params.size(), value.value_or(constant(nil()))));
  }
  code_.place(done);
  leaving_with_ = value;
}

// What a caller's flags can ask for once the parameters are bound, and then the rest.
void Lowering::function_body(Node& node, Use use, Reg result) {
  const auto when_asked = [&](CallFlags flag, const auto& action) {
    const Label done = code_.new_label();
    code_.branch(Op::TestBits, {ir::kFlagsRegister}, false, done, Extra::number(flag));
    action();
    code_.place(done);
  };
  if (std::ranges::any_of(node.signature->parameters, &Parameter::has_constraint)) {
    when_asked(kBindOnly, [&] { code_.emit(Op::Return, {constant(make_bool(true))}); });
  }
  if (!has_loop_phasers(node)) return guarded_body(node, use, result, 0);
  when_asked(kAfterLastIteration, [&] {
    run_phasers(node.scope, PhaserKind::Last);
    code_.emit(Op::Return, {constant(nil())});
  });
  when_asked(kFirstIteration, [&] { run_phasers(node.scope, PhaserKind::First); });
  in_region(
      {}, [&] { guarded_body(node, use, result, 0); },
      [&](Reg unwind) {
        on_unwind_for(unwind, UnwindKind::Next, constant(nil()),
                      [&](Reg /*payload*/) { run_phasers(node.scope, PhaserKind::Next); });
      });
  run_phasers(node.scope, PhaserKind::Next);
}

void Lowering::topical_body(Node& node, Use use, Reg result) {
  if (!contains_directly(node, Kind::When)) return statements(node, use, result);
  const Label exit = code_.new_label();
  const Region region{.purpose = Region::Purpose::Succeed,
                      .exit = exit,
                      .result = result,
                      .use = use,
                      .is_handler = function_.is_handler && &node == function_.body};
  in_region(
      region, [&] { statements(node, use, result); },
      [&](Reg unwind) {
        on_unwind_for(unwind, UnwindKind::Succeed, constant(nil()),
                      [&](Reg payload) { succeed_from(region, payload); });
      });
  code_.place(exit);
}

void Lowering::statements(Node& node, Use use, Reg result) {
  if (const auto first_time = first_iterations_.find(&node); first_time != first_iterations_.end()) {
    const Label not_first = code_.new_label();
    code_.branch(Op::TestTypeObject, {first_time->second}, false, not_first);
    code_.move(first_time->second, constant(Value::small_int(0)));
    run_phasers(node.scope, PhaserKind::First);
    code_.place(not_first);
  }
  run_phasers(node.scope, PhaserKind::Enter);
  if (node.kids.empty()) lower_into(result, nullptr, use);
  for (Node* statement : node.kids) {
    Variable* declared = declared_by(*statement, node.scope);
    const bool is_given_value = declared != nullptr && statement->kind != Kind::Variable &&
                                !mentions(statement->kids[1], declared) &&
                                (statement->kind == Kind::Bind || access_of(*declared) == Access::Bare ||
                                 access_of(*declared) == Access::Upgradable);
    if (declared != nullptr && !is_given_value) initialise(*declared);
    const Variable* outer = std::exchange(unborn_, is_given_value ? declared : nullptr);
    // A `while` that ends a block has no value, though `do while` has.
    const bool gives_value = statement == node.kids.back() && statement->kind != Kind::Loop;
    lower_into(result, statement, gives_value ? use : Use::Sink);
    if (statement == node.kids.back() && !gives_value) lower_into(result, nullptr, use);
    unborn_ = outer;
  }
}

void Lowering::run_phasers(const ast::Scope* scope, PhaserKind kind) {
  if (scope == nullptr) return;
  for (const ast::Phaser& phaser : scope->phasers) {
    if (phaser.kind == kind) lower(*phaser.body, Use::Sink);
  }
}

void Lowering::with_binding(DynamicVariable* variable, Reg place, Symbol* name, const std::function<void()>& body,
                            const std::function<void(Reg)>& on_unwind) {
  const Reg outer = code_.new_register();
  code_.emit_to(outer, Op::GetBinding, {}, variable);
  code_.emit(Op::SetBinding, {place}, variable);
  in_region({.cleanup = [&] { code_.emit(Op::SetBinding, {outer}, variable); }, .name = name, .result = outer}, body,
            on_unwind);
}

void Lowering::with_handler(HandlerKind kind, Reg handler_block, const std::function<void()>& body,
                            const std::function<void(Reg)>& on_catch) {
  const Reg handler = code_.new_register();
  const Label done = code_.new_label();
  code_.emit_to(handler, Op::MakeHandler, {handler_block}, Extra::of_mode(kind));
  const auto handled = [&] {
    regions_.back().has_control_handler = kind == HandlerKind::Control;
    body();
  };
  with_binding(innermost_handler(kind), handler, nullptr, handled, [&](Reg unwind) {
    on_unwind_for(unwind, UnwindKind::Caught, handler, [&](Reg exception) {
      on_catch(exception);
      code_.jump(done);
    });
  });
  code_.place(done);
}

}  // namespace katachi::frontend
