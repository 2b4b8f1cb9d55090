# Only the parsers are compiled again with sanitizers. The linker takes these before the libraries' own.
set(web ${PROJECT_SOURCE_DIR}/web)
file(GLOB parsers CONFIGURE_DEPENDS ${web}/scene/*.cpp ${web}/tables/*.cpp ${web}/readers/*.cpp)
foreach(file image/model/stroke_text image/model/pins image/model/spec matrix/model/matrix_model pca/model/cloud)
  list(APPEND parsers ${web}/labs/${file}.cpp)
endforeach()

add_executable(svdlab_fuzz EXCLUDE_FROM_ALL main.cpp targets.cpp ${parsers})
set(sanitizers -fsanitize=fuzzer,address,undefined,float-cast-overflow -fno-sanitize-recover=all)
target_compile_options(svdlab_fuzz PRIVATE -O1 -gline-tables-only ${sanitizers})
target_compile_definitions(svdlab_fuzz PRIVATE _GLIBCXX_ASSERTIONS)
target_link_options(svdlab_fuzz PRIVATE ${sanitizers})
target_link_libraries(svdlab_fuzz PRIVATE svdlab_compute minizip netpbm)
set_target_properties(svdlab_fuzz PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
