// Multi dispatch.
//
// A proto is a Code whose first capture holds its candidates. Its Dispatcher sorts their signatures by narrowness and
// caches, for each combination of argument types, definedness, rw-ness and names, the short list still to be tried.
// Usually that is one candidate, entered past its type checks. A cache hit allocates nothing.
#pragma once

#include "runtime/dispatch/code.h"
#include "runtime/dispatch/narrowness.h"

namespace katachi {

// One combination of arguments and its outcome. Immortal.
struct MultiCase {
  const Dispatcher* dispatcher;
  const CallShape* shape;
  std::vector<uint32_t> keys;        // by argument: a shape, and in the low bit whether it is writable
  std::vector<uint16_t> candidates;  // in the order to try them
  size_t first_certain = SIZE_MAX;   // the position of the first that has no constraint to fail
  bool is_ambiguous = false;         // that one ties with the next

  bool is_decided() const { return first_certain == 0 && !is_ambiguous; }
};

struct Dispatcher {
  std::vector<const CodeInfo*> candidates;   // as declared
  std::vector<ComposedTypes> composed;       // by candidate, up to the last that a role gave
  std::vector<std::vector<uint16_t>> tiers;  // narrowest first; empty until needed
  std::vector<MultiCase*> cache;             // open-addressed
  size_t case_count = 0;
  bool tests_rw = false;  // some candidate has an `is rw` parameter
  Code* body = nullptr;   // of a declared proto that is more than {*}. Pinned
};

// A proto with no candidates, or with those of `inherited` (a proto or a lone routine).
Code* make_proto(Symbol* name, CoreType type, Code* inherited = nullptr);
// Makes the proto the candidate's for `callsame`, unless it has one.
void add_candidate(Code* proto, Code* candidate);
// Says that the candidate just added is a role's method.
void mark_last_candidate_composed(Code* proto, ComposedTypes types);
std::span<const Value> candidates_of(Code* proto);
// A copy of `proto` for one entry of a scope, whose candidates are closures: the same code, in the same order.
Code* clone_proto(Code* proto, std::span<const Value> candidates);

// The cached outcome for these arguments. Proxies among them are read.
const MultiCase& find_case(Dispatcher& dispatcher, Arguments arguments);
// Calls the first of the case's candidates that binds. May throw Unwinding or return its marker.
Value call_case(Code* proto, const MultiCase& outcome, Arguments arguments, CallFlags flags);
// What {*} does: picks a candidate and calls it. Returns the unwinding marker and does not throw.
Value dispatch_to_candidate(Code* proto, const Value* arguments, const CallShape* shape, CallFlags flags);
// Calls the first candidate after `current` that binds, or returns a hole.
Value call_next_candidate(Code* proto, const Code* current, Arguments arguments, CallFlags flags);
// The one that it would try first, or null.
Code* next_candidate(Code* proto, const Code* current, Arguments arguments);

}  // namespace katachi
