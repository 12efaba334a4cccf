find_package(nlohmann_json REQUIRED)
set(resources ${PROJECT_SOURCE_DIR}/resources)

# Files and words, without widgets: all that the command line needs.
file(GLOB sources CONFIGURE_DEPENDS files/*.cpp wording/*.cpp)
add_library(gridlens_files STATIC ${sources})
target_link_libraries(gridlens_files PUBLIC gridlens_gpu Qt6::Gui PRIVATE nlohmann_json::nlohmann_json)
target_compile_definitions(gridlens_files PUBLIC QT_NO_KEYWORDS)
file(GLOB kernels CONFIGURE_DEPENDS ${resources}/kernels/*.cu ${resources}/measurements/*.gridtimes)
qt_add_resources(gridlens_files kernels PREFIX / BASE ${resources} FILES ${kernels})

file(GLOB sources CONFIGURE_DEPENDS canvas/*.cpp charts/*.cpp pages/*.cpp panels/*.cpp shell/*.cpp style/*.cpp workspace/*.cpp)
add_library(gridlens_window STATIC ${sources})
set_target_properties(gridlens_window PROPERTIES AUTOMOC ON)
target_link_libraries(gridlens_window PUBLIC gridlens_files Qt6::OpenGL Qt6::OpenGLWidgets Qt6::Widgets)
file(GLOB looks CONFIGURE_DEPENDS ${resources}/shaders/* ${resources}/styles/*)
qt_add_resources(gridlens_window looks PREFIX / BASE ${resources} FILES ${looks})
