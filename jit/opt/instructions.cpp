// The translator's dispatch on operations, with the tests, iteration and allocation.
#include "jit/interp/arithmetic.h"
#include "jit/opt/translator.h"
#include "runtime/control/dynamics.h"
#include "runtime/core/list/list.h"
#include "runtime/object/attributes.h"

namespace katachi::jit::opt {

using ir::Op;

constexpr size_t kLongestInlineList = 4;

void Translator::translate(const Instruction& instruction) {
  const ir::OpInfo& info = ir::info_of(instruction.op);
  switch (instruction.op) {
    case Op::Jump: return jump_to(instruction.target);
    case Op::LoopHeader: return begin_loop(instruction);
    case Op::Return: return leave_function(get(instruction.a));
    case Op::NextItem: return next_item(instruction);
    case Op::Scan: return scan(instruction);
    case Op::Call: return call(instruction);
    case Op::CallMethod: return call_method(instruction);
    default: break;
  }
  if (info.flow == ir::Flow::Branch) {
    Node* outcome = test(instruction);
    return branch(instruction, instruction.branches_when() ? outcome : a_.negate(outcome));
  }
  Node* result = result_of(instruction);
  if (info.result != ir::Result::None) set(instruction.dst, result);
  // The function of such an operation always unwinds.
  if (info.flow == ir::Flow::End && a_.is_reachable()) unwind();
}

Node* Translator::result_of(const Instruction& instruction) {
  if (is_binary_arithmetic(instruction.op)) return arithmetic(instruction);
  const int input_count = ir::info_of(instruction.op).inputs;
  Node* a = input_count >= 1 ? get(instruction.a) : nullptr;
  Node* b = input_count >= 2 ? get(instruction.b) : nullptr;
  const ir::Profile& profile = instruction.profile;
  const auto binding = [&] { return a_.address(&instruction.datum<DynamicVariable>()->binding); };
  Node* const nothing = nullptr;

  switch (instruction.op) {
    case Op::Move: return a;
    case Op::Constant: return a_.constant(Value::from_bits(instruction.number()));
    case Op::Fetch: return speculate(instruction, [&] { return contents(a, profile.seen_b); });
    case Op::Item: return a_.item(a);
    case Op::Bare: return a_.bare(a);
    case Op::LoadWord: return a_.load(a_.address_of(a), instruction.number() * 8, Memory::Word, Rep::Tagged);
    case Op::StoreWord: {
      Node* value = a_.tagged(b);
      Node* owner = a_.address_of(a);
      a_.store_reference(owner, owner, instruction.number() * 8, Memory::Word, value);
      return nothing;
    }

    case Op::CheckValue:
      return speculate(
          instruction, [&] { return checked(*instruction.datum<TypeSite>(), a, profile.seen_a); },
          is_undecided(*instruction.datum<TypeSite>()));
    case Op::CheckType:
      return speculate(
          instruction,
          [&] {
            require_accepted(*instruction.datum<TypeSite>(), require_type(a, kAnyValue));
            return a;
          },
          is_undecided(*instruction.datum<TypeSite>()));
    case Op::BindParameter: {
      const auto& parameter = *instruction.datum<Parameter>();
      if (!parameter.is_simple) return general(instruction);
      return speculate(instruction, [&] { return bind_parameter(parameter, a, profile.seen_a, a_.bit(false)); });
    }
    case Op::SetVariable: return set_variable(instruction);
    case Op::NewScalar:
      return new_cell(CoreType::Scalar, {a_.tagged(a), a_.address(instruction.data)}, 0, Value::kContainerTag);
    case Op::NewCell: return new_cell(CoreType::Internal, {a_.tagged(a)});
    case Op::NewCode: {
      const auto* info = instruction.datum<CodeInfo>();
      if (sizeof(Code) + size_t{info->capture_count} * 8 > heap::kMaxInlineBytes) return general(instruction);
      return new_cell(info->type, {a_.address(info)}, 1 + info->capture_count);
    }
    case Op::FindNext: return next_method(instruction);
    case Op::MakeRecord: return record(instruction);
    case Op::NewObject: return new_object(instruction);
    case Op::StoreInto:
      return speculate(instruction, [&] {
        store_into_scalar(a, b);
        return nothing;
      });
    case Op::GetBinding: return a_.load(binding(), 0, Memory::Global, Rep::Tagged);
    case Op::SetBinding: a_.store(binding(), 0, Memory::Global, a_.tagged(a)); return nothing;
    case Op::FindDynamic:
      return speculate(instruction, [&] {
        Node* place = a_.load(binding(), 0, Memory::Global, Rep::Tagged);
        require(a_.compare(Condition::NotEqual, place, a_.constant(Value::hole())));
        return place;
      });

    case Op::Negate: return negation(instruction);
    case Op::Step:
      return speculate(instruction, [&] {
        return checked_int(Opcode::CheckedAdd, int_operand(a),
                           a_.constant(Value::small_int(instruction.mode == 0 ? 1 : -1)));
      });
    case Op::Numify: return speculate(instruction, [&] { return complete_list_size(a); });
    case Op::UnboxInt:
      return a->rep == Rep::Int64 ? a : speculate(instruction, [&] { return a_.untag(int_operand(a)); });
    case Op::BoxInt: return a;
    case Op::NativeAdd: return a_.binary(Opcode::Add, a, b);
    case Op::NativeSubtract: return a_.binary(Opcode::Subtract, a, b);
    case Op::NativeMultiply: return a_.binary(Opcode::Multiply, a, b);

    case Op::Sink:
      return speculate(instruction, [&] {
        require(a_.negate(a_.has_flag(a, kNeedsSink)));
        return nothing;
      });
    case Op::Iterate:
      return speculate(instruction, [&] {
        complete_list_size(require_type(a, kBare));
        return a;
      });
    case Op::FirstIndex:
      return a_.choose(
          a_.is_any_of(b, kInt), [&] { return a_.as_value(general(instruction), kInt); },
          [&] { return a_.constant(Value::small_int(0)); });
    case Op::Advance: return a_.as_value(a_.binary(Opcode::Add, a_.tagged(a), a_.constant(Value::small_int(1))), kInt);

    case Op::LoadAttribute:
    case Op::LoadKey: return load_property(instruction);
    case Op::StoreAttribute:
    case Op::StoreAccessor:
    case Op::StoreKey: return store_property(instruction);
    case Op::LoadIndex:
      return speculate(instruction, [&] {
        return contents(a_.load(element_address(a, b, kPlainList), 0, Memory::Element, Rep::Tagged), profile.seen_b);
      });
    case Op::StoreIndex: return store_index(instruction);
    case Op::MakeList: return new_list(instruction);
    case Op::MakePair: return new_cell(CoreType::Pair, {a_.bare(a_.tagged(a)), a_.tagged(b)});
    case Op::FailBind:
      return a_.choose(
          a_.equal(a_.binary(Opcode::And, a_.untag(b), kOnTrial), 0), [&] { return general(instruction); },
          [&] { return a_.constant(Value::rejected()); });
    default: return general(instruction);
  }
}

Node* Translator::test(const Instruction& instruction) {
  if (instruction.op == Op::TestWant) {
    Node* want = a_.binary(Opcode::And, a_.untag(get(ir::kFlagsRegister)), kWantMask);
    return a_.equal(want, static_cast<int64_t>(instruction.number()));
  }
  Node* value = get(instruction.a);
  switch (instruction.op) {
    case Op::TestTrue: return truth(instruction);
    case Op::TestDefined: return speculate(instruction, [&] { return definedness(value); });
    case Op::TestImmediate:
      if (value->rep != Rep::Tagged) return a_.bit(value->rep == Rep::Int64 || value->rep == Rep::Float64);
      return a_.either(a_.is_any_of(value, kInt), a_.is_any_of(value, kNum));
    case Op::TestFlag: return a_.has_flag(value, instruction.number());
    case Op::TestItems:
      return a_.choose(
          a_.has_flag(value, kPlainList),
          [&] {
            Node* rest = a_.load(a_.address_of(value), offsetof(List, rest), Memory::ListField);
            return a_.both(a_.equal(rest, 0),
                           a_.compare(Condition::Equal, list_size(value),
                                      a_.constant(Value::small_int(static_cast<int64_t>(instruction.number())))));
          },
          [&] { return a_.bit(false); });
    case Op::TestMatches: return matches(instruction);
    case Op::TestBits:
      return a_.negate(
          a_.equal(a_.binary(Opcode::And, a_.untag(value), static_cast<int64_t>(instruction.number())), 0));
    case Op::TestLess: return a_.compare(Condition::Less, a_.tagged(value), a_.tagged(get(instruction.b)));
    case Op::TestTypeObject: return a_.has_flag(value, kTypeObject);
    case Op::TestSame: {
      Node* other = get(instruction.b);
      if ((a_.types_of(value) & a_.types_of(other)) == 0) return a_.bit(false);
      return a_.compare(Condition::Equal, a_.tagged(value), a_.tagged(other));
    }
    case Op::TestShape: {
      const auto matches = [&] {
        return a_.compare(Condition::Equal, a_.shape_id_of_object(value), a_.address(instruction.data));
      };
      return a_.known_shape(value) ? matches()
                                   : a_.choose(a_.is_any_of(value, kObject), matches, [&] { return a_.bit(false); });
    }
    default:
      value = a_.tagged(value);
      return a_.both(a_.is_any_of(value, kInt),
                     a_.compare(Condition::NotEqual, value, a_.constant(Value::small_int(Value::kMaxSmallInt))));
  }
}

Node* Translator::matches(const Instruction& instruction) {
  const auto* site = instruction.datum<MatchSite>();
  Node* topic = get(instruction.a);
  const uint8_t seen = instruction.profile.seen_a;
  Cases cases;
  if (site->kind == MatchSite::Kind::Number && (seen & kSeenInt) != 0) {
    attempt(cases, [&] { return a_.compare(Condition::Equal, int_operand(topic), a_.constant(site->number)); });
  }
  if (site->kind == MatchSite::Kind::Number && (seen & kSeenObject) != 0 && site->pattern.is_object()) {
    attempt(cases, [&] {
      require_shape(topic, shape_of(site->pattern));
      return a_.compare(Condition::Equal, a_.load(a_.address_of(topic), offsetof(BoxedInt, small), Memory::Fixed),
                        a_.constant(site->number));
    });
  }
  if (site->kind == MatchSite::Kind::Text) attempt(cases, [&] { return same_text(topic, a_.constant(site->pattern)); });
  for (const CacheEntry& entry : entries_for(site->outcomes, topic)) {
    attempt(cases, [&] {
      require_entry(entry, topic);
      return a_.bit(entry.action == Action::Accept);
    });
  }
  return finish(cases, instruction, site->outcomes.is_megamorphic());
}

Node* Translator::definedness(Node* value) {
  require(a_.negate(a_.has_flag(value, kCustomDefined)));
  return a_.negate(a_.has_flag(value, kTypeObject));
}

Node* Translator::truth(const Instruction& instruction) {
  Node* value = get(instruction.a);
  if (a_.kind_of(value).is_bool) return a_.convert(value, Rep::Bit);
  if (value->rep == Rep::Float64) return a_.compare(Condition::NotEqual, value, a_.number(0));
  if (value->rep == Rep::Int64 || a_.types_of(value) == kInt) return a_.negate(a_.equal(value, 0));
  const uint8_t seen = instruction.profile.seen_a;
  Cases cases;
  if ((seen & kSeenIntObject) != 0) {
    attempt(cases, [&] {
      require_shape(value, core_shape(CoreType::Bool));
      return a_.negate(a_.equal(a_.load(a_.address_of(value), offsetof(BoxedInt, small), Memory::Fixed), 0));
    });
  }
  if ((seen & kSeenInt) != 0) attempt(cases, [&] { return a_.negate(a_.equal(require_type(value, kInt), 0)); });
  if ((seen & kSeenObject) != 0) {
    attempt(cases, [&] {
      require_flag(value, kPlainTruth);
      return a_.negate(a_.object_has_flag(value, kTypeObject));
    });
  }
  return finish(cases, instruction);
}

void Translator::next_item(const Instruction& instruction) {
  Node* source = a_.tagged(get(instruction.a));
  Node* cursor = a_.tagged(get(instruction.b));
  a_.learn(cursor, kInt);
  Join ended;
  Cases cases;
  if ((instruction.profile.seen_a & kSeenInt) != 0) {
    attempt(cases, [&] {
      a_.unless(a_.compare(Condition::Less, cursor, require_type(source, kInt)), ended);
      return cursor;
    });
  }
  if ((instruction.profile.seen_a & kSeenObject) != 0) {
    attempt(cases, [&] {
      require_flag(source, kPlainList);
      a_.unless(a_.compare(Condition::Less, cursor, list_size(source)), ended);
      return contents(a_.load(unchecked_element_address(source, cursor), 0, Memory::Element, Rep::Tagged),
                      instruction.profile.seen_b);
    });
  }
  if (a_.is_reachable() && (gives_up(instruction) || !cases.has_attempt)) {
    Node* item = general(instruction);
    a_.unless(a_.compare(Condition::NotEqual, item, a_.constant(Value::end())), ended);
    a_.learn(item, instruction.mode == static_cast<uint8_t>(Want::Value) ? kAnyValue : kAnything);
    a_.go_to(cases.done, {item});
  }
  exit_to(frame_->pc, ExitReason::Guard);
  a_.bind(ended);
  follow(instruction, true);
  set(instruction.dst, a_.bind_one(cases.done));
  follow(instruction, false);
}

// The words are ready before the cell exists, so storing them needs no barrier.
Node* Translator::new_cell(CoreType type, const Nodes& words, size_t more_words, uint64_t tag) {
  Node* cell = a_.allocate(core_shape(type), 1 + words.size() + more_words, tag);
  size_t offset = 0;
  for (Node* word : words) a_.store(a_.address_of(cell), offset += 8, Memory::Word, word);
  return cell;
}

// A Slip, which must be flattened, is one of the few values that override .defined.
Node* Translator::new_list(const Instruction& instruction) {
  Nodes items = inputs(instruction);
  const auto may_be_place = [&](const Node* item) { return (a_.types_of(item) & (kContainer | kMarker)) != 0; };
  if (items.empty() || items.size() > kLongestInlineList || std::ranges::any_of(items, may_be_place))
    return general(instruction);
  return speculate(instruction, [&] {
    for (Node*& item : items) {
      require(a_.negate(a_.has_flag(item, kCustomDefined)));
      item = a_.tagged(item);
    }
    Node* size = a_.constant(Value::small_int(std::ssize(items)));
    Node* storage = a_.allocate(core_shape(CoreType::ValueBuffer), sizeof(ValueBuffer) / 8 + items.size());
    Node* elements = a_.binary(Opcode::Add, a_.address_of(storage), sizeof(ValueBuffer));
    a_.store(a_.address_of(storage), offsetof(ValueBuffer, capacity), Memory::Word, size);
    for (size_t i = 0; i < items.size(); ++i) a_.store(elements, i * 8, Memory::Element, items[i]);
    Node* list = a_.allocate(core_shape(CoreType::List), sizeof(List) / 8);
    a_.store(a_.address_of(list), offsetof(List, elements), Memory::ListField, elements);
    a_.store(a_.address_of(list), offsetof(List, size), Memory::ListField, size);
    a_.store(a_.address_of(list), offsetof(List, storage), Memory::ListField, storage);
    return list;
  });
}

Node* Translator::new_object(const Instruction& instruction) {
  const auto* type = instruction.datum<Type>();
  const Shape* shape = type->instance_shape;
  const bool is_plain =
      shape != nullptr && shape->type == type && shape->repr == Repr::Opaque &&
      size_t{shape->words} * 8 <= heap::kMaxInlineBytes &&
      std::ranges::all_of(type->slots, [](const Slot& slot) { return slot.attribute->make_container.is_hole(); });
  if (!is_plain) return general(instruction);
  std::vector<std::pair<size_t, Node*>> initial;
  for (const Slot& slot : type->slots) {
    if (slot.kind != SlotKind::Boxed) continue;
    Attribute* attribute = slot.attribute;
    initial.emplace_back(
        slot.index * 8, attribute->is_aggregate()
                            ? call_op(ops::new_aggregate, {}, a_.word(attribute->sigil()), attribute->descriptor, false)
                            : a_.constant(empty_attribute_value(attribute)));
  }
  Node* object = a_.allocate(shape, shape->words);
  for (const auto& [offset, value] : initial) a_.store(a_.address_of(object), offset, Memory::Word, value);
  return object;
}

}  // namespace katachi::jit::opt
