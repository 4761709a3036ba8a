// The classes of metaobjects, one for each kind of type, and what tells the kinds apart. All have the same methods.
// Roast: S12-introspection/meta-class.t, S02-types/nominalizables.t
#include "runtime/core/list/operands.h"
#include "runtime/meta/meta_objects.h"
#include "runtime/meta/notes.h"
#include "runtime/meta/roles.h"
#include "runtime/object/attributes.h"

namespace katachi {
namespace {

using How = MetaObject<Type>;

Type* how_class(std::string_view kind) {
  static std::unordered_map<const Symbol*, Type*> known;
  Symbol* name = intern(fmt::format("Perl6::Metamodel::{}HOW", kind));
  if (const auto found = known.find(name); found != known.end()) return found->second;
  Type* type = new_type(name, TypeKind::Class);
  type->parents = {kind == "Grammar" ? how_class("Class") : core_type(CoreType::MetaObject)};
  compose_class(type);
  return known[name] = type;
}

std::string_view kind_of(Type* type) {
  switch (type->kind) {
    case TypeKind::Class: return notes_of(type).keyword == "grammar" ? "Grammar" : "Class";
    case TypeKind::Role:
      return type->base ? "CurriedRole" : role_info_of(type).group ? "ParametricRole" : "ParametricRoleGroup";
    case TypeKind::Enum: return "Enum";
    case TypeKind::Package: return notes_of(type).keyword == "module" ? "Module" : "Package";
    case TypeKind::Subset: return "Subset";
    case TypeKind::Definite: return "Definite";
    case TypeKind::Coercion: return "Coercion";
    case TypeKind::Native: break;
  }
  return "Native";
}

template <SymbolText kKind>
Value how_term() {
  return how_class(kKind.chars)->object;
}

constexpr TermRow kTerms[] = {
    {"Metamodel::ClassHOW", how_term<"Class">},
    {"Metamodel::GrammarHOW", how_term<"Grammar">},
    {"Metamodel::CurriedRoleHOW", how_term<"CurriedRole">},
    {"Metamodel::ParametricRoleHOW", how_term<"ParametricRole">},
    {"Metamodel::ParametricRoleGroupHOW", how_term<"ParametricRoleGroup">},
    {"Metamodel::EnumHOW", how_term<"Enum">},
    {"Metamodel::ModuleHOW", how_term<"Module">},
    {"Metamodel::PackageHOW", how_term<"Package">},
    {"Metamodel::SubsetHOW", how_term<"Subset">},
    {"Metamodel::DefiniteHOW", how_term<"Definite">},
    {"Metamodel::CoercionHOW", how_term<"Coercion">},
    {"Metamodel::NativeHOW", how_term<"Native">},
};
const TermTable kTermTable{kTerms};

Value create_type(Value how, Str* name, std::optional<Value> refinee, std::optional<Value> refinement,
                  Arguments arguments) {
  const auto is_kind = [&](std::string_view kind) { return is_subtype(type_of(how), how_class(kind)); };
  Symbol* symbol = name ? intern(name) : anonymous_type_name();
  if (is_kind("Subset") && refinement)
    return make_subset(symbol, type_of(refinee.value_or(any())), *refinement)->object;
  const bool is_package = is_kind("Package") || is_kind("Module");
  if (!is_package && !is_kind("Class") && !is_kind("ParametricRole")) {
    throw_not_implemented(fmt::format("{}.new_type with these arguments", type_of(how)->name->text));
  }
  Type* type = new_type(symbol, is_package ? TypeKind::Package : is_kind("Class") ? TypeKind::Class : TypeKind::Role);
  for (const Symbol* adverb : {"ver"_sym, "auth"_sym, "api"_sym}) {
    if (const Value given = arguments.named(adverb); !given.is_hole())
      notes_of(type).adverbs[adverb] = heap::pin(decont(given));
  }
  set_meta_class(type, type_of(how));
  return type->object;
}

Value archetypes(How* how) {
  const TypeKind kind = how->subject->kind;
  const bool is_class = kind == TypeKind::Class || kind == TypeKind::Enum;
  ArgumentBuilder builder;
  builder.add(find_core_symbol("Metamodel::Archetypes"_sym).value_or(nil()));
  const auto add = [&](Symbol* name, bool holds) { builder.add_named(name, make_int(holds ? 1 : 0)); };
  add("nominal"_sym, is_class || kind == TypeKind::Role || kind == TypeKind::Native);
  add("nominalizable"_sym, kind >= TypeKind::Subset && kind != TypeKind::Native);
  add("inheritable"_sym, kind == TypeKind::Class);
  add("inheritalizable"_sym, kind == TypeKind::Role);
  add("augmentable"_sym, is_class);
  add("composable"_sym, kind == TypeKind::Role);
  add("composalizable"_sym, kind == TypeKind::Enum);
  add("parametric"_sym, kind == TypeKind::Role);
  bool is_coercive = false;
  bool is_definite = false;
  for (const Type* layer = how->subject; layer->kind >= TypeKind::Subset; layer = layer->base) {
    is_coercive |= layer->kind == TypeKind::Coercion;
    is_definite |= layer->kind == TypeKind::Definite;
  }
  add("coercive"_sym, is_coercive);
  add("definite"_sym, is_definite);
  return call_method("new"_sym, builder.finish());
}

constexpr Row kMethods[] = {
    {"new_type", "(Mu: Str() :$name, Mu :$refinee, Mu :$refinement, |)", native<create_type>},
    {"archetypes", "(Metamodel::Object:D: |)", native<archetypes>},
};
const MethodTable kMethodTable{CoreType::MetaObject, kMethods};

}  // namespace

void set_meta_class(Type* type, Type* meta_class) {
  auto* how = static_cast<How*>(create_instance(meta_class));
  how->subject = type;
  type->meta_object = heap::pin(how);
}

Value meta_object_of(Type* type) {
  if (type->meta_object.is_hole())
    set_meta_class(type, how_class(type->core == CoreType::Bool ? "Enum" : kind_of(type)));
  return type->meta_object;
}

Symbol* anonymous_type_name() {
  static int count = 0;
  return intern(fmt::format("<anon|{}>", ++count));
}

}  // namespace katachi
