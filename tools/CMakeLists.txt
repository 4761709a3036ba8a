file(GLOB sources CONFIGURE_DEPENDS jit-run/*.cpp)
add_executable(jit-run ${sources})
target_compile_definitions(jit-run PRIVATE KATACHI_VERSION="${PROJECT_VERSION}")
target_link_libraries(jit-run PRIVATE ${KATACHI_LAYERS})
