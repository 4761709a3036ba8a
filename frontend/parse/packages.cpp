// Classes, roles, grammars and modules.
#include <algorithm>

#include "frontend/parse/standard_names.h"
#include "frontend/parse/unit_parser.h"
#include "runtime/core/any/coerce.h"
#include "runtime/dispatch/call.h"
#include "runtime/meta/packages.h"

namespace katachi::frontend {
namespace {

std::string_view last_part(std::string_view name) {
  const size_t split = name.rfind("::");
  return split == std::string_view::npos ? name : name.substr(split + 2);
}

bool is_placeholder_package(Value value) { return is_type_object(value) && type_of(value)->kind == TypeKind::Package; }

}  // namespace

// :ver<1.0>, :auth<name> and their kin, as pairs.
Nodes UnitParser::parse_name_adverbs() {
  Nodes adverbs;
  while (at_adverb()) adverbs.push_back(parse_colon_pair());
  return adverbs;
}

Node* UnitParser::parse_package(Declarator declarator, std::string_view keyword) {
  const TypeKind kind = keyword == "role"                            ? TypeKind::Role
                        : keyword == "class" || keyword == "grammar" ? TypeKind::Class
                                                                     : TypeKind::Package;
  Documentation* comments = claim_documentation();
  skip_space();
  const uint32_t offset = pos_;
  const std::string_view name = accept("::(") ? intern(to_str(evaluate(parse_semilist(")", "indirect name"))))->text
                                : (accept("::") && !is_letter_at(pos_)) || at_word("is") || at_word("does")
                                    ? std::string_view()
                                    : read_long_name();
  if (name == "GLOBAL" && declarator != Declarator::Augment)
    fail(offset, "X::PseudoPackage::InDeclaration",
         {{"pseudo-package", make_str(name)}, {"action", make_str("package name")}});
  if (is_pseudo_package(name))
    fail(offset, "X::PseudoPackage::InDeclaration",
         {{"pseudo-package", make_str(name.substr(0, name.find(':')))}, {"action", make_str("package name")}});
  if (declarator == Declarator::Augment && name.empty())
    fail(offset, "X::Anon::Augment", {{"package-kind", make_str(keyword)}});
  if (!name.empty()) refuse_our_in_role(declarator, keyword);
  if (declarator == Declarator::Augment && at_adverb()) fail(pos_, "X::Syntax::Augment::Adverb");
  const Nodes adverbs = parse_name_adverbs();
  // A stub after the definition says nothing new.
  if (const auto known = !name.empty() && at_stub_body() ? find_constant(name) : std::nullopt;
      known && is_type_object(*known) && type_of(*known)->is_composed &&
      type_of(*known)->name == full_name(name, declarator) && type_of(*known)->core == CoreType::None &&
      declarator != Declarator::My) {
    parse_plain_block();
    return constant_node(*known, offset);
  }
  Type* type = packages_.emplace_back(declare_package(name, declarator, kind, offset));
  TypeNotes& notes = notes_of(type);
  notes.keyword = intern(keyword)->text;
  if (comments != nullptr && declarator != Declarator::Augment)
    documented(notes.documentation = comments, [type] { return type->object; });
  for (const Node* adverb : adverbs) {
    Node* value = adverb->kids[1];
    if (adverb->name == "ver"_sym)
      value = method_node("new", offset, {core_constant("Version", offset), method_node("Str", offset, {value})});
    notes.adverbs[adverb->name] = evaluate(value);
  }

  const bool is_role = kind == TypeKind::Role;
  OpenScope open(*this, is_role ? Topic::Own : Topic::Outer);
  Node* body = open.block;
  open.scope->package = type;
  open.scope->is_static = !is_role && open.outer->scope->is_static;
  OpenPackage package{.type = type, .outer = package_, .body = &open};
  package_ = &package;
  if (is_role) {
    add_raw_parameter(body, declare("$?CLASS"_sym, Binding::Raw));
    skip_space();
    if (accept("[")) {
      parse_signature(body);
      expect_closer("]", "role parameters");
      documentation_ = comments;
    }
  }
  apply_package_traits(type, parse_traits(), name);
  if (keyword == "grammar" && type->parents.empty()) add_parent(type, core_type(CoreType::Grammar));
  parse_package_body(declarator, keyword, body, offset);
  documentation_ = comments;
  set_location(offset);
  const bool is_stub = body->kids.size() == 1 && body->kids[0]->name == "..."_sym;
  // A class may use the attributes that its roles give it.
  if (kind == TypeKind::Class && !is_stub) compose(type);
  resolve_attribute_uses();
  package_ = package.outer;
  open.close();

  Node* result = constant_node(type->object, offset);
  if (is_stub) {
    stubs_.emplace_back(type, offset);
    return result;
  }
  if (is_role) {
    body->kids.push_back(make_node(Kind::List, offset, package.member_closures));
    define_role(type, install_code(make_function(body, CoreType::Block, type->name)).as<Code>(), package.members);
    return result;
  }
  body->kids.push_back(result);
  return body;
}

// A role has no one package to put a name in, since each class has its own copy of it.
void UnitParser::refuse_our_in_role(Declarator declarator, std::string_view declaration) const {
  if ((declarator != Declarator::None && declarator != Declarator::Our) || current_package()->kind != TypeKind::Role)
    return;
  fail(pos_, "X::Declaration::OurScopeInRole", {{"declaration", make_str(declaration)}});
}

bool UnitParser::at_stub_body() {
  skip_space();
  const size_t first = text_.find_first_not_of(" \t\r\n", pos_ + 1);
  return peek() == '{' && first != std::string_view::npos && text_.substr(first).starts_with("...");
}

void UnitParser::parse_package_body(Declarator declarator, std::string_view keyword, Node* body, uint32_t offset) {
  if (!accept(";")) {
    if (declarator == Declarator::Unit && peek() == '{')
      fail_with(offset, fmt::format("Cannot use 'unit' with block form of {}", keyword));
    return parse_braces(body);
  }
  if (open_->outer->outer != nullptr && !has_unit_scoped_)
    fail(offset, "X::UnitScope::Invalid", {{"what", make_str(keyword)}, {"where", make_str("in a subscope")}});
  if (declarator != Declarator::Unit) {
    fail_with(
        offset,
        fmt::format("Semicolon form of '{0}' without 'unit' is illegal. You probably want to use 'unit {0}'", keyword));
  }
  if (std::exchange(has_unit_scoped_, true)) fail(offset, "X::UnitScope::TooLate", {{"what", make_str(keyword)}});
  parse_statements(body);
}

// The type that the declaration defines: a new one, one that was stubbed, or the one that is augmented.
Type* UnitParser::declare_package(std::string_view name, Declarator declarator, TypeKind kind, uint32_t offset) {
  if (declarator == Declarator::Augment) {
    if (!is_pragma_on("MONKEY-TYPING")) fail(offset, "X::Syntax::Augment::WithoutMonkeyTyping");
    const auto existing = find_constant(name);
    if (!existing || !is_type_object(*existing))
      fail(offset, "X::Augment::NoSuchType", {{"package", make_str(name)}, {"package-kind", "class"_sym->str}});
    if (type_of(*existing)->kind == TypeKind::Role)
      fail(offset, "X::Syntax::Augment::Illegal", {{"package", make_str(name)}});
    return type_of(*existing);
  }
  if (name.empty()) return new_type(anonymous_type_name(), kind);
  Symbol* full = full_name(name, declarator);
  if (const auto stub = std::ranges::find(stubs_, full, [](auto& row) { return row.first->name; });
      stub != stubs_.end()) {
    Type* type = stub->first;
    stubs_.erase(stub);
    return type;
  }
  if (kind == TypeKind::Role) {
    const bool is_shared = declarator != Declarator::My || scope()->by_name.contains(intern(name));
    const std::optional<Value> earlier = is_shared ? find_constant(name) : std::nullopt;
    Type* group = earlier && is_type_object(*earlier) ? type_of(*earlier) : nullptr;
    if (group != nullptr && group->kind == kind && group->name == full && group->core == CoreType::None &&
        (scope()->by_name.contains(intern(name)) || find_in_stash(current_package(), intern(name)))) {
      return new_role_variant(group);
    }
  }
  Type* type = new_type(full, kind);
  publish(name, type->object, declarator, offset);
  return type;
}

Symbol* UnitParser::full_name(std::string_view name, Declarator declarator) const {
  if (name.starts_with("GLOBAL::")) return intern(name.substr(name.find(':') + 2));
  const bool is_nested = scope()->package != nullptr && declarator != Declarator::Anon;
  return intern(is_nested ? fmt::format("{}::{}", scope()->package->name->text, name) : std::string(name));
}

// Declares a type or a constant in the scope, and unless it is `my` in the package too.
Variable* UnitParser::publish(std::string_view name, Value value, Declarator declarator, uint32_t offset) {
  if (declarator == Declarator::Anon) return nullptr;
  const bool is_shared = declarator != Declarator::My;
  if (name.starts_with("EXPORTHOW")) fail_unimplemented(offset, "Changing a declarator with EXPORTHOW");
  // Each unit has a package EXPORT of its own.
  if (name == "EXPORT") declarator = Declarator::My;
  if (name.starts_with("EXPORT::") && find_lexical("EXPORT"_sym) == nullptr) {
    OpenScope* unit = open_;
    while (unit->outer != nullptr) unit = unit->outer;
    unit->scope->by_name["EXPORT"_sym] =
        fixed_variable("EXPORT"_sym, new_type("EXPORT"_sym, TypeKind::Package)->object);
  }
  // Even `my` puts a qualified name in its package, if that is there already.
  const std::string_view root = name.substr(0, name.find("::"));
  if (root != name && name.back() != '>' && !file_.is_core && (find_constant(root) || is_standard_type(root)))
    declarator = Declarator::Our;
  const bool is_qualified = last_part(name) != name && name.back() != '>';
  if (declarator != Declarator::My && (!file_.is_core || scope()->package != nullptr || purpose_ == Purpose::Module)) {
    Type* package = current_package();
    if (is_qualified) package = package_for(name.substr(0, name.rfind("::")), package);
    Symbol* key = intern(is_qualified ? last_part(name) : name);
    const std::optional<Value> earlier = find_in_stash(package, key);
    if (earlier && is_type_object(value)) {
      if (is_shared && !is_placeholder_package(*earlier) && type_of(value)->name->text.ends_with(key->text)) {
        fail(offset, "X::Redeclaration", {{"symbol", make_str(name)}});
      }
      // `class A::B` before `class A` has made a package for B to be in.
      if (is_placeholder_package(*earlier)) {
        hash_for_each(stash_of(type_of(*earlier)),
                      [&](Value member, Value place) { hash_bind(stash_of(type_of(value)), member.as<Str>(), place); });
      }
    }
    install(package, key, value);
  }
  return declare_constant(intern(name), value, offset);
}

void UnitParser::apply_package_traits(Type* type, const std::vector<Trait>& traits, std::string_view name) {
  for (const Trait& trait : traits) {
    set_location(trait.offset);
    if ((trait.verb == "does" || trait.verb == "is") && trait.type.captured != nullptr &&
        type->kind == TypeKind::Role) {
      if (trait.type.type->kind == TypeKind::Role) type->roles.push_back(trait.type.type);
      add_role_member({MemberKind::Role, type->name}, thunk(trait.type.captured));
    } else if (trait.verb == "does") {
      if (trait.type.type == type) fail(trait.offset, "X::InvalidType", {{"typename", type->name->str}});
      add_role(type, known_type(trait.type, trait.offset, "a role"));
    } else if (trait.verb == "is" && trait.type.type != nullptr && trait.argument == nullptr) {
      if (!try_user_trait(trait, type->object)) add_parent(type, known_type(trait.type, trait.offset, "a parent"));
    } else if (trait.name == "rw") {
      package_->is_rw = true;
      notes_of(type).is_rw = true;
      for (Attribute* attribute : type->attributes)
        attribute->is_rw = !package_->readonly_attributes.contains(attribute);
    } else if (trait.name == "implementation-detail") {
      continue;
    } else if (trait.name == "export") {
      add_export(find_lexical(intern(name)), trait);
    } else if (trait.name == "repr" && trait.argument != nullptr) {
      const std::string repr = to_utf8(to_str(evaluate(trait.argument)));
      if (repr != "P6opaque") fail_unimplemented(trait.offset, fmt::format("The representation {}", repr));
    } else if (trait.verb == "is" && trait.name != "hidden" && trait.name != "DEPRECATED" &&
               trait.type.type == nullptr) {
      if (try_user_trait(trait, type->object)) continue;
      fail(trait.offset, "X::Inheritance::UnknownParent",
           {{"child", type->name->str}, {"parent", make_str(trait.name)}});
    } else {
      apply_user_trait(trait, type->object, "class");
    }
  }
}

}  // namespace katachi::frontend
