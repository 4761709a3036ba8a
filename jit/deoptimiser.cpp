#include "jit/deoptimiser.h"

#include <fmt/core.h>

#include <random>

#include "jit/engine.h"
#include "jit/interp/interpreter.h"
#include "jit/tiering.h"
#include "runtime/core/num/number.h"
#include "runtime/heap/buffer.h"
#include "runtime/heap/stack.h"
#include "runtime/support/stats.h"

// Saves the registers in the order of their DWARF numbers: 16 general ones, the return address, 16 vector ones.
asm(R"(
  .intel_syntax noprefix
  .pushsection .text
  .globl katachi_exit_trampoline
  .type katachi_exit_trampoline, @function
katachi_exit_trampoline:
  sub rsp, 264
  .set slot, 0
  .irp reg, rax, rdx, rcx, rbx, rsi, rdi, rbp, rsp, r8, r9, r10, r11, r12, r13, r14, r15
  mov [rsp + slot], \reg
  .set slot, slot + 8
  .endr
  .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
  movq [rsp + 136 + 8 * \n], xmm\n
  .endr
  add qword ptr [rsp + 56], 272
  mov rax, [rsp + 264]
  mov [rsp + 128], rax
  mov rdi, rsp
  call katachi_deoptimise
  add rsp, 264
  ret
  .size katachi_exit_trampoline, . - katachi_exit_trampoline
  .popsection
  .att_syntax
)");

namespace katachi::jit {

int64_t stress_countdown = 1;

namespace {

constexpr size_t kReturnAddress = 16;
// Often enough to reach every exit, and seldom enough to keep a test quick.
constexpr int64_t kLongestStressRun = 400;

std::unordered_map<uintptr_t, const ExitSite*> sites_by_return_address;

uint64_t read_live_value(const LiveValue& value, const uint64_t* saved) {
  switch (value.kind) {
    case LiveValue::Kind::Constant: return value.number;
    case LiveValue::Kind::Register: return saved[value.dwarf_register];
    case LiveValue::Kind::Address: return saved[value.dwarf_register] + value.number;
    case LiveValue::Kind::Memory: break;
  }
  // Every live value is 64 bits wide, though a spill slot may be wider.
  return *reinterpret_cast<const uint64_t*>(saved[value.dwarf_register] + value.number);
}

class Rebuilder {
 public:
  Rebuilder(const ExitSite& site, const uint64_t* saved) : exit_(*site.exit), next_(site.values.data()), saved_(saved) {
    for (const RemovedObject& object : exit_.objects) {
      objects_.push_back(static_cast<Object*>(heap::allocate((object.words.size() + 1) * 8, object.header)));
    }
    for (size_t i = 0; i < objects_.size(); ++i) {
      auto* cell = objects_[i].as<Cell>();
      auto* word = reinterpret_cast<uint64_t*>(cell);
      for (const Recovery& recovery : exit_.objects[i].words) *++word = bits_of(recovery);
      heap::remember(cell, word, 1);
    }
  }

  // Fills in frame `depth`, runs those inlined into it, and returns the instruction that it goes on at.
  uint32_t restore(InterpreterFrame& frame, size_t depth) {
    const ExitFrame& state = exit_.frames[depth];
    const ir::Function& function = state.unit->function;
    for (const Recovery& recovery : state.registers) {
      frame.registers[recovery.reg] = recover(recovery, function.registers[recovery.reg].representation);
    }
    if (depth + 1 == exit_.frames.size()) return state.pc;
    const ir::Instruction& instruction = function.code[state.pc];
    frame.location = instruction.location;
    const Value result = finish(depth + 1);
    if (result.is_unwinding()) return function.pads[state.pc];
    frame.registers[instruction.dst] = result;
    return instruction.target;
  }

  // Makes frame `depth` anew and runs it to its end.
  Value finish(size_t depth) {
    Unit& unit = *exit_.frames[depth].unit;
    InterpreterFrame frame = make_frame(unit, __builtin_alloca(unit.frame_words * sizeof(Value)));
    current_frame = &frame;
    const Value result = run(frame, restore(frame, depth));
    current_frame = frame.caller;
    return result;
  }

