find_package(nlohmann_json 3.11 REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)
FetchContent_MakeAvailable(imgui)
set(SVDLAB_IMGUI_DIR ${imgui_SOURCE_DIR} CACHE INTERNAL "Where the bundler finds its licence")
include(${PROJECT_SOURCE_DIR}/cmake/embed.cmake)

# Only nlohmann's own folder: the rest of the host's headers must not reach a WebAssembly build.
get_target_property(json_headers nlohmann_json::nlohmann_json INTERFACE_INCLUDE_DIRECTORIES)
list(GET json_headers 0 json_headers)
file(COPY ${json_headers}/nlohmann DESTINATION include)

# Each lab's directory. The page opens on the first.
set(labs image matrix pca dictionary)

# Writes the header that labs/labs.hpp includes, for a program with the first `count` labs (-1 for all).
function(list_labs folder count)
  list(SUBLIST labs 0 ${count} present)
  list(TRANSFORM present REPLACE ".+" "X(\\0)")
  list(JOIN present " " text)
  file(CONFIGURE OUTPUT ${folder}/web/labs/each_lab.hpp CONTENT "#define SVDLAB_EACH_LAB(X) ${text}\n")
endfunction()
list_labs(include -1)

function(add_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
  add_library(${name} STATIC ${sources})
endfunction()

# core ← model ← compute, and model ← ui. A worker links no ui, and the page's module no compute.
add_layer(svdlab_model scene/*.cpp jobs/*.cpp stage/*.cpp view_model/*.cpp session/*.cpp tables/*.cpp labs/*/model/*.cpp labs/all_labs.cpp)
target_link_libraries(svdlab_model PUBLIC svdlab::core)
target_include_directories(svdlab_model SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR}/include)
# jobs/bytes.hpp walks an aggregate's fields with a structured binding pack.
target_compile_options(svdlab_model PUBLIC -Wno-c++26-extensions)
set_source_files_properties(jobs/bytes.cpp PROPERTIES COMPILE_OPTIONS "-O2;-fno-lto")

add_layer(svdlab_compute readers/*.cpp labs/*/compute/*.cpp labs/all_handlers.cpp)
include(${PROJECT_SOURCE_DIR}/cmake/codecs.cmake)
target_link_libraries(svdlab_compute PUBLIC svdlab_model TIFF::TIFF PRIVATE minizip netpbm)

add_library(imgui STATIC)
foreach(name imgui imgui_draw imgui_tables imgui_widgets)
  target_sources(imgui PRIVATE ${imgui_SOURCE_DIR}/${name}.cpp)
endforeach()
target_include_directories(imgui SYSTEM PUBLIC ${imgui_SOURCE_DIR} ${imgui_SOURCE_DIR}/backends ${imgui_SOURCE_DIR}/misc/cpp)
target_include_directories(imgui PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_definitions(imgui PUBLIC IMGUI_USER_CONFIG="web/widgets/imgui_config.hpp")
target_compile_options(imgui PRIVATE -w)

# A library of the fonts, cut down to the characters in these files.
function(add_fonts name)
  set(fonts)
  set(subset ${PROJECT_SOURCE_DIR}/tools/subset_font.py)
  foreach(weight Regular SemiBold)
    set(font ${PROJECT_SOURCE_DIR}/node_modules/inter-ui/web/Inter-${weight}.woff2)
    set(cut ${CMAKE_CURRENT_BINARY_DIR}/${name}_${weight}.ttf)
    add_custom_command(OUTPUT ${cut} COMMAND Python3::Interpreter ${subset} ${font} ${cut} ${ARGN} DEPENDS ${subset} ${font} ${ARGN})
    list(APPEND fonts ${cut})
  endforeach()
  add_library(${name} OBJECT)
  target_link_libraries(${name} PRIVATE svdlab_model)
  embed_files(${name} embedded_fonts ${fonts})
endfunction()
file(GLOB characters CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/assets/characters/*.txt)
add_fonts(fonts_all ${characters})

add_layer(svdlab_ui widgets/*.cpp app/*.cpp labs/*/panels/*.cpp labs/all_panels.cpp)
target_link_libraries(svdlab_ui PUBLIC svdlab_model imgui)

if(EMSCRIPTEN)
  add_subdirectory(platform/browser)
else()
  add_subdirectory(platform/native)
endif()
