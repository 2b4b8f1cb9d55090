set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)

if(EMSCRIPTEN)
  # Eigen has no path of its own for SIMD128: it vectorises through Emscripten's SSE headers.
  set(SVDLAB_SIMD_FLAGS -msimd128 -msse4.2)
  add_link_options(-Wno-version-check -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB)
  # Header-only packages of the host serve WebAssembly too.
  set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE BOTH)
else()
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    set(SVDLAB_SIMD_FLAGS -msse4.2)
  endif()
  find_program(CMAKE_CXX_COMPILER_LAUNCHER ccache)
  if(NOT CMAKE_CXX_COMPILER_LAUNCHER)
    unset(CMAKE_CXX_COMPILER_LAUNCHER CACHE)
  endif()
endif()

if(SVDLAB_SANITIZE)
  add_compile_options(-O1 -gline-tables-only -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()
