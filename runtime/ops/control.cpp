// Operations that unwind, and that landing pads and handlers are made of.
#include <algorithm>

#include "runtime/control/errors.h"
#include "runtime/control/handlers.h"
#include "runtime/control/lexpad.h"
#include "runtime/core/list/list.h"
#include "runtime/core/num/number.h"
#include "runtime/dispatch/call.h"
#include "runtime/ops/ops.h"

namespace katachi {
namespace {

std::vector<Value> end_phasers;  // pinned

}  // namespace

Value run_end_phasers() {
  while (!end_phasers.empty()) {
    const Value phaser = end_phasers.back();
    end_phasers.pop_back();
    if (try_call(phaser, {nullptr, call_shape(0)}, flags_for(Want::Sink)).is_unwinding()) return Value::unwinding();
  }
  return nil();
}

namespace ops {

Value catch_unwind(const Operands& /*in*/) { return pending_unwind(); }

Value rethrow(const Operands& in) { return continue_unwind(in[0].as<Unwind>()); }

Value unwinds_for(const Operands& in) {
  const auto* unwind = in[0].as<Unwind>();
  const Value target = unwind->target.get();
  const bool matches = unwind->kind() == static_cast<UnwindKind>(in.mode) && (is_nil(target) || target == in[1]);
  return matches ? unwind->payload.get() : Value::hole();
}

Value offer_control(const Operands& in) {
  static constexpr const char* kTypes[] = {"CX::Next", "CX::Last", "CX::Redo", "CX::Return", "CX::Succeed"};
  if (!has_control_handlers()) return nil();
  const Value outcome = offer_to_control_handlers(make_exception(kTypes[in.mode]));
  return outcome.is_unwinding() ? outcome : nil();
}

Value begin_unwind(const Operands& in) {
  or_throw(offer_control(in));
  return katachi::begin_unwind(static_cast<UnwindKind>(in.mode), in[0], in[1]);
}

// The token is a cell that holds a hole once its routine has been left.
Value return_from(const Operands& in) {
  if (in[0].is_hole() || in[0].as<BindingCell>()->place.get().is_hole()) {
    throw_typed("X::ControlFlow::Return", {{"out-of-dynamic-scope", make_bool(!in[0].is_hole())}});
  }
  return katachi::begin_unwind(UnwindKind::Return, in[0], in[1]);
}

Value make_handler(const Operands& in) { return katachi::make_handler(static_cast<HandlerKind>(in.mode), in[0]); }

Value throw_if_failure(const Operands& in) {
  if (auto* failure = try_as<Failure>(in[0]); failure != nullptr && failure->is_handled == 0) {
    throw_exception(failure->exception.get());
  }
  return nil();
}

Value add_end_phaser(const Operands& in) {
  const auto same_block = [&](Value known) { return known.as<Code>()->info == in[0].as<Code>()->info; };
  if (const auto known = std::ranges::find_if(end_phasers, same_block); known != end_phasers.end()) {
    *known = heap::pin(in[0]);
  } else {
    end_phasers.push_back(heap::pin(in[0]));
  }
  return nil();
}

}  // namespace ops
}  // namespace katachi
