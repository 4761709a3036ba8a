// The metaobject protocol of types.
// Roast: S12-introspection/methods.t, S12-introspection/parents.t, S12-meta/primitives.t
#include <algorithm>

#include "runtime/core/hash/hash.h"
#include "runtime/core/list/operands.h"
#include "runtime/meta/meta_objects.h"
#include "runtime/meta/mixins.h"
#include "runtime/meta/notes.h"
#include "runtime/meta/roles.h"
#include "runtime/object/methods.h"

namespace katachi {
namespace {

using How = MetaObject<Type>;

Value object_of(const Type* type) { return type->object; }

bool is_root(const Type* type) {
  return type->core == CoreType::Cool || type->core == CoreType::Any || type->core == CoreType::Mu;
}

// The type and its ancestors, short of Cool, Any and Mu unless `all` is asked for.
std::vector<Type*> ancestry(Type* type, bool local, bool all) {
  if (local) return {type};
  std::vector<Type*> types;
  std::ranges::copy_if(type->mro, std::back_inserter(types), [&](Type* t) { return all || t == type || !is_root(t); });
  return types;
}

Str* name(How* how) { return how->subject->name->str; }
void set_name(How* how, Value /*object*/, Str* text) { how->subject->name = intern(text); }

// Every name in it loses its packages, as in R[A::B].
std::string short_name(How* how) {
  std::string text;
  size_t word = 0;
  for (const char c : how->subject->name->text) {
    text += c;
    if (text.ends_with("::")) text.resize(word);
    if (std::string_view("[{(,").find(c) != kNotFound) word = text.size();
  }
  return text;
}

// Those that a type names itself, or with `transitive` those that they do too.
void append_roles(List* list, Type* owner, bool transitive) {
  const std::vector<Type*>& direct = owner->role_info ? owner->role_info->declared_roles : owner->roles;
  for (Type* role : owner->core == CoreType::None ? std::vector(direct.rbegin(), direct.rend()) : owner->roles) {
    const bool is_inner = owner->core != CoreType::None && std::ranges::any_of(owner->roles, [&](const Type* other) {
                            return std::ranges::count(other->roles, role) != 0;
                          });
    if (!is_inner) append_element(list, role->object);
    if (transitive && !is_inner) append_roles(list, role->core == CoreType::None ? declaration_of(role) : role, true);
  }
}

List* mro(How* how, Value /*object*/, bool with_roles) {
  List* list = make_list({});
  for (Type* ancestor : how->subject->mro) {
    append_element(list, ancestor->object);
    if (with_roles) append_roles(list, ancestor, true);
  }
  return list;
}

List* parent_tree(const Type* type) {
  List* tree = make_array(plain_descriptor());
  for (const Type* parent : type->parents) {
    List* branch = make_array(plain_descriptor());
    array_push(branch, parent->object);
    if (!parent->parents.empty()) array_push(branch, parent_tree(parent));
    if (type->parents.size() == 1) return branch;
    array_push(tree, branch);
  }
  return tree;
}

List* parents(How* how, Value /*object*/, bool local, bool all, bool /*excluding*/, bool tree) {
  if (tree) return parent_tree(how->subject);
  if (local || how->subject->kind == TypeKind::Role) return list_of(how->subject->parents, object_of);
  const std::vector<Type*> types = ancestry(how->subject, false, all);
  return list_of(std::span(types).subspan(1), object_of);
}

List* roles(How* how, Value /*object*/, bool local, std::optional<bool> transitive) {
  List* list = make_list({});
  for (Type* owner : ancestry(how->subject, local, true)) append_roles(list, owner, transitive.value_or(true));
  return list;
}

List* roles_to_compose(How* how) { return list_of(role_info_of(how->subject).direct_roles, object_of); }

List* candidates(How* how) {
  List* list = list_of(role_info_of(how->subject).variants, object_of);
  if (list->size == 0) append_element(list, how->subject->object);
  return list;
}

// A role's own table holds methods that pun it, so its real ones are those of its pun.
Type* holder_of_methods(Type* type) {
  return type->kind == TypeKind::Role && type->core == CoreType::None ? pun(type) : type;
}

List* private_methods(How* how) {
  return list_of(holder_of_methods(how->subject)->private_methods, [](const auto& entry) { return entry.second; });
}

Value private_method(How* how, Value /*object*/, Str* wanted) {
  const MethodMap& table = holder_of_methods(how->subject)->private_methods;
  return table.contains(intern(wanted)) ? Value(table.at(intern(wanted))) : type_object(CoreType::Mu);
}

Value adverb(How* how, Value /*object*/, Callee method) {
  const Symbol* name = method.code->info->name;
  const auto& adverbs = notes_of(how->subject).adverbs;
  if (adverbs.contains(name)) return adverbs.at(name);
  if (name != "ver"_sym) return ""_sym->str;
  return how->subject->core == CoreType::None ? type_object(CoreType::Mu) : make_str("6.c");
}

void set_adverb(How* how, Value /*object*/, Value given, Callee method) {
  notes_of(how->subject).adverbs[intern(method.code->info->name->text.substr(sizeof "set"))] = heap::pin(given);
}

List* methods(How* how, Value /*object*/, bool local, bool all) {
  List* list = make_list({});
  for (Type* owner : ancestry(how->subject, local, all)) {
    for (const Code* method : own_methods(holder_of_methods(owner))) {
      if (!notes_of(method->info).is_implementation_detail) append_element(list, method);
    }
  }
  return list;
}

Hash* table_of(const MethodMap& methods, bool of_submethods) {
  Hash* table = make_hash(plain_descriptor());
  for (const auto& [method_name, method] : methods) {
    if ((method->info->type == CoreType::Submethod) == of_submethods) hash_assign(table, method_name->str, method);
  }
  return table;
}

template <bool kOfSubmethods>
Hash* method_table(How* how) {
  Type* type = holder_of_methods(how->subject);
  Hash* table = make_hash(plain_descriptor());
  // A core class has the methods of its core roles without their being composed into it.
  for (Type* role : type->roles) {
    if (role->core == CoreType::None || kOfSubmethods) continue;
    for (const Code* method : own_methods(role)) hash_assign(table, method->info->name->str, method);
  }
  own_methods(type);
  hash_for_each(table_of(type->methods, kOfSubmethods), [&](Value key, Value method) { hash_put(table, key, method); });
  return table;
}
Hash* private_method_table(How* how) { return table_of(holder_of_methods(how->subject)->private_methods, false); }

List* attributes(How* how, Value /*object*/, bool local) {
  List* list = make_list({});
  for (const Type* owner : ancestry(how->subject, local, true)) {
    for (Attribute* attribute : owner->attributes) append_element(list, meta_object_of(attribute));
  }
  return list;
}

Value attribute_named(How* how, Value /*object*/, Str* wanted) {
  const Type* type = how->subject;
  const auto found = std::ranges::find(type->attributes, intern(wanted), &Attribute::name);
  if (found != type->attributes.end()) return meta_object_of(*found);
  throw_message(fmt::format("No {} attribute in {}", to_utf8(wanted), type->name->text));
}

List* can(How* /*how*/, Value object, Str* wanted) {
  return call(find_method(core_type(CoreType::Mu), "can"_sym), {object, wanted}).as<List>();
}

Value lookup(How* how, Value /*object*/, Str* wanted) {
  const Code* method = find_method(holder_of_methods(how->subject), intern(wanted));
  return method ? Value(method) : type_object(CoreType::Mu);
}

bool declares_method(How* how, Value /*object*/, Str* wanted) { return own_method(how->subject, intern(wanted)); }
bool isa(How* how, Value /*object*/, Value other) { return std::ranges::count(how->subject->mro, type_of(other)) != 0; }
bool does(How* how, Value /*object*/, Value other) { return is_subtype(how->subject, type_of(other)); }
bool is_composed(How* how) { return how->subject->is_composed; }

template <void (*kAdd)(Type*, Symbol*, Code*)>
Code* add_code(How* how, Value /*object*/, Str* method_name, Code* method) {
  kAdd(how->subject, intern(method_name), method);
  // Call sites pass places only to methods that are known to want them.
  if ((method->info->place_mask & ~uint64_t{1}) != 0) intern(method_name)->takes_places = true;
  return method;
}

void add_new_method(Type* type, Symbol* method_name, Code* method) {
  if (type->core == CoreType::None && type->methods.contains(method_name)) {
    throw_typed("X::Method::Duplicate",
                {{"method-type", "method"_sym->str}, {"method", method_name->str}, {"typename", type->name->str}});
  }
  add_method(type, method_name, method);
}

template <void (*kAdd)(Type*, Type*)>
void add_type(How* how, Value /*object*/, Value other) {
  kAdd(how->subject, type_of(other));
}

void add_meta_attribute(How* how, Value /*object*/, MetaObject<Attribute>* attribute) {
  add_attribute(how->subject, attribute->subject);
}

Value compose_type(How* how) {
  compose(how->subject);
  return how->subject->object;
}

Value mixin(How* /*how*/, Value object, List* added) {
  std::vector<Type*> types;
  for (const Value role : reify_all(added)) types.push_back(type_of(decont(role)));
  return mix_in(object, types);
}

Value pun_of(How* how) {
  return how->subject->kind == TypeKind::Role ? pun(how->subject)->object : how->subject->object;
}
Value base_type(How* how) { return how->subject->base ? how->subject->base->object : type_object(CoreType::Mu); }
Value nominal(How* how) { return nominal_type(how->subject)->object; }
Value source_type(How* how) {
  return how->subject->parameter ? how->subject->parameter->object : type_object(CoreType::Mu);
}
Value coerce_to(How* how, Value /*object*/, Value given) {
  return coerce(how->subject->kind == TypeKind::Coercion ? how->subject->base : how->subject, given);
}
int64_t definiteness(How* how) { return how->subject->definedness == Definedness::Defined ? 1 : 0; }
int64_t is_rw(How* how) { return how->subject->is_rw || notes_of(how->subject).is_rw ? 1 : 0; }
void set_rw(How* how) { how->subject->is_rw = true; }
int64_t is_mixin(How* how) { return how->subject->is_mixin ? 1 : 0; }
int64_t is_pun(How* how) {
  return std::ranges::any_of(how->subject->roles, [&](Type* role) { return role_info_of(role).pun == how->subject; })
             ? 1
             : 0;
}
int64_t enum_size(How* how) { return static_cast<int64_t>(enum_values(how->subject).size()); }

Value enum_from_value(How* how, Value /*object*/, Value wanted) {
  const Value found = call_method("CALL-ME"_sym, {how->subject->object, wanted});
  return is_defined(found) ? found : type_object(CoreType::Mu);
}

Value refinement(How* how) { return how->subject->refinement.is_hole() ? any() : how->subject->refinement; }
List* enum_value_list(How* how) { return make_list(enum_values(how->subject)); }
Value enum_table(How* how) { return call_method("Hash"_sym, {call_method("enums"_sym, {how->subject->object})}); }

Value parameterise_type(How* how, Value /*object*/, Arguments arguments) {
  ArgumentBuilder builder;
  builder.add_all(arguments, 2);
  return parameterise(how->subject, builder.finish())->object;
}

// A method's first argument after the metaobject is the object that it is asked about.
#define HOW(parameters) "(Metamodel::Object:D: Mu $object" parameters ")"
constexpr Row kMethods[] = {
    {"name", HOW(""), native<name>},
    {"set_name", HOW(", Str() $name"), native<set_name>},
    {"shortname", HOW(""), native<short_name>},
    {"mro", HOW(", :$roles"), native<mro>},
    {"parents", HOW(", :$local, :$all, :$excl, :$tree"), native<parents>},
    {"roles", HOW(", :$local, :$transitive"), native<roles>},
    {"roles_to_compose", HOW(""), native<roles_to_compose>},
    {"candidates", HOW(""), native<candidates>},
    {"ver", HOW(""), native<adverb>},
    {"auth", HOW(""), native<adverb>},
    {"api", HOW(""), native<adverb>},
    {"set_ver", HOW(", Mu $ver"), native<set_adverb>},
    {"set_auth", HOW(", Mu $auth"), native<set_adverb>},
    {"set_api", HOW(", Mu $api"), native<set_adverb>},
    {"private_methods", HOW(""), native<private_methods>},
    {"find_private_method", HOW(", Str() $name"), native<private_method>},
    {"submethod_table", HOW(""), native<method_table<true>>},
    {"nominalize", HOW(""), native<nominal>},
    {"target_type", HOW(""), native<base_type>},
    {"curried_role", HOW(""), native<base_type>},
    {"constraint_type", HOW(""), native<source_type>},
    {"coerce", HOW(", Mu $value"), native<coerce_to>},
    {"definite", HOW(""), native<definiteness>},
    {"rw", HOW(""), native<is_rw>},
    {"set_rw", HOW(""), native<set_rw>},
    {"is_mixin", HOW(""), native<is_mixin>},
    {"is_pun", HOW(""), native<is_pun>},
    {"elems", HOW(""), native<enum_size>},
    {"enum_from_value", HOW(", $value"), native<enum_from_value>},
    {"methods", HOW(", :$local, :$all"), native<methods>},
    {"method_table", HOW(""), native<method_table<false>>},
    {"private_method_table", HOW(""), native<private_method_table>},
    {"attributes", HOW(", :$local, :$all, :$excl"), native<attributes>},
    {"get_attribute_for_usage", HOW(", Str() $name"), native<attribute_named>},
    {"can", HOW(", Str() $name"), native<can>},
    {"lookup", HOW(", Str() $name"), native<lookup>},
    {"find_method", HOW(", Str() $name, :$no_fallback"), native<lookup>},
    {"declares_method", HOW(", Str() $name"), native<declares_method>},
    {"isa", HOW(", Mu $type"), native<isa>},
    {"does", HOW(", Mu $type"), native<does>},
    {"is_composed", HOW(""), native<is_composed>},
    {"add_method", HOW(", Str() $name, Code:D $method"), native<add_code<add_new_method>>},
    {"add_multi_method", HOW(", Str() $name, Code:D $method"), native<add_code<add_multi_method>>},
    {"add_private_method", HOW(", Str() $name, Code:D $method"), native<add_code<add_private_method>>},
    {"add_parent", HOW(", Mu $parent"), native<add_type<add_parent>>},
    {"add_role", HOW(", Mu $role"), native<add_type<add_role>>},
    {"add_attribute", HOW(", Attribute:D $attribute"), native<add_meta_attribute>},
    {"compose", HOW(""), native<compose_type>},
    {"mixin", HOW(", *@roles"), native<mixin>},
    {"pun", HOW(""), native<pun_of>},
    {"parameterize", HOW(", |"), native<parameterise_type>},
    {"refinee", HOW(""), native<base_type>},
    {"base_type", HOW(""), native<base_type>},
    {"refinement", HOW(""), native<refinement>},
    {"enum_value_list", HOW(""), native<enum_value_list>},
    {"enum_values", HOW(""), native<enum_table>},
};
#undef HOW
const MethodTable kMethodTable{CoreType::MetaObject, kMethods};

Value meta_call(Str* method, Value invocant, Arguments arguments, Want want) {
  ArgumentBuilder builder;
  builder.add(meta_object_of(type_of(invocant)));
  builder.add_all(arguments, 1);
  return call_method(intern(method), builder.finish(), want);
}

Value qualified_call(Value qualifier, Str* text, Value invocant, Arguments arguments, Want want) {
  Type* owner = type_of(qualifier);
  if (!is_subtype(type_of(invocant), owner)) {
    throw_typed("X::Method::InvalidQualifier",
                {{"method", text}, {"invocant", invocant}, {"qualifier-type", qualifier}});
  }
  const bool is_of_role = owner->kind == TypeKind::Role && type_of(invocant)->kind != TypeKind::Role;
  Code* method =
      is_of_role ? find_role_method(type_of(invocant), owner, intern(text)) : find_method(owner, intern(text));
  if (method == nullptr) {
    throw_typed("X::Method::NotFound", {{"invocant", invocant}, {"method", text}, {"typename", owner->name->str}});
  }
  ArgumentBuilder builder;
  builder.add_all(arguments, 2);
  return call(method, builder.finish(), want);
}

constexpr Row kSubs[] = {
    {"META_CALL", "(Str:D $name, Mu $invocant, |)", native<meta_call>},
    {"QUALIFIED_CALL", "(Mu $type, Str:D $name, Mu $invocant, |)", native<qualified_call>},
};
const SubTable kSubTable{kSubs};

}  // namespace

// `method ^name`: the type gets a class of metaobject of its own.
void add_meta_method(Type* type, Symbol* name, Code* method) {
  Type* inherited = type_of(meta_object_of(type));
  Type* own = new_type(inherited->name, TypeKind::Class);
  own->parents = {inherited};
  add_method(own, name, method);
  compose_class(own);
  set_meta_class(type, own);
}

}  // namespace katachi
