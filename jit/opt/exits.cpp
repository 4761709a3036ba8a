// The translator's exits. Each has a frame state: for every activation, the nodes that its live registers hold. Boxing
// is left to the deoptimiser, and exits with equal states share their code.
#include <algorithm>

#include "jit/deoptimiser.h"
#include "jit/opt/translator.h"
#include "jit/tiering.h"

namespace katachi::jit::opt {
namespace {

// Every instruction would make stressed code too large to compile quickly.
constexpr size_t kStressSpacing = 5;

// What a frame needs once the call that it is in has returned or unwound.
ir::RegisterSet live_across_call(Unit& unit, uint32_t pc) {
  const ir::Instruction& call = unit.function.code[pc];
  ir::RegisterSet live = unit.live_at(call.target);
  live.reset(call.dst);
  if (const uint32_t pad = unit.function.pads[pc]; pad != ir::kNoPad) live |= unit.live_at(pad);
  return live;
}

}  // namespace

void Translator::exit_to(uint32_t pc, ExitReason reason, Activation* from, ir::Profile* untaken, uint8_t path) {
  if (!a_.is_reachable()) return;
  std::vector<Activation*> activations;
  for (Activation* at = from ? from : frame_; at != nullptr; at = at->caller)
    activations.insert(activations.begin(), at);

  PendingExit pending{.exit = {reason, {}, untaken, path}};
  std::vector<uintptr_t> state{static_cast<uintptr_t>(reason), reinterpret_cast<uintptr_t>(untaken),
                               activations.back()->path_hash, pc};
  for (Activation* activation : activations) {
    const bool is_innermost = activation == activations.back();
    Unit& unit = activation->unit;
    ExitFrame& frame = pending.exit.frames.emplace_back(ExitFrame{&unit, is_innermost ? pc : activation->pc});
    if (frame.pc == ir::kNoPad) continue;
    const ir::RegisterSet live = is_innermost ? unit.live_at(pc) : live_across_call(unit, frame.pc);
    for (size_t reg = live.find_first(); reg != ir::RegisterSet::npos; reg = live.find_next(reg)) {
      Node* value = activation->registers[reg];
      state.push_back(reinterpret_cast<uintptr_t>(value));
      // A loop's frame still holds what it was entered with.
      if (value == nullptr || (activation->caller == nullptr && reg < on_entry_.size() && value == on_entry_[reg]))
        continue;
      frame.registers.push_back(
          {static_cast<ir::Reg>(reg), value->rep, value->is_constant(), static_cast<uint64_t>(value->imm)});
      if (value->op == Opcode::Complex) {
        pending.values.insert(pending.values.end(), value->inputs.begin(), value->inputs.end());
      } else if (!value->is_constant()) {
        pending.values.push_back(value);
      }
    }
  }
  PendingExit*& shared = exits_by_state_[state];
  if (shared == nullptr) shared = &exits_.emplace_back(std::move(pending));
  a_.go_to(shared->join);
}

void Translator::exit_unless(Node* condition, uint32_t pc, ExitReason reason) {
  Join failed;
  a_.unless(condition, failed);
  aside(failed, [&] { exit_to(pc, reason); });
}

// Activations with no landing pad are simply dropped.
void Translator::unwind() {
  Activation* catcher = frame_;
  const auto pad_of = [](const Activation* activation) { return activation->unit.function.pads[activation->pc]; };
  while (pad_of(catcher) == ir::kNoPad && catcher->caller != nullptr) catcher = catcher->caller;
  if (pad_of(catcher) == ir::kNoPad && code_.loop == kFunctionEntry) return a_.go_to(unwinds_);
  exit_to(pad_of(catcher), ExitReason::Unwinds, catcher);
}

void Translator::emit_exits() {
  for (PendingExit& pending : exits_) {
    a_.bind(pending.join);
    a_.end_with(Ending::Exit, std::move(pending.values), &code_.exits.emplace_back(std::move(pending.exit)));
  }
}

void Translator::rely_on_dispatch(uint32_t pc) {
  if (a_.path().knows_dispatch) return;
  Node* epoch = a_.load(a_.address(&dispatch_epoch), 0, Memory::Global);
  exit_unless(a_.equal(epoch, static_cast<int64_t>(dispatch_epoch)), pc, ExitReason::DispatchChanged);
  a_.path().knows_dispatch = true;
}

void Translator::exit_at_random() {
  if (translated_ % kStressSpacing != code_.unit->calls % kStressSpacing) return;
  Node* counter = a_.address(&stress_countdown);
  Node* left = a_.binary(Opcode::Subtract, a_.load(counter, 0, Memory::Global), 1);
  a_.store(counter, 0, Memory::Global, left);
  exit_unless(a_.compare(Condition::Greater, left, a_.word(0)), frame_->pc, ExitReason::Stress);
}

}  // namespace katachi::jit::opt
