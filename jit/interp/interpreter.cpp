// The dispatch loop and the fast paths. A step returns the next instruction. Where its fast path does not apply it
// calls slow(), which notes that in the profile and runs the operation's function from runtime/ops; only that and the
// calls can run Raku code.
#include "jit/interp/interpreter.h"

#include "jit/interp/arithmetic.h"
#include "jit/interp/profile.h"
#include "jit/tiering.h"
#include "runtime/control/dynamics.h"
#include "runtime/core/list/list.h"
#include "runtime/core/str/str.h"
#include "runtime/dispatch/binder.h"
#include "runtime/dispatch/sites.h"
#include "runtime/regex/scanner.h"

#define KATACHI_INLINE [[gnu::always_inline]] inline

namespace katachi::jit {
namespace {

using ir::Instruction;
using ir::Op;
using ir::Profile;
using Pc = Instruction*;

// Returns what is in the code register, which is no longer needed for anything else.
Instruction leave_unwinding{.op = Op::Return, .a = ir::kCodeRegister};

// Two words, passed by value, so that they stay in machine registers.
struct Machine {
  Value* r;
  InterpreterFrame* frame;

  Pc code() const { return frame->code; }
  const ir::Function& function() const { return frame->unit->function; }

  Pc at(uint32_t pc) const {
    if (pc != kLeaveUnwinding) return code() + pc;
    r[ir::kCodeRegister] = Value::unwinding();
    return &leave_unwinding;
  }
  Pc unwind_from(Pc pc) const { return at(function().pads[pc - code()]); }

  KATACHI_INLINE Pc produce(Pc pc, Value result) const {
    r[pc->dst] = result;
    return pc + 1;
  }
  KATACHI_INLINE Pc go(Pc pc, bool branches) const {
    pc->profile.paths |= branches ? Profile::kBranched : Profile::kFellThrough;
    return branches ? code() + pc->target : pc + 1;
  }
  KATACHI_INLINE Pc test(Pc pc, bool outcome) const { return go(pc, outcome == pc->branches_when()); }

