// The translator's calls: guarding the callee, choosing among multi candidates, binding and inlining.
#include <algorithm>
#include <boost/container_hash/hash.hpp>

#include "jit/opt/translator.h"
#include "runtime/dispatch/binder.h"
#include "runtime/dispatch/multi.h"

namespace katachi::jit::opt {
namespace {

using ir::Op;

// In IR instructions. Compile time grows a little faster than the code does, and large callees gain least.
constexpr size_t kLargestInlinee = 160;
constexpr size_t kInliningBudget = 700;
// Accessor-sized callees make the code smaller, so they are inlined past the budget.
constexpr size_t kTinyInlinee = 12;
constexpr size_t kMaxInliningDepth = 6;
constexpr size_t kMaxRecursiveCopies = 2;

const Shape* shape_for(uint32_t id) { return reinterpret_cast<const Shape*>(uintptr_t{id}); }

// A Seq passed to an @ parameter must be cached first.
uint64_t accepts_unchanged(const Parameter* parameter, const Shape* shape) {
  return accepts_shape(*parameter, shape) && (parameter->sigil != '@' || shape->repr != Repr::Seq) ? 1 : 0;
}

}  // namespace

bool binds_directly(const Unit& unit, const CallShape* shape) {
  const Signature& signature = *unit.function.info->signature;
  const auto is_direct = [](const Parameter& parameter) {
    return parameter.is_simple && parameter.kind <= ParameterKind::Named;
  };
  return shape != nullptr && !unit.function.keeps_arguments && !unit.has_seen_containers &&
         std::ranges::all_of(signature.parameters, is_direct) && bind_plan(signature, shape).fits;
}

// A quick test that passes most of what the parameter has been given, and nothing that it rejects.
Node* Translator::is_usual_argument(const Parameter& parameter, Node* argument) {
  const Shape* last = shape_for(parameter.accepted_shape);
  if (parameter.definedness == Definedness::Any) {
    if (parameter.nominal->core == CoreType::Positional) return a_.has_flag(argument, kPlainList);
    const Type* base_class = a_.known_class(argument);
    if (parameter.sigil != '@' && base_class != nullptr && is_subtype(base_class, parameter.nominal))
      return a_.bit(true);
    // Hashes of one type have many shapes.
    if (last != nullptr && last->repr == Repr::Hash) {
      return a_.compare(Condition::Equal, a_.load(a_.shape_id_of(argument), offsetof(Shape, type), Memory::Fixed),
                        a_.address(last->type));
    }
  }
  return a_.compare(Condition::Equal, a_.shape_id_of(argument), a_.address(last));
}

Node* Translator::bind_parameter(const Parameter& parameter, Node* argument, uint8_t seen, Node* is_proved) {
  argument = narrowed(argument, seen);
  const bool is_unconstrained = parameter.definedness == Definedness::Any;
  if (parameter.sigil == '@') is_proved = a_.bit(false);
  if (const Shape* shape = a_.known_shape(argument)) {
    require(a_.bit(accepts_unchanged(&parameter, shape) != 0));
  } else if (parameter.nominal->core == CoreType::Any && is_unconstrained) {
    require(a_.negate(a_.has_flag(argument, kNotAny)));
  } else if (!parameter.takes_anything && !(is_proved->is_constant() && is_proved->imm != 0)) {
    Node* is_usual = is_usual_argument(parameter, argument);
    require(a_.choose(
        a_.either(is_usual, is_proved), [&] { return a_.bit(true); },
        [&] {
          Node* verdict = a_.call_leaf(reinterpret_cast<void*>(accepts_unchanged),
                                       {a_.address(&parameter), a_.shape_id_of(argument)}, kAnything);
          return a_.negate(a_.equal(verdict, 0));
        }));
  }
  if (parameter.nominal->core == CoreType::None && parameter.nominal->kind == TypeKind::Class)
    a_.learn(argument, kAnyValue, nullptr, parameter.nominal);
  return parameter.itemises ? a_.item(argument) : parameter.keeps_container() ? argument : a_.bare(argument);
}

Translator::Nodes Translator::bind_arguments(Unit& unit, const CallShape* shape, const Nodes& arguments,
                                             Node* is_proved) {
  const Signature& signature = *unit.function.info->signature;
  Nodes bound;
  for (const int source : bind_plan(signature, shape).sources) {
    const size_t index = bound.size();
    bound.push_back(source == BindPlan::kMissing
                        ? a_.constant(Value::hole())
                        : bind_parameter(signature.parameters[index], arguments[source],
                                         unit.seen_parameters[index] & ~kSeenMarker, is_proved));
  }
  return bound;
}

bool Translator::should_inline(const CodeInfo& info, const CallShape* shape) const {
  const Unit* unit = info.unit;
  if (unit == nullptr || unit->function.info != &info || !binds_directly(*unit, shape)) return false;
  size_t depth = 0;
  size_t copies = 0;
  for (const Activation* at = frame_; at != nullptr; at = at->caller) {
    ++depth;
    copies += &at->unit == unit ? 1 : 0;
  }
  const size_t size = unit->function.code.size();
  const bool fits = size <= kTinyInlinee || (size <= kLargestInlinee && translated_ + size <= kInliningBudget);
  return fits && depth <= kMaxInliningDepth && copies < kMaxRecursiveCopies;
}

Node* Translator::inline_call(CallTarget target, const CallShape* shape, const Nodes& arguments, Node* flags) {
  Unit& unit = *target.info->unit;
  const Nodes bound = bind_arguments(unit, shape, arguments, a_.bit(target.is_proved));
  if (!a_.is_reachable()) return nullptr;
  size_t path_hash = frame_->path_hash;
  boost::hash_combine(path_hash,
                      std::tuple(frame_->pc, &unit, a_.known_shape(arguments.empty() ? flags : arguments[0])));
  Activation callee{.unit = unit,
                    .caller = frame_,
                    .inlined_at = location(),
                    .path_hash = path_hash,
                    .registers = Nodes(unit.register_count)};
  callee.registers[ir::kCodeRegister] = target.code;
  callee.registers[ir::kFlagsRegister] = a_.retag(flags);
  std::ranges::copy(bound, callee.registers.begin() + ir::kFirstParameter);
  frame_ = &callee;
  walk(0, unit.function.code.size());
  frame_ = callee.caller;
  return a_.bind_one(callee.returns);
}

Node* Translator::call_mode(const Instruction& instruction) {
  if (instruction.mode < kCallInheritSink) return a_.word(instruction.mode);
  const CallFlags mask = instruction.mode == kCallInheritSink ? flags_for(Want::Sink) : kWantMask;
  return a_.binary(Opcode::And, a_.untag(get(ir::kFlagsRegister)), static_cast<int64_t>(mask));
}

Node* Translator::flags_for_call(const Instruction& instruction, bool is_proved) {
  Node* want = instruction.mode < kCallInheritSink ? a_.word(static_cast<int64_t>(call_flags(instruction.mode)))
                                                   : call_mode(instruction);
  return is_proved ? a_.binary(Opcode::Or, want, kTypesProved) : want;
}

bool Translator::may_decline(const Instruction& instruction) const {
  return (instruction.op == Op::Call || instruction.op == Op::CallMethod) && instruction.target != frame_->pc + 1;
}

Node* Translator::enter(const Instruction& instruction, Node* code, Node* info, const Nodes& arguments,
                        bool is_proved) {
  Node* flags = flags_for_call(instruction, is_proved);
  Node* values = line_up(arguments);
  Node* entry = a_.load(info, offsetof(CodeInfo, entry), Memory::Global);
  Node* result = call_raku(entry, {code, values, a_.address(instruction.datum<CallSite>()->shape), flags});
  if (instruction.mode == kCallForValue) a_.learn(result, kAnyValue);
  return result;
}

Node* Translator::call_unknown(const Instruction& instruction, Node* code, const Nodes& arguments) {
  Node* info = a_.load(code, offsetof(Code, info), Memory::Word);
  if (may_decline(instruction)) {
    Node* wanted = a_.load(info, offsetof(CodeInfo, place_mask), Memory::Global);
    require(
        a_.equal(a_.binary(Opcode::And, wanted, static_cast<int64_t>(instruction.datum<CallSite>()->place_mask)), 0));
  }
  return enter(instruction, code, info, arguments, false);
}

// The cases that the site has seen become shape tests. Others go through the dispatcher's cache.
Node* Translator::call_candidates(const Instruction& instruction, Code* proto, const Nodes& arguments) {
  auto* site = instruction.datum<CallSite>();
  const Dispatcher& dispatcher = *proto->info->dispatcher;
  Cases cases;
  for (const CacheEntry& entry :
       dispatcher.body || dispatcher.tests_rw ? std::span<const CacheEntry>{} : site->multi.used()) {
    const auto& outcome = *static_cast<const MultiCase*>(entry.target);
    if (outcome.dispatcher != &dispatcher || !outcome.is_decided()) continue;
    attempt(cases, [&] {
      for (size_t i = 0; i < arguments.size(); ++i)
        require_shape(require_type(arguments[i], kAnyValue), shape_for(outcome.keys[i]));
      const Value candidate = candidates_of(proto)[outcome.candidates[0]];
      return call_known(instruction, {a_.constant(candidate), candidate.as<Code>()->info, true}, arguments);
    });
  }
  if (a_.is_reachable()) {
    Node* flags = flags_for_call(instruction, false);
    Node* multi = a_.address(reinterpret_cast<void*>(call_multi));
    a_.go_to(cases.done, {call_raku(multi, {a_.address(site), a_.address(proto), line_up(arguments), flags})});
  }
  return a_.bind_one(cases.done);
}

Node* Translator::call_known(const Instruction& instruction, CallTarget target, const Nodes& arguments) {
  const auto* site = instruction.datum<CallSite>();
  if (!a_.is_reachable()) return nullptr;
  if (may_decline(instruction) && (target.info->place_mask & site->place_mask) != 0) {
    jump_to(frame_->pc + 1);
    return nullptr;
  }
  if (Node* result = primitive(instruction, target.info->primitive, arguments)) return result;
  const std::optional<Value> known = constant_value(target.code);
  if (known && target.info->dispatcher != nullptr) return call_candidates(instruction, known->as<Code>(), arguments);
  if (instruction.profile.exits < 2 && should_inline(*target.info, site->shape)) {
    return inline_call(target, site->shape, arguments, flags_for_call(instruction, false));
  }
  return enter(instruction, a_.address_of(target.code), a_.address(target.info), arguments, target.is_proved);
}

void Translator::finish_call(Cases& cases, const Instruction& instruction, bool expects_others) {
  if (a_.is_reachable() && (expects_others || !cases.has_attempt || gives_up(instruction))) {
    Node* result = general(instruction);
    Join declined;
    if (may_decline(instruction))
      a_.unless(a_.compare(Condition::NotEqual, result, a_.constant(Value::hole())), declined);
    if (instruction.mode == kCallForValue) a_.learn(result, kAnyValue);
    a_.go_to(cases.done, {result});
    a_.bind(declined);
    follow(instruction, false);
    jump_to(frame_->pc + 1);
  }
  exit_to(frame_->pc, ExitReason::Guard);
  set(instruction.dst, a_.bind_one(cases.done));
  if (instruction.target != frame_->pc + 1) jump_to(instruction.target);
}

void Translator::call(const Instruction& instruction) {
  const auto* site = instruction.datum<CallSite>();
  Nodes arguments = inputs(instruction);
  Node* callee = arguments[0];
  arguments.erase(arguments.begin());
  Cases cases;
  const std::optional<Value> known = constant_value(callee);
  if (const Code* code = known ? try_as<Code>(*known) : nullptr) {
    rely_on_dispatch(frame_->pc);
    attempt(cases, [&] { return call_known(instruction, {callee, code->info}, arguments); });
    return finish_call(cases, instruction, false);
  }
  attempt(cases, [&] {
    callee = require_type(callee, kObject);
    require(a_.equal(a_.load(a_.shape_id_of_object(callee), offsetof(Shape, repr), Memory::FixedByte),
                     static_cast<int64_t>(Repr::Code)));
    Cases callees;
    for (const CodeInfo* info : site->callees) {
      if (info == nullptr || site->has_many_callees || !should_inline(*info, site->shape)) continue;
      attempt(callees, [&] {
        require(a_.compare(Condition::Equal, a_.load(a_.address_of(callee), offsetof(Code, info), Memory::Word),
                           a_.address(info)));
        return call_known(instruction, {callee, info}, arguments);
      });
    }
    if (a_.is_reachable()) a_.go_to(callees.done, {call_unknown(instruction, a_.address_of(callee), arguments)});
    return a_.bind_one(callees.done);
  });
  finish_call(cases, instruction,
              may_decline(instruction) && (instruction.profile.paths & ir::Profile::kFellThrough) != 0);
}

void Translator::call_method(const Instruction& instruction) {
  const InlineCache& cache = instruction.datum<CallSite>()->method;
  const Nodes arguments = inputs(instruction);
  Node* invocant = arguments[0];
  rely_on_dispatch(frame_->pc);
  Node* mode = call_mode(instruction);
  const bool may_want_place =
      instruction.mode == kCallForPlace ||
      (instruction.mode == kCallInheritAll && (!mode->is_constant() || mode->imm == kCallForPlace));
  const std::vector<CacheEntry> entries = entries_for(cache, invocant);
  const bool is_open = cache.is_megamorphic() && entries.size() > 1;
  bool expects_others = is_open || (instruction.profile.seen_a & kSeenContainer) != 0;

  Cases cases;
  attempt(cases, [&] {
    invocant = narrowed(invocant, instruction.profile.seen_a);
    Cases results;
    // Accessors' words meet before they are checked, so that a polymorphic load has one check.
    std::array<Cases, 2> words;
    for (const CacheEntry& entry : entries) {
      const bool is_load = entry.action <= Action::RawNum && (!may_want_place || entry.action == Action::BareWord);
      expects_others |= !is_load && entry.action != Action::Call;
      if (!is_load && entry.action != Action::Call) continue;
      attempt(!is_load || entry.action >= Action::RawInt ? results : words[entry.action == Action::BareWord ? 1 : 0],
              [&] {
                require_entry(entry, invocant);
                return is_load ? load_at(entry, invocant)
                               : call_known(instruction, {a_.constant(entry.code()), entry.code()->info}, arguments);
              });
    }
    for (const Action action : is_open ? stub_actions(cache) : std::vector<Action>{}) {
      if (action == Action::Call) {
        attempt(results, [&] {
          Node* entry = probe_stub(cache, a_.shape_id_of(invocant), action);
          return call_unknown(instruction, a_.load(entry, offsetof(CacheEntry, target), Memory::Global), arguments);
        });
      } else if (!may_want_place) {
        attempt(words[action == Action::BareWord ? 1 : 0], [&] { return load_by_stub(cache, invocant, action); });
      }
    }
    require(a_.bit(false));
    for (Cases& loaded : words) {
      Node* value = contents(a_.bind_one(loaded.done), instruction.profile.seen_b);
      a_.go_to(results.done, {&loaded == words.data() ? value : a_.bare(value)});
    }
    return a_.bind_one(results.done);
  });
  finish_call(cases, instruction, expects_others);
}

}  // namespace katachi::jit::opt
