#include "runtime/meta/routine_notes.h"

namespace katachi {

RoutineNotes& notes_of(const CodeInfo* code) {
  static std::unordered_map<const CodeInfo*, RoutineNotes> notes;
  return notes[code];
}

}  // namespace katachi
