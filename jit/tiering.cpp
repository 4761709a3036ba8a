#include "jit/tiering.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "jit/compile_thread.h"
#include "jit/deoptimiser.h"
#include "jit/engine.h"
#include "jit/interp/interpreter.h"
#include "jit/llvm/backend.h"
#include "jit/opt/graph.h"
#include "jit/opt/optimiser.h"
#include "runtime/support/stats.h"

namespace katachi::jit {

uint64_t dispatch_epoch = 0;

namespace {

// A compilation takes as long as some 100,000 interpreted calls, though on another core. Lower thresholds make short
// scripts pay for starting LLVM and end before they gain from it.
constexpr int32_t kHotCalls = 30000;
constexpr int32_t kHotIterations = 50000;
// Late enough that there is a profile, and that a test does not compile all its code that runs a few times.
constexpr int32_t kEagerRuns = 12;
constexpr int32_t kPollInterval = 64;
constexpr int kMaxBackoff = 12;
// A loop in a function that has been called this often is compiled with the function, and not on its own.
constexpr uint32_t kCallsToPreferFunction = 8;
// Liveness takes instructions times registers bits.
constexpr size_t kMaxAnalysisBits = size_t{1} << 28;

std::vector<CompiledCode*> in_progress;
std::vector<CompiledCode*> installed;

void install(CompiledCode& code) {
  const size_t size = std::exchange(code.graph, nullptr)->all_nodes.size();
  stats.compile_time_us += code.microseconds;
  if (!code.listing.empty()) options.report(std::exchange(code.listing, ""));
  if (code.status == CompiledCode::Status::Invalid) return;
  EntryPoint& entry = code.unit->entry_point(code.loop);
  if (code.address == nullptr) {
    trace("failed to compile", code, code.error);
    code.status = CompiledCode::Status::Invalid;
    entry.countdown = INT32_MAX;
    return;
  }
  trace("compiled", code, fmt::format("{} operations, {:.1f} ms", size, static_cast<double>(code.microseconds) / 1000));
  ++stats.compilations;
  register_exits(code);
  code.status = CompiledCode::Status::Installed;
  installed.push_back(&code);
  if (code.loop == kFunctionEntry) code.unit->function.info->entry = reinterpret_cast<Entry>(code.address);
}

void install_finished() {
  std::erase_if(in_progress, [](CompiledCode* code) {
    if (!code->is_finished.load(std::memory_order_acquire)) return false;
    install(*code);
    return true;
  });
}

void request(Unit& unit, uint32_t loop, const Value* registers) {
  EntryPoint& entry = unit.entry_point(loop);
  if (unit.function.code.size() * unit.register_count > kMaxAnalysisBits) {
    entry.countdown = INT32_MAX;
    return;
  }
  CompiledCode* code = entry.code = new CompiledCode{.unit = &unit, .loop = loop};
  code->graph = opt::optimise(*code, registers);
  if (options.lists(Listing::Optimised)) options.report(opt::print(*code->graph));
  in_progress.push_back(code);
  if (options.tier == Tier::Eager) {
    compile_to_machine_code(*code);
  } else {
    compile_in_background(*code);
  }
}

// Returns whether the entry point has code to run.
bool advance(Unit& unit, uint32_t loop, const Value* registers) {
  EntryPoint& entry = unit.entry_point(loop);
  entry.countdown = options.tier == Tier::Interpreter ? INT32_MAX : kPollInterval;
  if (options.tier == Tier::Interpreter) return false;
  if (entry.code == nullptr) request(unit, loop, registers);
  install_finished();
  return entry.code != nullptr && entry.code->status == CompiledCode::Status::Installed;
}

// Gives the function's own code a turn first. A loop that still runs long in the interpreter then gets its own.
bool defers_to_function(Unit& unit, EntryPoint& loop) {
  if (options.tier != Tier::Jit || loop.code != nullptr || unit.calls < kCallsToPreferFunction) return false;
  const CompiledCode* before = unit.start.code;
  if (before != nullptr && before->status != CompiledCode::Status::Compiling) return false;
  loop.countdown = advance(unit, kFunctionEntry, nullptr) ? kHotIterations * 16 : kHotIterations / 4;
  return true;
}

}  // namespace

int32_t initial_countdown(uint32_t loop) {
  return options.tier == Tier::Eager ? kEagerRuns : loop == kFunctionEntry ? kHotCalls : kHotIterations;
}

void on_hot_function(Unit& unit) { advance(unit, kFunctionEntry, nullptr); }

uint32_t on_hot_loop(InterpreterFrame& frame, uint32_t loop) {
  Unit& unit = *frame.unit;
  EntryPoint& entry = unit.loops[loop];
  const bool is_ready = entry.code != nullptr && entry.code->status == CompiledCode::Status::Installed;
  if (!is_ready && (defers_to_function(unit, entry) || !advance(unit, loop, frame.registers))) {
    return unit.function.loops[loop].header + 1;
  }
  CompiledCode& code = *entry.code;
  entry.countdown = 0;
  ++stats.osr_entries;
  if (!std::exchange(code.was_entered, true)) trace("entered", code, "by on-stack replacement");
  return reinterpret_cast<uint64_t (*)(Value*, Frame*)>(code.address)(frame.registers, &frame);
}

void invalidate(CompiledCode& code) {
  if (code.status.exchange(CompiledCode::Status::Invalid) == CompiledCode::Status::Invalid) return;
  EntryPoint& entry = code.unit->entry_point(code.loop);
  entry.code = nullptr;
  entry.invalidations = std::min(entry.invalidations + 1, kMaxBackoff);
  entry.countdown = initial_countdown(code.loop) << (entry.invalidations - 1);
  if (code.loop == kFunctionEntry) code.unit->function.info->entry = interpret;
}

void invalidate_all_code() {
  ++dispatch_epoch;
  for (CompiledCode* code : in_progress) invalidate(*code);
  for (CompiledCode* code : std::exchange(installed, {})) {
    if (code->status == CompiledCode::Status::Installed) trace("invalidated", *code, "dispatch changed");
    invalidate(*code);
  }
}

void trace(std::string_view event, const CompiledCode& code, std::string_view details) {
  if (!options.lists(Listing::Trace)) return;
  const ir::Function& function = code.unit->function;
  const bool is_loop = code.loop != kFunctionEntry;
  const LocationId location = function.code[is_loop ? function.loops[code.loop].header : 0].location;
  const std::string& name = function.info->name->text;
  options.report(fmt::format("[jit] {} {}{} at {}: {}\n", event, is_loop ? "a loop in " : "",
                             name.empty() ? "<anon>" : name, position_text(location), details));
}

}  // namespace katachi::jit
