// What is known of a routine that no call needs, kept apart so that a CodeInfo stays small.
#pragma once

#include "runtime/object/type.h"

namespace katachi {

struct CodeInfo;

struct RoutineNotes {
  Type* package = nullptr;
  bool is_test_assertion = false;
  bool is_hidden_from_usage = false;
  bool is_implementation_detail = false;
  bool is_stub = false;
};

RoutineNotes& notes_of(const CodeInfo* code);

}  // namespace katachi
