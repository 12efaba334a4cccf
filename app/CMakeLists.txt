find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(gridlens ${sources})
target_link_libraries(gridlens PRIVATE gridlens_window CLI11::CLI11)
target_compile_definitions(gridlens PRIVATE GRIDLENS_VERSION="${PROJECT_VERSION}")
