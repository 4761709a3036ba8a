// Lowering: conditionals, and the ways out of a block. A lexical `next`, `last` or `return` is a jump, after the
// cleanup of each region that it leaves; from another function it unwinds to a landing pad.
#include <algorithm>
#include <utility>

#include "frontend/lower/lowering.h"
#include "runtime/control/handlers.h"
#include "runtime/core/num/number.h"
#include "runtime/core/str/str.h"
#include "runtime/dispatch/core_tables.h"

namespace katachi::frontend {

void Lowering::in_region(Region region, const std::function<void()>& body, const std::function<void(Reg)>& on_unwind) {
  const Label pad = code_.new_label();
  region.outer_pad = code_.pad();
  regions_.push_back(region);
  code_.set_pad(pad);
  body();
  regions_.pop_back();
  code_.set_pad(region.outer_pad);
  if (region.cleanup) region.cleanup();
  if (!code_.is_used(pad)) return;

  const Label done = code_.new_label();
  if (!code_.is_unreachable()) code_.jump(done);
  code_.place(pad);
  const Reg unwind = code_.new_register();
  code_.emit_to(unwind, Op::Catch, {});
  leaving_with_.reset();
  if (region.cleanup) region.cleanup();
  if (on_unwind) on_unwind(unwind);
  code_.emit(Op::Rethrow, {unwind});
  code_.place(done);
}

// Each cleanup is lowered as if its region, and those inside it, had already ended.
void Lowering::leave_regions(size_t depth) {
  std::vector<Region> all = regions_;
  const Label pad = code_.pad();
  while (regions_.size() > depth) {
    const Region region = regions_.back();
    regions_.pop_back();
    code_.set_pad(region.outer_pad);
    if (region.cleanup) region.cleanup();
  }
  regions_ = std::move(all);
  code_.set_pad(pad);
}

void Lowering::on_unwind_for(Reg unwind, UnwindKind kind, Reg target, const std::function<void(Reg)>& then) {
  const Label otherwise = code_.new_label();
  const Reg payload = code_.compute(Op::UnwindsFor, {unwind, target}, Extra::of_mode(kind));
  code_.branch(Op::TestSame, {payload, constant(Value::hole())}, true, otherwise);
  then(payload);
  code_.place(otherwise);
}

Reg Lowering::conditional(Node& node, Use use) {
  Node* then = node.kids[1];
  Node* otherwise = node.kids.size() > 2 ? node.kids[2] : nullptr;
  const auto takes_condition = [](const Node* body) {
    return body != nullptr && body->kind == Kind::Block && !body->params.empty();
  };
  const Reg result = code_.temporary();
  const size_t mark = code_.mark();
  const Label is_false = code_.new_label();
  const Label done = code_.new_label();

  Reg condition = 0;
  if (node.has(ast::kTestsDefined) || takes_condition(then) || takes_condition(otherwise)) {
    const bool keeps_place = wants_place(*then, 0) || (otherwise != nullptr && wants_place(*otherwise, 0));
    condition = snapshot(lower(*node.kids[0], keeps_place ? Use::Place : Use::Tested));
    const Reg tested = keeps_place ? code_.compute(Op::Fetch, {condition}) : condition;
    code_.branch(node.has(ast::kTestsDefined) ? Op::TestDefined : Op::TestTrue, {tested}, node.has(ast::kNegated),
                 is_false);
  } else {
    branch(*node.kids[0], node.has(ast::kNegated), is_false);
  }
  const auto lower_arm = [&](Node& arm) {
    if (!takes_condition(&arm)) return lower_into(result, &arm, use);
    const Reg reg = block(arm, use, {condition});
    if (use != Use::Sink) code_.move(result, reg);
  };
  lower_arm(*then);
  if (otherwise != nullptr || use != Use::Sink) code_.jump(done);
  code_.place(is_false);
  if (otherwise != nullptr) {
    lower_arm(*otherwise);
  } else if (use != Use::Sink) {
    code_.move(result, constant(find_core_symbol("Empty"_sym).value_or(nil())));
  }
  code_.place(done);
  code_.release(mark);
  return result;
}

Reg Lowering::when(Node& node) {
  const Label after = code_.new_label();
  if (node.kids[0] != nullptr) branch(*node.kids[0], false, after);
  proceed_targets_.push_back({after, regions_.size()});
  succeed(node.kids[1]);
  proceed_targets_.pop_back();
  code_.place(after);
  return constant(make_bool(false));
}

void Lowering::succeed(Node* value) {
  const auto found = std::ranges::find(regions_.rbegin(), regions_.rend(), Region::Purpose::Succeed, &Region::purpose);
  const Reg result = code_.temporary();
  if (found == regions_.rend()) {
    lower_into(result, value, Use::Value);
    return code_.emit(Op::BeginUnwind, {constant(nil()), result}, Extra::of_mode(UnwindKind::Succeed));
  }
  const Region region = *found;  // NOLINT(performance-unnecessary-copy-initialization): lowering grows regions_
  const size_t depth = regions_.rend() - found;
  lower_into(result, value, region.use);
  leave_regions(depth);
  succeed_from(region, result);
}

// A handler that succeeds has dealt with the exception; one that reaches its end passes it on.
void Lowering::succeed_from(const Region& region, Reg value) {
  if (region.is_handler) return emit_return(constant(nil()));
  if (region.use != Use::Sink) code_.move(region.result, value);
  code_.jump(region.exit);
}

// A jump is seen only by the CONTROL blocks that it passes.
void Lowering::offer_control(UnwindKind kind, size_t depth) {
  if (std::ranges::none_of(std::span(regions_).subspan(depth), &Region::has_control_handler)) return;
  code_.emit(Op::OfferControl, {constant(nil()), constant(nil())}, Extra::of_mode(kind));
}

void Lowering::loop_control(const Node& node) {
  const auto found = std::find_if(regions_.rbegin(), regions_.rend(), [&](const Region& region) {
    return region.purpose == Region::Purpose::Loop && (node.label == nullptr || node.label == region.name);
  });
  const UnwindKind kind = node.control == ast::Control::Next   ? UnwindKind::Next
                          : node.control == ast::Control::Last ? UnwindKind::Last
                                                               : UnwindKind::Redo;
  if (found == regions_.rend()) {
    const Reg label = constant(node.label ? Value(node.label->str) : nil());
    return code_.emit(Op::BeginUnwind, {label, constant(nil())}, Extra::of_mode(kind));
  }
  offer_control(kind, regions_.rend() - found);
  const Label target = node.control == ast::Control::Next   ? found->next
                       : node.control == ast::Control::Last ? found->exit
                                                            : found->redo;
  leave_regions(regions_.rend() - found);
  code_.jump(target);
}

void Lowering::return_statement(Node& node) {
  Node* given = node.kids.empty() ? nullptr : node.kids[0];
  const Use use = node.has(ast::kReturnsPlace) ? Use::Place
                  : node.has(ast::kFails)      ? Use::Tested
                  : function_.is_routine       ? Use::Tail
                                               : Use::Value;
  const Reg result = given ? lower(*given, use) : constant(nil());
  if (node.has(ast::kFails) && function_.enclosing_routine == nullptr) return code_.emit(Op::ThrowIfFailure, {result});
  if (node.has(ast::kFails) && function_.is_routine) return emit_return(result);
  offer_control(UnwindKind::Return, 0);
  return_value(node.has(ast::kReturnsPlace) ? fetch_unless_place_wanted(result) : result);
}

Reg Lowering::fetch_unless_place_wanted(Reg place) {
  const Reg result = code_.compute(Op::Move, {place});
  const Label done = code_.new_label();
  if (function_.is_routine) code_.branch(Op::TestWant, {}, true, done, Extra::number(static_cast<size_t>(Want::Place)));
  code_.emit_to(result, Op::Fetch, {result});
  code_.place(done);
  return result;
}

void Lowering::return_value(Reg value) {
  if (function_.is_routine) return return_from_function(value);
  const ast::Function* routine = function_.enclosing_routine;
  code_.emit(Op::ReturnFrom, {routine ? holder(*routine->return_token) : constant(Value::hole()), value});
}

void Lowering::return_from_function(Reg value) {
  Type* type = function_.info->signature->returns;
  if (function_.return_value != nullptr) {
    value = this->value(*function_.return_value);
  } else if (type != nullptr && type->core != CoreType::Mu) {
    value = check_type(value, type, TypeCheck::Return);
  }
  emit_return(value);
}

void Lowering::emit_return(Reg value) {
  const bool has_cleanup =
      std::ranges::any_of(regions_, [](const Region& region) { return region.cleanup != nullptr; });
  if (has_cleanup) value = snapshot(value);
  const std::optional<Reg> outer = std::exchange(leaving_with_, value);
  leave_regions(0);
  leaving_with_ = outer;
  code_.emit(Op::Return, {value});
}

Reg Lowering::try_block(Node& node, Use use) {
  Node& body = *node.kids[0];
  const Reg result = code_.temporary();
  const Use inner_use = use == Use::Sink ? Use::Sink : Use::Value;
  const auto lower_body = [&] {
    const bool outer = std::exchange(failures_are_fatal_, true);
    lower_into(result, &body, inner_use);
    if (use != Use::Sink) code_.emit(Op::ThrowIfFailure, {result});
    failures_are_fatal_ = outer;
  };
  const bool has_own_handler = body.kind == Kind::Block && body.scope != nullptr &&
                               std::ranges::count(body.scope->phasers, ast::PhaserKind::Catch, &ast::Phaser::kind) != 0;
  ast::Variable& error = *node.kids[1]->variable;
  if (has_own_handler) {
    store_variable(error, constant(any()));
    caught_into_ = &error;
    lower_body();
    return result;
  }
  with_handler(
      HandlerKind::Catch, constant(nil()),
      [&] {
        lower_body();
        store_variable(error, constant(any()));
      },
      [&](Reg exception) {
        store_variable(error, exception);
        code_.move(result, constant(nil()));
      });
  return result;
}

}  // namespace katachi::frontend
