// A built-in is a typed C++ function and one row of a table:
//
//   bool starts_with(Str* self, Str* needle) { ... }
//   constexpr Row kRows[] = {{"starts-with", "(Str:D: Str() $needle)", native<starts_with>}};
//   const MethodTable kTable{CoreType::Str, kRows};
//
// Rows that share a name, in any table of one type, form a multi. Rows become Routines when their name is first looked
// up, and from then on nothing tells them from user code.
//
// The signature is Raku's, less defaults and `where`. The binder checks it, so an unknown named argument is an error
// (unless it has a bare `*%`) and Junctions autothread. A method whose invocant must be :D leaves calls on a type
// object to the next method in the C3 order. The function takes one C++ parameter for each Raku one, but for `|` and
// `*%`:
//
//   Value              decontainerised and not itemised
//   Raw                as passed: itemised, or with `is raw`, `is rw` or `\x` perhaps a container
//   int64_t, double    from an Int, from any Real
//   bool               the argument's truth; false if it was not passed
//   T*                 a cell of that representation; null if it was not passed. *@ gives a List*, *% a Hash*
//   std::optional<T>   empty if it was not passed
//
// It may end with extra parameters `Want`, `Arguments` (all of the call's; pair it with a bare `|`) or `Code*` wrapped
// as `Callee`. It returns void (Nil), Value, bool, an integer, double, T* (null is Nil), std::string or an optional of
// one of those, and it may throw Unwinding.
#pragma once

#include <optional>
#include <string>
#include <utility>

#include "runtime/control/unwind.h"
#include "runtime/core/any/coerce.h"
#include "runtime/core/num/number.h"
#include "runtime/core/str/str.h"
#include "runtime/dispatch/binder.h"
#include "runtime/dispatch/core_tables.h"

namespace katachi {

struct Raw {
  Value value;
};
struct Callee {
  Code* code;
};

namespace detail {

template <class T>
constexpr bool kIsOptional = false;
template <class T>
constexpr bool kIsOptional<std::optional<T>> = true;

template <class T>
T unbox(Value bound) {
  if constexpr (kIsOptional<T>) {
    return bound.is_hole() ? T{} : T{unbox<typename T::value_type>(bound)};
  } else if constexpr (std::is_same_v<T, Raw>) {
    return Raw{bound};
  } else if constexpr (std::is_same_v<T, Value>) {
    return decont(bound);
  } else if constexpr (std::is_same_v<T, int64_t>) {
    return bound.is_small_int() ? bound.as_small_int() : to_int64(decont(bound));
  } else if constexpr (std::is_same_v<T, double>) {
    return bound.is_inline_num() ? bound.as_inline_num() : to_double(decont(bound));
  } else if constexpr (std::is_same_v<T, bool>) {
    return !bound.is_hole() && truthy(bound);
  } else {
    using Struct = std::remove_cv_t<std::remove_pointer_t<T>>;
    if (bound.is_hole()) return nullptr;
    const Value value = fetch(bound);
    if constexpr (requires { Struct::kRepr; }) {
      if (try_as<Struct>(value) == nullptr) throw_wrong_representation(value);
    }
    return value.as<Struct>();
  }
}

template <class T>
Value box(const T& result) {
  if constexpr (kIsOptional<T>) {
    return result ? box(*result) : nil();
  } else if constexpr (std::is_same_v<T, Value>) {
    return result;
  } else if constexpr (std::is_same_v<T, bool>) {
    return make_bool(result);
  } else if constexpr (std::is_integral_v<T>) {
    return make_int(static_cast<int64_t>(result));
  } else if constexpr (std::is_same_v<T, double>) {
    return make_num(result);
  } else if constexpr (std::is_convertible_v<T, std::string_view>) {
    return make_str(result);
  } else {
    return result ? Value(result) : nil();
  }
}

struct NativeCall {
  Code* code;
  Arguments arguments;
  CallFlags flags;
  const Value* bound;

  template <class T>
  T parameter(size_t index) const {
    if constexpr (std::is_same_v<T, Want>) {
      return want_of(flags);
    } else if constexpr (std::is_same_v<T, Arguments>) {
      return arguments;
    } else if constexpr (std::is_same_v<T, Callee>) {
      return Callee{code};
    } else {
      return unbox<T>(bound[index]);
    }
  }
};

template <class Result, class... Parameters, size_t... kIndex>
[[gnu::always_inline]] inline Value apply(Result (*function)(Parameters...), [[maybe_unused]] const NativeCall& call,
                                          std::index_sequence<kIndex...> /*indices*/) {
  if constexpr (std::is_void_v<Result>) {
    function(call.parameter<Parameters>(kIndex)...);
    return nil();
  } else {
    return box(function(call.parameter<Parameters>(kIndex)...));
  }
}

template <class Result, class... Parameters>
constexpr size_t arity_of(Result (* /*function*/)(Parameters...)) {
  return sizeof...(Parameters);
}

// Binds, calls `body` and turns a C++ unwind into the marker: all that natives share, kept out of the template.
Value enter_native(Code* code, const Value* arguments, const CallShape* shape, CallFlags flags,
                   Value (*body)(const NativeCall&));

}  // namespace detail

template <auto kFunction>
Value native(Code* code, const Value* arguments, const CallShape* shape, CallFlags flags) {
  return detail::enter_native(code, arguments, shape, flags, [](const detail::NativeCall& call) {
    return detail::apply(+kFunction, call, std::make_index_sequence<detail::arity_of(+kFunction)>{});
  });
}

}  // namespace katachi
