// Routine.wrap. Roast: S06-advanced/wrap.t
//
// The routine's own Code object keeps its identity and gets a new CodeInfo, whose entry calls the outermost wrapper.
// Each wrapper's Deferral leads to the next, and the last to a copy of the routine as it was.
#include <algorithm>

#include "runtime/core/list/operands.h"
#include "runtime/dispatch/watchpoint.h"
#include "runtime/meta/notes.h"

namespace katachi {
namespace {

struct WrapHandle : Object {
  Field<Code> routine;
  Field<Code> wrapper;
};

// Immortal, like the CodeInfo that it extends.
struct WrappedInfo : CodeInfo {
  Code* original;    // pinned
  List* handles;     // innermost first; pinned
  Value* outermost;  // a root
};

Code* copy_of(const Code* code) { return static_cast<Code*>(heap::clone(code)); }

// Returns the outermost wrapper.
Code* chain_around(Code* innermost, const List* handles) {
  Code* next = innermost;
  for (const Value handle : handles->reified()) {
    Code* wrapper = copy_of(handle.as<WrapHandle>()->wrapper.get());
    Deferral* deferral = wrapper->edit_deferral();
    deferral->wrapped.set(deferral, next);
    next = wrapper;
  }
  return next;
}

void link_wrappers(const WrappedInfo* info) {
  *info->outermost = chain_around(info->original, info->handles);
  invalidate_dispatch();
}

// A trait wraps a routine before its scope is entered, and each closure of it has variables of its own.
bool has_captures_of(Code* closure, Code* original) {
  for (size_t i = 0; i < original->info->capture_count; ++i) {
    if (closure->capture(i).get() != original->capture(i).get()) return false;
  }
  return true;
}

Value enter_wrapped(Code* self, const Value* arguments, const CallShape* shape, CallFlags flags) {
  const auto* info = static_cast<WrappedInfo*>(self->info);
  Code* outermost = info->outermost->as<Code>();
  if (!has_captures_of(self, info->original)) {
    Code* unwrapped = copy_of(self);
    unwrapped->info = info->original->info;
    outermost = chain_around(unwrapped, info->handles);
  }
  // Dispatch may have proved the routine's types, but not the wrapper's.
  return outermost->enter(arguments, shape, flags & ~kTypesProved);
}

WrappedInfo* wrapped_info(const Code* routine) {
  return routine->info->entry == enter_wrapped ? static_cast<WrappedInfo*>(routine->info) : nullptr;
}

Value wrap(Code* self, Code* wrapper) {
  WrappedInfo* info = wrapped_info(self);
  if (info == nullptr) {
    const CodeInfo& old = *self->info;
    info = new WrappedInfo{{.entry = enter_wrapped,
                            .signature = old.signature,
                            .name = old.name,
                            .place_mask = ~uint64_t{0},
                            .type = old.type,
                            .is_rw = old.is_rw,
                            .is_default = old.is_default,
                            .is_multi = old.is_multi,
                            .capture_count = old.capture_count,
                            .file = old.file,
                            .source_begin = old.source_begin,
                            .source_end = old.source_end},
                           heap::pin(copy_of(self)),
                           heap::pin(make_list({})),
                           heap::new_root(nil())};
    notes_of(info) = notes_of(&old);
    self->info = info;
  }
  auto* handle = make<WrapHandle>(CoreType::WrapHandle);
  handle->routine.set(handle, self);
  handle->wrapper.set(handle, wrapper);
  append_element(info->handles, handle);
  link_wrappers(info);
  return handle;
}

bool restore(WrapHandle* self) {
  const WrappedInfo* info = wrapped_info(self->routine.get());
  if (info == nullptr) return false;
  const std::span<const Value> handles = info->handles->reified();
  const auto found = std::ranges::find(handles, Value(self));
  if (found == handles.end()) return false;
  replace_elements(info->handles, found - handles.begin(), 1, {});
  if (info->handles->size == 0) self->routine->info = info->original->info;
  link_wrappers(info);
  return true;
}

Value unwrap(Code* self, Value handle) {
  const bool is_own = has_core_shape(handle, CoreType::WrapHandle) && handle.as<WrapHandle>()->routine.get() == self;
  if (!is_own || !restore(handle.as<WrapHandle>())) throw_typed("X::Routine::Unwrap");
  return empty_slip();
}

bool is_wrapped(Code* self) { return wrapped_info(self) != nullptr; }

constexpr Row kRoutineMethods[] = {
    {"wrap", "(Routine:D: &wrapper)", native<wrap>},
    {"unwrap", "(Routine:D: $handle)", native<unwrap>},
    {"is-wrapped", "(Routine:D:)", native<is_wrapped>},
};
const MethodTable kRoutineTable{CoreType::Routine, kRoutineMethods};

constexpr Row kHandleMethods[] = {{"restore", "(Routine::WrapHandle:D:)", native<restore>}};
const MethodTable kHandleTable{CoreType::WrapHandle, kHandleMethods};

}  // namespace
}  // namespace katachi
