#include "frontend/analysis.h"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "frontend/walk.h"
#include "runtime/control/errors.h"
#include "runtime/control/lexpad.h"
#include "runtime/core/hash/hash.h"
#include "runtime/core/list/list.h"
#include "runtime/heap/stack.h"
#include "runtime/regex/automaton.h"

namespace katachi::frontend {
namespace {

using ast::Kind;
using ast::Node;
using ast::Variable;

void fill_static_captures(ast::Function& function) {
  for (size_t i = 0; i < function.captures.size(); ++i) {
    function.static_code->capture(i).set(function.static_code, static_holder(*function.captures[i]));
  }
}

// Walks one function. Running it again adds only what has been resolved since: a method is analysed when it is
// installed, before the subs that it calls may have been declared, and once more with its unit.
class Analyser {
 public:
  Analyser(ast::Function& function, const Analyser* outer)
      : function_(function),
        outer_(outer),
        routine_(function.is_routine ? &function
                 : outer             ? outer->routine_
                                     : nullptr) {}

  void run() {
    function_.enclosing_routine = routine_;
    const bool is_dispatched = function_.is_routine || function_.is_wrapper || !outer_ || outer_->is_unit();
    function_.dispatched = is_dispatched ? &function_ : outer_->function_.dispatched;
    function_.info->has_loop_phasers = has_loop_phasers(*function_.body);
    function_.call_count = 0;
    visit(function_.body);
    visit(function_.return_value);
    function_.is_analysed = true;
    function_.info->capture_count = function_.captures.size();
    narrow_place_mask();
    if (function_.static_code != nullptr) fill_static_captures(function_);
  }

 private:
  bool is_unit() const { return outer_ == nullptr && !function_.is_routine; }

  // A block's $_ is raw, but callers need upgrade nothing if the block only reads it.
  void narrow_place_mask() const {
    const Node& body = *function_.body;
    for (size_t i = 0; !function_.is_routine && i < body.params.size(); ++i) {
      const Variable* variable = body.params[i].variable;
      const bool is_implicit =
          !variable || variable->name == "$_"_sym || function_.info->type == CoreType::WhateverCode;
      if (is_implicit && i < 63 && !wants_place(body, i)) function_.info->place_mask &= ~place_bit(i);
    }
  }

  void capture(Variable* variable) {
    variable->is_captured = true;
    if (!is_static(*variable) && std::ranges::count(function_.captures, variable) == 0)
      function_.captures.push_back(variable);
  }

  void use(Variable* variable) {
    if (variable != nullptr && variable->constant.is_hole() && !declared_.contains(variable)) capture(variable);
  }

  void use_hidden(ast::Function* of, Variable* ast::Function::* which, const char* name) {
    if (of == nullptr) return;
    Variable*& variable = of->*which;
    if (variable == nullptr) variable = new Variable{intern(name), of->body->scope, ast::Binding::ReadOnly};
    if (of != &function_) capture(variable);
  }

  void visit_nested(ast::Function& nested) {
    Analyser(nested, this).run();
    for (Variable* variable : nested.captures) {
      const bool is_own_hidden =
          variable == function_.return_token || variable == function_.own_code || variable == function_.own_arguments;
      if (!is_own_hidden && !is_state_of(nested, *variable)) use(variable);
    }
    function_.call_count += nested.call_count;
  }

  // State in a function's body belongs to its closure. State in an inline block belongs to the block around it, whose
  // every entry stands for a new closure.
  void place_state(ast::Scope& scope) {
    std::vector<Variable*> state;
    std::ranges::copy_if(scope.variables, std::back_inserter(state), &Variable::is_state);
    for (Variable* variable : state) {
      if (variable->once == nullptr) {
        variable->once =
            new Variable{.name = "$once"_sym, .scope = &scope, .descriptor = plain_descriptor(), .is_state = true};
      }
      for (Variable* part : {variable, variable->once}) {
        if (block_ == nullptr) {
          capture(part);
          continue;
        }
        if (block_->scope == nullptr) block_->scope = new ast::Scope{.outer = scope.outer};
        std::erase(scope.variables, part);
        part->is_state = false;
        block_->scope->variables.push_back(part);
        declared_.insert(part);
      }
    }
  }

  void visit_params(std::vector<ast::Param>& params) {
    for (ast::Param& param : params) {
      use(param.variable);
      visit(param.default_value, param.variable && param.variable->name == "$_"_sym && param.variable->may_be_written);
      visit(param.condition);
      visit(param.target);
      visit_params(param.unpacked);
    }
  }

  void visit_block(Node& block) {
    ast::Scope* scope = block.scope;
    if (scope != nullptr) {
      place_state(*scope);
      for (Variable* variable : scope->variables) {
        if (!variable->is_state) declared_.insert(variable);
      }
    }
    Node* outer = std::exchange(block_, &block);
    const ast::Scope* outer_scope = std::exchange(scope_, scope ? scope : scope_);
    for (Node* statement : block.kids) visit(statement, function_.info->is_rw && statement == block.kids.back());
    if (scope != nullptr) visit_declarations(*scope);
    visit_params(block.params);
    block_ = outer;
    scope_ = outer_scope;
  }

