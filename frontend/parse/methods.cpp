// What makes a routine a method: its invocant, and its place in a class or a role.
#include <algorithm>

#include "frontend/parse/unit_parser.h"
#include "runtime/dispatch/multi.h"
#include "runtime/object/methods.h"

namespace katachi::frontend {

void UnitParser::open_method(OpenScope& open) {
  open.is_method = open.allows_invocant = true;
  open.block->signature = new Signature;
  declare("self"_sym, Binding::ReadOnly);
}

void UnitParser::complete_invocant(Node* body, bool is_installed) {
  auto& parameters = body->signature->parameters;
  if (parameters.empty() || !parameters[0].is_invocant) {
    parameters.insert(parameters.begin(), {.is_invocant = true});
    body->params.insert(body->params.begin(), {.variable = scope()->by_name.at("self"_sym)});
    for (UnfinishedParameter& later : unfinished_parameters_[body->signature]) ++later.index;
  }
  if (parameters[0].declared_type == nullptr) {
    const bool is_in_class = is_installed && package_->type->kind != TypeKind::Role;
    parameters[0].declared_type = is_in_class ? package_->type : core_type(CoreType::Mu);
  }
  body->signature->ignores_extra_named = std::ranges::none_of(parameters, [](const Parameter& parameter) {
    return parameter.kind == ParameterKind::SlurpyNamed || parameter.kind == ParameterKind::Capture;
  });
}

Node* UnitParser::install_method(Function* function, Multiness multiness, bool is_private) {
  Type* type = package_->type;
  Symbol* name = function->info->name;
  const uint32_t offset = function->info->source_begin;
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
