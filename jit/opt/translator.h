// Translates profiled IR to an SSA graph in one forward pass, by running it abstractly: each register holds a node.
//
// An instruction becomes a list of attempts, one for each case that its profile has seen. An attempt states what it
// needs with require(), which goes on to the next attempt where that fails. After the last comes the operation's
// general function if the interpreter ever needed it, and otherwise an exit. An attempt makes all its requirements
// before its first effect, so an exit can simply run the instruction again.
//
// A loop's phis assume that a register keeps the representation and types that it came in with. If a back edge proves
// otherwise, that is recorded in the Assumptions and the whole translation is done again.
#pragma once

#include <map>
#include <utility>

#include "jit/interp/profile.h"
#include "jit/opt/assembler.h"
#include "runtime/core/str/str.h"
#include "runtime/dispatch/signature.h"
#include "runtime/dispatch/sites.h"

namespace katachi::jit::opt {

// Of the word of a Str that holds its length in 31 bits, and then whether it is wide.
constexpr size_t kLengthOffset = offsetof(Str, data) + sizeof(void*);

// By inlining path and loop header, then by register.
using Assumptions = std::map<std::pair<size_t, uint32_t>, std::vector<Kind>>;

class Translator {
 public:
  Translator(CompiledCode& code, Graph& graph, Assumptions& assumptions)
      : code_(code), graph_(graph), a_(graph), assumptions_(assumptions) {}

  // Returns false if an assumption was wrong.
  bool run(const Value* loop_registers);

 private:
  using Instruction = ir::Instruction;
  using Join = Assembler::Join;
  using Nodes = std::vector<Node*>;

  struct OpenLoop {
    Block* header;
    std::vector<std::pair<ir::Reg, Node*>> phis;
  };

  // The function being compiled, or one inlined into it.
  struct Activation {
    Unit& unit;
    Activation* caller = nullptr;
    LocationId inlined_at = 0;
    size_t path_hash = 0;
    uint32_t pc = 0;
    uint32_t end = 0;
    Nodes registers;
    std::map<uint32_t, Join> forward_edges;
    std::map<uint32_t, OpenLoop> loops;
    Join returns;
  };

  struct Cases {
    Join done;
    bool has_attempt = false;
  };

  struct CallTarget {
    Node* code;  // tagged
    const CodeInfo* info;
    bool is_proved = false;  // by multi dispatch
    bool is_on_trial = false;
  };

  // translator.cpp: control flow
  void enter_function();
  void enter_loop(const Value* registers);
  void walk(uint32_t begin, uint32_t end);
  Nodes live_values(uint32_t pc);
  void jump_to(uint32_t pc);
  void begin_loop(const Instruction& header);
  void close_loop(uint32_t header);
  // Goes to the target if `taken` holds, and on otherwise.
  void branch(const Instruction& instruction, Node* taken);
  void follow(const Instruction& instruction, bool is_taken);
  void leave_function(Node* result);
  // Emits `body`, which must end its path, for a cold join, and goes on where it was.
  template <class Body>
  void aside(Join& join, Body body) {
    const Assembler::Path resumed = a_.path();
    a_.bind(join);
    a_.mark_cold();
    if (a_.is_reachable()) body();
    a_.path() = resumed;
  }

  // exits.cpp
  void exit_to(uint32_t pc, ExitReason reason, Activation* from = nullptr, ir::Profile* untaken = nullptr,
               uint8_t path = 0);
  void exit_unless(Node* condition, uint32_t pc, ExitReason reason);
  void unwind();
  void emit_exits();
  void rely_on_dispatch(uint32_t pc);
  void exit_at_random();

  // translator.cpp: attempts and general calls
  Node* get(ir::Reg reg);
  void set(ir::Reg reg, Node* value) { frame_->registers[reg] = value; }
  Nodes inputs(const Instruction& instruction);
  void require(Node* condition) { a_.unless(condition, *failure_); }
  Node* require_type(Node* value, Types types);
  void require_shape(Node* value, const Shape* shape);
  void require_flag(Node* value, CellFlag flag);
  template <class Body>
  void attempt(Cases& cases, Body body) {
    if (!a_.is_reachable()) return;
    Join failed;
    Join* outer = std::exchange(failure_, &failed);
    Node* result = body();
    failure_ = outer;
    cases.has_attempt |= a_.is_reachable();
    a_.go_to(cases.done, {result});
    a_.bind(failed);
  }
  // Whether the instruction has shown that its attempts are not enough.
  bool gives_up(const Instruction& instruction) const;
  // `expects_others` is set when the profile shows cases that no attempt covers.
  Node* finish(Cases& cases, const Instruction& instruction, bool expects_others = false);
  // For an instruction with one attempt.
  template <class Body>
  Node* speculate(const Instruction& instruction, Body body, bool expects_others = false) {
    Cases cases;
    attempt(cases, body);
    return finish(cases, instruction, expects_others);
  }
  Node* general(const Instruction& instruction);
  Node* call_op(OpFunction function, const Nodes& values, Node* mode, void* data, bool can_run_raku);
  Node* line_up(const Nodes& values);
  // Records the location, calls, and leaves if the callee unwinds.
  Node* call_raku(Node* function, std::initializer_list<Node*> arguments);
  LocationId location();

  // instructions.cpp
  void translate(const Instruction& instruction);
  Node* result_of(const Instruction& instruction);
  Node* test(const Instruction& instruction);
  Node* matches(const Instruction& instruction);
  Node* new_list(const Instruction& instruction);
  Node* definedness(Node* value);
  Node* truth(const Instruction& instruction);
  void next_item(const Instruction& instruction);
  Node* new_object(const Instruction& instruction);
  Node* new_cell(CoreType type, const Nodes& words, size_t more_words = 0, uint64_t tag = Value::kObjectTag);

