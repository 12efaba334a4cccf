cmake_minimum_required(VERSION 3.25)
project(gridlens VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

option(GRIDLENS_TESTS "Build the tests and benchmarks" ON)
option(GRIDLENS_UNITY "Compile each folder as one unit" ON)
option(GRIDLENS_WERROR "Treat warnings as errors" OFF)
set(GRIDLENS_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined")

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow $<$<BOOL:${GRIDLENS_WERROR}>:-Werror>)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # GCC 12 sees overlapping copies in std::string's own code (GCC bug 105651).
  add_compile_options(-Wno-restrict)
endif()
if(GRIDLENS_SANITIZE)
  add_compile_options(-fsanitize=${GRIDLENS_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${GRIDLENS_SANITIZE})
  add_compile_definitions(GRIDLENS_SANITIZE)
endif()

# Most of a small file's build time goes on the headers that it shares with its neighbours, so each folder is compiled
# as one unit. Names in anonymous namespaces must therefore differ within a folder.
function(gridlens_compile_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${GRIDLENS_UNITY} UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "^${CMAKE_CURRENT_SOURCE_DIR}/.*\\.cpp$")
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

add_custom_target(gridlens_layers COMMAND ${CMAKE_COMMAND} -P ${PROJECT_SOURCE_DIR}/.ci/check-layers.cmake
  COMMENT "Checking that dependencies run one way")

add_subdirectory(gpu)
# Found after gpu/, which must not see Qt.
find_package(Qt6 6.4 REQUIRED COMPONENTS Core Gui OpenGL OpenGLWidgets Svg Widgets)
add_subdirectory(ui)
add_subdirectory(app)
if(GRIDLENS_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
