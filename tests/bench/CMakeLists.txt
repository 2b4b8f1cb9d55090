find_package(Eigen3 5 REQUIRED NO_MODULE)

# Every .cpp here is a module that tests/bench/browsers.js can load into a worker.
add_custom_target(bench)
file(GLOB modules CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS modules)
  get_filename_component(name ${source} NAME_WE)
  add_executable(bench_${name} EXCLUDE_FROM_ALL ${source})
  if(name MATCHES "_peer$")
    # The peer gets its own best flags, and none of ours.
    target_link_libraries(bench_${name} PRIVATE Eigen3::Eigen)
    target_compile_options(bench_${name} PRIVATE ${SVDLAB_SIMD_FLAGS})
  else()
    target_link_libraries(bench_${name} PRIVATE svdlab::core)
  endif()
  target_link_options(bench_${name} PRIVATE -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=worker -sEXPORTED_RUNTIME_METHODS=HEAPF32 --no-entry)
  set_target_properties(bench_${name} PROPERTIES OUTPUT_NAME ${name} SUFFIX .mjs)
  add_dependencies(bench bench_${name})
endforeach()
