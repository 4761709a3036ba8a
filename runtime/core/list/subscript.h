// Positional and associative subscripts, in full: slices, Whatever, code, user classes with AT-POS or AT-KEY. The
// interpreter and machine code handle plain elements themselves and come here for the rest.
//
// A base that is undefined arrives as its container, if it has one, so that a write can vivify it.
#pragma once

#include "runtime/dispatch/code.h"

namespace katachi {

enum class Brackets : uint8_t { Positional, Associative };

// With Want::Place an element is upgraded, and a missing one gives a container that vivifies the path when written.
Value subscript(Brackets brackets, Value base, Value index, Want want);
// The same for a consumer that copies the result at once, as a list assignment does: a slice upgrades nothing.
Value subscript_for_copy(Brackets brackets, Value base, Value index);
// Returns the value of the assignment.
Value assign_subscript(Brackets brackets, Value base, Value index, Value value);
void bind_subscript(Brackets brackets, Value base, Value index, Value place);

// The X::OutOfRange for a negative index.
Value index_error(Value index);
// The container of an element that does not exist. It reads as `absent` until it is written.
Value missing_place(Brackets brackets, Value base, Value key, Value absent);

}  // namespace katachi
