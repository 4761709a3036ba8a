# Writes OUTPUT, a C++ file that holds the Raku files beside this script.
file(GLOB files ${CMAKE_CURRENT_LIST_DIR}/*.raku ${CMAKE_CURRENT_LIST_DIR}/modules/*.rakumod)
foreach(path ${files})
  get_filename_component(name ${path} NAME)
  file(READ ${path} text)
  string(APPEND rows "PreludeFile{\"${name}\", R\"raku(${text})raku\"},\n")
endforeach()
list(LENGTH files count)
file(WRITE ${OUTPUT} "#include <array>
#include \"runtime/prelude/prelude.h\"
std::span<const katachi::PreludeFile> katachi::prelude_files() {
  static constexpr std::array<PreludeFile, ${count}> kFiles{${rows}};
  return kFiles;
}
")
