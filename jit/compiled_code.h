// What the optimiser, the back end and the deoptimiser share about one compilation.
#pragma once

#include <atomic>
#include <deque>
#include <memory>
#include <unordered_map>

#include "jit/unit.h"

namespace katachi::jit {

namespace opt {
struct Graph;
}

// How machine code holds a value.
enum class Rep : uint8_t {
  None,
  Tagged,
  Int64,  // also an address; in a register of Values, an Int
  Float64,
  Bit,      // in a register, a Bool
  Complex,  // two Float64s, with no object
};

enum class ExitReason : uint8_t {
  Guard,            // an operand was not as profiled
  NeverRan,         // the path had not been taken when it was compiled
  DispatchChanged,  // a method table, multi or wrapper changed during a call
  LeavesLoop,       // the rest is the interpreter's; nothing is wrong
  Unwinds,          // to a landing pad, which only the interpreter runs; nothing is wrong
  Stress,
};

// One register of a frame that an exit rebuilds. Unless it is a constant or a removed object, it takes the next live
// value, or two.
struct Recovery {
  ir::Reg reg;
  Rep rep;
  bool is_constant;
  uint64_t bits;  // of a constant; or the distance into the object
  int object = -1;
};

// An allocation that machine code did not make. The live values of all their words come before those of the frames.
struct RemovedObject {
  uint64_t header;
  std::vector<Recovery> words;
};

struct ExitFrame {
  Unit* unit;
  uint32_t pc;  // where it goes on; in an outer frame, the call that the next frame was inlined at
  std::vector<Recovery> registers;
};

// A way from machine code back to the interpreter.
struct Exit {
  ExitReason reason;
  std::vector<ExitFrame> frames;  // outermost first
  // For NeverRan: the branch, and the path that it has now taken.
  ir::Profile* untaken = nullptr;
  uint8_t path = 0;
  std::vector<RemovedObject> objects;
};

// Where a live value is when machine code reaches an exit.
struct LiveValue {
  enum class Kind : uint8_t { Register, Address, Memory, Constant };
  Kind kind;
  uint16_t dwarf_register;
  int64_t number;  // the offset from that register, or the constant
};

struct ExitSite {
  struct CompiledCode* code;
  const Exit* exit;
  std::vector<LiveValue> values;
};

// Immortal, like the machine code itself: frames may still be in it after it is invalidated.
struct CompiledCode {
  enum class Status : uint8_t { Compiling, Installed, Invalid };

  Unit* unit;
  uint32_t loop;  // or kFunctionEntry
  std::atomic<Status> status = Status::Compiling;
  bool was_entered = false;
  bool links_frame = false;  // a function that calls nothing needs no Frame
  std::deque<Exit> exits;

  // The back end has these to itself until it sets is_finished.
  std::shared_ptr<opt::Graph> graph;
  void* address = nullptr;                                 // null if LLVM failed
  std::vector<std::pair<uintptr_t, ExitSite>> exit_sites;  // by return address
  std::string listing;
  std::string error;
  uint64_t microseconds = 0;
  std::atomic<bool> is_finished = false;
};

}  // namespace katachi::jit
