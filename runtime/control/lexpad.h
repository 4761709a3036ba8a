// A LexPad is the lexicals visible at one place in a running scope, for EVAL and for lookup by name. Compiled code
// needs none: it knows each variable's register or capture.
//
// Every pad of one place shares a layout, whose name-to-slot hash is built on the first lookup. The pad keeps a pointer
// to that hash, so later lookups go straight to it.
#pragma once

#include <unordered_map>
#include <vector>

#include "runtime/heap/buffer.h"
#include "runtime/object/shape.h"
#include "runtime/object/symbol.h"

namespace katachi {

namespace ast {
struct Scope;
struct Variable;
}  // namespace ast

// Immortal.
struct PadLayout {
  using SlotHash = std::unordered_map<const Symbol*, uint32_t>;

  ast::Scope* scope;
  std::vector<Symbol*> names;
  std::vector<ast::Variable*> variables;
  std::vector<bool> is_indirect;  // the slot holds a cell, since the variable is rebound somewhere
  bool includes_core;             // names that are not found are looked up in packages and the core library
  SlotHash* slot_hash = nullptr;
};

// Holds what a captured variable is currently bound to.
struct BindingCell : Object {
  HeapValue place;
};

// Raku sees it as a PseudoStash.
struct LexPad : Object {
  PadLayout* layout;
  const PadLayout::SlotHash* slot_hash;
  Field<ValueBuffer> slots;

  static LexPad* make(PadLayout* layout, std::span<const Value> slots);
  // The variable's container or value, or a hole.
  Value find(const Symbol* name);
};

}  // namespace katachi
