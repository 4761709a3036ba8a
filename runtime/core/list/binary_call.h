// Applying one callable to many pairs of operands, as reductions, zips and hyper operators do.
#pragma once

#include "runtime/core/num/integer.h"
#include "runtime/dispatch/call.h"

namespace katachi {

// What a core operator gives for two small Ints, by the primitive that its row names; or a hole.
inline Value primitive_on_small_ints(Primitive primitive, Value a, Value b) {
  switch (primitive) {
    case Primitive::Add: return int_add(a, b);
    case Primitive::Subtract: return int_subtract(a, b);
    case Primitive::Multiply: return int_multiply(a, b);
    default: return Value::hole();
  }
}

// May give the unwinding marker.
inline Value try_call_binary(Value op, Value a, Value b) {
  const std::array operands{a, b};
  auto* code = try_as<Code>(op);
  if (code == nullptr) return try_call(op, {operands.data(), call_shape(2)}, flags_for(Want::Value));
  if (both_small(a, b)) {
    if (const Value result = primitive_on_small_ints(code->info->primitive, a, b); !result.is_hole()) return result;
  }
  return code->enter(operands.data(), call_shape(2), flags_for(Want::Value));
}

inline Value call_binary(Value op, Value a, Value b) { return or_throw(try_call_binary(op, a, b)); }

inline Value call_unary(Value callable, Value operand) {
  auto* code = try_as<Code>(callable);
  return code ? or_throw(code->enter(&operand, call_shape(1), flags_for(Want::Value))) : call(callable, {operand});
}

}  // namespace katachi
