#include <fmt/core.h>

#include "ir/liveness.h"
#include "runtime/dispatch/signature.h"

namespace katachi::ir {
namespace {

bool takes_int64(Op op) {
  return op == Op::BoxInt || op == Op::NativeAdd || op == Op::NativeSubtract || op == Op::NativeMultiply;
}

const char* check(const Function& function, uint32_t at) {
  const Instruction& instruction = function.code[at];
  const OpInfo& info = info_of(instruction.op);
  const auto exists = [&](Reg reg) {
    return reg < std::ssize(function.registers) && -reg <= std::ssize(function.constants);
  };
  const auto is_int64 = [&](Reg reg) {
    return reg >= 0 && function.registers[reg].representation == Representation::Int64;
  };

  if (info.result != Result::None && (instruction.dst < 0 || !exists(instruction.dst))) return "bad result register";
  const bool moves_int64 = instruction.op == Op::Move && is_int64(instruction.dst);
  if (info.result != Result::None && is_int64(instruction.dst) != (info.result == Result::Int64 || moves_int64)) {
    return "result of the wrong representation";
  }
  for (const Reg input : function.inputs(instruction)) {
    if (!exists(input)) return "bad input register";
    if (is_int64(input) != (takes_int64(instruction.op) || moves_int64)) return "input of the wrong representation";
  }
  if (info.flow != Flow::End && instruction.target >= function.code.size()) return "runs off the end";
  const uint32_t pad = function.pads[at];
  if (pad != kNoPad && (pad >= function.code.size() || function.code[pad].op != Op::Catch)) return "bad landing pad";
  return nullptr;
}

}  // namespace

std::string verify(const Function& function) {
  if (function.code.empty()) return "no instructions";
  for (uint32_t at = 0; at < function.code.size(); ++at) {
    if (const char* fault = check(function, at)) return fmt::format("{}: {}", at, fault);
  }
  const RegisterSet at_entry = compute_liveness(function)[0];
  const size_t given = kFirstParameter + function.entry_register_count();
  for (size_t reg = given; reg < at_entry.size(); ++reg) {
    if (at_entry[reg]) {
      return fmt::format("r{} may be read before it is written", reg);
    }
  }
  return "";
}

}  // namespace katachi::ir