  void visit_declarations(ast::Scope& scope) {
    // By index: analysis may add hoisted state to the list.
    for (size_t i = 0; i < scope.variables.size(); ++i) {  // NOLINT(modernize-loop-convert)
      Variable* variable = scope.variables[i];
      if (variable->routine != nullptr) visit_nested(*variable->routine);
      for (ast::Function* candidate : variable->candidates) visit_nested(*candidate);
      use(variable->outer_multi);
    }
    for (ast::Function* installed : scope.installed) visit_nested(*installed);
    for (const ast::Phaser& phaser : scope.phasers) visit(phaser.body);
  }

  void visit_pad(const Node& pad) {
    for (Variable* variable : visible_variables(pad)) {
      if (!variable->constant.is_hole()) continue;
      variable->is_captured = variable->may_be_written = true;
      use(variable);
    }
  }

  // The routine's $/, if anything mentions it and it can be assigned to.
  Variable* match_variable() const {
    for (const ast::Scope* scope = scope_; scope != nullptr; scope = scope->outer) {
      if (const auto found = scope->by_name.find("$/"_sym); found != scope->by_name.end()) {
        return found->second->binding == ast::Binding::Own ? found->second : nullptr;
      }
      if (routine_ != nullptr && scope == routine_->body->scope) break;
    }
    return nullptr;
  }

  void visit_method_call(Node& call) {
    static const std::array matching{"match"_sym,    "subst"_sym,     "subst-mutate"_sym, "trans"_sym,
                                     "subparse"_sym, "parsefile"_sym, "parse"_sym,        "ACCEPTS"_sym};
    if (call.kind == Kind::MethodCall && std::ranges::count(matching, call.name) != 0) {
      use(call.variable = match_variable());
      for (Node* argument : call.kids) {
        if (is_regex(*argument)) without_parentheses(*argument).function->body->kids[0]->kids[2] = nullptr;
      }
    }
    if (call.name == "wrap"_sym && call.kids.back()->kind == Kind::Closure)
      call.kids.back()->function->is_wrapper = true;
    visit(call.kids[0], call.name->takes_places || call.name == "subst-mutate"_sym);
    visit_kids(call, 1, call.name->takes_places);
  }

  void visit_regex(Node& node) {
    function_.info->regex = node.program;
    if (node.program->root == nullptr) function_.info->entry = regex::enter_proto;
    node.program->has_topic = node.kids[2] != nullptr;
    node.variable = outer_ != nullptr && node.program->has_topic ? outer_->match_variable() : nullptr;
    use(node.variable);
    visit_kids(node, 0, false);
  }

  void visit_call(Node& call) {
    ++function_.call_count;
    if (is_smartmatch(call) &&
        (call.kids[2]->kind != Kind::Constant || has_core_shape(call.kids[2]->value, CoreType::Regex))) {
      use(call.variable = match_variable());
    }
    visit(call.kids[0]);
    const CodeInfo* callee = known_callee(*call.kids[0]);
    const uint64_t mask = callee ? callee->place_mask : ~uint64_t{0};
    for (size_t i = 1; i < call.kids.size(); ++i) {
      visit(call.kids[i], (mask & place_bit(call.kids[i]->kind == Kind::Named ? 63 : i - 1)) != 0);
    }
  }

  void visit_index(Node* index) {
    if (index != nullptr && is_whatever_code(*index)) index = index->function->body;
    visit(index);
  }

  static void mark_rebound(const Node& target) {
    if (target.kind != Kind::Variable) return;
    Variable* variable = target.variable;
    if (variable->is_laid_out && !variable->is_rebound) {
      throw_not_implemented(fmt::format("Binding to {} after compile-time code has used it", variable->name->text));
    }
    variable->is_rebound = true;
  }

  static void mark_params_rebound(const std::vector<ast::Param>& params) {
    for (const ast::Param& param : params) {
      if (param.variable != nullptr) param.variable->is_rebound = true;
      mark_params_rebound(param.unpacked);
    }
  }

