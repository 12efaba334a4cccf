find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

# Only the toolkit's headers are needed to build. NVRTC and the driver are loaded at run time.
find_program(GRIDLENS_NVCC nvcc)
if(GRIDLENS_NVCC)
  file(REAL_PATH ${GRIDLENS_NVCC} nvcc)
  cmake_path(GET nvcc PARENT_PATH nvcc_folder)
endif()
if(NOT EXISTS "${GRIDLENS_CUDA_INCLUDE}/nvrtc.h")
  unset(GRIDLENS_CUDA_INCLUDE CACHE)
endif()
find_path(GRIDLENS_CUDA_INCLUDE nvrtc.h
  HINTS ${CUDAToolkit_ROOT} ${PROJECT_SOURCE_DIR}/build/cuda ENV CUDAToolkit_ROOT ENV CUDA_HOME ${nvcc_folder}/..
  /usr/local/cuda
  PATH_SUFFIXES include NO_CMAKE_FIND_ROOT_PATH)
if(NOT GRIDLENS_CUDA_INCLUDE)
  message(FATAL_ERROR "No CUDA Toolkit found. Set CUDAToolkit_ROOT, or let ./run fetch NVIDIA's packages.")
endif()
file(REAL_PATH ${GRIDLENS_CUDA_INCLUDE}/.. toolkit_root)

# Our own device code and the stand-in runtime go into the program as text, for the user's toolkit to compile.
file(GLOB embedded_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} device/*.cu rules/*.h lower/library/*
  compile/clang/* record/stand_in/*.h record/stand_in/*.cpp record/stand_in/libraries/*.h record/stand_in/libraries/*.cpp
  record/stand_in/${GRIDLENS_SYSTEM}/*)
list(APPEND embedded_sources device/experiment_work.h device/host_signals.h device/probe_state.h
  lower/access_info.h lower/address_map.h lower/portable.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${embedded_sources})
foreach(path IN LISTS embedded_sources)
  file(READ ${path} text)
  string(APPEND EMBEDDED_SOURCES "{\"gpu/${path}\", R\"source(${text})source\"},\n")
endforeach()
configure_file(model/embedded_sources.cpp.in embedded_sources.cpp @ONLY)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/(record/stand_in|emulator|platform)/")
add_library(gridlens_gpu STATIC ${sources} ${CMAKE_CURRENT_BINARY_DIR}/embedded_sources.cpp)
gridlens_compile_by_folder(gridlens_gpu)
target_include_directories(gridlens_gpu PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(gridlens_gpu SYSTEM PRIVATE ${GRIDLENS_CUDA_INCLUDE})
target_link_libraries(gridlens_gpu PUBLIC gridlens_platform PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
target_compile_definitions(gridlens_gpu PRIVATE GRIDLENS_TOOLKIT_ROOT="${toolkit_root}")

# Built here only for the compiler's and the linter's checks.
file(GLOB stand_in_sources CONFIGURE_DEPENDS record/stand_in/*.cpp record/stand_in/libraries/*.cpp
  record/stand_in/${GRIDLENS_SYSTEM}/*.cpp)
add_library(gridlens_stand_in OBJECT ${stand_in_sources})
target_include_directories(gridlens_stand_in PRIVATE ${PROJECT_SOURCE_DIR})
target_include_directories(gridlens_stand_in SYSTEM PRIVATE ${GRIDLENS_CUDA_INCLUDE})
gridlens_compile_by_folder(gridlens_stand_in)
set_target_properties(gridlens_stand_in PROPERTIES CXX_STANDARD 17)

# The serial side of an experiment gets the compiler's best, vector instructions included.
set_source_files_properties(device/experiment_runner.cpp PROPERTIES COMPILE_OPTIONS -O3)

# The CPU engine reads one register as several types, and must round each operation exactly as PTX says.
file(GLOB emulator_sources CONFIGURE_DEPENDS emulator/*.cpp)
add_library(gridlens_emulator OBJECT ${emulator_sources})
gridlens_compile_by_folder(gridlens_emulator)
# The instructions take longest, and build beside the rest.
file(GLOB instruction_sources emulator/*_ops.cpp)
set_source_files_properties(${instruction_sources} PROPERTIES UNITY_GROUP instructions)
target_include_directories(gridlens_emulator PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_options(gridlens_emulator PRIVATE
  -fno-strict-aliasing -fwrapv -ffp-contract=off -fno-math-errno $<$<CONFIG:Release>:-O3>)
if(MINGW)
  # GCC does not align the stack for AVX on Windows (GCC bug 54412), so no move may assume that.
  target_compile_options(gridlens_emulator PRIVATE -Wa,-muse-unaligned-vector-move)
endif()
target_sources(gridlens_gpu PRIVATE $<TARGET_OBJECTS:gridlens_emulator>)
