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
// In nodes, each of which costs LLVM about 11 microseconds.
constexpr size_t kLargestInliningGraph = 3000;
// Accessor-sized callees make the code smaller, so they are inlined past the budget.
constexpr size_t kTinyInlinee = 12;
constexpr size_t kMaxInliningDepth = 6;
constexpr size_t kMaxRecursiveCopies = 2;
// Of a multi: past these, its own cache is quicker than tests in a row.
constexpr size_t kMaxOpenCodedCases = 12;
constexpr size_t kMaxTrials = 2;
// A call that needs the full binder leaves machine code, which pays only if that is rare.
constexpr uint32_t kCallsPerRareBind = 1000;

const Shape* shape_for(uint32_t id) { return reinterpret_cast<const Shape*>(uintptr_t{id}); }

uint64_t takes_unchanged(const Parameter* parameter, const Shape* shape) {
  return accepts_unchanged(*parameter, shape) ? 1 : 0;
}

}  // namespace

bool binds_directly(const Unit& unit, const CallShape* shape) {
  const Signature& signature = *unit.function.info->signature;
  return shape != nullptr && unit.slow_binds <= unit.calls / kCallsPerRareBind &&
         bind_plan(signature, shape).is_quick && (!unit.function.keeps_arguments || shape == signature.direct_shape);
}

