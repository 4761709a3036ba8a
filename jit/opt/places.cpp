// The translator's loads and stores: variables, attributes, keys and elements.
//
// A property load compares the receiver's shape with each that its cache has seen, each followed by a direct load; a
// megamorphic one then asks the stub.
#include <algorithm>

#include "jit/opt/translator.h"
#include "runtime/core/hash/hash.h"
#include "runtime/core/list/list.h"
#include "runtime/dispatch/stub_cache.h"
#include "runtime/object/type.h"

namespace katachi::jit::opt {
namespace {

using ir::Op;

const Shape* shape_in(const CacheEntry& entry) { return reinterpret_cast<const Shape*>(uintptr_t{entry.shape_id}); }

bool is_inline_load(const CacheEntry& entry) {
  return entry.action <= Action::RawNum || entry.action == Action::Absent;
}

}  // namespace

// Bets on the one kind of value that was seen. In any case the result is neither a container nor a marker.
Node* Translator::narrowed(Node* value, uint8_t seen) {
  if (value->rep != Rep::Tagged) return value;
  const Types expected = seen == kSeenInt ? kInt : seen == kSeenNum ? kNum : seen == kSeenObject ? kObject : kAnyValue;
  // A profile is shared by every place that a function is inlined at, so what is known here comes first.
  return require_type(value, (a_.types_of(value) & expected) != 0 ? expected : kAnyValue);
}

Node* Translator::contents(Node* word, uint8_t seen) {
  const Types types = a_.types_of(word);
  if ((types & kContainer) == 0 || ((seen & kSeenContainer) == 0 && types != kContainer))
    return narrowed(word, seen & ~kSeenContainer);
  return a_.choose(
      a_.is_any_of(word, kContainer),
      [&] { return a_.load(require_scalar(word), offsetof(Scalar, value), Memory::Word, Rep::Tagged, kAnyValue); },
      [&] { return narrowed(word, seen & ~kSeenContainer); });
}

// Returns the Scalar's address.
Node* Translator::require_scalar(Node* place) {
  place = require_type(place, kContainer);
  require(a_.compare(Condition::Equal, a_.shape_id_of_object(place), a_.address(core_shape(CoreType::Scalar))));
  return a_.address_of(place);
}

// Tagged and itemised. The rare Num that needs a box is left to the general function.
Node* Translator::storable(Node* value) {
  return value->rep == Rep::Float64 ? require_type(a_.encode_num(value), kNum) : a_.item(a_.tagged(value));
}

bool Translator::is_undecided(const TypeSite& site) {
  const Descriptor& descriptor = *site.descriptor;
  return descriptor.type != nullptr &&
         (site.accepted.is_megamorphic() || (site.accepted.count == 0 && descriptor.native != NativeKind::Int64));
}

void Translator::require_accepted(const TypeSite& site, Node* value) {
  const Type* type = site.descriptor->type;
  const Shape* known = a_.known_shape(value);
  if (known != nullptr && type->kind <= TypeKind::Enum && known->type->core != CoreType::Nil &&
      is_subtype(known->type, type))
    return;
  const Type* base_class = a_.known_class(value);
  if (base_class != nullptr && type->kind == TypeKind::Class && type->core == CoreType::None &&
      is_subtype(base_class, type))
    return;
  const auto entries = site.accepted.used();
  if (entries.size() == 1) return require_shape(value, shape_in(entries[0]));
  Node* shape = a_.shape_id_of(value);
  Node* matches = a_.bit(false);
  for (const CacheEntry& entry : entries)
    matches = a_.either(matches, a_.compare(Condition::Equal, shape, a_.address(shape_in(entry))));
  require(matches);
}

// What a place of this type holds once the value is assigned to it, still unboxed.
Node* Translator::checked(const TypeSite& site, Node* value, uint8_t seen) {
  const Descriptor& descriptor = *site.descriptor;
  if (descriptor.native == NativeKind::Int64) return value->rep == Rep::Int64 ? value : int_operand(value);
  const std::optional<Value> known = constant_value(value);
  if (known && is_nil(*known) && (descriptor.type == nullptr || descriptor.type->kind <= TypeKind::Enum)) {
    return a_.constant(descriptor.default_value);
  }
  value = narrowed(value, seen);
  if (descriptor.type == nullptr) {
    require(a_.is_not_nil(value));
    a_.learn(value, kAnyValue & ~kMayBeNil);
  } else {
    require_accepted(site, value);
  }
  return a_.item(value);
}

Node* Translator::set_variable(const Instruction& instruction) {
  Node* old = get(instruction.dst);
  Node* value = get(instruction.a);
  Node* is_container = a_.is_any_of(old, kContainer);
  if ((instruction.profile.seen_a & kSeenContainer) == 0 && !is_container->is_constant() && !gives_up(instruction)) {
    exit_unless(a_.negate(is_container), frame_->pc, ExitReason::Guard);
    return value;
  }
  const auto store_in_scalar = [&] {
    Node* word = a_.tagged(value);
    Node* scalar = a_.address_of(old);
    a_.store_reference(scalar, scalar, offsetof(Scalar, value), Memory::Word, word);
    a_.learn(old, kContainer);
    return old;
  };
  return a_.choose(is_container, store_in_scalar, [&] { return value; });
}

void Translator::store_into_scalar(Node* place, Node* value) {
  require(a_.is_not_nil(value));
  Node* word = storable(value);
  Node* scalar = require_scalar(place);
  Node* descriptor = a_.load(scalar, offsetof(Scalar, descriptor), Memory::Word);
  require(a_.equal(a_.load(descriptor, offsetof(Descriptor, type), Memory::Fixed), 0));
  a_.store_reference(scalar, scalar, offsetof(Scalar, value), Memory::Word, word);
}

// Assigns to a word whose own descriptor is plain.
void Translator::store_plain(const Instruction& instruction, Node* owner, Node* base, size_t offset, Memory memory,
                             Node* value) {
  Node* old = a_.load(base, offset, memory, Rep::Tagged);
  value = narrowed(value, instruction.profile.seen_b);
  Join is_container;
  Join done;
  const bool expects_container = (instruction.profile.seen_a & kSeenContainer) != 0;
  a_.unless(a_.negate(a_.is_any_of(old, kContainer)), expects_container ? is_container : *failure_);
  require(a_.is_not_nil(value));
  a_.store_reference(owner, base, offset, memory, storable(value));
  a_.go_to(done);
  a_.bind(is_container);
  if (a_.is_reachable()) store_into_scalar(old, value);
  a_.go_to(done);
  a_.bind(done);
}

// The word, which may be a container; or an unboxed number.
Node* Translator::load_at(const CacheEntry& entry, Node* receiver) {
  if (entry.action == Action::Absent) return a_.constant(any().item());
  Node* object = a_.address_of(receiver);
  const size_t offset = size_t{entry.index} * 8;
  if (entry.action != Action::Expander) {
    return a_.load(object, offset, Memory::Word,
                   entry.action == Action::RawInt   ? Rep::Int64
                   : entry.action == Action::RawNum ? Rep::Float64
                                                    : Rep::Tagged);
  }
  Node* expander = a_.address_of(a_.load(object, offsetof(Hash, outside), Memory::Word, Rep::Tagged, kBare));
  return a_.load(expander, sizeof(ValueBuffer) + offset, Memory::Element, Rep::Tagged);
}

void Translator::store_at(const Instruction& instruction, const CacheEntry& entry, const TypeSite* types, Node* self,
                          Node* value) {
  Node* object = a_.address_of(self);
  const size_t offset = size_t{entry.index} * 8;
  if (entry.action == Action::RawInt)
    return a_.store(object, offset, Memory::Word, value->rep == Rep::Int64 ? value : a_.untag(int_operand(value)));
  if (entry.action == Action::RawNum) return a_.store(object, offset, Memory::Word, num_operand(value, kSeenNum));
  if (entry.action == Action::Expander) {
    Node* expander = a_.address_of(a_.load(object, offsetof(Hash, outside), Memory::Word, Rep::Tagged, kBare));
    return store_plain(instruction, expander, expander, sizeof(ValueBuffer) + offset, Memory::Element, value);
  }
  if (types == nullptr) return store_plain(instruction, object, object, offset, Memory::Word, value);
  Node* word = storable(checked(*types, value, instruction.profile.seen_b));
  require(a_.negate(a_.is_any_of(a_.load(object, offset, Memory::Word, Rep::Tagged), kContainer)));
  a_.store_reference(object, object, offset, Memory::Word, word);
}

// Returns the address of the CacheEntry.
Node* Translator::probe_stub(const InlineCache& cache, Node* shape_id, Action expected) {
  Node* entry =
      a_.emit(Opcode::CallStub, Rep::Int64, {shape_id, a_.address(reinterpret_cast<void*>(cache.stub_key()))});
  require(a_.negate(a_.equal(entry, 0)));
  require(a_.equal(a_.load(entry, offsetof(CacheEntry, action), Memory::GlobalByte), static_cast<int64_t>(expected)));
  return entry;
}

Node* Translator::load_by_stub(const InlineCache& cache, Node* receiver, Action expected) {
  Node* entry = probe_stub(cache, a_.shape_id_of_object(require_type(receiver, kObject)), expected);
  if (expected == Action::Absent) return load_at({.action = expected}, receiver);
  Node* holder = a_.address_of(receiver);
  if (expected == Action::Expander)
    holder = a_.address_of(a_.load(holder, offsetof(Hash, outside), Memory::Word, Rep::Tagged, kBare));
  Node* offset = a_.binary(Opcode::ShiftLeft, a_.load(entry, offsetof(CacheEntry, index), Memory::GlobalHalf), 3);
  return a_.load(a_.binary(Opcode::Add, holder, offset), expected == Action::Expander ? sizeof(ValueBuffer) : 0,
                 Memory::Any, Rep::Tagged);
}

// The word that the key's column names for the receiver's shape.
Node* Translator::load_by_column(const InlineCache& cache, Node* receiver, Action expected) {
  const uint8_t* column = stub_cache::column_for(cache, expected);
  require(a_.bit(column != nullptr));
  Node* shape = a_.shape_id_of_object(require_type(receiver, kObject));
  const auto base =
      reinterpret_cast<uintptr_t>(column) - reinterpret_cast<uintptr_t>(shape_arena.data()) / sizeof(Shape);
  Node* place = a_.binary(Opcode::Add, a_.binary(Opcode::ShiftRight, shape, std::countr_zero(sizeof(Shape))),
                          static_cast<int64_t>(base));
  Node* index = a_.load(place, 0, Memory::GlobalByte);
  require(a_.negate(a_.equal(index, 0)));
  return a_.load(a_.binary(Opcode::Add, a_.address_of(receiver), a_.binary(Opcode::ShiftLeft, index, 3)), 0,
                 Memory::Any, Rep::Tagged);
}

// The kinds of entry that a megamorphic site expects of the stub: those that it has met itself.
std::vector<Action> Translator::stub_actions(const InlineCache& cache) {
  std::vector<Action> actions;
  for (const CacheEntry& entry : cache.is_megamorphic() ? cache.used() : std::span<const CacheEntry>{}) {
    const bool is_handled =
        entry.action <= Action::Expander || entry.action == Action::Absent || entry.action == Action::Call;
    if (is_handled && std::ranges::count(actions, entry.action) == 0) actions.push_back(entry.action);
  }
  return actions;
}

// A shape of 0 stands for every instance of the class, which all have the attribute in one place.
std::vector<CacheEntry> Translator::entries_for(const InlineCache& cache, Node* receiver) {
  const Shape* known = a_.known_shape(receiver);
  if (const CacheEntry* entry = known ? cache.probe(known) : nullptr) return {*entry};
  if (cache.kind <= SiteKind::StoreAttribute && cache.count > (known ? 0 : 1)) {
    const auto* attribute = static_cast<const Attribute*>(cache.subject);
    const Type* base_class = a_.known_class(receiver);
    if (attribute->fixed_slot != Attribute::kNoSlot && base_class != nullptr &&
        is_subtype(base_class, attribute->package)) {
      rely_on_dispatch(frame_->pc);
      return {{0, cache.entries[0].action, cache.entries[0].index, cache.entries[0].target}};
    }
  }
  return {cache.used().begin(), cache.used().end()};
}

void Translator::require_entry(const CacheEntry& entry, Node* receiver) {
  if (entry.shape_id != 0) return require_shape(receiver, shape_in(entry));
  require(a_.negate(a_.object_has_flag(require_type(receiver, kObject), kTypeObject)));
}

Node* Translator::load_property(const Instruction& instruction) {
  const InlineCache& cache = instruction.datum<PropertySite>()->cache;
  Node* receiver = get(instruction.a);
  const std::vector<CacheEntry> entries = entries_for(cache, receiver);
  const bool is_open = cache.is_megamorphic() && entries.size() > 1;
  return speculate(
      instruction,
      [&] {
        receiver = require_type(receiver, kObject);
        Cases words;
        if (is_open && entries[0].action == Action::Word) {
          attempt(words, [&] { return load_by_column(cache, receiver, Action::Word); });
        }
        for (const CacheEntry& entry : entries) {
          if (!is_inline_load(entry)) continue;
          attempt(words, [&] {
            require_entry(entry, receiver);
            return load_at(entry, receiver);
          });
        }
        for (const Action action : is_open ? stub_actions(cache) : std::vector<Action>{}) {
          attempt(words, [&] { return load_by_stub(cache, receiver, action); });
        }
        require(a_.bit(false));
        return contents(a_.bind_one(words.done), instruction.profile.seen_b);
      },
      is_open || !std::ranges::all_of(entries, is_inline_load));
}

Node* Translator::store_property(const Instruction& instruction) {
  const bool is_accessor = instruction.op == Op::StoreAccessor;
  const InlineCache& cache =
      is_accessor ? instruction.datum<CallSite>()->method : instruction.datum<PropertySite>()->cache;
  Node* receiver = get(instruction.a);
  Node* value = get(is_accessor ? instruction.c : instruction.b);
  if (is_accessor) rely_on_dispatch(frame_->pc);
  const std::vector<CacheEntry> entries = entries_for(cache, receiver);
  bool expects_others = cache.is_megamorphic() && entries.size() > 1;
  Cases cases;
  for (const CacheEntry& entry : entries) {
    const bool is_inline = entry.action <= Action::RawNum && entry.action != Action::BareWord &&
                           (!is_accessor || entry.slot().attribute->accessor_checks != nullptr);
    const TypeSite* types = !is_inline    ? nullptr
                            : is_accessor ? entry.slot().attribute->accessor_checks
                                          : instruction.datum<PropertySite>()->stored;
    expects_others |= !is_inline || (entry.action == Action::Word && types != nullptr && is_undecided(*types) &&
                                     !constant_value(value));
    if (!is_inline) continue;
    attempt(cases, [&]() -> Node* {
      require_entry(entry, receiver);
      store_at(instruction, entry, types, receiver, value);
      return nullptr;
    });
  }
  return finish(cases, instruction, expects_others);
}

Node* Translator::store_index(const Instruction& instruction) {
  Node* array = get(instruction.a);
  Node* value = get(instruction.c);
  const auto* typed = instruction.datum<const TypedStore>();
  const auto store = [&](CellFlag flag) -> Node* {
    Node* element = element_address(array, get(instruction.b), flag);
    Node* storage =
        a_.address_of(a_.load(a_.address_of(array), offsetof(List, storage), Memory::ListField, Rep::Tagged, kBare));
    store_plain(instruction, storage, element, 0, Memory::Element, value);
    return nullptr;
  };
  Cases cases;
  if (typed == nullptr || instruction.profile.seen_b != 0) attempt(cases, [&] { return store(kPlainArray); });
  if (typed == nullptr) return finish(cases, instruction);
  attempt(cases, [&] {
    require_shape(array, typed->shape);
    Node* descriptor = a_.load(a_.address_of(array), offsetof(List, descriptor), Memory::ListField);
    require(a_.compare(Condition::Equal, a_.load(descriptor, offsetof(Descriptor, type), Memory::Fixed),
                       a_.address(typed->element_type)));
    if (typed->element_type != nullptr && !(typed->takes_nums && value->rep == Rep::Float64)) {
      value = typed->takes_nums ? require_type(a_.tagged(value), kNum) : int_operand(value);
    }
    return store(kPlainList);
  });
  return finish(cases, instruction);
}

Node* Translator::list_size(Node* list) {
  return a_.load(a_.address_of(list), offsetof(List, size), Memory::ListField, Rep::Tagged, kInt);
}

Node* Translator::complete_list_size(Node* list) {
  require_flag(list, kPlainList);
  require(a_.equal(a_.load(a_.address_of(list), offsetof(List, rest), Memory::ListField), 0));
  return list_size(list);
}

// A tagged index is four times the index, and an element is eight bytes.
Node* Translator::unchecked_element_address(Node* list, Node* index) {
  Node* elements = a_.load(a_.address_of(list), offsetof(List, elements), Memory::ListField);
  return a_.binary(Opcode::Add, elements, a_.binary(Opcode::ShiftLeft, index, 1));
}

Node* Translator::element_address(Node* list, Node* index, CellFlag flag) {
  require_flag(list, flag);
  index = int_operand(index);
  require(a_.compare(Condition::Below, index, list_size(list)));
  return unchecked_element_address(list, index);
}

}  // namespace katachi::jit::opt
