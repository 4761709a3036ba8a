// Which operators exist, and how tightly each binds.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "frontend/ast.h"

namespace katachi::frontend {

// Higher binds tighter. Fractions leave room for `is tighter` and `is looser`.
using Precedence = double;

namespace precedence {
constexpr Precedence kLoosest = 0;
constexpr Precedence kFeed = 1;
constexpr Precedence kLooseOr = 2;
constexpr Precedence kLooseAnd = 3;
constexpr Precedence kListPrefix = 4;
constexpr Precedence kListInfix = 5;
constexpr Precedence kComma = 6;
constexpr Precedence kLooseUnary = 7;
constexpr Precedence kAssignment = 8;
constexpr Precedence kConditional = 9;
constexpr Precedence kTightOr = 10;
constexpr Precedence kTightAnd = 11;
constexpr Precedence kChaining = 12;
constexpr Precedence kStructural = 13;
constexpr Precedence kJunctiveOr = 14;
constexpr Precedence kJunctiveAnd = 15;
constexpr Precedence kConcatenation = 16;
constexpr Precedence kReplication = 17;
constexpr Precedence kAdditive = 18;
constexpr Precedence kMultiplicative = 19;
constexpr Precedence kDotty = 20;
constexpr Precedence kSymbolicUnary = 21;
constexpr Precedence kExponentiation = 22;
constexpr Precedence kIncrement = 23;
}  // namespace precedence

enum class Fixity : uint8_t { Infix, Prefix, Postfix, Circumfix, Postcircumfix, Term };
enum class Associativity : uint8_t { Left, Right, None, Chain, List };

// What applying an operator means. All up to Smartmatch are calls of its routine.
enum class Form : uint8_t {
  Call,
  Uncurried,  // takes `*` and WhateverCode as they are
  Range,      // takes `*` as it is
  Smartmatch,
  And,
  Or,
  DefinedOr,
  Xor,
  AndThen,
  NotAndThen,
  OrElse,
  Comma,
  Pair,
  Repeat,
  Assign,
  Bind,
  Conditional,
  FlipFlop,
  FeedRight,
  FeedLeft,
  Dotty,
  Increment,
  Temporise,
  Hypothesise,
  Fetch,
  Unimplemented,  // in Rakudo too
  // These have an inner operator.
  Negated,
  Reversed,
  Zip,
  Cross,
  Hyper,
  Update,
  // [&name]
  Routine,
};

struct OperatorRow {
  std::string_view spelling;
  Precedence precedence;
  Associativity associativity = Associativity::Left;
  Form form = Form::Call;
  std::string_view alias_of = {};

  std::string_view symbol() const { return alias_of.empty() ? spelling : alias_of; }
};

// An operator as it was written, with its meta-operators.
struct Operator : OperatorRow {
  Fixity fixity = Fixity::Infix;
  uint32_t offset = 0;
  const Operator* inner = nullptr;
  bool extends_left = false;  // of a hyper operator: that side may be repeated to fit the other
  bool extends_right = false;

  // &infix:<+>
  Symbol* routine_name() const;
};

// Those whose spelling begins with that byte.
std::span<const OperatorRow> core_operators(Fixity fixity, char first);

// One that a program has declared. It is recognised wherever its routine is in scope.
struct UserOperator {
  Fixity fixity;
  Symbol* routine_name;
  std::string_view spelling;
  std::string_view closer;  // of a circumfix
};

std::span<const UserOperator> user_operators();
// Makes the variable's name an operator, if it is the name of one.
void register_operator(const ast::Variable* routine);
// For a sigilless variable or a constant named term:<...>.
void register_term(const ast::Variable* term);
// How the operator that this variable holds, or else the core one of that name, is parsed. Null if there is none.
const OperatorRow* syntax_of(const ast::Variable* routine, const Symbol* name);
OperatorRow* editable_syntax_of(const ast::Variable* routine);

}  // namespace katachi::frontend
