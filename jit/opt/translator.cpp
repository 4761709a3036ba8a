// The translator's walk over a function: entry, joins, loops, and calls of general functions.
#include "jit/opt/translator.h"

#include <algorithm>

#include "jit/deoptimiser.h"
#include "jit/engine.h"
#include "jit/interp/interpreter.h"
#include "jit/opt/optimiser.h"
#include "runtime/heap/stack.h"

namespace katachi::jit::opt {
namespace {

using ir::Op;
using ir::Profile;

constexpr uint8_t kInvalidationsToBeCautious = 8;
// The first failure of a guard usually shows the profile a new case; a second shows that no case fits.
constexpr uint8_t kExitsToGiveUp = 2;
constexpr uint8_t kEntryFailuresToGiveUp = 3;

bool assigns(const ir::Function& function, const ir::Loop& loop, size_t reg) {
  return std::any_of(function.code.begin() + loop.header, function.code.begin() + loop.end,
                     [&](const ir::Instruction& instruction) { return instruction.dst == static_cast<ir::Reg>(reg); });
}

// Most general functions give a value; these may give a place or a marker.
Types result_types(const ir::Instruction& instruction) {
  switch (instruction.op) {
    case Op::Upgrade: return kContainer;
    case Op::NewAggregate:
    case Op::MakeList:
    case Op::MakeArray:
    case Op::MakeHash:
    case Op::MakePair:
    case Op::Interpolate: return kBare;
    case Op::Subscript: return want_of(instruction.mode) == Want::Value ? kAnyValue : kAnything;
    case Op::CheckType:
    case Op::BindParameter:
    case Op::FindDynamic:
    case Op::NextItem:
    case Op::Borrow:
    case Op::AliasAttribute:
    case Op::AliasAccessor:
    case Op::InvocantOf:
    case Op::Unpack:
    case Op::FailBind:
    case Op::FindNext:
    case Op::SucceedMatch:
    case Op::AdoptMatch:
    case Op::MatchValue:
    case Op::UnwindsFor: return kAnything;
    default: return ir::takes_call_mode(instruction.op) ? kAnything : kAnyValue;
  }
}

}  // namespace

std::shared_ptr<Graph> optimise(CompiledCode& code, const Value* registers) {
  for (Assumptions assumptions;;) {
    auto graph = std::make_shared<Graph>();
    code.exits.clear();
    if (!Translator(code, *graph, assumptions).run(registers)) continue;
    simplify(*graph);
    remove_allocations(*graph);
    simplify(*graph);
    return graph;
  }
}

bool Translator::run(const Value* loop_registers) {
  Unit& unit = *code_.unit;
  const ir::Function& function = unit.function;
  Activation root{.unit = unit, .registers = Nodes(unit.register_count)};
  frame_ = &root;
  is_cautious_ = unit.entry_point(code_.loop).invalidations >= kInvalidationsToBeCautious;
  graph_.name = function.info->name->text.empty() ? "<anon>" : function.info->name->text;
  if (code_.loop == kFunctionEntry) {
    enter_function();
    walk(0, function.code.size());
    a_.bind(unwinds_);
    a_.mark_cold();
    leave_function(a_.constant(Value::unwinding()));
  } else {
    graph_.name += " (loop)";
    enter_loop(loop_registers);
    walk(function.loops[code_.loop].header, function.loops[code_.loop].end);
  }
  emit_exits();
  code_.links_frame = calls_raku_;
  for (Block* block : calls_raku_ ? std::vector<Block*>{} : graph_.blocks) {
    std::erase_if(block->nodes,
                  [](const Node* node) { return node->op == Opcode::LinkFrame || node->op == Opcode::UnlinkFrame; });
  }
  return assumptions_held_;
}

void Translator::enter_function() {
  Unit& unit = frame_->unit;
  graph_.parameter_count = 4;
  const auto parameter = [&](int index) { return a_.emit(Opcode::Parameter, Rep::Int64, {}, index); };
  Node* closure = parameter(0);
  Node* arguments = parameter(1);
  Node* shape = parameter(2);
  Node* flags = parameter(3);
  Join failed;
  failure_ = &failed;
  Node* stack_end = a_.load(a_.address(&stack_limit), 0, Memory::Global);
  require(a_.compare(Condition::Below, stack_end, a_.emit(Opcode::StackPointer, Rep::Int64, {})));

  Nodes bound;
  if (!unit.has_seen_many_shapes && unit.entry_failures < kEntryFailuresToGiveUp &&
      binds_directly(unit, unit.seen_shape)) {
    require(a_.compare(Condition::Equal, shape, a_.address(unit.seen_shape)));
    Nodes passed;
    for (size_t i = 0; i < unit.seen_shape->size(); ++i)
      passed.push_back(a_.load(arguments, i * 8, Memory::Global, Rep::Tagged));
    bound = bind_arguments(unit, unit.seen_shape, passed,
                           a_.negate(a_.equal(a_.binary(Opcode::And, flags, kTypesProved), 0)));
  } else {
    const size_t count = unit.function.entry_register_count();
    Node* words = a_.emit(Opcode::StackWords, Rep::Int64, {}, static_cast<int64_t>(count + 1));
    Node* outcome = a_.call(a_.address(reinterpret_cast<void*>(bind_call)), {closure, arguments, shape, flags, words});
    Join unbound;
    a_.unless(a_.compare(Condition::Equal, outcome, a_.constant(Value::hole())), unbound);
    aside(unbound, [&] { a_.end_with(Ending::Return, {outcome}); });
    for (size_t i = 0; i < count; ++i) bound.push_back(a_.load(words, i * 8, Memory::Global, Rep::Tagged));
  }
  aside(failed, [&] {
    Node* interpreter = a_.address(reinterpret_cast<void*>(interpret_after_failed_entry));
    a_.end_with(Ending::Return, {a_.call(interpreter, {closure, arguments, shape, flags, a_.address(&code_)})});
  });
  set(ir::kCodeRegister, a_.as_value(a_.binary(Opcode::Add, closure, Value::kObjectTag), kBare));
  set(ir::kFlagsRegister, a_.retag(flags));
  std::ranges::copy(bound, frame_->registers.begin() + ir::kFirstParameter);
  machine_frame_ = a_.emit(Opcode::LinkFrame, Rep::Int64, {});
}

// Bets that a register holds the same kind of number whenever the loop is entered.
void Translator::enter_loop(const Value* registers) {
  const ir::Function& function = frame_->unit.function;
  const uint32_t header = frame_->pc = function.loops[code_.loop].header;
  graph_.parameter_count = 2;
  Node* base = a_.emit(Opcode::Parameter, Rep::Int64, {}, 0);
  machine_frame_ = a_.emit(Opcode::Parameter, Rep::Int64, {}, 1);
  const ir::RegisterSet& live = frame_->unit.live_at(header);
  for (size_t reg = live.find_first(); reg != ir::RegisterSet::npos; reg = live.find_next(reg)) {
    const bool is_int64 = function.registers[reg].representation == ir::Representation::Int64;
    frame_->registers[reg] = a_.load(base, reg * 8, Memory::Global, is_int64 ? Rep::Int64 : Rep::Tagged);
  }
  on_entry_ = frame_->registers;
  if (function.code[header].profile.exits >= kExitsToGiveUp) return;
  Join failed;
  failure_ = &failed;
  for (size_t reg = live.find_first(); reg != ir::RegisterSet::npos; reg = live.find_next(reg)) {
    Node* value = frame_->registers[reg];
    const Types types = value->rep == Rep::Tagged ? types_of_value(registers[reg]) : kMarker;
    if (types != kMarker) require_type(value, (types & kObject) != 0 ? kObject : types);
  }
  aside(failed, [&] { exit_to(header, ExitReason::Guard); });
}

void Translator::walk(uint32_t begin, uint32_t end) {
  Activation& frame = *frame_;
  frame.end = end;
  for (uint32_t pc = begin; pc < end; ++pc) {
    if (const auto edges = frame.forward_edges.find(pc); edges != frame.forward_edges.end()) {
      if (a_.is_reachable()) a_.go_to(edges->second, live_values(pc));
      const Nodes values = a_.bind(edges->second);
      const ir::RegisterSet& live = frame.unit.live_at(pc);
      size_t reg = live.find_first();
      for (Node* value : values) frame.registers[std::exchange(reg, live.find_next(reg))] = value;
    }
    if (!a_.is_reachable()) continue;
    frame.pc = pc;
    ++translated_;
    if (options.stress_deopt) exit_at_random();
    translate(frame.unit.function.code[pc]);
  }
}

Translator::Nodes Translator::live_values(uint32_t pc) {
  Nodes values;
  const ir::RegisterSet& live = frame_->unit.live_at(pc);
  for (size_t reg = live.find_first(); reg != ir::RegisterSet::npos; reg = live.find_next(reg))
    values.push_back(frame_->registers[reg]);
  return values;
}

void Translator::jump_to(uint32_t pc) {
  if (!a_.is_reachable()) return;
  if (pc > frame_->pc && pc < frame_->end) return a_.go_to(frame_->forward_edges[pc], live_values(pc));
  if (frame_->loops.contains(pc)) return close_loop(pc);
  exit_to(pc, ExitReason::LeavesLoop);
}

void Translator::begin_loop(const Instruction& header) {
  const ir::Function& function = frame_->unit.function;
  const uint32_t pc = frame_->pc;
  rely_on_dispatch(pc);
  std::vector<Kind>& kinds = assumptions_[{frame_->path_hash, pc}];
  kinds.resize(frame_->registers.size());
  OpenLoop& loop = frame_->loops[pc] = {a_.new_block()};
  const ir::RegisterSet& live = frame_->unit.live_at(pc);
  for (size_t reg = live.find_first(); reg != ir::RegisterSet::npos; reg = live.find_next(reg)) {
    Node*& value = frame_->registers[reg];
    if (value == nullptr || !assigns(function, function.loops[header.number()], reg)) continue;
    kinds[reg] = kinds[reg].merged_with(a_.kind_of(value));
    Node* phi = a_.new_phi(loop.header, kinds[reg]);
    Assembler::add_phi_input(phi, a_.convert(value, phi->rep));
    loop.phis.emplace_back(reg, value = phi);
  }
  if (!a_.is_reachable()) return;
  a_.link_to(loop.header);
  a_.start(loop.header);
  a_.new_era();
  a_.path().newest = nullptr;
}

void Translator::close_loop(uint32_t header) {
  rely_on_dispatch(header);
  if (!a_.is_reachable()) return;
  const OpenLoop& loop = frame_->loops.at(header);
  std::vector<Kind>& kinds = assumptions_[{frame_->path_hash, header}];
  for (const auto& [reg, phi] : loop.phis) {
    const Kind widened = kinds[reg].merged_with(a_.kind_of(get(reg)));
    assumptions_held_ &= std::exchange(kinds[reg], widened) == widened;
    if (assumptions_held_) Assembler::add_phi_input(phi, a_.convert(get(reg), phi->rep));
  }
  a_.link_to(loop.header);
}

void Translator::branch(const Instruction& instruction, Node* taken) {
  Join not_taken;
  a_.unless(taken, not_taken);
  follow(instruction, true);
  a_.bind(not_taken);
  follow(instruction, false);
}

// A path that never ran is an exit and not code.
void Translator::follow(const Instruction& instruction, bool is_taken) {
  if (!a_.is_reachable()) return;
  const uint8_t path = is_taken ? Profile::kBranched : Profile::kFellThrough;
  const uint32_t destination = is_taken ? instruction.target : frame_->pc + 1;
  if ((instruction.profile.paths & path) == 0 && !is_cautious_ && !frame_->unit.function.compiles_every_path &&
      destination < frame_->end) {
    exit_to(destination, ExitReason::NeverRan, nullptr, const_cast<Profile*>(&instruction.profile), path);
  } else if (is_taken) {
    jump_to(destination);
  }
}

void Translator::leave_function(Node* result) {
  if (frame_->caller != nullptr) return a_.go_to(frame_->returns, {result});
  if (code_.loop != kFunctionEntry) return exit_to(frame_->pc, ExitReason::LeavesLoop);
  result = a_.tagged(result);
  a_.emit(Opcode::UnlinkFrame, Rep::None, {machine_frame_});
  a_.end_with(Ending::Return, {result});
}

Node* Translator::get(ir::Reg reg) {
  Node* value = reg < 0 ? a_.constant(frame_->unit.function.constant(reg)) : frame_->registers[reg];
  return value ? value : a_.constant(nil());
}

Translator::Nodes Translator::inputs(const Instruction& instruction) {
  Nodes values;
  for (const ir::Reg reg : frame_->unit.function.inputs(instruction)) values.push_back(get(reg));
  return values;
}

Node* Translator::require_type(Node* value, Types types) {
  if (value->rep != Rep::Tagged && (a_.types_of(value) & types) != 0 && types != kAnyValue) value = a_.tagged(value);
  require(a_.is_any_of(value, types));
  a_.learn(value, types == kBare ? kBare | kMayBeNil : types);
  return value;
}

void Translator::require_shape(Node* value, const Shape* shape) {
  const bool is_number = shape == core_shape(CoreType::Int) || shape == core_shape(CoreType::Num);
  if (!is_number && a_.known_shape(value) == nullptr) require_type(value, kObject);
  require(a_.compare(Condition::Equal, a_.shape_id_of(value), a_.address(shape)));
  a_.learn(value, kAnyValue, shape);
}

void Translator::require_flag(Node* value, CellFlag flag) {
  if (a_.known_shape(value) == nullptr) require_type(value, kObject);
  require(a_.object_has_flag(value, flag));
}

bool Translator::gives_up(const Instruction& instruction) const {
  return is_cautious_ || (instruction.profile.paths & Profile::kWentSlow) != 0 ||
         instruction.profile.exits >= kExitsToGiveUp;
}

Node* Translator::finish(Cases& cases, const Instruction& instruction, bool expects_others) {
  if (a_.is_reachable() && (expects_others || !cases.has_attempt || gives_up(instruction))) {
    Node* result = general(instruction);
    a_.go_to(cases.done, {ir::info_of(instruction.op).result == ir::Result::None &&
                                  ir::info_of(instruction.op).flow == ir::Flow::Next
                              ? nullptr
                              : result});
  }
  exit_to(frame_->pc, ExitReason::Guard);
  return a_.bind_one(cases.done);
}

Node* Translator::general(const Instruction& instruction) {
  const ir::OpInfo& info = ir::info_of(instruction.op);
  const bool is_test = info.flow == ir::Flow::Branch && info.result == ir::Result::None;
  Node* mode = ir::takes_call_mode(instruction.op) ? call_mode(instruction) : a_.word(is_test ? 0 : instruction.mode);
  if (may_decline(instruction)) mode = a_.binary(Opcode::Or, mode, kMayDecline);
  Node* result = call_op(info.function, inputs(instruction), mode, instruction.data, info.effect == ir::Effect::Calls);
  a_.learn(result, result_types(instruction));
  if (is_test) return a_.compare(Condition::Equal, result, a_.constant(make_bool(true)));
  if (info.result != ir::Result::Int64) return result;
  Node* unboxed = a_.call_leaf(reinterpret_cast<void*>(to_int64), {result}, kAnything);
  unboxed->rep = Rep::Int64;
  return unboxed;
}

Node* Translator::line_up(const Nodes& values) {
  Nodes words;
  for (Node* value : values) words.push_back(a_.tagged(value));
  return a_.emit(Opcode::Arguments, Rep::Int64, words);
}

Node* Translator::call_op(OpFunction function, const Nodes& values, Node* mode, void* data, bool can_run_raku) {
  Node* invoker = a_.address(reinterpret_cast<void*>(invoke_op));
  const std::initializer_list<Node*> arguments{a_.address(reinterpret_cast<void*>(function)), line_up(values),
                                               a_.word(std::ssize(values)), mode, a_.address(data)};
  if (can_run_raku) return call_raku(invoker, arguments);
  const Assembler::Path before = a_.path();
  Node* result = a_.call(invoker, arguments);
  a_.path().era = before.era;
  a_.path().knows_dispatch = before.knows_dispatch;
  return result;
}

LocationId Translator::location() {
  const LocationId own = frame_->unit.function.code[frame_->pc].location;
  if (frame_->inlined_at == 0) return own;
  Location inlined = location_of(own);
  inlined.inlined_into = frame_->inlined_at;
  return add_location(inlined);
}

Node* Translator::call_raku(Node* function, std::initializer_list<Node*> arguments) {
  calls_raku_ |= a_.is_reachable();
  a_.emit(Opcode::SetLocation, Rep::None, {machine_frame_}, location());
  Node* result = a_.call(function, arguments);
  Join unwinds;
  a_.unless(a_.compare(Condition::NotEqual, result, a_.constant(Value::unwinding())), unwinds);
  aside(unwinds, [&] { unwind(); });
  return result;
}

}  // namespace katachi::jit::opt
