// Code objects and the one calling convention that interpreted, compiled and built-in code share.
//
// A caller passes a pointer to its arguments, positional ones first, and an interned CallShape that says how many
// there are and what the named ones are called. An argument may be a container; the binder fetches from those that the
// callee does not want as places. The result is a value, a container if a place was wanted, or Value::unwinding().
#pragma once

#include <initializer_list>
#include <span>
#include <vector>

#include "runtime/object/container.h"
#include "runtime/object/symbol.h"

namespace katachi {

struct Attribute;
struct Code;
struct Dispatcher;
struct Signature;
class SourceFile;
namespace ast {
struct Function;
}
namespace regex {
struct Program;
}
namespace jit {
struct Unit;
}

// Interned and immortal.
struct CallShape {
  uint32_t positional;
  std::vector<Symbol*> names;

  size_t size() const { return positional + names.size(); }
};

const CallShape* call_shape(size_t positional, std::span<Symbol* const> names);
constexpr size_t kPremadeCallShapes = 16;
extern std::array<CallShape, kPremadeCallShapes> premade_call_shapes;
inline const CallShape* call_shape(size_t positional) {
  return positional < kPremadeCallShapes ? &premade_call_shapes[positional] : call_shape(positional, {});
}

struct Arguments {
  const Value* values;
  const CallShape* shape;

  std::span<const Value> positional() const { return {values, shape->positional}; }
  std::span<const Value> all() const { return {values, shape->size()}; }
  // Hole if it was not passed.
  Value named(const Symbol* name) const;
};

// What the consumer of a call or of an iterator's next item will do with it.
enum class Want : uint8_t { Value, Sink, Place };

// A Want in the low bits, and then:
using CallFlags = uint64_t;
constexpr CallFlags kWantMask = 3;
constexpr CallFlags kTypesProved = 4;  // dispatch has checked the nominal types
constexpr CallFlags kOnTrial = 8;      // a failed bind returns Value::rejected() and does not throw
constexpr CallFlags kFromRegex = 16;   // the callee is a subrule; see regex/match.h
// With kOnTrial, to code whose signature has a constraint: return True once the parameters are bound.
constexpr CallFlags kBindOnly = 32;
// To a block that has_loop_phasers, from a built-in that loops over it: run FIRST too; run LAST and nothing else.
constexpr CallFlags kFirstIteration = 64;
constexpr CallFlags kAfterLastIteration = 128;
constexpr CallFlags flags_for(Want want) { return static_cast<CallFlags>(want); }
constexpr Want want_of(CallFlags flags) { return static_cast<Want>(flags & kWantMask); }

// Never throws a C++ exception.
using Entry = Value (*)(Code* self, const Value* arguments, const CallShape* shape, CallFlags flags);

// What a built-in does, for the few that the compiler open-codes on Ints, Nums and lists.
enum class Primitive : uint8_t {
  None,
  Add,
  Subtract,
  Multiply,
  Divide,
  IntDivide,
  Modulo,
  Divisible,
  Negate,
  Min,
  Max,
  BitAnd,
  BitOr,
  BitXor,
  ShiftLeft,
  ShiftRight,
  Less,
  LessEqual,
  Greater,
  GreaterEqual,
  Equal,
  NotEqual,
  Not,
  So,
  Defined,
  Range,
  RangeExcludeMin,
  RangeExcludeMax,
  RangeExcludeBoth,
  UpTo,
  Abs,
  Sqrt,
  Floor,
  ToNum,
  NewComplex,
  Elems,
  End,
  Push,
  Power,
  TextEqual,
  TextNotEqual,
  Identical,
  Compare,  // <=> and cmp
  ToInt,
  Chars,
  Pop,
  PairKey,
  PairValue,
  Least,      // sub min
  Greatest,   // sub max
  Construct,  // Mu.new, which a call site replaces with the class's build plan
  Forward,    // a sub that calls the method of the same name on its first argument
};

// What all closures of one piece of code share. Immortal.
struct CodeInfo {
  Entry entry;
  Signature* signature;
  Symbol* name;  // empty if anonymous
  // Bit i: it may write to, bind or return positional argument i. Bit 63 covers later and named arguments.
  uint64_t place_mask = 0;
  CoreType type = CoreType::Sub;  // Block, Sub, Method, ...
  Primitive primitive = Primitive::None;
  bool is_rw = false;
  bool is_default = false;  // wins a tie in multi dispatch
  bool is_multi = false;    // a candidate
  bool has_loop_phasers = false;
  uint32_t capture_count = 0;

  Dispatcher* dispatcher = nullptr;  // of a proto
  Attribute* accessor_of = nullptr;
  regex::Program* regex = nullptr;

  const SourceFile* file = nullptr;
  uint32_t source_begin = 0;
  uint32_t source_end = 0;
  ast::Function* syntax = nullptr;  // the frontend's
  jit::Unit* unit = nullptr;        // the execution engine's

  bool is_built_in() const { return file == nullptr && accessor_of == nullptr; }
};

constexpr uint64_t place_bit(size_t index) { return uint64_t{1} << (index < 63 ? index : 63); }

// Where `callsame` goes from a routine.
struct Deferral : Object {
  Field<Code> wrapped;  // from a wrapper: what it wraps
  Field<Code> proto;    // from a multi candidate: its dispatcher
  Type* owner;          // from a method: the class whose table holds it
  Symbol* method_name;
  Count is_pinned;  // so its address may be remembered
};

struct Code : Object {
  static constexpr Repr kRepr = Repr::Code;

  CodeInfo* info;
  Field<Deferral> deferral;

  HeapValue& capture(size_t index) { return reinterpret_cast<HeapValue*>(this + 1)[index]; }
  // Replaces the deferral with a copy of its own, for the caller to fill in.
  Deferral* edit_deferral();

  Value enter(const Value* arguments, const CallShape* shape, CallFlags flags) {
    return info->entry(this, arguments, shape, flags);
  }
};

// Its captures are for the caller to fill.
inline Code* make_code(CodeInfo* info) {
  auto* code = make<Code>(info->type, info->capture_count);
  code->info = info;
  return code;
}

// A call's arguments as an object.
struct Capture : Object {
  static constexpr Repr kRepr = Repr::Capture;

  Field<struct ValueBuffer> values;
  const CallShape* shape;

  static Capture* from(Arguments arguments);
  Arguments arguments() const;
};

}  // namespace katachi
