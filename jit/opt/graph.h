// The optimiser's SSA graph. It holds no pointers that the back end follows into the heap, so LLVM can compile it on
// another thread.
#pragma once

#include <boost/container/small_vector.hpp>
#include <deque>

#include "jit/compiled_code.h"

namespace katachi::jit::opt {

enum class Opcode : uint8_t {
#define NODE(name, has_effect) name,
#include "jit/opt/nodes.def"
};

// What a Tagged node may be.
using Types = uint8_t;
constexpr Types kInt = 1;  // small
constexpr Types kNum = 2;  // inline
constexpr Types kBare = 4;
constexpr Types kItem = 8;
constexpr Types kContainer = 16;
constexpr Types kMarker = 32;
constexpr Types kMayBeNil = 64;
constexpr Types kObject = kBare | kItem | kMayBeNil;
constexpr Types kAnyValue = kInt | kNum | kObject;
constexpr Types kAnything = kAnyValue | kContainer | kMarker;

// On doubles, all but NotEqual are false if either is NaN.
enum class Condition : uint8_t { Less, LessEqual, Greater, GreaterEqual, Equal, NotEqual, Below };

// Loads and stores of different kinds never touch the same bytes, nor do Words at different offsets.
enum class Memory : uint8_t {
  ShapeId,  // 32 bits
  Flags,    // 16 bits
  Word,     // of an object
  ListField,
  Element,
  Global,  // outside the heap
  GlobalByte,
  GlobalHalf,
  Fixed,  // never changes while machine code can see it
  FixedByte,
  Allocator,  // runs and GC states
  Stack,      // arguments and Frames
  Any,
};

struct Node {
  Opcode op;
  Rep rep;
  Types types = kAnything;
  Memory memory{};
  uint32_t id = 0;
  int64_t imm = 0;
  uint64_t bits = 0;  // of an Allocate, the header; of a Constant, 1 if it is an address
  boost::container::small_vector<Node*, 3> inputs;

  bool is_constant() const { return op == Opcode::Constant; }
};

enum class Ending : uint8_t { Open, Jump, Branch, Return, Exit };

struct Block {
  uint32_t id = 0;
  std::vector<Node*> nodes;          // phis first
  std::vector<Block*> predecessors;  // in the order of the phis' inputs
  bool is_cold = false;

  Ending ending = Ending::Open;
  std::vector<Node*> operands;         // the condition, the result, or the exit's live values
  std::array<Block*, 2> successors{};  // if true, if false
  Exit* exit = nullptr;
};

struct Graph {
  std::string name;
  size_t parameter_count = 0;
  // A value's block comes before the blocks of its uses, but for phis.
  std::vector<Block*> blocks;
  std::deque<Node> all_nodes;
  std::deque<Block> all_blocks;
};

bool has_effect(Opcode op);

}  // namespace katachi::jit::opt
