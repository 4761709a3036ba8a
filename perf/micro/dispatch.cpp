// The multi-dispatch cache, the binder and the megamorphic stub.
#include <benchmark/benchmark.h>

#include "runtime/core/list/list.h"
#include "runtime/core/str/str.h"
#include "runtime/dispatch/binder.h"
#include "runtime/dispatch/multi.h"
#include "runtime/dispatch/sites.h"
#include "runtime/dispatch/stub_cache.h"
#include "runtime/object/methods.h"
#include "tests/support/embedded.h"

namespace katachi {
namespace {

using benchmark::DoNotOptimize;
using benchmark::State;

Code* six_candidates() {
  return testing::run(R"(
    multi f(Int:D, Int:D) {}; multi f(Num:D, Int:D) {}; multi f(Str:D, Int:D) {}
    multi f(Int:D, Num:D) {}; multi f(Str:D, Str:D) {}; multi f(Cool:D, Cool:D) {}; &f)")
      .as<Code>();
}

void multi_by_cache(State& state) {
  Dispatcher& dispatcher = *six_candidates()->info->dispatcher;
  const Value arguments[] = {Value::small_int(1), make_str("text")};
  while (state.KeepRunning()) DoNotOptimize(&find_case(dispatcher, {arguments, call_shape(2)}));
}
BENCHMARK(multi_by_cache);

void multi_by_trying_each_candidate(State& state) {
  const Dispatcher& dispatcher = *six_candidates()->info->dispatcher;
  const Value arguments[] = {Value::small_int(1), make_str("text")};
  std::array<Value, 2> bound{};
  while (state.KeepRunning()) {
    for (const CodeInfo* candidate : dispatcher.candidates) {
      if (bind_arguments(*candidate->signature, {arguments, call_shape(2)}, 0, bound.data())) break;
    }
  }
}
BENCHMARK(multi_by_trying_each_candidate);

// The arguments' types alternate, as they do for a candidate that is wider than they are.
void bind(State& state, CallFlags flags) {
  const Signature& signature = *testing::run("sub (Cool:D $a, Cool:D $b) {}").as<Code>()->info->signature;
  Value values[] = {Value::small_int(1), make_str("text")};
  std::array<Value, 2> bound{};
  while (state.KeepRunning()) {
    std::swap(values[0], values[1]);
    const Arguments arguments{values, call_shape(2)};
    DoNotOptimize(bind_quickly(signature, arguments, flags, bound.data()) ||
                  bind_arguments(signature, arguments, flags, bound.data()));
  }
}
BENCHMARK_CAPTURE(bind, types_proved, kTypesProved);
BENCHMARK_CAPTURE(bind, types_checked_again, 0);

constexpr size_t kMostShapes = 10'000;

// Each has a shape of its own, and answers to `value`.
std::span<const Value> receivers(SiteKind kind, size_t count) {
  static const Value records = testing::run(R"([(^10_000).map({ %("other$_" => 0, value => $_) })])");
  static const Value objects = testing::run(R"(my class Base { method value {} }
    [(^10_000).map({ my $c := Metamodel::ClassHOW.new_type(:name<C>); $c.^add_parent(Base); $c.^compose; $c.CREATE })])");
  return (kind == SiteKind::Method ? objects : records).as<List>()->reified().first(count);
}

// One site meets range(0) shapes in turn. After each of its lookups, one of range(1) other sites, which share 100
// shapes, makes one too. The time is for one lookup.
void site(State& state, SiteKind kind, size_t pinned_entries) {
  stub_cache::pin_size(pinned_entries);
  const std::span<const Value> own = receivers(kind, state.range(0));
  const std::span<const Value> shared = receivers(kind, 100);
  InlineCache& measured = *new InlineCache(kind, "value"_sym, "value"_sym, 0);
  std::vector<std::pair<InlineCache*, Value>> lookups;
  std::vector<InlineCache*> rivals;
  for (int64_t i = 0; i < state.range(1); ++i) {
    Symbol* name = intern("rival" + std::to_string(i));
    rivals.push_back(new InlineCache(kind, name, name, 0));
  }
  for (size_t i = 0; i < kMostShapes; ++i) {
    lookups.emplace_back(&measured, own[i % own.size()]);
    if (!rivals.empty()) lookups.emplace_back(rivals[i / shared.size() % rivals.size()], shared[i % shared.size()]);
  }
  while (state.KeepRunningBatch(std::ssize(lookups))) {
    for (const auto& [cache, receiver] : lookups) DoNotOptimize(cached_look_up<SiteKind::LoadKey>(*cache, receiver));
  }
  stub_cache::pin_size(0);
}

// A stub of two entries always misses, which leaves the full lookup.
void over_shapes(benchmark::internal::Benchmark* benchmark) {
  benchmark->ArgNames({"shapes", "rivals"})->ArgsProduct({{1, 2, 4, 5, 100, 1000, kMostShapes}, {0, 100}});
}
BENCHMARK_CAPTURE(site, key, SiteKind::LoadKey, 0)->Apply(over_shapes);
BENCHMARK_CAPTURE(site, key_stub_of_1024, SiteKind::LoadKey, 1024)->Apply(over_shapes);
BENCHMARK_CAPTURE(site, key_without_stub, SiteKind::LoadKey, 2)->Apply(over_shapes);
BENCHMARK_CAPTURE(site, method, SiteKind::Method, 0)->Apply(over_shapes);
BENCHMARK_CAPTURE(site, method_stub_of_1024, SiteKind::Method, 1024)->Apply(over_shapes);
BENCHMARK_CAPTURE(site, method_without_stub, SiteKind::Method, 2)->Apply(over_shapes);

}  // namespace
}  // namespace katachi
