// The assembler's control flow, and its plain nodes.
#include "jit/opt/assembler.h"

#include <algorithm>
#include <utility>

namespace katachi::jit::opt {
namespace {

// The facts that two paths share are those learnt before they parted.
const Assembler::Fact* shared_facts(const Assembler::Fact* a, const Assembler::Fact* b) {
  const auto depth = [](const Assembler::Fact* fact) { return fact ? fact->depth : 0; };
  while (a != b) {
    const Assembler::Fact*& deeper = depth(a) > depth(b) ? a : b;
    deeper = deeper->earlier;
  }
  return a;
}

std::optional<int64_t> fold(Opcode op, int64_t a, int64_t b) {
  const auto x = static_cast<uint64_t>(a);
  const auto y = static_cast<uint64_t>(b);
  switch (op) {
    case Opcode::Add: return x + y;
    case Opcode::Subtract: return x - y;
    case Opcode::Multiply: return x * y;
    case Opcode::And: return x & y;
    case Opcode::Or: return x | y;
    case Opcode::Xor: return x ^ y;
    case Opcode::ShiftLeft: return x << (y & 63);
    case Opcode::ShiftRight: return a >> (y & 63);
    default: return std::nullopt;
  }
}

bool holds(Condition condition, int64_t a, int64_t b) {
  const std::array outcomes{
      (a < b), a <= b, (a > b), a >= b, a == b, a != b, static_cast<uint64_t>(a) < static_cast<uint64_t>(b)};
  return outcomes[static_cast<size_t>(condition)];
}

}  // namespace

Assembler::Assembler(Graph& graph) : graph_(graph) { path_.block = graph_.blocks.emplace_back(new_block()); }

Block* Assembler::new_block() { return &graph_.all_blocks.emplace_back(); }

void Assembler::link_to(Block* target) {
  path_.block->successors[0] = target;
  target->predecessors.push_back(path_.block);
  end_with(Ending::Jump, {});
}

void Assembler::start(Block* block) { path_.block = graph_.blocks.emplace_back(block); }

void Assembler::go_to(Join& join, std::vector<Node*> values) {
  if (is_reachable()) join.edges.emplace_back(path_, std::move(values));
  path_.block = nullptr;
}

void Assembler::unless(Node* condition, Join& otherwise) {
  if (!is_reachable() || (condition->is_constant() && condition->imm != 0)) return;
  if (condition->is_constant()) return go_to(otherwise);
  Block* from = path_.block;
  end_with(Ending::Branch, {condition});
  for (const size_t side : {1, 0}) {
    start(from->successors[side] = new_block());
    path_.block->predecessors = {from};
    if (side == 1) go_to(otherwise);
  }
}

std::vector<Node*> Assembler::bind(Join& join) {
  auto edges = std::exchange(join.edges, {});
  path_.block = nullptr;
  if (edges.size() <= 1) {
    if (!edges.empty()) path_ = edges[0].first;
    return edges.empty() ? std::vector<Node*>{} : std::move(edges[0].second);
  }
  Block* block = new_block();
  std::vector<Node*> values(edges[0].second.size());
  for (size_t i = 0; i < values.size(); ++i) values[i] = merge_value(edges, i, block);
  Path merged = edges[0].first;
  for (auto& [path, brought] : edges) {
    merged.facts = shared_facts(merged.facts, path.facts);
    merged.knows_dispatch &= path.knows_dispatch;
    if (merged.era != path.era) merged.era = ++last_era_;
    if (merged.newest != path.newest) merged.newest = nullptr;
    path_ = path;
    link_to(block);
  }
  path_ = merged;
  start(block);
  return values;
}

Node* Assembler::merge_value(Join::Edges& edges, size_t index, Block* block) {
  Node* first = edges[0].second[index];
  if (std::ranges::any_of(edges, [&](const auto& edge) { return edge.second[index] == nullptr; })) return nullptr;
  if (std::ranges::all_of(edges, [&](const auto& edge) { return edge.second[index] == first; })) return first;
  Kind kind;
  for (auto& [path, values] : edges) {
    path_ = path;
    kind = kind.merged_with(kind_of(values[index]));
  }
  Node* phi = new_phi(block, kind);
  for (auto& [path, values] : edges) {
    path_ = path;
    add_phi_input(phi, convert(values[index], phi->rep));
    path = path_;
  }
  return phi;
}

Node* Assembler::bind_one(Join& join) {
  const std::vector<Node*> values = bind(join);
  return values.empty() || values[0] == nullptr ? constant(nil()) : values[0];
}

Node* Assembler::new_phi(Block* block, Kind kind) {
  Node* phi = make_node(kind.rep == Rep::Complex ? Opcode::Complex : Opcode::Phi, kind.rep, 0);
  phi->types = kind.types;
  if (kind.rep == Rep::Complex) {
    phi->inputs = {new_phi(block, {Rep::Float64}), new_phi(block, {Rep::Float64})};
  } else {
    block->nodes.push_back(phi);
  }
  return phi;
}

void Assembler::add_phi_input(Node* phi, Node* input) {
  if (phi->op == Opcode::Phi) return phi->inputs.push_back(input);
  for (const size_t part : {0, 1}) add_phi_input(phi->inputs[part], input->inputs[part]);
}

void Assembler::end_with(Ending ending, std::vector<Node*> operands, Exit* exit) {
  if (!is_reachable()) return;
  path_.block->ending = ending;
  path_.block->operands = std::move(operands);
  path_.block->exit = exit;
  path_.block = nullptr;
}

void Assembler::mark_cold() const {
  if (is_reachable()) path_.block->is_cold = true;
}

Node* Assembler::make_node(Opcode op, Rep rep, int64_t imm) {
  const auto id = static_cast<uint32_t>(graph_.all_nodes.size());
  return &graph_.all_nodes.emplace_back(Node{.op = op, .rep = rep, .id = id, .imm = imm});
}

Node* Assembler::emit(Opcode op, Rep rep, std::span<Node* const> inputs) {
  Node* node = make_node(op, rep, 0);
  node->inputs.assign(inputs.begin(), inputs.end());
  if (is_reachable() && op != Opcode::Complex) path_.block->nodes.push_back(node);
  return node;
}

Node* Assembler::emit(Opcode op, Rep rep, std::initializer_list<Node*> inputs, int64_t imm) {
  Node* node = emit(op, rep, std::span(inputs));
  node->imm = imm;
  return node;
}

Node* Assembler::constant(Value value) {
  Node*& node = constants_[value.bits()];
  if (node == nullptr) {
    node = make_node(Opcode::Constant, Rep::Tagged, static_cast<int64_t>(value.bits()));
    node->types = types_of_value(value);
  }
  return node;
}

Node* Assembler::word(int64_t number) { return make_node(Opcode::Constant, Rep::Int64, number); }

Node* Assembler::address(const void* pointer) {
  Node* node = word(reinterpret_cast<int64_t>(pointer));
  node->bits = 1;
  return node;
}

Node* Assembler::number(double value) {
  return make_node(Opcode::Constant, Rep::Float64, std::bit_cast<int64_t>(value));
}

Node* Assembler::bit(bool truth) { return make_node(Opcode::Constant, Rep::Bit, truth ? 1 : 0); }

Node* Assembler::binary(Opcode op, Node* a, Node* b) {
  const Rep rep = a->rep == Rep::Tagged ? Rep::Int64 : a->rep;
  if (const auto folded = a->is_constant() && b->is_constant() ? fold(op, a->imm, b->imm) : std::nullopt) {
    return make_node(Opcode::Constant, rep, *folded);
  }
  if (rep == Rep::Bit && op != Opcode::Xor && (a->is_constant() || b->is_constant())) {
    if (b->is_constant()) std::swap(a, b);
    return (a->imm != 0) == (op == Opcode::And) ? b : a;
  }
  return emit(op, rep, {a, b});
}

Node* Assembler::compare(Condition condition, Node* a, Node* b) {
  if (a->is_constant() && b->is_constant() && a->rep != Rep::Float64) return bit(holds(condition, a->imm, b->imm));
  return emit(Opcode::Compare, Rep::Bit, {a, b}, static_cast<int64_t>(condition));
}

Node* Assembler::select(Node* condition, Node* a, Node* b) {
  if (condition->is_constant()) return condition->imm != 0 ? a : b;
  Node* node = emit(Opcode::Select, a->rep, {condition, a, b});
  node->types = types_of(a) | types_of(b);
  return node;
}

Node* Assembler::as_value(Node* bits, Types types) {
  if (bits->is_constant() && types == kInt) return constant(Value::from_bits(bits->imm));
  Node* node = emit(Opcode::Retype, Rep::Tagged, {bits});
  node->types = types;
  return node;
}

Node* Assembler::load(Node* base, size_t offset, Memory memory, Rep rep, Types types) {
  Node* node = emit(Opcode::Load, rep, {base}, static_cast<int64_t>(offset));
  node->memory = memory;
  node->types = types;
  return node;
}

void Assembler::store(Node* base, size_t offset, Memory memory, Node* value) {
  emit(Opcode::Store, Rep::None, {base, value}, static_cast<int64_t>(offset))->memory = memory;
}

Node* Assembler::call_leaf(const void* function, std::initializer_list<Node*> arguments, Types types) {
  Node* node = emit(Opcode::CallLeaf, Rep::Tagged, {address(function)});
  node->inputs.insert(node->inputs.end(), arguments);
  node->types = types;
  path_.newest = nullptr;
  return node;
}

Node* Assembler::call(Node* function, std::initializer_list<Node*> arguments) {
  Node* node = emit(Opcode::Call, Rep::Tagged, {function});
  node->inputs.insert(node->inputs.end(), arguments);
  new_era();
  path_.knows_dispatch = false;
  path_.newest = nullptr;
  return node;
}

}  // namespace katachi::jit::opt
