#include "runtime/dispatch/multi.h"

#include <algorithm>
#include <utility>

#include "runtime/control/errors.h"
#include "runtime/core/any/junction.h"
#include "runtime/dispatch/binder.h"
#include "runtime/dispatch/call.h"
#include "runtime/dispatch/narrowness.h"
#include "runtime/dispatch/watchpoint.h"
#include "runtime/support/stats.h"

namespace katachi {
namespace {

constexpr uint32_t kWritableKey = 1;
constexpr size_t kInitialCacheSize = 8;

// An argument's type and definedness, as a shape. Hashes of one type share a key, whatever their own keys.
uint32_t dispatch_key(const Dispatcher& dispatcher, Value argument) {
  const Shape* shape = shape_of(fetch(argument));
  if (shape->repr == Repr::Hash) shape = shape->type->instance_shape;
  return shape->id() | (dispatcher.tests_rw && is_writable(argument) ? kWritableKey : 0);
}

size_t hash_case(const CallShape* shape, std::span<const uint32_t> keys) {
  auto hash = reinterpret_cast<size_t>(shape);
  for (const uint32_t key : keys) hash = (hash + key) * 0x9E3779B97F4A7C15;
  return hash >> 40;
}

[[gnu::always_inline]] inline MultiCase*& bucket_for(std::vector<MultiCase*>& cache, const CallShape* shape,
                                                     std::span<const uint32_t> keys) {
  for (size_t at = hash_case(shape, keys);; ++at) {
    MultiCase*& bucket = cache[at & (cache.size() - 1)];
    if (bucket == nullptr) return bucket;
    if (bucket->shape != shape) continue;
    // So few that a call of memcmp would cost more.
    uint32_t differences = 0;
    for (size_t i = 0; i < keys.size(); ++i) differences |= keys[i] ^ bucket->keys[i];
    if (differences == 0) return bucket;
  }
}

void grow_cache(Dispatcher& dispatcher) {
  std::vector<MultiCase*> grown(std::max(kInitialCacheSize, dispatcher.cache.size() * 2));
  for (MultiCase* known : dispatcher.cache) {
    if (known != nullptr) bucket_for(grown, known->shape, known->keys) = known;
  }
  dispatcher.cache = std::move(grown);
}

bool may_bind(const Signature& signature, const MultiCase& outcome) {
  const BindPlan& plan = bind_plan(signature, outcome.shape);
  for (size_t i = 0; plan.fits && i < signature.parameters.size(); ++i) {
    const Parameter& parameter = signature.parameters[i];
    if (parameter.kind > ParameterKind::Named || plan.sources[i] == BindPlan::kMissing) continue;
    const uint32_t key = outcome.keys[plan.sources[i]];
    if (parameter.passing == Passing::Rw && (key & kWritableKey) == 0) return false;
    if (!accepts_shape(parameter, reinterpret_cast<const Shape*>(uintptr_t{key & ~kWritableKey}))) return false;
  }
  return plan.fits;
}

// A tie is settled by `is default`, and else by order if a named parameter or a built-in takes part.
void add_certain_candidates(MultiCase& outcome, std::vector<uint16_t> certain) {
  const auto& infos = outcome.dispatcher->candidates;
  std::ranges::stable_partition(certain, [&](uint16_t index) { return infos[index]->is_default; });
  std::ranges::stable_partition(certain, [&](uint16_t index) { return !infos[index]->is_built_in(); });
  const bool is_tie = certain.size() > 1 && !infos[certain[0]]->is_default && !infos[certain[1]]->is_built_in() &&
                      !needs_full_bind(*infos[certain[0]]->signature);
  if (outcome.first_certain == SIZE_MAX) {
    outcome.first_certain = outcome.candidates.size();
    outcome.is_ambiguous = is_tie;
  }
  outcome.candidates.insert(outcome.candidates.end(), certain.begin(), certain.end());
}

MultiCase* resolve(Dispatcher& dispatcher, const CallShape* shape, std::span<const uint32_t> keys) {
  if (dispatcher.tiers.empty()) dispatcher.tiers = sort_by_narrowness(dispatcher.candidates, dispatcher.composed);
  auto* outcome = new MultiCase{.dispatcher = &dispatcher, .shape = shape, .keys = {keys.begin(), keys.end()}};
  for (const auto& tier : dispatcher.tiers) {
    std::vector<uint16_t> certain;
    for (const uint16_t index : tier) {
      const Signature& signature = *dispatcher.candidates[index]->signature;
      if (may_bind(signature, *outcome)) (is_constrained(signature) ? outcome->candidates : certain).push_back(index);
    }
    if (!certain.empty()) add_certain_candidates(*outcome, std::move(certain));
  }
  return outcome;
}

Value try_candidates(Code* proto, const MultiCase& outcome, size_t first, Arguments arguments, CallFlags flags) {
  for (size_t i = first; i < outcome.candidates.size(); ++i) {
    if (i == outcome.first_certain && outcome.is_ambiguous && first == 0) {
      const Value tied[] = {candidates_of(proto)[outcome.candidates[i]],
                            candidates_of(proto)[outcome.candidates[i + 1]]};
      throw_typed("X::Multi::Ambiguous",
                  {{"dispatcher", proto}, {"capture", Capture::from(arguments)}, {"ambiguous", make_list(tied)}});
    }
    Code* candidate = candidates_of(proto)[outcome.candidates[i]].as<Code>();
    const Value result = candidate->enter(arguments.values, arguments.shape,
                                          (flags & (kWantMask | kFromRegex)) | kTypesProved | kOnTrial);
    if (result != Value::rejected()) return result;
  }
  return Value::hole();
}

Value recover_from_no_match(Code* proto, Arguments arguments, CallFlags flags) {
  if (Code* inherited = method_for_type_object(proto, arguments)) return call(inherited, arguments, want_of(flags));
  std::vector<size_t> junctions;
  for (size_t i = 0; i < arguments.shape->size(); ++i) {
    const Value value = fetch(arguments.values[i]);
    if (repr_of(value) == Repr::Junction) junctions.push_back(i);
    if (repr_of(value) == Repr::Failure) throw_exception(value.as<Failure>()->exception.get());
  }
  if (!junctions.empty()) return autothread(proto, arguments, junctions);
  throw_typed("X::Multi::NoMatch", {{"dispatcher", proto}, {"capture", Capture::from(arguments)}});
}

Value enter_proto(Code* proto, const Value* arguments, const CallShape* shape, CallFlags flags) {
  Code* body = proto->info->dispatcher->body;
  if (body == nullptr) return dispatch_to_candidate(proto, arguments, shape, flags);
  // The body's {*} finds the candidates through its deferral, and a derived proto shares the body.
  if (!body->deferral || body->deferral->proto.get() != proto) {
    body = static_cast<Code*>(heap::clone(body));
    Deferral* deferral = body->edit_deferral();
    deferral->proto.set(deferral, proto);
  }
  return body->enter(arguments, shape, flags);
}

void append_candidate(Code* proto, Code* candidate) {
  Dispatcher& dispatcher = *proto->info->dispatcher;
  const Signature& signature = *candidate->info->signature;
  dispatcher.candidates.push_back(candidate->info);
  dispatcher.tests_rw |= std::ranges::count(signature.parameters, Passing::Rw, &Parameter::passing) != 0;
  proto->info->place_mask |= candidate->info->place_mask;
  append_slipping(proto->capture(0).get().as<List>(), candidate);
}

void adopt(Code* proto, Code* candidate) {
  if (candidate->deferral && candidate->deferral->proto) return;
  Deferral* deferral = candidate->edit_deferral();
  deferral->proto.set(deferral, proto);
}

Signature* any_arguments() {
  static Signature* const signature = [] {
    auto* made = new Signature{.parameters = {{.sigil = '\\', .kind = ParameterKind::Capture}}};
    made->finish(CoreType::Mu);
    return made;
  }();
  return signature;
}

}  // namespace

Code* make_proto(Symbol* name, CoreType type, Code* inherited) {
  Code* proto = make_code(new CodeInfo{.entry = enter_proto,
                                       .signature = any_arguments(),
                                       .name = name,
                                       .type = type,
                                       .capture_count = 1,
                                       .dispatcher = new Dispatcher});
  proto->capture(0).set(proto, make_list({}));
  if (inherited == nullptr) return proto;
  if (inherited->info->dispatcher == nullptr) {
    append_candidate(proto, inherited);
    return proto;
  }
  proto->info->dispatcher->body = inherited->info->dispatcher->body;
  proto->info->dispatcher->composed = inherited->info->dispatcher->composed;
  for (const Value candidate : candidates_of(inherited)) append_candidate(proto, candidate.as<Code>());
  return proto;
}

void add_candidate(Code* proto, Code* candidate) {
  adopt(proto, candidate);
  append_candidate(proto, candidate);
  Dispatcher& dispatcher = *proto->info->dispatcher;
  dispatcher.tiers.clear();
  dispatcher.cache.clear();
  if (std::exchange(dispatcher.case_count, 0) != 0) invalidate_dispatch();
}

void mark_last_candidate_composed(Code* proto, ComposedTypes types) {
  Dispatcher& dispatcher = *proto->info->dispatcher;
  dispatcher.composed.resize(dispatcher.candidates.size());
  dispatcher.composed.back() = std::move(types);
}

std::span<const Value> candidates_of(Code* proto) { return proto->capture(0).get().as<List>()->reified(); }

Code* clone_proto(Code* proto, std::span<const Value> candidates) {
  auto* copy = static_cast<Code*>(heap::clone(proto));
  copy->capture(0).set(copy, make_list(candidates));
  for (size_t i = 0; i < candidates.size(); ++i) {
    auto* candidate = candidates[i].as<Code>();
    const bool is_new_closure =
        candidates[i] != candidates_of(proto)[i] && candidate->deferral && candidate->deferral->proto.get() == proto;
    if (!is_new_closure) continue;
    Deferral* deferral = candidate->edit_deferral();
    deferral->proto.set(deferral, copy);
  }
  return copy;
}

const MultiCase& find_case(Dispatcher& dispatcher, Arguments arguments) {
  constexpr size_t kUsualArguments = 12;
  const size_t count = arguments.shape->size();
  std::array<uint32_t, kUsualArguments> usual;
  const std::span<uint32_t> keys(
      count <= kUsualArguments ? usual.data() : ByteBuffer::make(count * 4)->data<uint32_t>(), count);
  for (size_t i = 0; i < keys.size(); ++i) keys[i] = dispatch_key(dispatcher, arguments.values[i]);

  if (dispatcher.case_count * 2 >= dispatcher.cache.size()) grow_cache(dispatcher);
  MultiCase*& bucket = bucket_for(dispatcher.cache, arguments.shape, keys);
  ++(bucket ? stats.multi_cache_hits : stats.multi_cache_misses);
  if (bucket == nullptr) {
    bucket = resolve(dispatcher, arguments.shape, keys);
    ++dispatcher.case_count;
  }
  return *bucket;
}

Value call_case(Code* proto, const MultiCase& outcome, Arguments arguments, CallFlags flags) {
  const Value result = try_candidates(proto, outcome, 0, arguments, flags);
  return result.is_hole() ? recover_from_no_match(proto, arguments, flags) : result;
}

Value dispatch_to_candidate(Code* proto, const Value* arguments, const CallShape* shape, CallFlags flags) {
  return or_marker([&] {
    const Arguments all{arguments, shape};
    return call_case(proto, find_case(*proto->info->dispatcher, all), all, flags);
  });
}

namespace {

size_t position_after(const MultiCase& outcome, const Code* current) {
  const Dispatcher& dispatcher = *outcome.dispatcher;
  // By rank and not by position in the case, since `callwith` may pass arguments that the current one would not take.
  const auto rank_of = [&](auto matches) {
    for (size_t tier = 0; tier < dispatcher.tiers.size(); ++tier) {
      const auto found = std::ranges::find_if(dispatcher.tiers[tier], matches);
      if (found != dispatcher.tiers[tier].end()) {
        return std::tuple(tier, !is_constrained(*dispatcher.candidates[*found]->signature), *found);
      }
    }
    return std::tuple(SIZE_MAX, true, uint16_t{0});
  };
  const auto own = rank_of([&](uint16_t i) { return dispatcher.candidates[i]->signature == current->info->signature; });
  const auto next = std::ranges::find_if(
      outcome.candidates, [&](uint16_t index) { return rank_of([&](uint16_t i) { return i == index; }) > own; });
  return next - outcome.candidates.begin();
}

}  // namespace

Value call_next_candidate(Code* proto, const Code* current, Arguments arguments, CallFlags flags) {
  const MultiCase& outcome = find_case(*proto->info->dispatcher, arguments);
  return try_candidates(proto, outcome, position_after(outcome, current), arguments, flags);
}

Code* next_candidate(Code* proto, const Code* current, Arguments arguments) {
  const MultiCase& outcome = find_case(*proto->info->dispatcher, arguments);
  const size_t position = position_after(outcome, current);
  return position < outcome.candidates.size() ? candidates_of(proto)[outcome.candidates[position]].as<Code>() : nullptr;
}

}  // namespace katachi
