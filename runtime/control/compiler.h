// How the runtime reaches the layers above it, which it may not include.
#pragma once

#include <optional>

#include "runtime/dispatch/code.h"

namespace katachi {

struct BuildPlan;
struct LexPad;
namespace ir {
struct Function;
}

class Compiler {
 public:
  virtual ~Compiler() = default;

  // The IR of a routine, made when it is first called.
  virtual ir::Function* lower(CodeInfo& code) = 0;
  virtual Code* compile_constructor(const BuildPlan& plan) = 0;
  // Compiles and runs source that sees the lexicals in `pad`.
  virtual Value eval(Str* source, LexPad* pad) = 0;
  // A regex from its text, for <$source>.
  virtual Code* compile_pattern(std::string_view text) = 0;
  // Compiles and runs a part of the core library, and returns what it declares under `name`.
  virtual std::optional<Value> load_prelude_symbol(Symbol* name) = 0;
};

// Both are set before any Raku code is compiled.
inline Compiler* compiler = nullptr;
// The entry of code that has not run yet.
inline Entry first_call_entry = nullptr;

}  // namespace katachi
