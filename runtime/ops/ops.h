// What each IR operation means. The interpreter and machine code have fast paths for the common cases of a few, and
// call these for everything else. ir/ops.def documents the operands.
#pragma once

#include <vector>

#include "runtime/dispatch/code.h"

namespace katachi {

struct Operands {
  const Value* values;
  uint32_t count;
  uint32_t mode;
  void* data;

  Value operator[](size_t index) const { return values[index]; }
  std::span<const Value> all() const { return {values, count}; }
  template <class T>
  T* datum() const {
    return static_cast<T*>(data);
  }
};

// May throw Unwinding, or return its marker.
using OpFunction = Value (*)(const Operands&);

// Calls an OpFunction for code that no C++ exception may cross.
Value invoke_op(OpFunction function, const Value* values, uint32_t count, uint32_t mode, void* data);

// The mode of a call: how to derive the callee's CallFlags.
enum CallMode : uint8_t {
  kCallForValue = static_cast<uint8_t>(Want::Value),
  kCallForSink = static_cast<uint8_t>(Want::Sink),
  kCallForPlace = static_cast<uint8_t>(Want::Place),
  kCallToModify,  // for a place, but an accessor gives its value, and StoreAccessor does the rest
  kCallFromRegex,
  kCallInheritSink,  // a tail call: sunk if this routine is
  kCallInheritAll,   // a tail call of an `is rw` routine
};

// For a mode that does not inherit.
constexpr CallFlags call_flags(uint32_t mode) {
  return mode < kCallToModify ? mode : mode == kCallToModify ? flags_for(Want::Place) : kFromRegex;
}

// Added to a resolved CallMode: if the callee wants a place that was passed as a value, give a hole and call nothing.
constexpr uint8_t kMayDecline = 8;

// The mode of arithmetic: the left operand is the target of op=, so if undefined it counts as the identity.
constexpr uint8_t kUpdates = 1;

// The mode of a subscript: a Want, and then
constexpr uint8_t kAssociative = 4;

// The mode of CheckType.
enum class TypeCheck : uint8_t { Return, Binding };

// The mode of Macro.
enum class MacroKind : uint8_t { What, How, Who, Var, Definite, Repr };

// How each operand of MakeCapture is passed.
struct ArgumentForm {
  Symbol* name;  // null if positional
  bool flattens;
};
using ArgumentForms = std::vector<ArgumentForm>;

namespace ops {

using Function = Value(const Operands&);

// variables.cpp
Function fetch_value, check_value, check_type, upgrade, new_scalar, new_aggregate, store_into, store_aggregate,
    new_cell, find_dynamic, bind_dynamic, make_pad, save_for_temp, restore_temps;
// values.cpp
Function call_operator, step, before_step, numify, unbox_int, box_int, truth, definedness, matches, sink_value,
    make_list, make_array, make_hash, make_pair, interpolate, repeat, macro, iterate, first_index, next_item, borrow,
    collect, take_items, assign_places, push;
// properties.cpp
Function load_attribute, store_attribute, alias_attribute, bind_attribute, is_attribute_set, load_key, store_key,
    subscript, key_exists, assign_subscript, bind_subscript, store_accessor, alias_accessor, new_object,
    throw_missing_attribute;
// calls.cpp
Function call, call_method, make_capture, invocant_of, call_capture, call_method_named, find_private, new_code,
    clone_code, clone_proto, defer, find_next, next_callee, redispatch, proto_dispatch, bind_parameter, throw_arity,
    unpack, fail_bind;
// control.cpp
Function catch_unwind, rethrow, unwinds_for, begin_unwind, offer_control, return_from, make_handler, throw_if_failure,
    add_end_phaser;

}  // namespace ops

// What `callsame` calls from a wrapper or a method, for an invocant of this type: a Code, Nil, or a hole if it is a
// multi.
Value next_plain_callee(const Code* current, Type* type);

// Runs the END blocks, last declared first. Returns the unwinding marker if one does not finish.
Value run_end_phasers();

}  // namespace katachi
