// Lowers one function's syntax tree to IR. The methods are grouped here as they are in the files of this folder.
//
// Every expression is lowered for a Use, which says what its consumer needs. That is what keeps containers from being
// made: a variable or element is a Place, which can be loaded or stored without one and is upgraded only by alias().
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "frontend/walk.h"
#include "ir/builder.h"
#include "runtime/control/handlers.h"
#include "runtime/control/unwind.h"

namespace katachi::frontend {

using ast::Kind;
using ast::Node;
using ir::Extra;
using ir::Label;
using ir::Op;
using ir::Reg;

enum class Use : uint8_t {
  Sink,
  Value,
  Copy,     // a value whose items are copied out at once, so a list need not keep their containers
  Tested,   // a value that is only asked whether it is true or defined, so a Failure is not fatal
  Place,    // a container, if there is one
  Subrule,  // a call from a regex
  Tail,     // the function's result: whatever its caller wants
};

// A location whose operands have been evaluated.
struct Place {
  enum class Form : uint8_t {
    Value,      // `subject` is a value
    Container,  // `subject` is a container or a value
    Variable,
    Attribute,  // of `subject`
    Subscript,  // `subject` is the value of `base`, and `key` the index
    Grid,       // of the array `subject`, at row `key` and at `column`
    Accessor,   // a method of `subject`; `key` is what it returned for kCallToModify
  };
  Form form;
  Node* node = nullptr;
  Reg subject = 0;
  Reg key = 0;
  std::shared_ptr<Place> base;
  void* site = nullptr;
  Reg column = 0;
};

class Lowering {
 public:
  explicit Lowering(ast::Function& function) : function_(function), code_(function.info) {}

  // Null if it found that a variable it had kept bare is aliased, and must be run again.
  std::unique_ptr<ir::Function> run();

 private:
  friend class RegexLowering;

  // How a variable is kept.
  enum class Access : uint8_t {
    Plain,       // a value that cannot be assigned to
    Bare,        // a mutable value in a register
    NativeInt,   // an int64 register
    Upgradable,  // a register with a mutable value or a Scalar
    Boxed,       // always a Scalar
    Raw,         // a container, or an immutable value
  };

  // Code that must be left in an orderly way, or that `next`, `last` or `succeed` can name.
  struct Region {
    enum class Purpose : uint8_t { Cleanup, Loop, Succeed };
    Purpose purpose = Purpose::Cleanup;
    std::function<void()> cleanup;
    Symbol* name = nullptr;  // a loop's label, or the dynamic variable that is bound
    Label next;
    Label redo;
    Label exit;
    Reg result = 0;  // for `succeed`; or the dynamic variable's outer binding
    Use use = Use::Sink;
    bool has_control_handler = false;
    bool is_handler = false;  // the block of a CATCH
    Label outer_pad;
  };

  struct Operand {
    Place place;
    Reg reg;
    bool is_pending = false;  // to be loaded after the last operand
    bool is_current = false;
  };

  // expressions.cpp
  Reg lower(Node& node, Use use);
  Reg lower_by_kind(Node& node, Use use);
  Reg value(Node& node) { return lower(node, Use::Value); }
  // In a temporary, so that later assignments do not change it.
  Reg snapshot(Reg reg);
  Reg constant(Value value) { return code_.constant(value); }
  void lower_into(Reg result, Node* node, Use use);
  Reg finish_call(Reg result, Use use);
  Reg list(Node& node, Use use);
  Reg pair(Node& node, Use use);
  Reg item_of_list(Node& node, Use use);
  Reg short_circuit(Node& node, Use use);
  Reg chain(Node& node);
  void branch(Node& condition, bool when, Label target);
  Reg truth_of(Node& node);
  [[noreturn]] void not_implemented(std::string_view feature);
  void die(std::string_view message);

  // operators.cpp
  std::optional<Reg> primitive(Node& call, const Code& routine, Use use);
  Reg apply_operator(Node& routine, Reg left, Reg right);
  Reg numeric_operand(Node& node, Reg reg);
  bool is_native_int(Node& node);
  Reg native_int(Node& expression);
  Reg load_current();
  Reg update(Node& node, Use use);
  Reg increment(Node& node, Use use);

