// What a .WHICH method returns.
#pragma once

#include <string_view>

#include "runtime/heap/value.h"

namespace katachi {

// An ObjAt.
Value identity_by_address(Value object);
// A ValueObjAt. Two objects of one type are identical if their `contents` are equal.
Value identity_by_value(Value object, std::string_view contents);

}  // namespace katachi
