add_compile_definitions(PRUNESCOPE_VERSION="${PROJECT_VERSION}")

add_executable(prunescope-cli cli/apply.cpp cli/fit.cpp cli/generate.cpp cli/input.cpp cli/inspect.cpp
    cli/interruption.cpp cli/main.cpp)
target_link_libraries(prunescope-cli PRIVATE prunescope_core CLI11::CLI11)

add_executable(prunescope window_main.cpp)
target_link_libraries(prunescope PRIVATE prunescope_ui)
target_compile_definitions(prunescope PRIVATE PRUNESCOPE_HAS_WINDOW)

if(PRUNESCOPE_X86_64_V3)
    target_sources(prunescope PRIVATE processor_check.cpp)
    target_sources(prunescope-cli PRIVATE processor_check.cpp)
    # Optimised, so that it calls none of Qt's inline functions, whose one copy may be another file's.
    set_source_files_properties(processor_check.cpp PROPERTIES COMPILE_OPTIONS "-march=x86-64;-O2")
endif()

# The compiler is newer than the systems that the package is for.
target_link_options(prunescope PRIVATE -static-libstdc++ -static-libgcc)
target_link_options(prunescope-cli PRIVATE -static-libstdc++ -static-libgcc)

include(GNUInstallDirs)
set(resources ${PROJECT_SOURCE_DIR}/resources)
install(TARGETS prunescope prunescope-cli)
install(FILES ${resources}/desktop/prunescope.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES ${resources}/desktop/prunescope.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES ${resources}/desktop/prunescope.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
install(FILES ${PROJECT_SOURCE_DIR}/README.md TYPE DOC)
install(DIRECTORY ${resources}/docs ${resources}/examples DESTINATION ${CMAKE_INSTALL_DOCDIR}/resources)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The prunescope project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "watch a network switch off the units it does not need")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Bayesian nonlinear factor analysis and LOCOCODE for tables of numbers,\nin a window or from the command line.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What Qt loads at run time, which no scan of the programs finds, and what registers the icon and the file type.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, fonts-dejavu-core, shared-mime-info, hicolor-icon-theme, desktop-file-utils")
include(CPack)
