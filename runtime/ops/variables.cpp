// Operations on variables and their containers.
#include <algorithm>

#include "runtime/control/dynamics.h"
#include "runtime/control/errors.h"
#include "runtime/control/lexpad.h"
#include "runtime/core/hash/hash.h"
#include "runtime/core/list/list.h"
#include "runtime/core/str/str.h"
#include "runtime/dispatch/call.h"
#include "runtime/dispatch/sites.h"
#include "runtime/object/type.h"
#include "runtime/ops/ops.h"

namespace katachi {

Value invoke_op(OpFunction function, const Value* values, uint32_t count, uint32_t mode, void* data) {
  return or_marker([&] { return function({values, count, mode, data}); });
}

namespace ops {
namespace {

Value dynamic_not_found(const Symbol* name) { return make_exception("X::Dynamic::NotFound", {{"name", name->str}}); }

}  // namespace

Value fetch_value(const Operands& in) { return fetch(in[0]); }

Value check_value(const Operands& in) { return in.datum<TypeSite>()->check(in[0]); }

Value check_type(const Operands& in) {
  auto* site = in.datum<TypeSite>();
  Type* type = site->descriptor->type;
  const bool is_return = static_cast<TypeCheck>(in.mode) == TypeCheck::Return;
  const Value value = decont(in[0]);
  if (site->accepted.probe(shape_of(value)) != nullptr || (is_return && is_a(value, CoreType::Nil))) return in[0];
  if (!type_accepts(type, value)) {
    throw_typed(is_return ? "X::TypeCheck::Return" : "X::TypeCheck::Binding",
                {{"got", value}, {"expected", type->object}});
  }
  site->remember(value);
  return type->kind == TypeKind::Coercion ? coerce(type->base, value) : in[0];
}

Value upgrade(const Operands& in) {
  if (in[0].is_container()) return in[0];
  ++stats.containers_upgraded;
  return new_scalar(in);
}

Value new_scalar(const Operands& in) { return make_scalar(in.datum<Descriptor>(), in[0]); }

Value new_aggregate(const Operands& in) {
  return in.mode == '@' ? Value(katachi::make_array(in.datum<Descriptor>()))
                        : katachi::make_hash(in.datum<Descriptor>());
}

Value new_cell(const Operands& in) {
  auto* cell = make<BindingCell>(CoreType::Internal);
  cell->place.set(cell, in[0]);
  return cell;
}

Value store_into(const Operands& in) {
  assign(in[0], in[1]);
  return nil();
}

Value store_aggregate(const Operands& in) {
  if (has_flag(in[0], kPlainArray)) {
    array_store(in[0].as<List>(), in[1]);
  } else if (type_of(in[0])->core == CoreType::Hash && !is_type_object(in[0])) {
    hash_store(in[0].as<Hash>(), in[1]);
  } else {
    assign(in[0].bare(), in[1]);
  }
  return nil();
}

Value find_dynamic(const Operands& in) {
  Symbol* name = in.datum<DynamicVariable>()->name;
  const Value place = katachi::find_dynamic(name);
  return place.is_hole() ? make_failure(dynamic_not_found(name)) : place;
}

Value bind_dynamic(const Operands& in) {
  auto* variable = in.datum<DynamicVariable>();
  if (katachi::find_dynamic(variable->name).is_hole()) throw_exception(dynamic_not_found(variable->name));
  if (variable->binding.is_hole()) {
    set_process_variable(variable->name, in[0]);
  } else {
    variable->binding = in[0];
  }
  return nil();
}

Value make_pad(const Operands& in) { return LexPad::make(in.datum<PadLayout>(), in.all()); }

Value save_for_temp(const Operands& in) {
  const Value saved = in[1].is_container() ? fetch(in[1]) : katachi::call_method("clone"_sym, {in[1]});
  const Value record[] = {in[1], saved};
  append_slipping(in[0].as<List>(), katachi::make_list(record));
  return nil();
}

Value restore_temps(const Operands& in) {
  const std::span<const Value> records = in[0].as<List>()->reified();
  std::for_each(records.rbegin(), records.rend(),
                [](Value record) { assign(record.as<List>()->elements[0], record.as<List>()->elements[1]); });
  return nil();
}

}  // namespace ops
}  // namespace katachi
