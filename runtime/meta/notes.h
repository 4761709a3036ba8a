// What only introspection needs to know of a declaration. It is kept apart, so that what calls use stays small.
// All notes are immortal, and their values pinned.
#pragma once

#include <functional>

#include "runtime/dispatch/signature.h"

namespace katachi {

// Declarator comments: #| and #=
struct Documentation {
  std::string leading;
  std::string trailing;
  uint32_t offset = 0;           // of the declaration
  Value object = Value::hole();  // what .WHY has given
};

// Makes a value when it is first asked for.
using Deferred = std::function<Value()>;

struct RoutineNotes {
  Documentation* documentation = nullptr;
  Type* package = nullptr;
  std::function<void(Code*)> renew_state;  // gives a copy of a closure `state` variables of its own
  std::string_view associativity;          // from `is assoc`
  bool is_test_assertion = false;
  bool is_hidden_from_usage = false;
  bool is_implementation_detail = false;
  bool is_stub = false;
};

struct ParameterNotes {
  Documentation* documentation = nullptr;
  Deferred default_code;
  std::function<std::string()> default_text;
  std::vector<Deferred> constraints;
  Symbol* type_capture = nullptr;
  Symbol* generic_type = nullptr;
  const Signature* callable_signature = nullptr;  // of &code:(Int)

  bool is_empty() const {
    return !documentation && !default_code && constraints.empty() && !type_capture && !generic_type &&
           !callable_signature;
  }
};

struct TypeNotes {
  Documentation* documentation = nullptr;
  bool is_rw = false;                                // was declared so
  std::string_view keyword;                          // class, grammar, module, ...
  std::unordered_map<const Symbol*, Value> adverbs;  // :ver, :auth and :api
};

struct AttributeNotes {
  Documentation* documentation = nullptr;
};

struct SignatureNotes {
  Value constant_result = Value::hole();  // --> 42
};

RoutineNotes& notes_of(const CodeInfo* code);
ParameterNotes& notes_of(const Parameter* parameter);
TypeNotes& notes_of(const Type* type);
AttributeNotes& notes_of(const Attribute* attribute);
SignatureNotes& notes_of(const Signature* signature);

// The Pod::Block::Declarator of `subject`, or Nil if it has no comments.
Value documentation_object(Documentation* documentation, Value subject);

}  // namespace katachi
