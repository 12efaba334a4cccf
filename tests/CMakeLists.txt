find_package(GTest REQUIRED)

# ThreadSanitizer needs all the code built with it, so these tests have a build of their own, which ends here.
if(GRIDLENS_SANITIZE STREQUAL thread)
  file(GLOB sources CONFIGURE_DEPENDS threads/*.cpp)
  add_executable(gridlens-thread-tests ${sources} ../ui/session/job_queue.cpp)
  target_link_libraries(gridlens-thread-tests PRIVATE gridlens_gpu GTest::gmock)
  # The sanitizer cannot live with the wider random addresses of newer kernels. Some containers forbid `setarch`.
  add_test(NAME Threads.have_no_race COMMAND sh -c
    "setarch -R true && exec setarch -R \"$0\" || exec \"$0\"" $<TARGET_FILE:gridlens-thread-tests>)
  return()
endif()

find_package(nlohmann_json REQUIRED)
include(GoogleTest)

function(add_samples target folder prefix)
  file(GLOB_RECURSE samples CONFIGURE_DEPENDS ${folder}/*)
  list(FILTER samples EXCLUDE REGEX "/\\.clang-format$")
  qt_add_resources(${target} ${target}-${prefix} PREFIX /${prefix} BASE ${CMAKE_CURRENT_SOURCE_DIR}/${folder} FILES ${samples})
endfunction()

add_library(gridlens_fuzz_targets STATIC fuzz/targets.cpp)
target_link_libraries(gridlens_fuzz_targets PUBLIC gridlens_files)
add_library(gridlens_fuzz_main OBJECT fuzz/main.cpp)
target_link_libraries(gridlens_fuzz_main PUBLIC gridlens_fuzz_targets)

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp unit/*.cpp cases/reference_test.cpp)
add_executable(gridlens-tests ${sources})
gridlens_compile_by_folder(gridlens-tests)
target_link_libraries(gridlens-tests PRIVATE gridlens_fuzz_targets GTest::gmock nlohmann_json::nlohmann_json)
target_include_directories(gridlens-tests SYSTEM PRIVATE ${GRIDLENS_CUDA_INCLUDE})
# Test bodies gain nothing from the optimiser but build time.
target_compile_options(gridlens-tests PRIVATE -O0)
add_samples(gridlens-tests cases/kernels cases)
add_samples(gridlens-tests fuzz/inputs fuzz)

add_executable(gridlens-trace-bench bench/tracing.cpp)
add_samples(gridlens-trace-bench cases/kernels cases)
find_package(benchmark REQUIRED)
target_link_libraries(gridlens-trace-bench PRIVATE gridlens_files benchmark::benchmark)

# The tests below drive Linux's tools, or check what is the same on every system. `packaging/windows/test-package` runs
# those above under Wine.
if(WIN32)
  return()
endif()

find_package(rapidcheck REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS property/*.cpp)
target_sources(gridlens-tests PRIVATE ${sources})
gridlens_compile_by_folder(gridlens-tests)
target_link_libraries(gridlens-tests PRIVATE rapidcheck)
# Tests that hold something to a time limit get the cores to themselves.
set(timed_tests "*Cancel*:Clock.*:Limits.AreNamedAtOnce:*StopsOnAWholeImage*:*AnInterrupt*:*ByCtrlC*")
set(discovery DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES PROPERTIES TIMEOUT 600)
gtest_discover_tests(gridlens-tests TEST_FILTER -${timed_tests} ${discovery})
gtest_discover_tests(gridlens-tests TEST_FILTER ${timed_tests} ${discovery} RUN_SERIAL ON)

# The other sanitizers are for the engine and the parsers, so that build ends here.
if(GRIDLENS_SANITIZE)
  if(GRIDLENS_SANITIZE MATCHES fuzzer)
    add_executable(gridlens-fuzz $<TARGET_OBJECTS:gridlens_fuzz_main>)
    target_link_libraries(gridlens-fuzz PRIVATE gridlens_fuzz_targets -fsanitize=fuzzer)
  endif()
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS cases/*.cpp device/*.cpp)
target_sources(gridlens-tests PRIVATE ${sources})
gridlens_compile_by_folder(gridlens-tests)
find_package(LibArchive REQUIRED)
target_link_libraries(gridlens-tests PRIVATE LibArchive::LibArchive)
add_samples(gridlens-tests cases/programs programs)
add_dependencies(gridlens-tests gridlens faulty_driver)
add_test(NAME Vectors.the_baseline_gives_the_same COMMAND ${CMAKE_COMMAND} -E env GRIDLENS_NO_AVX2=1
  $<TARGET_FILE:gridlens-tests> --gtest_filter=*Arithmetic*/cpu:*ReferenceCases*/cpu:*Traffic*/cpu)

add_test(NAME Mutants.long CONFIGURATIONS long
  COMMAND gridlens-tests --gtest_also_run_disabled_tests --gtest_filter=Mutants.*)
set_tests_properties(Mutants.long PROPERTIES LABELS long)

