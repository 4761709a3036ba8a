// The conversions that every part of the engine needs. Each takes a value or a container, answers at once for the core
// types, and otherwise calls the method of that name, so it may run Raku code.
#pragma once

#include "runtime/object/container.h"

namespace katachi {

bool truthy(Value value);      // .Bool
bool is_defined(Value value);  // .defined
Str* to_str(Value value);      // .Str
Str* to_gist(Value value);     // .gist
Str* to_raku(Value value);     // .raku
// .Numeric, as a plain Int, Rat, FatRat, Num or Complex. Throws where that would fail.
Value to_numeric(Value value);
// `topic ~~ pattern`, as a condition.
bool smartmatch(Value topic, Value pattern);
// What happens to a result that nobody uses: a Failure throws, a Seq runs. A container is left alone.
void sink(Value value);

// Whether a call of the method on `value` reaches one that is not built in.
bool has_own_method(Value value, Symbol* name);

}  // namespace katachi
