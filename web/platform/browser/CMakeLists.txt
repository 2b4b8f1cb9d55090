# SDL's window and GL context alone. Emscripten's port also brings audio, joysticks, a renderer and every
# software blitter, which would be a sixth of the first download.
FetchContent_MakeAvailable(sdl2)
set(sdl_sources)
foreach(folder . atomic cpuinfo events file stdlib thread thread/generic timer timer/unix video video/dummy video/emscripten
               video/offscreen loadso/dlopen render sensor sensor/dummy)
  file(GLOB found ${sdl2_SOURCE_DIR}/src/${folder}/*.c)
  list(APPEND sdl_sources ${found})
endforeach()
add_library(sdl STATIC ${sdl_sources})
target_include_directories(sdl SYSTEM PUBLIC ${sdl2_SOURCE_DIR}/include)
target_compile_options(sdl PRIVATE -w -Oz -flto)
target_compile_definitions(sdl PRIVATE SDL_LEAN_AND_MEAN=1 SDL_AUDIO_DISABLED=1 SDL_JOYSTICK_DISABLED=1 SDL_RENDER_DISABLED=1)
target_link_libraries(svdlab_ui PUBLIC sdl)

set(module_options
    -sMODULARIZE -sFILESYSTEM=0 -sEXPORTED_RUNTIME_METHODS=HEAPU8 -sINCOMING_MODULE_JS_API=instantiateWasm,canvas,printErr
    -sINITIAL_MEMORY=4MB -sMEMORY_GROWTH_LINEAR_STEP=4MB -sMAXIMUM_MEMORY=1GB -sDYNAMIC_EXECUTION=0 --no-entry)

# The page's module does no heavy work, and every student downloads it.
set(small_code -Oz -flto -fno-exceptions -fno-rtti)
foreach(target svdlab_model svdlab_ui imgui)
  target_compile_options(${target} PRIVATE ${small_code})
endforeach()
target_compile_definitions(svdlab_model PUBLIC JSON_NO_IO)

add_executable(page page_module.cpp outbox.cpp)
target_link_libraries(page PRIVATE svdlab_ui fonts_all)
target_compile_options(page PRIVATE ${small_code})
target_link_options(page PRIVATE ${module_options} -sENVIRONMENT=web -Oz -flto -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2
                    -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0 -sEXPORT_NAME=svdlabModule)
set_target_properties(page PROPERTIES SUFFIX .cjs RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_custom_target(modules)
add_dependencies(modules page)

# The worker with the first lab alone keeps the first download small. The shell changes to the other when
# another lab is opened.
foreach(tier first all)
  add_executable(worker-${tier} message_module.cpp hash_module.cpp worker_module.cpp ../../labs/all_handlers.cpp)
  target_link_libraries(worker-${tier} PRIVATE svdlab_compute)
  target_link_options(worker-${tier} PRIVATE ${module_options} -sENVIRONMENT=worker)
  set_target_properties(worker-${tier} PROPERTIES SUFFIX .cjs RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  add_dependencies(modules worker-${tier})
endforeach()
target_sources(worker-all PRIVATE table_module.cpp)

# A third worker only imports, and is loaded for experiment files and the pictures that need its codecs.
add_executable(worker-codecs message_module.cpp table_module.cpp codec_module.cpp experiment_module.cpp)
target_link_libraries(worker-codecs PRIVATE svdlab_compute png)
target_link_options(worker-codecs PRIVATE ${module_options} -sENVIRONMENT=worker -Os)
set_target_properties(worker-codecs PROPERTIES SUFFIX .cjs RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(modules worker-codecs)

list_labs(first 1)
target_include_directories(worker-first BEFORE PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/first)
