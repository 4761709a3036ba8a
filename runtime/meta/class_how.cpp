// The metaobject protocol of types. One class of metaobject serves every kind of type.
// Roast: S12-introspection/methods.t, S12-introspection/parents.t, S12-meta/primitives.t
#include <algorithm>

#include "runtime/core/hash/hash.h"
#include "runtime/core/list/operands.h"
#include "runtime/meta/meta_objects.h"
#include "runtime/meta/mixins.h"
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

Value create_type(Value /*how*/, Str* name) {
  static int anonymous_count = 0;
  return new_type(name ? intern(name) : intern(fmt::format("<anon|{}>", ++anonymous_count)), TypeKind::Class)->object;
}

Str* name(How* how) { return how->subject->name->str; }
void set_name(How* how, Value /*object*/, Str* text) { how->subject->name = intern(text); }

std::string short_name(How* how) {
  const std::string& text = how->subject->name->text;
  const size_t separator = text.rfind("::", text.find_first_of("[+"));
  return separator == std::string::npos ? text : text.substr(separator + 2);
}

List* mro(How* how) { return list_of(how->subject->mro, object_of); }

List* parents(How* how, Value /*object*/, bool local, bool all) {
  if (local) return list_of(how->subject->parents, object_of);
  const std::vector<Type*> types = ancestry(how->subject, false, all);
  return list_of(std::span(types).subspan(1), object_of);
}

List* roles(How* how, Value /*object*/, bool local) {
  List* list = make_list({});
  for (const Type* owner : ancestry(how->subject, local, true)) {
    for (const Type* role : owner->roles) {
      if (std::ranges::count(owner->roles, role, &Type::base) == 0) append_element(list, role->object);
    }
  }
  return list;
}

List* methods(How* how, Value /*object*/, bool local, bool all) {
  List* list = make_list({});
  for (Type* owner : ancestry(how->subject, local, all)) {
    for (const Code* method : own_methods(owner)) {
      if (owner->kind != TypeKind::Role || method->info->name != "new"_sym) append_element(list, method);
    }
  }
  return list;
}

Hash* table_of(const MethodMap& methods) {
  Hash* table = make_hash(plain_descriptor());
  for (const auto& [method_name, method] : methods) hash_assign(table, method_name->str, method);
  return table;
}

Hash* method_table(How* how) {
  own_methods(how->subject);
  return table_of(how->subject->methods);
}
Hash* private_method_table(How* how) { return table_of(how->subject->private_methods); }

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
  const Code* method = find_method(how->subject, intern(wanted));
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
Value refinement(How* how) { return how->subject->refinement.is_hole() ? any() : how->subject->refinement; }
List* enum_value_list(How* how) { return make_list(enum_values(how->subject)); }
Value enum_table(How* how) { return call_method("Hash"_sym, {call_method("enums"_sym, {how->subject->object})}); }

Value parameterise_type(How* how, Value /*object*/, Arguments arguments) {
  ArgumentBuilder builder;
  builder.add_all(arguments, 2);
  return parameterise(how->subject, builder.finish())->object;
}

// A method's first argument after the metaobject is the object that it is asked about.
#define HOW(parameters) "(Perl6::Metamodel::ClassHOW:D: Mu $object" parameters ")"
constexpr Row kMethods[] = {
    {"new_type", "(Mu: Str() :$name)", native<create_type>},
    {"name", HOW(""), native<name>},
    {"set_name", HOW(", Str() $name"), native<set_name>},
    {"shortname", HOW(""), native<short_name>},
    {"mro", HOW(""), native<mro>},
    {"parents", HOW(", :$local, :$all"), native<parents>},
    {"roles", HOW(", :$local"), native<roles>},
    {"methods", HOW(", :$local, :$all"), native<methods>},
    {"method_table", HOW(""), native<method_table>},
    {"private_method_table", HOW(""), native<private_method_table>},
    {"attributes", HOW(", :$local"), native<attributes>},
    {"get_attribute_for_usage", HOW(", Str() $name"), native<attribute_named>},
    {"can", HOW(", Str() $name"), native<can>},
    {"lookup", HOW(", Str() $name"), native<lookup>},
    {"find_method", HOW(", Str() $name"), native<lookup>},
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
const MethodTable kMethodTable{CoreType::ClassHOW, kMethods};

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

constexpr TermRow kTerms[] = {{"Metamodel::ClassHOW", [] { return type_object(CoreType::ClassHOW); }}};
const TermTable kTermTable{kTerms};

}  // namespace

Value meta_object_of(Type* type) {
  if (type->meta_object.is_hole()) type->meta_object = heap::pin(How::of(CoreType::ClassHOW, type));
  return type->meta_object;
}

}  // namespace katachi
