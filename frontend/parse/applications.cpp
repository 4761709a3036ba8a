// The tree that each operator stands for.
#include <algorithm>

#include "frontend/parse/unit_parser.h"
#include "runtime/core/num/number.h"

namespace katachi::frontend {
namespace {

// `$.x` itemises what it reads, and is the accessor's own result when written to.
Node* as_place(Node* target) {
  if (target->kind == Kind::List) std::ranges::transform(target->kids, target->kids.begin(), as_place);
  return target->kind == Kind::Itemise && target->name != nullptr ? target->kids[0] : target;
}

Node* truth_node(bool truth, uint32_t offset) { return constant_node(make_bool(truth), offset); }

}  // namespace

Node* UnitParser::apply_infix(const Operator& op, Nodes operands) {
  const uint32_t offset = op.offset;
  Node* left = operands[0];
  Node* right = operands[1];
  switch (op.form) {
    case Form::And: return make_node(Kind::And, offset, operands);
    case Form::Or: return make_node(Kind::Or, offset, operands);
    case Form::DefinedOr: return make_node(Kind::DefinedOr, offset, operands);
    case Form::Xor: return exclusive_or(operands, offset);
    case Form::AndThen:
    case Form::NotAndThen:
    case Form::OrElse: return definedness_test(op, left, right, mark());
    case Form::Comma: return make_node(Kind::List, offset, operands);
    case Form::Pair: return curry(make_node(Kind::Pair, offset, operands), 0, 2);
    case Form::Smartmatch: return smartmatch(left, right, mark());
    case Form::Assign: return assignment(left, right, offset);
    case Form::Bind: return binding(left, right, offset);
    case Form::FlipFlop: return flip_flop(op, left, right);
    case Form::FeedRight: return feed(left, right);
    case Form::FeedLeft: return feed(right, left);
    case Form::Repeat: {
      if (left->kind != Kind::Current) {
        return make_node(Kind::Repeat, offset,
                         {left->kind == Kind::Constant ? left : closure_node(thunk(left)), right});
      }
      Node* block = make_node(Kind::Block, offset);
      Node* repeated = temporary(block, make_node(Kind::Decont, offset, {left}));
      block->kids.push_back(apply_infix(op, {repeated, right}));
      return block;
    }
    case Form::Update: {
      // The right side is never curried with the operator.
      Node* operand = is_whatever(right) || is_closure_of(right, CoreType::WhateverCode)
                          ? make_node(Kind::Block, offset, {right})
                          : right;
      return update(left, apply_infix(*op.inner, {make_node(Kind::Current, offset), operand}), offset);
    }
    case Form::Negated: return curry(core_call("prefix:<!>", offset, {apply_infix(*op.inner, operands)}), 1, 1);
    case Form::Reversed: std::ranges::reverse(operands); return apply_infix(*op.inner, operands);
    default: break;
  }
  // `$x does Role(value)` sets the role's one attribute.
  const bool is_mixin = op.form == Form::Call && (op.symbol() == "does" || op.symbol() == "but");
  if (is_mixin && right->kind == Kind::Call && right->kids.size() == 2 && right->kids[0]->kind == Kind::Constant &&
      is_type_object(right->kids[0]->value) && type_of(right->kids[0]->value)->kind == TypeKind::Role) {
    operands = {left, right->kids[0], named_node(Kind::Named, "value"_sym, offset, {right->kids[1]})};
  }
  Node* call = call_node(routine_of(op), offset, operands);
  if (op.form == Form::Uncurried && op.symbol() != "o") return call;
  if (op.form <= Form::Smartmatch) call->name = op.routine_name();
  return curry(call, 1, operands.size(),
               op.form == Form::Range       ? Curries::Closures
               : op.form == Form::Uncurried ? Curries::Stars
                                            : Curries::Both);
}

Node* UnitParser::apply_unary(const Operator& op, Node* operand) {
  if (op.form == Form::Temporise) return make_node(Kind::Temporise, op.offset, {as_place(operand)});
  if (op.form == Form::Hypothesise) return hypothetical(as_place(operand), op.offset);
  if (op.form == Form::Fetch) return make_node(Kind::Decont, op.offset, {operand});
  if (op.form == Form::Increment) {
    const uint16_t flags = (op.fixity == Fixity::Postfix ? ast::kPostfix : 0) |
                           (op.spelling.find("--") != std::string_view::npos ? ast::kDecrement : 0);
    return curry(make_node(Kind::Increment, op.offset, {as_place(operand)}, flags), 0, 1);
  }
  Node* call = call_node(routine_of(op), op.offset, {operand});
  call->name = op.routine_name();
  const bool negates_literal = call->name == "&prefix:<->"_sym && call->kids[0]->kind == Kind::Constant &&
                               operand->kind == Kind::Constant && operand->value.is_small_int();
  return negates_literal ? constant_node(make_int(-operand->value.as_small_int()), op.offset) : curry(call, 1, 1);
}

Node* UnitParser::assignment(Node* target, Node* value, uint32_t offset, uint16_t flags) {
  check_literal_type(target, value);
  if (!is_item_target(target)) flags |= ast::kListAssign;
  if (target->kind == Kind::Group && is_item_target(ungrouped(target)))
    return assignment(ungrouped(target), value, offset, flags & ~ast::kListAssign);
  Node* node = make_node(
      Kind::Assign, offset,
      {target->kind == Kind::Group ? make_node(Kind::Group, offset, {as_place(ungrouped(target))}) : as_place(target),
       value},
      flags);
  return is_closure_of(target, CoreType::WhateverCode) ? curry(node, 0, 1) : node;
}

Node* UnitParser::binding(Node* target, Node* source, uint32_t offset) {
  target = ungrouped(target);
  if (target->kind == Kind::List || target->label == ":("_sym) return bind_several(target, source, offset);
  if (target->kind == Kind::Decont && target->name != nullptr) {
    fail(offset, "X::Bind::ZenSlice",
         {{"type", type_object(target->name == "[]"_sym ? CoreType::Array : CoreType::Hash)}});
  }
  if (target->label == "PROCESS"_sym) return call_node(target->kids[0], offset, {target->kids[1], source});
  if (target->kind == Kind::Call && target->label == "[;]"_sym) {
    Nodes arguments = target->kids[2]->kids;
    arguments.insert(arguments.begin(), target->kids[1]);
    arguments.push_back(source);
    return method_node("BIND-POS", offset, arguments);
  }
  if (target->kind == Kind::Variable && target->variable->sigil() == '$' && target->variable->descriptor != nullptr &&
      target->variable->descriptor->native != NativeKind::None) {
    fail(offset, "X::Bind::NativeType", {{"name", target->variable->name->str}});
  }
  const Kind kind = target->kind;
  if (kind != Kind::Variable && kind != Kind::Dynamic && kind != Kind::Attribute && kind != Kind::Index &&
      kind != Kind::Key) {
    fail(offset, "X::Bind");
  }
  if (kind == Kind::Variable && !target->variable->constant.is_hole())
    fail_unimplemented(offset, "Binding an 'our' variable after its declaration");
  if (kind == Kind::Variable && target->variable->binding != Binding::Own && target->variable->name != "$_"_sym &&
      (target->variable->sigil() == '\\' || target->variable->binding == Binding::ReadOnly) &&
      !is_one_of(target->variable->sigil(), "@%")) {
    fail(offset, "X::Bind", {{"target", target->variable->name->str}});
  }
  return make_node(Kind::Bind, offset, {target, source}, target->has(ast::kDeclares) ? ast::kInitialiser : 0);
}

Node* UnitParser::update(Node* target, Node* new_value, uint32_t offset) {
  return curry(make_node(Kind::Update, offset, {as_place(ungrouped(target)), new_value}), 0, 1);
}

// The pattern, which was parsed since the mark, sees the subject as $_.
Node* UnitParser::smartmatch(Node* subject, Node* pattern, Mark since) {
  // (my $copy = $text) ~~ s/// changes the variable.
  if (Node* first = ungrouped(subject);
      pattern->has(ast::kOnTopic) && first->kind == Kind::Assign && first->kids[0]->kind == Kind::Variable) {
    return make_node(Kind::Block, first->offset,
                     {first, smartmatch(variable_node(first->kids[0]->variable, first->offset), pattern, since)});
  }
  if (Node* match = try_regex_match(subject, pattern, since)) return match;
  const uint32_t offset = pattern->offset;
  Node* matcher = routine("&infix:<~~>"_sym, offset);
  // A block gets the subject as its argument anyway.
  if (is_closure_of(pattern, CoreType::Block) || !mentions_topic(since)) {
    return curry(call_node(matcher, offset, {subject, pattern}), 1, pattern->kind == Kind::Group ? 1 : 2,
                 Curries::Stars);
  }
  Node* block = topic_block(since, mark(), offset);
  block->kids = {call_node(matcher, offset, {variable_node(block->params[0].variable, offset), pattern})};
  return curry(make_node(Kind::Given, offset, {subject, block}), 0, 1, Curries::Stars);
}

// A smartmatch of which only the truth matters, so that a WhateverCode can run inline.
Node* UnitParser::match_test(Node* subject, Node* pattern, Mark since) {
  if (is_whatever(pattern)) return truth_node(true, pattern->offset);
  if (is_closure_of(pattern, CoreType::WhateverCode) && !mentions_topic(since)) {
    Node* body = ungrouped(pattern)->function->body;
    if (body->params.size() == 1) return make_node(Kind::Given, pattern->offset, {subject, body});
  }
  return smartmatch(subject, pattern, since);
}

Node* UnitParser::topic_test(Node* pattern) {
  Node* subject = topic(pattern->offset);
  return match_test(subject, pattern, mark());
}

Node* UnitParser::call_with_topic(Node* closure, Node* subject) {
  const bool takes_argument = ungrouped(closure)->function->info->signature->max_positional > 0;
  return call_node(closure, subject->offset, takes_argument ? Nodes{subject} : Nodes{});
}

// andthen, notandthen and orelse.
Node* UnitParser::definedness_test(const Operator& op, Node* left, Node* right, Mark since) {
  const uint32_t offset = op.offset;
  const auto argument_of = [&](const Node* block) { return variable_node(block->params[0].variable, offset); };
  Node* then = topic_block(since, mark(), offset);
  then->kids = {ungrouped(right)->kind == Kind::Closure ? call_with_topic(right, argument_of(then)) : right};
  Node* otherwise = nullptr;
  if (op.form == Form::OrElse) {
    otherwise = topic_block(mark(), mark(), offset);
    otherwise->kids = {argument_of(otherwise)};
  }
  const uint16_t flags = ast::kTestsDefined | (op.form == Form::AndThen ? 0 : ast::kNegated);
  return make_node(Kind::If, offset, {left, then, otherwise}, flags);
}

// The one true operand, or the last; Nil as soon as two are true.
Node* UnitParser::exclusive_or(const Nodes& operands, uint32_t offset) {
  Node* block = make_node(Kind::Block, offset);
  Variable* found = temporary(block, operands[0])->variable;
  const auto use = [&] { return variable_node(found, offset); };
  Node* is_unique = truth_node(true, offset);
  for (Node* operand : std::span(operands).subspan(1)) {
    Node* step = make_node(Kind::Block, offset);
    Node* next = temporary(step, operand);
    Node* adopt = make_node(Kind::Bind, offset, {use(), variable_node(next->variable, offset)});
    step->kids.push_back(make_node(Kind::If, offset,
                                   {use(), core_call("prefix:<!>", offset, {next}),
                                    make_node(Kind::Block, offset, {adopt, truth_node(true, offset)})}));
    is_unique = make_node(Kind::And, offset, {is_unique, step});
  }
  block->kids.push_back(make_node(Kind::If, offset, {is_unique, use(), constant_node(nil(), offset)}));
  return block;
}

// While it is on, the result counts the evaluations since it came on.
Node* UnitParser::flip_flop(const Operator& op, Node* from, Node* to) {
  const uint32_t offset = op.offset;
  Variable* state = hidden_variable(scope(), Binding::Own);
  state->is_state = true;
  const auto count = [&] { return variable_node(state, offset); };
  const auto number = [&](int n) { return constant_node(Value::small_int(n), offset); };
  const auto off = [&] { return constant_node(nil(), offset); };
  const auto matches = [&](Node* pattern, bool star) {
    return is_whatever(pattern) ? truth_node(star, offset) : topic_test(pattern);
  };
  const auto choose = [&](Node* condition, Node* then, Node* otherwise) {
    return make_node(Kind::If, offset, {condition, then, otherwise});
  };
  Node* step = make_node(Kind::Block, offset);
  Variable* now =
      temporary(step, make_node(Kind::Decont, offset, {make_node(Kind::Increment, offset, {count()})}))->variable;
  const auto is_first = [&] { return core_call("infix:<==>", offset, {variable_node(now, offset), number(1)}); };
  const auto result = [&] {
    return op.spelling.front() == '^' ? choose(is_first(), off(), variable_node(now, offset))
                                      : variable_node(now, offset);
  };
  Node* ends = matches(to, false);
  if (op.spelling.find("fff") != std::string_view::npos) ends = choose(is_first(), truth_node(false, offset), ends);
  Node* stop = make_node(Kind::Block, offset,
                         {assignment(count(), number(0), offset), op.spelling.back() == '^' ? off() : result()});
  step->kids.push_back(choose(ends, stop, result()));
  return choose(make_node(Kind::Or, offset, {count(), matches(from, true)}), step, off());
}

Node* UnitParser::feed(Node* source, Node* receiver) {
  if (receiver->kind == Kind::Call && receiver->name == nullptr) {
    receiver->kids.push_back(source);
    return receiver;
  }
  if (receiver->name == "with pad"_sym) return feed(source, receiver->kids.back());
  if (receiver->kind != Kind::Variable && receiver->kind != Kind::Attribute) {
    fail_with(receiver->offset,
              "Only routine calls or variables that can '.append' may appear on either side of feed operators.");
  }
  return method_node("append", receiver->offset, {receiver, source});
}

}  // namespace katachi::frontend
