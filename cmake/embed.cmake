# Defines `function` of web/app/embedded.hpp in `target`, with each file under its name less the ending.
function(embed_files target function)
  set(arrays "")
  set(entries "")
  foreach(path IN LISTS ARGN)
    get_filename_component(name ${path} NAME_WE)
    string(APPEND arrays "static const std::uint8_t k_${name}[]{\n#embed \"${path}\"\n};\n")
    string(APPEND entries "{\"${name}\", k_${name}},")
  endforeach()
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${target}_${function}.cpp)
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
// ccache:disable, since it does not follow what is embedded
#include "web/app/embedded.hpp"
@arrays@
std::span<const svdlab::EmbeddedFile> svdlab::@function@() {
  static const EmbeddedFile files[]{@entries@};
  return files;
}
]])
  target_sources(${target} PRIVATE ${source})
  set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS "${ARGN}" COMPILE_OPTIONS -Wno-c23-extensions)
endfunction()
