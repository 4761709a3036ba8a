// Removes allocations that nothing outside the compiled code can see.
//
// An object escapes unless every use of it is a load or store of one of its words, a test that its freshness settles,
// an exit, or the filling of another object that does not escape. A word that is written once, as the object is made,
// is forwarded to its loads; any other becomes a slot. An exit describes the objects that it would need, and the
// deoptimiser makes them.
#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "jit/opt/graph.h"
#include "jit/opt/optimiser.h"

namespace katachi::jit::opt {
namespace {

// An address or a Value that is a fixed distance into an allocation.
struct Reference {
  Node* allocation;
  int64_t distance;
};

std::optional<Reference> reference_in(Node* node) {
  if (node->op == Opcode::Allocate) return Reference{node, 0};
  const bool is_masked =
      (node->op == Opcode::Add || node->op == Opcode::And || node->op == Opcode::Or) && node->inputs[1]->is_constant();
  if (!is_masked && node->op != Opcode::Retype && node->op != Opcode::Item && node->op != Opcode::Bare)
    return std::nullopt;
  std::optional<Reference> base = reference_in(node->inputs[0]);
  if (!base) return base;
  const int64_t operand = is_masked ? node->inputs[1]->imm : 0;
  const int64_t item_bit = (base->distance & 1) != 0 ? Value::kItemBit : 0;
  switch (node->op) {
    case Opcode::Add: base->distance += operand; return base;
    case Opcode::Item: base->distance |= item_bit; return base;
    case Opcode::Bare: base->distance &= ~item_bit; return base;
    case Opcode::And: base->distance &= operand; return operand == ~int64_t{Value::kTagMask} ? base : std::nullopt;
    case Opcode::Or: base->distance |= operand; return operand == Value::kItemBit ? base : std::nullopt;
    default: return base;
  }
}

class EscapeAnalysis {
 public:
  explicit EscapeAnalysis(Graph& graph) : graph_(graph) {}

  void run() {
    do {
      survey();
    } while (forward_loads());
    if (std::ranges::all_of(objects_, [](const auto& entry) { return entry.second.escapes; })) return;
    for (Block* block : graph_.blocks) rewrite(*block);
  }

 private:
  struct Word {
    std::vector<Node*> loads;
    std::vector<Node*> stores;
    bool is_fixed = true;  // stored at most once, in the object's own block and before any load
    Node* slot = nullptr;
  };

  struct Object {
    const Block* block;
    std::vector<Word> words;
    bool escapes = false;
  };

  Object* object_for(const std::optional<Reference>& reference) {
    return reference ? &objects_.at(reference->allocation->id) : nullptr;
  }
  Object* removed(const std::optional<Reference>& reference) {
    Object* object = object_for(reference);
    return object != nullptr && !object->escapes ? object : nullptr;
  }
  static bool reads_header(const Node& access) {
    return access.memory == Memory::ShapeId || access.memory == Memory::Flags;
  }

  // Null if the access is not to one whole word after the header.
  Word* word_for(const Node& access, const Reference& base) {
    std::vector<Word>& words = object_for(base)->words;
    const int64_t offset = base.distance + access.imm;
    const bool is_whole = access.memory != Memory::FixedByte && access.memory != Memory::GlobalByte &&
                          access.memory != Memory::GlobalHalf;
    return is_whole && offset % 8 == 0 && offset >= 8 && offset / 8 < std::ssize(words) ? &words[offset / 8] : nullptr;
  }

  static bool is_settled_test(const Node& node) {
    if (node.inputs.size() != 2 || !node.inputs[1]->is_constant()) return false;
    const auto condition = static_cast<Condition>(node.imm);
    return node.op == Opcode::And
               ? static_cast<uint64_t>(node.inputs[1]->imm) <= Value::kTagMask
               : node.op == Opcode::Compare && (condition == Condition::Equal || condition == Condition::NotEqual);
  }

