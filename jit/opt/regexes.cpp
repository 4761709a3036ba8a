// The translator's regex operations. A test of one grapheme in a narrow string is open-coded.
#include "jit/opt/translator.h"
#include "runtime/regex/scanner.h"

namespace katachi::jit::opt {

void Translator::scan(const Instruction& instruction) {
  using regex::Scanner;
  const auto* scanner = instruction.datum<Scanner>();
  Node* subject = a_.address_of(get(instruction.a));
  Node* position = a_.untag(a_.tagged(get(instruction.b)));
  Join fails;
  Join done;
  if (scanner->kind != Scanner::Kind::Other) {
    // The length, with the flag for a wide string as its sign.
    Node* length = a_.binary(Opcode::ShiftRight,
                             a_.binary(Opcode::ShiftLeft, a_.load(subject, kLengthOffset, Memory::Fixed), 32), 32);
    Join is_unusual;
    a_.unless(a_.compare(Condition::Less, position, length), is_unusual);
    Node* data = a_.load(subject, offsetof(Str, data), Memory::Fixed);
    Node* grapheme = a_.load(a_.binary(Opcode::Add, data, position), 0, Memory::FixedByte);
    Node* is_member =
        a_.load(a_.binary(Opcode::Add, a_.address(scanner->set->table()), grapheme), 0, Memory::FixedByte);
    a_.unless(a_.negate(a_.equal(is_member, 0)), fails);
    a_.go_to(done, {a_.binary(Opcode::Add, position, scanner->kind == Scanner::Kind::One ? 1 : 0)});
    a_.bind(is_unusual);
    a_.mark_cold();
  }
  Node* next =
      a_.call_leaf(reinterpret_cast<const void*>(scanner->function),
                   {a_.address(scanner), subject, position, a_.untag(a_.tagged(get(instruction.c)))}, kAnything);
  next->rep = Rep::Int64;
  a_.unless(a_.negate(a_.equal(next, regex::kNoMatch)), fails);
  a_.go_to(done, {next});
  a_.bind(fails);
  jump_to(instruction.target);
  if (Node* reached = a_.bind_one(done)) set(instruction.dst, a_.retag(reached));
}

Node* Translator::record(const Instruction& instruction) {
  Nodes words = inputs(instruction);
  if ((words.size() + 1) * 8 > heap::kMaxInlineBytes) return general(instruction);
  for (Node*& word : words) word = a_.tagged(word);
  return new_cell(CoreType::Internal, words);
}

}  // namespace katachi::jit::opt
