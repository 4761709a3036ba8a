// Each mechanism of docs/mechanisms.md, beside the path that it replaces.
#include <benchmark/benchmark.h>

#include "tests/support/embedded.h"

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  katachi::testing::run_embedded([] { return benchmark::RunSpecifiedBenchmarks() > 0 ? 0 : 1; });
}
