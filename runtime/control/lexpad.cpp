// Lookup of variables by name, and the built-ins that offer it. Roast: S02-names/pseudo-6d.t, S29-context/eval.t
#include "runtime/control/lexpad.h"

#include "runtime/control/dynamics.h"
#include "runtime/control/errors.h"
#include "runtime/control/frame.h"
#include "runtime/core/list/list.h"
#include "runtime/dispatch/native.h"
#include "runtime/meta/packages.h"
#include "runtime/support/stats.h"

namespace katachi {

LexPad* LexPad::make(PadLayout* layout, std::span<const Value> slots) {
  ValueBuffer* buffer = ValueBuffer::make(slots.size());
  buffer->copy_in(0, slots);
  auto* pad = katachi::make<LexPad>(CoreType::PseudoStash);
  pad->layout = layout;
  pad->slot_hash = layout->slot_hash;
  pad->slots.set(pad, buffer);
  return pad;
}

Value LexPad::find(const Symbol* name) {
  ++stats.lexpad_lookups;
  if (slot_hash == nullptr) [[unlikely]] {
    if (layout->slot_hash == nullptr) {
      ++stats.lexpad_hashes_built;
      layout->slot_hash = new PadLayout::SlotHash;
      for (uint32_t slot = 0; slot < layout->names.size(); ++slot)
        layout->slot_hash->emplace(layout->names[slot], slot);
    }
    slot_hash = layout->slot_hash;
  }
  const auto found = slot_hash->find(name);
  if (found == slot_hash->end()) return Value::hole();
  const Value held = slots->get(found->second);
  return layout->is_indirect[found->second] ? held.as<BindingCell>()->place.get() : held;
}

namespace {

Value find_in_package(Type* package, std::string_view name) {
  const Value found = hash_find(stash_of(package), make_str(name));
  return found.is_container() ? unwrap_bound(found) : found;
}

// A sigil belongs to the last part of a qualified name: $A::B::x is $x in A::B.
Value find_visible(LexPad* pad, std::string_view name) {
  Symbol* symbol = intern(name);
  Value found = name.size() > 1 && name[1] == '*' ? find_dynamic(symbol) : pad->find(symbol);
  if (!found.is_hole() || !pad->layout->includes_core) return found;
  found = find_in_package(global_package(), name);
  if (found.is_hole()) found = find_core_symbol(symbol).value_or(found);
  const size_t last_separator = name.rfind("::");
  if (!found.is_hole() || last_separator == std::string_view::npos) return found;
  const size_t sigil_length = std::string_view("$@%&").find(name[0]) == std::string_view::npos ? 0 : 1;
  const Value package = find_visible(pad, name.substr(sigil_length, last_separator - sigil_length));
  if (package.is_hole()) return package;
  return find_in_package(type_of(fetch(package)),
                         std::string(name.substr(0, sigil_length)).append(name.substr(last_separator + 2)));
}

Value no_such_symbol(Str* name) { return make_failure(make_exception("X::NoSuchSymbol", {{"symbol", name}})); }

Value indirect_lookup(LexPad* pad, Str* name) {
  const Value found = find_visible(pad, to_utf8(name));
  return found.is_hole() ? no_such_symbol(name) : found;
}

Value at_key(LexPad* pad, Str* name) {
  const Symbol* symbol = find_symbol(name);
  Value found = symbol ? pad->find(symbol) : Value::hole();
  if (found.is_hole()) found = find_visible(pad, to_utf8(name));
  return found.is_hole() ? nil() : found;
}

bool exists_key(LexPad* pad, Str* name) { return !find_visible(pad, to_utf8(name)).is_hole(); }

List* keys(LexPad* pad) {
  ValueList names;
  for (const Symbol* name : pad->layout->names) names.push_back(name->str);
  return make_list(names);
}

Value caller_lookup(Str* name) {
  const Value found = find_dynamic(intern(name));
  if (found.is_hole()) throw_typed("X::Caller::NotDynamic", {{"symbol", name}});
  return found;
}

struct CallFrame : Object {
  Count location;

  Location where() const { return location_of(static_cast<LocationId>(location)); }
};

CallFrame* callframe(std::optional<int64_t> level) {
  int64_t to_skip = level.value_or(0);
  LocationId found = 0;
  walk_frames([&](LocationId id) {
    if (location_of(id).code->file != nullptr && to_skip-- == 0) found = id;
    return found == 0;
  });
  if (found == 0) return nullptr;
  auto* frame = make<CallFrame>(CoreType::CallFrame);
  frame->location = found;
  return frame;
}

int64_t frame_line(CallFrame* frame) { return frame->where().code->file->position(frame->where().offset).line; }

std::string frame_file(CallFrame* frame) { return frame->where().code->file->name; }

constexpr Row kPadRows[] = {
    {"AT-KEY", "(PseudoStash:D: Str() $name)", native<at_key>},
    {"EXISTS-KEY", "(PseudoStash:D: Str() $name)", native<exists_key>},
    {"keys", "(PseudoStash:D:)", native<keys>},
};
const MethodTable kPadTable{CoreType::PseudoStash, kPadRows};

constexpr Row kFrameRows[] = {
    {"line", "(CallFrame:D:)", native<frame_line>},
    {"file", "(CallFrame:D:)", native<frame_file>},
};
const MethodTable kFrameTable{CoreType::CallFrame, kFrameRows};

constexpr Row kSubRows[] = {
    {"INDIRECT_LOOKUP", "(PseudoStash:D $context, Str() $name)", native<indirect_lookup>},
    {"CALLER_LOOKUP", "(Str() $name)", native<caller_lookup>},
    {"callframe", "(Int:D $level?)", native<callframe>},
};
const SubTable kSubTable{kSubRows};

}  // namespace
}  // namespace katachi
