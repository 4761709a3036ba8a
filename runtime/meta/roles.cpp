// Roast: S14-roles/basic.t, S14-roles/conflicts.t, S14-roles/parameterized-basic.t
#include "runtime/meta/roles.h"

#include <algorithm>

#include "runtime/core/list/operands.h"
#include "runtime/dispatch/multi.h"
#include "runtime/heap/stack.h"
#include "runtime/meta/notes.h"
#include "runtime/meta/unimplemented.h"
#include "runtime/object/attributes.h"
#include "runtime/object/methods.h"

namespace katachi {
namespace {

using Members = std::vector<ConcreteMember>;

void add_once(std::vector<Type*>& types, Type* type) {
  if (std::ranges::count(types, type) == 0) types.push_back(type);
}

// Every method of a role's own table: it calls the method of the same name on the pun.
Value call_on_pun(Value self, Arguments arguments, Want want, Callee method) {
  ArgumentBuilder builder;
  builder.add(type_of(self)->kind == TypeKind::Role ? pun(type_of(self))->object : self);
  builder.add_all(arguments, 1);
  return call_method(method.code->info->name, builder.finish(), want);
}

bool is_punning(const Code* method) { return method->info->entry == native<call_on_pun>; }

// The attribute is shared, but its default may read the role's arguments. So each class keeps its own as a private
// method that is named after the attribute.
Value initialise_per_class(Value self, Callee initialiser) {
  const auto* attribute = reinterpret_cast<const Attribute*>(initialiser.code->capture(0).get().bits());
  return call(find_slot(self, attribute).owner->private_methods.at(attribute->name), {self});
}

void install_initialiser(Type* type, const ConcreteMember& concrete) {
  Attribute* attribute = concrete.member.attribute;
  if (role_info_of(declaration_of(concrete.role)).body->info->signature->parameters.size() <= 1) {
    attribute->initialiser = concrete.code;
    return;
  }
  add_private_method(type, attribute->name, concrete.code);
  if (!attribute->initialiser.is_hole()) return;
  static CodeInfo* const info = new_native_info({"", "(Mu: |)", native<initialise_per_class>}, CoreType::Method, 1);
  Code* initialiser = heap::pin(make_code(info));
  initialiser->capture(0).set(initialiser, Value::from_bits(reinterpret_cast<uint64_t>(attribute)));
  attribute->initialiser = initialiser;
}

// This follows the attribute's initialiser, if it has one.
void specialise_attribute(Type* type, const ConcreteMember& concrete) {
  Attribute* shared = concrete.member.attribute;
  auto* own = new Attribute(*shared);
  own->is_generic = false;
  own->original = shared;
  own->meta_object = Value::hole();
  own->descriptor = new_descriptor(shared->name, type_of(decont(call(concrete.code, {}))));
  own->descriptor->key_type = shared->descriptor->key_type;
  std::ranges::replace(type->attributes, shared, own);
}

Members instantiate(Type* role, Type* type) {
  Members members;
  Type* declaration = declaration_of(role);
  const RoleInfo& info = role_info_of(declaration);
  if (info.body != nullptr) {
    ArgumentBuilder builder;
    builder.add(type->object);
    if (const Capture* arguments = role_info_of(role).arguments) builder.add_all(arguments->arguments());
    const Arguments arguments = builder.finish();
    const Value made = or_throw(info.body->enter(arguments.values, arguments.shape, kOnTrial));
    if (made == Value::rejected()) throw_typed("X::Role::Parametric::NoSuchCandidate", {{"role", declaration->object}});
    const std::span<const Value> codes = reify_all(to_list(made));
    for (size_t i = 0; i < info.members.size(); ++i) {
      members.push_back({info.members[i], heap::pin(decont(codes[i]).as<Code>()), role});
    }
  }
  // Those that `handles` or the metaobject protocol added.
  for (Code* method : declaration->method_order) {
    if (!is_punning(method)) members.push_back({{MemberKind::Method, method->deferral->method_name}, method, role});
  }
  return members;
}

bool has_accessor(const Type* type, const Symbol* name) {
  return std::ranges::any_of(type->attributes, [name](const Attribute* attribute) {
    return attribute->has_accessor && attribute->short_name() == name;
  });
}

bool is_only(const RoleMember& member) {
  return member.kind == MemberKind::Method || member.kind == MemberKind::PrivateMethod ||
         member.kind == MemberKind::Proto;
}

bool have_same_name(const RoleMember& a, const RoleMember& b) {
  return a.name == b.name && (a.kind == MemberKind::PrivateMethod) == (b.kind == MemberKind::PrivateMethod);
}

bool have_same_signature(const CodeInfo* a, const CodeInfo* b) {
  return std::ranges::equal(a->signature->parameters, b->signature->parameters, [](const auto& x, const auto& y) {
    return x.kind == y.kind && x.definedness == y.definedness && !x.has_constraint && !y.has_constraint &&
           x.names == y.names && (x.is_invocant || (x.nominal == y.nominal && x.refinement == y.refinement));
  });
}

// What `name`, such as the T of R[::T], stands for when the class does the role. Any if no argument says.
Type* captured_type(const Symbol* name, Type* role, Type* type) {
  if (name == "::?CLASS"_sym) return type;
  const Capture* given = role_info_of(role).arguments;
  const size_t count = given != nullptr ? given->shape->positional : 0;
  for (size_t i = 0; i < count; ++i) {
    // The body's first parameter is the class.
    const auto& parameters = role_info_of(declaration_of(role)).body->info->signature->parameters;
    if (i + 1 < parameters.size() && notes_of(&parameters[i + 1]).type_capture == name) {
      return type_of(decont(given->arguments().values[i]));
    }
  }
  return core_type(CoreType::Any);
}

ComposedTypes composed_types(const ConcreteMember& method, Type* type) {
  ComposedTypes types;
  for (const Parameter& parameter : method.code->info->signature->parameters) {
    const Symbol* generic =
        parameter.sigil == '@' || parameter.sigil == '%' ? nullptr : notes_of(&parameter).generic_type;
    Type* invocant = parameter.is_invocant && parameter.nominal == core_type(CoreType::Mu) ? type : nullptr;
    types.push_back(generic != nullptr ? captured_type(generic, method.role, type) : invocant);
  }
  return types;
}

// One composition of roles into a class.
class Composer {
 public:
  explicit Composer(Type* type) : type_(type), own_attributes_(type->attributes) {}

