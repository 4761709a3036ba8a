// Builds a graph one node at a time, folding what is constant and tracking what is known on the current path.
//
// Knowledge is what removes guards: a test of something that a dominating test has settled folds to a constant. A
// node's type bits hold for good; its shape is known only until the next call, which may change it.
//
// After a path has ended, nodes are still made but go nowhere, so callers need not check after each step.
#pragma once

#include <optional>

#include "jit/opt/graph.h"

namespace katachi::jit::opt {

// What a phi must be able to hold.
struct Kind {
  Rep rep = Rep::None;
  Types types = 0;
  bool is_bool = false;

  Kind merged_with(Kind other) const;
  bool operator==(const Kind&) const = default;
};

class Assembler {
 public:
  struct Fact {
    const Node* node;
    Types types;
    const Shape* shape;
    const Type* base_class;  // it is this or an heir, perhaps as a type object
    uint32_t era;
    uint32_t depth;
    const Fact* earlier;
  };

  struct Path {
    Block* block = nullptr;  // null once the path has ended
    const Fact* facts = nullptr;
    uint32_t era = 0;              // changes with each call
    bool knows_dispatch = true;    // no call since dispatch_epoch was last seen unchanged
    const Node* newest = nullptr;  // allocated with nothing since that could collect, and so young
  };

  // Paths that will meet, each bringing the same number of values.
  struct Join {
    using Edges = std::vector<std::pair<Path, std::vector<Node*>>>;
    Edges edges;
    bool is_reached() const { return !edges.empty(); }
  };

  explicit Assembler(Graph& graph);

  // Control.
  bool is_reachable() const { return path_.block != nullptr; }
  void go_to(Join& join, std::vector<Node*> values = {});
  // Goes on where `condition` holds.
  void unless(Node* condition, Join& otherwise);
  // Continues from the join, and returns its values. A null value stays null.
  std::vector<Node*> bind(Join& join);
  Node* bind_one(Join& join);
  void end_with(Ending ending, std::vector<Node*> operands, Exit* exit = nullptr);
  void mark_cold() const;
  template <class Then, class Else>
  Node* choose(Node* condition, Then then, Else otherwise) {
    Join is_false;
    Join done;
    unless(condition, is_false);
    if (is_reachable()) go_to(done, {then()});
    bind(is_false);
    if (is_reachable()) go_to(done, {otherwise()});
    return bind_one(done);
  }

  // Nodes.
  Node* emit(Opcode op, Rep rep, std::initializer_list<Node*> inputs, int64_t imm = 0);
  Node* emit(Opcode op, Rep rep, std::span<Node* const> inputs);
  Node* constant(Value value);
  Node* word(int64_t number);
  Node* address(const void* pointer);
  Node* number(double value);
  Node* bit(bool truth);
  Node* binary(Opcode op, Node* a, Node* b);
  Node* binary(Opcode op, Node* a, int64_t b) { return binary(op, a, word(b)); }
  Node* compare(Condition condition, Node* a, Node* b);
  Node* equal(Node* a, int64_t b) { return compare(Condition::Equal, a, word(b)); }
  Node* both(Node* a, Node* b) { return binary(Opcode::And, a, b); }
  Node* either(Node* a, Node* b) { return binary(Opcode::Or, a, b); }
  Node* negate(Node* truth) { return binary(Opcode::Xor, truth, bit(true)); }
  Node* select(Node* condition, Node* a, Node* b);
  Node* as_value(Node* bits, Types types);
  Node* load(Node* base, size_t offset, Memory memory, Rep rep = Rep::Int64, Types types = kAnything);
  void store(Node* base, size_t offset, Memory memory, Node* value);
  Node* call_leaf(const void* function, std::initializer_list<Node*> arguments, Types types);
  // May run Raku code: what was known of shapes and of dispatch no longer is.
  Node* call(Node* function, std::initializer_list<Node*> arguments);

  // Values.
  Types types_of(const Node* value) const;
  // Null if it is not known.
  const Shape* known_shape(const Node* value) const;
  const Type* known_class(const Node* value) const;
  void learn(const Node* value, Types types, const Shape* shape = nullptr, const Type* base_class = nullptr);
  // `types` is kInt, kNum, kObject, kBare, kContainer, kMarker or kAnyValue.
  Node* is_any_of(Node* value, Types types);
  Node* is_not_nil(Node* value);
  Node* address_of(Node* value);
  Node* shape_id_of_object(Node* object);
  Node* shape_id_of(Node* value);
  Node* object_has_flag(Node* object, uint16_t flags);
  Node* has_flag(Node* value, uint16_t flags);
  Node* item(Node* value) { return with_itemisation(value, true); }
  Node* bare(Node* value) { return with_itemisation(value, false); }
  Node* untag(Node* small_int) { return binary(Opcode::ShiftRight, small_int, Value::kIntShift); }
  Node* retag(Node* integer) { return as_value(binary(Opcode::ShiftLeft, integer, Value::kIntShift), kInt); }
  Node* decode_num(Node* inline_num);
  // The result is a Num only if its tag says so.
  Node* encode_num(Node* number);
  // Boxes, if need be.
  Node* tagged(Node* value);
  Node* allocate(const Shape* shape, size_t words, uint64_t tag = Value::kObjectTag);
  // Stores a tagged value, with the write barrier unless it is sure not to be needed.
  void store_reference(Node* owner, Node* base, size_t offset, Memory memory, Node* value);

  Kind kind_of(const Node* value) const;
  // To the representation of a Kind that includes the value's.
  Node* convert(Node* value, Rep rep);

  Path& path() { return path_; }
  void new_era() { path_.era = ++last_era_; }
  Block* new_block();
  void start(Block* block);
  // Ends the current block with a jump.
  void link_to(Block* target);
  // One more input must be added for each predecessor; a Complex has a phi for each part.
  Node* new_phi(Block* block, Kind kind);
  static void add_phi_input(Node* phi, Node* input);

 private:
  Node* make_node(Opcode op, Rep rep, int64_t imm);
  Node* merge_value(Join::Edges& edges, size_t index, Block* block);
  Node* with_itemisation(Node* value, bool is_item);
  template <class Visit>
  void for_each_fact(const Node* value, Visit visit) const;

  Graph& graph_;
  Path path_;
  std::deque<Fact> facts_;
  std::unordered_map<uint64_t, Node*> constants_;
  uint32_t last_era_ = 0;
};

// The value of a node, if it is a constant one.
inline std::optional<Value> constant_value(const Node* node) {
  return node->is_constant() && node->rep == Rep::Tagged ? std::optional(Value::from_bits(node->imm)) : std::nullopt;
}

Types types_of_value(Value value);

}  // namespace katachi::jit::opt
