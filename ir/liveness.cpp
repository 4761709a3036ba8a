#include "ir/liveness.h"

namespace katachi::ir {
namespace {

bool is_call(Op op) { return op == Op::Call || op == Op::CallMethod; }

bool reads_flags(const Instruction& instruction) {
  return instruction.op == Op::TestWant || (takes_call_mode(instruction.op) && instruction.mode >= kCallInheritSink);
}

void compute_live_in(const Function& function, const std::vector<RegisterSet>& live, uint32_t at, RegisterSet& result) {
  const Instruction& instruction = function.code[at];
  const OpInfo& info = info_of(instruction.op);
  result.reset();
  // A call writes its result on the way to its target, and other operations on the way to the next instruction.
  const uint32_t with_result = is_call(instruction.op) || info.flow == Flow::Jump ? instruction.target : at + 1;
  const uint32_t without_result = is_call(instruction.op) ? at + 1 : instruction.target;
  if (info.flow != Flow::End) result |= live[with_result];
  if (info.result != Result::None) result[instruction.dst] = info.result == Result::Update;
  if (info.flow == Flow::Branch && without_result != with_result) result |= live[without_result];
  if (function.pads[at] != kNoPad) result |= live[function.pads[at]];
  for (const Reg input : function.inputs(instruction)) {
    if (input >= 0) result.set(input);
  }
  if (reads_flags(instruction)) result.set(kFlagsRegister);
}

}  // namespace

std::vector<RegisterSet> compute_liveness(const Function& function) {
  RegisterSet scratch(function.registers.size());
  std::vector<RegisterSet> live(function.code.size(), scratch);
  for (bool changed = true; changed;) {
    changed = false;
    for (uint32_t at = function.code.size(); at-- > 0;) {
      compute_live_in(function, live, at, scratch);
      changed |= scratch != live[at];
      live[at].swap(scratch);
    }
  }
  return live;
}

}  // namespace katachi::ir
