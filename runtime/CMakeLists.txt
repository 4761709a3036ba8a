find_package(fmt REQUIRED)
find_package(Boost REQUIRED)

# Static archives: loading these as shared libraries would double the start-up time.
foreach(library gmp icui18n icuuc icudata xxhash boost_context)
  find_library(KATACHI_LIB_${library} lib${library}.a REQUIRED)
  list(APPEND archives ${KATACHI_LIB_${library}})
endforeach()

katachi_layer(katachi_runtime)
target_link_libraries(katachi_runtime PUBLIC Boost::headers ${archives} ${CMAKE_DL_LIBS})

# The stub promises machine code that it keeps every register, so it may call nothing.
set_source_files_properties(dispatch/stub_probe.cpp PROPERTIES COMPILE_OPTIONS -O2)

file(GLOB prelude_files CONFIGURE_DEPENDS prelude/*.raku prelude/modules/*.rakumod)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/prelude_files.cpp)
add_custom_command(OUTPUT ${embedded} DEPENDS ${prelude_files} prelude/embed.cmake
                   COMMAND ${CMAKE_COMMAND} -DOUTPUT=${embedded} -P ${CMAKE_CURRENT_SOURCE_DIR}/prelude/embed.cmake)
target_sources(katachi_runtime PRIVATE ${embedded})

set_source_files_properties(core/io/process.cpp PROPERTIES COMPILE_DEFINITIONS KATACHI_VERSION="${PROJECT_VERSION}")
