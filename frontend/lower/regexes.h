// Lowers a regex's pattern to IR. runtime/regex/match.h says how regexes call each other.
//
// The position, the captures and the choices are registers. A part that fails jumps to a label. Where nothing can
// backtrack into it, that is plain code which restores the position from a register. Otherwise it pops a choice: a
// record of the registers, with the number of the place to go on from. The whole pattern is then the body of one loop,
// whose header leads to each such place.
#pragma once

#include "frontend/lower/lowering.h"
#include "runtime/regex/scanner.h"

namespace katachi::frontend {

class RegexLowering {
 public:
  RegexLowering(Lowering& outer, Node& node);

  // The whole body of the function.
  void run();

 private:
  using Pattern = regex::Pattern;

  // The start of a loop: its own header, or a place that the shared one leads to.
  struct Loop {
    Label header;
    int64_t place = 0;
  };

  struct Saved {
    Reg position;
    std::optional<Reg> captures;
  };

  void begin(Label resumes);
  void finish(Label fails, Label resumes);
  std::vector<ast::Variable*> own_variables() const;

  Reg number(int64_t n) { return outer_.constant(Value::small_int(n)); }
  Reg address(const void* immortal) { return outer_.constant(Value::from_bits(reinterpret_cast<uintptr_t>(immortal))); }
  void load(Reg into, Reg record, size_t offset) {
    code_.emit_to(into, Op::LoadWord, {record}, Extra::number(offset / 8));
  }
  void store_in_cursor(size_t offset, Reg value) {
    code_.emit(Op::StoreWord, {cursor_, value}, Extra::number(offset / 8));
  }
  void scan(const regex::Scanner* scanner, Label otherwise, Reg floor = 0);
  void jump_if_same(Reg a, Reg b, Label target, bool when = true) { code_.branch(Op::TestSame, {a, b}, when, target); }

  // A register that choices save, until the part being lowered ends.
  Reg keep(Reg initial);
  Saved save(const Pattern& part);
  void restore(const Saved& saved);
  int64_t push_choice(int64_t place = 0);
  void place_entry(int64_t place);
  void place_choice(int64_t place);
  Loop begin_loop(bool has_choices);
  void end_loop(const Loop& loop);

  void lower(const Pattern& pattern, Label fails);
  void lower_form(const Pattern& pattern, Label fails);
  void atomic(const std::function<void(Label fails)>& body, Label fails);
  void ordered(const std::vector<Pattern*>& alternatives, const Pattern& whole, Label fails);
  void exclusive(const Pattern& pattern, Label fails);
  void longest(const Pattern& pattern, Label fails);
  void conjunction(const Pattern& pattern, Label fails);
  void class_run(const Pattern& pattern, Label fails);
  void repeat(const Pattern& pattern, Label fails);
  void optional(Pattern* body, const Pattern& like, Label fails);
  void look(const Pattern& pattern, Label fails);
  void look_behind(const Pattern& body, Label fails);
  void capture(const Pattern& pattern, Label fails);
  void add_capture(const regex::CaptureSite* site, Reg earlier, Reg from, Reg contents,
                   const regex::CaptureLayout* layout);
  void subrule(const Pattern& pattern, Label fails);
  Node& prepare_code(const Pattern& pattern);
  void run_code(const Pattern& pattern, Label fails);

  Lowering& outer_;
  ir::Builder& code_;
  Node& node_;
  const regex::Program& program_;
  Reg cursor_;
  Reg subject_ = code_.new_register();
  Reg start_ = code_.new_register();
  Reg position_ = code_.new_register();
  Reg captures_ = code_.new_register();
  Reg choices_ = code_.new_register();
  Reg place_ = code_.new_register();
  std::vector<Reg> kept_;
  size_t kept_count_ = 0;
  Label header_;
  Label pops_ = code_.new_label();
  Label next_entry_ = code_.new_label();  // where the header goes if the places so far are not the one
  int64_t place_count_ = 0;
  // Of the innermost ( ).
  Reg scope_start_ = start_;
  const regex::CaptureLayout* layout_;
};

}  // namespace katachi::frontend
