// The syntax tree. The parser resolves every name and carries out every declaration as it goes, so the tree holds only
// what is left to do at run time. An operator is a Call of its routine. Trees are immortal, and their constants pinned.
#pragma once

#include <deque>
#include <string>
#include <unordered_map>
#include <vector>

#include "runtime/dispatch/signature.h"
#include "runtime/ops/ops.h"
#include "runtime/support/source.h"

namespace katachi::ast {

struct Function;
struct Node;
struct Scope;

enum class Binding : uint8_t {
  Own,       // has a container of its own: my $x, my &f, my @a, my %h, an `is copy` parameter
  ReadOnly,  // an ordinary parameter, `self`, a named sub, a type capture
  Raw,       // holds whatever was bound to it, container or value: \x, `is rw`, `is raw`, a block's $_
};

struct Variable {
  Symbol* name;  // with sigil and twigil; a sigilless name has neither
  Scope* scope;
  Binding binding = Binding::Own;
  Descriptor* descriptor = nullptr;  // if Own
  bool is_state = false;
  bool is_dynamic = false;  // $*x, or `is dynamic`
  // Set for a constant, a type and an `our` variable: every use is this value or place, and there is nothing to store.
  Value constant = Value::hole();
  // A named sub: the variable holds a closure of it from the start of the scope.
  Function* routine = nullptr;
  // A multi: the variable holds this proto, whose last candidates are closures of `candidates`. Any earlier ones are
  // those of `outer_multi`, or if that is null of the core routine.
  Code* proto = nullptr;
  std::vector<Function*> candidates;
  Variable* outer_multi = nullptr;

  // The rest is found by scope analysis.
  bool is_captured = false;  // another function uses it
  bool is_rebound = false;   // the target of :=
  bool may_be_written = false;
  bool is_aliased = false;   // its register may be upgraded to a container
  Variable* once = nullptr;  // of a `state` variable: whether its initialiser has run
  Value static_cell = Value::hole();
  bool is_laid_out = false;            // some code has been lowered that depends on the above
  Value static_place = Value::hole();  // what compile-time code sees; in a static scope, what all code does

  bool is_implicit() const { return name->text == "$_" || name->text == "$/" || name->text == "$!"; }
  char sigil() const;  // a backslash if it has none
};

enum class PhaserKind : uint8_t { Enter, Leave, Keep, Undo, First, Next, Last, Catch, Control, End };

struct Phaser {
  PhaserKind kind;
  // A Block, run inline. For Catch, Control and End it is a Closure; a handler's takes the exception as its $_.
  Node* body;
};

struct Scope {
  Scope* outer = nullptr;
  // Entered once: a unit, or the body of a class or package directly inside a static scope.
  bool is_static = false;
  std::vector<Variable*> variables;
  std::unordered_map<const Symbol*, Variable*> by_name;
  std::vector<Phaser> phasers;
  // Methods and other code that a declaration in this scope installed as its static_code. They capture anew on entry.
  std::vector<Function*> installed;
  Type* package = nullptr;  // the innermost one
};

// One for each Parameter of a Signature.
struct Param {
  Variable* variable = nullptr;      // null if anonymous
  Node* default_value = nullptr;     // evaluated in the routine's scope
  Node* condition = nullptr;         // a `where` or a literal, as a test that mentions `variable`
  Node* target = nullptr;            // an Attribute to assign to, as in BUILD(:$!x)
  Variable* type_capture = nullptr;  // ::T
  std::vector<Param> unpacked;       // for the Parameter's sub_signature
};

// A routine, or a block that is a value. The body of `if` or `for` is not one.
struct Function {
  CodeInfo* info;
  Node* body = nullptr;  // a Block; its scope declares the parameters, and its signature is info->signature
  // `return` leaves it. False for a block, a WhateverCode or a thunk.
  bool is_routine = false;
  bool is_handler = false;       // the body of a CATCH or CONTROL
  Node* return_value = nullptr;  // `--> 42`, `--> Nil`

