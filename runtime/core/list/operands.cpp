#include "runtime/core/list/operands.h"

#include <algorithm>

#include "runtime/core/any/construct.h"
#include "runtime/core/hash/hash.h"
#include "runtime/core/num/integer.h"
#include "runtime/object/attributes.h"

namespace katachi {
namespace {

Value forward(Code* code, Arguments arguments, size_t leading, CallFlags flags) {
  const std::span<const Value> operands = arguments.positional();
  if (operands.size() < leading) return recover_from_failed_bind(code, arguments, flags);
  ArgumentBuilder builder;
  builder.add(list_of_operands(operands.subspan(leading)));
  if (leading != 0) builder.add(operands[0]);
  builder.add_all(arguments, operands.size());
  return try_call_method(code->info->name, builder.finish(), flags & kWantMask);
}

}  // namespace

std::span<const Value> operands_of(Arguments arguments, size_t skip, std::initializer_list<std::string_view> known) {
  for (const Symbol* name : arguments.shape->names) {
    if (std::ranges::find(known, name->text) == known.end()) {
      throw_message(fmt::format("Unexpected named argument '{}' passed", name->text));
    }
  }
  return arguments.positional().subspan(skip);
}

Value list_of_operands(std::span<const Value> operands) {
  return operands.size() == 1 && is_flattenable(operands[0]) ? operands[0] : Value(make_list_slipping(operands));
}

List* elements_of_operand(Value operand) {
  if (!is_flattenable(operand)) return make_list({&operand, 1});
  if (auto* seq = try_as<Seq>(operand)) return cache_of(seq, Want::Value);
  List* list = as_plain_list(operand);
  return list ? list : make_list_from(iterator_of(operand));
}

Value forward_operands(Code* code, const Value* arguments, const CallShape* shape, CallFlags flags) {
  return or_marker([&] { return forward(code, {arguments, shape}, 0, flags); });
}

Value forward_operands_after_first(Code* code, const Value* arguments, const CallShape* shape, CallFlags flags) {
  return or_marker([&] { return forward(code, {arguments, shape}, 1, flags); });
}

Value add_values(Value a, Value b) {
  if (a.is_small_int() && b.is_small_int()) return make_int(a.as_small_int() + b.as_small_int());
  if (a.is_inline_num() && b.is_inline_num()) return make_num(a.as_inline_num() + b.as_inline_num());
  return call("infix:<+>"_op, {a, b});
}

uint32_t count_of(Value callable) {
  const auto* code = try_as<Code>(callable);
  return code ? code->info->signature->max_positional : 1;
}

Object* new_empty_instance(Value invocant, Arguments arguments) {
  Type* type = type_of(invocant);
  return type->core == CoreType::None ? bless_named(invocant, arguments).as() : create_instance(type);
}

Descriptor* descriptor_for(const Type* type) {
  const auto typed =
      std::ranges::find_if(type->mro, [](const Type* ancestor) { return ancestor->parameter != nullptr; });
  if (typed == type->mro.end()) return plain_descriptor();
  static std::unordered_map<const Type*, Descriptor*> known;
  Descriptor*& descriptor = known[*typed];
  if (descriptor == nullptr) {
    descriptor = new_descriptor("element"_sym, (*typed)->parameter);
    descriptor->key_type = key_type_of(*typed);
  }
  return descriptor;
}

Value failure_saying(std::string_view message) {
  return make_failure(make_exception("X::AdHoc", {{"payload", make_str(message)}}));
}

int64_t count_argument(Value count) {
  count = decont(count);
  if (count.is_small_int()) return count.as_small_int();
  if (has_core_shape(count, CoreType::Whatever)) return kEndless;
  const double number = to_double(to_numeric(count));
  if (number != number) to_int(count);  // which throws
  constexpr auto kLimit = static_cast<double>(kEndless);
  return number >= kLimit ? kEndless : number <= -kLimit ? -kEndless : static_cast<int64_t>(number);
}

}  // namespace katachi