  // Whether its use of input `index` is harmless.
  bool note_use(const Block& block, Node& node, size_t index, const Reference& used) {
    if (node.op == Opcode::WriteBarrier || (node.op == Opcode::Store && index == 1)) return true;
    if (node.op != Opcode::Load && node.op != Opcode::Store)
      return index == 0 && (reference_in(&node) || is_settled_test(node));
    if (node.op == Opcode::Load && reads_header(node)) return used.distance == 0;
    Word* word = word_for(node, used);
    if (word == nullptr) return false;
    if (node.op == Opcode::Store)
      word->is_fixed &= word->stores.empty() && word->loads.empty() && &block == object_for(used)->block;
    (node.op == Opcode::Store ? word->stores : word->loads).push_back(&node);
    return true;
  }

  void survey() {
    objects_.clear();
    for (const Block* block : graph_.blocks) {
      for (const Node* node : block->nodes) {
        if (node->op == Opcode::Allocate) objects_[node->id] = {block, std::vector<Word>(node->imm / 8)};
      }
    }
    if (objects_.empty()) return;
    std::vector<const Node*> fillings;
    for (const Block* block : graph_.blocks) {
      for (Node* node : block->nodes) {
        for (size_t i = 0; i < node->inputs.size(); ++i) {
          const std::optional<Reference> used = reference_in(node->inputs[i]);
          if (used && !note_use(*block, *node, i, *used)) object_for(used)->escapes = true;
          if (used && node->op == Opcode::Store && i == 1) fillings.push_back(node);
        }
      }
      for (Node* operand : block->ending == Ending::Exit ? std::vector<Node*>{} : block->operands) {
        if (Object* object = object_for(reference_in(operand))) object->escapes = true;
      }
    }
    for (bool has_changed = true; std::exchange(has_changed, false);) {
      for (const Node* store : fillings) {
        const std::optional<Reference> holder = reference_in(store->inputs[0]);
        const Word* word = holder && removed(holder) ? word_for(*store, *holder) : nullptr;
        if (word != nullptr && word->is_fixed && word->loads.empty()) continue;
        has_changed |= !std::exchange(object_for(reference_in(store->inputs[1]))->escapes, true);
      }
    }
  }

  Node* make(Opcode op, Rep rep, std::initializer_list<Node*> inputs = {}, int64_t imm = 0) {
    const auto id = static_cast<uint32_t>(graph_.all_nodes.size());
    Node& node = graph_.all_nodes.emplace_back(Node{.op = op, .rep = rep, .id = id, .imm = imm});
    node.inputs.assign(inputs.begin(), inputs.end());
    return &node;
  }
  static void replace(Node& node, Node* value) {
    node.op = (node.rep == Rep::Float64) == (value->rep == Rep::Float64) ? Opcode::Retype : Opcode::Bitcast;
    node.inputs.assign(1, value);
    node.imm = 0;
  }
  Node* fixed_value(const Word& word) {
    return word.stores.empty() ? make(Opcode::Constant, Rep::Int64) : word.stores[0]->inputs[1];
  }

  bool forward_loads() {
    bool has_forwarded = false;
    for (auto& [id, object] : objects_) {
      for (const Word& word : object.words) {
        if (object.escapes || !word.is_fixed) continue;
        for (Node* load : word.loads) replace(*load, fixed_value(word));
        has_forwarded |= !word.loads.empty();
      }
    }
    return has_forwarded;
  }

  void add_slots(Object& object, std::vector<Node*>& nodes) {
    for (Word& word : object.words) {
      if (word.is_fixed) continue;
      word.slot = nodes.emplace_back(
          make(Opcode::Slot, word.stores[0]->inputs[1]->rep == Rep::Float64 ? Rep::Float64 : Rep::Int64));
      nodes.push_back(make(Opcode::StoreSlot, Rep::None, {word.slot, make(Opcode::Constant, word.slot->rep)}));
    }
  }

