# The libraries that read files. Their own builds would probe the compiler for minutes, so the answers are
# given here.
FetchContent_MakeAvailable(zlib netpbm)

function(add_codec name folder)
  list(TRANSFORM ARGN PREPEND ${folder}/ OUTPUT_VARIABLE patterns)
  file(GLOB sources ${patterns})
  # Programs, and files that other files include.
  list(FILTER sources EXCLUDE REGEX "(test|ext|565|-tj|arith|_win32|_12)\\.c$")
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} SYSTEM PUBLIC ${folder} ${CMAKE_CURRENT_BINARY_DIR}/${name})
  target_compile_options(${name} PRIVATE -w -Os)
  set(SVDLAB_${name}_DIR ${${name}_SOURCE_DIR} CACHE INTERNAL "Where the bundler finds its licence")
endfunction()

add_codec(minizip ${zlib_SOURCE_DIR}/contrib/minizip unzip.c ioapi.c)
target_compile_definitions(minizip PRIVATE NOUNCRYPT IOAPI_NO_64)

add_codec(netpbm ${netpbm_SOURCE_DIR}/lib libpam.c libpamread.c libpamwrite.c libp[bgpn]m[12].c libpbm3.c libpm.c *fileio.c
          util/mallocvar.c util/nstring.c util/shhopt.c util/token.c util/vasprintf.c)
block()
  set(headers ${CMAKE_CURRENT_BINARY_DIR}/netpbm/netpbm)
  file(GLOB public ${netpbm_SOURCE_DIR}/lib/*.h ${netpbm_SOURCE_DIR}/lib/util/*.h)
  file(COPY ${public} DESTINATION ${headers})
  file(CONFIGURE OUTPUT ${headers}/pm_config.h CONTENT [[
#pragma once
#include <inttypes.h>
#define HAVE_INT64 1
#define WANT_SSE 0
#define BITS_PER_LONG (8 * __SIZEOF_LONG__)
#include "@netpbm_SOURCE_DIR@/pm_config.in.h"
]] @ONLY)
  file(CONFIGURE OUTPUT ${headers}/version.h CONTENT "#define NETPBM_VERSION \"\"\n")
  file(CONFIGURE OUTPUT ${headers}/compile.h CONTENT "")
  target_include_directories(netpbm PRIVATE ${headers})
  target_compile_definitions(netpbm PRIVATE _GNU_SOURCE)
  set_target_properties(netpbm PROPERTIES C_STANDARD 11)
endblock()

if(NOT EMSCRIPTEN)
  find_package(ZLIB REQUIRED)
  find_package(TIFF 4.5 REQUIRED)
  target_link_libraries(minizip PUBLIC ZLIB::ZLIB)
  return()
endif()
FetchContent_MakeAvailable(jpeg png tiff)

add_codec(zlib ${zlib_SOURCE_DIR} adler32.c crc32.c deflate.c inf*.c trees.c zutil.c)
target_link_libraries(minizip PUBLIC zlib)

add_codec(png ${png_SOURCE_DIR} png*.c)
configure_file(${png_SOURCE_DIR}/scripts/pnglibconf.h.prebuilt png/pnglibconf.h COPYONLY)
target_link_libraries(png PRIVATE zlib)

add_codec(jpeg ${jpeg_SOURCE_DIR} j[cdfimqu]*.c jerror.c jsimd_none.c)
block()
  set(JPEG_LIB_VERSION 62)
  set(LIBJPEG_TURBO_VERSION_NUMBER 2001005)
  set(BITS_IN_JSAMPLE 8)
  set(INLINE inline)
  set(SIZE_T 4)
  foreach(header jconfig jconfigint jversion)
    configure_file(${jpeg_SOURCE_DIR}/${header}.h.in jpeg/${header}.h)
  endforeach()
endblock()

add_codec(tiff ${tiff_SOURCE_DIR}/libtiff tif_*.c)
block()
  foreach(feature CCITT_SUPPORT JPEG_SUPPORT LZW_SUPPORT PACKBITS_SUPPORT ZIP_SUPPORT CHECK_JPEG_YCBCR_SUBSAMPLING
                  DEFAULT_EXTRASAMPLE_AS_ALPHA STRIPCHOP_DEFAULT HAVE_IEEEFP HAVE_ASSERT_H HAVE_FCNTL_H HAVE_UNISTD_H)
    set(${feature} ON)
  endforeach()
  foreach(bits 8 16 32 64)
    set(TIFF_INT${bits}_T int${bits}_t)
    set(TIFF_UINT${bits}_T uint${bits}_t)
  endforeach()
  set(TIFF_SSIZE_T int32_t)
  set(SIZEOF_SIZE_T 4)
  set(HOST_BIG_ENDIAN 0)
  set(STRIP_SIZE_DEFAULT 8192)
  set(TIFF_MAX_DIR_COUNT 1048576)
  foreach(header tif_config tiffconf tiffvers)
    configure_file(${tiff_SOURCE_DIR}/libtiff/${header}.h.cmake.in tiff/${header}.h)
  endforeach()
endblock()
target_link_libraries(tiff PRIVATE zlib jpeg)
add_library(TIFF::TIFF ALIAS tiff)
