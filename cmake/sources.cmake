# Libraries that are needed as source. The environment's SVDLAB_<NAME>_SOURCE replaces a download.
include(FetchContent)
foreach(name IMGUI SDL2 CATCH2 ZLIB JPEG PNG TIFF NETPBM)
  if(DEFINED ENV{SVDLAB_${name}_SOURCE})
    set(FETCHCONTENT_SOURCE_DIR_${name} $ENV{SVDLAB_${name}_SOURCE} CACHE PATH "" FORCE)
  endif()
endforeach()
FetchContent_Declare(imgui GIT_REPOSITORY https://github.com/ocornut/imgui GIT_TAG v1.92.2b GIT_SHALLOW ON)
# No CMakeLists.txt lies in src, so its own slow configuration is not run.
FetchContent_Declare(sdl2 GIT_REPOSITORY https://github.com/libsdl-org/SDL GIT_TAG release-2.32.4 GIT_SHALLOW ON SOURCE_SUBDIR src)
FetchContent_Declare(Catch2 GIT_REPOSITORY https://github.com/catchorg/Catch2 GIT_TAG v3.7.1 GIT_SHALLOW ON SYSTEM)
# cmake/codecs.cmake builds these, so they too are pointed at a folder with no CMakeLists.txt.
FetchContent_Declare(zlib GIT_REPOSITORY https://github.com/madler/zlib GIT_TAG v1.3.1 GIT_SHALLOW ON SOURCE_SUBDIR doc)
FetchContent_Declare(jpeg GIT_REPOSITORY https://github.com/libjpeg-turbo/libjpeg-turbo GIT_TAG 2.1.5 GIT_SHALLOW ON SOURCE_SUBDIR doc)
FetchContent_Declare(png GIT_REPOSITORY https://github.com/pnggroup/libpng GIT_TAG v1.6.48 GIT_SHALLOW ON SOURCE_SUBDIR scripts)
FetchContent_Declare(tiff GIT_REPOSITORY https://gitlab.com/libtiff/libtiff GIT_TAG v4.7.0 GIT_SHALLOW ON SOURCE_SUBDIR config)
FetchContent_Declare(netpbm SVN_REPOSITORY https://svn.code.sf.net/p/netpbm/code/release_number/11.10.02)
