// Operations that compute values, and that loops iterate with.
#include "runtime/control/errors.h"
#include "runtime/core/any/coerce.h"
#include "runtime/core/hash/hash.h"
#include "runtime/core/list/iterator.h"
#include "runtime/core/list/range.h"
#include "runtime/core/list/repeat.h"
#include "runtime/core/list/subscript.h"
#include "runtime/core/num/number.h"
#include "runtime/core/num/step.h"
#include "runtime/core/str/str.h"
#include "runtime/dispatch/call.h"
#include "runtime/dispatch/sites.h"
#include "runtime/meta/declare.h"
#include "runtime/meta/packages.h"
#include "runtime/ops/ops.h"

namespace katachi::ops {
namespace {

std::optional<IntegerSpan> as_int_range(Value value) {
  const auto span =
      value.is_item() || !has_core_shape(value, CoreType::Range) ? std::nullopt : integer_span(value.as<Range>());
  return span && Value::fits_small_int(span->first + span->count) ? span : std::nullopt;
}

const char* representation_name(Value value) {
  const Type* type = type_of(value);
  if (type->kind == TypeKind::Native) {
    return type->base->core == CoreType::Int ? "P6int" : type->base->core == CoreType::Num ? "P6num" : "P6str";
  }
  return type->kind == TypeKind::Class || type->kind == TypeKind::Enum ? "P6opaque" : "Uninstantiable";
}

}  // namespace

Value call_operator(const Operands& in) {
  auto* routine = in.datum<Code>();
  if (in.mode == kUpdates && is_type_object(in[0])) return katachi::call(routine, {katachi::call(routine, {}), in[1]});
  return routine->enter(in.values, call_shape(in.count), flags_for(Want::Value));
}

Value step(const Operands& in) { return in.mode == 0 ? increment(in[0].bare()) : decrement(in[0].bare()); }

Value before_step(const Operands& in) { return katachi::before_step(in[0].bare()); }

Value numify(const Operands& in) { return repr_of(in[0]) == Repr::List ? to_numeric(in[0]) : in[0]; }

Value unbox_int(const Operands& in) { return to_native(NativeKind::Int64, in[0].bare()); }

Value box_int(const Operands& in) { return make_int(static_cast<int64_t>(in[0].bits())); }

Value truth(const Operands& in) { return make_bool(truthy(in[0])); }

Value definedness(const Operands& in) { return make_bool(is_defined(in[0])); }

Value matches(const Operands& in) {
  auto* site = in.datum<MatchSite>();
  const bool is_match = smartmatch(in[0], site->pattern);
  if (site->kind == MatchSite::Kind::Type && !has_flag(in[0], kNotAny) && !site->outcomes.is_megamorphic() &&
      !site->outcomes.probe(shape_of(in[0]))) {
    site->outcomes.add({shape_of(in[0])->id(), is_match ? Action::Accept : Action::Absent});
  }
  return make_bool(is_match);
}

Value sink_value(const Operands& in) {
  if (has_flag(in[0], kNeedsSink)) sink(in[0].bare());
  return nil();
}

Value make_list(const Operands& in) { return make_list_slipping(in.all()); }

Value make_array(const Operands& in) { return make_array_from(in[0]); }

Value make_hash(const Operands& in) { return make_hash_from(in[0]); }

Value make_pair(const Operands& in) { return katachi::make_pair(in[0].bare(), in[1]); }

Value interpolate(const Operands& in) { return interpolate_values(in.all()); }

Value repeat(const Operands& in) { return katachi::repeat(in[0], in.mode != 0, in[1].bare()); }

Value macro(const Operands& in) {
  const Value value = in[0];
  switch (static_cast<MacroKind>(in.mode)) {
    case MacroKind::What: return type_of(value)->object;
    case MacroKind::How: return meta_object_of(type_of(value));
    case MacroKind::Who: return stash_of(type_of(value));
    case MacroKind::Definite: return make_bool(!is_type_object(value));
    case MacroKind::Repr: return make_str(representation_name(value));
    case MacroKind::Var: break;
  }
  if (value.is_item()) return Value(make_scalar(plain_descriptor(), value)).as<Object>();
  return value.is_container() ? Value(value.as<Object>()) : value;
}

Value iterate(const Operands& in) {
  const Value value = in[0];
  if (!value.is_item() && has_flag(value, kPlainList) && !value.as<List>()->rest) return value;
  if (const auto span = as_int_range(value)) return Value::small_int(span->first + span->count);
  return value.tag() == Value::kObjectTag && !has_flag(value, kNotAny) ? iterator_of(value) : iterate_argument(value);
}

Value first_index(const Operands& in) {
  const auto span = in[1].is_small_int() ? as_int_range(in[0]) : std::nullopt;
  return Value::small_int(span ? span->first : 0);
}

Value next_item(const Operands& in) {
  const auto want = static_cast<Want>(in.mode);
  if (in[0].is_small_int()) return in[1].as_small_int() < in[0].as_small_int() ? in[1] : Value::end();
  if (repr_of(in[0]) == Repr::Iterator) return in[0].as<Iterator>()->pull(want);
  if (in[1].as_small_int() >= in[0].as<List>()->size) return Value::end();
  return katachi::subscript(Brackets::Positional, in[0], in[1], want);
}

Value borrow(const Operands& in) {
  if (repr_of(in[0]) != Repr::List || in[2].is_container()) return in[2];
  return katachi::subscript(Brackets::Positional, in[0], Value::small_int(in[1].as_small_int() - 1), Want::Place);
}

Value collect(const Operands& in) {
  append_slipping(in[0].as<List>(), in[1]);
  return nil();
}

Value take_items(const Operands& in) {
  ValueList items;
  Iterator* source = iterator_of(in[0]);
  Value item = nil();
  while (items.size() < reinterpret_cast<size_t>(in.data)) {
    if (!item.is_end()) item = source->pull(Want::Value);
    items.push_back(item.is_end() ? nil() : item);
  }
  return katachi::make_list(items);
}

Value push(const Operands& in) {
  array_push(in[0].as<List>(), in[1]);
  return in[0].bare();
}

Value assign_places(const Operands& in) {
  assign_to_places(in.all().first(in.count - 1), in[in.count - 1]);
  return nil();
}

}  // namespace katachi::ops
