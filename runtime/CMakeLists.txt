find_package(fmt REQUIRED)
find_package(Boost REQUIRED)

# Static archives: loading these as shared libraries would double the start-up time.
foreach(library gmp icuuc icudata xxhash boost_context)
  find_library(KATACHI_LIB_${library} lib${library}.a REQUIRED)
  list(APPEND archives ${KATACHI_LIB_${library}})
endforeach()

katachi_layer(katachi_runtime)
target_link_libraries(katachi_runtime PUBLIC Boost::headers ${archives} ${CMAKE_DL_LIBS})

# The stub promises machine code that it leaves the vector registers alone.
set_source_files_properties(dispatch/stub_probe.cpp PROPERTIES COMPILE_OPTIONS "-mgeneral-regs-only;-O2")