// A quick test that passes most of what the parameter has been given, and nothing that it rejects.
Node* Translator::is_usual_argument(const Parameter& parameter, Node* argument) {
  const Shape* last = shape_for(parameter.accepted_shape);
  if (parameter.definedness == Definedness::Any && parameter.coerce_to == nullptr) {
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
  Node* passed = argument;
  const bool may_be_scalar = parameter.has_seen_scalar || a_.types_of(passed) == kContainer;
  argument = contents(argument, may_be_scalar ? seen | kSeenContainer : seen & ~kSeenContainer);
  const bool is_unconstrained = parameter.definedness == Definedness::Any && parameter.coerce_to == nullptr;
  if (parameter.sigil == '@' || parameter.coerce_to != nullptr) is_proved = a_.bit(false);
  if (const Shape* shape = a_.known_shape(argument)) {
    require(a_.bit(accepts_unchanged(parameter, shape)));
  } else if (parameter.nominal->core == CoreType::Any && is_unconstrained) {
    require(a_.negate(a_.has_flag(argument, kNotAny)));
  } else if (!parameter.takes_anything && !(is_proved->is_constant() && is_proved->imm != 0)) {
    Node* is_usual = is_usual_argument(parameter, argument);
    require(a_.choose(
        a_.either(is_usual, is_proved), [&] { return a_.bit(true); },
        [&] {
          Node* verdict = a_.call_leaf(reinterpret_cast<void*>(takes_unchanged),
                                       {a_.address(&parameter), a_.shape_id_of(argument)}, kAnything);
          return a_.negate(a_.equal(verdict, 0));
        }));
  }
  if (parameter.nominal->core == CoreType::None && !parameter.coerce_to && parameter.nominal->kind == TypeKind::Class)
    a_.learn(argument, kAnyValue, nullptr, parameter.nominal);
  return parameter.itemises ? a_.item(argument) : parameter.keeps_container() ? passed : a_.bare(argument);
}

Translator::Nodes Translator::bind_arguments(Unit& unit, const CallShape* shape, const Nodes& arguments,
                                             Node* is_proved) {
  const Signature& signature = *unit.function.info->signature;
  Nodes bound;
  for (const BindPlan::Step& step : bind_plan(signature, shape).steps) {
    const int source = step.source;
    const size_t index = bound.size();
    bound.push_back(source == BindPlan::kMissing
                        ? a_.constant(Value::hole())
                        : bind_parameter(signature.parameters[index], arguments[source],
                                         unit.seen_parameters[index] & ~kSeenMarker, is_proved));
  }
  if (unit.function.keeps_arguments) {
    bound.push_back(a_.constant(nil()));
    bound.insert(bound.end(), arguments.begin(), arguments.end());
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
  const bool fits = size <= kTinyInlinee || (size <= kLargestInlinee && translated_ + size <= kInliningBudget &&
                                             graph_.all_nodes.size() < kLargestInliningGraph);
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

Node* Translator::flags_for_call(const Instruction& instruction, CallFlags extra) {
  Node* want = instruction.mode < kCallInheritSink ? a_.word(static_cast<int64_t>(call_flags(instruction.mode)))
                                                   : call_mode(instruction);
  return extra != 0 ? a_.binary(Opcode::Or, want, static_cast<int64_t>(extra)) : want;
}

bool Translator::may_decline(const Instruction& instruction) const {
  return (instruction.op == Op::Call || instruction.op == Op::CallMethod) && instruction.target != frame_->pc + 1;
}

Node* Translator::enter(const Instruction& instruction, Node* code, Node* info, const Nodes& arguments,
                        CallFlags extra) {
  Node* flags = flags_for_call(instruction, extra);
  Node* values = line_up(arguments);
  Node* entry = a_.load(info, offsetof(CodeInfo, entry), Memory::Global);
  Node* result = call_raku(entry, {code, values, a_.address(instruction.datum<CallSite>()->shape), flags});
  if (instruction.mode == kCallForValue && (extra & kOnTrial) == 0) a_.learn(result, kAnyValue);
  return result;
}

Node* Translator::call_unknown(const Instruction& instruction, Node* code, const Nodes& arguments) {
  Node* info = a_.load(code, offsetof(Code, info), Memory::Word);
  if (may_decline(instruction)) {
    Node* wanted = a_.load(info, offsetof(CodeInfo, place_mask), Memory::Global);
    require(
        a_.equal(a_.binary(Opcode::And, wanted, static_cast<int64_t>(instruction.datum<CallSite>()->place_mask)), 0));
  }
  return enter(instruction, code, info, arguments, 0);
}

// Each candidate but the last may reject the arguments.
Node* Translator::try_candidates(const Instruction& instruction, Code* proto, const MultiCase& outcome,
                                 const Nodes& arguments) {
  Join done;
  for (size_t i = 0; i <= outcome.first_certain && a_.is_reachable(); ++i) {
    const Value candidate = candidates_of(proto)[outcome.candidates[i]];
    const bool is_on_trial = i < outcome.first_certain;
    // After a trial has run, a failed guard may not start the call again.
    const CallTarget target{a_.constant(candidate), candidate.as<Code>()->info, true, is_on_trial};
    Node* result = i == 0 ? call_known(instruction, target, arguments)
                          : enter(instruction, a_.address_of(target.code), a_.address(target.info), arguments,
                                  kTypesProved | (is_on_trial ? kOnTrial : 0));
    Join rejected;
    if (is_on_trial && a_.is_reachable() && result->rep == Rep::Tagged) {
      a_.unless(a_.compare(Condition::NotEqual, result, a_.constant(Value::rejected())), rejected);
      if (instruction.mode == kCallForValue) a_.learn(result, kAnyValue);
    }
    a_.go_to(done, {result});
    a_.bind(rejected);
  }
  return a_.bind_one(done);
}

// The cases that the site has seen become shape tests. Others go through the dispatcher's cache.
Node* Translator::call_candidates(const Instruction& instruction, Code* proto, const Nodes& arguments) {
  auto* site = instruction.datum<CallSite>();
  const Dispatcher& dispatcher = *proto->info->dispatcher;
  const auto is_usable = [&](const MultiCase* outcome) {
    return outcome != nullptr && outcome->dispatcher == &dispatcher && outcome->shape == site->shape &&
           outcome->first_certain <= kMaxTrials && !outcome->is_ambiguous && dispatcher.body == nullptr &&
           !dispatcher.tests_rw;
  };
  std::vector<const MultiCase*> known;
  if (site->multi.is_megamorphic() && dispatcher.case_count <= kMaxOpenCodedCases) {
    known.assign(dispatcher.cache.begin(), dispatcher.cache.end());
  } else {
    for (const CacheEntry& entry : site->multi.used()) known.push_back(static_cast<const MultiCase*>(entry.target));
  }
  const bool covers_profile =
      std::erase_if(known, std::not_fn(is_usable)) == 0 && !known.empty() && !site->multi.is_megamorphic();

  Cases cases;
  Nodes shapes;
  for (Node* argument : site->multi.is_megamorphic() && !known.empty() ? arguments : Nodes{}) {
    shapes.push_back(a_.choose(
        a_.is_any_of(argument, kAnyValue), [&] { return a_.shape_id_of(argument); }, [&] { return a_.word(0); }));
  }
  while (!known.empty()) {
    const MultiCase& outcome = *known[0];
    // With many cases, those that reach the same candidates share one copy of them.
    const auto is_alike = [&](const MultiCase* other) {
      return other == &outcome || (!shapes.empty() && other->candidates == outcome.candidates);
    };
    attempt(cases, [&] {
      Node* matches = a_.bit(std::ranges::count_if(known, is_alike) == 1);
      for (size_t i = 0; matches->imm != 0 && i < arguments.size(); ++i) {
        require_shape(require_type(arguments[i], kAnyValue), shape_for(outcome.keys[i]));
      }
      for (const MultiCase* alike : matches->imm != 0 ? std::vector<const MultiCase*>{} : known) {
        Node* all = a_.bit(is_alike(alike));
        for (size_t i = 0; i < shapes.size(); ++i) all = a_.both(all, a_.equal(shapes[i], alike->keys[i]));
        matches = a_.either(matches, all);
      }
      require(matches);
      return try_candidates(instruction, proto, outcome, arguments);
    });
    std::erase_if(known, is_alike);
  }
  if (covers_profile && instruction.profile.exits == 0 && !gives_up(instruction)) require(a_.bit(false));
  if (a_.is_reachable()) {
    Node* flags = flags_for_call(instruction, 0);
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
  // An exit could not go on to the next candidate, so one that is on trial gets a frame of its own.
  if (instruction.profile.exits < 2 && !target.is_on_trial && should_inline(*target.info, site->shape)) {
    return inline_call(target, site->shape, arguments, flags_for_call(instruction, 0));
  }
  const CallFlags extra = (target.is_proved ? kTypesProved : 0) | (target.is_on_trial ? kOnTrial : 0);
  return enter(instruction, a_.address_of(target.code), a_.address(target.info), arguments, extra);
}

Node* Translator::next_method(const Instruction& instruction) {
  Node* code = get(instruction.a);
  Node* invocant = get(instruction.b);
  rely_on_dispatch(frame_->pc);
  const std::optional<Value> known = constant_value(code);
  const Shape* shape = a_.known_shape(invocant);
  if (known && shape != nullptr && a_.types_of(invocant) != kContainer)
    return a_.constant(next_plain_callee(known->as<Code>(), shape->type));
  return a_.as_value(general(instruction), kAnything);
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
    const auto is_inlined = [&](const CodeInfo* info) { return info == nullptr || should_inline(*info, site->shape); };
    // With no other way out, a closure that is made here need not exist.
    if (callees.has_attempt && std::ranges::all_of(site->callees, is_inlined) && instruction.profile.exits == 0 &&
        !gives_up(instruction))
      require(a_.bit(false));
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
    if (is_open && !may_want_place && entries[0].action <= Action::BareWord) {
      attempt(words[entries[0].action == Action::BareWord ? 1 : 0],
              [&] { return load_by_column(cache, invocant, entries[0].action); });
    }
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
