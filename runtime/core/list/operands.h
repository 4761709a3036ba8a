// What the rows of list routines share: their arguments, and the calls that they make for each element.
#pragma once

#include "runtime/control/errors.h"
#include "runtime/core/list/elements.h"
#include "runtime/core/list/seq.h"
#include "runtime/dispatch/call.h"
#include "runtime/dispatch/native.h"

namespace katachi {

// The positional arguments of a row that takes them with a bare `|`, as they were passed, less the first `skip`. A
// slurpy would copy them, and would either lose their itemisation or upgrade them. Throws for any named argument
// that is not `known`.
std::span<const Value> operands_of(Arguments arguments, size_t skip = 0,
                                   std::initializer_list<std::string_view> known = {});
// The same by the single-argument rule, as one Iterable that is not an item.
Value list_of_operands(std::span<const Value> operands);

// The entry of a sub such as `sum(+values)`: it calls its method on the operands, and passes on named arguments.
Value forward_operands(Code* code, const Value* arguments, const CallShape* shape, CallFlags flags);
// The same for `map(&code, +values)`, whose first operand becomes the method's argument.
Value forward_operands_after_first(Code* code, const Value* arguments, const CallShape* shape, CallFlags flags);

// A core operator, looked up once: "infix:<+>"_op
template <SymbolText kName>
Code* operator""_op() {
  static Code* const code = core_sub(kName.chars);
  return code;
}

// Core arithmetic on any values.
Value add_values(Value a, Value b);
// How many positional arguments a callable takes at most; 1 if it is no Code.
uint32_t count_of(Value callable);

// What `.new` starts from: an empty instance of the invocant's type. An heir is blessed with the named arguments.
Object* new_empty_instance(Value invocant, Arguments arguments);
template <class T>
T* new_instance(Value invocant, Arguments arguments) {
  return static_cast<T*>(new_empty_instance(invocant, arguments));
}
// For the elements of Array[T], Hash[T], Hash[T,K] or an heir of one. For other types it is the plain descriptor.
Descriptor* descriptor_for(const Type* type);

// The body of AT-POS, ASSIGN-POS and their kin when they are given several indices.
Value follow_indices(Value self, Want want, Arguments arguments, Callee method);

// Like `flatten`, but to no more than `levels` deep, and with `opens_items` into itemised lists too.
Iterator* flatten_to_depth(Iterator* source, int64_t levels, bool opens_items);

// An operand's elements, to be read more than once. One that is not flattenable is its own only element.
List* elements_of_operand(Value operand);

Value whatever();
// A Failure of X::AdHoc.
Value failure_saying(std::string_view message);

constexpr int64_t kEndless = Value::kMaxSmallInt;
// A count given as a number, with * and Inf giving kEndless.
int64_t count_argument(Value count);
// The same, or code such as `*-2`, which is given how many there are.
inline int64_t count_argument(Value count, Value available) {
  return count_argument(repr_of(count) == Repr::Code ? call(count, {available}) : count);
}

}  // namespace katachi
