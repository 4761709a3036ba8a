// The tables through which the core library offers its methods, subs and terms. See native.h for how to write a row.
//
// A table is a constant at namespace scope. Constructing it only links it into a list, so start-up does not grow with
// the library.
#pragma once

#include <optional>

#include "runtime/dispatch/code.h"

namespace katachi {

struct Row {
  const char* name;
  const char* signature;
  Entry entry;
  Primitive primitive = Primitive::None;
};

// The most parameters that a row's signature may have.
constexpr size_t kMaxNativeParameters = 12;

// The methods of a core role are found through every type that does it.
struct MethodTable {
  MethodTable(CoreType type, std::span<const Row> rows) noexcept;
  std::span<const Row> rows;
  const MethodTable* next;
};

// Operators are subs with names such as infix:<+>, prefix:<-> and postfix:<++>, always spelt with plain angles.
struct SubTable {
  explicit SubTable(std::span<const Row> rows) noexcept;
  std::span<const Row> rows;
  const SubTable* next;
};

// The entry of a row such as {"sqrt", "($x)", forward_to_method, Primitive::Forward}.
Value forward_to_method(Code* code, const Value* arguments, const CallShape* shape, CallFlags flags);

// A named constant (pi, True, Order) or a process-wide dynamic variable ($*OUT), made on first use.
struct TermRow {
  const char* name;
  Value (*make)();
};

struct TermTable {
  explicit TermTable(std::span<const TermRow> rows) noexcept;
  std::span<const TermRow> rows;
  const TermTable* next;
};

// Null if the type's own tables have no such row. Each call makes a new Routine; methods.h keeps it.
Code* make_core_method(CoreType type, Symbol* name);
std::vector<Symbol*> core_method_names(CoreType type);
std::vector<Symbol*> core_sub_names();

// A core type, term or &sub by its full name, from the tables or from the part of the library written in Raku.
std::optional<Value> find_core_symbol(Symbol* name);
// `name` has no sigil. It must exist.
Code* core_sub(std::string_view name);

// A routine made at run time from a native function, as meta-operators need. The function reads captures from Callee.
CodeInfo* new_native_info(const Row& row, CoreType type, uint32_t capture_count = 0);

}  // namespace katachi
