find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(benchmark REQUIRED)
find_package(Qt6 REQUIRED COMPONENTS Test)
find_program(XVFB_RUN xvfb-run REQUIRED)
find_package(nlohmann_json REQUIRED)
include(GoogleTest)

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp unit/*.cpp property/*.cpp cases/*.cpp device/*.cpp)
add_executable(gridlens-tests ${sources})
target_link_libraries(gridlens-tests PRIVATE gridlens_window GTest::gmock rapidcheck nlohmann_json::nlohmann_json)
target_include_directories(gridlens-tests SYSTEM PRIVATE ${GRIDLENS_CUDA_INCLUDE})
# Test bodies gain nothing from the optimiser but build time.
target_compile_options(gridlens-tests PRIVATE -O0)
file(GLOB cases CONFIGURE_DEPENDS cases/kernels/*.cu cases/kernels/*.json cases/kernels/*.gridlens cases/kernels/*.gridtimes)
qt_add_resources(gridlens-tests cases PREFIX /cases BASE ${CMAKE_CURRENT_SOURCE_DIR}/cases/kernels FILES ${cases})
file(GLOB programs CONFIGURE_DEPENDS cases/programs/*)
qt_add_resources(gridlens-tests programs PREFIX /programs BASE ${CMAKE_CURRENT_SOURCE_DIR}/cases/programs FILES ${programs})
add_dependencies(gridlens-tests gridlens)
gtest_discover_tests(gridlens-tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES PROPERTIES TIMEOUT 600)

add_library(gridlens_desk STATIC window/desk.cpp)
target_link_libraries(gridlens_desk PUBLIC gridlens_window Qt6::Test)

file(GLOB sources CONFIGURE_DEPENDS window/*_test.cpp)
add_executable(gridlens-window-tests window/main.cpp ${sources})
set_target_properties(gridlens-window-tests PROPERTIES AUTOMOC ON)
target_link_libraries(gridlens-window-tests PRIVATE gridlens_desk)
target_compile_options(gridlens-window-tests PRIVATE -O0)

# The window gets a display of its own, so the tests need none and disturb none.
set(on_own_display ${XVFB_RUN} --auto-servernum "--server-args=-screen 0 1920x1080x24")
foreach(suite shapes canvas shell editing costs program course card)
  add_test(NAME Window.${suite} COMMAND ${on_own_display} $<TARGET_FILE:gridlens-window-tests> ${suite})
endforeach()
add_test(NAME Window.canvas_at_twice_the_scale COMMAND ${XVFB_RUN} --auto-servernum "--server-args=-screen 0 2560x1440x24"
  ${CMAKE_COMMAND} -E env QT_SCALE_FACTOR=2 $<TARGET_FILE:gridlens-window-tests> canvas each_colouring_follows_the_trace)
add_test(NAME Window.old_opengl_is_explained COMMAND ${on_own_display}
  ${CMAKE_COMMAND} -E env MESA_GL_VERSION_OVERRIDE=2.1 __GLX_VENDOR_LIBRARY_NAME=mesa $<TARGET_FILE:gridlens>)
set_tests_properties(Window.old_opengl_is_explained PROPERTIES PASS_REGULAR_EXPRESSION "needs OpenGL 3.3")
set_tests_properties(Window.card PROPERTIES SKIP_REGULAR_EXPRESSION "SKIP +: .*initTestCase")
get_property(window_tests DIRECTORY PROPERTY TESTS)
set_tests_properties(${window_tests} PROPERTIES
  RUN_SERIAL ON TIMEOUT 600 ENVIRONMENT "QT_QPA_PLATFORM=xcb;XDG_CURRENT_DESKTOP=;LC_ALL=C.UTF-8")

find_program(GRIDLENS_LUPDATE lupdate HINTS ${QT6_INSTALL_PREFIX}/${QT6_INSTALL_BINS} REQUIRED)
add_test(NAME Words.all_are_translated WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} COMMAND sh -c
  "cp resources/translations/gridlens_zh_CN.ts \"$1\" && \"$0\" -I . app ui -ts \"$1\" && ! grep -B 1 type= \"$1\""
  ${GRIDLENS_LUPDATE} ${CMAKE_CURRENT_BINARY_DIR}/updated.ts)

add_executable(gridlens-bench bench/responsiveness.cpp)
target_link_libraries(gridlens-bench PRIVATE gridlens_desk benchmark::benchmark)
