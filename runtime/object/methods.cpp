#include "runtime/object/methods.h"

#include <algorithm>

#include "runtime/dispatch/core_tables.h"
#include "runtime/dispatch/multi.h"
#include "runtime/dispatch/watchpoint.h"
#include "runtime/support/memo.h"

namespace katachi {
namespace {

std::vector<Type*> types_with_resolved_methods;
// In front of the flat method tables, for calls from C++, which have no site.
Memo<Code*, 9> recent_methods;
// By type and the Deferral of the method before.
Memo<Code*, 7> recent_next_methods;

// The overrides that turn a CellFlag off or on.
struct FlagRule {
  const char* method;
  uint16_t clears;
  uint16_t sets;
};
constexpr FlagRule kFlagRules[] = {
    {"Bool", kPlainTruth, 0},
    {"defined", kPlainTruth, kCustomDefined},
    {"sink", 0, kNeedsSink},
    {"AT-POS", kPlainList | kPlainArray, 0},
    {"ASSIGN-POS", kPlainArray, 0},
    {"push", kPlainArray, 0},
    {"elems", kPlainList | kPlainArray, 0},
    {"iterator", kPlainList | kPlainArray, 0},
};

// Such a class is false when it is zero.
bool is_numeric(const Type* type) {
  return std::ranges::any_of(type->mro, [](const Type* ancestor) {
    return std::ranges::count(ancestor->roles, CoreType::Numeric, &Type::core) != 0;
  });
}

uint16_t flags_of_representation(const Type* type, Repr repr) {
  uint16_t flags = std::ranges::count(type->mro, CoreType::Any, &Type::core) != 0 ? 0 : kNotAny;
  switch (repr) {
    case Repr::TypeObject: return flags | kTypeObject | kPlainTruth;
    case Repr::Code: return type->core == CoreType::Regex ? flags : flags | kPlainTruth;
    case Repr::Opaque: return is_numeric(type) ? flags : flags | kPlainTruth;
    case Repr::Match:  // one that has failed has a shape without it
    case Repr::Exception: return flags | kPlainTruth;
    case Repr::Seq: return flags | kNeedsSink;
    case Repr::Failure: return flags | kNeedsSink | kCustomDefined;
    case Repr::Junction: return flags | kCustomDefined;
    case Repr::List:
      if (type->core == CoreType::Slip) flags |= kCustomDefined;
      return flags | kPlainList | (type->core == CoreType::Array ? kPlainArray : 0);
    default: return flags;
  }
}

// Returns whether any changed.
bool recompute_flags(Type* type) {
  uint16_t cleared = 0;
  uint16_t set = 0;
  for (const Type* ancestor : type->mro) {
    if (ancestor->core != CoreType::None) continue;
    for (const FlagRule& rule : kFlagRules) {
      if (!ancestor->methods.contains(intern(rule.method))) continue;
      cleared |= rule.clears;
      set |= rule.sets;
    }
  }
  bool changed = false;
  for (Shape* shape : type->shapes) {
    const uint16_t flags = (flags_of_representation(type, shape->repr) & ~cleared) | set;
    changed |= flags != shape->flags();
    shape->set_flags(flags);
  }
  change_shape(type->object.as<Cell>(), shape_of(type->object));
  return changed;
}

void note_change(const Type* type) {
  if (type->is_observed) forget_resolved_methods();
}

Code* owned_by(Type* type, Symbol* name, Code* method) {
  if (method->deferral && method->deferral->owner != nullptr) method = static_cast<Code*>(heap::clone(method));
  Deferral* deferral = method->edit_deferral();
  deferral->owner = type;
  deferral->method_name = name;
  heap::pin(deferral)->is_pinned = 1;
  return heap::pin(method);
}

// A core class has the methods of its core roles without their being composed into it.
Code* method_of_class_or_core_role(Type* type, Symbol* name) {
  if (Code* method = own_method(type, name)) return method;
  for (Type* role : type->roles) {
    if (role->core == CoreType::None) continue;
    role->is_observed = true;
    if (Code* method = own_method(role, name)) return method;
  }
  return nullptr;
}

Code* search(const Type* type, std::span<Type* const> order, Symbol* name) {
  for (Type* ancestor : order) {
    ancestor->is_observed = true;
    Code* method = method_of_class_or_core_role(ancestor, name);
    if (method != nullptr && (method->info->type != CoreType::Submethod || ancestor == type)) return method;
  }
  return nullptr;
}

}  // namespace

void forget_resolved_methods() {
  for (Type* type : types_with_resolved_methods) type->resolved_methods.clear();
  types_with_resolved_methods.clear();
  recent_methods.clear();
  recent_next_methods.clear();
  invalidate_dispatch();
}

void add_method(Type* type, Symbol* name, Code* method) {
  Code*& entry = type->methods[name];
  if (entry != nullptr) std::erase(type->method_order, entry);
  entry = type->method_order.emplace_back(owned_by(type, name, method));
  note_change(type);
  if (type->is_composed) update_shape_flags(type);
}

void add_private_method(Type* type, Symbol* name, Code* method) { type->private_methods[name] = heap::pin(method); }

void add_multi_method(Type* type, Symbol* name, Code* candidate) {
  Code* proto = own_method(type, name);
  if (proto == nullptr || proto->info->dispatcher == nullptr) {
    Code* inherited = proto;
    for (Type* parent : type->parents) inherited = inherited ? inherited : find_method(parent, name);
    if (inherited == nullptr && type->parents.empty()) inherited = find_method(core_type(CoreType::Any), name);
    // A lone built-in stands for what is a multi in Rakudo; a lone user method is simply overridden.
    if (inherited != nullptr && inherited->info->dispatcher == nullptr && !inherited->info->is_built_in()) {
      inherited = nullptr;
    }
    add_method(type, name, make_proto(name, candidate->info->type, inherited));
    proto = type->methods[name];
  }
  add_candidate(proto, candidate);
  note_change(type);
}

Code* own_method(Type* type, Symbol* name) {
  if (const auto found = type->methods.find(name); found != type->methods.end()) return found->second;
  Code* method = type->core == CoreType::None ? nullptr : make_core_method(type->core, name);
  if (method == nullptr) return nullptr;
  return type->methods[name] = type->method_order.emplace_back(owned_by(type, name, method));
}

std::vector<Code*> own_methods(Type* type) {
  if (type->core != CoreType::None) {
    for (Symbol* name : core_method_names(type->core)) own_method(type, name);
  }
  return type->method_order;
}

Code* find_method(Type* type, Symbol* name) {
  return recent_methods.get(type, name, [=] {
    if (const auto known = type->resolved_methods.find(name); known != type->resolved_methods.end())
      return known->second;
    Code* method = search(type, type->mro, name);
    if (type->resolved_methods.empty()) types_with_resolved_methods.push_back(type);
    return type->resolved_methods[name] = method;
  });
}

Code* method_after(Type* type, const Deferral* from) {
  if (from == nullptr || from->owner == nullptr) return nullptr;
  const auto find = [=] { return find_next_method(type, from->owner, from->method_name); };
  return from->is_pinned != 0 ? recent_next_methods.get(type, from, find) : find();
}

Code* find_next_method(Type* type, const Type* owner, Symbol* name) {
  auto at = std::ranges::find(type->mro, owner);
  if (at == type->mro.end()) {
    at = std::ranges::find_if(type->mro, [&](const Type* t) { return std::ranges::count(t->roles, owner) != 0; });
  }
  return at == type->mro.end() ? nullptr : search(type, {at + 1, type->mro.end()}, name);
}

void update_shape_flags(Type* type) {
  if (type->core != CoreType::None && type->is_observed) return;
  if (!recompute_flags(type) || !type->is_composed || type->core != CoreType::None) return;
  // Heirs and live objects have copied the old flags. This is rare enough to find them by a walk over everything.
  for (size_t index = 0; shape_arena[index].type != nullptr; ++index) {
    const Shape& shape = shape_arena[index];
    if (shape.repr == Repr::TypeObject && is_subtype(shape.type, type)) recompute_flags(shape.type);
  }
  heap::for_each_cell([](Cell* cell) { change_shape(cell, cell->shape()); });
  invalidate_dispatch();
}

}  // namespace katachi