  void apply() {
    Members offered;
    for (Type* role : std::exchange(role_info_of(type_).direct_roles, {})) gather(role, offered);
    for (const ConcreteMember& concrete : offered) {
      if (is_only(concrete.member) && !concrete.member.is_stub) check_for_conflict(concrete, offered);
    }
    // Protos come first, so that candidates join them.
    for (const bool are_protos : {true, false}) {
      for (const ConcreteMember& concrete : offered) {
        if (!concrete.member.is_stub && (concrete.member.kind == MemberKind::Proto) == are_protos) install(concrete);
      }
    }
    for (const ConcreteMember& concrete : offered) {
      if (concrete.member.is_stub) require(concrete);
    }
  }

 private:
  // A role's own members hide those of the roles that it does.
  void gather(Type* role, Members& offered) {
    check_stack_depth();
    if (std::ranges::count(visited_, role) != 0) return;
    visited_.push_back(role);
    Type* declaration = declaration_of(role);
    if (declaration->core != CoreType::None) return;
    if (!declaration->is_composed) {
      throw_typed("X::Role::Parametric::NoSuchCandidate", {{"role", role->object}});
    }
    const Members own = instantiate(role, type_);
    std::ranges::copy(own, std::back_inserter(role_info_of(type_).concrete));
    offered.insert(offered.end(), own.begin(), own.end());
    take_structure(declaration);
    Members inner;
    for (Type* done : role_info_of(declaration).direct_roles) gather(done, inner);
    for (const ConcreteMember& concrete : own) {
      if (concrete.member.kind != MemberKind::Role) continue;
      Type* done = type_of(decont(call(concrete.code, {})));
      if (done->kind != TypeKind::Role) {
        add_parent(type_, done);
        continue;
      }
      add_once(type_->roles, done);
      for (Type* further : done->roles) add_once(type_->roles, further);
      gather(done, inner);
    }
    std::ranges::copy_if(inner, std::back_inserter(offered), [&](const ConcreteMember& candidate) {
      return !is_only(candidate.member) || std::ranges::none_of(own, [&](const ConcreteMember& hider) {
        return !hider.member.is_stub && have_same_name(hider.member, candidate.member);
      });
    });
  }

