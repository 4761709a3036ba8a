// What the Test module needs and Raku code cannot do.
#include "runtime/control/errors.h"
#include "runtime/control/frame.h"
#include "runtime/core/command/exit_status.h"
#include "runtime/dispatch/call.h"
#include "runtime/dispatch/native.h"
#include "runtime/meta/notes.h"

namespace katachi {
namespace {

// Of the call of the outermost routine that `is test-assertion`, or else of the innermost code of the program's own.
std::string assertion_position() {
  Location blamed{};
  walk_frames([&](LocationId id) {
    const Location location = location_of(id);
    const SourceFile* file = location.code->file;
    if (file == nullptr || file->is_core) return true;
    if (notes_of(location.code).is_test_assertion) {
      blamed = {};
    } else if (blamed.code == nullptr) {
      blamed = location;
    }
    return true;
  });
  if (blamed.code == nullptr) return "an unknown place";
  return fmt::format("{} line {}", blamed.code->file->name, blamed.code->file->position(blamed.offset).line);
}

void replace_zero_status(int64_t status) {
  if (exit_status == 0) exit_status = static_cast<int>(status);
}

// Nil if the code returns.
Value status_of_exit(Value code) {
  const Value outcome = try_call(code, {nullptr, call_shape(0)}, flags_for(Want::Sink));
  if (!outcome.is_unwinding()) return nil();
  return pending_unwind()->kind() == UnwindKind::Exit ? pending_unwind()->payload.get() : outcome;
}

constexpr Row kSubs[] = {
    {"ASSERTION_POSITION", "()", native<assertion_position>},
    {"REPLACE_ZERO_STATUS", "(Int:D $status)", native<replace_zero_status>},
    {"STATUS_OF_EXIT", "(&code)", native<status_of_exit>},
};
const SubTable kSubTable{kSubs};

}  // namespace
}  // namespace katachi
