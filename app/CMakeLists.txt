add_library(warpfit_nvcc STATIC)
warpfit_sources(warpfit_nvcc nvcc)
target_link_libraries(warpfit_nvcc PUBLIC warpfit_model)

if(WARPFIT_GUI)
    # Each of these two folders has its own version of what gui/platform declares.
    if(EMSCRIPTEN)
        set(platform browser)
    else()
        set(platform desktop)
    endif()
    add_library(warpfit_gui STATIC)
    warpfit_sources(warpfit_gui gui ${platform})
    warpfit_optimize_lightly(warpfit_gui)
    warpfit_precompile(warpfit_gui <QtWidgets> <nlohmann/json.hpp>)
    set_target_properties(warpfit_gui PROPERTIES AUTOMOC ON)
    target_compile_definitions(warpfit_gui PRIVATE WARPFIT_VERSION="${PROJECT_VERSION}")
    target_link_libraries(warpfit_gui PUBLIC warpfit_widgets PRIVATE warpfit_nvcc)

    add_executable(warpfit ${platform}/main.cpp)
    warpfit_sources(warpfit)
    target_link_libraries(warpfit PRIVATE warpfit_gui)
endif()

# A browser and Windows have none of the fonts that the pictures are laid out with. Qt gives a browser DejaVu,
# and its page the Chinese one.
if(WARPFIT_GUI AND CMAKE_CROSSCOMPILING)
    set(fonts opentype/inter/Inter-Regular.otf opentype/inter/Inter-SemiBold.otf opentype/inter/Inter-Bold.otf)
    if(NOT EMSCRIPTEN)
        list(APPEND fonts truetype/dejavu/DejaVuSansMono.ttf truetype/wqy/wqy-microhei.ttc)
    endif()
    list(TRANSFORM fonts PREPEND /usr/share/fonts/)
    foreach(font IN LISTS fonts)
        get_filename_component(name ${font} NAME)
        set_source_files_properties(${font} PROPERTIES QT_RESOURCE_ALIAS ${name})
    endforeach()
    qt_add_resources(warpfit fonts PREFIX /warpfit/fonts FILES ${fonts} OPTIONS --no-compress)

    # The words of Qt's own buttons and menus.
    file(GLOB languages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/translations/*.po)
    list(TRANSFORM languages REPLACE ".*/(.*)\\.po" "/usr/share/qt6/translations/qtbase_\\1.qm")
    file(GLOB qtWords ${languages})
    qt_add_resources(warpfit qt_words PREFIX /warpfit/translations BASE /usr/share/qt6/translations FILES ${qtWords}
        OPTIONS --no-compress)
endif()

if(EMSCRIPTEN)
    set(imports ${PROJECT_SOURCE_DIR}/resources/web/imports.js)
    target_link_options(warpfit PRIVATE --js-library=${imports} -sMODULARIZE -sEXPORT_NAME=createWarpfit
        -lembind -sENVIRONMENT=web -sMAXIMUM_MEMORY=2GB -sINITIAL_MEMORY=64MB
        -sEXPORTED_RUNTIME_METHODS=UTF16ToString,stringToUTF16,JSEvents,specialHTMLTargets,FS,callMain)
    set_target_properties(warpfit PROPERTIES LINK_DEPENDS ${imports})
    return()
endif()

# The browser's parts need none of Emscripten's headers, so that every build can check them, and so can the lint.
if(WARPFIT_GUI AND WARPFIT_TESTS AND NOT CMAKE_CROSSCOMPILING)
    add_library(warpfit_browser OBJECT browser/main.cpp)
    warpfit_sources(warpfit_browser browser)
    target_compile_options(warpfit_browser PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
    target_compile_definitions(warpfit_browser PRIVATE WARPFIT_VERSION="")
    target_link_libraries(warpfit_browser PRIVATE warpfit_widgets)
endif()

find_package(CLI11 REQUIRED)
find_package(Threads REQUIRED)

add_library(warpfit_cli STATIC)
warpfit_sources(warpfit_cli cli)
warpfit_optimize_lightly(warpfit_cli)
warpfit_precompile(warpfit_cli <CLI/CLI.hpp> <fmt/format.h> <nlohmann/json.hpp>)
target_compile_definitions(warpfit_cli PRIVATE WARPFIT_VERSION="${PROJECT_VERSION}")
target_link_libraries(warpfit_cli PUBLIC warpfit_model PRIVATE warpfit_live warpfit_nvcc CLI11::CLI11 Threads::Threads)

add_executable(warpfit-cli cli/main.cpp)
warpfit_sources(warpfit-cli)
target_link_libraries(warpfit-cli PRIVATE warpfit_cli)

add_library(warpfit_streams STATIC)
warpfit_sources(warpfit_streams streams)
target_include_directories(warpfit_streams PUBLIC ${PROJECT_SOURCE_DIR})
if(WARPFIT_PYTHON)
    add_subdirectory(python)
endif()
foreach(program warpfit-cli warpfit)
    if(TARGET ${program})
        target_link_libraries(${program} PRIVATE warpfit_streams)
    endif()
    if(TARGET ${program} AND WIN32)
        warpfit_windows_program(${program})
    endif()
endforeach()
if(WARPFIT_GUI AND WIN32)
    set_target_properties(warpfit PROPERTIES WIN32_EXECUTABLE ON)
    # A static Qt links only its default platform, and --screenshot needs this one.
    qt_import_plugins(warpfit INCLUDE Qt6::QOffscreenIntegrationPlugin)
endif()
