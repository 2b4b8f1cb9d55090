find_package(Eigen3 5 REQUIRED NO_MODULE)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(svdlab_core STATIC ${sources})
add_library(svdlab::core ALIAS svdlab_core)
target_include_directories(svdlab_core PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<INSTALL_INTERFACE:include/svdlab>)
target_compile_features(svdlab_core PUBLIC cxx_std_23)
target_compile_options(svdlab_core PUBLIC ${SVDLAB_SIMD_FLAGS})
# Fused multiply-adds, which WebAssembly lacks, would give other vectors for repeated singular values.
target_compile_options(svdlab_core PRIVATE -ffp-contract=off)
target_link_libraries(svdlab_core PUBLIC Eigen3::Eigen)
if(EMSCRIPTEN)
  # Eigen's printing would link iostreams and locales into every download.
  target_compile_definitions(svdlab_core PUBLIC EIGEN_NO_IO)
  # V8 swaps in optimised code only at a function's next call, so a kernel must not be inlined into the one
  # long call that drives it. wasm-opt does that to any function with a single caller, even a noinline one.
  target_link_options(svdlab_core INTERFACE
                      -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=20)
endif()

set_target_properties(svdlab_core PROPERTIES EXPORT_NAME core)
install(TARGETS svdlab_core EXPORT svdlab)
install(DIRECTORY . DESTINATION include/svdlab/core FILES_MATCHING PATTERN *.hpp)
install(EXPORT svdlab NAMESPACE svdlab:: FILE svdlab-targets.cmake DESTINATION lib/cmake/svdlab)
install(FILES ${PROJECT_SOURCE_DIR}/cmake/svdlab-config.cmake DESTINATION lib/cmake/svdlab)
