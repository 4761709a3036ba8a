// Method tables and method resolution.
#pragma once

#include "runtime/object/type.h"

namespace katachi {

// Pins the method, and makes the type its owner for `callsame`; a Code that another type owns is copied first.
void add_method(Type* type, Symbol* name, Code* method);
void add_private_method(Type* type, Symbol* name, Code* method);
// Adds a candidate to the type's multi of that name, deriving one from a parent's if the type has none.
void add_multi_method(Type* type, Symbol* name, Code* candidate);

// A method of the type itself, not of a parent; or null.
Code* own_method(Type* type, Symbol* name);
// The type's own methods, those of a core type included.
std::vector<Code*> own_methods(Type* type);
// The method that a call reaches, or null. Does not consider FALLBACK.
Code* find_method(Type* type, Symbol* name);
// The method after the one that `owner` has, in the C3 order of `type`; or null.
Code* find_next_method(Type* type, const Type* owner, Symbol* name);
// The same for a method that has this Deferral, which may be null.
Code* method_after(Type* type, const struct Deferral* from);

// Empties every flat method table, and the caches that were filled from them.
void forget_resolved_methods();

// Sets the CellFlags that follow from which methods the type overrides.
void update_shape_flags(Type* type);

}  // namespace katachi
