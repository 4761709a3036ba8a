// Lowering: =, := and temp. A list assignment to scalars is a parallel move.
#include <algorithm>

#include "frontend/lower/lowering.h"
#include "runtime/control/dynamics.h"
#include "runtime/core/num/number.h"
#include "runtime/dispatch/sites.h"

namespace katachi::frontend {
namespace {

using Form = Place::Form;

char sigil_of(const Node& node) {
  if (node.kind == Kind::Variable) return node.variable->sigil();
  return node.kind == Kind::Attribute ? node.attribute->sigil()
         : node.kind == Kind::Dynamic ? node.name->text[0]
                                      : '\0';
}

// Sure to be one index and not a slice: an item, a literal Int, or arithmetic on those.
bool is_single_index(const Node* node) {
  if (node->kind == Kind::Constant) return node->value.is_small_int() || has_core_shape(node->value, CoreType::Str);
  if (node->kind != Kind::Call) return sigil_of(*node) == '$';
  const CodeInfo* callee = known_callee(*node->kids[0]);
  const bool is_arithmetic = callee && callee->primitive >= Primitive::Add && callee->primitive <= Primitive::Modulo;
  return is_arithmetic && std::all_of(node->kids.begin() + 1, node->kids.end(), is_single_index);
}

bool takes_one_value(const Node* target) {
  if (target->kind == Kind::Index || target->kind == Kind::Key)
    return is_single_index(target->kids[1]) || is_whatever_code(*target->kids[1]);
  return sigil_of(*target) == '$' || sigil_of(*target) == '&';
}

// `@a[$i, $j]` as `(@a[$i], @a[$j])`; any other node unchanged.
Node& spread_slice(Node& node) {
  if (node.kind != Kind::Index || node.kids[1]->kind != Kind::List || sigil_of(*node.kids[0]) != '@' ||
      !std::ranges::all_of(node.kids[1]->kids, is_single_index)) {
    return node;
  }
  auto* list = new Node{.kind = Kind::List, .offset = node.offset};
  for (Node* index : node.kids[1]->kids)
    list->kids.push_back(new Node{.kind = Kind::Index, .offset = node.offset, .kids = {node.kids[0], index}});
  return *list;
}

const ast::Variable* first_variable(const Node& target) {
  if (target.kind == Kind::Variable) return target.variable;
  const bool has_parts = (target.kind == Kind::List || target.kind == Kind::Group) && !target.kids.empty();
  return has_parts ? first_variable(*target.kids[0]) : nullptr;
}

}  // namespace

Reg Lowering::assignment(Node& node, Use use) {
  const ast::Variable* declared = node.has(ast::kInitialiser) ? first_variable(*node.kids[0]) : nullptr;
  if (declared == nullptr || declared->once == nullptr) return assign_now(node, use);
  const Label done = code_.new_label();
  code_.branch(Op::TestTypeObject, {load_variable(*declared->once)}, false, done);
  store_variable(*declared->once, constant(make_bool(true)));
  assign_now(node, Use::Sink);
  code_.place(done);
  return lower(*node.kids[0], use);
}

Reg Lowering::assign_now(Node& node, Use use) {
  Node& written = without_parentheses(*node.kids[0]);
  Node& target = spread_slice(written);
  if (target.kind == Kind::List) return list_assignment(target, *node.kids[1], use);
  const Place destination = place(target, true);
  if (node.kids[0]->kind == Kind::Group && node.has(ast::kListAssign) && node.has(ast::kInitialiser) &&
      takes_one_value(&target)) {
    store(destination, take_items(*node.kids[1], 1)[0]);
  } else {
    assign_to(destination, *node.kids[1]);
  }
  return use_place(destination, use);
}

void Lowering::assign_to(const Place& target, Node& source) {
  const char sigil = target.node ? sigil_of(*target.node) : '\0';
  if (target.form == Form::Variable && access_of(*target.node->variable) == Access::NativeInt) {
    const Reg result = native_int(source);
    return code_.move(own_register(*target.node->variable), result);
  }
  const Reg result = lower(source, sigil == '@' || sigil == '%' ? Use::Copy : Use::Value);
  store(target, result);
}

std::vector<Reg> Lowering::take_items(Node& written, size_t count) {
  Node& source = spread_slice(without_parentheses(written));
  std::vector<Reg> items;
  const Label general = code_.new_label();
  const Label done = code_.new_label();
  Reg list = 0;
  if (source.kind == Kind::List && source.kids.size() == count) {
    for (const Reg item : values(source.kids)) items.push_back(code_.compute(Op::Move, {item}));
    for (const Reg item : items) code_.branch(Op::TestShape, {item}, true, general, core_shape(CoreType::Slip));
    code_.jump(done);
    code_.place(general);
    list = code_.compute(Op::MakeList, items);
  } else {
    list = lower(source, Use::Copy);
    while (items.size() < count) items.push_back(code_.temporary());
  }
  const Reg taken = code_.compute(Op::Move, {list});
  const Label has_items = code_.new_label();
  code_.branch(Op::TestItems, {taken}, true, has_items, Extra::number(count));
  code_.emit_to(taken, Op::TakeItems, {taken}, Extra::number(count));
  code_.place(has_items);
  for (size_t i = 0; i < count; ++i)
    code_.emit_to(items[i], Op::LoadIndex, {taken, constant(make_int(static_cast<int64_t>(i)))});
  code_.place(done);
  return items;
}

Reg Lowering::list_assignment(Node& targets, Node& source, Use use) {
  std::vector<Place> places;
  places.reserve(targets.kids.size());
  for (Node* target : targets.kids) places.push_back(place(*target, true));
  std::vector<Reg> parts;
  if (std::ranges::all_of(targets.kids, takes_one_value)) {
    const std::vector<Reg> items = take_items(source, places.size());
    for (size_t i = 0; i < places.size(); ++i) store(places[i], items[i]);
  } else {
    for (const Place& target : places) parts.push_back(alias(target));
    parts.push_back(lower(source, Use::Copy));
    code_.emit(Op::AssignPlaces, parts);
  }
  if (use == Use::Sink) return 0;
  parts.clear();
  for (const Place& target : places) parts.push_back(use_place(target, use == Use::Place ? use : Use::Value));
  return code_.compute(Op::MakeList, parts);
}

Reg Lowering::binding(Node& node, Use use) {
  Node& target = without_parentheses(*node.kids[0]);
  const bool is_subscript = target.kind == Kind::Index || target.kind == Kind::Key;
  if (!is_subscript && sigil_of(target) == '\0') not_implemented("Binding to this kind of expression");
  const Place destination = target.kind == Kind::Dynamic ? Place{} : place(target, true);
  const char sigil = sigil_of(target);
  Reg source = snapshot(lower(*node.kids[1], Use::Place));
  if (sigil == '@' || sigil == '%') {
    Type* role = core_type(sigil == '@' ? CoreType::Positional : CoreType::Associative);
    source = code_.compute(Op::Bare, {code_.compute(Op::Fetch, {source})});
    source = check_type(source, role, TypeCheck::Binding);
  }
  if (is_subscript) {
    code_.emit(Op::BindSubscript, {writable_base(destination), destination.key, source},
               Extra::of_mode(target.kind == Kind::Key ? kAssociative : 0));
  } else if (target.kind == Kind::Attribute) {
    code_.emit(Op::BindAttribute, {destination.subject, source}, target.attribute);
  } else if (target.kind == Kind::Dynamic) {
    code_.emit(Op::BindDynamic, {source}, dynamic_variable(target.name));
  } else {
    const Descriptor* descriptor = target.variable->descriptor;
    if (sigil == '$' && descriptor != nullptr && descriptor->type != nullptr)
      source = check_type(source, descriptor->type, TypeCheck::Binding);
    bind_variable(*target.variable, source);
  }
  return use_place({Form::Container, &target, source}, use);
}

Reg Lowering::check_type(Reg value, Type* type, TypeCheck purpose) {
  auto* site = new TypeSite(new Descriptor{.type = type});
  return code_.compute(Op::CheckType, {value}, {site, static_cast<uint8_t>(purpose)});
}

// The block around it has made a list of what to restore; see guarded_body.
Reg Lowering::temporise(Node& node, Use use) {
  const Reg target = snapshot(lower(*node.kids[0], Use::Place));
  code_.emit(Op::SaveForTemp, {temporised_, target});
  return use_place({Form::Container, &node, target}, use);
}

}  // namespace katachi::frontend
