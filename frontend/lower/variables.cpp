// Lowering: where variables live, and the closures that capture them.
#include <fmt/core.h>

#include <algorithm>

#include "frontend/analysis.h"
#include "frontend/lower/lowering.h"
#include "runtime/control/dynamics.h"
#include "runtime/control/lexpad.h"
#include "runtime/dispatch/sites.h"

namespace katachi::frontend {
namespace {

using ast::Binding;
using ast::Variable;

// The word of a Scalar that holds its value, and of a BindingCell that holds its place.
constexpr size_t kHeldWord = 1;
static_assert(offsetof(Scalar, value) == 8 && offsetof(BindingCell, place) == 8);

Extra capture_word(size_t index) { return Extra::number(sizeof(Code) / 8 + index); }

bool is_aggregate(const Variable& variable) { return variable.sigil() == '@' || variable.sigil() == '%'; }

Descriptor* descriptor_of(const Variable& variable) {
  return variable.descriptor ? variable.descriptor : plain_descriptor();
}

}  // namespace

Lowering::Access Lowering::access_of(const Variable& variable) const {
  if (is_aggregate(variable)) return Access::Plain;
  if (!variable.constant.is_hole() || variable.is_rebound || variable.binding == Binding::Raw) return Access::Raw;
  if (variable.binding == Binding::ReadOnly) return Access::Plain;
  // Every bare block captures the $_ around it, which should not cost each call of a routine a Scalar.
  if (variable.name == "$_"_sym && !variable.may_be_written && !is_static(variable)) return Access::Raw;
  if (variable.is_captured || variable.is_dynamic) return Access::Boxed;
  if (variable.is_aliased) return Access::Upgradable;
  return descriptor_of(variable)->native == NativeKind::Int64 ? Access::NativeInt : Access::Bare;
}

Reg Lowering::own_register(Variable& variable) {
  const auto [entry, is_new] = registers_.try_emplace(&variable);
  if (is_new) {
    const auto representation =
        access_of(variable) == Access::NativeInt ? ir::Representation::Int64 : ir::Representation::Value;
    entry->second = code_.new_register({representation, variable.name, descriptor_of(variable)->type});
  }
  return entry->second;
}

// What a closure would capture.
Reg Lowering::holder(Variable& variable) {
  if (!variable.constant.is_hole()) return constant(variable.constant);
  if (is_static(variable)) {
    variable.is_laid_out = true;
    return constant(static_holder(variable));
  }
  const auto captured = std::ranges::find(function_.captures, &variable);
  if (captured == function_.captures.end()) return own_register(variable);
  return code_.compute(Op::LoadWord, {ir::kCodeRegister}, capture_word(captured - function_.captures.begin()));
}

Reg Lowering::bound_place(Variable& variable) {
  const Reg held = holder(variable);
  return is_indirect(variable) && variable.constant.is_hole()
             ? code_.compute(Op::LoadWord, {held}, Extra::number(kHeldWord))
             : held;
}

Reg Lowering::load_variable(Variable& variable) {
  const Reg held = bound_place(variable);
  switch (access_of(variable)) {
    case Access::Plain: return variable.is_rebound ? snapshot(held) : held;
    case Access::Bare: return held;
    case Access::NativeInt: return code_.compute(Op::BoxInt, {held});
    case Access::Boxed: return code_.compute(Op::LoadWord, {held}, Extra::number(kHeldWord));
    default: return code_.compute(Op::Fetch, {held});
  }
}

Reg Lowering::alias_variable(Variable& variable) {
  const Reg held = bound_place(variable);
  switch (access_of(variable)) {
    case Access::Bare:
    case Access::NativeInt: variable.is_aliased = must_run_again_ = true; return code_.temporary();
    case Access::Upgradable: code_.emit_to(held, Op::Upgrade, {held}, descriptor_of(variable)); return held;
    default: break;
  }
  if (const auto loan = loans_.find(&variable); loan != loans_.end()) {
    code_.emit_to(held, Op::Borrow, {loan->second.source, loan->second.cursor, held});
  }
  return held;
}

void Lowering::store_variable(Variable& variable, Reg value) {
  const Access access = access_of(variable);
  const Reg held = bound_place(variable);
  const auto checked = [&] { return code_.compute(Op::CheckValue, {value}, new TypeSite(descriptor_of(variable))); };
  switch (access) {
    case Access::Bare: return code_.emit_to(held, Op::CheckValue, {value}, new TypeSite(descriptor_of(variable)));
    case Access::NativeInt: return code_.emit_to(held, Op::UnboxInt, {value});
    case Access::Upgradable:
      if (&variable == unborn_) return code_.move(held, checked());
      return code_.emit_to(held, Op::SetVariable, {checked()});
    case Access::Boxed: return code_.emit(Op::StoreWord, {held, checked()}, Extra::number(kHeldWord));
    case Access::Raw: return code_.emit(Op::StoreInto, {alias_variable(variable), value});
    case Access::Plain: break;
  }
  if (is_aggregate(variable)) return code_.emit(Op::StoreAggregate, {held, value});
  die(fmt::format("Cannot assign to a readonly variable ({}) or a value", variable.name->text));
}

void Lowering::bind_variable(Variable& variable, Reg place) {
  if (!variable.constant.is_hole()) not_implemented("Binding to a package variable");
  if (is_indirect(variable)) {
    code_.emit(Op::StoreWord, {holder(variable), place}, Extra::number(kHeldWord));
  } else {
    code_.move(own_register(variable), place);
  }
  loans_.erase(&variable);
  if (variable.is_dynamic) code_.emit(Op::SetBinding, {place}, dynamic_variable(variable.name));
}

// Gives a variable of this function its place for this entry of its scope.
void Lowering::define_variable(Variable& variable, Reg place) {
  if (is_indirect(variable)) {
    code_.emit_to(own_register(variable), Op::NewCell, {place});
  } else {
    code_.move(own_register(variable), place);
  }
}

Reg Lowering::fresh_place(const Variable& variable) {
  Descriptor* descriptor = descriptor_of(variable);
  if (is_aggregate(variable))
    return code_.compute(Op::NewAggregate, {}, {descriptor, static_cast<uint8_t>(variable.sigil())});
  const Reg initial = constant(descriptor->default_value);
  const Access access = access_of(variable);
  if (access == Access::NativeInt) return code_.compute(Op::UnboxInt, {initial});
  const bool has_scalar = access == Access::Boxed || (variable.is_rebound && variable.binding == Binding::Own);
  return has_scalar ? code_.compute(Op::NewScalar, {initial}, descriptor) : initial;
}

void Lowering::initialise(Variable& variable) {
  const size_t mark = code_.mark();
  define_variable(variable, fresh_place(variable));
  code_.release(mark);
}

// Its captures are still to be filled. Code that a trait has seen is copied, so as to keep what the trait did.
Reg Lowering::new_closure(ast::Function& function) {
  if (function.captures.empty()) return constant(static_code(function));
  if (function.static_code != nullptr) return code_.compute(Op::CloneCode, {constant(function.static_code)});
  return code_.compute(Op::NewCode, {}, function.info);
}

void Lowering::fill_captures(Reg closure, ast::Function& function) {
  for (size_t i = 0; i < function.captures.size(); ++i) {
    Variable& variable = *function.captures[i];
    const bool is_state = is_state_of(function, variable);
    if (is_state && closure < 0) continue;
    const size_t mark = code_.mark();
    Reg captured = is_state ? fresh_place(variable) : holder(variable);
    if (is_state && is_indirect(variable)) captured = code_.compute(Op::NewCell, {captured});
    code_.emit(Op::StoreWord, {closure, captured}, capture_word(i));
    code_.release(mark);
  }
}

Reg Lowering::closure(ast::Function& function) {
  const Reg made = new_closure(function);
  fill_captures(made, function);
  return made;
}

// All are made before any is filled, since they may call each other.
void Lowering::create_routines(const ast::Scope& scope) {
  const size_t mark = code_.mark();
  std::vector<std::pair<Reg, ast::Function*>> unfilled;
  for (Variable* variable : scope.variables) {
    if ((!variable->routine && !variable->proto) || is_static(*variable)) continue;
    if (variable->proto == nullptr) {
      define_variable(*variable, unfilled.emplace_back(new_closure(*variable->routine), variable->routine).first);
      continue;
    }
    Variable* outer = variable->outer_multi;
    std::vector<Reg> parts{constant(variable->proto), outer ? bound_place(*outer) : constant(variable->proto)};
    for (ast::Function* candidate : variable->candidates) {
      // One that passes its call on must find the other closures of this entry.
      const Reg made = candidate->own_code ? code_.compute(Op::CloneCode, {constant(static_code(*candidate))})
                                           : new_closure(*candidate);
      parts.push_back(unfilled.emplace_back(made, candidate).first);
    }
    const bool is_fixed = std::ranges::all_of(parts, [](Reg part) { return part < 0; });
    define_variable(*variable, is_fixed ? parts[0] : code_.compute(Op::CloneProto, parts));
  }
  for (ast::Function* installed : scope.installed) {
    if (!installed->captures.empty()) unfilled.emplace_back(constant(static_code(*installed)), installed);
  }
  for (const auto& [made, function] : unfilled) fill_captures(made, *function);
  code_.release(mark);
}

Reg Lowering::pad(Node& node) {
  auto* layout = new PadLayout{.scope = node.scope, .includes_core = !node.has(ast::kOwnScopeOnly)};
  std::vector<Reg> slots;
  for (Variable* variable : visible_variables(node)) {
    // One that an EVAL has declared here since analysis has no place in the frame.
    if (variable->constant.is_hole() && !variable->is_captured) continue;
    // Nor has a parameter that is still to be bound.
    const bool is_local =
        variable->constant.is_hole() && !is_static(*variable) && std::ranges::count(function_.captures, variable) == 0;
    if (is_local && !registers_.contains(variable)) continue;
    layout->names.push_back(variable->name);
    layout->variables.push_back(variable);
    layout->is_indirect.push_back(is_indirect(*variable));
    slots.push_back(holder(*variable));
  }
  return code_.compute(Op::MakePad, slots, layout);
}

}  // namespace katachi::frontend
