// The typed IR: a flat list of register instructions, which the interpreter runs as it is and the optimiser starts
// from. ops.def lists the operations.
//
// Control flow is structured: the only backward jumps in ordinary flow go to a LoopHeader. An instruction that unwinds
// goes to its landing pad, which is ordinary code, or else makes the function return the unwinding marker.
#pragma once

#include <string>
#include <vector>

#include "runtime/dispatch/code.h"
#include "runtime/ops/ops.h"
#include "runtime/support/source.h"

namespace katachi::ir {

enum class Op : uint8_t {
#define OP(name, ...) name,
#include "ir/ops.def"
};

enum class Result : uint8_t { None, Value, Int64, Update };
enum class Flow : uint8_t { Next, Branch, Jump, End };
enum class Effect : uint8_t { Pure, Calls };
constexpr int kMany = -1;

struct OpInfo {
  const char* name;
  Result result;
  int inputs;
  Flow flow;
  Effect effect;
  OpFunction function;
};

const OpInfo& info_of(Op op);
constexpr int kInputCounts[] = {
#define OP(name, result, inputs, ...) inputs,
#include "ir/ops.def"
};
// Whether the mode is a CallMode.
constexpr bool takes_call_mode(Op op) {
  return op == Op::Call || op == Op::CallMethod || op == Op::CallCapture || op == Op::CallMethodNamed ||
         op == Op::Defer || op == Op::Redispatch || op == Op::ProtoDispatch;
}

// A negative register holds a constant.
using Reg = int16_t;
constexpr Reg kCodeRegister = 0;   // the running closure
constexpr Reg kFlagsRegister = 1;  // its CallFlags, as an Int
constexpr Reg kFirstParameter = 2;
constexpr Reg kNoRegister = INT16_MAX;

enum class Representation : uint8_t { Value, Int64 };

struct Register {
  Representation representation = Representation::Value;
  const Symbol* name = nullptr;  // of the variable that it holds
  const Type* type = nullptr;    // that the variable was declared with
};

// What the interpreter has seen an instruction do. It only ever adds bits.
struct Profile {
  enum Path : uint8_t {
    kFellThrough = 1,
    kBranched = 2,
    kWentSlow = 4,  // its fast paths did not apply
  };
  uint8_t paths = 0;
  uint8_t exits = 0;   // failed guards of machine code
  uint8_t seen_a = 0;  // kinds of operand: see jit/interp/profile.h
  uint8_t seen_b = 0;
};

struct Instruction {
  Op op;
  uint8_t mode = 0;
  Reg dst = kNoRegister;
  // With kMany inputs: a is their count, and b and c together their start in Function::operand_lists.
  Reg a = 0;
  Reg b = 0;
  Reg c = 0;
  Profile profile;
  uint32_t target = 0;
  LocationId location = 0;
  void* data = nullptr;

  template <class T>
  T* datum() const {
    return static_cast<T*>(data);
  }
  size_t number() const { return reinterpret_cast<size_t>(data); }
  bool branches_when() const { return (mode & 1) != 0; }
  size_t list_start() const { return size_t{static_cast<uint16_t>(b)} << 16 | static_cast<uint16_t>(c); }
};
static_assert(sizeof(Instruction) == 32);

constexpr uint32_t kNoPad = UINT32_MAX;

struct Loop {
  uint32_t header;
  uint32_t end;  // past its last back edge
};

// Immortal; its constants are pinned.
struct Function {
  CodeInfo* info;
  std::vector<Instruction> code;
  std::vector<uint32_t> pads;  // by instruction
  std::vector<Reg> operand_lists;
  std::vector<Register> registers;
  std::vector<Value> constants;  // in frame order: the last is register -1
  std::vector<Loop> loops;
  // For `callsame`, the register after the parameters receives a Capture of the call's arguments. But a call of the
  // signature's direct_shape gives it Nil, and puts each argument in a register after that.
  bool keeps_arguments = false;
  // Its rare paths are many and small, so compiling them all costs less than finding each by an exit.
  bool compiles_every_path = false;

  size_t entry_register_count() const;
  Value constant(Reg reg) const { return constants[constants.size() + reg]; }
  std::span<const Reg> inputs(const Instruction& instruction) const {
    const int count = info_of(instruction.op).inputs;
    if (count != kMany) return {&instruction.a, static_cast<size_t>(count)};
    return {operand_lists.data() + instruction.list_start(), static_cast<size_t>(instruction.a)};
  }
};

// Empty if the function is well formed, else what is wrong with it.
std::string verify(const Function& function);
std::string print(const Function& function);
// A value as a listing shows it, without running Raku code.
std::string describe(Value value);

}  // namespace katachi::ir