  // idioms.cpp
  std::optional<Reg> idiom(Node& call, Use use);
  Reg for_numbers(const std::vector<Reg>& operands, Code* core, const std::function<Reg()>& otherwise, Use use);
  std::optional<Reg> extended_operator(Node& call, Use use);
  bool branch_on_constants(Node& test, bool when, Label target);
  static bool is_grid_element(const Node& node);
  Reg grid_row(const Place& place, Label general);
  Reg grid_call(const Place& place, uint8_t mode);
  Reg access_grid(const Place& place, std::optional<Reg> stored);

  // places.cpp
  Place place(Node& expression, bool for_writing);
  Place subscript(Node& node, bool for_writing, bool is_kept);
  Reg index(Node& node, Reg base);
  Reg load(const Place& place);
  Reg alias(const Place& place);
  void store(const Place& place, Reg value);
  bool has_container(const Place& place) const;
  Reg writable_base(const Place& place);
  LocationId locate(const Node& node);
  Reg use_place(const Place& place, Use use);
  Reg read(Node& node, Use use);
  std::vector<Operand> operands(std::span<Node* const> nodes, Use use, uint64_t place_mask = 0,
                                uint64_t likely_places = 0);
  std::vector<Reg> values(std::span<Node* const> nodes);

  // assignments.cpp
  Reg assignment(Node& node, Use use);
  Reg assign_now(Node& node, Use use);
  void assign_to(const Place& target, Node& source);
  Reg list_assignment(Node& targets, Node& source, Use use);
  std::vector<Reg> take_items(Node& written, size_t count);
  Reg binding(Node& node, Use use);
  Reg check_type(Reg value, Type* type, TypeCheck purpose);
  Reg temporise(Node& node, Use use);

  // variables.cpp
  Access access_of(const ast::Variable& variable) const;
  Reg own_register(ast::Variable& variable);
  Reg holder(ast::Variable& variable);
  Reg bound_place(ast::Variable& variable);
  Reg load_variable(ast::Variable& variable);
  Reg alias_variable(ast::Variable& variable);
  void store_variable(ast::Variable& variable, Reg value);
  void bind_variable(ast::Variable& variable, Reg place);
  void define_variable(ast::Variable& variable, Reg place);
  Reg fresh_place(const ast::Variable& variable);
  void initialise(ast::Variable& variable);
  Reg closure(ast::Function& function);
  Reg new_closure(ast::Function& function);
  void fill_captures(Reg closure, ast::Function& function);
  void create_routines(const ast::Scope& scope);
  Reg pad(Node& node);

  // calls.cpp
  uint8_t call_mode(Use use) const;
  Reg call(Node& node, Use use);
  Reg smartmatch(Node& node, Use use);
  Reg match_regex(Reg regex, Reg subject, ast::Variable* match);
  Reg matching_call(Node& node, Use use);
  Reg method_call(Symbol* name, std::span<Node* const> arguments, Use use);
  Reg site_call(Op op, Reg callee, Symbol* name, std::span<Node* const> arguments, const CodeInfo* known, uint8_t mode,
                Place* accessor = nullptr);
  Reg call_with(Op op, Symbol* name, const std::vector<Reg>& inputs, uint8_t mode);
  Reg capture(std::span<Node* const> arguments, bool keeps_places, std::optional<Reg> invocant = {});
  Reg private_call(Node& node, Use use);
  Reg own_arguments(const ast::Function& routine);
  Reg call_same(Reg own_code, uint8_t mode);
  Reg pass_on(Node& node, Use use);
  std::optional<Reg> caller_lookup(Node& call, Use use);

