find_package(nlohmann_json REQUIRED)
find_package(LibArchive REQUIRED)
find_package(GIF REQUIRED)
set(resources ${PROJECT_SOURCE_DIR}/resources)

# Files, words and figures, without widgets: all that the command line needs.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS files/*.cpp wording/*.cpp reports/*.cpp course/*.cpp paint/*.cpp)
add_library(gridlens_files STATIC ${sources})
gridlens_compile_by_folder(gridlens_files)
target_link_libraries(gridlens_files PUBLIC gridlens_gpu Qt6::Gui PRIVATE nlohmann_json::nlohmann_json LibArchive::LibArchive)
target_compile_definitions(gridlens_files PUBLIC QT_NO_KEYWORDS)
file(GLOB kernels CONFIGURE_DEPENDS ${resources}/kernels/*.cu ${resources}/measurements/*.gridtimes
  ${resources}/lessons/*.gridlens ${resources}/exercises/*.gridlens ${resources}/toolkit-packages.txt)
qt_add_resources(gridlens_files kernels PREFIX / BASE ${resources} FILES ${kernels})

set(qt_tools ${QT6_INSTALL_PREFIX}/${QT6_INSTALL_BINS} ${QT_HOST_PATH}/${QT6_HOST_INFO_BINDIR})
find_program(GRIDLENS_LRELEASE lrelease HINTS ${qt_tools} REQUIRED)
set(chinese ${CMAKE_CURRENT_BINARY_DIR}/gridlens_zh_CN.qm)
add_custom_command(OUTPUT ${chinese} DEPENDS ${resources}/translations/gridlens_zh_CN.ts
  COMMAND ${GRIDLENS_LRELEASE} -silent ${resources}/translations/gridlens_zh_CN.ts -qm ${chinese})
qt_add_resources(gridlens_files translations PREFIX /translations BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${chinese})
find_program(GRIDLENS_LUPDATE lupdate HINTS ${qt_tools} REQUIRED)
add_custom_target(words WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  COMMAND ${GRIDLENS_LUPDATE} -I . app ui -no-obsolete -locations none -ts ${resources}/translations/gridlens_zh_CN.ts
  COMMENT "Updating the translation file. Warnings about unknown namespaces are harmless")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS session/*.cpp widgets/*.cpp views/*.cpp export/*.cpp shell/*.cpp)
add_library(gridlens_window STATIC ${sources})
gridlens_compile_by_folder(gridlens_window)
set_target_properties(gridlens_window PROPERTIES AUTOMOC ON)
target_link_libraries(gridlens_window PUBLIC gridlens_files Qt6::OpenGL Qt6::OpenGLWidgets Qt6::Widgets
  PRIVATE GIF::GIF)
file(GLOB looks CONFIGURE_DEPENDS ${resources}/shaders/* ${resources}/styles/* ${resources}/export/* ${resources}/desktop/*.png)
qt_add_resources(gridlens_window looks PREFIX / BASE ${resources} FILES ${looks})
