#include "runtime/core/any/coerce.h"

#include "runtime/control/errors.h"
#include "runtime/core/any/failure.h"
#include "runtime/core/list/list.h"
#include "runtime/core/num/arithmetic.h"
#include "runtime/core/num/format.h"
#include "runtime/core/num/number.h"
#include "runtime/core/num/parse.h"
#include "runtime/core/str/str.h"
#include "runtime/dispatch/call.h"
#include "runtime/heap/stack.h"
#include "runtime/object/methods.h"

namespace katachi {
namespace {

bool is_plain_number(Value value) {
  return !value.is_object() || has_core_shape(value, CoreType::Int) || has_core_shape(value, CoreType::Rat);
}

Str* text_by_method(Symbol* name, Value value) {
  check_stack_depth();
  const Value result = throw_if_failure(decont(call_method(name, {value})));
  if (Str* text = try_as<Str>(result)) return plain_str(text);
  if (repr_of(result) == Repr::Junction) throw_not_implemented("Using a Junction where one string is needed");
  return to_str(result);
}

}  // namespace

bool has_own_method(Value value, Symbol* name) {
  const Code* method = find_method(type_of(value), name);
  return method != nullptr && !method->info->is_built_in();
}

bool truthy(Value value) {
  value = fetch(value);
  if (value.is_small_int()) return value.as_small_int() != 0;
  if (value.is_inline_num()) return value.as_inline_num() != 0;
  if (has_core_shape(value, CoreType::Bool)) return value.as<BoxedInt>()->small != 0;
  if (has_flag(value, kPlainTruth)) return !is_type_object(value);
  if (has_core_shape(value, CoreType::Str)) return value.as<Str>()->size() != 0;
  if (has_core_shape(value, CoreType::Int)) return true;
  if (has_core_shape(value, CoreType::Array) || has_core_shape(value, CoreType::List)) {
    if (const auto* list = value.as<List>(); list->size != 0 || !list->rest) return list->size != 0;
  }
  check_stack_depth();
  return truthy(call_method("Bool"_sym, {value}));
}

bool is_defined(Value value) {
  value = fetch(value);
  return has_flag(value, kCustomDefined) ? truthy(call_method("defined"_sym, {value})) : !is_type_object(value);
}

Str* to_str(Value value) {
  value = fetch(value);
  if (has_core_shape(value, CoreType::Str)) return value.as<Str>();
  return is_plain_number(value) ? number_to_str(value.bare()) : text_by_method("Str"_sym, value);
}

Str* to_gist(Value value) {
  value = fetch(value);
  return has_core_shape(value, CoreType::Str) || is_plain_number(value) ? to_str(value)
                                                                        : text_by_method("gist"_sym, value);
}

Str* to_raku(Value value) { return text_by_method("raku"_sym, fetch(value)); }

bool smartmatch(Value topic, Value pattern) {
  topic = fetch(topic);
  pattern = decont(pattern);
  if (pattern.is_small_int() && topic.is_small_int()) return topic == pattern;
  if (pattern.is_small_int() && has_core_shape(topic, CoreType::Str)) {
    const std::optional<Value> number = parse_number(topic.as<Str>());
    return number && numbers_equal(pattern, *number);
  }
  if (has_core_shape(pattern, CoreType::Str) && has_core_shape(topic, CoreType::Str)) {
    return str_equal(topic.as<Str>(), pattern.as<Str>());
  }
  if (is_type_object(pattern) && !has_flag(topic, kNotAny) &&
      (type_of(pattern)->core != CoreType::None || !has_own_method(pattern, "ACCEPTS"_sym))) {
    return type_accepts(type_of(pattern), topic.bare());
  }
  return truthy(call_method("ACCEPTS"_sym, {pattern, topic}));
}

void sink(Value value) {
  if (has_flag(value, kNeedsSink) && !is_type_object(value)) call_method("sink"_sym, {value}, Want::Sink);
}

}  // namespace katachi
