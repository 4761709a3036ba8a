// Constants and sigilless variables.
#include "frontend/parse/unit_parser.h"
#include "runtime/dispatch/call.h"

namespace katachi::frontend {

// The initialiser of something that cannot be assigned to again; or null.
Node* UnitParser::parse_fixed_value(TypeRef type) {
  const uint32_t offset = pos_;
  const bool calls_method = accept(".=");
  if (!calls_method && !accept("=") && !accept(":=")) return nullptr;
  skip_space();
  if (!calls_method) return parse_expression(precedence::kListPrefix);
  Node* call =
      parse_method_call(constant_node(type.type ? nominal_type(type.type)->object : type_object(CoreType::Mu), offset));
  for (skip_space(); at_adverb(); skip_space()) add_adverb(call);
  return call;
}

Node* UnitParser::parse_sigilless_declaration(TypeRef type) {
  const uint32_t offset = ++pos_;
  const std::string name = read_routine_name();
  if (name.empty()) fail_malformed("declaration");
  Variable* variable = declare(intern(name), Binding::Raw);
  if (name.starts_with("term:<")) register_term(variable);
  skip_space();
  Node* value = parse_fixed_value(type);
  if (value == nullptr) fail(offset, "X::Syntax::Term::MissingInitializer");
  if (type.type == nullptr) return initial_bind_node(variable, value);
  Node* node = make_node(Kind::BindSignature, offset, {make_node(Kind::CaptureLiteral, offset, {value})});
  add_raw_parameter(node, variable).declared_type = known_type(type, offset, "a variable's type");
  node->signature->finish(CoreType::Mu);
  return make_node(Kind::Block, offset, {node, variable_node(variable, offset)});
}

Node* UnitParser::parse_constant(Declarator declarator, TypeRef type) {
  skip_space();
  const uint32_t offset = pos_;
  refuse_our_in_role(declarator, "constant");
  accept("\\");
  const char sigil = peek();
  if (type.type != nullptr && is_one_of(sigil, "@%")) fail(offset, "X::ParametricConstant");
  std::string name = is_one_of(sigil, "$@%&") ? read_variable_name(true).symbol()->text : read_routine_name();
  if (name.empty()) fail_missing("name of the constant");
  const std::vector<Trait> traits = parse_traits();
  Node* initialiser = parse_fixed_value(type);
  if (initialiser == nullptr) fail_missing("initializer on constant declaration");
  Value value = evaluate(initialiser);
  if (sigil == '@' && !is_a(value, CoreType::Positional)) value = decont(call_method("cache"_sym, {value}));
  if (sigil == '%' && !is_a(value, CoreType::Associative))
    value = decont(call_method("Map"_sym, {is_a(value, CoreType::List) ? call_method("flat"_sym, {value}) : value}));
  if (type.type != nullptr && !is_one_of(sigil, "@%") && !type_accepts(type.type, value)) {
    fail(offset, "X::Comp::TypeCheck",
         {{"operation", make_str("constant declaration of " + name)}, {"expected", type.type->object}, {"got", value}});
  }
  Variable* variable = publish(name, value, declarator, offset);
  if (variable != nullptr && name.starts_with("term:<")) register_term(variable);
  for (const Trait& trait : traits) {
    if (trait.name != "export") fail_unimplemented(trait.offset, "This trait on a constant");
    add_export(variable, trait);
  }
  return constant_node(value, offset);
}

}  // namespace katachi::frontend
