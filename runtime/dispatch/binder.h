// The binder turns a call's arguments into one value for each parameter. A missing optional argument gives a hole.
#pragma once

#include "runtime/dispatch/signature.h"

namespace katachi {

// Which argument each parameter takes, for one signature and one call shape. Cached, so that names are matched once.
struct BindPlan {
  static constexpr int kMissing = -1;

  // All that the fast path needs to know of one parameter.
  struct Step {
    enum class Check : uint8_t { None, IsAny, Shape };
    uint32_t accepted_shape;
    int16_t source;  // or kMissing, also for a slurpy that is ignored
    Check check;
    bool itemises;
    bool keeps_container;
    bool trusts_dispatch;
  };

  const CallShape* shape;
  std::vector<Step> steps;          // by parameter, if it is_quick
  bool is_quick;                    // it fits, and each parameter may take its argument as it is
  bool fits;                        // the arity and the names are acceptable
  std::vector<int> sources;         // by parameter: an index into the arguments
  std::vector<uint32_t> leftovers;  // named arguments that no named parameter takes
};

BindPlan& find_bind_plan(const Signature& signature, const CallShape* shape);
inline BindPlan& bind_plan(const Signature& signature, const CallShape* shape) {
  BindPlan* last = signature.last_plan;
  return last != nullptr && last->shape == shape ? *last : find_bind_plan(signature, shape);
}

// Whether an argument of this shape passes the parameter's nominal type and definedness.
bool accepts_shape(const Parameter& parameter, const Shape* shape);

// And whether it is then bound as it is, with nothing to cache, coerce or convert.
bool accepts_unchanged(const Parameter& parameter, const Shape* shape);

// Fills `bound` and returns true, or returns false if the signature rejects the arguments. May run Raku code.
bool bind_arguments(const Signature& signature, Arguments arguments, CallFlags flags, Value* bound);

// Binds one argument, or throws.
Value bind_parameter(const Parameter& parameter, Value argument);

// The result of a call whose bind failed: a rejection if it was on trial, a Junction if it autothreads. Else throws.
Value recover_from_failed_bind(Code* code, Arguments arguments, CallFlags flags);
// If `method` is a built-in that was called on a type object: the next method, which may accept that. Else null.
Code* method_for_type_object(const Code* method, Arguments arguments);
// Throws the error that says why the arguments do not bind.
[[noreturn]] void throw_bind_error(const Signature& signature, const Symbol* routine, Arguments arguments);
[[noreturn]] void throw_wrong_representation(Value value);

bool learn_shape(const Signature& signature, BindPlan& plan, BindPlan::Step& step, const Shape* shape);

// The fast path of binding: ordinary parameters given values, or plain Scalars, that they take unchanged.
[[gnu::always_inline]] inline bool bind_quickly(const Signature& signature, Arguments arguments, CallFlags flags,
                                                Value* bound) {
  using Check = BindPlan::Step::Check;
  BindPlan& plan = bind_plan(signature, arguments.shape);
  if (!plan.is_quick) return false;
  for (BindPlan::Step& step : plan.steps) {
    if (step.source == BindPlan::kMissing) {
      *bound++ = Value::hole();
      continue;
    }
    const Value argument = arguments.values[step.source];
    Value value = argument;
    if (argument.is_container()) [[unlikely]] {
      if (!is_scalar(argument)) return false;
      signature.parameters[&step - plan.steps.data()].has_seen_scalar = true;
      value = argument.as<Scalar>()->value.get();
    }
    if (step.check == Check::IsAny) {
      if (has_flag(value, kNotAny)) return false;
    } else if (step.check == Check::Shape && shape_of(value)->id() != step.accepted_shape) [[unlikely]] {
      const bool is_proved = (flags & kTypesProved) != 0 && step.trusts_dispatch;
      if (!is_proved && !learn_shape(signature, plan, step, shape_of(value))) return false;
    }
    *bound++ = step.keeps_container ? argument : step.itemises ? value.item() : value.bare();
  }
  return true;
}

}  // namespace katachi
