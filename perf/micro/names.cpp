// Strings and lexpads.
#include <benchmark/benchmark.h>

#include <algorithm>

#include "runtime/control/lexpad.h"
#include "runtime/core/list/list.h"
#include "runtime/core/str/str.h"
#include "runtime/dispatch/call.h"
#include "tests/support/embedded.h"

namespace katachi {
namespace {

using benchmark::DoNotOptimize;
using benchmark::State;

void string_constant(State& state) {
  const ir::Function& function = testing::lowered("sub { 'a constant string' }");
  while (state.KeepRunning()) DoNotOptimize(function.constant(-1));
}
BENCHMARK(string_constant);

void string_rebuilt(State& state) {
  while (state.KeepRunning()) DoNotOptimize(make_str("a constant string"));
}
BENCHMARK(string_rebuilt);

std::span<const Value> words() {
  return testing::run("<amber birch cobalt dune ember fjord granite harbour>").as<List>()->reified();
}

void join_unboxing(State& state) {
  const std::span<const Value> parts = words();
  while (state.KeepRunning()) DoNotOptimize(concatenate(parts));
}
BENCHMARK(join_unboxing);

void join_coercing(State& state) {
  const std::span<const Value> parts = words();
  while (state.KeepRunning()) {
    ValueList coerced;
    for (const Value part : parts) coerced.push_back(call_method("Str"_sym, {part}));
    DoNotOptimize(concatenate(coerced));
  }
}
BENCHMARK(join_coercing);

LexPad* pad_of_40() {
  std::string source;
  for (int i = 0; i < 40; ++i) source += "my $v" + std::to_string(i) + " = 1; ";
  return testing::run(source + "MY::").as<LexPad>();
}

void lexpad_cached_hash(State& state) {
  LexPad* pad = pad_of_40();
  while (state.KeepRunning()) DoNotOptimize(pad->find("$v39"_sym));
}
BENCHMARK(lexpad_cached_hash);

// The hash is fetched from a table of scopes for every lookup.
void lexpad_hash_fetched_each_time(State& state) {
  LexPad* pad = pad_of_40();
  pad->find("$v39"_sym);
  const std::unordered_map<const ast::Scope*, const PadLayout::SlotHash*> by_scope{
      {pad->layout->scope, pad->slot_hash}};
  while (state.KeepRunning()) {
    DoNotOptimize(pad);
    pad->slot_hash = by_scope.at(pad->layout->scope);
    DoNotOptimize(pad->find("$v39"_sym));
  }
}
BENCHMARK(lexpad_hash_fetched_each_time);

void lexpad_search(State& state) {
  LexPad* pad = pad_of_40();
  const std::vector<Symbol*>& names = pad->layout->names;
  while (state.KeepRunning()) DoNotOptimize(pad->slots->get(std::ranges::find(names, "$v39"_sym) - names.begin()));
}
BENCHMARK(lexpad_search);

}  // namespace
}  // namespace katachi
