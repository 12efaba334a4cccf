find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS ${GRIDLENS_SYSTEM}/*.cpp)
add_library(gridlens_platform STATIC ${sources})
target_include_directories(gridlens_platform PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(gridlens_platform PUBLIC Threads::Threads)
if(WIN32)
  target_link_libraries(gridlens_platform PRIVATE dbghelp wininet)
  target_compile_definitions(gridlens_platform PRIVATE _WIN32_WINNT=0x0A00)
  # Every program gets the manifest, for paths in UTF-8 and of any length, and the icon.
  target_sources(gridlens_platform INTERFACE $<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:${CMAKE_CURRENT_SOURCE_DIR}/windows/program.rc>)
  # See windows/paths.cpp.
  target_link_options(gridlens_platform INTERFACE -Wl,--wrap=_ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_)
  # Threads get as much stack as on Linux.
  target_link_options(gridlens_platform INTERFACE -Wl,--stack,8388608)
else()
  find_package(fmt REQUIRED)
  # Only libcurl's header is needed to build.
  find_path(GRIDLENS_CURL_INCLUDE curl/curl.h REQUIRED)
  target_link_libraries(gridlens_platform PRIVATE fmt::fmt ${CMAKE_DL_LIBS})
endif()
gridlens_compile_by_folder(gridlens_platform)
