find_package(fmt REQUIRED)
find_package(nlohmann_json 3.10 REQUIRED)
find_package(tl-expected REQUIRED)

# Static where possible, so that the tarball has few libraries to carry to a bare server. Debian's static libraries
# cannot go into a Python module.
function(warpfit_find_library variable name)
    if(NOT WARPFIT_PYTHON)
        set(static lib${name}.a)
    endif()
    find_library(${variable} NAMES ${static} ${name} ${ARGN})
endfunction()

find_path(CSV_INCLUDE_DIR csv.h REQUIRED)
warpfit_find_library(CSV_LIBRARY csv REQUIRED)
warpfit_find_library(ZLIB_LIBRARY z zlib)
find_package(ZLIB REQUIRED)

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB_RECURSE data CONFIGURE_DEPENDS RELATIVE ${resources}
    ${resources}/gpus/* ${resources}/examples/* ${resources}/lessons/* ${resources}/translations/*.po)
list(TRANSFORM data PREPEND ${resources}/ OUTPUT_VARIABLE dataPaths)
add_custom_command(OUTPUT embedded.cpp
    COMMAND ${CMAKE_COMMAND} "-DFILES=${data}" -DOUTPUT=embedded.cpp -P ${resources}/embed.cmake
    DEPENDS ${dataPaths} ${resources}/embed.cmake VERBATIM)

add_library(warpfit_model STATIC embedded.cpp)
add_library(Warpfit::model ALIAS warpfit_model)
set_target_properties(warpfit_model PROPERTIES EXPORT_NAME model)
target_compile_features(warpfit_model PUBLIC cxx_std_20)
warpfit_sources(warpfit_model .)
warpfit_precompile(warpfit_model <fmt/format.h> <nlohmann/json.hpp>)
target_include_directories(warpfit_model PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_link_libraries(warpfit_model PUBLIC fmt::fmt-header-only nlohmann_json::nlohmann_json tl::expected)
target_include_directories(warpfit_model SYSTEM PRIVATE ${CSV_INCLUDE_DIR})
target_link_libraries(warpfit_model PRIVATE $<BUILD_INTERFACE:${CSV_LIBRARY}> PUBLIC ZLIB::ZLIB)

if(EMSCRIPTEN)
    find_package(FastFloat REQUIRED)
    target_link_libraries(warpfit_model PRIVATE FastFloat::fast_float)
    # The page has its own version.
    set_source_files_properties(base/pause.cpp PROPERTIES HEADER_FILE_ONLY ON)
endif()

find_path(MUPARSER_INCLUDE_DIR muParser.h REQUIRED)
find_library(MUPARSER_LIBRARY muparser REQUIRED)
target_include_directories(warpfit_model SYSTEM PRIVATE ${MUPARSER_INCLUDE_DIR})
target_link_libraries(warpfit_model PRIVATE $<BUILD_INTERFACE:${MUPARSER_LIBRARY}>)
if(WIN32 AND MUPARSER_LIBRARY MATCHES "libmuparser\\.a$")
    target_compile_definitions(warpfit_model PRIVATE MUPARSER_STATIC)
endif()

# libelf is not made for Windows or a browser.
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    foreach(library ELF:elf:gelf LZ4:lz4:lz4 ZSTD:zstd:zstd)
        string(REPLACE : ";" parts ${library})
        list(POP_FRONT parts variable name header)
        find_path(${variable}_INCLUDE_DIR ${header}.h)
        warpfit_find_library(${variable}_LIBRARY ${name})
    endforeach()
endif()
if(ELF_INCLUDE_DIR AND LZ4_INCLUDE_DIR AND ZSTD_INCLUDE_DIR)
    target_include_directories(warpfit_model SYSTEM PRIVATE ${ELF_INCLUDE_DIR} ${LZ4_INCLUDE_DIR} ${ZSTD_INCLUDE_DIR})
    # A static libelf needs the last two.
    foreach(library ELF LZ4 ZSTD ZLIB)
        target_link_libraries(warpfit_model PRIVATE $<BUILD_INTERFACE:${${library}_LIBRARY}>)
    endforeach()
    set(unused import/without_binaries.cpp)
else()
    message(STATUS "Warpfit will read no CUDA binaries: that takes Linux, libelf-dev, liblz4-dev and libzstd-dev.")
    file(GLOB unused import/binary/*.cpp)
endif()
set_source_files_properties(${unused} PROPERTIES HEADER_FILE_ONLY ON)
