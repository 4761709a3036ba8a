// Subs and methods.
#include <algorithm>
#include <cmath>

#include "frontend/analysis.h"
#include "frontend/parse/unit_parser.h"
#include "runtime/core/any/coerce.h"
#include "runtime/dispatch/core_tables.h"
#include "runtime/dispatch/multi.h"
#include "runtime/meta/routine_notes.h"
#include "runtime/object/methods.h"

namespace katachi::frontend {
namespace {

bool is_stub(const Function* function) {
  const Nodes& statements = function->body->kids;
  return statements.size() == 1 && statements[0]->name == "..."_sym;
}

bool only_dispatches(const Function* proto) {
  const Nodes& statements = proto->body->kids;
  return statements.size() == 1 && (statements[0]->kind == Kind::ProtoDispatch || is_whatever(statements[0]));
}

// These tell an optimiser or a backtrace something; neither changes a result.
bool is_advisory(std::string_view trait) { return trait == "pure" || trait == "hidden-from-backtrace"; }

}  // namespace

std::optional<CoreType> routine_type(std::string_view keyword) {
  if (keyword == "sub") return CoreType::Sub;
  if (keyword == "method") return CoreType::Method;
  if (keyword == "submethod") return CoreType::Submethod;
  if (keyword == "token" || keyword == "rule" || keyword == "regex") return CoreType::Regex;
  return std::nullopt;
}

// After the keyword.
Node* UnitParser::parse_routine(Declarator declarator, Multiness multiness, std::string_view keyword, TypeRef returns) {
  const CoreType type = routine_type(keyword).value_or(CoreType::Sub);
  skip_space();
  const uint32_t offset = pos_;
  const bool is_method = type != CoreType::Sub;
  const bool is_private = is_method && accept("!");
  if (is_method && peek() == '^') fail_unimplemented(offset, "Declaring a meta-method");
  std::string name = read_routine_name();
  const std::string extensions = name.empty() ? "" : parse_name_extensions();
  name += extensions;
  // The candidates of a proto regex are methods of their own, which its body finds by name.
  if (type == CoreType::Regex && (multiness == Multiness::Proto || !extensions.empty())) multiness = Multiness::Only;
  if (name.empty() && multiness != Multiness::Only) fail(offset, "X::Anon::Multi");
  const bool is_named = !name.empty() && declarator != Declarator::Anon;
  const bool is_installed = is_named && is_method && (declarator == Declarator::None || declarator == Declarator::Has);
  if (is_installed && package_ == nullptr)
    fail_with(offset, fmt::format("Method '{}' is declared outside a class", name));
  if (is_private && multiness != Multiness::Only) fail_with(offset, "Private multi-methods are not supported");
  Variable* sub = is_named && !is_installed ? declare_sub(intern("&" + name), multiness, offset) : nullptr;

  OpenScope open(*this, Topic::Own);
  Node* body = open.block;
  body->offset = offset;
  open.sub = sub;
  if (is_method) open_method(open);
  skip_space();
  Node* return_value = nullptr;
  if (accept("(")) {
    return_value = parse_signature(body);
    expect_closer(")", "signature");
  } else {
    open.takes_placeholders = !is_method;
  }
  const std::vector<Trait> traits = parse_traits();
  for (const Trait& trait : traits) {
    if (trait.verb == "returns" || trait.verb == "of") returns = trait.type;
    apply_operator_trait(trait, sub);
  }
  if (returns.type != nullptr) set_return_type(open, returns);
  const bool was_in_proto = std::exchange(is_in_proto_, multiness == Multiness::Proto);
  if (type == CoreType::Regex) {
    parse_regex_body(body, keyword, name);
  } else if (declarator == Declarator::Unit && accept(";")) {
    parse_statements(body);
  } else {
    parse_braces(body);
  }
  is_in_proto_ = was_in_proto;
  add_placeholder_parameters(open);
  if (is_method) complete_invocant(body, is_installed);
  open.close();
  body->scope = open.scope;

  Function* function = make_function(body, type, intern(name));
  function->return_value = return_value;
  function->info->is_multi = multiness == Multiness::Multi;

  const std::vector<Trait> user_traits = apply_routine_traits(traits, function, sub);
  Node* result = is_installed ? install_method(function, multiness, is_private) : nullptr;
  if (sub != nullptr) {
    define_sub(sub, function, multiness);
    if (exported_.contains(sub) && !scope()->is_static && multiness != Multiness::Proto) install_code(function);
    if (declarator == Declarator::Our) {
      install(current_package(), sub->name, sub->proto ? Value(sub->proto) : install_code(function));
    }
    result = variable_node(sub, offset);
  }
  for (const Trait& trait : user_traits) apply_user_trait(trait, static_code(*function), is_method ? "method" : "sub");
  return result ? result : closure_node(function);
}

// Before its signature, so that it can call itself.
Variable* UnitParser::declare_sub(Symbol* name, Multiness multiness, uint32_t offset) {
  Variable* visible = find_lexical(name);
  if (visible != nullptr && visible->scope == scope()) {
    const bool extends = multiness == Multiness::Multi && visible->proto != nullptr;
    const bool defines_stub = multiness == Multiness::Only && visible->routine != nullptr && is_stub(visible->routine);
    if (extends || defines_stub) return visible;
    fail(offset, "X::Redeclaration", {{"symbol", make_str(name->text.substr(1))}, {"what", "routine"_sym->str}});
  }
  Variable* sub = scope()->by_name[name] = hidden_variable(scope(), Binding::ReadOnly, name);
  if (multiness != Multiness::Only) {
    Code* inherited = nullptr;
    if (multiness == Multiness::Multi && visible != nullptr && visible->proto != nullptr) {
      sub->outer_multi = visible;
      inherited = visible->proto;
    } else if (multiness == Multiness::Multi && visible != nullptr) {
      inherited = proto_of(visible);
    } else if (multiness == Multiness::Multi && visible == nullptr && !file_.is_core) {
      inherited = try_as<Code>(find_core_symbol(name).value_or(nil()));
    }
    sub->proto = heap::pin(make_proto(intern(name->text.substr(1)), CoreType::Sub, inherited));
  }
  register_operator(sub);
  claim_earlier_uses(sub);
  return sub;
}

void UnitParser::define_sub(Variable* sub, Function* function, Multiness multiness) {
  if (multiness == Multiness::Only) {
    sub->routine = function;
  } else if (multiness == Multiness::Multi) {
    sub->candidates.push_back(function);
    add_candidate(sub->proto, static_code(*function));
  } else {
    define_proto(sub->proto, function);
  }
}

void UnitParser::define_proto(Code* proto, Function* function) {
  proto->info->signature = function->info->signature;
  if (!only_dispatches(function)) proto->info->dispatcher->body = install_code(function).as<Code>();
}

void UnitParser::open_method(OpenScope& open) {
  open.is_method = true;
  open.block->signature = new Signature;
  declare("self"_sym, Binding::ReadOnly);
}

void UnitParser::complete_invocant(Node* body, bool is_installed) {
  auto& parameters = body->signature->parameters;
  if (parameters.empty() || !parameters[0].is_invocant) {
    parameters.insert(parameters.begin(), {.is_invocant = true});
    body->params.insert(body->params.begin(), {.variable = scope()->by_name.at("self"_sym)});
  }
  if (parameters[0].declared_type == nullptr) {
    const bool is_in_class = is_installed && package_->type->kind != TypeKind::Role;
    parameters[0].declared_type = is_in_class ? package_->type : core_type(CoreType::Mu);
  }
  body->signature->ignores_extra_named = std::ranges::none_of(parameters, [](const Parameter& parameter) {
    return parameter.kind == ParameterKind::SlurpyNamed || parameter.kind == ParameterKind::Capture;
  });
}

// Precedence and associativity, which hold in the operator's own body.
void UnitParser::apply_operator_trait(const Trait& trait, Variable* sub) {
  const bool is_relative = trait.name == "equiv" || trait.name == "tighter" || trait.name == "looser";
  if (!is_relative && trait.name != "assoc") return;
  OperatorRow* own = editable_syntax_of(sub);
  if (own == nullptr || trait.argument == nullptr)
    fail_with(trait.offset, fmt::format("'is {}' is for operators, and takes an argument", trait.name));
  const Node* argument = ungrouped(trait.argument);
  const Value value = argument->kind == Kind::Constant ? argument->value : nil();
  if (!is_relative) {
    static constexpr std::string_view kNames[] = {"left", "right", "non", "chain", "list"};
    const auto* found = std::ranges::find(kNames, to_utf8(to_str(evaluate(trait.argument))));
    if (found == std::end(kNames)) fail_with(trait.offset, "An associativity is left, right, non, chain or list");
    own->associativity = static_cast<Associativity>(found - kNames);
    return;
  }
  const Symbol* name = argument->variable    ? argument->variable->name
                       : try_as<Code>(value) ? intern("&" + value.as<Code>()->info->name->text)
                       : try_as<Str>(value)  ? intern("&infix:<" + to_utf8(value.as<Str>()) + ">")
                                             : ""_sym;
  const OperatorRow* other = syntax_of(find_lexical(name), name);
  if (other == nullptr) fail_with(trait.offset, fmt::format("The argument of 'is {}' must be an operator", trait.name));
  // Each step from a core level is smaller than the one before, so that it never reaches a neighbour.
  Precedence step = 0.25;
  for (Precedence scaled = other->precedence; scaled != std::floor(scaled); scaled *= 4) step /= 4;
  own->precedence = other->precedence + (trait.name == "tighter" ? step : trait.name == "looser" ? -step : 0);
  if (trait.name == "equiv") own->associativity = other->associativity;
}

// Returns those that are not built in.
std::vector<Trait> UnitParser::apply_routine_traits(const std::vector<Trait>& traits, Function* function,
                                                    Variable* sub) {
  std::vector<Trait> others;
  for (const Trait& trait : traits) {
    const std::string_view name = trait.name;
    if (trait.verb == "returns" || trait.verb == "of") continue;
    if (name == "rw" || name == "raw") {
      function->info->is_rw = true;
    } else if (name == "test-assertion") {
      notes_of(function->info).is_test_assertion = true;
    } else if (name == "hidden-from-USAGE") {
      notes_of(function->info).is_hidden_from_usage = true;
    } else if (name == "implementation-detail") {
      notes_of(function->info).is_implementation_detail = true;
    } else if (name == "default") {
      function->info->is_default = true;
    } else if (name == "export" && sub != nullptr) {
      add_export(sub, trait);
    } else if (name == "export" || name == "nodal" || trait.verb == "handles") {
      fail_unimplemented(trait.offset, fmt::format("The trait '{}' on this routine", name.empty() ? trait.verb : name));
    } else if (!is_advisory(name) && name != "equiv" && name != "tighter" && name != "looser" && name != "assoc") {
      others.push_back(trait);
    }
  }
  return others;
}

Node* UnitParser::install_method(Function* function, Multiness multiness, bool is_private) {
  Type* type = package_->type;
  Symbol* name = function->info->name;
  const uint32_t offset = function->info->source_begin;
  if (type->kind == TypeKind::Package)
    fail_with(offset, fmt::format("A module or package cannot have the method '{}'", name->text));
  if ((function->info->signature->place_mask & ~place_bit(0)) != 0 ||
      function->body->signature->parameters[0].keeps_container()) {
    name->takes_places = true;
  }
  const MemberKind kind = is_private                      ? MemberKind::PrivateMethod
                          : multiness == Multiness::Multi ? MemberKind::MultiMethod
                          : multiness == Multiness::Proto ? MemberKind::Proto
                                                          : MemberKind::Method;
  const auto [earlier, is_first] =
      package_->method_kinds.try_emplace(is_private ? intern("!" + name->text) : name, kind);
  if (!is_first && (kind != MemberKind::MultiMethod || earlier->second == MemberKind::Method)) {
    fail(offset, "X::Method::Duplicate", {{"method", name->str}, {"typename", type->name->str}});
  }
  if (type->kind == TypeKind::Role) {
    if (kind == MemberKind::Proto && only_dispatches(function))
      function->body->kids = {make_node(Kind::ProtoDispatch, offset)};
    return add_role_member({kind, name, nullptr, is_stub(function)}, function);
  }
  Code* code = kind == MemberKind::Proto ? make_proto(name, function->info->type) : install_code(function).as<Code>();
  if (kind == MemberKind::Proto) define_proto(code, function);
  (is_private ? add_private_method : kind == MemberKind::MultiMethod ? add_multi_method : add_method)(type, name, code);
  return constant_node(code, offset);
}

Node* UnitParser::add_role_member(RoleMember member, Function* function) {
  const uint32_t offset = function->info->source_begin;
  if (open_ != package_->body) fail_unimplemented(offset, "A role's member inside a nested block");
  package_->members.push_back(member);
  package_->member_closures.push_back(closure_node(function));
  return constant_node(nil(), offset);
}

}  // namespace katachi::frontend
