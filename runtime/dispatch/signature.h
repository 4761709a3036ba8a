// Signatures, as the binder and multi dispatch see them. They are immortal.
//
// The binder handles arity, names, types, definedness, rw-ness and coercion. What needs the routine's own scope
// (defaults, `where`, unpacking) is code at the start of its body.
#pragma once

#include <string>

#include "runtime/dispatch/code.h"
#include "runtime/object/type.h"

namespace katachi {

enum class ParameterKind : uint8_t {
  Positional,
  Named,
  Slurpy,        // *@a
  SlurpyUnflat,  // **@a
  SlurpySingle,  // +@a
  SlurpyNamed,   // *%h
  Capture,       // |c
};

enum class Passing : uint8_t { ReadOnly, Copy, Rw, Raw };

struct Parameter {
  Symbol* name = nullptr;  // with its sigil; null if anonymous
  char sigil = '$';        // one of $ @ % & and backslash
  ParameterKind kind = ParameterKind::Positional;
  Passing passing = Passing::ReadOnly;
  bool is_optional = false;
  bool is_invocant = false;
  bool decides_dispatch = true;  // false after `;;`
  bool has_constraint = false;   // a `where`, a literal or a sub-signature, which the body checks
  std::vector<Symbol*> names;    // that a named parameter answers to
  std::string constraint_text;   // for messages: "where { ... }", or the literal
  Signature* sub_signature = nullptr;

  // As written, or null. For @, % and & it constrains the elements.
  Type* declared_type = nullptr;

  // The rest is derived by Signature::finish.
  Type* nominal = nullptr;  // what the argument must be, do or inherit from
  Definedness definedness = Definedness::Any;
  Type* refinement = nullptr;  // a subset that it must also match
  Type* coerce_to = nullptr;
  NativeKind native = NativeKind::None;
  bool itemises = false;        // a read-only $ parameter, unless its type is Iterable
  bool is_simple = false;       // takes a value as it is once its shape is accepted
  bool takes_anything = false;  // simple, and every shape is accepted
  mutable bool has_seen_scalar = false;
  mutable uint32_t accepted_shape = 0;  // the last to pass the nominal check

  bool is_ignored() const { return name == nullptr && sub_signature == nullptr && kind >= ParameterKind::SlurpyNamed; }
  bool is_positional() const { return kind == ParameterKind::Positional; }
  bool keeps_container() const { return passing == Passing::Rw || passing == Passing::Raw; }
  // An accepted value as the body sees it.
  Value adapt(Value value) const { return itemises ? value.item() : keeps_container() ? value : value.bare(); }
};

struct Signature {
  static constexpr uint32_t kUnbounded = UINT32_MAX;

  std::vector<Parameter> parameters;
  Type* returns = nullptr;
  bool ignores_extra_named = false;  // a method's implicit *%_, when nothing reads it

  // The rest is derived by finish.
  uint32_t min_positional = 0;
  uint32_t max_positional = 0;
  // If all parameters are positional: the call that passes every one, and so binds in order.
  const CallShape* direct_shape = nullptr;
  uint64_t place_mask = 0;  // of the rw and raw parameters, as in CodeInfo
  mutable struct BindPlan* last_plan = nullptr;
  mutable std::vector<BindPlan*> plans;
  mutable std::unordered_map<const CallShape*, BindPlan*> rare_plans;

  // `untyped` is what a parameter with no type accepts: Any for a routine, Mu for a block.
  void finish(CoreType untyped);
  // As .gist shows it: (Int $x, :$y)
  std::string text() const;
};

std::string parameter_text(const Parameter& parameter);

}  // namespace katachi