  KATACHI_INLINE Value* line_up(std::span<const ir::Reg> inputs) const {
    Value* values = r + frame->unit->register_count;
    for (size_t i = 0; i < inputs.size(); ++i) values[i] = r[inputs[i]];
    return values;
  }
  KATACHI_INLINE std::span<const ir::Reg> list_of(Pc pc) const {
    return {function().operand_lists.data() + pc->list_start(), static_cast<size_t>(pc->a)};
  }
  KATACHI_INLINE uint32_t call_mode(Pc pc) const {
    if (pc->mode < kCallInheritSink) return pc->mode;
    return r[ir::kFlagsRegister].as_small_int() & (pc->mode == kCallInheritSink ? flags_for(Want::Sink) : kWantMask);
  }
};

Value invoke(Machine m, Pc pc, uint32_t mode) {
  const std::span<const ir::Reg> inputs = m.function().inputs(*pc);
  m.frame->location = pc->location;
  return invoke_op(ir::info_of(pc->op).function, m.line_up(inputs), inputs.size(), mode, pc->data);
}

// For an operation that goes on to the next instruction.
[[gnu::noinline]] Pc perform(Machine m, Pc pc) {
  const Value result = invoke(m, pc, ir::takes_call_mode(pc->op) ? m.call_mode(pc) : pc->mode);
  if (ir::info_of(pc->op).result == ir::Result::Int64) {
    return result.is_unwinding() ? m.unwind_from(pc) : m.produce(pc, Value::from_bits(to_int64(result)));
  }
  if (result.is_unwinding()) return m.unwind_from(pc);
  return pc->dst == ir::kNoRegister ? pc + 1 : m.produce(pc, result);
}

KATACHI_INLINE Pc slow(Machine m, Pc pc) {
  pc->profile.paths |= Profile::kWentSlow;
  return perform(m, pc);
}

[[gnu::noinline]] Pc slow_test(Machine m, Pc pc) {
  pc->profile.paths |= Profile::kWentSlow;
  const Value result = invoke(m, pc, 0);
  return result.is_unwinding() ? m.unwind_from(pc) : m.test(pc, result == make_bool(true));
}

// The optimiser has fast paths of its own for some kinds of operand, so those do not count as going slow.
[[gnu::noinline]] Pc slow_arithmetic(Machine m, Pc pc) {
  const uint8_t a = seen_as_number(m.r[pc->a]);
  const uint8_t b = is_binary_arithmetic(pc->op) ? seen_as_number(m.r[pc->b]) : a;
  pc->profile.seen_a |= a;
  pc->profile.seen_b |= b;
  const bool is_other_number =
      ((a | b) & (kSeenComplex | kSeenBoxedNum | kSeenIntObject)) != 0 && ((a | b) & kSeenObject) == 0;
  return is_other_number ? perform(m, pc) : slow(m, pc);
}

template <Op kOp>
KATACHI_INLINE Pc arithmetic(Machine m, Pc pc) {
  const Value a = m.r[pc->a];
  const Value b = m.r[pc->b];
  Value result = Value::hole();
  if (((a.bits() | b.bits()) & Value::kKindMask) == 0) [[likely]] {
    pc->profile.seen_a |= kSeenInt;
    pc->profile.seen_b |= kSeenInt;
    result = int_arithmetic<kOp>(a.as_small_int(), b.as_small_int());
  } else if (has_num_path(kOp) && ((a.bits() | b.bits()) & 1) == 0) {
    pc->profile.seen_a |= seen_by_tag(a);
    pc->profile.seen_b |= seen_by_tag(b);
    const auto as_num = [](Value v) {
      return v.is_small_int() ? static_cast<double>(v.as_small_int()) : v.as_inline_num();
    };
    result = num_arithmetic<kOp>(as_num(a), as_num(b));
  }
  return result.is_hole() ? slow_arithmetic(m, pc) : m.produce(pc, result);
}

// Yields a word that was loaded from an element, attribute or key.
KATACHI_INLINE Pc loaded(Machine m, Pc pc, Value word) {
  pc->profile.seen_b |= seen_by_tag(word);
  if ((word.bits() & Value::kKindMask) != Value::kContainerTag) [[likely]] {
    return m.produce(pc, word);
  }
  return is_scalar(word) ? m.produce(pc, word.as<Scalar>()->value.get()) : slow(m, pc);
}

KATACHI_INLINE Pc store_into_scalar(Machine m, Pc pc, Value place, Value value) {
  if (!is_scalar(place) || place.as<Scalar>()->descriptor->type != nullptr || is_nil(value)) return slow(m, pc);
  place.as<Scalar>()->value.set(place.as<Cell>(), value.item());
  return pc + 1;
}

// Assigns to a word whose own descriptor is plain.
KATACHI_INLINE Pc store_plain(Machine m, Pc pc, Cell* owner, HeapValue& word, Value value) {
  pc->profile.seen_a |= seen_by_tag(word.get());
  pc->profile.seen_b |= seen_by_tag(value);
  if (word.get().is_container()) return store_into_scalar(m, pc, word.get(), value);
  if (is_nil(value)) return slow(m, pc);
  word.set(owner, value.item());
  return pc + 1;
}

// The cached entry for a receiver, or null. The op's function does the counting when there is none.
template <SiteKind kKind>
KATACHI_INLINE const CacheEntry* probe(const InlineCache& cache, Value receiver, Action last_inline) {
  const CacheEntry* entry = receiver.is_object() ? cache.probe(receiver.as<Cell>()->shape()) : nullptr;
  if (entry == nullptr || entry->action > last_inline) return nullptr;
  ++hit_counter(kKind);
  return entry;
}

// The site records what happened, so this is not going slow. It notes the result as `loaded` would have.
[[gnu::noinline]] Pc load_through_site(Machine m, Pc pc) {
  const Pc next = perform(m, pc);
  if (next == pc + 1) pc->profile.seen_b |= seen_by_tag(m.r[pc->dst]);
  return next;
}

KATACHI_INLINE Pc store_attribute(Machine m, Pc pc, const CacheEntry* entry, TypeSite* types, Value value) {
  pc->profile.seen_b |= seen_by_tag(value);
  if (entry == nullptr || types == nullptr) return perform(m, pc);
  auto* self = m.r[pc->a].as<Cell>();
  HeapValue& word = word_of(self, entry->index);
  pc->profile.seen_a |= seen_by_tag(word.get());
  if (word.get().is_container()) return slow(m, pc);
  if (!types->passes_unchanged(value)) return perform(m, pc);
  word.set(self, value.item());
  return pc + 1;
}

KATACHI_INLINE Pc finish_call(Machine m, Pc pc, Value result) {
  if (result.is_marker()) [[unlikely]] {
    if (result.is_unwinding()) return m.unwind_from(pc);
    if (result.is_hole()) return m.go(pc, false);
  }
  m.r[pc->dst] = result;
  return m.go(pc, true);
}

KATACHI_INLINE bool may_decline(Machine m, Pc pc) { return m.code() + pc->target != pc + 1; }

[[gnu::noinline]] Pc general_call(Machine m, Pc pc) {
  return finish_call(m, pc, invoke(m, pc, m.call_mode(pc) | (may_decline(m, pc) ? kMayDecline : 0)));
}

KATACHI_INLINE Pc call_code(Machine m, Pc pc, Code* callee, std::span<const ir::Reg> arguments) {
  auto* site = pc->datum<CallSite>();
  if ((callee->info->place_mask & site->place_mask) != 0 && may_decline(m, pc)) return m.go(pc, false);
  m.frame->location = pc->location;
  return finish_call(m, pc, call_from_site(*site, callee, m.line_up(arguments), call_flags(m.call_mode(pc))));
}

KATACHI_INLINE Pc call(Machine m, Pc pc) {
  const std::span<const ir::Reg> inputs = m.list_of(pc);
  Code* callee = try_as<Code>(m.r[inputs[0]]);
  if (callee == nullptr) [[unlikely]] {
    pc->profile.paths |= Profile::kWentSlow;
    return general_call(m, pc);
  }
  pc->datum<CallSite>()->note_callee(callee->info);
  return call_code(m, pc, callee, inputs.subspan(1));
}

KATACHI_INLINE Pc call_method(Machine m, Pc pc) {
  const std::span<const ir::Reg> inputs = m.list_of(pc);
  const Value invocant = m.r[inputs[0]];
  pc->profile.seen_a |= seen_by_tag(invocant);
  const CacheEntry* entry = invocant.is_container() ? nullptr : pc->datum<CallSite>()->method.probe(shape_of(invocant));
  if (entry == nullptr) return general_call(m, pc);
  if (entry->action == Action::Call) {
    ++stats.method_cache_hits;
    return call_code(m, pc, entry->code(), inputs);
  }
  if (entry->action > Action::BareWord || m.call_mode(pc) == kCallForPlace) return general_call(m, pc);
  const Value word = word_of(invocant.as<Cell>(), entry->index).get();
  pc->profile.seen_b |= seen_by_tag(word);
  if (word.is_container()) return general_call(m, pc);
  ++stats.method_cache_hits;
  return finish_call(m, pc, entry->action == Action::Word ? word : word.bare());
}

KATACHI_INLINE Pc next_item(Machine m, Pc pc) {
  const Value source = m.r[pc->a];
  const Value cursor = m.r[pc->b];
  if (source.is_small_int()) {
    pc->profile.seen_a |= kSeenInt;
    const bool is_done = cursor.as_small_int() >= source.as_small_int();
    if (!is_done) m.r[pc->dst] = cursor;
    return m.go(pc, is_done);
  }
  if (const auto* list = source.as<List>(); list->has(kPlainList) && pc->mode == static_cast<uint8_t>(Want::Value)) {
    pc->profile.seen_a |= kSeenObject;
    if (cursor.as_small_int() >= list->size) return m.go(pc, true);
    const Value word = list->elements[cursor.as_small_int()];
    pc->profile.seen_b |= seen_by_tag(word);
    if ((word.bits() & Value::kKindMask) != Value::kContainerTag || is_scalar(word)) [[likely]] {
      m.r[pc->dst] = word.is_container() ? word.as<Scalar>()->value.get() : word;
      return m.go(pc, false);
    }
  }
  pc->profile.paths |= Profile::kWentSlow;
  const Value item = invoke(m, pc, pc->mode);
  if (item.is_unwinding()) return m.unwind_from(pc);
  if (!item.is_end()) m.r[pc->dst] = item;
  return m.go(pc, item.is_end());
}

KATACHI_INLINE Pc test_true(Machine m, Pc pc) {
  const Value value = m.r[pc->a];
  if (has_core_shape(value, CoreType::Bool)) [[likely]] {
    pc->profile.seen_a |= kSeenIntObject;
    return m.test(pc, value.as<BoxedInt>()->small != 0);
  }
  if (value.is_small_int()) {
    pc->profile.seen_a |= kSeenInt;
    return m.test(pc, value.bits() != 0);
  }
  if (!has_flag(value, kPlainTruth)) return slow_test(m, pc);
  pc->profile.seen_a |= kSeenObject;
  return m.test(pc, !is_type_object(value));
}

KATACHI_INLINE Pc test_matches(Machine m, Pc pc, Value topic) {
  const auto* site = pc->datum<MatchSite>();
  pc->profile.seen_a |= seen_by_tag(topic);
  if (site->kind == MatchSite::Kind::Number) {
    if (topic.is_small_int()) return m.test(pc, topic == site->number);
    if (site->pattern.is_object() && shape_of(topic) == shape_of(site->pattern))
      return m.test(pc, topic.as<BoxedInt>()->small == site->number.as_small_int());
  } else if (site->kind == MatchSite::Kind::Text) {
    if (has_core_shape(topic, CoreType::Str)) return m.test(pc, str_equal(topic.as<Str>(), site->pattern.as<Str>()));
  } else if (const CacheEntry* entry = site->outcomes.probe(shape_of(topic))) {
    return m.test(pc, entry->action == Action::Accept);
  }
  const uint8_t paths = pc->profile.paths;
  const Pc next = slow_test(m, pc);
  // Teaching the site a shape is not going slow.
  if (site->outcomes.probe(shape_of(topic)) != nullptr && (paths & Profile::kWentSlow) == 0)
    pc->profile.paths &= ~Profile::kWentSlow;
  return next;
}

KATACHI_INLINE List* complete_list(Value value) {
  return has_flag(value, kPlainList) && !value.as<List>()->rest ? value.as<List>() : nullptr;
}

KATACHI_INLINE bool is_in_bounds(Value list, CellFlag flag, Value index) {
  return has_flag(list, flag) && index.is_small_int() &&
         static_cast<uint64_t>(index.as_small_int()) < static_cast<uint64_t>(int64_t{list.as<List>()->size});
}

[[gnu::noinline]] Pc store_typed(Machine m, Pc pc, Value array, Value index) {
  if (!is_in_bounds(array, kPlainList, index)) return slow(m, pc);
  const auto* list = array.as<List>();
  const auto* seen = pc->datum<const TypedStore>();
  if (seen == nullptr) pc->data = const_cast<TypedStore*>(seen = TypedStore::of(array));
  const Value value = m.r[pc->c];
  HeapValue& element = list->word(index.as_small_int());
  const bool is_as_seen = seen != nullptr && seen->shape == list->shape() && list->descriptor != nullptr &&
                          seen->element_type == list->descriptor->type;
  if (!is_as_seen || !seen->takes(value) || element.get().is_container()) return slow(m, pc);
  element.set(list->storage.get(), value.item());
  return pc + 1;
}

KATACHI_INLINE Value make_record(Machine m, std::span<const ir::Reg> inputs) {
  auto* record = static_cast<Object*>(heap::allocate((inputs.size() + 1) * 8, core_shape(CoreType::Internal)->header));
  for (size_t i = 0; i < inputs.size(); ++i) reinterpret_cast<Value*>(record)[i + 1] = m.r[inputs[i]];
  return record;
}

[[gnu::noinline]] Pc hot_loop(Machine m, Pc pc) { return m.at(on_hot_loop(*m.frame, pc->number())); }

template <Op kOp>
KATACHI_INLINE Pc step(Machine m, Pc pc) {
  if constexpr (is_binary_arithmetic(kOp)) return arithmetic<kOp>(m, pc);
  const Value a = ir::kInputCounts[static_cast<size_t>(kOp)] >= 1 ? m.r[pc->a] : Value::hole();
  const Value b = ir::kInputCounts[static_cast<size_t>(kOp)] >= 2 ? m.r[pc->b] : Value::hole();
  switch (kOp) {
    case Op::Move: return m.produce(pc, a);
    case Op::Constant: return m.produce(pc, Value::from_bits(pc->number()));
    case Op::Fetch: return loaded(m, pc, a);
    case Op::Item: return m.produce(pc, a.item());
    case Op::Bare: return m.produce(pc, a.bare());
    case Op::LoadWord: return m.produce(pc, word_of(a.as<Cell>(), pc->number()).get());
    case Op::StoreWord: word_of(a.as<Cell>(), pc->number()).set(a.as<Cell>(), b); return pc + 1;

    case Op::Jump: return m.code() + pc->target;
    case Op::LoopHeader: return --m.frame->unit->loops[pc->number()].countdown < 0 ? hot_loop(m, pc) : pc + 1;
    case Op::TestTrue: return test_true(m, pc);
    case Op::TestDefined: return has_flag(a, kCustomDefined) ? slow_test(m, pc) : m.test(pc, !is_type_object(a));
    case Op::TestTypeObject: return m.test(pc, is_type_object(a));
    case Op::TestSame: return m.test(pc, a == b);
    case Op::TestShape: return m.test(pc, a.is_object() && a.as<Cell>()->shape() == pc->data);
    case Op::TestSmallInt: return m.test(pc, a.is_small_int() && a.as_small_int() != Value::kMaxSmallInt);
    case Op::TestImmediate: return m.test(pc, (a.bits() & 1) == 0);
    case Op::TestFlag: return m.test(pc, has_flag(a, static_cast<CellFlag>(pc->number())));
    case Op::TestItems:
      return m.test(pc, complete_list(a) && static_cast<size_t>(int64_t{a.as<List>()->size}) == pc->number());
    case Op::TestMatches: return test_matches(m, pc, a);
    case Op::TestBits: return m.test(pc, (a.as_small_int() & pc->number()) != 0);
    case Op::TestLess: return m.test(pc, a.as_small_int() < b.as_small_int());
    case Op::TestWant: return m.test(pc, (m.r[ir::kFlagsRegister].as_small_int() & kWantMask) == pc->number());

    case Op::CheckValue:
      pc->profile.seen_a |= seen_by_tag(a);
      if (pc->datum<TypeSite>()->passes_unchanged(a)) return m.produce(pc, a.item());
      return is_nil(a) ? slow(m, pc) : perform(m, pc);
    case Op::BindParameter: {
      const auto& parameter = *pc->datum<Parameter>();
      pc->profile.seen_a |= seen_by_tag(a);
      if (!parameter.is_simple || a.is_container()) return slow(m, pc);
      const bool is_untyped = parameter.declared_type == nullptr && parameter.sigil == '$' && !has_flag(a, kNotAny);
      return is_untyped || parameter.takes_anything || shape_of(a)->id() == parameter.accepted_shape
                 ? m.produce(pc, parameter.adapt(a))
                 : perform(m, pc);
    }
    case Op::SetVariable:
      pc->profile.seen_a |= seen_by_tag(m.r[pc->dst]);
      if (!m.r[pc->dst].is_container()) return m.produce(pc, a);
      m.r[pc->dst].as<Scalar>()->value.set(m.r[pc->dst].as<Cell>(), a);
      return pc + 1;
    case Op::StoreInto: return store_into_scalar(m, pc, a, b);
    case Op::GetBinding: return m.produce(pc, pc->datum<DynamicVariable>()->binding);
    case Op::SetBinding: pc->datum<DynamicVariable>()->binding = a; return pc + 1;
    case Op::FindDynamic: {
      const Value place = pc->datum<DynamicVariable>()->binding;
      return place.is_hole() ? slow(m, pc) : m.produce(pc, place);
    }

    case Op::Negate:
      if (!a.is_inline_num() && (!a.is_small_int() || a.as_small_int() == Value::kMinSmallInt))
        return slow_arithmetic(m, pc);
      pc->profile.seen_a |= seen_by_tag(a);
      return m.produce(pc, a.is_small_int() ? Value::small_int(-a.as_small_int()) : make_num(-a.as_inline_num()));
    case Op::Step: {
      const Value next =
          a.is_small_int() ? int_arithmetic<Op::Add>(a.as_small_int(), pc->mode == 0 ? 1 : -1) : Value::hole();
      return next.is_hole() ? slow(m, pc) : m.produce(pc, next);
    }
    case Op::Numify: return complete_list(a) ? m.produce(pc, Value::small_int(a.as<List>()->size)) : slow(m, pc);

    case Op::UnboxInt: return a.is_small_int() ? m.produce(pc, Value::from_bits(a.as_small_int())) : slow(m, pc);
    case Op::BoxInt: return m.produce(pc, make_int(static_cast<int64_t>(a.bits())));
    case Op::NativeAdd: return m.produce(pc, Value::from_bits(a.bits() + b.bits()));
    case Op::NativeSubtract: return m.produce(pc, Value::from_bits(a.bits() - b.bits()));
    case Op::NativeMultiply: return m.produce(pc, Value::from_bits(a.bits() * b.bits()));

    case Op::Sink: return has_flag(a, kNeedsSink) ? slow(m, pc) : pc + 1;
    case Op::Iterate: return !a.is_item() && complete_list(a) ? m.produce(pc, a) : slow(m, pc);
    case Op::NextItem: return next_item(m, pc);
    case Op::Advance: return m.produce(pc, Value::small_int(a.as_small_int() + 1));

    case Op::LoadAttribute:
    case Op::LoadKey: {
      constexpr SiteKind kKind = kOp == Op::LoadKey ? SiteKind::LoadKey : SiteKind::LoadAttribute;
      const CacheEntry* entry = probe<kKind>(pc->datum<PropertySite>()->cache, a, Action::Expander);
      return entry ? loaded(m, pc, word_at(*entry, a).word.get()) : load_through_site(m, pc);
    }
    case Op::StoreAttribute: {
      auto* site = pc->datum<PropertySite>();
      return store_attribute(m, pc, probe<SiteKind::StoreAttribute>(site->cache, a, Action::Word), site->stored, b);
    }
    case Op::StoreAccessor: {
      const CacheEntry* entry = probe<SiteKind::Method>(pc->datum<CallSite>()->method, a, Action::Word);
      return store_attribute(m, pc, entry, entry ? entry->slot().attribute->accessor_checks : nullptr, m.r[pc->c]);
    }
    case Op::StoreKey: {
      const CacheEntry* entry = probe<SiteKind::StoreKey>(pc->datum<PropertySite>()->cache, a, Action::Expander);
      if (entry == nullptr) return perform(m, pc);
      const FoundWord found = word_at(*entry, a);
      return store_plain(m, pc, found.owner, found.word, b);
    }
    case Op::LoadIndex:
      return is_in_bounds(a, kPlainList, b) ? loaded(m, pc, a.as<List>()->elements[b.as_small_int()]) : slow(m, pc);
    case Op::StoreIndex: {
      if (!is_in_bounds(a, kPlainArray, b)) return store_typed(m, pc, a, b);
      const auto* array = a.as<List>();
      auto& element = reinterpret_cast<HeapValue&>(const_cast<Value&>(array->elements[b.as_small_int()]));
      return store_plain(m, pc, array->storage.get(), element, m.r[pc->c]);
    }

    case Op::MakeRecord: return m.produce(pc, make_record(m, m.list_of(pc)));
    case Op::Scan: {
      const auto* scanner = pc->datum<regex::Scanner>();
      const int64_t next = scanner->function(scanner, a.as<Str>(), b.as_small_int(), m.r[pc->c].as_small_int());
      return next == regex::kNoMatch ? m.code() + pc->target : m.produce(pc, Value::small_int(next));
    }

    case Op::Call: return call(m, pc);
    case Op::CallMethod: return call_method(m, pc);
    default: return perform(m, pc);
  }
}

}  // namespace

Value run(InterpreterFrame& frame, uint32_t start) {
  static const void* const kHandlers[] = {
#define OP(name, ...) &&handle_##name,
#include "ir/ops.def"
  };
  const Machine m{frame.registers, &frame};
  Pc pc = m.at(start);
  goto* kHandlers[static_cast<size_t>(pc->op)];

#define OP(name, ...)                                            \
  handle_##name : if (Op::name == Op::Return) return m.r[pc->a]; \
  pc = step<Op::name>(m, pc);                                    \
  goto* kHandlers[static_cast<size_t>(pc->op)];
#include "ir/ops.def"
}

}  // namespace katachi::jit