add_test(NAME Card.a_missing_one_fails_where_it_is_required COMMAND ${CMAKE_COMMAND} -E env GRIDLENS_REQUIRE_CARD=1
  CUDA_VISIBLE_DEVICES=-1 $<TARGET_FILE:gridlens-tests> --gtest_filter=InstructionList.*)
set_tests_properties(Card.a_missing_one_fails_where_it_is_required PROPERTIES
  PASS_REGULAR_EXPRESSION "GRIDLENS_REQUIRE_CARD is set.*1 FAILED TEST")

# Stands in for NVIDIA's driver where a test puts its folder first.
add_library(faulty_driver SHARED faults/driver.cpp)
target_include_directories(faulty_driver SYSTEM PRIVATE ${GRIDLENS_CUDA_INCLUDE})
set_target_properties(faulty_driver PROPERTIES
  OUTPUT_NAME cuda SOVERSION 1 LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/faulty-driver)

find_package(Qt6 REQUIRED COMPONENTS Test)
find_program(XVFB_RUN xvfb-run REQUIRED)

add_library(gridlens_window_driver STATIC window/window_driver.cpp)
target_link_libraries(gridlens_window_driver PUBLIC gridlens_window Qt6::Test)

file(GLOB sources CONFIGURE_DEPENDS window/*_test.cpp)
add_executable(gridlens-window-tests window/main.cpp window/monkey.cpp ${sources})
gridlens_compile_by_folder(gridlens-window-tests)
set_target_properties(gridlens-window-tests PROPERTIES AUTOMOC ON)
target_link_libraries(gridlens-window-tests PRIVATE gridlens_window_driver ${CMAKE_DL_LIBS})
target_include_directories(gridlens-window-tests SYSTEM PRIVATE ${GRIDLENS_CUDA_INCLUDE})
add_dependencies(gridlens-window-tests gridlens faulty_driver)
target_compile_options(gridlens-window-tests PRIVATE -O0)
add_samples(gridlens-window-tests cases/kernels cases)

# The window gets a display of its own, so the tests need none and disturb none.
set(on_own_display ${XVFB_RUN} --auto-servernum "--server-args=-screen 0 1920x1080x24")
foreach(suite panels shapes canvas calm steps debugger shell editing costs program lessons course authoring grading figures
    faults sizes manual card)
  add_test(NAME Window.${suite} COMMAND ${on_own_display} $<TARGET_FILE:gridlens-window-tests> ${suite})
endforeach()
add_test(NAME Window.short_soak COMMAND ${on_own_display} $<TARGET_FILE:gridlens-window-tests> soak briefly)
add_test(NAME Window.long_soak CONFIGURATIONS long
  COMMAND ${on_own_display} $<TARGET_FILE:gridlens-window-tests> soak on_the_cpu on_the_card)
set_tests_properties(Window.long_soak PROPERTIES LABELS long)
add_test(NAME Window.canvas_at_twice_the_scale COMMAND ${XVFB_RUN} --auto-servernum "--server-args=-screen 0 2560x1440x24"
  ${CMAKE_COMMAND} -E env QT_SCALE_FACTOR=2 $<TARGET_FILE:gridlens-window-tests> canvas each_colouring_follows_the_trace)
# The window must still be open when `timeout` ends it.
add_test(NAME Window.opens_without_opengl COMMAND ${on_own_display} ${CMAKE_COMMAND} -E env MESA_GL_VERSION_OVERRIDE=2.1
  __GLX_VENDOR_LIBRARY_NAME=mesa XDG_CONFIG_HOME=${CMAKE_CURRENT_BINARY_DIR}/home XDG_DATA_HOME=${CMAKE_CURRENT_BINARY_DIR}/home
  sh -c "timeout 5 \"$0\" && exit 1 || test $? = 124" $<TARGET_FILE:gridlens>)
set_tests_properties(Window.card PROPERTIES SKIP_REGULAR_EXPRESSION "SKIP +: .*initTestCase")
get_property(window_tests DIRECTORY PROPERTY TESTS)
list(FILTER window_tests INCLUDE REGEX ^Window)
set_tests_properties(${window_tests} PROPERTIES
  RUN_SERIAL ON TIMEOUT 900 ENVIRONMENT "QT_QPA_PLATFORM=xcb;XDG_CURRENT_DESKTOP=;LC_ALL=C.UTF-8;QTEST_FUNCTION_TIMEOUT=900000")

add_test(NAME Words.all_are_translated WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} COMMAND sh -c
  "cp resources/translations/gridlens_zh_CN.ts \"$1\" && \"$0\" -I . app ui -ts \"$1\" && ! grep -B 1 type= \"$1\""
  ${GRIDLENS_LUPDATE} ${CMAKE_CURRENT_BINARY_DIR}/updated.ts)

add_executable(gridlens-bench bench/responsiveness.cpp)
target_link_libraries(gridlens-bench PRIVATE gridlens_window_driver benchmark::benchmark)
add_dependencies(gridlens-bench gridlens)
add_samples(gridlens-bench cases/kernels cases)