 private:
  uint64_t take() { return read_live_value(*next_++, saved_); }

  uint64_t bits_of(const Recovery& recovery) {
    if (recovery.object >= 0) return reinterpret_cast<uint64_t>(objects_[recovery.object].as<Cell>()) + recovery.bits;
    return recovery.is_constant ? recovery.bits : take();
  }

  Value recover(const Recovery& recovery, ir::Representation wanted) {
    const uint64_t bits = bits_of(recovery);
    if (wanted == ir::Representation::Int64) return Value::from_bits(bits);
    switch (recovery.rep) {
      case Rep::Int64: return make_int(static_cast<int64_t>(bits));
      case Rep::Float64: return make_num(std::bit_cast<double>(bits));
      case Rep::Bit: return make_bool((bits & 1) != 0).item();
      case Rep::Complex: return make_complex(std::bit_cast<double>(bits), std::bit_cast<double>(take())).item();
      default: return Value::from_bits(bits);
    }
  }

  const Exit& exit_;
  const LiveValue* next_;
  const uint64_t* saved_;
  ValueList objects_;
};

// Teaches the instruction, so that the next compilation does not make the same bet for ever.
void note_exit(CompiledCode& code, const Exit& exit) {
  if (exit.reason == ExitReason::LeavesLoop || exit.reason == ExitReason::Unwinds) return;
  ++stats.deoptimisations;
  if (exit.reason == ExitReason::Stress) {
    static std::minstd_rand random;  // NOLINT(cert-msc51-cpp): a fixed seed makes failures repeatable
    stress_countdown = std::uniform_int_distribution<int64_t>(1, kLongestStressRun)(random);
    return;
  }
  const bool was_valid = code.status == CompiledCode::Status::Installed;
  if (!was_valid && exit.reason != ExitReason::DispatchChanged) return;
  ir::Instruction& instruction = exit.frames.back().unit->function.code[exit.frames.back().pc];
  if (exit.untaken != nullptr) exit.untaken->paths |= exit.path;
  if (exit.reason == ExitReason::Guard && instruction.profile.exits < UINT8_MAX) ++instruction.profile.exits;
  const char* why = exit.reason == ExitReason::Guard      ? "a guard failed in"
                    : exit.reason == ExitReason::NeverRan ? "it reached an unprofiled"
                                                          : "dispatch changed before";
  trace("deoptimised", code,
        fmt::format("{} {} at {}", why, ir::info_of(instruction.op).name, position_text(instruction.location)));
  invalidate(code);
}

}  // namespace

extern "C" [[gnu::used]] uint64_t katachi_deoptimise(const uint64_t* saved) {
  const ExitSite& site = *sites_by_return_address.at(saved[kReturnAddress]);
  note_exit(*site.code, *site.exit);
  Rebuilder rebuilder(site, saved);
  if (site.code->loop != kFunctionEntry) return rebuilder.restore(*static_cast<InterpreterFrame*>(current_frame), 0);
  if (site.code->links_frame) current_frame = current_frame->caller;
  return rebuilder.finish(0).bits();
}

void register_exits(CompiledCode& code) {
  for (const auto& [return_address, site] : code.exit_sites) sites_by_return_address[return_address] = &site;
}

Value interpret_after_failed_entry(Code* closure, const Value* arguments, const CallShape* shape, CallFlags flags,
                                   CompiledCode* code) {
  if (code->status == CompiledCode::Status::Installed && !is_stack_full()) {
    ++stats.deoptimisations;
    code->unit->entry_failures = std::min(code->unit->entry_failures + 1, UINT8_MAX);
    trace("deoptimised", *code, "its arguments were not as profiled");
    invalidate(*code);
  }
  return interpret(closure, arguments, shape, flags);
}

}  // namespace katachi::jit
