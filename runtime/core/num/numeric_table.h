#pragma once

#include "runtime/dispatch/core_tables.h"

namespace katachi {

// Methods that numify their invocant. They serve every Cool value, and also a user's class that does Numeric.
struct NumericMethodTable {
  explicit NumericMethodTable(std::span<const Row> rows) noexcept
      : cool(CoreType::Cool, rows), numeric(CoreType::Numeric, rows) {}

  MethodTable cool;
  MethodTable numeric;
};

}  // namespace katachi