  void take_structure(const Type* role) {
    for (Type* parent : role->parents) {
      if (std::ranges::count(type_->parents, parent) == 0) add_parent(type_, parent);
    }
    for (Attribute* attribute : role->attributes) {
      const auto same = std::ranges::find(type_->attributes, attribute->name, &Attribute::name);
      if (same != type_->attributes.end() && *same == attribute) continue;
      if (same != type_->attributes.end()) {
        throw_message(
            fmt::format("Attribute '{}' already exists in the class '{}', but a role also wishes to compose it",
                        attribute->name->text, type_->name->text));
      }
      if (type_->is_composed) throw_not_implemented("Adding a role with attributes to a class that has been composed");
      attribute->is_rw |= role->is_rw;
      type_->attributes.push_back(attribute);
    }
  }

  bool class_has(const RoleMember& member) const {
    if (member.kind == MemberKind::PrivateMethod) return type_->private_methods.contains(member.name);
    return type_->methods.contains(member.name) ||
           std::ranges::any_of(own_attributes_, [&](const Attribute* attribute) {
             return attribute->has_accessor && attribute->short_name() == member.name;
           });
  }

  void check_for_conflict(const ConcreteMember& concrete, const Members& offered) const {
    if (class_has(concrete.member)) return;
    List* roles = make_list({});
    for (auto other = offered.rbegin(); other != offered.rend(); ++other) {
      if (is_only(other->member) && !other->member.is_stub && have_same_name(other->member, concrete.member)) {
        append_element(roles, other->role->name->str);
      }
    }
    if (roles->size < 2) return;
    const bool is_private = concrete.member.kind == MemberKind::PrivateMethod;
    throw_typed(is_private ? "X::Role::Unresolved::Private" : "X::Role::Unresolved::Method",
                {{"method", concrete.member.name->str}, {"target", type_->object}, {"roles", roles}});
  }

  void install(const ConcreteMember& concrete) {
    const RoleMember& member = concrete.member;
    if (member.kind == MemberKind::Role) return;
    if (member.kind == MemberKind::Initialiser) return install_initialiser(type_, concrete);
    if (member.kind == MemberKind::AttributeType) return specialise_attribute(type_, concrete);
    if (member.kind == MemberKind::MultiMethod) return install_candidate(concrete);
    if (class_has(member)) return;
    if (member.kind == MemberKind::PrivateMethod) return add_private_method(type_, member.name, concrete.code);
    if (member.kind == MemberKind::Method) return add_method(type_, member.name, concrete.code);
    Code* proto = make_proto(member.name, CoreType::Method);
    if (concrete.code->info->dispatcher == nullptr) proto->info->dispatcher->body = concrete.code;
    add_method(type_, member.name, proto);
  }

  void install_candidate(const ConcreteMember& concrete) {
    Symbol* name = concrete.member.name;
    if (const auto own = type_->methods.find(name); own != type_->methods.end()) {
      if (own->second->info->dispatcher == nullptr) return;
      for (const Value value : candidates_of(own->second)) {
        const Code* candidate = value.as<Code>();
        const bool is_own = candidate->deferral && candidate->deferral->proto.get() == own->second &&
                            std::ranges::count(role_info_of(type_).concrete, candidate, &ConcreteMember::code) == 0;
        if (is_own && have_same_signature(candidate->info, concrete.code->info)) return;
      }
    }
    for (const ConcreteMember& other : installed_candidates_) {
      if (other.member.name != name || is_subtype(other.role, concrete.role) ||
          declaration_of(other.role) == declaration_of(concrete.role) ||
          !have_same_signature(other.code->info, concrete.code->info))
        continue;
      throw_typed("X::Role::Unresolved::Multi",
                  {{"method", name->str},
                   {"target", type_->object},
                   {"roles", make_list(std::array<Value, 2>{other.role->name->str, concrete.role->name->str})}});
    }
    installed_candidates_.push_back(concrete);
    add_multi_method(type_, name, concrete.code);
    mark_last_candidate_composed(own_method(type_, name), composed_types(concrete, type_));
  }

