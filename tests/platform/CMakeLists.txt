find_package(GTest REQUIRED)

add_executable(gridlens-platform-tests platform_test.cpp)
target_link_libraries(gridlens-platform-tests PRIVATE gridlens_platform GTest::gtest)
target_compile_options(gridlens-platform-tests PRIVATE -O0)
if(WIN32)
  # It then starts under Wine without MinGW's libraries beside it.
  target_link_options(gridlens-platform-tests PRIVATE -static)
endif()
add_test(NAME Platform.all COMMAND gridlens-platform-tests)

if(WIN32 AND GRIDLENS_ONLY_PLATFORM)
  # The stand-in's part for Windows is built only for the compiler's checks.
  find_path(GRIDLENS_CUDA_INCLUDE cuda_runtime_api.h NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/gpu/record/stand_in/windows/*.cpp
    ${PROJECT_SOURCE_DIR}/packaging/windows/*.cpp)
  add_library(gridlens_windows_parts OBJECT ${sources})
  target_include_directories(gridlens_windows_parts PRIVATE ${PROJECT_SOURCE_DIR})
  target_include_directories(gridlens_windows_parts SYSTEM PRIVATE ${GRIDLENS_CUDA_INCLUDE})
endif()
