cmake_minimum_required(VERSION 3.25)

find_program(KATACHI_CCACHE ccache)
if(KATACHI_CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${KATACHI_CCACHE})
endif()

project(Katachi VERSION 0.1.0 LANGUAGES C CXX)

option(KATACHI_WERROR "Treat compiler warnings as errors" OFF)
option(KATACHI_TESTS "Build the tests and micro-benchmarks" ON)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -g1 -DNDEBUG")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR})

# A fixed load address lets an object's header hold its shape's address in 32 bits, and saves relocation at start-up.
add_compile_options(-fno-pie -fno-strict-aliasing -ffp-contract=off -ffunction-sections -fdata-sections -Wall -Wextra
                    -Wno-missing-field-initializers -Wno-invalid-offsetof $<$<BOOL:${KATACHI_WERROR}>:-Werror>)
add_link_options(-no-pie -fuse-ld=lld -Wl,--gc-sections,--as-needed -static-libstdc++ -static-libgcc)
include_directories(${PROJECT_SOURCE_DIR})

# Object libraries, because tables of built-ins register themselves and nothing else refers to them.
function(katachi_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(${name} OBJECT ${sources})
endfunction()

set(KATACHI_LAYERS katachi_runtime katachi_ir katachi_frontend katachi_jit)

foreach(folder runtime ir frontend jit tools)
  add_subdirectory(${folder})
endforeach()

if(KATACHI_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(perf)
endif()
