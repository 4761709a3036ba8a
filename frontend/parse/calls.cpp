// Calls of subs by name, and argument lists.
#include <algorithm>

#include "frontend/parse/unit_parser.h"
#include "frontend/walk.h"
#include "runtime/core/list/list.h"
#include "runtime/core/num/number.h"
#include "runtime/dispatch/binder.h"
#include "runtime/dispatch/multi.h"

namespace katachi::frontend {
namespace {

// What an argument is sure to be; Mu if nothing is known of a variable, and null for any other expression.
const Type* static_type(Node* argument) {
  argument = ungrouped(argument);
  if (argument->kind == Kind::Constant)
    return has_core_shape(argument->value, CoreType::Slip) ? nullptr : type_of(argument->value);
  if (argument->kind != Kind::Variable || argument->variable->sigil() != '$') return nullptr;
  const Descriptor* descriptor = argument->variable->descriptor;
  return descriptor && descriptor->type ? nominal_type(descriptor->type) : core_type(CoreType::Mu);
}

bool never_accepts(const Parameter& parameter, Node* argument) {
  const Type* type = static_type(argument);
  if (type->kind != TypeKind::Class || type->core == CoreType::Junction || type->core == CoreType::Seq) return false;
  if (parameter.coerce_to != nullptr || is_subtype(type, parameter.nominal)) return false;
  const bool is_exact = ungrouped(argument)->kind == Kind::Constant;
  return is_exact || (parameter.nominal->kind == TypeKind::Class && !is_subtype(parameter.nominal, type));
}

bool never_binds(const CodeInfo* callee, std::span<Node* const> arguments) {
  const Signature& signature = *callee->signature;
  // A built-in's row stands for several of Rakudo's candidates, so only its arity is sure.
  if (callee->is_built_in())
    return callee->name->text.find(':') == std::string::npos &&
           (arguments.size() < signature.min_positional || arguments.size() > signature.max_positional);
  const auto is_plain = [](const Parameter& parameter) {
    return parameter.is_positional() && !parameter.has_constraint && parameter.refinement == nullptr;
  };
  if (!std::ranges::all_of(signature.parameters, is_plain)) return false;
  if (arguments.size() < signature.min_positional || arguments.size() > signature.max_positional) return true;
  for (size_t i = 0; i < arguments.size(); ++i) {
    if (never_accepts(signature.parameters[i], arguments[i])) return true;
  }
  return false;
}

}  // namespace

// The name has been read. It need not be a sub's, if the first argument turns out to be an invocant.
Node* UnitParser::parse_call(const std::string& name, uint32_t offset) {
  skip_unspace();
  const bool is_parenthesised = peek() == '(';
  ArgumentList list = is_parenthesised ? parse_argument_list() : ArgumentList{parse_arguments()};
  if (!is_parenthesised && list.arguments.empty()) refuse_bare_call(name, offset);
  if (!is_parenthesised && list.arguments.size() == 1 && accept_invocant_colon()) {
    list.has_invocant = true;
    for (Node* argument : parse_list_arguments()) list.arguments.push_back(argument);
  }
  if (list.has_invocant) return curry(method_node(name, offset, list.arguments), 0, 1);
  // With no arguments, it throws the caller's last exception again.
  if (name == "die" && list.arguments.empty() && find_lexical("&die"_sym) == nullptr) {
    list.arguments = {
        make_node(Kind::DefinedOr, offset, {special_variable("$!"_sym, offset), string_node("Died", offset)})};
  }
  Node* call = call_node(routine(intern(fmt::format("&{}", name)), offset), offset, list.arguments);
  named_calls_.push_back(call);
  return with_own_pad(call);
}

bool UnitParser::accept_invocant_colon() {
  return peek() == ':' && (is_space_at(pos_ + 1) || is_one_of(peek(1), ";)") || pos_ + 1 == text_.size()) &&
         accept(":");
}

// At the parenthesis. Semicolons make each part a list of its own.
UnitParser::ArgumentList UnitParser::parse_argument_list() {
  ++pos_;
  const bool was_interpolating = std::exchange(is_interpolating_, false);
  const std::string_view* outer_closer = std::exchange(closer_, nullptr);
  ArgumentList list;
  Nodes parts;
  for (skip_space(); !at_end(); skip_space()) {
    parts.push_back(is_one_of(peek(), ";)]}") ? make_node(Kind::List, pos_) : parse_valued_statement());
    skip_space();
    if (parts.size() == 1 && !list.has_invocant && parts[0]->kind != Kind::List && accept_invocant_colon()) {
      list = {std::exchange(parts, {}), true};
    } else if (!accept(";")) {
      break;
    }
  }
  expect_closer(")", "argument list");
  closer_ = outer_closer;
  is_interpolating_ = was_interpolating;
  for (Node* part : parts) {
    const Nodes arguments =
        parts.size() == 1 ? as_arguments(part) : Nodes{make_node(Kind::List, part->offset, items_of(part))};
    list.arguments.insert(list.arguments.end(), arguments.begin(), arguments.end());
  }
  return list;
}

Nodes UnitParser::parse_parenthesised_arguments() {
  const uint32_t offset = pos_;
  ArgumentList list = parse_argument_list();
  if (list.has_invocant) fail_with(offset, "Invocant colon used in a call that has no method name");
  return std::move(list.arguments);
}

Nodes UnitParser::parse_list_arguments() {
  return at_term() ? as_arguments(parse_expression(precedence::kListPrefix)) : Nodes{};
}

// After the name of a sub.
Nodes UnitParser::parse_arguments() {
  skip_unspace();
  if (peek() == '(') return parse_parenthesised_arguments();
  return is_space_at(pos_) || peek() == '#' ? parse_list_arguments() : Nodes{};
}

// Refuses a call that no run could make succeed, now that every sub is known.
void UnitParser::check_call(const Node* call) {
  const CodeInfo* callee = call->kind == Kind::Call ? known_callee(*call->kids[0]) : nullptr;
  if (callee == nullptr) return;
  const std::span<Node* const> arguments = std::span(call->kids).subspan(1);
  if (!std::ranges::all_of(arguments, static_type)) return;
  const Dispatcher* dispatcher = callee->dispatcher;
  if (dispatcher != nullptr && (dispatcher->body != nullptr || dispatcher->candidates.empty())) return;
  const bool is_proto_guilt =
      dispatcher != nullptr && !callee->signature->parameters.empty() && callee->signature->direct_shape != nullptr &&
      (arguments.size() < callee->signature->min_positional || arguments.size() > callee->signature->max_positional);
  const std::vector<const CodeInfo*> candidates =
      dispatcher && !is_proto_guilt ? dispatcher->candidates : std::vector{callee};
  if (!std::ranges::all_of(candidates, [&](const CodeInfo* candidate) { return never_binds(candidate, arguments); }))
    return;
  List* types = make_list({});
  for (Node* argument : arguments) append_element(types, static_type(argument)->name->str);
  List* signatures = make_list({});
  for (const CodeInfo* candidate : candidates) append_element(signatures, make_str(candidate->signature->text()));
  fail(call->offset, "X::TypeCheck::Argument",
       {{"objname", callee->name->str},
        {"arguments", types},
        {"signature", dispatcher && !is_proto_guilt ? Value(signatures) : signatures->elements[0]},
        {"protoguilt", make_bool(is_proto_guilt)}});
}

}  // namespace katachi::frontend
