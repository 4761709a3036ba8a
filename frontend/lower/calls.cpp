// Lowering: calls.
//
// Arguments are passed as values. If the callee turns out to want a place, the call falls through to code that
// upgrades the arguments that have one, and calls again.
#include <algorithm>

#include "frontend/lower/lowering.h"
#include "runtime/core/str/str.h"
#include "runtime/dispatch/core_tables.h"
#include "runtime/dispatch/sites.h"
#include "runtime/object/methods.h"
#include "runtime/regex/search.h"

namespace katachi::frontend {
namespace {

bool is_named(const Node* argument) { return argument->kind == Kind::Named; }

// Flattened arguments and repeated names are sorted out at run time.
bool needs_capture(std::span<Node* const> arguments) {
  return std::ranges::any_of(arguments, [&](const Node* argument) {
    const auto has_same_name = [&](const Node* other) { return is_named(other) && other->name == argument->name; };
    return argument->kind == Kind::Flatten ||
           (is_named(argument) && std::ranges::count_if(arguments, has_same_name) > 1);
  });
}

}  // namespace

uint8_t Lowering::call_mode(Use use) const {
  if (use == Use::Subrule) return kCallFromRegex;
  if (use == Use::Tail) return function_.info->is_rw ? kCallInheritAll : kCallInheritSink;
  return use == Use::Sink ? kCallForSink : use == Use::Place ? kCallForPlace : kCallForValue;
}

Reg Lowering::call(Node& node, Use use) {
  const auto arguments = std::span(node.kids).subspan(1);
  const CodeInfo* known = known_callee(*node.kids[0]);
  if (const std::optional<Reg> result = use == Use::Subrule ? std::nullopt : idiom(node, use)) return *result;
  if (is_smartmatch(node) && (node.variable != nullptr || is_regex(*node.kids[2]))) return smartmatch(node, use);
  if (known != nullptr && node.kids[0]->kind == Kind::Constant && !needs_capture(arguments)) {
    if (known->primitive == Primitive::Forward && !arguments.empty() && !is_named(arguments[0])) {
      return method_call(known->name, arguments, use);
    }
    if (std::ranges::none_of(arguments, is_named)) {
      if (const auto result = primitive(node, *node.kids[0]->value.as<Code>(), use)) return *result;
      if (const auto result = caller_lookup(node, use)) return *result;
    }
  }
  const Reg callee = snapshot(value(*node.kids[0]));
  if (!needs_capture(arguments)) {
    return finish_call(site_call(Op::Call, callee, nullptr, arguments, known, call_mode(use)), use);
  }
  const Reg all = capture(arguments, known == nullptr || known->place_mask != 0);
  return finish_call(code_.compute(Op::CallCapture, {callee, all}, Extra::of_mode(call_mode(use))), use);
}

// CALLER::<$x> must not find this routine's own $x.
std::optional<Reg> Lowering::caller_lookup(Node& call, Use use) {
  const auto binds = [](const Region& region) {
    return region.purpose == Region::Purpose::Cleanup && region.name != nullptr;
  };
  if (std::ranges::none_of(regions_, binds) || call.kids[0]->value != Value(core_sub("CALLER_LOOKUP")))
    return std::nullopt;
  if (call.kids[1]->kind != Kind::Constant)
    not_implemented("CALLER:: with a computed name, in a routine that has dynamic variables");
  const Symbol* name = intern(call.kids[1]->value.as<Str>());
  const auto own =
      std::ranges::find_if(regions_, [&](const Region& region) { return binds(region) && region.name == name; });
  if (own == regions_.end()) return std::nullopt;
  const Reg outer = own->result;
  const Label is_bound = code_.new_label();
  code_.branch(Op::TestSame, {outer, constant(Value::hole())}, false, is_bound);
  die("No caller has a dynamic variable named " + name->text);
  code_.place(is_bound);
  return use_place({Place::Form::Container, &call, outer}, use);
}

// One that sets $/ if its pattern turns out to be a regex.
Reg Lowering::smartmatch(Node& node, Use use) {
  const std::vector<Reg> operands = values(std::span(node.kids).subspan(1));
  if (is_regex(*node.kids[2])) return match_regex(operands[1], operands[0], node.variable);
  const Reg pattern = snapshot(operands[1]);
  const Reg result = call_with(Op::Call, nullptr, {value(*node.kids[0]), operands[0], pattern}, kCallForValue);
  const Label done = code_.new_label();
  code_.branch(Op::TestShape, {pattern}, false, done, core_shape(CoreType::Regex));
  store_variable(*node.variable, result);
  code_.place(done);
  return finish_call(result, use);
}

Reg Lowering::match_regex(Reg regex, Reg subject, ast::Variable* match) {
  const Reg result = code_.compute(Op::MatchRegex, {regex, subject});
  if (match != nullptr) store_variable(*match, result);
  return result;
}

// A method such as .subst finds the caller's $/ through a binding.
Reg Lowering::matching_call(Node& node, Use use) {
  const Reg result = code_.temporary();
  with_binding(regex::match_variable_binding(), alias_variable(*node.variable), nullptr, [&] {
    const Reg returned = method_call(node.name, node.kids, use);
    if (use != Use::Sink) code_.move(result, returned);
  });
  return result;
}

Reg Lowering::method_call(Symbol* name, std::span<Node* const> arguments, Use use) {
  if (!needs_capture(arguments)) {
    return finish_call(site_call(Op::CallMethod, 0, name, arguments, nullptr, call_mode(use)), use);
  }
  const Reg all = capture(arguments, true);
  return finish_call(code_.compute(Op::CallMethodNamed, {constant(name->str), all}, Extra::of_mode(call_mode(use))),
                     use);
}

Reg Lowering::site_call(Op op, Reg callee, Symbol* name, std::span<Node* const> arguments, const CodeInfo* known,
                        uint8_t mode, Place* accessor) {
  const Reg result = code_.temporary();
  const size_t mark = code_.mark();
  // `$x.defined` and its kin are how a Failure is tested, also where it would be fatal.
  const bool tests = name == "defined"_sym || name == "Bool"_sym || name == "so"_sym || name == "not"_sym;
  const uint64_t likely_places = (name != nullptr && name->takes_places ? ~uint64_t{1} : 0) |
                                 (name != nullptr && without_parentheses(*arguments[0]).kind == Kind::Assign ? 1 : 0);
  const std::vector<Operand> evaluated =
      operands(arguments, tests ? Use::Tested : Use::Value, known ? known->place_mask : 0, likely_places);

  std::vector<const Operand*> ordered;
  std::vector<Symbol*> names;
  for (const bool named : {false, true}) {
    for (size_t i = 0; i < arguments.size(); ++i) {
      if (is_named(arguments[i]) != named) continue;
      ordered.push_back(&evaluated[i]);
      if (named) names.push_back(arguments[i]->name);
    }
  }
  const size_t positional = ordered.size() - names.size();
  auto* site = new CallSite(name ? name : ""_sym, call_shape(positional, names), code_.location());
  std::vector<Reg> inputs(op == Op::Call ? 1 : 0, callee);
  const size_t first = inputs.size();
  for (size_t i = 0; i < ordered.size(); ++i) {
    inputs.push_back(ordered[i]->reg);
    if (known == nullptr && has_container(ordered[i]->place)) site->place_mask |= place_bit(i < positional ? i : 63);
  }
  if (accessor != nullptr) {
    accessor->subject = inputs[0] = snapshot(inputs[0]);
    accessor->site = site;
  }

  const Label done = code_.new_label();
  if (site->place_mask != 0) {
    code_.emit_to(result, op, inputs, {site, mode}, done);
    for (size_t i = 0; i < ordered.size(); ++i) {
      if (has_container(ordered[i]->place)) inputs[first + i] = alias(ordered[i]->place);
    }
  }
  code_.emit_to(result, op, inputs, {site, mode});
  code_.place(done);
  if (accessor == nullptr) code_.release(mark);
  return result;
}

Reg Lowering::call_with(Op op, Symbol* name, const std::vector<Reg>& inputs, uint8_t mode) {
  const CallShape* shape = call_shape(inputs.size() - (op == Op::Call ? 1 : 0));
  return code_.compute(op, inputs, {new CallSite(name ? name : ""_sym, shape, code_.location()), mode});
}

Reg Lowering::capture(std::span<Node* const> arguments, bool keeps_places, std::optional<Reg> invocant) {
  auto* forms = new ArgumentForms(invocant ? 1 : 0);
  std::vector<Reg> inputs(forms->size(), invocant.value_or(0));
  for (Node* argument : arguments) {
    const bool flattens = argument->kind == Kind::Flatten;
    forms->push_back({is_named(argument) ? argument->name : nullptr, flattens});
    Node& expression = flattens || is_named(argument) ? *argument->kids[0] : *argument;
    inputs.push_back(snapshot(keeps_places && !flattens ? item_of_list(expression, Use::Value) : value(expression)));
  }
  return code_.compute(Op::MakeCapture, inputs, forms);
}

Reg Lowering::private_call(Node& node, Use use) {
  const auto found = node.type->private_methods.find(node.name);
  const Extra mode = Extra::of_mode(call_mode(use));
  if (node.type->kind != TypeKind::Role && found != node.type->private_methods.end()) {
    const Reg method = constant(found->second);
    if (needs_capture(node.kids))
      return finish_call(code_.compute(Op::CallCapture, {method, capture(node.kids, true)}, mode), use);
    return finish_call(site_call(Op::Call, method, nullptr, node.kids, found->second->info, mode.mode), use);
  }
  const Reg invocant = snapshot(value(*node.kids[0]));
  const Reg method = code_.compute(Op::FindPrivate, {invocant, constant(node.type->object), constant(node.name->str)});
  return finish_call(
      code_.compute(Op::CallCapture, {method, capture(std::span(node.kids).subspan(1), true, invocant)}, mode), use);
}

Reg Lowering::own_arguments(const ast::Function& routine) {
  const Reg held = holder(*routine.own_arguments);
  if (&routine != &function_ || routine.info->signature->direct_shape == nullptr) return held;
  const Label has_capture = code_.new_label();
  code_.branch(Op::TestSame, {held, constant(nil())}, false, has_capture);
  code_.emit_to(held, Op::MakeCapture, passed_, new ArgumentForms(passed_.size()));
  code_.place(has_capture);
  return held;
}

// An ordinary call of the next method, where that will do.
Reg Lowering::call_same(Reg own_code, uint8_t mode) {
  const Reg result = code_.temporary();
  const Label general = code_.new_label();
  const Label done = code_.new_label();
  code_.branch(Op::TestSame, {holder(*function_.own_arguments), constant(nil())}, false, general);
  code_.emit_to(result, Op::FindNext, {own_code, passed_[0]});
  code_.branch(Op::TestSame, {result, constant(nil())}, true, done);
  code_.branch(Op::TestSame, {result, constant(Value::hole())}, true, general);
  std::vector<Reg> inputs{result};
  inputs.insert(inputs.end(), passed_.begin(), passed_.end());
  code_.move(result, call_with(Op::Call, nullptr, inputs, mode));
  code_.jump(done);
  code_.place(general);
  code_.emit_to(result, Op::Defer, {own_code, own_arguments(function_)}, Extra::of_mode(mode));
  code_.place(done);
  return result;
}

// callsame and its family, samewith, {*} and &?ROUTINE.
Reg Lowering::pass_on(Node& node, Use use) {
  const ast::Function* routine = owner_of(node, function_);
  if (routine == nullptr) not_implemented("samewith or &?ROUTINE outside a routine");
  const Reg own_code = holder(*routine->own_code);
  if (node.kind == Kind::CurrentRoutine) return own_code;

  const bool is_plain =
      node.kind == Kind::Defer && !node.has(ast::kWithArguments) && routine == &function_ && !passed_.empty();
  Reg arguments = is_plain ? Reg{0} : own_arguments(*routine);
  if (node.kind == Kind::NextCallee) {
    if (node.has(ast::kReturns)) not_implemented("lastcall");
    return code_.compute(Op::NextCallee, {own_code, arguments});
  }
  if (node.kind == Kind::Redispatch || node.has(ast::kWithArguments)) {
    const auto& parameters = routine->info->signature->parameters;
    const bool is_method = !parameters.empty() && parameters[0].is_invocant;
    const auto invocant = is_method ? std::optional(code_.compute(Op::InvocantOf, {arguments})) : std::nullopt;
    arguments = capture(node.kids, true, invocant);
  }
  const Op op = node.kind == Kind::Defer        ? Op::Defer
                : node.kind == Kind::Redispatch ? Op::Redispatch
                                                : Op::ProtoDispatch;
  const uint8_t mode = call_mode(!node.has(ast::kReturns) ? use : routine == &function_ ? Use::Tail : Use::Value);
  const Reg result =
      is_plain ? call_same(own_code, mode) : code_.compute(op, {own_code, arguments}, Extra::of_mode(mode));
  if (!node.has(ast::kReturns)) return finish_call(result, use);
  routine == &function_ ? return_from_function(result) : return_value(result);
  return constant(nil());
}

}  // namespace katachi::frontend