  // places.cpp
  Node* narrowed(Node* value, uint8_t seen);
  Node* contents(Node* word, uint8_t seen);
  Node* require_scalar(Node* place);
  Node* storable(Node* value);
  // Whether a type check has cases that shapes do not settle.
  static bool is_undecided(const TypeSite& site);
  void require_accepted(const TypeSite& site, Node* value);
  Node* checked(const TypeSite& site, Node* value, uint8_t seen);
  Node* set_variable(const Instruction& instruction);
  void store_into_scalar(Node* place, Node* value);
  void store_plain(const Instruction& instruction, Node* owner, Node* base, size_t offset, Memory memory, Node* value);
  Node* load_at(const CacheEntry& entry, Node* receiver);
  void store_at(const Instruction& instruction, const CacheEntry& entry, const TypeSite* types, Node* self,
                Node* value);
  Node* probe_stub(const InlineCache& cache, Node* shape_id, Action expected);
  Node* load_by_stub(const InlineCache& cache, Node* receiver, Action expected);
  static std::vector<Action> stub_actions(const InlineCache& cache);
  std::vector<CacheEntry> entries_for(const InlineCache& cache, Node* receiver);
  void require_entry(const CacheEntry& entry, Node* receiver);
  Node* load_property(const Instruction& instruction);
  Node* store_property(const Instruction& instruction);
  Node* store_index(const Instruction& instruction);
  Node* load_by_column(const InlineCache& cache, Node* receiver, Action expected);
  Node* list_size(Node* list);
  Node* complete_list_size(Node* list);
  Node* unchecked_element_address(Node* list, Node* index);
  Node* element_address(Node* list, Node* index, CellFlag flag);

  // arithmetic.cpp
  Node* arithmetic(const Instruction& instruction);
  uint8_t kinds_of(Node* value, uint8_t seen) const;
  Node* is_an_int(Node* value);
  Node* int_operand(Node* value, uint8_t seen = kSeenInt);
  Node* num_operand(Node* value, uint8_t seen);
  Node* complex_operand(Node* value);
  Node* checked_int(Opcode op, Node* a, Node* b);
  Node* int_arithmetic(ir::Op op, Node* a, Node* b);
  Node* int_division(ir::Op op, Node* a, Node* b);
  Node* num_arithmetic(ir::Op op, Node* a, Node* b);
  Node* complex_arithmetic(ir::Op op, Node* a, Node* b);
  Node* negation(const Instruction& instruction);

  // calls.cpp
  Node* call_mode(const Instruction& instruction);
  void call(const Instruction& instruction);
  void call_method(const Instruction& instruction);
  void finish_call(Cases& cases, const Instruction& instruction, bool expects_others);
  Node* call_known(const Instruction& instruction, CallTarget target, const Nodes& arguments);
  Node* call_candidates(const Instruction& instruction, Code* proto, const Nodes& arguments);
  Node* call_unknown(const Instruction& instruction, Node* code, const Nodes& arguments);
  Node* enter(const Instruction& instruction, Node* code, Node* info, const Nodes& arguments, CallFlags extra);
  bool may_decline(const Instruction& instruction) const;
  Node* flags_for_call(const Instruction& instruction, CallFlags extra);
  Node* try_candidates(const Instruction& instruction, Code* proto, const MultiCase& outcome, const Nodes& arguments);
  Node* next_method(const Instruction& instruction);
  bool should_inline(const CodeInfo& info, const CallShape* shape) const;
  Node* inline_call(CallTarget target, const CallShape* shape, const Nodes& arguments, Node* flags);
  Nodes bind_arguments(Unit& unit, const CallShape* shape, const Nodes& arguments, Node* is_proved);
  Node* is_usual_argument(const Parameter& parameter, Node* argument);
  Node* bind_parameter(const Parameter& parameter, Node* argument, uint8_t seen, Node* is_proved);

  // regexes.cpp
  void scan(const Instruction& instruction);
  Node* record(const Instruction& instruction);

  // primitives.cpp. Null if the built-in has no inline form for what has been seen.
  Node* primitive(const Instruction& instruction, Primitive which, const Nodes& arguments);
  Node* number_primitive(Primitive which, Node* invocant, uint8_t seen);
  Node* operator_primitive(const Instruction& instruction, Primitive which, const Nodes& arguments);
  Node* same_text(Node* a, Node* b);
  Node* push(Node* array, Node* value);
  Node* pop(Node* array);

  CompiledCode& code_;
  Graph& graph_;
  Assembler a_;
  Assumptions& assumptions_;
  bool assumptions_held_ = true;
  // After many invalidations nothing is left to an exit, so that they come to an end.
  bool is_cautious_ = false;
  bool calls_raku_ = false;
  size_t translated_ = 0;  // instructions
  Activation* frame_ = nullptr;
  Node* machine_frame_ = nullptr;
  Nodes on_entry_;  // of a loop, the registers as loaded from its frame
  Join* failure_ = nullptr;
  Join unwinds_;
  struct PendingExit {
    Exit exit;
    Nodes values;
    Join join;
  };
  std::deque<PendingExit> exits_;
  std::map<std::vector<uintptr_t>, PendingExit*> exits_by_state_;
};

// Whether arguments of this shape can be bound without the binder.
bool binds_directly(const Unit& unit, const CallShape* shape);

}  // namespace katachi::jit::opt
