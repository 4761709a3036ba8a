find_package(GTest REQUIRED)

add_library(katachi_embedded OBJECT support/embedded.cpp)

file(GLOB unit_sources CONFIGURE_DEPENDS unit/*.cpp)
add_executable(unit-tests ${unit_sources})
target_link_libraries(unit-tests PRIVATE ${KATACHI_LAYERS} katachi_embedded GTest::gmock)
target_compile_definitions(unit-tests PRIVATE KATACHI_JIT_RUN="$<TARGET_FILE:jit-run>")
add_dependencies(unit-tests jit-run)
include(GoogleTest)
gtest_discover_tests(unit-tests TEST_PREFIX unit/ NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST)

# Each Raku program runs on every tier and under each stress mode, and must print what the .out file beside it holds.
set(mode_interp --tier=interp)
set(mode_jit --tier=jit)
set(mode_eager --tier=eager)
set(mode_stress-gc --tier=eager --stress=gc)
set(mode_stress-deopt --tier=eager --stress=deopt)

file(GLOB_RECURSE programs CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} raku/*.raku)
foreach(program ${programs})
  string(REGEX REPLACE "\\.raku$" "" stem ${program})
  foreach(mode interp jit eager stress-gc stress-deopt)
    add_test(NAME ${stem}:${mode} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/expect-output ${stem}.out $<TARGET_FILE:jit-run> ${mode_${mode}} ${program})
    set_tests_properties(${stem}:${mode} PROPERTIES TIMEOUT 120)
  endforeach()
endforeach()
