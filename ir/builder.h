// Appends instructions to a Function, and hands out its registers and labels.
#pragma once

#include <memory>
#include <unordered_map>

#include "ir/ir.h"

namespace katachi::ir {

struct Label {
  uint32_t index = kNoPad;
};

// The mode and data of an instruction.
struct Extra {
  Extra() = default;
  Extra(const void* pointer, uint8_t mode = 0) : data(const_cast<void*>(pointer)), mode(mode) {}
  static Extra number(size_t n, uint8_t mode = 0) { return {reinterpret_cast<void*>(n), mode}; }
  template <class Mode>
  static Extra of_mode(Mode mode) {
    return {nullptr, static_cast<uint8_t>(mode)};
  }

  void* data = nullptr;
  uint8_t mode = 0;
};

// Registers, given as a braced list or a vector.
struct Inputs : std::span<const Reg> {
  Inputs() = default;
  Inputs(const std::initializer_list<Reg>& list) : span(list.begin(), list.size()) {}
  Inputs(const std::vector<Reg>& list) : span(list) {}
};

class Builder {
 public:
  explicit Builder(CodeInfo* info);

  Reg new_register(Register description = {});
  Reg constant(Value value);
  bool is_temporary(Reg reg) const;
  // Temporaries are a stack: release() gives back all that were taken since mark().
  Reg temporary();
  size_t mark() const { return temporaries_in_use_; }
  void release(size_t mark) { temporaries_in_use_ = mark; }

  Label new_label();
  void place(Label label);
  // Whether the last instruction cannot go on to the next, and no label has been placed since.
  bool is_unreachable() const { return is_unreachable_; }
  bool is_used(Label label) const { return labels_[label.index].is_used; }

  // Both apply to the instructions that follow.
  void set_offset(uint32_t source_offset) { offset_ = source_offset; }
  uint32_t offset() const { return offset_; }
  void set_pad(Label pad) { pad_ = pad; }
  Label pad() const { return pad_; }
  LocationId location();

  void emit_to(Reg dst, Op op, Inputs inputs, Extra extra = {}, Label target = {});
  void emit(Op op, Inputs inputs, Extra extra = {}) { emit_to(kNoRegister, op, inputs, extra); }
  // Puts the result in a new register.
  Reg compute(Op op, Inputs inputs, Extra extra = {});
  void move(Reg dst, Reg source);
  void jump(Label target) { emit_to(kNoRegister, Op::Jump, {}, {}, target); }
  void branch(Op test, Inputs inputs, bool when, Label target, Extra extra = {});

  // Returns the header's label.
  Label begin_loop();
  void end_loop(Label header);

  std::unique_ptr<Function> finish();
  Function& function() { return *function_; }

 private:
  struct LabelState {
    uint32_t position = kNoPad;
    bool is_used = false;
  };

  std::unique_ptr<Function> function_;
  std::vector<LabelState> labels_;
  std::vector<Reg> temporaries_;
  size_t temporaries_in_use_ = 0;
  std::unordered_map<uint64_t, Reg> constants_;
  uint32_t offset_ = 0;
  uint32_t located_offset_ = 0;
  LocationId location_ = 0;
  Label pad_;
  bool is_unreachable_ = false;
};

}  // namespace katachi::ir