  // Returns whether the node is still needed.
  bool rewrite(Node& node, const Reference& base) {
    const uint64_t header = base.allocation->bits;
    if (node.op == Opcode::WriteBarrier) return false;
    if (node.op == Opcode::Load && reads_header(node)) {
      replace(node, make(Opcode::Constant, node.rep, {},
                         node.memory == Memory::ShapeId ? static_cast<uint32_t>(header)
                                                        : static_cast<uint16_t>(header >> 32)));
    } else if (node.op == Opcode::Load || node.op == Opcode::Store) {
      Node* slot = word_for(node, base)->slot;
      if (slot == nullptr) return false;
      node.op = node.op == Opcode::Load ? Opcode::LoadSlot : Opcode::StoreSlot;
      node.inputs[0] = slot;
      node.imm = 0;
    } else if (is_settled_test(node)) {
      const bool differs = static_cast<Condition>(node.imm) == Condition::NotEqual;
      replace(node, make(Opcode::Constant, node.rep, {},
                         node.op == Opcode::And ? base.distance & node.inputs[1]->imm : int64_t{differs}));
    }
    return true;
  }

  void rewrite(Block& block) {
    std::vector<Node*> nodes;
    for (Node* node : block.nodes) {
      if (Object* object = node->op == Opcode::Allocate ? removed(reference_in(node)) : nullptr)
        add_slots(*object, nodes);
      const std::optional<Reference> base =
          node->inputs.empty() || node->op == Opcode::Phi ? std::nullopt : reference_in(node->inputs[0]);
      if (!base || !removed(base) || rewrite(*node, *base)) nodes.push_back(node);
    }
    block.nodes = std::move(nodes);
    if (block.ending == Ending::Exit) describe_objects(block);
  }

  // Points the recovery at a removed object, if that is what the value is.
  bool refer(Recovery& recovery, Node* value, std::vector<Node*>& needed) {
    const std::optional<Reference> reference = reference_in(value);
    if (!reference || !removed(reference)) return false;
    recovery.object = static_cast<int>(std::ranges::find(needed, reference->allocation) - needed.begin());
    if (recovery.object == std::ssize(needed)) needed.push_back(reference->allocation);
    recovery.bits = reference->distance;
    return true;
  }

  void describe_objects(Block& block) {
    std::vector<Node*> needed;
    std::vector<Node*> of_frames;
    auto operand = block.operands.begin();
    for (ExitFrame& frame : block.exit->frames) {
      for (Recovery& recovery : frame.registers) {
        if (recovery.is_constant) continue;
        if (recovery.rep == Rep::Complex) of_frames.push_back(*operand++);
        if (Node* value = *operand++; !refer(recovery, value, needed)) of_frames.push_back(value);
      }
    }
    block.operands.clear();
    // By index: an object may need others.
    for (size_t i = 0; i < needed.size(); ++i) {  // NOLINT(modernize-loop-convert)
      RemovedObject described{needed[i]->bits};
      for (const Word& word : std::span(objects_.at(needed[i]->id).words).subspan(1)) {
        Node* value = word.is_fixed ? fixed_value(word)
                                    : block.nodes.emplace_back(make(Opcode::LoadSlot, word.slot->rep, {word.slot}));
        Recovery& recovery = described.words.emplace_back(
            Recovery{0, Rep::Tagged, value->is_constant(), static_cast<uint64_t>(value->imm)});
        if (!value->is_constant() && !refer(recovery, value, needed)) block.operands.push_back(value);
      }
      block.exit->objects.push_back(std::move(described));
    }
    block.operands.insert(block.operands.end(), of_frames.begin(), of_frames.end());
  }

  Graph& graph_;
  std::map<uint32_t, Object> objects_;  // by the id of the Allocate
};

}  // namespace

void remove_allocations(Graph& graph) { EscapeAnalysis(graph).run(); }

}  // namespace katachi::jit::opt
