#include "runtime/dispatch/signature.h"

#include <algorithm>

namespace katachi {
namespace {

Type* role_for_sigil(char sigil) {
  switch (sigil) {
    case '@': return core_type(CoreType::Positional);
    case '%': return core_type(CoreType::Associative);
    case '&': return core_type(CoreType::Callable);
    default: return nullptr;
  }
}

void take_type_apart(Parameter& parameter, Type* type) {
  for (; type->kind >= TypeKind::Subset; type = type->kind == TypeKind::Coercion ? type->parameter : type->base) {
    if (type->kind == TypeKind::Coercion) parameter.coerce_to = type->base;
    if (type->kind == TypeKind::Definite) parameter.definedness = type->definedness;
    if (type->kind == TypeKind::Native) parameter.native = type->native;
    if (type->kind == TypeKind::Subset && parameter.refinement == nullptr) parameter.refinement = type;
  }
  parameter.nominal = type;
}

void derive(Parameter& parameter, CoreType untyped) {
  if (parameter.sigil == '\\' && parameter.passing == Passing::ReadOnly) parameter.passing = Passing::Raw;
  if (Type* role = role_for_sigil(parameter.sigil)) {
    const bool has_element_type = parameter.declared_type != nullptr && parameter.sigil != '&';
    parameter.nominal = has_element_type ? parameterised_type(role, parameter.declared_type) : role;
  } else {
    take_type_apart(parameter, parameter.declared_type ? parameter.declared_type : core_type(untyped));
    parameter.itemises = !parameter.keeps_container() && !parameter.is_invocant;
  }
  parameter.is_simple = parameter.passing != Passing::Rw && parameter.refinement == nullptr &&
                        parameter.coerce_to == nullptr && parameter.native == NativeKind::None;
  parameter.takes_anything =
      parameter.is_simple && parameter.nominal->core == CoreType::Mu && parameter.definedness == Definedness::Any;
}

}  // namespace

void Signature::finish(CoreType untyped) {
  min_positional = max_positional = 0;
  place_mask = 0;
  plans.clear();
  last_plan = nullptr;
  bool is_direct = true;
  for (Parameter& parameter : parameters) {
    derive(parameter, untyped);
    if (parameter.is_positional()) {
      if (parameter.keeps_container()) place_mask |= place_bit(max_positional);
      min_positional += parameter.is_optional ? 0 : 1;
      ++max_positional;
      continue;
    }
    is_direct = false;
    const bool is_named = parameter.kind == ParameterKind::Named || parameter.kind == ParameterKind::SlurpyNamed;
    if (parameter.keeps_container() && !parameter.is_ignored()) {
      place_mask |= is_named ? place_bit(63) : ~(place_bit(max_positional) - 1);
    }
    if (!is_named) max_positional = kUnbounded;
  }
  direct_shape = is_direct ? call_shape(parameters.size()) : nullptr;
}

}  // namespace katachi