  void require(const ConcreteMember& stub) const {
    Symbol* name = stub.member.name;
    const auto inherits = [name](Type* parent) { return find_method(parent, name) != nullptr; };
    if (class_has(stub.member) || has_accessor(type_, name) || std::ranges::any_of(type_->parents, inherits) ||
        inherits(core_type(CoreType::Any))) {
      return;
    }
    // A pun may leave a stub unimplemented until it is called.
    if (role_info_of(stub.role).pun == type_) return add_method(type_, name, stub.code);
    const std::string complaint =
        fmt::format("Method '{}' must be implemented by {} because it is required by roles: {}.", name->text,
                    type_->name->text, stub.role->name->text);
    throw_typed("X::Comp::AdHoc", {{"payload", make_str(complaint)}});
  }

  Type* type_;
  std::vector<Attribute*> own_attributes_;
  std::vector<Type*> visited_;
  Members installed_candidates_;
};

}  // namespace

RoleInfo& role_info_of(Type* type) { return *(type->role_info ? type->role_info : type->role_info = new RoleInfo); }

void add_punning_methods(Type* role) {
  const auto add = [role](const Symbol* name) {
    if (role->methods.contains(name)) return;
    CodeInfo* info = new_native_info({name->text.c_str(), "(Mu: |)", native<call_on_pun>}, CoreType::Method);
    add_method(role, info->name, make_code(info));
  };
  add("new"_sym);
  for (Type* done : role->roles) {
    if (done->core != CoreType::None) continue;
    for (const Code* method : done->method_order) add(method->deferral->method_name);
  }
  for (const RoleMember& member : role_info_of(role).members) {
    if (member.attribute == nullptr && member.kind != MemberKind::PrivateMethod && member.kind != MemberKind::Role)
      add(member.name);
  }
  for (const Attribute* attribute : role->attributes) {
    if (attribute->has_accessor) add(attribute->short_name());
  }
}

Type* declaration_of(Type* role) {
  if (role->role_info != nullptr && role->role_info->variant != nullptr) return role->role_info->variant;
  return role->base ? role->base : role;
}

void add_role(Type* type, Type* role) {
  refuse_if_unimplemented(role);
  if (role->kind != TypeKind::Role) {
    throw_typed("X::Composition::NotComposable", {{"target-name", type->name->str}, {"composer", role->object}});
  }
  add_once(role_info_of(type).declared_roles, role);
  if (role->base == nullptr) role = select_variant(role, {nullptr, call_shape(0)});
  add_once(role_info_of(type).direct_roles, role);
  add_once(type->roles, role);
  for (Type* done : role->roles) add_once(type->roles, done);
}

void apply_roles(Type* type) { Composer(type).apply(); }

void define_role(Type* role, Code* body, std::vector<RoleMember> members) {
  RoleInfo& info = role_info_of(role);
  info.body = heap::pin(body);
  info.members = std::move(members);
  role->is_composed = true;
  add_punning_methods(role);
  if (info.group == nullptr) return;
  for (const Code* method : role->method_order) {
    if (!info.group->methods.contains(method->info->name))
      add_method(info.group, method->info->name, make_code(method->info));
  }
}

Type* pun(Type* role) {
  RoleInfo& info = role_info_of(role);
  if (info.pun != nullptr) return info.pun;
  info.pun = new_type(role->name, TypeKind::Class);
  add_role(info.pun, role);
  const Value outcome = or_marker([&] {
    compose(info.pun);
    return nil();
  });
  if (outcome.is_unwinding()) info.pun = nullptr;
  or_throw(outcome);
  return info.pun;
}

Code* find_role_method(Type* type, Type* role, Symbol* name) {
  if (role->core != CoreType::None) return own_method(role, name);
  for (const bool is_direct : {true, false}) {
    for (const Type* ancestor : type->mro) {
      if (ancestor->role_info == nullptr) continue;
      for (const ConcreteMember& concrete : ancestor->role_info->concrete) {
        if (concrete.member.kind != MemberKind::Method || concrete.member.name != name) continue;
        if (is_direct ? concrete.role == role || concrete.role->base == role : is_subtype(role, concrete.role)) {
          return concrete.code;
        }
      }
    }
  }
  return nullptr;
}

}  // namespace katachi
