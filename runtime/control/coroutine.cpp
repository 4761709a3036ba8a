#include "runtime/control/coroutine.h"

#include <utility>

#include "runtime/control/frame.h"
#include "runtime/dispatch/call.h"
#include "runtime/heap/fiber.h"

namespace katachi {
namespace {

constexpr Value kNone = Value::small_int(0);

void run_body(Value argument) {
  auto* self = argument.as<Coroutine>();
  Frame bottom{current_frame, 0};
  current_frame = self->bottom_frame = &bottom;
  const Value result = try_call(self->block.get(), {nullptr, call_shape(0)}, flags_for(Want::Sink));
  const bool unwinds = result.is_unwinding() || or_marker([&] {
                                                  if (has_flag(result, kNeedsSink)) call_method("sink"_sym, {result});
                                                  return nil();
                                                }).is_unwinding();
  self->is_unwinding = unwinds ? 1 : 0;
}

// Called once the coroutine has stopped: keeps what it has bound, and puts back the resumer's bindings.
void swap_out_bindings(Coroutine* self, std::span<const Value> resumers) {
  const std::span<DynamicVariable* const> all = all_dynamic_variables();
  for (size_t i = kHandlerKinds; i < all.size(); ++i) {
    const Value outer = i < resumers.size() ? resumers[i] : Value::hole();
    const Value own = std::exchange(all[i]->binding, outer);
    ValueBuffer* saved = self->own_bindings.get();
    const bool has_room = saved != nullptr && 2 * i + 1 < static_cast<size_t>(int64_t{saved->capacity});
    if (has_room && saved->get(2 * i) != kNone) {
      // Leaving its scope restored the binding of whoever had resumed it then.
      saved->set(2 * i, own == saved->get(2 * i + 1) ? kNone : own);
    } else if (own != outer) {
      if (!has_room) {
        ValueBuffer* larger = ValueBuffer::make(2 * all.size());
        if (saved != nullptr) larger->copy_in(0, {saved->data(), static_cast<size_t>(int64_t{saved->capacity})});
        self->own_bindings.set(self, saved = larger);
      }
      saved->set(2 * i, own);
      saved->set(2 * i + 1, outer);
    }
  }
}

}  // namespace

Coroutine* Coroutine::make(Value block) {
  auto* self = katachi::make<Coroutine>(CoreType::Internal);
  self->block.set(self, block);
  for (size_t i = 0; i < kHandlerKinds; ++i) {
    self->bridges[i].set(self, make_handler(static_cast<HandlerKind>(i), Value::hole()));
  }
  self->fiber.set(self, Fiber::make(run_body, self));
  return self;
}

bool Coroutine::is_finished() const { return fiber->fiber == nullptr; }

void Coroutine::resume() {
  const std::span<DynamicVariable* const> all = all_dynamic_variables();
  auto* resumers = static_cast<Value*>(__builtin_alloca(all.size() * sizeof(Value)));
  const size_t saved = own_bindings ? own_bindings->capacity / 2 : 0;
  for (size_t i = 0; i < all.size(); ++i) {
    resumers[i] = all[i]->binding;
    if (i < kHandlerKinds) {
      bridges[i]->outer.set(bridges[i].get(), resumers[i]);
      all[i]->binding = bridges[i].get();
    } else if (i < saved && own_bindings->get(2 * i) != kNone) {
      all[i]->binding = own_bindings->get(2 * i);
    }
  }
  Frame* const resumer = current_frame;
  if (bottom_frame != nullptr) bottom_frame->caller = resumer;

  Fiber::resume(fiber.get());

  current_frame = resumer;
  for (size_t i = 0; i < kHandlerKinds; ++i) all_dynamic_variables()[i]->binding = resumers[i];
  swap_out_bindings(this, {resumers, all.size()});
  if (is_unwinding != 0) throw Unwinding{};
}

void Coroutine::suspend() {
  Frame* const top = current_frame;
  const std::span<DynamicVariable* const> all = all_dynamic_variables();
  const std::array<Value, kHandlerKinds> handlers{all[0]->binding, all[1]->binding};
  Fiber::suspend(fiber.get());
  for (size_t i = 0; i < kHandlerKinds; ++i) all_dynamic_variables()[i]->binding = handlers[i];
  current_frame = top;
}

}  // namespace katachi
