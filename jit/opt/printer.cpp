#include <fmt/core.h>

#include <unordered_map>

#include "jit/opt/graph.h"
#include "jit/opt/optimiser.h"

namespace katachi::jit::opt {
namespace {

constexpr const char* kNames[] = {
#define NODE(name, has_effect) #name,
#include "jit/opt/nodes.def"
};
constexpr const char* kReps[] = {"", "value", "int64", "num64", "bit", "complex"};
constexpr const char* kConditions[] = {"<", "<=", ">", ">=", "==", "!=", "below"};
constexpr const char* kReasons[] = {"guard", "never-ran", "dispatch-changed", "leaves-loop", "unwinds", "stress"};

class Printer {
 public:
  std::string run(const Graph& graph) {
    std::string text = fmt::format("optimised {}\n", graph.name);
    for (const Block* block : graph.blocks) {
      text += fmt::format("b{}:{}\n", block->id, block->is_cold ? " cold" : "");
      for (const Node* node : block->nodes) text += "  " + line(*node) + "\n";
      text += "  " + ending(*block) + "\n";
    }
    return text;
  }

 private:
  // Nodes are numbered as they appear and addresses are hidden, so that a listing is the same on every run.
  std::string name(const Node& node) {
    if (!node.is_constant()) return fmt::format("v{}", numbers_.try_emplace(&node, numbers_.size()).first->second);
    if (node.rep == Rep::Tagged) return ir::describe(Value::from_bits(node.imm));
    if (node.rep == Rep::Float64) return fmt::format("{}e0", std::bit_cast<double>(node.imm));
    return node.bits != 0 ? "<address>" : fmt::format("#{}", node.imm);
  }

  template <class Nodes>
  std::string names(const Nodes& nodes) {
    std::string text;
    for (const Node* node : nodes) text += (text.empty() ? " " : ", ") + name(*node);
    return text;
  }

  std::string line(const Node& node) {
    std::string text =
        node.rep == Rep::None ? "" : fmt::format("{}: {} = ", name(node), kReps[static_cast<int>(node.rep)]);
    text += kNames[static_cast<int>(node.op)];
    if (node.op == Opcode::Compare) {
      text += fmt::format("[{}]", kConditions[node.imm]);
    } else if (node.imm != 0 && node.op != Opcode::SetLocation) {
      text += fmt::format("[{}]", node.imm);
    }
    return text + names(node.inputs);
  }

  std::string ending(const Block& block) {
    switch (block.ending) {
      case Ending::Jump: return fmt::format("Jump b{}", block.successors[0]->id);
      case Ending::Branch:
        return fmt::format("Branch{} b{} b{}", names(block.operands), block.successors[0]->id, block.successors[1]->id);
      case Ending::Return: return "Return" + names(block.operands);
      default:
        return fmt::format("Exit[{} at {}]{}", kReasons[static_cast<int>(block.exit->reason)],
                           block.exit->frames.back().pc, names(block.operands));
    }
  }

  std::unordered_map<const Node*, size_t> numbers_;
};

}  // namespace

std::string print(const Graph& graph) { return Printer().run(graph); }

}  // namespace katachi::jit::opt
