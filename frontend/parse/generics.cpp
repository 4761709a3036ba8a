// Types that a capture such as ::T names. They are known only at run time, so the tree calls routines that check them.
#include <map>

#include "frontend/parse/unit_parser.h"
#include "runtime/core/list/list.h"
#include "runtime/dispatch/call.h"
#include "runtime/dispatch/native.h"
#include "runtime/meta/packages.h"

namespace katachi::frontend {
namespace {

Value parameterise_type(Value type, Arguments arguments) {
  ArgumentBuilder builder;
  builder.add_all(arguments, 1);
  return parameterise(type_of(type), builder.finish())->object;
}

Value new_typed_place(Value type, Value name) {
  static std::map<std::pair<Symbol*, Type*>, Descriptor*> known;
  Symbol* symbol = intern(name.as<Str>());
  Descriptor*& descriptor = known[{symbol, type_of(type)}];
  if (descriptor == nullptr) descriptor = new_descriptor(symbol, type_of(type));
  return new_place(descriptor);
}

Value check_return(Value type, Value result) {
  if (is_a(result, CoreType::Nil) || type_accepts(type_of(type), result.bare())) return result;
  throw_typed("X::TypeCheck::Return", {{"got", result}, {"expected", type}});
}

template <Entry kEntry>
Node* native_call(const char* signature, uint32_t offset, const Nodes& arguments) {
  static const Value routine = heap::pin(make_code(new_native_info({"", signature, kEntry}, CoreType::Sub)));
  return call_node(constant_node(routine, offset), offset, arguments);
}

}  // namespace

Value new_place(Descriptor* descriptor) {
  const char sigil = descriptor->name->text[0];
  if (sigil == '@') return make_array(descriptor);
  return sigil == '%' ? Value(make_hash(descriptor)) : Value(make_scalar(descriptor, descriptor->default_value));
}

// A Constant, unless an argument is a variable.
Node* UnitParser::parameterised_node(Node* type, Nodes arguments) {
  const bool varies = std::ranges::any_of(arguments, [](const Node* argument) {
    return argument->kind == Kind::Variable && !argument->variable->scope->is_static;
  });
  arguments.insert(arguments.begin(), type);
  Node* node = native_call<native<parameterise_type>>("(Mu, |)", type->offset, arguments);
  return varies ? node : constant_node(evaluate(node), type->offset);
}

// Binds a variable that is being declared to a container of the captured type.
Node* UnitParser::generic_storage(Node* target, Variable* type) {
  const uint32_t offset = target->offset;
  if (target->variable->is_state) fail_unimplemented(offset, "A state variable of a captured type");
  const Nodes arguments{variable_node(type, offset), constant_node(target->variable->name->str, offset)};
  return binding(target, native_call<native<new_typed_place>>("(Mu, Str)", offset, arguments), offset);
}

// The result of the routine or block whose scope is `of`.
Node* UnitParser::checked_result(const OpenScope& of, Node* result) {
  if (of.captured_return == nullptr || result == nullptr) return result;
  const uint32_t offset = result->offset;
  return native_call<native<check_return>>("(Mu, Mu)", offset, {variable_node(of.captured_return, offset), result});
}

void UnitParser::set_return_type(OpenScope& open, const TypeRef& type) {
  if (open.block->signature == nullptr) open.block->signature = new Signature;
  open.block->signature->returns = type.type;
  open.captured_return = type.captured;
}

// The test of a parameter whose type is captured.
void UnitParser::add_generic_condition(Parameter& parameter, ast::Param& param, const TypeRef& type, uint32_t offset) {
  Node* wanted = variable_node(type.captured, offset);
  if (parameter.sigil == '&') known_type(type, offset, "the return type of a parameter");
  if (is_one_of(parameter.sigil, "@%")) {
    const CoreType role = parameter.sigil == '@' ? CoreType::Positional : CoreType::Associative;
    wanted = parameterised_node(constant_node(type_object(role), offset), {wanted});
    parameter.declared_type = nullptr;
  }
  add_condition(parameter, param, wanted, mark());
  parameter.constraint_text = "where " + type.captured->name->text;
  if (!parameter.is_optional) return;
  Node* is_passed = method_node("defined", offset, {variable_node(param.variable, offset)});
  param.condition = make_node(Kind::Or, offset, {core_call("prefix:<!>", offset, {is_passed}), param.condition});
}

}  // namespace katachi::frontend
