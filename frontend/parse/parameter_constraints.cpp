// What a parameter asks of its argument beyond a type, and what introspection is told of that.
#include <algorithm>

#include "frontend/analysis.h"
#include "frontend/parse/unit_parser.h"
#include "runtime/core/any/coerce.h"

namespace katachi::frontend {

// `where` clauses and a sub-signature.
void UnitParser::parse_constraints(ParsedParameter& parsed) {
  for (;; skip_space()) {
    if (accept_word("where")) {
      skip_space();
      const Mark since = mark();
      Node* pattern = parse_expression(precedence::kAssignment);
      Node* test = add_condition(parsed, pattern, since);
      Function* code = ungrouped(pattern)->kind == Kind::Closure ? ungrouped(pattern)->function : nullptr;
      if (code == nullptr) {
        Node* block = test->kind == Kind::Given ? test->kids[1] : topic_block(mark(), mark(), pattern->offset);
        if (block->kids.empty())
          block->kids = {match_test(variable_node(block->params[0].variable, pattern->offset), pattern, mark())};
        code = make_function(block, CoreType::Block);
      }
      parsed.notes.constraints.emplace_back([code] { return static_code(*code); });
      if (parsed.parameter.constraint_text.empty()) parsed.parameter.constraint_text = "where { ... }";
    } else if ((is_one_of(peek(), "([") || at(":(")) && parsed.parameter.sub_signature == nullptr) {
      accept(":");
      parse_sub_signature(parsed);
    } else {
      return;
    }
  }
}

void UnitParser::parse_sub_signature(ParsedParameter& parsed) {
  Parameter& parameter = parsed.parameter;
  const bool is_square = text_[pos_++] == '[';
  if (is_square && parameter.name == nullptr && parameter.kind == ParameterKind::Positional) parameter.sigil = '@';
  Node inner{};
  parse_signature(&inner);
  expect_closer(is_square ? "]" : ")", "sub-signature");
  finish_signature(inner.signature, open_->topic == Topic::Own && open_->block->kids.empty() && open_->outer != nullptr
                                        ? CoreType::Any
                                        : CoreType::Mu);
  parameter.sub_signature = inner.signature;
  parameter.has_constraint = true;
  parsed.param.unpacked = std::move(inner.params);
}

// &code:(Int --> Str), at the colon.
void UnitParser::parse_callable_constraint(ParsedParameter& parsed) {
  const uint32_t offset = pos_;
  Node* wanted = parse_signature_literal();
  parsed.notes.callable_signature = wanted->kids[0]->function->info->signature;
  add_test(parsed,
           method_node("ACCEPTS", offset, {wanted, method_node("signature", offset, {argument_of(parsed, offset)})}),
           true);
}

// @array[3; *], at the bracket.
void UnitParser::parse_shape_constraint(ParsedParameter& parsed) {
  const uint32_t offset = pos_++;
  Node* shape = parse_semilist("]", "shape");
  Node* wanted = make_node(Kind::List, offset, items_of(shape));
  add_test(parsed, core_call("HAS_SHAPE", offset, {argument_of(parsed, offset), wanted}), false);
}

Node* UnitParser::argument_of(ParsedParameter& parsed, uint32_t offset) {
  Variable*& variable = parsed.param.variable;
  if (variable == nullptr)
    variable = hidden_variable(scope(), Binding::ReadOnly, intern(std::string(1, parsed.parameter.sigil)));
  return variable_node(variable, offset);
}

void UnitParser::add_test(ParsedParameter& parsed, Node* test, bool spares_undefined) {
  const uint32_t offset = test->offset;
  if (spares_undefined) {
    Node* is_passed = method_node("DEFINITE", offset, {argument_of(parsed, offset)});
    test = make_node(Kind::Or, offset, {core_call("prefix:<!>", offset, {is_passed}), test});
  }
  Node*& condition = parsed.param.condition;
  condition = condition ? make_node(Kind::And, offset, {condition, test}) : test;
  parsed.parameter.has_constraint = true;
}

Node* UnitParser::add_condition(ParsedParameter& parsed, Node* pattern, Mark since) {
  Node* test = match_test(argument_of(parsed, pattern->offset), pattern, since);
  add_test(parsed, test, false);
  return test;
}

void UnitParser::parse_default(ParsedParameter& parsed, uint32_t offset) {
  Parameter& parameter = parsed.parameter;
  const Value name = parameter.name ? parameter.name->str : ""_sym->str;
  if (parameter.kind > ParameterKind::Named)
    fail(offset, "X::Parameter::Default", {{"how", "slurpy"_sym->str}, {"parameter", name}});
  if (parsed.is_marked_required)
    fail(offset, "X::Parameter::Default", {{"how", "required"_sym->str}, {"parameter", name}});
  if (parameter.passing == Passing::Rw)
    fail(offset, "X::Trait::Invalid",
         {{"type", "is"_sym->str},
          {"subtype", "rw"_sym->str},
          {"declaring", make_str("optional parameter")},
          {"name", name}});
  skip_space();
  Node* value = parsed.param.default_value = parse_expression(precedence::kComma);
  parameter.is_optional = true;
  const bool is_constant = value->kind == Kind::Constant;
  Type* type = parameter.sigil == '$' ? parameter.declared_type : nullptr;
  if (is_constant && type != nullptr && type->kind == TypeKind::Class && !is_nil(value->value) &&
      !is_a(value->value, CoreType::Junction) && !is_subtype(type_of(value->value), type)) {
    fail(offset, "X::Parameter::Default::TypeCheck", {{"got", value->value}, {"expected", type->object}});
  }
  const bool is_plain = is_constant && (is_type_object(value->value) || is_a(value->value, CoreType::Cool)) &&
                        !is_a(value->value, CoreType::List);
  parsed.notes.default_text = [is_plain, value] { return is_plain ? to_utf8(to_raku(value->value)) : "Code.new"; };
  parsed.notes.default_code = [code = thunk(value)] { return static_code(*code); };
  if (at_word("is") || at_word("where")) {
    fail(
        pos_, "X::Parameter::AfterDefault",
        {{"type", make_str(at_word("is") ? "trait" : "post constraint")}, {"modifier", make_str(identifier_at(pos_))}});
  }
}

// The parameters have their addresses for good once this is called.
void UnitParser::finish_signature(Signature* signature, CoreType untyped) {
  signature->finish(untyped);
  auto pending = unfinished_parameters_.extract(signature);
  if (pending.empty()) return;
  for (auto& [index, notes, traits] : pending.mapped()) {
    const Parameter* parameter = &signature->parameters[index];
    notes_of(parameter) = std::move(notes);
    if (notes_of(parameter).documentation)
      documented(notes_of(parameter).documentation, [parameter] { return meta_object_of(parameter); });
    for (const Trait& trait : traits) apply_user_trait(trait, meta_object_of(parameter), "parameter");
  }
}

}  // namespace katachi::frontend
