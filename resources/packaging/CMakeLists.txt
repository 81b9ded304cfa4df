# What `cmake --install` and CPack install, as three components: cli, gui and library. See docs/install.md.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(completions ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)

function(warpfit_install_program program component)
    install(TARGETS ${program} ${ARGN} COMPONENT ${component})
    install(FILES completion.bash DESTINATION ${completions} RENAME ${program} COMPONENT ${component})
    install(CODE "
        include([[${CMAKE_CURRENT_SOURCE_DIR}/manual_page.cmake]])
        warpfit_install_manual_page([[$<TARGET_FILE:${program}>]] ${PROJECT_VERSION} [[${CMAKE_INSTALL_MANDIR}]])"
        COMPONENT ${component})
endfunction()

set(docs ${CMAKE_INSTALL_DATADIR}/doc/warpfit)
if(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT CMAKE_CROSSCOMPILING)
    warpfit_install_program(warpfit-cli cli RUNTIME_DEPENDENCY_SET cliLibraries)
    include(bundled_libraries.cmake)
else()
    warpfit_install_program(warpfit-cli cli)
endif()
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${docs} COMPONENT cli)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${docs} COMPONENT cli)
# Where the manual's commands and links look for them.
install(DIRECTORY ../examples ../schemas DESTINATION ${docs}/resources COMPONENT cli)

if(WARPFIT_GUI)
    warpfit_install_program(warpfit gui)
    install(FILES warpfit.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications COMPONENT gui)
    install(FILES warpfit.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps COMPONENT gui)
    install(FILES org.warpfit.Warpfit.metainfo.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/metainfo COMPONENT gui)
endif()

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/Warpfit)
install(TARGETS warpfit_model EXPORT WarpfitTargets COMPONENT library
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/warpfit)
include(headers.cmake)
install(EXPORT WarpfitTargets NAMESPACE Warpfit:: DESTINATION ${package} COMPONENT library)
write_basic_package_version_file(WarpfitConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES WarpfitConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/WarpfitConfigVersion.cmake DESTINATION ${package}
    COMPONENT library)

if(NOT PROJECT_IS_TOP_LEVEL)
    return()
endif()

set(CPACK_GENERATOR TGZ)
find_program(DPKG_SHLIBDEPS dpkg-shlibdeps)
if(DPKG_SHLIBDEPS)
    list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_NAME warpfit)
set(CPACK_PACKAGE_CONTACT "Warpfit maintainers")
set(CPACK_PACKAGE_DESCRIPTION "Warpfit works out how many blocks of a CUDA kernel fit on an SM and why, simulates
several kernels on the whole chip, and checks its prediction on a real GPU.
It needs neither a GPU nor the CUDA Toolkit.")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_SOURCE_DIR}/per_generator.cmake)
set(CPACK_MONOLITHIC_INSTALL ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_WARPFIT_PROCESSOR ${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_WARPFIT_BUILD_DIR ${PROJECT_BINARY_DIR})

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# dpkg-shlibdeps cannot see what is loaded at run time: Qt's plugins and the fonts.
if(WARPFIT_GUI)
    set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, libqt6svg6, fonts-inter, fonts-dejavu-core")
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "qt6-wayland, qt6-translations-l10n, fonts-wqy-microhei | fonts-noto-cjk")
endif()
# For find_package(Warpfit).
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libcsv-dev, libelf1, libexpected-dev, libfmt-dev, nlohmann-json3-dev, zlib1g-dev")
include(CPack)
