// Operations that call code, or make it. The mode of a call has been resolved: it is a Want, or kCallToModify.
#include "runtime/control/errors.h"
#include "runtime/core/any/coerce.h"
#include "runtime/core/num/number.h"
#include "runtime/core/str/str.h"
#include "runtime/dispatch/binder.h"
#include "runtime/dispatch/call.h"
#include "runtime/dispatch/multi.h"
#include "runtime/dispatch/sites.h"
#include "runtime/object/attributes.h"
#include "runtime/object/methods.h"
#include "runtime/ops/ops.h"

namespace katachi {

Value next_plain_callee(const Code* current, Type* type) {
  const Deferral* deferral = current->deferral.get();
  if (deferral != nullptr && deferral->wrapped) return deferral->wrapped.get();
  if (deferral != nullptr && deferral->proto) return Value::hole();
  Code* next = method_after(type, deferral);
  return next ? Value(next) : nil();
}

}  // namespace katachi

namespace katachi::ops {
namespace {

CallFlags flags_of(const Operands& in) { return call_flags(in.mode & ~kMayDecline); }

bool declines(const Operands& in, const Code* callee) {
  return (in.mode & kMayDecline) != 0 &&
         (callee == nullptr || (callee->info->place_mask & in.datum<CallSite>()->place_mask) != 0);
}

Arguments arguments_of(Value capture) { return capture.as<Capture>()->arguments(); }

bool is_on_trial(Value flags) { return (flags.as_small_int() & kOnTrial) != 0; }

Value call_next_method(const Deferral* from, Arguments arguments, CallFlags flags, bool skips_multis) {
  if (from == nullptr || from->owner == nullptr) return nil();
  Code* next = method_after(type_of(fetch(arguments.values[0])), from);
  // A multi has already tried the candidates that it inherits.
  if (next == nullptr || (skips_multis && (next->info->dispatcher != nullptr || next->info->is_built_in())))
    return nil();
  return next->enter(arguments.values, arguments.shape, flags);
}

}  // namespace

Value call(const Operands& in) {
  auto* site = in.datum<CallSite>();
  Code* callee = try_as<Code>(in[0]);
  if (declines(in, callee)) return Value::hole();
  if (callee != nullptr) return call_from_site(*site, callee, in.values + 1, flags_of(in));
  return try_call(in[0], {in.values + 1, site->shape}, flags_of(in));
}

Value call_method(const Operands& in) {
  auto* site = in.datum<CallSite>();
  const Value invocant = fetch(in[0]);
  const CacheEntry entry = cached_look_up<SiteKind::Method>(site->method, invocant, site->shape);
  if (entry.action >= Action::Call && declines(in, entry.code())) return Value::hole();
  if (entry.action == Action::Call) return call_from_site(*site, entry.code(), in.values, flags_of(in));
  if (entry.action == Action::Generic)
    return try_call_method(site->method.name, {in.values, site->shape}, flags_of(in));
  const Slot& slot = entry.slot();
  return (in.mode & ~kMayDecline) == kCallForPlace && slot.attribute->is_rw
             ? attribute_place(invocant.as(), slot)
             : read_through_accessor(invocant.as(), slot);
}

Value make_capture(const Operands& in) {
  ArgumentBuilder builder;
  const Value* value = in.values;
  for (const ArgumentForm& form : *in.datum<ArgumentForms>()) {
    if (form.flattens) {
      builder.add_flattened(*value++);
    } else if (form.name != nullptr) {
      builder.add_named(form.name, *value++);
    } else {
      builder.add(*value++);
    }
  }
  return Capture::from(builder.finish());
}

Value invocant_of(const Operands& in) { return arguments_of(in[0]).values[0]; }

Value call_capture(const Operands& in) { return try_call(in[0], arguments_of(in[1]), flags_of(in)); }

Value call_method_named(const Operands& in) {
  const Arguments arguments = arguments_of(in[1]);
  Symbol* name = intern(to_str(in[0]));
  if (in.data != nullptr && find_method(type_of(fetch(arguments.values[0])), name) == nullptr) return nil();
  return try_call_method(name, arguments, flags_of(in));
}

Value find_private(const Operands& in) {
  Type* declarer = type_of(in[1]);
  const Symbol* name = intern(in[2].as<Str>());
  // A role's private methods, and those it expects, are in the class that it was composed into.
  const bool is_role = declarer->kind == TypeKind::Role;
  for (const Type* type : is_role ? type_of(in[0])->mro : std::vector{declarer}) {
    if (const auto found = type->private_methods.find(name); found != type->private_methods.end()) return found->second;
  }
  throw_typed(
      "X::Method::NotFound",
      {{"invocant", in[0]}, {"method", in[2]}, {"typename", declarer->name->str}, {"private", make_bool(true)}});
}

Value defer(const Operands& in) {
  const auto* current = in[0].as<Code>();
  const Deferral* deferral = current->deferral.get();
  const Arguments arguments = arguments_of(in[1]);
  if (deferral == nullptr) return nil();
  if (deferral->wrapped) return deferral->wrapped->enter(arguments.values, arguments.shape, flags_of(in));
  if (!deferral->proto) return call_next_method(deferral, arguments, flags_of(in), false);
  const Value result = call_next_candidate(deferral->proto.get(), current, arguments, flags_of(in));
  return result.is_hole() ? call_next_method(deferral->proto->deferral.get(), arguments, flags_of(in), true) : result;
}

Value find_next(const Operands& in) {
  return in[1].is_container() ? Value::hole() : next_plain_callee(in[0].as<Code>(), type_of(in[1]));
}

Value next_callee(const Operands& in) {
  const auto* current = in[0].as<Code>();
  const Deferral* deferral = current->deferral.get();
  if (deferral == nullptr) return nil();
  if (deferral->wrapped) return deferral->wrapped.get();
  const Arguments arguments = arguments_of(in[1]);
  Code* next = nullptr;
  if (deferral->proto) {
    next = next_candidate(deferral->proto.get(), current, arguments);
  } else if (deferral->owner != nullptr) {
    next = find_next_method(type_of(fetch(arguments.values[0])), deferral->owner, deferral->method_name);
  }
  return next ? Value(next) : nil();
}

Value redispatch(const Operands& in) {
  auto* current = in[0].as<Code>();
  if (current->info->type != CoreType::Sub && !current->info->name->text.empty()) {
    return try_call_method(current->info->name, arguments_of(in[1]), flags_of(in));
  }
  const bool is_candidate = current->deferral && current->deferral->proto;
  return try_call(is_candidate ? current->deferral->proto.get() : current, arguments_of(in[1]), flags_of(in));
}

Value proto_dispatch(const Operands& in) {
  const Arguments arguments = arguments_of(in[1]);
  return dispatch_to_candidate(in[0].as<Code>()->deferral->proto.get(), arguments.values, arguments.shape,
                               flags_of(in));
}

Value new_code(const Operands& in) { return make_code(in.datum<CodeInfo>()); }

Value clone_code(const Operands& in) { return static_cast<Code*>(heap::clone(in[0].as<Cell>())); }

Value clone_proto(const Operands& in) {
  auto* model = in[0].as<Code>();
  const std::span<const Value> added = in.all().subspan(2);
  const size_t inherited = candidates_of(model).size() - added.size();
  ValueList candidates;
  candidates.append(candidates_of(in[1].as<Code>()).first(inherited));
  candidates.append(added);
  return katachi::clone_proto(model, candidates);
}

Value bind_parameter(const Operands& in) { return katachi::bind_parameter(*in.datum<Parameter>(), in[0]); }

Value throw_arity(const Operands& in) {
  throw_bind_error(*in.datum<Signature>(), ""_sym, {nullptr, call_shape(in.mode)});
}

Value unpack(const Operands& in) {
  const auto& signature = *in.datum<Signature>();
  const Value capture = repr_of(in[0]) == Repr::Capture ? in[0] : katachi::call_method("Capture"_sym, {in[0]});
  const Arguments arguments = arguments_of(capture);
  const size_t count = signature.parameters.size();
  auto* bound = static_cast<Value*>(__builtin_alloca(count * sizeof(Value)));
  if (!bind_arguments(signature, arguments, 0, bound)) {
    if (is_on_trial(in[1])) return Value::rejected();
    throw_bind_error(signature, ""_sym, arguments);
  }
  ValueBuffer* buffer = ValueBuffer::make(count);
  buffer->copy_in(0, {bound, count});
  return buffer;
}

Value fail_bind(const Operands& in) {
  if (is_on_trial(in[1])) return Value::rejected();
  const auto& parameter = *in.datum<Parameter>();
  const bool is_literal = !parameter.constraint_text.empty() && !parameter.constraint_text.starts_with("where");
  throw_typed("X::TypeCheck::Binding::Parameter",
              {{"symbol", parameter.name ? parameter.name->str : make_str("<anon>")},
               {"got", in[0]},
               {"expected", make_str(is_literal ? parameter.constraint_text : "anonymous constraint to be met")},
               {"constraint", make_bool(true)}});
}

}  // namespace katachi::ops
