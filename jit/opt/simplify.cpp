#include <algorithm>
#include <utility>

#include "jit/opt/graph.h"
#include "jit/opt/optimiser.h"

namespace katachi::jit::opt {
namespace {

void remove_dead_nodes(Graph& graph) {
  std::vector<bool> is_live(graph.all_nodes.size());
  std::vector<const Node*> unvisited;
  const auto keep = [&](const Node* node) {
    if (!is_live[node->id]) unvisited.push_back(node);
    is_live[node->id] = true;
  };
  for (const Block* block : graph.blocks) {
    std::ranges::for_each(block->operands, keep);
    for (const Node* node : block->nodes) {
      if (has_effect(node->op)) keep(node);
    }
  }
  while (!unvisited.empty()) {
    const Node* node = unvisited.back();
    unvisited.pop_back();
    std::ranges::for_each(node->inputs, keep);
  }
  for (Block* block : graph.blocks) std::erase_if(block->nodes, [&](const Node* node) { return !is_live[node->id]; });
}

bool has_phis(const Block& block) { return !block.nodes.empty() && block.nodes[0]->op == Opcode::Phi; }

// Both leave the removed block Open.
void bypass_if_empty(Block& block) {
  Block* next = block.successors[0];
  if (block.ending != Ending::Jump || !block.nodes.empty() || block.predecessors.empty() || next == &block ||
      has_phis(*next))
    return;
  std::erase(next->predecessors, &block);
  for (Block* predecessor : block.predecessors) {
    std::ranges::replace(predecessor->successors, &block, next);
    next->predecessors.push_back(predecessor);
  }
  block.ending = Ending::Open;
}

void absorb_successors(Block& block) {
  while (block.ending == Ending::Jump) {
    Block& next = *block.successors[0];
    if (next.predecessors.size() != 1 || has_phis(next)) return;
    block.nodes.insert(block.nodes.end(), next.nodes.begin(), next.nodes.end());
    block.is_cold |= next.is_cold;
    block.ending = std::exchange(next.ending, Ending::Open);
    block.operands = std::move(next.operands);
    block.successors = next.successors;
    block.exit = next.exit;
    for (Block* after : block.successors) {
      if (after != nullptr) std::ranges::replace(after->predecessors, &next, &block);
    }
  }
}

void mark_cold_blocks(Graph& graph) {
  std::for_each(graph.blocks.rbegin(), graph.blocks.rend(), [](Block* block) {
    const auto is_cold = [](const Block* next) { return next == nullptr || next->is_cold; };
    const bool goes_on = block->ending == Ending::Jump || block->ending == Ending::Branch;
    block->is_cold |= block->ending == Ending::Exit || (goes_on && std::ranges::all_of(block->successors, is_cold));
  });
}

}  // namespace

bool has_effect(Opcode op) {
  constexpr bool kEffects[] = {
#define NODE(name, has_effect) has_effect,
#include "jit/opt/nodes.def"
  };
  return kEffects[static_cast<size_t>(op)];
}

void simplify(Graph& graph) {
  remove_dead_nodes(graph);
  for (Block* block : graph.blocks) bypass_if_empty(*block);
  for (Block* block : graph.blocks) absorb_successors(*block);
  std::erase_if(graph.blocks, [](const Block* block) { return block->ending == Ending::Open; });
  mark_cold_blocks(graph);
  uint32_t id = 0;
  for (Block* block : graph.blocks) block->id = id++;
}

}  // namespace katachi::jit::opt
