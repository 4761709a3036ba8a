// Lowering: variables, attributes and elements as places, and operands, which are places until the last is evaluated.
#include <algorithm>

#include "frontend/lower/lowering.h"
#include "runtime/control/dynamics.h"
#include "runtime/core/str/str.h"
#include "runtime/dispatch/sites.h"

namespace katachi::frontend {
namespace {

using Form = Place::Form;

bool is_place(const Node& node) {
  return node.kind == Kind::Variable || node.kind == Kind::Dynamic || node.kind == Kind::Attribute ||
         node.kind == Kind::Index || node.kind == Kind::Key;
}

// Whether evaluating the node could change an element or an attribute. Cautious past a small depth.
bool has_effects(const Node* node, int depth = 6) {
  if (node == nullptr || node->kind == Kind::Closure) return false;
  if (depth == 0) return true;
  std::span<Node* const> kids = node->kids;
  if (node->kind == Kind::Call) {
    const CodeInfo* callee = known_callee(*kids[0]);
    if (callee == nullptr || callee->primitive == Primitive::None || callee->primitive > Primitive::UpTo) return true;
  } else if (node->kind == Kind::Increment) {
    return kids[0]->kind != Kind::Variable;
  } else if (!is_place(*node) && node->kind != Kind::Constant && node->kind != Kind::Group &&
             node->kind != Kind::List && node->kind != Kind::Current && node->kind != Kind::Interpolation &&
             node->kind != Kind::Named && node->kind != Kind::Pair && node->kind != Kind::If &&
             node->kind != Kind::Decont) {
    return true;
  }
  return std::ranges::any_of(kids, [&](const Node* kid) { return has_effects(kid, depth - 1); });
}

Symbol* constant_key(const Node& subscript) {
  const Node& key = *subscript.kids[1];
  const bool is_text = key.kind == Kind::Constant && has_core_shape(key.value, CoreType::Str);
  return subscript.kind == Kind::Key && is_text ? intern(key.value.as<Str>()) : nullptr;
}

Extra subscript_mode(const Node& subscript, Want want = Want::Value) {
  return Extra::of_mode(static_cast<uint8_t>(want) | (subscript.kind == Kind::Key ? kAssociative : 0));
}

bool is_aggregate(char sigil) { return sigil == '@' || sigil == '%'; }

}  // namespace

Place Lowering::place(Node& expression, bool for_writing) {
  Node& node = without_parentheses(expression);
  switch (node.kind) {
    case Kind::Variable: return {Form::Variable, &node};
    case Kind::Current: return *current_;
    case Kind::Dynamic:
      return {Form::Container, &node, code_.compute(Op::FindDynamic, {}, dynamic_variable(node.name))};
    case Kind::Attribute: return {Form::Attribute, &node, value(*node.kids[0])};
    case Kind::Index:
    case Kind::Key: return subscript(node, for_writing, true);
    default: break;
  }
  if (is_grid_element(node)) {
    const Reg base = snapshot(value(*node.kids[1]));
    const std::vector<Reg> indices = values(node.kids[2]->kids);
    return {.form = Form::Grid,
            .node = &node,
            .subject = base,
            .key = snapshot(indices[0]),
            .column = snapshot(indices[1])};
  }
  if (!for_writing) return {Form::Value, &node, value(node)};
  const auto flattens = [](const Node* argument) { return argument->kind == Kind::Flatten; };
  if (node.kind != Kind::MethodCall || node.has(ast::kMaybe) || std::ranges::any_of(node.kids, flattens)) {
    return {Form::Container, &node, snapshot(lower(node, Use::Place))};
  }
  Place accessor{Form::Accessor, &node};
  code_.set_offset(node.offset);
  accessor.key = site_call(Op::CallMethod, 0, node.name, node.kids, nullptr, kCallToModify, &accessor);
  return accessor;
}

// A place that is kept must not see later assignments to the variables that its base and index came from.
Place Lowering::subscript(Node& node, bool for_writing, bool is_kept) {
  Place result{Form::Subscript, &node};
  result.base = std::make_shared<Place>(is_kept ? place(*node.kids[0], for_writing)
                                                : Place{Form::Value, nullptr, value(*node.kids[0])});
  result.subject = load(*result.base);
  const Node& base = without_parentheses(*node.kids[0]);
  const bool is_fixed =
      base.kind == Kind::Variable && is_aggregate(base.variable->sigil()) && !base.variable->is_rebound;
  if (is_kept && !is_fixed) result.subject = code_.compute(Op::Move, {result.subject});
  result.key = node.kind == Kind::Index ? index(*node.kids[1], result.subject) : lower(*node.kids[1], Use::Copy);
  if (is_kept) result.key = snapshot(result.key);
  return result;
}

Reg Lowering::index(Node& node, Reg base) {
  if (!is_whatever_code(node)) return lower(node, Use::Copy);
  const Reg size = code_.compute(Op::Move, {constant(Value::small_int(0))});
  const Label is_undefined = code_.new_label();
  code_.branch(Op::TestTypeObject, {base}, true, is_undefined);
  code_.move(size, call_with(Op::CallMethod, "elems"_sym, {base}, kCallForValue));
  code_.place(is_undefined);
  Node& body = *node.function->body;
  return block(body, Use::Value, std::vector<Reg>(body.params.size(), size));
}

Reg Lowering::load(const Place& place) {
  if (place.form == Form::Value) return place.subject;
  Node& node = *place.node;
  switch (place.form) {
    case Form::Value:
    case Form::Container: return code_.compute(Op::Fetch, {place.subject});
    case Form::Variable: return load_variable(*node.variable);
    case Form::Grid: return access_grid(place, std::nullopt);
    case Form::Accessor: return code_.compute(Op::Fetch, {place.key});
    case Form::Attribute: {
      auto* site = new PropertySite{{SiteKind::LoadAttribute, node.attribute->name, node.attribute, locate(node)}};
      return code_.compute(Op::LoadAttribute, {place.subject}, site);
    }
    case Form::Subscript: break;
  }
  if (Symbol* key = constant_key(node)) {
    return code_.compute(Op::LoadKey, {place.subject}, new PropertySite{{SiteKind::LoadKey, key, key, locate(node)}});
  }
  return code_.compute(node.kind == Kind::Index ? Op::LoadIndex : Op::Subscript, {place.subject, place.key},
                       subscript_mode(node));
}

Reg Lowering::alias(const Place& place) {
  Node& node = *place.node;
  switch (place.form) {
    case Form::Value:
    case Form::Container: return place.subject;
    case Form::Variable: return alias_variable(*node.variable);
    case Form::Attribute: return code_.compute(Op::AliasAttribute, {place.subject}, node.attribute);
    case Form::Subscript:
      return code_.compute(Op::Subscript, {writable_base(place), place.key}, subscript_mode(node, Want::Place));
    case Form::Grid: return grid_call(place, kCallForPlace);
    case Form::Accessor: break;
  }
  return code_.compute(Op::AliasAccessor, {place.subject, place.key}, place.site);
}

bool Lowering::has_container(const Place& place) const {
  if (place.form == Form::Variable) return access_of(*place.node->variable) != Access::Plain;
  return place.form == Form::Attribute ? !place.node->attribute->is_aggregate() : place.form != Form::Value;
}

// An undefined base is replaced by its container, which the write then vivifies.
Reg Lowering::writable_base(const Place& place) {
  const Place& base = *place.base;
  if (has_container(base)) {
    const Label is_defined = code_.new_label();
    code_.branch(Op::TestTypeObject, {place.subject}, false, is_defined);
    code_.move(place.subject, alias(base));
    code_.place(is_defined);
  }
  return place.subject;
}

void Lowering::store(const Place& place, Reg value) {
  Node& node = *place.node;
  switch (place.form) {
    case Form::Value:
    case Form::Container: return code_.emit(Op::StoreInto, {place.subject, value});
    case Form::Variable: return store_variable(*node.variable, value);
    case Form::Grid: return static_cast<void>(access_grid(place, value));
    case Form::Accessor: return code_.emit(Op::StoreAccessor, {place.subject, place.key, value}, place.site);
    case Form::Attribute: {
      if (node.attribute->is_aggregate()) return code_.emit(Op::StoreAggregate, {load(place), value});
      if (node.attribute->is_generic) return code_.emit(Op::StoreInto, {alias(place), value});
      const InlineCache cache(SiteKind::StoreAttribute, node.attribute->name, node.attribute, locate(node));
      return code_.emit(Op::StoreAttribute, {place.subject, value},
                        new PropertySite{cache, new TypeSite(node.attribute->descriptor)});
    }
    case Form::Subscript: break;
  }
  const Reg base = writable_base(place);
  if (Symbol* key = constant_key(node)) {
    return code_.emit(Op::StoreKey, {base, value}, new PropertySite{{SiteKind::StoreKey, key, key, locate(node)}});
  }
  code_.emit(node.kind == Kind::Index ? Op::StoreIndex : Op::AssignSubscript, {base, place.key, value},
             subscript_mode(node));
}

LocationId Lowering::locate(const Node& node) { return add_location({function_.info, node.offset, 0}); }

Reg Lowering::use_place(const Place& place, Use use) {
  if (use == Use::Sink) return 0;
  if (use == Use::Place) return alias(place);
  if (use != Use::Tail || !function_.info->is_rw)
    return place.form == Form::Accessor ? code_.compute(Op::Fetch, {alias(place)}) : load(place);
  const Reg result = code_.temporary();
  const Label wants_place = code_.new_label();
  const Label done = code_.new_label();
  code_.branch(Op::TestWant, {}, true, wants_place, Extra::number(static_cast<size_t>(Want::Place)));
  code_.move(result, use_place(place, Use::Value));
  code_.jump(done);
  code_.place(wants_place);
  code_.move(result, alias(place));
  code_.place(done);
  return result;
}

Reg Lowering::read(Node& node, Use use) {
  const bool may_alias = use == Use::Place || (use == Use::Tail && function_.info->is_rw);
  if (node.kind == Kind::Current && !may_alias) return load_current();
  const bool is_subscript = node.kind == Kind::Index || node.kind == Kind::Key;
  if (is_subscript && !may_alias) return finish_call(load(subscript(node, false, false)), use);
  return use_place(place(node, may_alias), use);
}

// Those in `place_mask` give containers. So do calls in `likely_places`; the rest give values, but keep their Place.
std::vector<Lowering::Operand> Lowering::operands(std::span<Node* const> nodes, Use use, uint64_t place_mask,
                                                  uint64_t likely_places) {
  size_t effects_end = nodes.size();
  while (effects_end > 1 && !has_effects(nodes[effects_end - 1])) --effects_end;
  std::vector<Operand> result;
  for (size_t i = 0; i < nodes.size(); ++i) {
    const bool is_named = nodes[i]->kind == Kind::Named;
    Node& node = without_parentheses(is_named ? *nodes[i]->kids[0] : *nodes[i]);
    const uint64_t bit = place_bit(is_named ? 63 : i);
    const bool is_early = i + 1 < effects_end;
    if ((place_mask & bit) != 0 || (!is_place(node) && (likely_places & bit) != 0)) {
      result.push_back({{Form::Value}, snapshot(lower(node, Use::Place))});
    } else if (node.kind == Kind::Current) {
      result.push_back({.place = *current_, .is_pending = true, .is_current = true});
    } else if (!is_place(node) || (use == Use::Copy && !is_early && node.kind != Kind::Variable)) {
      const Reg reg = lower(node, node.kind == Kind::List && use == Use::Copy ? Use::Value : use);
      result.push_back({{Form::Value}, reg});
    } else if (Place found = place(node, false); found.form == Form::Subscript && is_early) {
      // A later operand may assign to the element or move it; only its container follows it through both.
      result.push_back({.place = {Form::Container, &node, alias(found)}, .is_pending = true});
    } else if (found.form == Form::Subscript) {
      result.push_back({found, load(found)});
    } else {
      result.push_back({.place = std::move(found), .is_pending = true});
    }
  }
  for (Operand& operand : result) {
    if (operand.is_pending) operand.reg = operand.is_current ? load_current() : load(operand.place);
  }
  return result;
}

std::vector<Reg> Lowering::values(std::span<Node* const> nodes) {
  std::vector<Reg> registers;
  for (const Operand& operand : operands(nodes, Use::Copy)) registers.push_back(operand.reg);
  return registers;
}

}  // namespace katachi::frontend
