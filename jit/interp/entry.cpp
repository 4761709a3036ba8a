// Entering the interpreter from a call.
#include "jit/engine.h"
#include "jit/interp/interpreter.h"
#include "jit/interp/profile.h"
#include "jit/tiering.h"
#include "runtime/control/compiler.h"
#include "runtime/control/unwind.h"
#include "runtime/dispatch/binder.h"
#include "runtime/dispatch/watchpoint.h"
#include "runtime/heap/fiber.h"
#include "runtime/heap/stack.h"

namespace katachi::jit {
namespace {

Value lower_and_interpret(Code* code, const Value* arguments, const CallShape* shape, CallFlags flags) {
  return or_marker([&] {
    CodeInfo& info = *code->info;
    info.unit = new Unit(*compiler->lower(info));
    info.entry = interpret;
    return interpret(code, arguments, shape, flags);
  });
}

[[gnu::noinline]] Value call_with_full_stack(Code* code, const Value* arguments, const CallShape* shape,
                                             CallFlags flags) {
  Value result = Value::hole();
  if (Fiber::extend([&] { result = code->enter(arguments, shape, flags); })) return result;
  return or_marker([]() -> Value { throw_stack_overflow(); });
}

void keep_arguments(const Signature& signature, Arguments arguments, Value* kept) {
  const bool is_direct = arguments.shape == signature.direct_shape;
  kept[0] = is_direct ? nil() : Capture::from(arguments);
  for (size_t i = 0; signature.direct_shape != nullptr && i < signature.parameters.size(); ++i) {
    kept[i + 1] = is_direct ? arguments.values[i] : nil();
  }
}

}  // namespace

Value bind_call(Code* code, const Value* arguments, const CallShape* shape, CallFlags flags, Value* bound) {
  return or_marker([&] {
    const Signature& signature = *code->info->signature;
    const Arguments all{arguments, shape};
    if (!bind_quickly(signature, all, flags, bound) && !bind_arguments(signature, all, flags, bound)) {
      return recover_from_failed_bind(code, all, flags);
    }
    if (code->info->unit->function.keeps_arguments) keep_arguments(signature, all, bound + signature.parameters.size());
    return Value::hole();
  });
}

Value interpret(Code* code, const Value* arguments, const CallShape* shape, CallFlags flags) {
  if (is_stack_full()) [[unlikely]] {
    return call_with_full_stack(code, arguments, shape, flags);
  }
  Unit& unit = *code->info->unit;
  InterpreterFrame frame = make_frame(unit, __builtin_alloca(unit.frame_words * sizeof(Value)));
  Value* parameters = frame.registers + ir::kFirstParameter;
  const Signature& signature = *code->info->signature;
  if (!bind_quickly(signature, {arguments, shape}, flags, parameters)) {
    if (const Value outcome = bind_call(code, arguments, shape, flags, parameters); !outcome.is_hole()) return outcome;
    ++unit.slow_binds;
  } else if (unit.function.keeps_arguments) {
    keep_arguments(signature, {arguments, shape}, parameters + signature.parameters.size());
  }
  frame.registers[ir::kCodeRegister] = code;
  frame.registers[ir::kFlagsRegister] = Value::small_int(static_cast<int64_t>(flags));

  for (uint8_t& seen : unit.seen_parameters) seen |= seen_by_tag(*parameters++);
  if (shape != unit.seen_shape) [[unlikely]] {
    unit.has_seen_many_shapes |= unit.seen_shape != nullptr;
    unit.seen_shape = shape;
  }
  ++unit.calls;
  if (--unit.start.countdown < 0) [[unlikely]] {
    on_hot_function(unit);
  }

  current_frame = &frame;
  const Value result = run(frame, 0);
  current_frame = frame.caller;
  return result;
}

void install_engine() {
  first_call_entry = lower_and_interpret;
  watch_dispatch(invalidate_all_code);
}

}  // namespace katachi::jit
