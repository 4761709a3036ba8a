#include <fmt/core.h>

#include "ir/ir.h"
#include "runtime/control/dynamics.h"
#include "runtime/core/num/number.h"
#include "runtime/core/str/str.h"
#include "runtime/dispatch/sites.h"
#include "runtime/object/type.h"

namespace katachi::ir {
namespace {

std::string operand_text(const Function& function, Reg reg) {
  return reg < 0 ? describe(function.constant(reg)) : fmt::format("r{}", reg);
}

std::string data_text(const Instruction& instruction) {
  switch (instruction.op) {
    case Op::Constant: return describe(Value::from_bits(instruction.number()));
    case Op::LoadWord:
    case Op::StoreWord:
    case Op::TestWant:
    case Op::TakeItems: return std::to_string(instruction.number());
    case Op::LoadAttribute:
    case Op::StoreAttribute:
    case Op::LoadKey:
    case Op::StoreKey: return instruction.datum<PropertySite>()->cache.name->text;
    case Op::CallMethod:
    case Op::StoreAccessor: return instruction.datum<CallSite>()->method.name->text;
    case Op::GetBinding:
    case Op::SetBinding:
    case Op::FindDynamic: return instruction.datum<DynamicVariable>()->name->text;
    case Op::NewObject: return instruction.datum<Type>()->name->text;
    default: return "";
  }
}

std::string instruction_text(const Function& function, uint32_t at) {
  const Instruction& instruction = function.code[at];
  const OpInfo& info = info_of(instruction.op);
  std::string text = info.result == Result::None ? info.name : fmt::format("r{} = {}", instruction.dst, info.name);
  if (instruction.mode != 0) text += fmt::format(".{}", instruction.mode);
  if (const std::string data = data_text(instruction); !data.empty()) text += fmt::format("[{}]", data);
  const char* separator = " ";
  for (const Reg input : function.inputs(instruction)) {
    text += separator + operand_text(function, input);
    separator = ", ";
  }
  if (instruction.target != at + 1) text += fmt::format(" -> {}", instruction.target);
  if (function.pads[at] != kNoPad) text += fmt::format(" unwind {}", function.pads[at]);
  return text;
}

}  // namespace

std::string describe(Value value) {
  if (value.is_marker()) return value.is_hole() ? "<hole>" : "<marker>";
  if (value.is_small_int()) return std::to_string(value.as_small_int());
  if (value.is_inline_num()) return fmt::format("{}e0", value.as_inline_num());
  if (value.is(make_bool(true)) || value.is(make_bool(false))) return value.is(make_bool(true)) ? "True" : "False";
  if (const Str* text = try_as<Str>(value)) return fmt::format("'{}'", to_utf8(text));
  if (const Code* code = try_as<Code>(value)) return "&" + code->info->name->text;
  const std::string& type = type_of(value)->name->text;
  return is_type_object(value) ? type : "<" + type + ">";
}

std::string print(const Function& function) {
  std::string text =
      fmt::format("function {}\n", function.info->name->text.empty() ? "<anon>" : function.info->name->text);
  for (size_t reg = 0; reg < function.registers.size(); ++reg) {
    const Register& held = function.registers[reg];
    if (held.name == nullptr) continue;
    const char* untyped = held.representation == Representation::Int64 ? "int64" : "value";
    text += fmt::format("  r{}: {} {}\n", reg, held.type ? held.type->name->text : untyped, held.name->text);
  }
  for (uint32_t at = 0; at < function.code.size(); ++at)
    text += fmt::format("{:>5}  {}\n", at, instruction_text(function, at));
  return text;
}

}  // namespace katachi::ir
