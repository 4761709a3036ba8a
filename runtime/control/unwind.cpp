#include "runtime/control/unwind.h"

#include "runtime/object/shape.h"

namespace katachi {
namespace {

Value& pending() {
  static Value* const root = heap::new_root(Value::hole());
  return *root;
}

}  // namespace

Value begin_unwind(UnwindKind kind, Value target, Value payload) {
  auto* unwind = make<Unwind>(CoreType::Internal);
  unwind->target.set(unwind, target);
  unwind->payload.set(unwind, payload);
  unwind->kind_index = static_cast<int64_t>(kind);
  return continue_unwind(unwind);
}

Unwind* pending_unwind() { return pending().as<Unwind>(); }

Value continue_unwind(Unwind* unwind) {
  pending() = unwind;
  return Value::unwinding();
}

bool unwinding_for(UnwindKind kind) {
  return pending_unwind()->kind() == kind && is_nil(pending_unwind()->target.get());
}

}  // namespace katachi
