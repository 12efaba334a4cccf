find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(gridlens ${sources})
gridlens_compile_by_folder(gridlens)
add_dependencies(gridlens gridlens_layers)
target_link_libraries(gridlens PRIVATE gridlens_window CLI11::CLI11)
target_compile_definitions(gridlens PRIVATE GRIDLENS_VERSION="${PROJECT_VERSION}")

include(GNUInstallDirs)
set(desktop ${PROJECT_SOURCE_DIR}/resources/desktop)
install(TARGETS gridlens)
install(FILES ${desktop}/gridlens.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES ${desktop}/gridlens.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES ${desktop}/gridlens.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
install(FILES ${desktop}/gridlens.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/README.zh-CN.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md
  TYPE DOC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The gridlens project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Shows which CUDA thread and block handles each element")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Lessons, exercises and a checker for CUDA kernels, with or without an NVIDIA card.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# nvcc needs a host compiler, and the tools after that fetch nvcc.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
  "qt6-qpa-plugins, libgl1, libgl1-mesa-dri, fonts-dejavu-core, g++, python3-pip, ca-certificates, curl, unzip, zstd")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-noto-cjk, qt6-translations-l10n")
include(CPack)
