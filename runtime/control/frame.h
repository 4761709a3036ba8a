// Each running Raku routine, interpreted or compiled, links a Frame on the native stack and keeps its location
// current across calls. Routines that were inlined have no Frame; their Location names the call they were inlined at.
#pragma once

#include <string>
#include <vector>

#include "runtime/support/source.h"

namespace katachi {

struct ValueBuffer;

struct Frame {
  Frame* caller;
  LocationId location;
};

inline Frame* current_frame = nullptr;

// Calls `visit(LocationId)` for each Raku routine and block on the stack, innermost first, until it returns false.
template <class Visit>
void walk_frames(Visit visit) {
  for (const Frame* frame = current_frame; frame != nullptr; frame = frame->caller) {
    for (LocationId id = frame->location; id != 0; id = location_of(id).inlined_into) {
      if (!visit(id)) return;
    }
  }
}

// The innermost frames of user code, in the form that Exception keeps.
ValueBuffer* capture_backtrace();
// The same, below a position in source that is being compiled.
ValueBuffer* backtrace_at(const SourceFile& file, uint32_t offset);
// The innermost position as file:line:column, with its source line and a caret.
std::string format_excerpt(const ValueBuffer* backtrace);
// Lines such as "  in sub f at a.raku line 3".
std::string format_backtrace(const ValueBuffer* backtrace);

}  // namespace katachi