  // blocks.cpp
  Reg block(Node& node, Use use, const std::vector<Reg>& arguments = {});
  void enter_scope(Node& node, const std::vector<Reg>& arguments);
  void guarded_body(Node& node, Use use, Reg result, size_t stage);
  void keep_or_undo(const ast::Phaser& phaser);
  void function_body(Node& node, Use use, Reg result);
  void topical_body(Node& node, Use use, Reg result);
  void statements(Node& node, Use use, Reg result);
  void run_phasers(const ast::Scope* scope, ast::PhaserKind kind);
  void with_binding(DynamicVariable* variable, Reg place, Symbol* name, const std::function<void()>& body,
                    const std::function<void(Reg)>& on_unwind = {});
  void with_handler(HandlerKind kind, Reg handler_block, const std::function<void()>& body,
                    const std::function<void(Reg)>& on_catch);

  // parameters.cpp
  std::vector<Reg> bind_inline(const Node& block, const std::vector<Reg>& arguments);
  void bind_params(const Signature& signature, std::vector<ast::Param>& params, const std::vector<Reg>& bound,
                   bool rebinds);
  void bind_param(const Parameter& parameter, ast::Param& param, Reg bound, bool rebinds);
  Reg default_for(const Parameter& parameter, const ast::Param& param);
  Reg trial_flags();
  bool unpacks_by_index(const Signature& signature, const std::vector<ast::Param>& params) const;
  void unpack(const Signature& signature, std::vector<ast::Param>& params, Reg value, bool rebinds);

  // control.cpp
  void in_region(Region region, const std::function<void()>& body,
                 const std::function<void(Reg unwind)>& on_unwind = {});
  void leave_regions(size_t depth);
  // If the unwind is of this kind and for this target, runs `then` with its payload; `then` must jump away.
  void on_unwind_for(Reg unwind, UnwindKind kind, Reg target, const std::function<void(Reg payload)>& then);
  Reg conditional(Node& node, Use use);
  Reg when(Node& node);
  void succeed(Node* value);
  void offer_control(UnwindKind kind, size_t depth);
  void loop_control(const Node& node);
  void succeed_from(const Region& region, Reg value);
  Reg fetch_unless_place_wanted(Reg place);
  void return_value(Reg value);
  void return_from_function(Reg value);
  void return_statement(Node& node);
  void emit_return(Reg value);
  Reg try_block(Node& node, Use use);

  // loops.cpp
  Reg loop(Node& node, Use use);
  Reg for_loop(Node& node, Use use);
  void iterate(Node& node, std::optional<Reg> results);
  void start_iteration(Node& written, Want want, Reg source, Reg cursor);
  void handle_short_batch(const Signature& signature, size_t taken, Reg item, Label ran_out);
  void repeat_body(Node& node, std::optional<Reg> results, const std::function<std::vector<Reg>(Label exit)>& before,
                   const std::function<void(Label exit)>& after);

  // Where a loop's $_ came from, so that it can be aliased after all.
  struct Loan {
    Reg source;
    Reg cursor;
  };

  struct ProceedTarget {
    Label label;
    size_t depth;  // of regions
  };

  ast::Function& function_;
  ir::Builder code_;
  std::unordered_map<const ast::Variable*, Reg> registers_;
  std::unordered_map<const ast::Variable*, Loan> loans_;
  std::unordered_map<const Node*, bool> native_ints_;
  std::unordered_map<const Node*, Reg> first_iterations_;  // by loop body: undefined until FIRST has run
  std::vector<Region> regions_;
  std::vector<Reg> passed_;  // the arguments, if the function keeps them and they needed no Capture
  Reg temporised_ = 0;       // what the innermost block must restore for `temp`
  // The value that blocks are being left with, for KEEP and UNDO; empty if they are left without one.
  std::optional<Reg> leaving_with_;
  ast::Variable* caught_into_ = nullptr;  // the $! of a `try` whose block has a CATCH
  bool is_in_prologue_ = false;
  // Declared by the statement being lowered, and not yet given a value.
  const ast::Variable* unborn_ = nullptr;
  const Place* current_ = nullptr;
  // The operator whose identity stands in for an undefined Current, or null.
  Node* identity_from_ = nullptr;
  std::vector<ProceedTarget> proceed_targets_;
  bool failures_are_fatal_ = false;
  bool must_run_again_ = false;
};

}  // namespace katachi::frontend
