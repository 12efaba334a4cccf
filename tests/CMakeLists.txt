find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(nlohmann_json REQUIRED)
include(GoogleTest)

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp unit/*.cpp property/*.cpp cases/*.cpp device/*.cpp)
add_executable(gridlens-tests ${sources})
target_link_libraries(gridlens-tests PRIVATE gridlens_files GTest::gmock rapidcheck nlohmann_json::nlohmann_json)
# Test bodies gain nothing from the optimiser but build time.
target_compile_options(gridlens-tests PRIVATE -O0)
file(GLOB cases CONFIGURE_DEPENDS cases/kernels/*.cu cases/kernels/*.json)
qt_add_resources(gridlens-tests cases PREFIX /cases BASE ${CMAKE_CURRENT_SOURCE_DIR}/cases/kernels FILES ${cases})
add_dependencies(gridlens-tests gridlens)
gtest_discover_tests(gridlens-tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES PROPERTIES TIMEOUT 600)
