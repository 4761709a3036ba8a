#include "runtime/dispatch/binder.h"

#include <algorithm>

#include "runtime/control/errors.h"
#include "runtime/core/any/junction.h"
#include "runtime/core/hash/hash.h"
#include "runtime/core/num/number.h"
#include "runtime/core/str/str.h"
#include "runtime/dispatch/call.h"
#include "runtime/object/methods.h"
#include "runtime/support/stats.h"

namespace katachi {
namespace {

// Flattening calls bring ever-new shapes, and the plans are searched in order.
constexpr size_t kMaxPlans = 32;

bool takes_all_named(const Signature& signature) {
  return signature.ignores_extra_named || std::ranges::any_of(signature.parameters, [](const Parameter& parameter) {
           return parameter.kind >= ParameterKind::SlurpyNamed;
         });
}

void add_steps(BindPlan& plan, const Signature& signature) {
  using Check = BindPlan::Step::Check;
  plan.is_quick = plan.fits && plan.shape->size() < INT16_MAX;
  for (const Parameter& parameter : signature.parameters) {
    const int source = parameter.is_ignored() ? BindPlan::kMissing : plan.sources[plan.steps.size()];
    const bool is_aggregate = parameter.sigil != '$' && parameter.sigil != '\\';
    const bool is_coercion =
        parameter.coerce_to != nullptr && parameter.refinement == nullptr && !parameter.keeps_container();
    plan.is_quick &= source == BindPlan::kMissing ||
                     (parameter.kind <= ParameterKind::Named && (parameter.is_simple || is_coercion) &&
                      !(is_aggregate && parameter.keeps_container()));
    const bool is_untyped =
        parameter.nominal->core == CoreType::Any && parameter.definedness == Definedness::Any && !is_coercion;
    plan.steps.push_back({.source = static_cast<int16_t>(source),
                          .check = parameter.takes_anything ? Check::None
                                   : is_untyped             ? Check::IsAny
                                                            : Check::Shape,
                          .itemises = parameter.itemises,
                          .keeps_container = parameter.keeps_container(),
                          .trusts_dispatch = parameter.sigil != '@' && !is_coercion});
  }
}

BindPlan* make_plan(const Signature& signature, const CallShape* shape) {
  auto* plan = new BindPlan{.shape = shape};
  plan->fits = shape->positional >= signature.min_positional && shape->positional <= signature.max_positional;
  std::vector<bool> is_taken(shape->names.size());
  uint32_t next = 0;
  for (const Parameter& parameter : signature.parameters) {
    int source = BindPlan::kMissing;
    if (parameter.kind == ParameterKind::Named) {
      const auto found = std::ranges::find_first_of(shape->names, parameter.names);
      if (found != shape->names.end()) {
        is_taken[found - shape->names.begin()] = true;
        source = static_cast<int>(shape->positional + (found - shape->names.begin()));
      }
      plan->fits &= parameter.is_optional || source != BindPlan::kMissing;
    } else if (!parameter.is_positional()) {
      source = static_cast<int>(next);
    } else if (next < shape->positional) {
      source = static_cast<int>(next++);
    }
    plan->sources.push_back(source);
  }
  for (uint32_t i = 0; i < is_taken.size(); ++i) {
    if (!is_taken[i]) plan->leftovers.push_back(i);
  }
  plan->fits &= plan->leftovers.empty() || takes_all_named(signature);
  add_steps(*plan, signature);
  return plan;
}

enum class Fault : uint8_t { None, NotWritable, Type, Definedness, Refinement };

bool is_cachable(const Parameter& parameter, const Shape* shape) {
  return parameter.sigil == '@' && !parameter.declared_type && shape->repr != Repr::List &&
         shape->repr != Repr::TypeObject &&
         (shape->repr == Repr::Seq || is_subtype(shape->type, core_type(CoreType::PositionalBindFailover)));
}

Fault shape_fault(const Parameter& parameter, const Shape* shape) {
  const bool is_cachable_seq = is_cachable(parameter, shape);
  const bool is_coerced = parameter.coerce_to && is_subtype(shape->type, nominal_type(parameter.coerce_to));
  if (!is_subtype(shape->type, parameter.nominal) && !is_cachable_seq && !is_coerced) return Fault::Type;
  const auto actual = shape->repr == Repr::TypeObject ? Definedness::Undefined : Definedness::Defined;
  return parameter.definedness == Definedness::Any || parameter.definedness == actual ? Fault::None
                                                                                      : Fault::Definedness;
}

Fault bind_one(const Parameter& parameter, Value argument, bool is_proved, Value& bound) {
  if (parameter.passing == Passing::Rw && parameter.sigil == '$' && !is_writable(argument)) return Fault::NotWritable;
  // Reading a Proxy is an effect, which a parameter that takes anything must not cause.
  if (parameter.keeps_container() && parameter.nominal->core == CoreType::Mu && parameter.refinement == nullptr &&
      parameter.definedness == Definedness::Any && argument.is_container()) {
    bound = unwrap_bound(argument);
    return Fault::None;
  }
  Value value = fetch(argument);
  const Shape* shape = shape_of(value);
  if (is_cachable(parameter, shape)) {
    value = shape->repr == Repr::Seq ? to_list(value.bare()) : decont(call_method("cache"_sym, {value.bare()}));
  } else if (!is_proved || (argument.is_container() && !is_scalar(argument))) {
    ++stats.binder_type_checks;
    if (shape->id() != parameter.accepted_shape) {
      if (const Fault fault = shape_fault(parameter, shape); fault != Fault::None) return fault;
      parameter.accepted_shape = shape->id();
    }
  }
  if (parameter.refinement != nullptr && !type_accepts(parameter.refinement, value.bare())) return Fault::Refinement;
  if (parameter.coerce_to != nullptr) value = coerce(parameter.coerce_to, value.bare());
  if (parameter.native != NativeKind::None) value = to_native(parameter.native, value.bare());
  const bool keeps = parameter.keeps_container() && argument.is_container() && parameter.coerce_to == nullptr &&
                     (parameter.sigil == '$' || parameter.sigil == '\\');
  bound = keeps ? unwrap_bound(argument) : parameter.adapt(value);
  return Fault::None;
}

Value slurp(const Parameter& parameter, const BindPlan& plan, size_t first, Arguments arguments) {
  const std::span<const Value> rest = arguments.positional().subspan(first);
  const bool is_raw = parameter.keeps_container();
  switch (parameter.kind) {
    case ParameterKind::Slurpy: return slurp_arguments(rest, Slurp::Flatten, is_raw);
    case ParameterKind::SlurpyUnflat: return slurp_arguments(rest, Slurp::Keep, is_raw);
    case ParameterKind::SlurpySingle: return slurp_arguments(rest, Slurp::SingleArgument, is_raw);
    default: break;
  }
  const Value* named = arguments.values + arguments.shape->positional;
  if (parameter.kind == ParameterKind::SlurpyNamed) {
    Hash* hash = make_hash(plain_descriptor());
    for (const uint32_t i : plan.leftovers) hash_assign(hash, arguments.shape->names[i]->str, fetch(named[i]));
    return hash;
  }
  ArgumentBuilder builder;
  for (const Value value : rest) builder.add(value);
  for (const uint32_t i : plan.leftovers) builder.add_named(arguments.shape->names[i], named[i]);
  return Capture::from(builder.finish());
}

bool takes_one_argument(const Parameter& parameter) { return parameter.kind <= ParameterKind::Named; }

[[noreturn]] void throw_arity_error(const Signature& signature, uint32_t passed) {
  const uint32_t min = signature.min_positional;
  const uint32_t max = signature.max_positional;
  const bool is_unbounded = max == Signature::kUnbounded;
  const std::string expected = is_unbounded     ? fmt::format("at least {}", min)
                               : min == max     ? fmt::format("{}", min)
                               : max == min + 1 ? fmt::format("{} or {}", min, max)
                                                : fmt::format("{} to {}", min, max);
  throw_message(fmt::format("Too {} positionals passed; expected {} argument{} but got {}{}",
                            passed < min ? "few" : "many", expected, min == 1 && max == 1 ? "" : "s",
                            is_unbounded ? "only " : "", passed));
}

[[noreturn]] void throw_fault(Fault fault, const Parameter& parameter, const Symbol* routine, Value argument) {
  const Value name = parameter.name ? parameter.name->str : make_str("<anon>");
  const Value got = fetch(argument);
  if (repr_of(got) == Repr::Failure) throw_exception(got.as<Failure>()->exception.get());
  if (fault == Fault::NotWritable) throw_typed("X::Parameter::RW", {{"symbol", name}, {"got", got}});
  if (fault == Fault::Definedness) {
    throw_typed("X::Parameter::InvalidConcreteness", {{"expected", parameter.nominal->name->str},
                                                      {"got", type_of(got)->name->str},
                                                      {"routine", routine->str},
                                                      {"param", name},
                                                      {"should-be-concrete", make_bool(is_type_object(got))},
                                                      {"param-is-invocant", make_bool(parameter.is_invocant)}});
  }
  const Type* expected = fault == Fault::Refinement ? parameter.refinement : parameter.nominal;
  throw_typed("X::TypeCheck::Binding::Parameter", {{"symbol", name},
                                                   {"got", got},
                                                   {"expected", expected->object},
                                                   {"constraint", make_bool(fault == Fault::Refinement)}});
}

}  // namespace

BindPlan& find_bind_plan(const Signature& signature, const CallShape* shape) {
  for (BindPlan* plan : signature.plans) {
    if (plan->shape == shape) return *(signature.last_plan = plan);
  }
  BindPlan*& plan = signature.plans.size() < kMaxPlans ? signature.plans.emplace_back() : signature.rare_plans[shape];
  if (plan == nullptr) plan = make_plan(signature, shape);
  return *(signature.last_plan = plan);
}

bool accepts_unchanged(const Parameter& parameter, const Shape* shape) {
  if (parameter.coerce_to != nullptr)
    return shape->type == parameter.coerce_to && shape->repr != Repr::TypeObject && accepts_shape(parameter, shape);
  return (parameter.sigil != '@' || is_subtype(shape->type, parameter.nominal)) && accepts_shape(parameter, shape);
}

bool learn_shape(const Signature& signature, BindPlan& plan, BindPlan::Step& step, const Shape* shape) {
  const Parameter& parameter = signature.parameters[&step - plan.steps.data()];
  ++stats.binder_type_checks;
  if (!accepts_unchanged(parameter, shape)) return false;
  parameter.accepted_shape = step.accepted_shape = shape->id();
  return true;
}

bool accepts_shape(const Parameter& parameter, const Shape* shape) {
  return shape_fault(parameter, shape) == Fault::None;
}

bool bind_arguments(const Signature& signature, Arguments arguments, CallFlags flags, Value* bound) {
  const BindPlan& plan = bind_plan(signature, arguments.shape);
  if (!plan.fits) return false;
  const int* source = plan.sources.data();
  for (const Parameter& parameter : signature.parameters) {
    if (*source == BindPlan::kMissing || parameter.is_ignored()) {
      *bound = Value::hole();
    } else if (!takes_one_argument(parameter)) {
      *bound = slurp(parameter, plan, *source, arguments);
    } else if (bind_one(parameter, arguments.values[*source], (flags & kTypesProved) != 0, *bound) != Fault::None) {
      return false;
    }
    ++source;
    ++bound;
  }
  return true;
}

Value bind_parameter(const Parameter& parameter, Value argument) {
  Value bound = Value::hole();
  const Fault fault = bind_one(parameter, argument, false, bound);
  if (fault != Fault::None) throw_fault(fault, parameter, ""_sym, argument);
  return bound;
}

Value recover_from_failed_bind(Code* code, Arguments arguments, CallFlags flags) {
  if ((flags & kOnTrial) != 0) return Value::rejected();
  if (Code* inherited = method_for_type_object(code, arguments)) return call(inherited, arguments, want_of(flags));
  const Signature& signature = *code->info->signature;
  const BindPlan& plan = bind_plan(signature, arguments.shape);
  std::vector<size_t> junctions;
  for (size_t i = 0; plan.fits && i < signature.parameters.size(); ++i) {
    const Parameter& parameter = signature.parameters[i];
    if (!takes_one_argument(parameter) || plan.sources[i] == BindPlan::kMissing) continue;
    const Shape* shape = shape_of(fetch(arguments.values[plan.sources[i]]));
    if (shape->repr == Repr::Junction && !accepts_shape(parameter, shape)) junctions.push_back(plan.sources[i]);
  }
  if (junctions.empty()) throw_bind_error(signature, code->info->name, arguments);
  return autothread(code, arguments, junctions);
}

Code* method_for_type_object(const Code* method, Arguments arguments) {
  const Deferral* deferral = method->deferral.get();
  if (!method->info->is_built_in() || deferral == nullptr || deferral->owner == nullptr) return nullptr;
  if (arguments.shape->positional == 0) return nullptr;
  const Value invocant = fetch(arguments.values[0]);
  return is_type_object(invocant) ? find_next_method(type_of(invocant), deferral->owner, deferral->method_name)
                                  : nullptr;
}

void throw_bind_error(const Signature& signature, const Symbol* routine, Arguments arguments) {
  const CallShape* shape = arguments.shape;
  if (shape->positional < signature.min_positional || shape->positional > signature.max_positional) {
    throw_arity_error(signature, shape->positional);
  }
  const BindPlan& plan = bind_plan(signature, shape);
  for (size_t i = 0; i < signature.parameters.size(); ++i) {
    const Parameter& parameter = signature.parameters[i];
    if (!takes_one_argument(parameter)) continue;
    if (plan.sources[i] != BindPlan::kMissing) {
      Value bound = Value::hole();
      const Value argument = arguments.values[plan.sources[i]];
      const Fault fault = bind_one(parameter, argument, false, bound);
      if (fault != Fault::None) throw_fault(fault, parameter, routine, argument);
    } else if (!parameter.is_optional) {
      throw_message(fmt::format("Required named parameter '{}' not passed", parameter.names[0]->text));
    }
  }
  if (plan.leftovers.empty()) throw_message(fmt::format("Cannot bind the arguments to {}", signature.text()));
  throw_message(fmt::format("Unexpected named argument '{}' passed", shape->names[plan.leftovers[0]]->text));
}

void throw_wrong_representation(Value value) {
  throw_message(fmt::format("This built-in cannot operate on {} {}", is_type_object(value) ? "the type object" : "a",
                            type_of(value)->name->text));
}

}  // namespace katachi
