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
  return new_place(symbol->text[0], descriptor);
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

Value new_place(char sigil, Descriptor* descriptor) {
  if (sigil == '@') return make_array(descriptor);
  return sigil == '%' ? Value(make_hash(descriptor)) : Value(make_scalar(descriptor, descriptor->default_value));
}

// A Constant, unless an argument is a variable.
Node* UnitParser::parameterised_node(Node* type, Nodes arguments, bool is_declaration) {
  // A declaration takes what a variable holds at compile time, unless it is a parameter of a role or a routine.
  const auto varies = [&](auto& recurse, const Node* node) -> bool {
    if (node == nullptr) return false;
    if (const Variable* variable = node->kind == Kind::Variable ? node->variable : nullptr) {
      return !is_declaration || type_captures_.contains(variable) ||
             (package_ != nullptr && package_->type->kind == TypeKind::Role &&
              variable->scope == package_->body->scope);
    }
    return std::ranges::any_of(node->kids, [&](const Node* kid) { return recurse(recurse, kid); });
  };
  arguments.insert(arguments.begin(), type);
  Node* node = native_call<native<parameterise_type>>("(Mu, |)", type->offset, arguments);
  return varies(varies, node) ? node : constant_node(evaluate(node), type->offset);
}

// At the bracket.
Node* UnitParser::parse_parameterisation(Node* type, bool is_declaration) {
  ++pos_;
  return parameterised_node(type, as_arguments(parse_semilist("]", "type parameters")), is_declaration);
}

// Binds a variable that is being declared to a container of the captured type.
Node* UnitParser::generic_storage(Node* target, Node* type) {
  const uint32_t offset = target->offset;
  if (target->variable->is_state) fail_unimplemented(offset, "A state variable of a captured type");
  const Nodes arguments{type, constant_node(target->variable->name->str, offset)};
  return binding(target, native_call<native<new_typed_place>>("(Mu, Str)", offset, arguments), offset);
}

// The result of the routine or block whose scope is `of`.
Node* UnitParser::checked_result(const OpenScope& of, Node* result) {
  if (of.captured_return == nullptr || result == nullptr) return result;
  const uint32_t offset = result->offset;
  return native_call<native<check_return>>("(Mu, Mu)", offset, {of.captured_return, result});
}

void UnitParser::set_return_type(OpenScope& open, const TypeRef& type) {
  if (open.block->signature == nullptr) open.block->signature = new Signature;
  open.block->signature->returns = type.type;
  open.captured_return = type.captured;
}

// The test of a parameter whose type is captured.
void UnitParser::add_generic_condition(ParsedParameter& parsed, const TypeRef& type, uint32_t offset) {
  Parameter& parameter = parsed.parameter;
  Node* wanted = type.captured;
  if (parameter.sigil == '&') known_type(type, offset, "the return type of a parameter");
  if (is_one_of(parameter.sigil, "@%")) {
    const CoreType role = parameter.sigil == '@' ? CoreType::Positional : CoreType::Associative;
    wanted = parameterised_node(constant_node(type_object(role), offset), {wanted}, true);
    parameter.declared_type = nullptr;
  }
  add_test(parsed, match_test(argument_of(parsed, offset), wanted, mark()), parameter.is_optional);
  // Among candidates, it is as narrow as a parameter with no type and a constraint.
  if (open_->sub != nullptr && open_->sub->proto != nullptr && parameter.declared_type == core_type(CoreType::Mu))
    parameter.declared_type = nullptr;
  parsed.notes.generic_type = intern(type.text);
}

}  // namespace katachi::frontend