  // `written` is set where the node's container may be written to or kept.
  void visit(Node* node, bool written = false) {
    if (node == nullptr) return;
    check_stack_depth();
    switch (node->kind) {
      case Kind::Variable:
        use(node->variable);
        if (node->variable != nullptr && node->variable->sigil() == '&') ++function_.call_count;
        if (node->variable != nullptr) node->variable->may_be_written |= written;
        return;
      case Kind::Closure: return visit_nested(*node->function);
      case Kind::Block: return visit_block(*node);
      case Kind::Pad: return visit_pad(*node);
      case Kind::Call: return visit_call(*node);
      case Kind::Index: visit(node->kids[0]); return visit_index(node->kids[1]);
      case Kind::For:
      case Kind::Given:
      case Kind::If: return visit_topicaliser(*node, written);
      case Kind::Assign:
      case Kind::Update:
      case Kind::Increment:
      case Kind::Temporise: visit(node->kids[0], true); return visit_kids(*node, 1, false);
      case Kind::Bind: mark_rebound(without_parentheses(*node->kids[0])); return visit_kids(*node, 0, true);
      case Kind::BindSignature:
        mark_params_rebound(node->params);
        visit_params(node->params);
        return visit_kids(*node, 0, true);
      case Kind::Try: visit(node->kids[0]); return visit(node->kids[1], true);
      case Kind::MethodCall:
      case Kind::PrivateCall: return visit_method_call(*node);
      case Kind::Regex: return visit_regex(*node);
      case Kind::Macro: return visit_kids(*node, 0, node->macro == MacroKind::Var);
      case Kind::CaptureLiteral: return visit_kids(*node, 0, true);
      case Kind::Group:
      case Kind::List:
      case Kind::Named: return visit_kids(*node, 0, written);
      default: return visit_control(*node);
    }
  }

  void visit_topicaliser(Node& node, bool written) {
    visit_kids(node, 1, written);
    const auto wants = [](const Node* body) {
      for (size_t i = 0; body != nullptr && i < body->params.size(); ++i) {
        if (wants_place(*body, i)) return true;
      }
      return false;
    };
    visit(node.kids[0], std::any_of(node.kids.begin() + 1, node.kids.end(), wants));
  }

  void visit_control(Node& node) {
    const bool returns = node.kind == Kind::Return || (node.kind == Kind::Defer && node.has(ast::kReturns));
    if (returns && routine_ != &function_) use_hidden(routine_, &ast::Function::return_token, "&?RETURN");
    ast::Function* owner = owner_of(node, function_);
    use_hidden(owner, &ast::Function::own_code, "&?ROUTINE");
    if (node.kind != Kind::CurrentRoutine) use_hidden(owner, &ast::Function::own_arguments, "&?ARGUMENTS");
    visit_kids(node, 0, node.has(ast::kReturnsPlace));
  }

  void visit_kids(Node& node, size_t first, bool written) {
    for (size_t i = first; i < node.kids.size(); ++i) visit(node.kids[i], written);
  }

  ast::Function& function_;
  const Analyser* outer_;
  ast::Function* routine_;
  const ast::Scope* scope_ = nullptr;
  Node* block_ = nullptr;
  std::unordered_set<const Variable*> declared_;
};

Value initial_place(Variable& variable) {
  if (variable.proto != nullptr) return variable.proto;
  if (variable.routine != nullptr) return static_code(*variable.routine);
  Descriptor* descriptor = variable.descriptor ? variable.descriptor : plain_descriptor();
  if (variable.sigil() == '@') return make_array(descriptor);
  if (variable.sigil() == '%') return make_hash(descriptor);
  return variable.binding == ast::Binding::Own ? Value(make_scalar(descriptor, descriptor->default_value)) : any();
}

}  // namespace

void analyse(ast::Function& function) {
  if (!function.is_analysed) Analyser(function, nullptr).run();
}

Code* static_code(ast::Function& function) {
  if (function.static_code != nullptr) return function.static_code;
  analyse(function);
  // Each call may turn out to name a sub declared later, which is then one more capture; so may each hidden variable.
  constexpr size_t kHiddenVariables = 3;
  auto* code = make<Code>(function.info->type, function.captures.size() + function.call_count + kHiddenVariables);
  code->info = function.info;
  function.static_code = heap::pin(code);
  fill_static_captures(function);
  return code;
}

Value static_place(Variable& variable) {
  if (!variable.constant.is_hole()) return variable.constant;
  if (!variable.static_cell.is_hole()) return variable.static_cell.as<BindingCell>()->place.get();
  if (variable.static_place.is_hole()) variable.static_place = heap::pin(initial_place(variable));
  return variable.static_place;
}

Value static_holder(Variable& variable) {
  if (!is_indirect(variable)) return static_place(variable);
  if (variable.static_cell.is_hole()) {
    const Value place = static_place(variable);
    variable.static_cell = heap::pin(ops::new_cell({&place, 1}));
  }
  return variable.static_cell;
}

bool is_state_of(const ast::Function& function, const Variable& variable) {
  return variable.is_state && variable.scope == function.body->scope;
}

std::vector<Variable*> visible_variables(const Node& pad) {
  std::vector<Variable*> visible;
  std::unordered_set<const Symbol*> seen;
  for (const ast::Scope* scope = pad.scope; scope != nullptr;
       scope = pad.has(ast::kOwnScopeOnly) ? nullptr : scope->outer) {
    const size_t first = visible.size();
    for (const auto& [name, variable] : scope->by_name) {
      if (seen.insert(name).second) visible.push_back(variable);
    }
    std::sort(visible.begin() + static_cast<ptrdiff_t>(first), visible.end(),
              [](const Variable* a, const Variable* b) { return a->name->text < b->name->text; });
  }
  return visible;
}

}  // namespace katachi::frontend
