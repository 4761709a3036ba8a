// Lowering: the dispatch on node kind, and expressions that build or choose values.
#include <algorithm>

#include "frontend/lower/regexes.h"
#include "runtime/control/errors.h"
#include "runtime/core/list/list.h"
#include "runtime/core/num/number.h"
#include "runtime/core/str/str.h"
#include "runtime/dispatch/core_tables.h"
#include "runtime/heap/stack.h"

namespace katachi::frontend {
namespace {

Primitive primitive_of(const Node& node) {
  if (node.kind != Kind::Call || node.kids.size() != 2 || node.kids[0]->kind != Kind::Constant) return Primitive::None;
  const CodeInfo* callee = known_callee(*node.kids[0]);
  const bool is_plain_operand = node.kids[1]->kind != Kind::Flatten && node.kids[1]->kind != Kind::Named;
  return callee && is_plain_operand ? callee->primitive : Primitive::None;
}

}  // namespace

Reg Lowering::lower(Node& node, Use use) {
  check_stack_depth();
  const uint32_t outer_offset = code_.offset();
  if (node.offset != 0) code_.set_offset(node.offset);
  const size_t mark = code_.mark();
  const Reg result = lower_by_kind(node, use);
  code_.set_offset(outer_offset);
  if (use == Use::Sink) code_.release(mark);
  return result;
}

Reg Lowering::lower_by_kind(Node& node, Use use) {
  const auto& kids = node.kids;
  switch (node.kind) {
    case Kind::Constant: return use == Use::Sink ? Reg{0} : constant(node.value);
    case Kind::Variable:
    case Kind::Dynamic:
    case Kind::Attribute:
    case Kind::Index:
    case Kind::Key:
    case Kind::Current: return read(node, use);
    case Kind::Closure: return closure(*node.function);
    case Kind::Block: return block(node, use);
    case Kind::List: return list(node, use);
    case Kind::Group: return lower(*kids[0], use);
    case Kind::ArrayLiteral: return code_.compute(Op::MakeArray, {lower(*kids[0], Use::Copy)});
    case Kind::HashLiteral: return code_.compute(Op::MakeHash, {lower(*kids[0], Use::Copy)});
    case Kind::Pair: return pair(node, use);
    case Kind::Interpolation: {
      std::vector<Reg> parts(kids.size());
      for (size_t i = 0; i < kids.size(); ++i) {
        parts[i] = lower(*kids[i], Use::Copy);
        if (i + 1 < kids.size()) parts[i] = snapshot(parts[i]);
      }
      return code_.compute(Op::Interpolate, parts);
    }
    case Kind::Itemise: return code_.compute(Op::Item, {value(*kids[0])});
    case Kind::Decont: return code_.compute(Op::Bare, {value(*kids[0])});
    case Kind::Named:
    case Kind::Flatten: not_implemented("A named or flattened argument in this position");
    case Kind::CaptureLiteral: return capture(kids, true);
    case Kind::Call: return call(node, use);
    case Kind::MethodCall:
      if (!node.has(ast::kMaybe)) return node.variable ? matching_call(node, use) : method_call(node.name, kids, use);
      [[fallthrough]];
    case Kind::IndirectCall: {
      const bool has_name = node.kind == Kind::MethodCall;
      const Reg name = has_name ? constant(node.name->str) : snapshot(value(*kids[0]));
      const Reg arguments = capture(std::span(kids).subspan(has_name ? 0 : 1), true);
      const Extra extra = Extra::number(node.has(ast::kMaybe) ? 1 : 0, call_mode(use));
      return finish_call(code_.compute(Op::CallMethodNamed, {name, arguments}, extra), use);
    }
    case Kind::PrivateCall: return private_call(node, use);
    case Kind::Macro: {
      const Reg subject = lower(*kids[0], node.macro == MacroKind::Var ? Use::Place : Use::Tested);
      return code_.compute(Op::Macro, {subject}, Extra::of_mode(node.macro));
    }
    case Kind::Assign: return assignment(node, use);
    case Kind::Bind: return binding(node, use);
    case Kind::BindSignature: {
      const Reg source = snapshot(code_.compute(Op::Fetch, {lower(*kids[0], Use::Place)}));
      unpack(*node.signature, node.params, source, true);
      return source;
    }
    case Kind::Update: return update(node, use);
    case Kind::Increment: return increment(node, use);
    case Kind::Temporise: return temporise(node, use);
    case Kind::And:
    case Kind::Or:
    case Kind::DefinedOr: return short_circuit(node, use);
    case Kind::Chain: return chain(node);
    case Kind::Repeat: {
      const Extra is_thunk = Extra::of_mode(kids[0]->kind == Kind::Closure);
      return finish_call(code_.compute(Op::Repeat, values(kids), is_thunk), use);
    }
    case Kind::If: return conditional(node, use);
    case Kind::Loop: return loop(node, use);
    case Kind::For: return for_loop(node, use);
    case Kind::Given:
      return block(*kids[1], use, {lower(*kids[0], wants_place(*kids[1], 0) ? Use::Place : Use::Value)});
    case Kind::When: return when(node);
    case Kind::LoopControl: loop_control(node); break;
    case Kind::Succeed: succeed(kids.empty() ? nullptr : kids[0]); break;
    case Kind::Proceed:
      if (proceed_targets_.empty()) not_implemented("proceed outside the block of its when");
      leave_regions(proceed_targets_.back().depth);
      code_.jump(proceed_targets_.back().label);
      break;
    case Kind::Return: return_statement(node); break;
    case Kind::Try: return try_block(node, use);
    case Kind::Do: return lower(*kids[0], use == Use::Tail && kids[0]->kind == Kind::Loop ? Use::Value : use);
    case Kind::Defer:
    case Kind::NextCallee:
    case Kind::Redispatch:
    case Kind::ProtoDispatch:
    case Kind::CurrentRoutine: return pass_on(node, use);
    case Kind::Regex: RegexLowering(*this, node).run(); break;
    case Kind::Pad: return pad(node);
  }
  return constant(nil());
}

Reg Lowering::snapshot(Reg reg) { return reg < 0 || code_.is_temporary(reg) ? reg : code_.compute(Op::Move, {reg}); }

void Lowering::lower_into(Reg result, Node* node, Use use) {
  const size_t mark = code_.mark();
  const Reg reg = node ? lower(*node, use) : constant(nil());
  if (use != Use::Sink) code_.move(result, reg);
  code_.release(mark);
}

Reg Lowering::finish_call(Reg result, Use use) {
  if (use == Use::Sink) {
    code_.emit(Op::Sink, {result});
  } else if (failures_are_fatal_ && use != Use::Tested) {
    code_.emit(Op::ThrowIfFailure, {result});
  }
  return result;
}

// A list or a pair keeps the containers of its items. Those of a function that is returning would never be seen again.
Reg Lowering::item_of_list(Node& node, Use use) {
  const Node& item = without_parentheses(node);
  if (item.kind == Kind::List || item.kind == Kind::Pair) return lower(node, use == Use::Copy ? Use::Value : use);
  if (item.kind == Kind::Variable && use == Use::Tail && !function_.info->is_rw && !item.variable->is_captured &&
      item.variable->binding == ast::Binding::Own) {
    return value(node);
  }
  const bool is_call = item.kind == Kind::Call || item.kind == Kind::MethodCall;
  return lower(node, is_call && use != Use::Place ? Use::Value : Use::Place);
}

Reg Lowering::list(Node& node, Use use) {
  if (use == Use::Sink) {
    for (Node* item : node.kids) lower(*item, Use::Sink);
    return 0;
  }
  const auto is_literal = [](const Node* item) { return item->kind == Kind::Constant; };
  if (std::ranges::all_of(node.kids, is_literal)) {
    ValueList items;
    for (const Node* item : node.kids) items.push_back(item->value);
    return constant(make_list_slipping(items));
  }
  if (use == Use::Copy || use == Use::Tested) return code_.compute(Op::MakeList, values(node.kids));
  std::vector<Reg> items;
  items.reserve(node.kids.size());
  for (Node* item : node.kids) items.push_back(item_of_list(*item, use));
  return code_.compute(Op::MakeList, items);
}

Reg Lowering::pair(Node& node, Use use) {
  const Reg key = snapshot(value(*node.kids[0]));
  return code_.compute(Op::MakePair, {key, use == Use::Copy ? value(*node.kids[1]) : item_of_list(*node.kids[1], use)});
}

Reg Lowering::short_circuit(Node& node, Use use) {
  const Label done = code_.new_label();
  const Reg result = code_.temporary();
  if (use == Use::Sink && node.kind != Kind::DefinedOr) {
    branch(*node.kids[0], node.kind == Kind::Or, done);
  } else {
    const bool keeps_place = use == Use::Place || (use == Use::Tail && function_.info->is_rw);
    lower_into(result, node.kids[0], keeps_place ? Use::Place : Use::Tested);
    const Reg tested = keeps_place ? code_.compute(Op::Fetch, {result}) : result;
    code_.branch(node.kind == Kind::DefinedOr ? Op::TestDefined : Op::TestTrue, {tested}, node.kind != Kind::And, done);
  }
  lower_into(result, node.kids[1], use);
  code_.place(done);
  return result;
}

Reg Lowering::chain(Node& node) {
  const Label done = code_.new_label();
  const Reg result = code_.temporary();
  Reg left = snapshot(value(*node.kids[0]));
  for (size_t i = 1; i < node.kids.size(); i += 2) {
    if (i > 1) code_.branch(Op::TestTrue, {result}, false, done);
    const Reg right = snapshot(value(*node.kids[i + 1]));
    code_.move(result, apply_operator(*node.kids[i], left, right));
    left = right;
  }
  code_.place(done);
  return result;
}

void Lowering::branch(Node& condition, bool when, Label target) {
  check_stack_depth();
  Node& node = without_parentheses(condition);
  const Primitive primitive = primitive_of(node);
  if (primitive == Primitive::Not || primitive == Primitive::So) {
    branch(*node.kids[1], when == (primitive == Primitive::So), target);
  } else if (node.kind == Kind::And || node.kind == Kind::Or) {
    const bool settles = node.kind == Kind::Or;
    const Label skip = code_.new_label();
    branch(*node.kids[0], settles, settles == when ? target : skip);
    branch(*node.kids[1], when, target);
    code_.place(skip);
  } else {
    const size_t mark = code_.mark();
    if (!branch_on_constants(node, when, target)) code_.branch(Op::TestTrue, {lower(node, Use::Tested)}, when, target);
    code_.release(mark);
  }
}

Reg Lowering::truth_of(Node& node) {
  const Reg result = code_.temporary();
  const Label is_false = code_.new_label();
  const Label done = code_.new_label();
  branch(node, false, is_false);
  code_.move(result, constant(make_bool(true)));
  code_.jump(done);
  code_.place(is_false);
  code_.move(result, constant(make_bool(false)));
  code_.place(done);
  return result;
}

void Lowering::not_implemented(std::string_view feature) {
  throw_in_source(make_exception("X::NYI", {{"feature", make_str(feature)}}), *function_.info->file, code_.offset());
}

void Lowering::die(std::string_view message) {
  call_with(Op::Call, nullptr, {constant(core_sub("die")), constant(make_str(message))}, kCallForSink);
}

}  // namespace katachi::frontend
