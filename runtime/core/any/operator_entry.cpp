#include "runtime/core/any/operator_entry.h"

#include "runtime/control/errors.h"
#include "runtime/core/any/junction.h"
#include "runtime/dispatch/call.h"

namespace katachi {
namespace {

bool is_plain(Value operand) { return !operand.is_container() && !has_flag(operand, kNotAny); }

Value bind_and_apply(Code* code, Arguments arguments, CallFlags flags, Value (*binary)(Value, Value),
                     const Fewer& fewer) {
  std::array<Value, 2> bound{};
  if (!bind_arguments(*code->info->signature, arguments, flags, bound.data())) {
    return recover_from_failed_bind(code, arguments, flags);
  }
  if (!bound[1].is_hole()) return binary(bound[0].bare(), bound[1].bare());
  if (!bound[0].is_hole()) return fewer.one(bound[0].bare());
  if (fewer.none != nullptr) return fewer.none();
  const std::string message = "No zero-arg meaning for " + code->info->name->text;
  return make_failure(make_exception("X::AdHoc", {{"payload", make_str(message)}}));
}

}  // namespace

Value enter_infix(Code* code, Arguments arguments, CallFlags flags, Value (*binary)(Value, Value), const Fewer& fewer) {
  return or_marker([&] {
    const Value* operands = arguments.values;
    if (arguments.shape == call_shape(2) && is_plain(operands[0]) && is_plain(operands[1])) [[likely]] {
      return binary(operands[0].bare(), operands[1].bare());
    }
    return bind_and_apply(code, arguments, flags, binary, fewer);
  });
}

bool negated(std::string_view name, bool (*relation)(Value, Value), Value a, Value b) {
  return is_plain(a) && is_plain(b) ? !relation(a, b) : !truthy(call(core_sub(name), {a, b}));
}

Value compare_threading(std::string_view name, bool (*relation)(Value, Value), Value a, Value b) {
  const std::array operands{a, b};
  std::vector<size_t> junctions;
  for (const size_t i : {0, 1}) {
    if (repr_of(operands[i]) == Repr::Junction) junctions.push_back(i);
  }
  return junctions.empty() ? make_bool(relation(a, b))
                           : autothread(core_sub(name), {operands.data(), call_shape(2)}, junctions);
}

}  // namespace katachi
