#pragma once

namespace katachi {

// Call after changing what a call may reach: a method table, a multi's candidates, a routine's wrappers. Clears every
// inline cache and the stub's table, and invalidates machine code; running frames leave it when their callee returns.
void invalidate_dispatch();

// Registers a function for invalidate_dispatch to call.
void watch_dispatch(void (*on_change)());

}  // namespace katachi
