find_package(LLVM 19.1 REQUIRED CONFIG HINTS /usr/lib/llvm-19)
find_package(Threads REQUIRED)

# Static components: libLLVM.so alone would take several times as long to load as a short script does to run.
llvm_map_components_to_libnames(llvm_libraries orcjit x86codegen instcombine scalaropts)

katachi_layer(katachi_jit)
target_include_directories(katachi_jit SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
target_link_libraries(katachi_jit PUBLIC ${llvm_libraries} Threads::Threads)
target_link_options(katachi_jit INTERFACE -T${CMAKE_CURRENT_SOURCE_DIR}/llvm/deferred_initialisers.ld
                    -Wl,-z,keep-text-section-prefix)
