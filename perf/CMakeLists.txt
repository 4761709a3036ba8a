find_package(benchmark REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS micro/*.cpp)
add_executable(micro-benchmarks ${sources})
target_link_libraries(micro-benchmarks PRIVATE ${KATACHI_LAYERS} katachi_embedded benchmark::benchmark)

# Only that each one runs: no test depends on a time.
add_test(NAME micro-benchmarks COMMAND micro-benchmarks --benchmark_min_time=0.001)