  // The rest is found by scope analysis.
  bool is_analysed = false;
  size_t call_count = 0;
  std::vector<Variable*> captures;  // its own `state` variables too
  // Hidden variables of a routine, made if it or a block inside it needs them.
  Variable* return_token = nullptr;
  Variable* own_code = nullptr;
  Variable* own_arguments = nullptr;
  Function* enclosing_routine = nullptr;
  // Whose dispatch `callsame` goes on with: that routine, or a block that wraps one.
  Function* dispatched = nullptr;
  bool is_wrapper = false;
  Code* static_code = nullptr;
};

// A part marked ? may be null. "Arguments" are expressions, Named nodes and Flatten nodes.
#define KATACHI_NODE_KINDS(X)                                                                                       \
  X(Constant)       /* value */                                                                                     \
  X(Variable)       /* variable. kDeclares at its `my` */                                                           \
  X(Dynamic)        /* name: a $*variable that no enclosing scope of this routine declares */                       \
  X(Attribute)      /* attribute; [self] */                                                                         \
  X(Closure)        /* function */                                                                                  \
  X(Block)          /* [statements...], run inline; scope?; signature? and params if it takes arguments */          \
  X(List)           /* [items...]: the comma operator, and () */                                                    \
  X(Group)          /* [expression]: parentheses, which stop a Pair being named and a comparison chaining */        \
  X(ArrayLiteral)   /* [contents] */                                                                                \
  X(HashLiteral)    /* [contents]: { a => 1 } and %(...) */                                                         \
  X(Pair)           /* [key, value] */                                                                              \
  X(Interpolation)  /* [parts...] */                                                                                \
  X(Itemise)        /* [expression]: $(...) */                                                                      \
  X(Decont)         /* [expression]: the zen slices [], {} and <> */                                                \
  X(Named)          /* name; [value]: a named argument */                                                           \
  X(Flatten)        /* [expression]: |argument */                                                                   \
  X(CaptureLiteral) /* [arguments...]: \(...) */                                                                    \
  X(Call)           /* [callee, arguments...] */                                                                    \
  X(MethodCall)     /* name; [invocant, arguments...]. kMaybe for .?name */                                         \
  X(IndirectCall)   /* [name, invocant, arguments...]: ."$name"() */                                                \
  X(PrivateCall)    /* name, type; [invocant, arguments...] */                                                      \
  X(Macro)          /* macro; [invocant]: .WHAT and its kin */                                                      \
  X(Index)          /* [base, index] */                                                                             \
  X(Key)            /* [base, key] */                                                                               \
  X(Assign)         /* [target, value]. kListAssign, unless the target is a $ item. kInitialiser after a `my` */    \
  X(Bind)           /* [target, source] */                                                                          \
  X(BindSignature)  /* signature, params; [source]: my ($a, $b) := source */                                        \
  X(Update)         /* [target, new value]: op= and .=; the new value reads the target through one Current */       \
  X(Current)        /* the value of the innermost Update's target */                                                \
  X(Increment)      /* [target]; kPostfix, kDecrement */                                                            \
  X(Temporise)      /* [target]: temp */                                                                            \
  X(And)            /* [left, right] */                                                                             \
  X(Or)             /* [left, right] */                                                                             \
  X(DefinedOr)      /* [left, right] */                                                                             \
  X(Chain)          /* [operand, routine, operand, routine, operand...]: a < b < c */                               \
  X(Repeat)         /* [expression, count]: xx. The expression is a Constant, or a Closure to call each time */     \
  X(If)             /* [condition, then, else?]; kNegated, kTestsDefined. A Block with params gets the condition */ \
  X(Loop)           /* [condition?, body, step?]; kNegated, kTestsAfter; label? */                                  \
  X(For)            /* [source, body]; label?. The body is a Block with a signature */                              \
  X(Given)          /* [topic, body]. The body is a Block with a signature */                                       \
  X(When)           /* [condition?, body]: the condition is the whole smartmatch; without one, `default` */         \
  X(LoopControl)    /* control; label? */                                                                           \
  X(Succeed)        /* [value?] */                                                                                  \
  X(Proceed)        /* */                                                                                           \
  X(Return)         /* [value?]; kFails for `fail`, whose value is the Failure. kReturnsPlace for return-rw */      \
  X(Try)            /* [body, the Variable node of $!] */                                                           \
  X(Do)             /* [statement], whose value is wanted */                                                        \
  X(Defer)          /* [arguments...]: callsame. kWithArguments: callwith. kReturns: nextsame, nextwith */          \
  X(NextCallee)     /* nextcallee; with kReturns, lastcall */                                                       \
  X(Redispatch)     /* [arguments...]: samewith */                                                                  \
  X(ProtoDispatch)  /* {*} inside a proto's body */                                                                 \
  X(Regex)          /* program; [cursor, its own $/, the $_ around it?, expressions...]: a whole function body */   \
  X(CurrentRoutine) /* &?ROUTINE; with kOwnScopeOnly, &?BLOCK */                                                    \
  X(Pad)            /* scope: a PseudoStash of the lexicals visible there. kOwnScopeOnly for MY:: and OUTER:: */

enum class Kind : uint8_t {
#define KATACHI_NODE_KIND(name) name,
  KATACHI_NODE_KINDS(KATACHI_NODE_KIND)
#undef KATACHI_NODE_KIND
};

enum Flag : uint16_t {
  kDeclares = 1 << 0,
  kMaybe = 1 << 1,
  kListAssign = 1 << 2,
  kInitialiser = 1 << 3,
  kPostfix = 1 << 4,
  kDecrement = 1 << 5,
  kNegated = 1 << 6,  // of a Block: `no fatal`
  kTestsDefined = 1 << 7,
  kTestsAfter = 1 << 8,
  kFails = 1 << 9,
  kReturnsPlace = 1 << 10,
  kWithArguments = 1 << 11,
  kReturns = 1 << 12,
  kOwnScopeOnly = 1 << 13,
  kFatal = 1 << 15,    // of a Block: `use fatal`
  kOnTopic = 1 << 14,  // of a call: written as m//, s/// or tr///
};

using katachi::MacroKind;
enum class Control : uint8_t { Next, Last, Redo };

struct Node {
  Kind kind;
  uint16_t flags = 0;
  MacroKind macro{};
  Control control{};
  uint32_t offset = 0;  // in the source; of the operator or the name, where there is one
  std::vector<Node*> kids;

  Value value = Value::hole();
  Symbol* name = nullptr;
  Symbol* label = nullptr;
  Variable* variable = nullptr;  // of a call or a Regex: the $/ that it sets, which scope analysis finds
  regex::Program* program = nullptr;
  Attribute* attribute = nullptr;
  Type* type = nullptr;
  Function* function = nullptr;
  Scope* scope = nullptr;
  Signature* signature = nullptr;
  std::vector<Param> params;

  bool has(Flag flag) const { return (flags & flag) != 0; }
};

// The tree as indented text, for --dump=ast.
std::string print(const Function& function);

}  // namespace katachi::ast
