#include "ir/builder.h"

#include <algorithm>

#include "runtime/control/errors.h"

namespace katachi::ir {
namespace {

// Every call copies the constants into its frame, so past this many they are loaded where they are used.
constexpr size_t kMaxConstantRegisters = 96;

[[noreturn]] void refuse_size() {
  throw_message("This routine is too large: it needs more than 32,000 variables or values at once");
}

}  // namespace

Builder::Builder(CodeInfo* info) : function_(new Function{.info = info}), offset_(info->source_begin) {
  function_->registers.resize(kFirstParameter);
}

Reg Builder::new_register(Register description) {
  if (function_->registers.size() == kNoRegister) refuse_size();
  function_->registers.push_back(description);
  return static_cast<Reg>(function_->registers.size() - 1);
}

Reg Builder::constant(Value value) {
  if (const auto known = constants_.find(value.bits()); known != constants_.end()) return known->second;
  heap::pin(value);
  if (constants_.size() == kMaxConstantRegisters) return compute(Op::Constant, {}, Extra::number(value.bits()));
  function_->constants.push_back(value);
  return constants_[value.bits()] = static_cast<Reg>(-function_->constants.size());
}

bool Builder::is_temporary(Reg reg) const { return std::ranges::binary_search(temporaries_, reg); }

Reg Builder::temporary() {
  if (temporaries_in_use_ == temporaries_.size()) temporaries_.push_back(new_register());
  return temporaries_[temporaries_in_use_++];
}

Label Builder::new_label() {
  labels_.emplace_back();
  return {static_cast<uint32_t>(labels_.size() - 1)};
}

void Builder::place(Label label) {
  labels_[label.index].position = function_->code.size();
  is_unreachable_ = false;
}

LocationId Builder::location() {
  if (location_ == 0 || located_offset_ != offset_) location_ = add_location({function_->info, offset_, 0});
  located_offset_ = offset_;
  return location_;
}

void Builder::emit_to(Reg dst, Op op, Inputs inputs, Extra extra, Label target) {
  Instruction instruction{
      .op = op, .mode = extra.mode, .dst = dst, .target = target.index, .location = location(), .data = extra.data};
  if (info_of(op).inputs == kMany) {
    if (inputs.size() >= kNoRegister) refuse_size();
    std::vector<Reg>& lists = function_->operand_lists;
    instruction.a = static_cast<Reg>(inputs.size());
    instruction.b = static_cast<Reg>(lists.size() >> 16);
    instruction.c = static_cast<Reg>(lists.size());
    lists.insert(lists.end(), inputs.begin(), inputs.end());
  } else {
    const std::array fields{&instruction.a, &instruction.b, &instruction.c};
    for (size_t i = 0; i < inputs.size(); ++i) *fields.at(i) = inputs[i];
  }
  const Label pad = info_of(op).effect == Effect::Calls ? pad_ : Label{};
  for (const Label used : {target, pad}) {
    if (used.index != kNoPad) labels_[used.index].is_used = true;
  }
  function_->code.push_back(instruction);
  function_->pads.push_back(pad.index);
  is_unreachable_ = info_of(op).flow == Flow::Jump || info_of(op).flow == Flow::End;
}

Reg Builder::compute(Op op, Inputs inputs, Extra extra) {
  const Reg dst = info_of(op).result == Result::Int64 ? new_register({Representation::Int64}) : temporary();
  emit_to(dst, op, inputs, extra);
  return dst;
}

void Builder::move(Reg dst, Reg source) {
  if (dst != source) emit_to(dst, Op::Move, {source});
}

void Builder::branch(Op test, Inputs inputs, bool when, Label target, Extra extra) {
  extra.mode = when ? 1 : 0;
  emit_to(kNoRegister, test, inputs, extra, target);
}

Label Builder::begin_loop() {
  const Label header = new_label();
  place(header);
  function_->loops.push_back({labels_[header.index].position, 0});
  emit(Op::LoopHeader, {}, Extra::number(function_->loops.size() - 1));
  return header;
}

void Builder::end_loop(Label header) {
  function_->loops[function_->code[labels_[header.index].position].number()].end = function_->code.size();
}

std::unique_ptr<Function> Builder::finish() {
  for (uint32_t at = 0; at < function_->code.size(); ++at) {
    uint32_t& target = function_->code[at].target;
    target = target == kNoPad ? at + 1 : labels_[target].position;
    if (uint32_t& pad = function_->pads[at]; pad != kNoPad) pad = labels_[pad].position;
  }
  std::ranges::reverse(function_->constants);
  return std::move(function_);
}

}  // namespace katachi::ir
